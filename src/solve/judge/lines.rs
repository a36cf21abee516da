//! From the turns of a batch's cells to the turn on which each board completes a line.
//!
//! The boards are transposed, so that a vector holds one cell of many boards. The rule then reads
//! as it does for a single board: the smallest of the lines' largest turns.

use super::turns::NO_TURN;
use super::{BATCH, Batch, CELLS, SPILL};
use crate::backend::{by_lanes, lanes, pattern};
use fearless_simd::{prelude::*, u8x64};

/// `NO_TURN` past the last of the `boards`.
#[inline(always)]
pub fn first<S: Simd>(simd: S, turns: &Batch, boards: usize, diagonals: bool) -> u8x64<S> {
    let mut firsts = [NO_TURN; BATCH];
    let groups = firsts.chunks_exact_mut(S::u8s::LEN).take(boards.div_ceil(S::u8s::LEN));
    for (group, firsts) in groups.enumerate() {
        let turns = &turns[group * S::u8s::LEN * CELLS..][..S::u8s::LEN * CELLS + SPILL];
        let cells = [transposed(simd, turns), transposed(simd, &turns[15..])];
        let mut first = S::u8s::splat(simd, NO_TURN);
        for index in 0..5 {
            first = first.min(line::<S>(&cells, 5 * index, 1)).min(line::<S>(&cells, index, 5));
        }
        if diagonals {
            first = first.min(line::<S>(&cells, 0, 6)).min(line::<S>(&cells, 4, 4));
        }
        first.store_slice(firsts);
    }
    let places = u8x64::load_array(simd, pattern!(|place| place));
    let is_board = places.simd_lt(boards as u8);
    is_board.select(u8x64::load_array(simd, firsts), u8x64::splat(simd, NO_TURN))
}

/// `cells` holds the top three rows, and the bottom two.
#[inline(always)]
fn line<S: Simd>(cells: &[[S::u8s; 16]; 2], start: usize, step: usize) -> S::u8s {
    let mut last = cells[start / 15][start % 15];
    for index in 1..5 {
        let place = start + index * step;
        last = last.max(cells[place / 15][place % 15]);
    }
    last
}

/// The first 16 cells of as many boards as a vector has bytes, one vector a cell.
#[inline(always)]
fn transposed<S: Simd>(simd: S, turns: &[u8]) -> [S::u8s; 16] {
    let mut vectors = [S::u8s::splat(simd, 0); 16];
    for (board, vector) in vectors.iter_mut().enumerate() {
        *vector = by_lanes(simd, |lane| &turns[(16 * lane + board) * CELLS..]);
    }
    zip::<_, 8>(simd, zip::<_, 4>(simd, zip::<_, 2>(simd, zip::<_, 1>(simd, vectors))))
}

/// Where each vector holds runs of `RUN` boards, interleaves those of neighbouring runs, lane by
/// lane. The compiler makes one instruction of two shuffles and a select.
#[inline(always)]
fn zip<S: Simd, const RUN: usize>(simd: S, vectors: [S::u8s; 16]) -> [S::u8s; 16] {
    let low: S::u8s = lanes(simd, pattern!(|byte| byte / (2 * RUN) * RUN + byte % RUN));
    let is_first = lanes::<_, S::u8s>(simd, pattern!(|byte| byte & RUN)).simd_eq(0);
    let mut zipped = vectors;
    for (index, zipped) in zipped.iter_mut().enumerate() {
        let from = if index % 2 == 0 { low } else { low + 8 };
        let place = index - index % (2 * RUN) + index % (2 * RUN) / 2;
        let (first, second) = (vectors[place], vectors[place + RUN]);
        *zipped = is_first
            .select(first.swizzle_dyn_within_blocks(from), second.swizzle_dyn_within_blocks(from));
    }
    zipped
}
