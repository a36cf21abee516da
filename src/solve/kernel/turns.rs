//! From the numbers of four boards to the turns on which they win.
//!
//! A table turns numbers into turns. Shuffles then line those up so that each byte of a lane is
//! one line of its board: the largest of five shuffles is when each line completes.

use super::digits::{lanes, shuffle};
use crate::Size;
use fearless_simd::{prelude::*, u8x64, u32x16};
use std::sync::LazyLock;

pub const NO_TURN: u8 = u8::MAX;

/// Rows 1 to 3 share one lane, rows 4 and 5 another. This byte is spare in both, and holds 0.
const SPARE: u8 = 15;

/// For each of a line's five cells, and each half of the board: where every line finds that cell.
type LineShuffles = [[[u8; 16]; 2]; 5];

static LINES: LazyLock<[LineShuffles; 2]> = LazyLock::new(|| {
    [false, true].map(|diagonals| {
        let lines: Vec<_> = Size::PUZZLE.lines(diagonals).collect();
        let mut shuffles = [[[SPARE; 16]; 2]; 5];
        for (byte, &line) in lines.iter().cycle().take(16).enumerate() {
            for (cell, place) in Size::PUZZLE.places(line).enumerate() {
                shuffles[cell][place / 15][byte] = (place % 15) as u8;
            }
        }
        shuffles
    })
});

/// The turn of each number below 100.
pub struct TurnTable {
    lines: &'static LineShuffles,
    turns: [u8; 128],
    /// Each turn XOR that of the number 16 below.
    changes: [u8; 112],
}

impl TurnTable {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, wide: &[u32; 128], diagonals: bool) -> Self {
        let mut turns = [0; 128];
        for (turns, wide) in turns.chunks_exact_mut(64).zip(wide.chunks_exact(64)) {
            let [a, b, c, d] =
                [0, 16, 32, 48].map(|at| u32x16::from_slice(simd, &wide[at..at + 16]));
            a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d)).store_slice(turns);
        }
        let mut changes = [0; 112];
        changes.copy_from_slice(&turns[..112]);
        changes[16..].iter_mut().zip(turns).for_each(|(change, below)| *change ^= below);
        Self { turns, changes, lines: &LINES[usize::from(diagonals)] }
    }

    /// The turn on which each lane's board completes a line.
    #[inline(always)]
    pub fn first_line<S: Simd>(&self, simd: S, [top, bottom]: [u8x64<S>; 2]) -> [u8; 4] {
        let not_spare = lanes(simd, std::array::from_fn(|i| if i < SPARE.into() { !0 } else { 0 }));
        let top = self.look_up(top) & not_spare;
        let bottom = self.look_up(bottom) & not_spare;

        let mut lines = u8x64::splat(simd, 0);
        for &[in_top, in_bottom] in self.lines {
            let cell = shuffle(top, in_top).max(shuffle(bottom, in_bottom));
            lines = lines.max(cell);
        }
        lines = lines.min(lines.slide_within_blocks::<8>(lines));
        lines = lines.min(lines.slide_within_blocks::<4>(lines));
        lines = lines.min(lines.slide_within_blocks::<2>(lines));
        lines = lines.min(lines.slide_within_blocks::<1>(lines));
        [lines[0], lines[16], lines[32], lines[48]]
    }

    #[inline(always)]
    fn look_up<S: Simd>(&self, numbers: u8x64<S>) -> u8x64<S> {
        let simd = numbers.token();
        if cfg!(not(target_arch = "x86_64")) || S::u8s::LEN == 64 {
            let low = u8x64::from_slice(simd, &self.turns[..64]);
            return low.concat_swizzle_dyn(u8x64::from_slice(simd, &self.turns[64..]), numbers);
        }
        // Before AVX-512, a shuffle reaches 16 bytes: it reads an index's low four bits, and
        // gives 0 for a negative one. So a number collects every change up to its own.
        let (mut turns, mut indices) = (u8x64::splat(simd, 0), numbers);
        for &changes in self.changes.as_chunks().0 {
            turns ^= lanes(simd, changes).swizzle_dyn_within_blocks(indices);
            indices -= 16;
        }
        turns
    }
}
