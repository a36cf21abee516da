//! Vector code that boils text down to its skeleton: spaces are dropped, each number becomes one
//! byte, and every other character stays.
//!
//! The text is taken in blocks of 64 bytes, and each block in two steps:
//!
//! ```text
//! text    2   2       7   ,   1   3
//! read    2   22      7   ,   1   13    each digit is read as the end of a number
//! pack        22      7   ,       13    spaces go, and so do digits that end no number
//! ```
//!
//! The first step compares the block with itself, shifted by a byte or two. It also gives a bit for
//! each byte that stays. The second moves those bytes together, with one shuffle for every eight.

use crate::backend::lanes;
use fearless_simd::{i8x64, mask8x64, prelude::*, u8x16, u8x64};

pub(super) const BLOCK: usize = 64;

/// A number's byte is this plus its last two digits.
pub(super) const NUMBER: u8 = 128;
/// The byte of a number with more than two digits. It has every bit set.
pub(super) const LONG_NUMBER: u8 = u8::MAX;
/// The byte of anything beyond ASCII.
const FOREIGN: u8 = 127;

/// A block is seen with this many bytes before it, and one after.
const BEHIND: usize = 2;
type Window = [u8; BEHIND + BLOCK + 1];

/// Splits up to `MOST` blocks at a time.
pub(super) struct Splitter<const MOST: usize> {
    /// The blocks before they are packed. Two short loops overlap their work better than a long one.
    loose: [[u8; BLOCK]; MOST],
    edge: Window,
}

impl<const MOST: usize> Splitter<MOST> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { loose: [[0; _]; _], edge: [0; _] }
    }

    /// Splits a block for each of `kept`, from `start` on, and notes there which bytes stay.
    /// Returns the length of the skeleton, which needs as much room as the blocks.
    #[inline(always)]
    pub fn split<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        start: usize,
        kept: &mut [u64],
        skeleton: &mut [u8],
    ) -> usize {
        for (block, (kept, loose)) in kept.iter_mut().zip(&mut self.loose).enumerate() {
            let start = start + block * BLOCK;
            let window = text.get(start.wrapping_sub(BEHIND)..).and_then(<[u8]>::first_chunk);
            *kept = read(simd, window.unwrap_or_else(|| pad(text, start, &mut self.edge)), loose);
        }
        let mut length = 0;
        for (&kept, loose) in kept.iter().zip(&self.loose) {
            pack(simd, loose, kept, &mut skeleton[length..length + BLOCK]);
            length += kept.count_ones() as usize;
        }
        length
    }
}

/// The window at either end of the text, with spaces for what lies beyond.
#[cold]
fn pad<'a>(text: &[u8], start: usize, window: &'a mut Window) -> &'a Window {
    let seen = &text[start.saturating_sub(BEHIND)..text.len().min(start + BLOCK + 1)];
    window.fill(b' ');
    window[BEHIND.saturating_sub(start)..][..seen.len()].copy_from_slice(seen);
    window
}

/// Writes what each byte of a block would be in the skeleton, and returns a bit for those that stay.
#[inline(always)]
fn read<S: Simd>(simd: S, window: &Window, loose: &mut [u8; BLOCK]) -> u64 {
    let (bytes, tens) = (load(simd, window, BEHIND), load(simd, window, BEHIND - 1));
    let ends_number = is_digit(bytes);
    let numbers = bytes + worth(simd).swizzle_dyn_within_blocks((tens - b'0').min(10));
    let is_long = is_digit(tens) & is_digit(load(simd, window, BEHIND - 2));
    let numbers = numbers | is_long.to_vector().to_bytes();
    ends_number.select(numbers, bytes.min(FOREIGN)).store_array(loose);

    // A space after CR stays, or `CR space LF` would pass for one line end.
    let is_padding = bytes.simd_eq(b' ') & !tens.simd_eq(b'\r');
    !(is_padding | ends_number & is_digit(load(simd, window, BEHIND + 1))).to_bitmask()
}

/// For each digit in the tens, and for 10 as no digit: what to add to the character in the ones.
#[inline(always)]
fn worth<S: Simd>(simd: S) -> u8x64<S> {
    let tens: u8x64<S> = lanes(simd, [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0]);
    tens - b'0' + NUMBER
}

#[inline(always)]
fn load<S: Simd>(simd: S, window: &Window, place: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &window[place..place + BLOCK])
}

/// With `9` moved to the top of the signed bytes, one comparison tells.
#[inline(always)]
pub(super) fn is_digit<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    let moved: i8x64<S> = (bytes + (127 - b'9')).bitcast();
    moved.simd_gt(127 - 10)
}

/// For each choice among eight bytes, the places of those chosen.
static CHOSEN: [u64; 256] = {
    let mut table = [0; 256];
    let mut choice = 1usize;
    while choice < 256 {
        table[choice] = table[choice & (choice - 1)] << 8 | choice.trailing_zeros() as u64;
        choice += 1;
    }
    table
};

/// Writes the chosen bytes side by side, and rubbish after them.
#[inline(always)]
fn pack<S: Simd>(simd: S, bytes: &[u8; BLOCK], chosen: u64, into: &mut [u8]) {
    if S::u8s::LEN == BLOCK {
        let chosen = mask8x64::from_bitmask(simd, chosen);
        return u8x64::load_array_ref(simd, bytes).compress(chosen).store_slice(into);
    }
    // Where no one instruction does it, overlapping stores join the pieces more cheaply than the
    // crate's `compress` does in registers.
    let mut place = 0;
    for (&piece, choice) in bytes.as_chunks().0.iter().zip(chosen.to_le_bytes()) {
        let piece = u8x16::load_array(simd, u128::from(u64::from_le_bytes(piece)).to_le_bytes());
        let places = u8x16::load_array(simd, u128::from(CHOSEN[usize::from(choice)]).to_le_bytes());
        into[place..place + 8]
            .copy_from_slice(&piece.swizzle_dyn_within_blocks(places).as_slice()[..8]);
        place += usize::from(choice).count_ones() as usize;
    }
}
