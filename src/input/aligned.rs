//! The decoder for boards of any size whose numbers are aligned and may have up to eight digits.
//!
//! In such a file every board has its numbers in the same places. So one board that was read
//! carefully gives a model of all the others:
//!
//! ```text
//! board   "  7 120\n 43   5\n"
//! model   "??9 ??9\n??9 ??9\n"    9 is a digit, and ? a digit or a space before the number
//! ```
//!
//! A board is decoded in two steps. First every byte is compared with the model, 64 at a time.
//! Then the board is taken in pieces of 16 bytes. One shuffle moves each number of a piece into a
//! lane of four digits, and two multiplications turn those digits into the number. A piece with
//! longer numbers is shuffled a second time, for their higher digits.

use super::split::{BLOCK, is_digit};
use fearless_simd::{prelude::*, u8x16, u8x64, u16x8, u32x4};
use std::ops::Range;

const MOST_DIGITS: usize = 8;
const LANE: usize = 16;
/// The numbers in a vector, and also the digits that one shuffle takes of each.
const FOUR: usize = 4;
/// On every backend, a shuffle makes 0 of this index.
const NOTHING: u8 = 0xFF;

pub(super) struct Aligned {
    /// The bytes in a board.
    length: usize,
    cells: usize,
    model: Vec<Block>,
    pieces: Vec<Piece>,
    has_long_numbers: bool,
}

/// Each byte must lie from `least` to `leeway` above it, or be a space where `padding` allows one.
#[derive(Clone)]
struct Block {
    least: [u8; BLOCK],
    leeway: [u8; BLOCK],
    padding: [u8; BLOCK],
}

/// Up to four numbers within 16 bytes of the board.
struct Piece {
    /// With so small a type, a bound is checked in one comparison.
    start: u16,
    /// How many numbers come before it.
    cell: u16,
    /// Where each number has its last four digits, and the four before those.
    low: [u8; LANE],
    high: [u8; LANE],
}

impl Aligned {
    /// From the text of a board, in which every number is a cell.
    pub fn of(text: &[u8]) -> Option<Self> {
        let fields = fields(text)?;
        // What lies past the end belongs to the next board, and may be anything.
        let anything = Block { least: [0; _], leeway: [u8::MAX; _], padding: [0; _] };
        let mut model = vec![anything; text.len().div_ceil(BLOCK)];
        for (at, &byte) in text.iter().enumerate() {
            let block = &mut model[at / BLOCK];
            (block.least[at % BLOCK], block.leeway[at % BLOCK]) = (byte, 0);
        }
        let mut pieces: Vec<Piece> = Vec::new();
        let (mut start, mut first_cell) = (0, 0);
        for (cell, field) in fields.iter().enumerate() {
            if cell == 0 || cell == first_cell + FOUR || field.end > start + LANE {
                (start, first_cell) = (field.start, cell);
                let (start, cell) = (start.try_into().ok()?, cell.try_into().ok()?);
                pieces.push(Piece { start, cell, low: [NOTHING; _], high: [NOTHING; _] });
            }
            let piece = pieces.last_mut()?;
            // The ones have power 0, and come last in their lane.
            for (power, at) in field.clone().rev().enumerate() {
                let (block, byte) = (&mut model[at / BLOCK], at % BLOCK);
                (block.least[byte], block.leeway[byte]) = (b'0', 9);
                block.padding[byte] = if power == 0 { 0 } else { u8::MAX };
                let places = if power < FOUR { &mut piece.low } else { &mut piece.high };
                places[FOUR * (cell - first_cell + 1) - 1 - power % FOUR] = (at - start) as u8;
            }
        }
        let has_long_numbers = fields.iter().any(|field| field.len() > FOUR);
        Some(Self { length: text.len(), cells: fields.len(), model, pieces, has_long_numbers })
    }

    /// Decodes the boards that `text` starts with. Returns how many, and if another differs.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, simd: S, text: &[u8], numbers: &mut Vec<u32>) -> (usize, bool) {
        // Vectors are read and written whole, so they reach past a board's end.
        let boards = text.len().saturating_sub(BLOCK + 1) / self.length;
        numbers.resize(numbers.len().max(boards * self.cells + FOUR), 0);
        for board in 0..boards {
            let (text, numbers) =
                (&text[board * self.length..], &mut numbers[board * self.cells..]);
            if !self.fits(simd, text) {
                return (board, true);
            }
            match self.has_long_numbers {
                true => self.gather::<S, true>(simd, text, numbers),
                false => self.gather::<S, false>(simd, text, numbers),
            }
        }
        (boards, false)
    }

    #[inline(always)]
    fn fits<S: Simd>(&self, simd: S, text: &[u8]) -> bool {
        let mut wrong = u8x64::splat(simd, 0);
        let (blocks, shifted) = (text.as_chunks().0, text[1..].as_chunks().0);
        for ((model, bytes), next) in self.model.iter().zip(blocks).zip(shifted) {
            let (bytes, next) =
                (u8x64::load_array_ref(simd, bytes), u8x64::load_array_ref(simd, next));
            let padding = u8x64::load_array_ref(simd, &model.padding);
            let excess = (bytes - u8x64::load_array_ref(simd, &model.least))
                .saturating_sub(u8x64::load_array_ref(simd, &model.leeway));
            // A digit in the padding begins the number, so another digit must follow.
            let breaks_off = padding & !is_digit(next).to_vector().to_bytes();
            wrong |=
                (excess | breaks_off) & !(padding & bytes.simd_eq(b' ').to_vector().to_bytes());
        }
        wrong.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn gather<S: Simd, const LONG: bool>(&self, simd: S, text: &[u8], numbers: &mut [u32]) {
        for piece in &self.pieces {
            let (start, cell) = (usize::from(piece.start), usize::from(piece.cell));
            // A space becomes 0.
            let digits = u8x16::from_slice(simd, &text[start..start + LANE]).saturating_sub(b'0');
            let mut values = four_digits(simd, digits, piece.low);
            if LONG {
                values += four_digits(simd, digits, piece.high) * 10_000;
            }
            values.store_slice(&mut numbers[cell..cell + FOUR]);
        }
    }
}

/// Each multiplication adds 10 or 100 times a lane's lower half to its upper half.
#[inline(always)]
fn four_digits<S: Simd>(simd: S, digits: u8x16<S>, places: [u8; LANE]) -> u32x4<S> {
    let digits: u16x8<S> =
        digits.swizzle_dyn_within_blocks(u8x16::load_array(simd, places)).bitcast();
    let pairs: u32x4<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
    (pairs * (100 << 16 | 1)) >> 16
}

/// Each number with the spaces before it, but for one that parts it from the number before.
fn fields(text: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut fields: Vec<Range<usize>> = Vec::new();
    for end in
        (1..text.len()).filter(|&at| text[at - 1].is_ascii_digit() && !text[at].is_ascii_digit())
    {
        let earliest =
            fields.last().map_or(0, |field| field.end + 1).max(end.saturating_sub(MOST_DIGITS));
        let width = text[earliest..end]
            .iter()
            .rev()
            .take_while(|it| it.is_ascii_digit() || **it == b' ')
            .count();
        if text[..end - width].last().is_some_and(u8::is_ascii_digit) {
            return None;
        }
        fields.push(end - width..end);
    }
    Some(fields)
}
