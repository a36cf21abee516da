//! Which board, turn and formula give a number. [`find`] answers that for everyone who asks.

use super::scores::{from_win, right_answer, scoring};
use crate::error::count;
use crate::{Board, Game, Part};
use std::cmp::Ordering;
use std::fmt;

const MOST_SCORES: usize = 3;

/// Something in the game that a wrong answer equals. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lead {
    /// The answer to the other part.
    OtherPart,
    /// The right board's unmarked sum, not multiplied.
    UnmarkedSum,
    /// The right unmarked sum, times the number drawn on another turn.
    #[non_exhaustive]
    OtherNumber {
        /// That turn, counted from 1.
        turn: u32,
    },
    /// The right number drawn, times another sum.
    OtherSum,
    /// 0, which says next to nothing.
    Zero,
    /// Another board's score, on the turn when the right one wins.
    #[non_exhaustive]
    OtherBoard {
        /// The board, counted from 1.
        board: u64,
    },
    /// Some board's score, on or near the turn when it wins.
    #[non_exhaustive]
    Score {
        /// The board, counted from 1.
        board: u64,
        /// The turn, counted from 1.
        turn: u32,
        /// The turn on which that board wins, if it does.
        wins_on: Option<u32>,
    },
}

impl Lead {
    /// A name for its kind that never changes, such as `other-part`.
    pub fn id(self) -> &'static str {
        match self {
            Self::OtherPart => "other-part",
            Self::UnmarkedSum => "unmarked-sum",
            Self::OtherNumber { .. } => "other-number",
            Self::OtherSum => "other-sum",
            Self::Zero => "zero",
            Self::OtherBoard { .. } => "other-board",
            Self::Score { .. } => "score",
        }
    }
}

impl fmt::Display for Lead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, turn, wins_on) = match *self {
            Self::OtherPart => return f.write_str("the answer to the other part"),
            Self::UnmarkedSum => {
                return f.write_str("the right unmarked sum, not multiplied by the number drawn");
            }
            Self::OtherNumber { turn } => {
                return write!(f, "the right unmarked sum times the number drawn on turn {turn}");
            }
            Self::OtherSum => return f.write_str("the right number drawn times a wrong sum"),
            Self::Zero => {
                return f.write_str("what any board scores once all its numbers are marked");
            }
            Self::OtherBoard { board } => {
                return write!(f, "the score of board {board} on the turn when another board wins");
            }
            Self::Score { board, turn, wins_on } => (board, turn, wins_on),
        };
        write!(f, "the score of board {board} at turn {turn}, ")?;
        let Some(win) = wins_on else { return f.write_str("which never wins") };
        let apart = count(turn.abs_diff(win), "turn");
        match turn.cmp(&win) {
            Ordering::Less => write!(f, "{apart} before it wins"),
            Ordering::Equal => f.write_str("when it wins"),
            Ordering::Greater => write!(f, "{apart} after it won"),
        }
    }
}

/// What a wrong answer to this part equals, the most telling first.
pub(super) fn find(game: &Game, part: Part, answer: i128) -> Vec<Lead> {
    if answer == 0 {
        return vec![Lead::Zero];
    }
    let Some(winner) = game.outcome().winner(part) else { return Vec::new() };
    let mut leads = Vec::new();
    if right_answer(game, part.other()) == Some(answer) {
        leads.push(Lead::OtherPart);
    }
    leads.extend(one_factor_right(game, winner, answer));
    leads.extend(near_misses(game, winner, answer));
    leads
}

fn one_factor_right(game: &Game, winner: Board, answer: i128) -> Option<Lead> {
    let (sum, number) = (i128::from(winner.unmarked_sum()), i128::from(winner.just_drawn()?));
    let whole_board = i128::from(winner.after(0).unmarked_sum());
    if answer == sum {
        Some(Lead::UnmarkedSum)
    } else if let Some(before) = game.draws().iter().position(|&n| sum * i128::from(n) == answer) {
        Some(Lead::OtherNumber { turn: before as u32 + 1 })
    } else if number > 1 && answer % number == 0 && (answer / number).abs() <= whole_board {
        Some(Lead::OtherSum)
    } else {
        None
    }
}

/// Many numbers are some board's score at some turn, so only a near miss is worth telling. That is
/// the right board a few turns off, another board one turn off, or another on the right turn.
fn near_misses(game: &Game, winner: Board, answer: i128) -> Vec<Lead> {
    let mut boards: Vec<Board> = scoring(game, answer).collect();
    boards.sort_by_key(|board| (board.index() != winner.index(), from_win(board)));
    let mut leads = Vec::new();
    for board in boards {
        let most_turns_off = if board.index() == winner.index() { 5 } else { 1 };
        if from_win(&board) <= most_turns_off {
            let (turn, wins_on) = (board.turn(), board.winning_turn());
            leads.push(Lead::Score { board: board.index(), turn, wins_on });
        } else if board.turn() == winner.turn() {
            leads.push(Lead::OtherBoard { board: board.index() });
        }
    }
    leads.truncate(MOST_SCORES);
    leads
}

/// Whether a number is like an answer to this part: it is right, it has one right factor, or a
/// common mistake gives it. Any number is that by chance on about one game in ten.
#[cfg(feature = "front-end")]
pub(crate) fn resembles(game: &Game, part: Part, answer: i128) -> bool {
    // Nearly every program that answers 0 has played part 2 to the final draw.
    if answer == 0 {
        return part == Part::Two;
    }
    let has_a_right_factor = find(game, part, answer)
        .iter()
        .any(|lead| matches!(lead, Lead::UnmarkedSum | Lead::OtherNumber { .. } | Lead::OtherSum));
    let mut known = super::hypothesis::Hypothesis::singles().filter(|it| it.is_common());
    right_answer(game, part) == Some(answer)
        || has_a_right_factor
        || known.any(|it| it.model.predict(game, part).gives(Some(answer)))
}
