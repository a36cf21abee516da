//! What a caller gets back: who won, together with what the reader noticed in the input.

mod game;
pub(crate) mod layout;
mod ranking;
mod warning;

pub use game::Game;
pub use ranking::Ranking;
pub use warning::Warning;
pub(crate) use warning::odd_number;

use crate::game::{Contender, Kept, Rules, Standings};
use crate::input::Remarks;
use crate::{Board, Labels, Part, Size, Win};
use std::fmt;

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
        warning::find(self)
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
