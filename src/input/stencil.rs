//! The skeleton of one board, as a pattern that checks those of others and picks out their cells.

use super::label;
use super::split::{LONG_NUMBER, NUMBER};
use fearless_simd::{prelude::*, u8x16};

/// The characters whose meaning no neighbouring space can change, beside numbers.
const PUNCTUATION: &[u8] = b",;\t[]\r\n";

const LANE: usize = 16;

#[derive(Default)]
pub(super) struct Stencil {
    pieces: Vec<Piece>,
    /// The bytes in the skeleton.
    pub length: usize,
    pub cells: usize,
    pub labels: u64,
    /// Whether some cell has more than two digits.
    pub is_wide: bool,
}

/// Sixteen bytes of the skeleton.
struct Piece {
    /// Each byte must lie from `least` to `leeway` above it.
    least: [u8; LANE],
    leeway: [u8; LANE],
    /// The first `cells` of these are where its cells are.
    places: [u8; LANE],
    cells: usize,
}

impl Stencil {
    /// `None` unless the skeleton's lines are plain labels, and rows with this many `cells`.
    pub fn of(skeleton: &[u8], cells: usize) -> Option<Self> {
        let pieces = Vec::with_capacity(skeleton.len().div_ceil(LANE));
        let mut stencil = Self { pieces, ..Self::default() };
        for line in skeleton.split_inclusive(|&byte| byte == b'\n') {
            let is_row = line.iter().all(|byte| *byte >= NUMBER || PUNCTUATION.contains(byte));
            if !is_row && !is_label(line) {
                return None;
            }
            stencil.labels += u64::from(!is_row);
            for &byte in line {
                match byte {
                    ..NUMBER => stencil.push(byte, 0, false),
                    _ if is_row => stencil.push(NUMBER, 99, true),
                    _ => stencil.push(NUMBER, LONG_NUMBER - NUMBER, false),
                }
                stencil.is_wide |= is_row && byte == LONG_NUMBER;
            }
        }
        (stencil.cells == cells).then_some(stencil)
    }

    #[inline(always)]
    fn push(&mut self, least: u8, leeway: u8, is_cell: bool) {
        let place = self.length % LANE;
        if place == 0 {
            // What lies past the end belongs to the next board, and may be anything.
            self.pieces.push(Piece {
                least: [0; _],
                leeway: [u8::MAX; _],
                places: [0; _],
                cells: 0,
            });
        }
        let piece = &mut self.pieces[self.length / LANE];
        (piece.least[place], piece.leeway[place]) = (least, leeway);
        piece.places[piece.cells] = place as u8;
        piece.cells += usize::from(is_cell);
        self.cells += usize::from(is_cell);
        self.length += 1;
    }

    /// Copies the cells from the board that `skeleton` starts with, and says if it is like the
    /// stencil. Both need a lane to spare.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, skeleton: &[u8], cells: &mut [u8]) -> bool {
        let (mut wrong, mut count) = (u8x16::splat(simd, 0), 0);
        for (piece, &bytes) in self.pieces.iter().zip(&skeleton.as_chunks().0[..self.pieces.len()])
        {
            let bytes = u8x16::load_array(simd, bytes) - u8x16::load_array(simd, piece.least);
            wrong |= bytes.saturating_sub(u8x16::load_array(simd, piece.leeway));
            let places = u8x16::load_array(simd, piece.places);
            bytes.swizzle_dyn_within_blocks(places).store_slice(&mut cells[count..count + LANE]);
            count += piece.cells;
        }
        wrong.simd_eq(0).all_true()
    }
}

fn is_label(line: &[u8]) -> bool {
    let words = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
    label::is_plain(&Vec::from_iter(
        words.iter().map(|&byte| if byte < NUMBER { byte } else { b'0' }),
    ))
}
