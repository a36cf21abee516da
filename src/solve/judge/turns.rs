//! From numbers below 100 to the turns on which they are drawn, by byte shuffles.

use crate::backend::{dispatch, lanes};
use fearless_simd::{Level, prelude::*, u8x64, u32x16};

pub const NO_TURN: u8 = u8::MAX;

/// Each number's turn; or, where `shuffles_far` is false, that XOR the turn of the number 16 below.
pub struct TurnTable([u8; 128]);

/// Before AVX-512, a shuffle on x86 reaches only 16 bytes.
#[inline(always)]
fn shuffles_far<S: Simd>(_: S) -> bool {
    cfg!(not(target_arch = "x86_64")) || S::u8s::LEN == 64
}

impl TurnTable {
    /// From the turns of at least 128 numbers.
    #[inline]
    pub fn new(level: Level, wide: &[u32]) -> Self {
        dispatch!(level, simd => {
            let (mut table, mut below) = ([0; 128], u8x64::splat(simd, 0));
            for (half, wide) in table.chunks_exact_mut(64).zip(wide[..128].chunks_exact(64)) {
                let [a, b, c, d] =
                    [0, 16, 32, 48].map(|at| u32x16::from_slice(simd, &wide[at..at + 16]));
                let turns = a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d));
                let changes = turns ^ below.slide::<48>(turns);
                if shuffles_far(simd) { turns } else { changes }.store_slice(half);
                below = turns;
            }
            Self(table)
        })
    }

    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, numbers: &[[u8; 64]], turns: &mut [[u8; 64]]) {
        let table = self.0;
        for (numbers, turns) in numbers.iter().zip(turns) {
            look_up(&table, u8x64::load_array_ref(simd, numbers)).store_array(turns);
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 128], numbers: u8x64<S>) -> u8x64<S> {
    let simd = numbers.token();
    if shuffles_far(simd) {
        let low = u8x64::from_slice(simd, &table[..64]);
        return low.concat_swizzle_dyn(u8x64::from_slice(simd, &table[64..]), numbers);
    }
    // The shuffle reads an index's low four bits, and gives 0 for a negative one.
    // So a number collects every change up to its own.
    let (mut turns, mut indices) = (u8x64::splat(simd, 0), numbers);
    for &changes in &table.as_chunks().0[..7] {
        turns ^= lanes::<_, u8x64<S>>(simd, changes).swizzle_dyn_within_blocks(indices);
        indices -= 16;
    }
    turns
}
