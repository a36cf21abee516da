//! The decoder for every layout but the puzzle's, which knows no grammar.
//!
//! The skeleton of a text is what is left when each number becomes `0` and spaces are dropped:
//! `22 13\n 8  2\n` and `1 7\n30 4\n` both leave `00\n00\n`. A board with the same skeleton as the
//! one before it would be read in the same way, so its numbers can be taken as they are.
//!
//! `split` makes the skeleton of a long stretch of text. `stencil` compares each board's part of it
//! with the model, and picks out the cells. A skeleton holds only numbers below 100, so boards with
//! longer ones go to `aligned`.

use super::aligned::Aligned;
use super::source::MAX_FILL;
use super::split::{BLOCK, NUMBER, Splitter};
use super::stencil::Stencil;
use crate::backend::dispatch;
use fearless_simd::{Level, Simd};

/// Blocks split at a time: few, so that an early miss wastes little.
const STRIDE: usize = 16;

/// Finds the boards that repeat the skeleton of one that was read carefully.
pub(super) struct Lookalikes {
    level: Level,
    pub stencil: Stencil,
    /// The length of the stencil's text.
    length: usize,
    /// The decoder, if the stencil has long numbers.
    aligned: Option<Aligned>,
    skeleton: Vec<u8>,
    /// For each block of text, a bit for each byte that is in the skeleton.
    kept: Vec<u64>,
    /// The cells of the boards last found. Those of `aligned` are only in `numbers`.
    cells: Vec<u8>,
    numbers: Vec<u32>,
}

/// The boards that a text starts with.
pub(super) struct Taken {
    pub boards: usize,
    pub length: usize,
    /// Whether the next board is known to differ.
    pub ends: bool,
}

impl Lookalikes {
    pub fn new(level: Level) -> Self {
        let (stencil, skeleton, kept, cells, numbers) = Default::default();
        Self { level, stencil, length: 0, aligned: None, skeleton, kept, cells, numbers }
    }

    /// Takes as the stencil the whole lines that held one board, if they are plain enough.
    pub fn learn(&mut self, text: &[u8], cells: usize) -> bool {
        if text.len() > MAX_FILL / 2 || !text.ends_with(b"\n") {
            return false;
        }
        let Some(stencil) = Stencil::of(self.skeleton_of(text), cells) else { return false };
        let is_wide = stencil.is_wide;
        self.aligned = (is_wide && stencil.labels == 0).then(|| Aligned::of(text)).flatten();
        (self.stencil, self.length) = (stencil, text.len());
        !is_wide || self.aligned.is_some()
    }

    fn skeleton_of(&mut self, text: &[u8]) -> &[u8] {
        let skeleton = with_room(&mut self.skeleton, text.len() + (STRIDE + 1) * BLOCK);
        let (mut splitter, mut length) = (Splitter::<1>::new(), 0);
        dispatch!(self.level, simd => for start in (0..text.len()).step_by(BLOCK) {
            length += splitter.split(simd, text, start, &mut [0], &mut skeleton[length..]);
        });
        &skeleton[..length]
    }

    /// How much text `find` wants to see.
    pub fn wanted(&self) -> usize {
        (3 * self.length + BLOCK).min(MAX_FILL)
    }

    /// The boards like the stencil that `text` starts with, less the last `spared`.
    pub fn find(&mut self, text: &[u8], spared: usize) -> Option<Taken> {
        let level = self.level;
        let text = &text[..text.len().min((16 * self.length).clamp(16 << 10, MAX_FILL))];
        let (alike, ends) = match &self.aligned {
            Some(aligned) => {
                dispatch!(level, simd => aligned.decode(simd, text, &mut self.numbers))
            }
            None => dispatch!(level, simd => self.count(simd, text)),
        };
        let boards = alike.checked_sub(spared).filter(|&boards| boards > 0)?;
        let length = match self.aligned {
            Some(_) => boards * self.length,
            None => dispatch!(level, _simd => self.length_of(boards * self.stencil.length)),
        };
        Some(Taken { boards, length, ends })
    }

