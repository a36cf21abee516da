//! The vector kernel for the puzzle's own layout. It takes the boards whose every byte fits and
//! stops at any other; it never reports an error.
//!
//! Four boards go through at once, from `digits` to `turns`. Only the few of a `batch` that may
//! come first or last are ever scored.

mod batch;
mod digits;
mod turns;

use super::Visitor;
use crate::backend::dispatch;
use crate::game::{NEVER, Rules, Standings};
use crate::input::Reader;
use crate::{Board, Error};
use batch::{BATCH, record};
use digits::{CRLF, LF, decode, numbers};
use fearless_simd::{Level, Simd};
use turns::{NO_TURN, TurnTable};

/// Whether `text` starts with a board that the kernel would take.
#[inline]
pub(super) fn fits(level: Level, text: &[u8]) -> bool {
    dispatch!(level, simd => match (text.first_chunk::<LF>(), text.first_chunk::<CRLF>()) {
        (Some(board @ [b'\n', ..]), _) => numbers(simd, [board; 4]).1 == 0,
        (_, Some(board)) => numbers(simd, [board; 4]).1 == 0,
        _ => false,
    })
}

pub(super) struct Kernel<'a> {
    level: Level,
    rules: &'a Rules,
    turns: TurnTable,
}

impl<'a> Kernel<'a> {
    /// `None` if the turn of some two-digit number does not fit in a byte.
    #[inline]
    pub fn new(level: Level, rules: &'a Rules) -> Option<Self> {
        let wide: &[u32; 128] = rules.draws.small_turns().first_chunk()?;
        let fits = |&turn: &u32| turn < NO_TURN.into() || turn == NEVER;
        if rules.draws.last_turn() >= NO_TURN.into() && !wide[..100].iter().all(fits) {
            return None;
        }
        let turns = dispatch!(level, simd => TurnTable::new(simd, wide, rules.diagonals));
        Some(Self { level, rules, turns })
    }

    /// Takes boards from the reader for as long as they fit.
    #[inline]
    pub fn run(
        &self,
        reader: &mut Reader,
        standings: &mut Standings,
        visitor: &mut impl Visitor,
    ) -> Result<(), Error> {
        loop {
            let text = reader.text(CRLF)?;
            let (boards, length) = match text.first() {
                Some(b'\n') => self.take::<LF>(text, standings, visitor)?,
                Some(b'\r') => self.take::<CRLF>(text, standings, visitor)?,
                _ => (0, 0),
            };
            if boards == 0 {
                return Ok(());
            }
            reader.skip_boards(boards, length);
        }
    }

    /// Returns how many boards were taken, and their length.
    fn take<const N: usize>(
        &self,
        text: &[u8],
        standings: &mut Standings,
        visitor: &mut impl Visitor,
    ) -> Result<(usize, usize), Error> {
        let line_end: &[u8] = if N == LF { b"\n" } else { b"\r\n" };
        let mut completed = [[0; N]];
        let mut boards = text.as_chunks::<N>().0;
        // Text this short is the end of the file: a last board without its newline.
        if text.len() == N - line_end.len() {
            completed[0][..text.len()].copy_from_slice(text);
            completed[0][text.len()..].copy_from_slice(line_end);
            boards = &completed;
        }
        let mut turns = [NO_TURN; BATCH];
        let before = standings.boards;
        let taken = self.batch(&boards[..boards.len().min(BATCH)], &mut turns, standings);
        self.show(visitor, &boards[..taken], &turns, before)?;
        Ok((taken, text.len().min(taken * N)))
    }

    fn batch<const N: usize>(
        &self,
        boards: &[[u8; N]],
        turns: &mut [u8; BATCH],
        standings: &mut Standings,
    ) -> usize {
        dispatch!(self.level, simd => {
            let taken = self.winning_turns(simd, boards, turns);
            // The last step wrote four turns, however many boards it took.
            turns[taken..].iter_mut().take(4).for_each(|spare| *spare = NO_TURN);
            if taken > 0 {
                record(simd, &boards[..taken], turns, standings);
            }
            taken
        })
    }

    fn show<V: Visitor, const N: usize>(
        &self,
        visitor: &mut V,
        boards: &[[u8; N]],
        turns: &[u8],
        before: u64,
    ) -> Result<(), Error> {
        if !V::LOOKS {
            return Ok(());
        }
        let mut cells = [[0; 32]; BATCH];
        dispatch!(self.level, simd => {
            for (four, cells) in boards.chunks(4).zip(cells.as_chunks_mut().0) {
                *cells = decode(simd, std::array::from_fn(|lane| &four[lane.min(four.len() - 1)]));
            }
        });
        for ((index, cells), &turn) in (before + 1..).zip(&cells[..boards.len()]).zip(turns) {
            let turn = if turn == NO_TURN { NEVER } else { turn.into() };
            visitor.visit(Board::new(self.rules, &cells[..25], index, turn))?;
        }
        Ok(())
    }

    /// Writes the boards' winning turns, and returns how many boards fit the layout.
    #[inline(always)]
    fn winning_turns<S: Simd, const N: usize>(
        &self,
        simd: S,
        boards: &[[u8; N]],
        turns: &mut [u8; BATCH],
    ) -> usize {
        for (step, turns) in turns.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let Some(rest @ [.., last]) = boards.get(4 * step..) else { break };
            let board = |lane| rest.get(lane).unwrap_or(last);
            let (halves, misfits) = numbers(simd, [board(0), board(1), board(2), board(3)]);
            *turns = self.turns.first_line(simd, halves);
            if misfits != 0 {
                return 4 * step + misfits.trailing_zeros() as usize / 16;
            }
        }
        boards.len()
    }
}
