//! The skeleton of one board, as a pattern that checks those of others and picks out their cells.

use super::label;
use super::split::NUMBER;
use fearless_simd::{prelude::*, u8x16};

/// The characters whose meaning no neighbouring space can change, beside numbers.
const PUNCTUATION: &[u8] = b",;\t[]";

const LANE: usize = 16;

#[derive(Default)]
pub(super) struct Model {
    pieces: Vec<Piece>,
    /// The bytes in the skeleton.
    pub length: usize,
    pub cells: usize,
    pub labels: u64,
    /// The digits in the longest cell.
    pub digits: usize,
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

impl Model {
    /// `None` unless the lines are plain labels, and rows with this many `cells`.
    pub fn of(text: &[u8], cells: usize) -> Option<Self> {
        let mut model =
            Self { pieces: Vec::with_capacity(text.len().div_ceil(LANE)), ..Self::default() };
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let words = line.strip_suffix(b"\n")?;
            let words = words.strip_suffix(b"\r").unwrap_or(words);
            let in_row =
                |byte: &u8| matches!(byte, b'0'..=b'9' | b' ') || PUNCTUATION.contains(byte);
            let is_label = !words.iter().all(in_row);
            if is_label && !label::is_plain(words) {
                return None;
            }
            model.labels += u64::from(is_label);
            for run in line.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
                match run[0] {
                    b' ' => {}
                    b'0'..=b'9' if is_label => model.push(NUMBER, u8::MAX - NUMBER, false),
                    b'0'..=b'9' => {
                        model.digits = model.digits.max(run.len());
                        model.push(NUMBER, 99, true);
                    }
                    other => model.push(other, 0, false),
                }
            }
        }
        (model.cells == cells).then_some(model)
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

    /// Copies the cells from the board that `skeleton` starts with, plane by plane, and says if it
    /// is like the model. Both need a lane to spare.
    #[inline(always)]
    pub fn gather<S: Simd, const PLANES: usize>(
        &self,
        simd: S,
        skeleton: [&[u8]; PLANES],
        cells: [&mut [u8]; PLANES],
    ) -> bool {
        let (mut wrong, mut count) = (u8x16::splat(simd, 0), 0);
        let skeleton = skeleton.map(|plane| &plane.as_chunks().0[..self.pieces.len()]);
        for (index, piece) in self.pieces.iter().enumerate() {
            let places = u8x16::load_array(simd, piece.places);
            for plane in 0..PLANES {
                let mut bytes = u8x16::load_array(simd, skeleton[plane][index]);
                if plane == 0 {
                    bytes -= u8x16::load_array(simd, piece.least);
                    wrong |= bytes.saturating_sub(u8x16::load_array(simd, piece.leeway));
                }
                bytes
                    .swizzle_dyn_within_blocks(places)
                    .store_slice(&mut cells[plane][count..count + LANE]);
            }
            count += piece.cells;
        }
        wrong.simd_eq(0).all_true()
    }
}