    /// The first `count` cells last found, if they are all below 100.
    pub fn small_cells(&self, count: usize) -> Option<&[u8]> {
        self.aligned.is_none().then(|| &self.cells[..count])
    }

    /// The first `count` cells last found.
    pub fn numbers(&mut self, count: usize) -> &[u32] {
        if self.aligned.is_none() {
            self.numbers.clear();
            self.numbers.extend(self.cells[..count].iter().map(|&cell| u32::from(cell)));
        }
        &self.numbers[..count]
    }

    /// Gathers the cells of the boards that are alike. Returns how many, and if another differs.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, text: &[u8]) -> (usize, bool) {
        let (each, stencil) = (self.stencil.length, &self.stencil);
        let skeleton = with_room(&mut self.skeleton, each + (STRIDE + 1) * BLOCK);
        let cells = with_room(&mut self.cells, text.len() / 2 + stencil.cells + BLOCK);
        self.kept.resize(text.len().div_ceil(BLOCK), 0);

        let (mut splitter, mut length, mut boards) = (Splitter::<STRIDE>::new(), 0, 0);
        for (start, kept) in (0..).step_by(STRIDE * BLOCK).zip(self.kept.chunks_mut(STRIDE)) {
            length += splitter.split(simd, text, start, kept, &mut skeleton[length..]);
            // So much padding may make a label too long.
            if stencil.labels > 0 && kept.contains(&0) {
                return (boards, true);
            }
            let mut used = 0;
            while used + each <= length {
                if !stencil.gather(simd, &skeleton[used..], &mut cells[boards * stencil.cells..]) {
                    return (boards, true);
                }
                (used, boards) = (used + each, boards + 1);
            }
            if used > 0 {
                skeleton.copy_within(used..length, 0);
                length -= used;
            }
        }
        (boards, false)
    }

    /// The length of the text that gave this much of the skeleton.
    #[inline(always)]
    fn length_of(&self, mut skeleton_length: usize) -> usize {
        for (block, &kept) in self.kept.iter().enumerate() {
            if skeleton_length <= kept.count_ones() as usize {
                let rest = (1..skeleton_length).fold(kept, |rest, _| rest & (rest - 1));
                return block * BLOCK + rest.trailing_zeros() as usize + 1;
            }
            skeleton_length -= kept.count_ones() as usize;
        }
        unreachable!("the skeleton is made of the kept bytes")
    }
}

fn with_room(bytes: &mut Vec<u8>, room: usize) -> &mut [u8] {
    bytes.resize(room.max(bytes.len()), 0);
    &mut bytes[..room]
}

/// The numbers and length of a short first line with the skeleton `0,0,0`, all below 100.
#[inline]
pub(super) fn plain_draw_line(level: Level, text: &[u8]) -> Option<(Vec<u32>, usize)> {
    const LONGEST: usize = 6 * BLOCK;
    let line = &text[..memchr::memchr(b'\n', &text[..text.len().min(LONGEST)])?];
    let draws = line.strip_suffix(b"\r").unwrap_or(line);
    dispatch!(level, simd => {
        let (mut skeleton, mut kept) = ([0; LONGEST + BLOCK], [0; LONGEST / BLOCK]);
        let kept = &mut kept[..draws.len().div_ceil(BLOCK)];
        // Splitting on past the line is quicker than padding it.
        let length = Splitter::<{ LONGEST / BLOCK }>::new().split(simd, text, 0, kept, &mut skeleton);
        let beyond = kept.last()? >> 1 >> ((draws.len() - 1) % BLOCK);
        let length = length - beyond.count_ones() as usize;
        skeleton[length] = b',';
        let (pairs, []) = skeleton[..=length].as_chunks() else { return None };
        let mut largest = 0;
        let draws = Vec::from_iter(pairs.iter().map(|&pair| {
            let draw = u32::from(u16::from_le_bytes(pair) ^ u16::from_le_bytes([NUMBER, b',']));
            largest = draw.max(largest);
            draw
        }));
        (largest < 100).then_some((draws, line.len() + 1))
    })
}
