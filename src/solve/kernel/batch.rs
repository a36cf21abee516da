//! Enters a batch of winning turns in the standings.

use super::digits::decode;
use super::turns::NO_TURN;
use crate::game::{Contender, Kept, Standings};
use fearless_simd::{prelude::*, u8x64};

/// Boards judged between two visits to the standings.
pub const BATCH: usize = 256;

/// `turns` is `NO_TURN` past the end of `boards`.
#[inline(always)]
pub fn record<S: Simd, const N: usize>(
    simd: S,
    boards: &[[u8; N]],
    turns: &[u8; BATCH],
    standings: &mut Standings,
) {
    let turns = &turns.as_chunks::<64>().0[..boards.len().div_ceil(64)];
    let (mut earliest, mut latest) = (u8x64::splat(simd, NO_TURN), u8x64::splat(simd, 0));
    let mut winners = 0;
    for turns in turns {
        let turns = u8x64::load_array_ref(simd, turns);
        earliest = earliest.min(turns);
        // Adding one wraps `NO_TURN` round to the bottom.
        latest = latest.max(turns + 1);
        winners += u64::from(turns.simd_ne(NO_TURN).to_bitmask().count_ones());
    }
    let (first, _) = sharing(simd, turns, earliest.reduce_min());
    let (_, last) = sharing(simd, turns, latest.reduce_max().wrapping_sub(1));
    let mut places = [1; 4];
    places[Kept::FirstWinner as usize] = first.board as usize;
    places[Kept::LastWinner as usize] = last.board as usize;
    places[Kept::Closing as usize] = boards.len();
    let cells = decode(simd, places.map(|place| &boards[place.min(boards.len()) - 1]));
    let copy =
        |which: Kept, kept: &mut [u32]| kept[..25].copy_from_slice(&cells[which as usize][..25]);
    if winners > 0 {
        standings.offer(first, last, copy);
    }
    if standings.boards == 0 {
        copy(Kept::Opening, standings.keep(Kept::Opening));
    }
    copy(Kept::Closing, standings.keep(Kept::Closing));
    standings.boards += boards.len() as u64;
    standings.never_win += boards.len() as u64 - winners;
}

/// The earliest and latest board in the batch that win on `turn`.
#[inline(always)]
fn sharing<S: Simd>(simd: S, turns: &[[u8; 64]], turn: u8) -> (Contender, Contender) {
    let (mut earliest, mut latest, mut sharing) = (u64::MAX, 0, 0);
    for (before, turns) in (0..).step_by(64).zip(turns) {
        let found = u8x64::load_array_ref(simd, turns).simd_eq(turn).to_bitmask();
        // Arithmetic, not a branch: where the winner lies cannot be predicted.
        let any = u64::from(found != 0);
        earliest = earliest.min((before + u64::from(found.trailing_zeros())) | any.wrapping_sub(1));
        latest = latest.max((before + 64 - u64::from(found.leading_zeros())) * any);
        sharing += u64::from(found.count_ones());
    }
    let contender = |board| Contender { turn: turn.into(), board, sharing };
    (contender(earliest + 1), contender(latest))
}
