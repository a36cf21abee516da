//! Signs that a legal file is not the game its owner meant.

use super::{Kept, NEVER, Outcome};
use std::{collections::HashSet, fmt};

/// Something that is legal but more often an accident.
///
/// Only four boards are examined: the file's first and last, and the two winners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A number is drawn again.
    #[non_exhaustive]
    RepeatedDraw {
        /// The number.
        number: u32,
        /// The turn of the repeat.
        turn: u32,
    },
    /// A board holds a number more than once.
    #[non_exhaustive]
    RepeatedOnBoard {
        /// The number.
        number: u32,
        /// The board, counted from 1.
        board: u64,
    },
    /// A board holds a number that is never drawn.
    #[non_exhaustive]
    NeverDrawn {
        /// The number.
        number: u32,
        /// The board, counted from 1.
        board: u64,
    },
    /// The first board starts 0, 1, 2 and counts on along a row, as a header of column numbers does.
    CountingRow,
    /// An aligned file ends without a newline, in a row narrower than the others.
    NarrowLastRow,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RepeatedDraw { number, turn } => {
                write!(f, "{number} is drawn twice, the second time on turn {turn}")
            }
            Self::RepeatedOnBoard { number, board } => {
                write!(f, "board {board} holds {number} twice")
            }
            Self::NeverDrawn { number, board } => {
                write!(f, "board {board} holds {number}, which is never drawn")
            }
            Self::CountingRow => f.write_str("board 1 starts 0, 1, 2..., like a header row"),
            Self::NarrowLastRow => {
                f.write_str("the last row is narrower than the others and has no newline")
            }
        }
    }
}

/// At most one warning of each kind.
pub(super) fn find(Outcome { rules, standings, remarks }: &Outcome) -> Vec<Warning> {
    let boards = [
        (1, Kept::Opening),
        (standings.first.board, Kept::FirstWinner),
        (standings.last.board, Kept::LastWinner),
        (standings.boards, Kept::Closing),
    ];
    let boards = || {
        let present = boards.into_iter().filter(|&(board, _)| board > 0);
        present.map(|(board, kept)| (board, standings.kept(kept).iter().copied()))
    };
    let repeated_draw =
        rules.draws.first_repeat().map(|(number, turn)| Warning::RepeatedDraw { number, turn });
    let repeated_on_board = boards().find_map(|(board, mut numbers)| {
        let mut seen = HashSet::new();
        let number = numbers.find(|&number| !seen.insert(number))?;
        Some(Warning::RepeatedOnBoard { number, board })
    });
    let never_drawn = boards().find_map(|(board, mut numbers)| {
        let number = numbers.find(|&number| rules.draws.turn_of(number) == NEVER)?;
        Some(Warning::NeverDrawn { number, board })
    });
    let first_row = &standings.kept(Kept::Opening)[..rules.size.columns()];
    let counts =
        first_row.len() >= 4 && (0..).zip(first_row).all(|(count, &number)| number == count);
    let narrow = remarks.narrow_last_row.then_some(Warning::NarrowLastRow);
    [narrow, counts.then_some(Warning::CountingRow), repeated_draw, repeated_on_board, never_drawn]
        .into_iter()
        .flatten()
        .collect()
}
