//! Signs that a legal file is not the game its owner meant.

use crate::game::{Draws, Kept, NEVER};
use crate::input::OddNumber;
use crate::{Outcome, Size};
use std::{collections::HashSet, fmt, mem};

/// Something that is legal but more often an accident.
///
/// The library examines only four boards: the file's first and last, and the two winners.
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
        /// The number's line, counted from 1, if that is known.
        line: Option<u64>,
    },
    /// A board holds a number that is never drawn.
    #[non_exhaustive]
    NeverDrawn {
        /// The number.
        number: u32,
        /// The board, counted from 1.
        board: u64,
        /// The number's line, counted from 1, if that is known.
        line: Option<u64>,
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
    /// One draw is made of the digits of the two numbers below 100 that are not drawn.
    #[non_exhaustive]
    DrawsRunTogether {
        /// That draw.
        number: u32,
    },
    /// A game among other text, as in a program, has the puzzle's 100 draws and fewer than its 100 boards.
    FewBoards,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on = |line: &Option<u64>| line.map_or(String::new(), |line| format!(" (line {line})"));
        match self {
            Self::RepeatedDraw { number, turn } => {
                write!(f, "{number} is drawn twice, the second time on turn {turn}")
            }
            Self::RepeatedOnBoard { number, board, line } => {
                write!(f, "board {board} holds {number} twice{}", on(line))
            }
            Self::NeverDrawn { number, board, line } => {
                write!(f, "board {board} holds {number}{}, which is never drawn", on(line))
            }
            Self::DrawsRunTogether { number } => {
                write!(f, "the draw {number} looks like two draws that have run together")
            }
            Self::FewBoards => f.write_str("a real input has 100 boards, and this game has fewer"),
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
    let mut on_boards =
        Vec::from_iter(remarks.odd_number.map(|OddNumber { board, number, line }| {
            match rules.draws.turn_of(number) {
                NEVER => Warning::NeverDrawn { number, board, line },
                _ => Warning::RepeatedOnBoard { number, board, line },
            }
        }));
    for (board, kept) in boards.into_iter().filter(|&(board, _)| board > 0) {
        let (numbers, line) = (standings.kept(kept), None);
        on_boards.extend(repeated(&rules.draws, numbers).map(|number| Warning::RepeatedOnBoard {
            number,
            board,
            line,
        }));
        on_boards.extend(undrawn(&rules.draws, numbers).map(|number| Warning::NeverDrawn {
            number,
            board,
            line,
        }));
    }
    let repeated_on_board =
        on_boards.iter().copied().find(|it| matches!(it, Warning::RepeatedOnBoard { .. }));
    let never_drawn = on_boards.iter().copied().find(|it| matches!(it, Warning::NeverDrawn { .. }));
    let repeated_draw =
        rules.draws.first_repeat().map(|(number, turn)| Warning::RepeatedDraw { number, turn });
    let first_row = &standings.kept(Kept::Opening)[..rules.size.columns()];
    let counts =
        first_row.len() >= 4 && (0..).zip(first_row).all(|(count, &number)| number == count);
    let narrow = remarks.narrow_last_row.then_some(Warning::NarrowLastRow);
    let odd_row = remarks.odd_row.map(|line| Warning::OddRow { line });
    let counting_row = counts.then_some(Warning::CountingRow);
    // The number that is lost may be on none of the four boards.
    let is_short = rules.size == Size::PUZZLE && rules.draws.last_turn() == 99;
    let run_together = is_short.then(|| run_together(&rules.draws)).flatten();
    let lost_draw = run_together.or(never_drawn).or(is_short.then_some(Warning::OneDrawShort));
    let is_among_other_text = remarks.found.is_some() || remarks.labels.is_some();
    let is_excerpt = is_among_other_text
        && rules.size == Size::PUZZLE
        && rules.draws.last_turn() == 100
        && standings.boards < 100;
    let few_boards = is_excerpt.then_some(Warning::FewBoards);
    [odd_row, narrow, counting_row, repeated_draw, repeated_on_board, lost_draw, few_boards]
        .into_iter()
        .flatten()
        .collect()
}

pub(crate) fn odd_number(draws: &Draws, numbers: &[u32]) -> Option<u32> {
    undrawn(draws, numbers).or_else(|| repeated(draws, numbers))
}

fn undrawn(draws: &Draws, numbers: &[u32]) -> Option<u32> {
    numbers.iter().copied().find(|&number| draws.turn_of(number) == NEVER)
}

fn repeated(draws: &Draws, numbers: &[u32]) -> Option<u32> {
    // Hashing a million cells would take longer than solving, so turns stand in for numbers.
    let (mut turns, mut undrawn) = (vec![false; draws.numbers().len()], HashSet::new());
    numbers.iter().copied().find(|&number| match draws.turn_of(number) {
        NEVER => !undrawn.insert(number),
        turn => mem::replace(&mut turns[turn as usize - 1], true),
    })
}

fn run_together(draws: &Draws) -> Option<Warning> {
    let lost = Vec::from_iter((0..100).filter(|&number| draws.turn_of(number) == NEVER));
    let [one, other] = lost[..] else { return None };
    let joined = [format!("{one}{other}"), format!("{other}{one}")];
    let number = *draws.numbers().iter().find(|draw| joined.contains(&draw.to_string()))?;
    Some(Warning::DrawsRunTogether { number })
}
