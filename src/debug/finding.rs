//! Where a model leaves the right game, and what it scores in the end.

use super::Mistake;
use super::model::{Board, Model, Pick, Until};
use super::moment::{Moment, turns_of};
use super::playthrough::Playthrough;
use crate::game::NEVER;
use crate::{Game, Part};
use std::fmt;

/// What a mistake does with one part of one game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The mistake.
    pub mistake: &'static Mistake,
    /// The answer that it gives.
    pub answer: i128,
    /// The board that it scores.
    pub board: u64,
    /// The turn on which it scores that board.
    pub turn: u32,
    /// Where it first leaves the right game.
    pub slip: Slip,
}

/// The moment at which a program goes astray. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// The board, counted from 1.
    pub board: u64,
    /// The turn, counted from 1.
    pub turn: u32,
    what: &'static str,
}

const FALSE_WIN: &str = "is taken for a winner, without a full row or column";
const MISSED_WIN: &str = "wins, and the program does not count that win";
const MISSED_DRAW: &str = "holds the number drawn, and is not marked";
const WINS_AGAIN: &str = "has already won, and wins again";
const WINS_TWICE: &str = "completes two lines, and is counted twice";
const NOT_YET: &str = "is scored, though it has not won yet";
const NOT_LAST: &str = "is scored, though another board has yet to win";
const NOT_THE_WINNER: &str = "is scored in place of the winner";
const MARKED_ON: &str = "is scored with the marks made since it won";
const WRONG_SCORE: &str = "rightly wins, and its score is worked out wrongly";

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "on turn {}, board {} {}", self.turn, self.board, self.what)
    }
}

/// How a model comes to this answer, if it does; without one, how it comes to its usual answer.
pub(super) fn of(
    mistake: &'static Mistake,
    model: &Model,
    game: &Game,
    part: Part,
    answer: Option<i128>,
) -> Option<Finding> {
    let played = model.play(game, part);
    let pick = played.picks.iter().find(|pick| answer.is_none_or(|it| it == model.score(pick)))?;
    let Moment { board, turn, .. } = *pick;
    // A board that ties with the winner is as good.
    let wins_on = game.board(board)?.winning_turn();
    let is_the_winner = game.outcome().winner(part).is_some_and(|it| Some(it.turn()) == wins_on);
    let in_picking = match (part, model.last) {
        _ if matches!(model.board, Board::InPlaceOfWinner(_)) && !is_the_winner => {
            Some(NOT_THE_WINNER)
        }
        (Part::One, _) if model.first_marked_until != Until::ItsWin => Some(MARKED_ON),
        (Part::One, _) | (_, Pick::Last) => None,
        (_, Pick::OnlyOneLeft(..)) => wins_on.is_none_or(|won| won > turn).then_some(NOT_YET),
        (_, Pick::NextToLast | Pick::CountedToBoards | Pick::CountedToHundred) => Some(NOT_LAST),
        (_, Pick::LastMarkedOn(_)) => Some(MARKED_ON),
    };
    // The slip that matters to part 2 can come after the last win that the program sees.
    let slips = slips_in_play(game, &played).filter(|slip| part == Part::Two || slip.turn <= turn);
    let slips = slips.chain(in_picking.map(|what| Slip { board, turn, what }));
    let what = if is_the_winner { WRONG_SCORE } else { NOT_THE_WINNER };
    let slip = slips.min_by_key(|slip| slip.turn).unwrap_or(Slip { board, turn, what });
    Some(Finding { mistake, answer: model.score(pick), board, turn, slip })
}

/// The first slip on each board that has one.
fn slips_in_play(game: &Game, played: &Playthrough) -> impl Iterator<Item = Slip> {
    let mut first_two_wins = vec![[NEVER; 2]; played.marked_on.len()];
    for &(index, turn) in played.wins.iter().rev() {
        first_two_wins[index] = [turn, first_two_wins[index][0]];
    }
    game.boards().zip(first_two_wins).enumerate().filter_map(|(index, (board, [seen, again]))| {
        let wins = board.winning_turn().unwrap_or(NEVER);
        let marks = turns_of(game, index).into_iter().zip(played.marked_on[index]);
        let missed = marks.filter(|(due, made)| due < made).map(|(due, _)| due).min();
        let slips = [
            missed.filter(|&turn| turn <= seen).map(|turn| (turn, MISSED_DRAW)),
            (seen < wins).then_some((seen, FALSE_WIN)),
            (wins < seen).then_some((wins, MISSED_WIN)),
            (again != NEVER)
                .then_some((again, if again == seen { WINS_TWICE } else { WINS_AGAIN })),
        ];
        let (turn, what) = slips.into_iter().flatten().min_by_key(|&(turn, _)| turn)?;
        Some(Slip { board: board.index(), turn, what })
    })
}

impl Mistake {
    /// What a program with this mistake, in its usual form, does with one part of a game. `None`
    /// if it finds no winner, or if the game is not 5x5 without diagonals.
    pub fn play(&'static self, game: &Game, part: Part) -> Option<Finding> {
        Model::can_play(game).then(|| of(self, &self.model(), game, part, None))?
    }
}
