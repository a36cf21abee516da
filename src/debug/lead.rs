//! What else in a game a wrong answer equals.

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
    pub(super) fn score_of(board: Board) -> Self {
        Self::Score { board: board.index(), turn: board.turn(), wins_on: board.winning_turn() }
    }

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

pub(super) fn find(game: &Game, part: Part, answer: i128) -> Vec<Lead> {
    if answer == 0 {
        return vec![Lead::Zero];
    }
    let Some(winner) = game.outcome().winner(part) else { return Vec::new() };
    let is_other = Part::BOTH.iter().any(|&other| right_answer(game, other) == Some(answer));
    let leads = is_other.then_some(Lead::OtherPart).into_iter();
    leads
        .chain(one_factor_right(game, winner, answer))
        .chain(scores(game, winner, answer))
        .collect()
}

fn one_factor_right(game: &Game, winner: Board, answer: i128) -> Option<Lead> {
    let (sum, number) = (i128::from(winner.unmarked_sum()), i128::from(winner.just_drawn()?));
    let all = i128::from(winner.after(0).unmarked_sum());
    if answer == sum {
        Some(Lead::UnmarkedSum)
    } else if let Some(before) = game.draws().iter().position(|&n| sum * i128::from(n) == answer) {
        Some(Lead::OtherNumber { turn: before as u32 + 1 })
    } else {
        let is_sum = number > 1 && answer % number == 0 && (answer / number).abs() <= all;
        is_sum.then_some(Lead::OtherSum)
    }
}

/// Most numbers are some board's score at some turn, so only a near miss is worth telling: the
/// right board a few turns off, another one turn off, or another on the right turn.
fn scores(game: &Game, winner: Board, answer: i128) -> impl Iterator<Item = Lead> {
    let is_right = |board: &Board| board.index() == winner.index();
    let lead = |board: Board| {
        let lead = match from_win(&board) <= if is_right(&board) { 5 } else { 1 } {
            true => Lead::score_of(board),
            false if board.turn() == winner.turn() => Lead::OtherBoard { board: board.index() },
            false => return None,
        };
        Some(((!is_right(&board), from_win(&board)), lead))
    };
    let mut leads: Vec<_> = scoring(game, answer).filter_map(lead).collect();
    leads.sort_by_key(|&(rank, _)| rank);
    leads.into_iter().take(MOST_SCORES).map(|(_, lead)| lead)
}
