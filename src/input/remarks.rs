//! What the reader notices beside the game itself.

/// The lines of an input that were skipped as labels, such as `Board 2:`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// How many.
    pub count: u64,
    /// The line of the first, counted from 1.
    pub first_line: u64,
}

/// What the reader noticed beside the game itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Remarks {
    pub labels: Option<Labels>,
    pub narrow_last_row: bool,
    /// The line of the first row that is punctuated unlike the others.
    pub odd_row: Option<u64>,
    /// Where the game stood, if it was picked out of other text.
    pub found: Option<Found>,
    /// Only if every board was examined.
    pub odd_number: Option<OddNumber>,
}

/// The first number in the file that its board holds twice, or that is never drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OddNumber {
    pub board: u64,
    pub number: u32,
    pub line: Option<u64>,
}

/// The first and last line of a game's halves. One that was given separately has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub draws: Option<[u64; 2]>,
    pub boards: Option<[u64; 2]>,
    pub is_example: bool,
}

impl Remarks {
    pub fn add_labels(&mut self, count: u64, first_line: u64) {
        self.labels.get_or_insert(Labels { count: 0, first_line }).count += count;
    }

    /// Adds those on a later stretch of the input, which starts after so many lines.
    pub fn append(&mut self, later: Self, lines: u64) {
        let Self { labels, narrow_last_row, odd_row, found: _, odd_number: _ } = later;
        if let Some(Labels { count, first_line }) = labels {
            self.add_labels(count, lines + first_line);
        }
        self.narrow_last_row = narrow_last_row;
        self.odd_row = self.odd_row.or(odd_row.map(|line| lines + line));
    }
}
