//! The tokenizer's fast lane, which knows no grammar.
//!
//! The skeleton of a text is what is left when each number becomes `0` and spaces are dropped:
//! `22 13\n 8  2\n` and `1 7\n30 4\n` both leave `00\n00\n`. A board with the same skeleton as the
//! one before it would be read in the same way, so its numbers can be taken as they are.

use super::source::MAX_FILL;
use super::split::{BLOCK, Split, split};
use crate::backend::dispatch;
use fearless_simd::Level;

/// The characters whose meaning no neighbouring space can change, beside numbers.
const PUNCTUATION: &[u8] = b",;\t[]\r\n";

/// Finds the boards that repeat the skeleton of one that was read carefully.
#[derive(Default)]
pub(super) struct Lookalikes {
    model: Vec<u8>,
    model_length: usize,
    /// How much text to split next. It grows while boards match, so that a miss wastes little.
    reach: usize,
    skeleton: Vec<u8>,
    pairs: Vec<u8>,
    kept: Vec<u64>,
    /// The numbers of the boards last found come first.
    pub numbers: Vec<u32>,
}

impl Lookalikes {
    /// Takes as the model the whole lines that held one board, if they are plain enough.
    pub fn learn(&mut self, level: Level, text: &[u8], cells: usize) -> bool {
        if text.len() > MAX_FILL / 2 || !text.ends_with(b"\n") {
            return false;
        }
        let (skeleton_length, numbers) = self.split(level, text);
        self.model.clear();
        self.model.extend(&self.skeleton[..skeleton_length]);
        (self.model_length, self.reach) = (text.len(), 0);
        numbers == cells
            && self.model.iter().all(|byte| *byte == b'0' || PUNCTUATION.contains(byte))
            && self.length_of(skeleton_length) == text.len()
    }

    /// How much text `find` wants to see.
    pub fn wanted(&self) -> usize {
        (3 * self.model_length).min(MAX_FILL)
    }

    /// How many boards like the model `text` starts with, less `spared`, and their length.
    pub fn find(&mut self, level: Level, text: &[u8], spared: usize) -> Option<(usize, usize)> {
        let most = (16 * self.model_length).clamp(8 << 10, MAX_FILL);
        self.reach = (4 * self.reach).clamp(self.wanted(), most);
        let (skeleton_length, _) = self.split(level, &text[..text.len().min(self.reach)]);
        let each = self.model.len();
        let skeleton = &self.skeleton[..skeleton_length];
        let all = skeleton_length / each;
        // A text that equals itself moved by one board is all alike: one long comparison.
        let alike = if skeleton.starts_with(&self.model)
            && skeleton[each..all * each] == skeleton[..(all - 1) * each]
        {
            all
        } else {
            skeleton.chunks_exact(each).take_while(|board| *board == self.model).count()
        };
        let boards = alike.checked_sub(spared).filter(|&boards| boards > 0)?;
        Some((boards, self.length_of(boards * each)))
    }

    fn split(&mut self, level: Level, text: &[u8]) -> (usize, usize) {
        let room = text.len() + 2 * BLOCK;
        if self.skeleton.len() < room {
            self.skeleton.resize(room, 0);
            self.pairs.resize(room, 0);
            self.numbers.resize(room / 2, 0);
        }
        self.kept.resize(text.len() / BLOCK + 1, 0);
        let Self { skeleton, pairs, numbers, kept, .. } = self;
        dispatch!(level, simd => split(simd, text, Split { skeleton, pairs, numbers, kept }))
    }

    /// The length of the text that gave this much of the skeleton.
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

/// The numbers and length of a short first line with the skeleton `0,0,0`.
#[inline]
pub(super) fn plain_draw_line(level: Level, text: &[u8]) -> Option<(Vec<u32>, usize)> {
    const LONGEST: usize = 6 * BLOCK;
    static MODEL: [[u8; 2]; LONGEST / 2] = [*b"0,"; _];

    let length = memchr::memchr(b'\n', &text[..text.len().min(LONGEST)])? + 1;
    let [skeleton, pairs] = &mut [[0; LONGEST + 2 * BLOCK]; 2];
    let mut numbers = vec![0; length / 2 + BLOCK];
    let kept = &mut [0; LONGEST / BLOCK + 1];
    let (skeleton_length, count) = dispatch!(level, simd => {
        split(simd, &text[..length], Split { skeleton, pairs, numbers: &mut numbers, kept })
    });
    let model = MODEL.as_flattened().get(..(2 * count).checked_sub(1)?)?;
    let end = skeleton[..skeleton_length].strip_prefix(model);
    numbers.truncate(count);
    matches!(end?, b"\n" | b"\r\n").then_some((numbers, length))
}
