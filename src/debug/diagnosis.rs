//! Why one answer to one game is wrong.

use super::{Finding, Mistake};
use crate::error::count;
use crate::{Board, Error, ErrorKind, Game, Part};
use std::cmp::Ordering;
use std::fmt;

/// Boards times draws: the steps of one simulation.
const MAX_STEPS: u64 = 10_000_000;
const MOST_SCORES: usize = 3;

/// The explanations of an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The right answer.
    pub right: u128,
    /// How the given answer compares with it: `Greater` is too high.
    pub verdict: Ordering,
    /// Every known mistake that gives exactly that wrong answer.
    pub findings: Vec<Finding>,
    /// Whether the known mistakes were tried. They need 5x5 boards, without diagonals.
    pub tried_mistakes: bool,
    /// Where no mistake fits, what else the answer equals. Any of these can be coincidence.
    pub leads: Vec<Lead>,
}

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
    /// Some board's score after some turn.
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

/// Explains an answer to one part of a game.
///
/// Fails if nobody wins, or if boards times draws is more than 10,000,000.
///
/// ```
/// use squid_bingo::{Game, Part, debug::diagnose};
///
/// let game: Game = std::fs::read_to_string("examples/example.txt")?.parse()?;
/// let diagnosis = diagnose(&game, Part::One, 494)?;
/// assert!(diagnosis.verdict.is_lt());
/// assert_eq!(diagnosis.findings[0].mistake.id(), "diagonals");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(game: &Game, part: Part, answer: i128) -> Result<Diagnosis, Error> {
    let outcome = game.outcome();
    if outcome.boards().saturating_mul(game.draws().len() as u64) > MAX_STEPS {
        let message = "too large to diagnose: boards times draws is past the limit of 10,000,000";
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let Some(winner) = outcome.winner(part) else {
        return Err(Error::new(ErrorKind::Impossible, "nobody wins, so no answer is right"));
    };
    let (right, tried_mistakes) = (winner.score(), Mistake::apply_to(game));
    let verdict = answer.cmp(&right.cast_signed());
    let (mut findings, mut leads) = (Vec::new(), Vec::new());
    if verdict.is_ne() {
        let played = Mistake::all().iter().filter_map(|mistake| mistake.play(game, part));
        findings.extend(played.filter(|finding| finding.answer == answer));
    }
    if verdict.is_ne() && findings.is_empty() {
        if Part::BOTH.iter().any(|&other| right_answer(game, other) == Some(answer)) {
            leads.push(Lead::OtherPart);
        }
        leads.extend(one_factor_right(game, winner, answer));
        leads.extend(likeliest_scores(game, winner, answer));
    }
    Ok(Diagnosis { right, verdict, findings, tried_mistakes, leads })
}

/// A score is below 2^84, so it fits.
pub(crate) fn right_answer(game: &Game, part: Part) -> Option<i128> {
    game.outcome().score(part).map(u128::cast_signed)
}

fn one_factor_right(game: &Game, winner: Board, answer: i128) -> Option<Lead> {
    let (sum, number) = (i128::from(winner.unmarked_sum()), i128::from(winner.just_drawn()?));
    let all = i128::from(winner.after(0).unmarked_sum());
    if answer == sum {
        Some(Lead::UnmarkedSum)
    } else if answer == 0 {
        None
    } else if let Some(before) = game.draws().iter().position(|&n| sum * i128::from(n) == answer) {
        Some(Lead::OtherNumber { turn: before as u32 + 1 })
    } else {
        let is_sum = number > 1 && answer % number == 0 && (answer / number).abs() <= all;
        is_sum.then_some(Lead::OtherSum)
    }
}

/// The right board comes first, then whichever is nearest its own win.
fn likeliest_scores(game: &Game, winner: Board, answer: i128) -> impl Iterator<Item = Lead> {
    let nearest = |board: Board| {
        let wins_on = board.winning_turn();
        let distance = |turn: &u32| turn.abs_diff(wins_on.unwrap_or(u32::MAX));
        let turn = turns_scoring(game, board, answer).min_by_key(distance)?;
        let rank = (board.index() != winner.index(), distance(&turn));
        Some((rank, Lead::Score { board: board.index(), turn, wins_on }))
    };
    let mut scores: Vec<_> = game.boards().filter_map(nearest).collect();
    scores.sort_by_key(|&(rank, _)| rank);
    scores.into_iter().take(MOST_SCORES).map(|(_, lead)| lead)
}

/// The turns after which a board's score is `answer`, in one pass over the draws.
pub(super) fn turns_scoring(game: &Game, board: Board, answer: i128) -> impl Iterator<Item = u32> {
    let turn_of = |&number| (game.outcome.rules.draws.turn_of(number), number);
    let mut unmarked: Vec<_> = board.numbers().iter().map(turn_of).collect();
    unmarked.sort_unstable_by(|a, b| b.cmp(a));
    let mut sum = i128::from(board.after(0).unmarked_sum());
    (1..).zip(game.draws()).filter_map(move |(turn, &drawn)| {
        while let Some((_, number)) = unmarked.pop_if(|(marked_on, _)| *marked_on == turn) {
            sum -= i128::from(number);
        }
        (sum * i128::from(drawn) == answer).then_some(turn)
    })
}
