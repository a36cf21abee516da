//! The result of a game.

use super::{Board, Contender, Kept, Rules, Size, Standings, Win};
use crate::Warning;
use std::fmt;

/// One of the puzzle's two questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The score of the first board to win.
    One,
    /// The score of the last board to win.
    Two,
}

impl Part {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub(crate) fn number(self) -> u8 {
        self as u8 + 1
    }

    #[cfg(feature = "front-end")]
    pub(crate) fn other(self) -> Self {
        if self == Self::One { Self::Two } else { Self::One }
    }
}

/// Prints `1` or `2`.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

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
        let Self { labels, narrow_last_row, odd_row, found: _ } = later;
        if let Some(Labels { count, first_line }) = labels {
            self.add_labels(count, lines + first_line);
        }
        self.narrow_last_row = narrow_last_row;
        self.odd_row = self.odd_row.or(odd_row.map(|line| lines + line));
    }
}

/// Who won first and last. Boards that win on one turn finish in file order.
#[derive(Clone, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) rules: Rules,
    pub(crate) standings: Standings,
    pub(crate) remarks: Remarks,
}

impl Outcome {
    /// The first win, whose score answers part 1. `None` where nobody wins.
    pub fn first(&self) -> Option<Win> {
        self.winner(Part::One)?.win()
    }

    /// The last win, whose score answers part 2. Boards that never win do not count.
    pub fn last(&self) -> Option<Win> {
        self.winner(Part::Two)?.win()
    }

    /// The answer to a part. `None` where nobody wins.
    pub fn score(&self, part: Part) -> Option<u128> {
        self.winner(part).map(Board::score)
    }

    /// The board that decides a part, as it stood when it won.
    pub fn winner(&self, part: Part) -> Option<Board<'_>> {
        let (Contender { turn, board, sharing }, kept) = self.contender(part);
        (sharing > 0).then(|| Board::new(&self.rules, self.standings.kept(kept), board, turn))
    }

    /// How many other boards win on the same turn as that part's winner.
    pub fn tied(&self, part: Part) -> u64 {
        self.contender(part).0.sharing.saturating_sub(1)
    }

    fn contender(&self, part: Part) -> (Contender, Kept) {
        match part {
            Part::One => (self.standings.first, Kept::FirstWinner),
            Part::Two => (self.standings.last, Kept::LastWinner),
        }
    }

    /// How many boards there are.
    pub fn boards(&self) -> u64 {
        self.standings.boards
    }

    /// How many of them never win.
    pub fn never_win(&self) -> u64 {
        self.standings.never_win
    }

    /// The size of each board.
    pub fn size(&self) -> Size {
        self.rules.size
    }

    /// The numbers drawn, in order.
    pub fn draws(&self) -> &[u32] {
        self.rules.draws.numbers()
    }

    /// The lines that were skipped as labels, if any.
    pub fn labels(&self) -> Option<Labels> {
        self.remarks.labels
    }

    /// What is legal in this game but more often an accident. Worked out on each call.
    pub fn warnings(&self) -> Vec<Warning> {
        super::warning::find(self)
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("boards", &self.boards())
            .field("size", &self.size())
            .field("first", &self.first())
            .field("last", &self.last())
            .field("never_win", &self.never_win())
            .finish_non_exhaustive()
    }
}
