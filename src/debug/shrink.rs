//! Looks for a game that shows a failure and is small enough to check by eye.

use super::Cause;
use super::case::Case;
use super::draft::with_only;
use super::scores::{is_blank, right_answer, scoring};
use super::trial::{SMALL, Trial};
use crate::{Game, Part};

/// So many games of each size are simulated. That costs no run.
const SIMULATED_GAMES: usize = 400;
/// So many of those that show the failure are compared.
const CHOICES: usize = 8;
/// Deleting is given up when the boards are cut into so many pieces, and none of those can go.
const MOST_PIECES: usize = 16;

/// The smallest case found in which a part goes wrong as it first did: with a number, or with none.
/// The trial must hold a case in which that part is wrong.
pub(super) fn smallest<E>(
    trial: &mut Trial<E>,
    part: Part,
    cause: Option<&Cause>,
) -> Result<Case, E> {
    if let Some(cause) = cause
        && let Some(case) = by_prediction(trial, part, cause)?
    {
        return Ok(case);
    }
    let wrong: Vec<&Case> = trial.cases.iter().filter(|case| case.is_wrong(part)).collect();
    let first = wrong[0];
    // A program that needs 100 boards also gives no answer, or 0, when it gets fewer.
    if !trial.takes_small && first.answers.iter().all(|&(_, got)| is_blank(got)) {
        return Ok(first.clone());
    }
    let alike = wrong.iter().filter(|case| case.got(part).is_some() == first.got(part).is_some());
    let clearest = alike.min_by_key(|case| {
        let length = case.game.outcome().last().map(|win| win.turn());
        (case.boards(), is_ambiguous(&case.game, case.got(part)), length)
    });
    let clearest = clearest.copied().unwrap_or(first).clone();
    by_deleting(trial, clearest)
}

/// Whether an answer could be taken for the score of two boards, or of two turns.
fn is_ambiguous(game: &Game, answer: Option<i128>) -> bool {
    answer.is_some_and(|answer| scoring(game, answer).count() > 1)
}

/// A game of few boards and few draws on which the solver gives just what a cause predicts.
fn by_prediction<E>(trial: &mut Trial<E>, part: Part, cause: &Cause) -> Result<Option<Case>, E> {
    let mut choices = Vec::new();
    for (boards, is_short) in [(2, true), (3, true), (SMALL, true), (SMALL, false)] {
        for aim in trial.aims.iter().cycle().take(SIMULATED_GAMES) {
            if choices.len() == CHOICES {
                break;
            }
            let game = match is_short {
                true => aim.short_game(&mut trial.random, boards),
                false => aim.game(&mut trial.random, boards),
            };
            let prediction = cause.model.predict(&game, part);
            if let [answer] = prediction.answers[..]
                && !prediction.waiting
                && Some(answer) != right_answer(&game, part)
                && !is_ambiguous(&game, Some(answer))
            {
                choices.push((game, answer));
            }
        }
    }
    let shortest = choices.into_iter().min_by_key(|(game, _)| {
        (game.outcome().boards(), cause.model.play(game, part).picks[0].turn)
    });
    let Some((game, answer)) = shortest else { return Ok(None) };
    Ok(trial.ask(game)?.filter(|case| case.got(part) == Some(answer)))
}

/// Deletes boards for as long as the answers stay the same: all at once, then half, and so on.
/// The true winners are never deleted, so the right answers stay the same too.
fn by_deleting<E>(trial: &mut Trial<E>, case: Case) -> Result<Case, E> {
    let Case { game, answers } = case;
    let winners = Part::BOTH.map(|part| game.outcome().winner(part).map_or(0, |it| it.index()));
    let mut others: Vec<u64> = (1..=game.outcome().boards()).collect();
    others.retain(|board| !winners.contains(board));

    let (mut start, mut piece) = (0, others.len());
    while piece > 0 && piece * MOST_PIECES >= others.len() {
        let fewer = [&others[..start], &others[others.len().min(start + piece)..]].concat();
        match trial.ask(with_only(&game, &[&winners[..], &fewer].concat()))? {
            Some(case) if case.answers == answers => others = fewer,
            Some(_) => start += piece,
            None => break,
        }
        if start >= others.len() {
            (start, piece) = (0, piece.min(others.len() + 1) / 2);
        }
    }
    Ok(Case { game: with_only(&game, &[&winners[..], &others].concat()), answers })
}
