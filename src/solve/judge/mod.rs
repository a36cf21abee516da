//! The vector judge, for boards of 5x5 whose numbers and turns fit in bytes, however they were written.
//!
//! A batch of cells becomes `turns`, and those become each board's first complete line in `lines`.
//! Only the two boards of a batch that may come first or last are looked at again.

mod lines;
mod turns;
mod wide;

pub use wide::WideJudge;

use super::visitor::Visitor;
use crate::backend::dispatch;
use crate::game::{Contender, Kept, NEVER, Rules, Standings};
use crate::{Board, Error, Size};
use fearless_simd::{Level, prelude::*, u8x16, u8x64};
use turns::{NO_TURN, TurnTable};

/// Boards judged at once: one for each bit of a mask.
pub const BATCH: usize = 64;
pub const CELLS: usize = 25;

/// Boards are read and written in whole lanes, which reach this far past the last cell.
pub const SPILL: usize = 6;
/// A byte for each cell of some boards, and then anything.
pub type Batch = [u8; (BATCH * CELLS + SPILL).next_multiple_of(64)];

pub struct Judge<'a> {
    pub level: Level,
    rules: &'a Rules,
    table: TurnTable,
    /// The numbers, each below 100, for a decoder to fill in.
    pub batch: &'a mut Batch,
    turns: &'a mut Batch,
}

/// Memory for a judge. It is made apart, because moving it would cost as much as judging a batch.
#[repr(align(64))]
pub struct Room(Batch);

impl Default for Room {
    #[inline(always)]
    fn default() -> Self {
        Self([0; _])
    }
}

impl<'a> Judge<'a> {
    /// Whether the boards are 5x5, and the turn of every two-digit number fits in a byte.
    #[inline]
    pub fn knows(rules: &Rules) -> bool {
        let fits = |&turn: &u32| turn < NO_TURN.into() || turn == NEVER;
        let is_short = rules.draws.last_turn() < NO_TURN.into();
        rules.size == Size::PUZZLE
            && (is_short || rules.draws.small_turns()[..100].iter().all(fits))
    }

    /// For rules that it `knows`.
    #[inline(always)]
    pub fn new(
        level: Level,
        rules: &'a Rules,
        [Room(batch), Room(turns)]: [&'a mut Room; 2],
    ) -> Self {
        Self { level, rules, table: TurnTable::new(level, rules.draws.small_turns()), batch, turns }
    }

    /// Takes the first `boards` of its batch as the next of the file, and shows each to `visitor`.
    pub fn judge<V: Visitor>(
        &mut self,
        boards: usize,
        standings: &mut Standings,
        visitor: &mut V,
    ) -> Result<(), Error> {
        let before = standings.boards;
        let turns = self.enter(boards, standings);
        if !V::LOOKS {
            return Ok(());
        }
        dispatch!(self.level, simd => {
            let mut numbers = [0; CELLS];
            for ((index, board), &turn) in (before + 1..).zip(self.batch.as_chunks().0).zip(&turns[..boards]) {
                widen(simd, board, &mut numbers);
                let turn = if turn == NO_TURN { NEVER } else { turn.into() };
                visitor.visit(Board::new(self.rules, &numbers, index, turn))?;
            }
            Ok(())
        })
    }

    /// Returns the winning turns.
    fn enter(&mut self, boards: usize, standings: &mut Standings) -> [u8; BATCH] {
        dispatch!(self.level, simd => {
            let numbers = &self.batch.as_chunks().0[..(boards * CELLS).div_ceil(64)];
            self.table.look_up(simd, numbers, self.turns.as_chunks_mut().0);
            let turns = lines::first(simd, self.turns, boards, self.rules.diagonals);
            record(&self.batch.as_chunks().0[..boards], turns, standings);
            turns.to_array()
        })
    }
}

/// `turns` is `NO_TURN` past the end of the batch.
#[inline(always)]
fn record<S: Simd>(batch: &[[u8; CELLS]], turns: u8x64<S>, standings: &mut Standings) {
    let winners = turns.simd_ne(NO_TURN).to_bitmask().count_ones();
    if winners > 0 {
        // Adding one wraps `NO_TURN` round to the bottom.
        let (earliest, latest) = (turns.reduce_min(), (turns + 1).reduce_max() - 1);
        let (firsts, lasts) =
            (turns.simd_eq(earliest).to_bitmask(), turns.simd_eq(latest).to_bitmask());
        let contender = |turn: u8, place: u32, sharing: u64| Contender {
            turn: turn.into(),
            board: u64::from(place) + 1,
            sharing: sharing.count_ones().into(),
        };
        let first = contender(earliest, firsts.trailing_zeros(), firsts);
        let last = contender(latest, lasts.ilog2(), lasts);
        standings.offer(
            first,
            last,
            #[inline(always)]
            |which, kept| {
                let winner = if matches!(which, Kept::FirstWinner) { first } else { last };
                widen(turns.token(), &batch[winner.board as usize - 1], kept);
            },
        );
    }
    if standings.boards == 0 {
        widen(turns.token(), &batch[0], standings.keep(Kept::Opening));
    }
    widen(turns.token(), &batch[batch.len() - 1], standings.keep(Kept::Closing));
    standings.boards += batch.len() as u64;
    standings.never_win += batch.len() as u64 - u64::from(winners);
}

#[inline(always)]
fn widen<S: Simd>(simd: S, board: &[u8; CELLS], numbers: &mut [u32]) {
    for start in [0, CELLS - 16] {
        let (front, back) = u8x16::from_slice(simd, &board[start..start + 16]).widen();
        let (front, back) = front.combine(back).widen();
        front.combine(back).store_slice(&mut numbers[start..start + 16]);
    }
}
