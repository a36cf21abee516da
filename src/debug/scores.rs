//! Looks a number up among the scores of a game.

use crate::{Board, Game, Part};

/// A score is below 2^84, so it fits.
pub(crate) fn right_answer(game: &Game, part: Part) -> Option<i128> {
    game.outcome().score(part).map(u128::cast_signed)
}

/// Whether this is no answer, or what a program prints in place of one.
pub(crate) fn is_blank(answer: Option<i128>) -> bool {
    matches!(answer, None | Some(0 | -1))
}

/// Whether a number other than 0 is some board's score after some turn.
pub(crate) fn is_score(game: &Game, number: i128) -> bool {
    scoring(game, number).next().is_some()
}

/// Each board, after each turn on which this number is its score. 0 gives nothing away, so it has
/// none.
pub(super) fn scoring(game: &Game, number: i128) -> impl Iterator<Item = Board<'_>> {
    let boards = game.boards().filter(move |_| number > 0);
    boards.flat_map(move |board| {
        turns_scoring(game, board, number).map(move |turn| board.after(turn))
    })
}

/// In one pass over the draws.
fn turns_scoring(game: &Game, board: Board, score: i128) -> impl Iterator<Item = u32> {
    let turn_of = |&number| (game.outcome.rules.draws.turn_of(number), number);
    let mut unmarked: Vec<_> = board.numbers().iter().map(turn_of).collect();
    unmarked.sort_unstable_by(|a, b| b.cmp(a));
    let mut sum = i128::from(board.after(0).unmarked_sum());
    (1..).zip(game.draws()).filter_map(move |(turn, &drawn)| {
        while let Some((_, number)) = unmarked.pop_if(|(marked_on, _)| *marked_on == turn) {
            sum -= i128::from(number);
        }
        (sum * i128::from(drawn) == score).then_some(turn)
    })
}

/// How many turns a board is from its own win.
pub(super) fn from_win(board: &Board) -> u32 {
    board.turn().abs_diff(board.winning_turn().unwrap_or(u32::MAX))
}
