//! Signs that a legal file is not the game its owner meant.

use crate::game::{Kept, NEVER};
use crate::{Outcome, Size};
use std::{collections::HashSet, fmt, mem};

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
    /// A row is punctuated unlike the others, as where a comma has replaced a digit.
    #[non_exhaustive]
    OddRow {
        /// The line of the first such row, counted from 1.
        line: u64,
    },
    /// The draws for boards of 5x5 are one short of the puzzle's hundred.
    OneDrawShort,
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
            Self::OddRow { line } => write!(f, "line {line} is punctuated unlike the other rows"),
            Self::OneDrawShort => f.write_str("there are 99 draws, where the puzzle has 100"),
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
        // Hashing a million cells would take longer than solving, so turns stand in for numbers.
        let (mut turns, mut undrawn) = (vec![false; rules.draws.numbers().len()], HashSet::new());
        let number = numbers.find(|&number| match rules.draws.turn_of(number) {
            NEVER => !undrawn.insert(number),
            turn => mem::replace(&mut turns[turn as usize - 1], true),
        })?;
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
    let odd_row = remarks.odd_row.map(|line| Warning::OddRow { line });
    let counting_row = counts.then_some(Warning::CountingRow);
    // The number that is lost may be on none of the four boards.
    let is_short = rules.size == Size::PUZZLE && rules.draws.last_turn() == 99;
    let lost_draw = never_drawn.or(is_short.then_some(Warning::OneDrawShort));
    [odd_row, narrow, counting_row, repeated_draw, repeated_on_board, lost_draw]
        .into_iter()
        .flatten()
        .collect()
}
