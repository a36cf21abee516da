//! Finds games of 5x5 boards in any text, such as a program, and knows no language.
//!
//! Whatever surrounds them, a game's numbers are shuffled and evenly punctuated. So the text is
//! cut into runs of numbers that are parted alike. A long run with hardly a repeat is the draws;
//! runs of 5 or 25 make boards. These are the halves of a game.

mod edge;
mod flaws;
mod halves;
mod noise;
#[cfg(feature = "front-end")]
mod places;
mod rescue;
mod runs;

#[cfg(feature = "front-end")]
pub(crate) use places::{Places, places_in};
pub(crate) use rescue::{Rescued, Wanted, rescue};

use halves::{CELLS, Half, halves};
use runs::Number;
use std::ops::Range;
use std::sync::LazyLock;

pub(crate) const EXAMPLE_TEXT: &str = include_str!("../../../examples/example.txt");

/// The puzzle's example: its draws, then its cells.
static EXAMPLE: LazyLock<[Vec<u32>; 2]> = LazyLock::new(|| {
    let (draws, boards) = EXAMPLE_TEXT.split_once('\n').unwrap();
    [draws, boards].map(|text| runs::numbers(text.as_bytes()).iter().map(|n| n.value).collect())
});

/// A text, and all that was seen in it.
struct Search<'a> {
    written: &'a [u8],
    /// What was written, without its noise.
    text: Vec<u8>,
    numbers: Vec<Number>,
    runs: Vec<Range<usize>>,
    halves: Vec<Half>,
}

impl<'a> Search<'a> {
    fn new(written: &'a [u8]) -> Self {
        let text = noise::without_noise(written);
        let numbers = runs::numbers(&text);
        let runs = runs::runs(&text, &numbers);
        let halves = halves(&text, &Vec::from_iter(runs.iter().map(|run| &numbers[run.clone()])));
        Self { written, text, numbers, runs, halves }
    }

    fn runs(&self) -> impl Iterator<Item = &[Number]> {
        self.runs.iter().map(|run| &self.numbers[run.clone()])
    }
}

/// Whether a text has more quotes and opening brackets than a typo would make.
pub(super) fn has_code(text: &[u8]) -> bool {
    let quotes = memchr::memchr3_iter(b'`', b'"', b'\'', text);
    quotes.chain(memchr::memchr3_iter(b'[', b'(', b'{', text)).nth(1).is_some()
}

/// Whether all of these come from the puzzle's example. Either list may be empty.
pub(crate) fn is_example(draws: &[u32], cells: &[u32]) -> bool {
    let [all_draws, all_cells] = &*EXAMPLE;
    (draws.is_empty() || all_draws.windows(draws.len()).any(|some| some == draws))
        && cells.chunks(CELLS).all(|board| all_cells.chunks(CELLS).any(|other| other == board))
}
