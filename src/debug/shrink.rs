//! Looks for a game small enough to check by eye that shows a failure already seen.

use super::Cause;
use super::case::Case;
use super::draft::game_of;
use super::inquiry::{Inquiry, SMALL};
use super::scores::{is_blank, right_answer, scoring};
use crate::{Game, Part};

const DELETION_RUNS: usize = 70;
const AIMED_RUNS: usize = 80;
/// Games that cost only a simulation.
const SIMULATED_GAMES: usize = 1500;
/// Of those that show the failure, so many are compared.
const CHOICES: usize = 8;

/// The smallest case found in which a part goes wrong as it first did: with a number, or with none.
pub(super) fn smallest<E>(
    inquiry: &mut Inquiry<E>,
    first: &Case,
    part: Part,
    cause: Option<&Cause>,
) -> Result<Case, E> {
    if let Some(cause) = cause
        && let Some(case) = by_prediction(inquiry, part, cause)?
    {
        return Ok(case);
    }
    // Giving no answer, or 0, is also what a program that needs 100 boards does with fewer.
    if !inquiry.takes_small && first.answers.iter().all(|&(_, got)| is_blank(got)) {
        return Ok(first.clone());
    }
    let shows =
        |case: &Case| case.is_wrong(part) && case.got(part).is_some() == first.got(part).is_some();
    let seen = inquiry.cases.iter().filter(|case| shows(case));
    let clearest = seen.min_by_key(|case| {
        let length = case.game.outcome().last().map(|win| win.turn());
        (case.boards(), !gives_away(&case.game, case.got(part)), length)
    });
    let fewer = by_deleting(inquiry, clearest.unwrap_or(first).clone())?;
    if inquiry.takes_small && fewer.boards() > SMALL {
        for round in 0..AIMED_RUNS {
            let game = inquiry.deal(round, SMALL);
            let case = inquiry.ask(game)?;
            if shows(&case) {
                return by_deleting(inquiry, case);
            }
        }
    }
    Ok(fewer)
}

/// Whether an answer cannot be taken for the score of two boards, or of two turns.
fn gives_away(game: &Game, answer: Option<i128>) -> bool {
    answer.is_none_or(|answer| scoring(game, answer).nth(1).is_none())
}

/// A game of few boards and few draws on which the solver gives just what a cause predicts.
fn by_prediction<E>(
    inquiry: &mut Inquiry<E>,
    part: Part,
    cause: &Cause,
) -> Result<Option<Case>, E> {
    let predicted = |game: Game| {
        let prediction = cause.model.predict(&game, part);
        let &[answer] = &prediction.answers[..] else { return None };
        let shows = !prediction.waiting && Some(answer) != right_answer(&game, part);
        (shows && gives_away(&game, Some(answer))).then_some((game, answer))
    };
    let Inquiry { aims, random, .. } = inquiry;
    let aims = aims.iter().cycle().take(SIMULATED_GAMES).enumerate();
    let games = aims.map(|(round, aim)| match 4 * round / SIMULATED_GAMES {
        quarter @ 0..3 => aim.short_game(random, 2 + quarter),
        _ => aim.game(random, SMALL),
    });
    let length = |(game, _): &(Game, _)| {
        (game.outcome().boards(), cause.model.play(game, part).picks[0].turn)
    };
    let shortest = games.filter_map(predicted).take(CHOICES).min_by_key(length);
    let Some((game, answer)) = shortest else { return Ok(None) };
    let case = inquiry.ask(game)?;
    Ok((case.got(part) == Some(answer)).then_some(case))
}

/// Deletes boards for as long as the answers stay the same. The true winners are never deleted,
/// so the right answers stay the same too.
fn by_deleting<E>(inquiry: &mut Inquiry<E>, case: Case) -> Result<Case, E> {
    let Case { game, answers } = case;
    let winners =
        Part::BOTH.map(|part| game.outcome().winner(part).map_or(0, |board| board.index()));
    let with = |others: &[u64]| {
        let kept =
            game.boards().filter(|b| winners.contains(&b.index()) || others.contains(&b.index()));
        game_of(game.draws().into(), kept.flat_map(|board| board.numbers()).copied().collect())
    };
    let mut others: Vec<u64> =
        (1..=game.outcome().boards()).filter(|b| !winners.contains(b)).collect();

    // First a guess: the boards whose scores the solver seems to have given.
    let scored = answers.iter().flat_map(|&(_, got)| scoring(&game, got.unwrap_or(0)));
    let scored: Vec<u64> = scored.map(|board| board.index()).collect();
    let guess: Vec<u64> = others.iter().copied().filter(|board| scored.contains(board)).collect();
    if guess.len() < others.len() && inquiry.ask(with(&guess))?.answers == answers {
        others = guess;
    }
    let (mut stride, mut start) = (others.len(), 0);
    for _ in 0..DELETION_RUNS {
        if start >= others.len() {
            (stride, start) = (stride.min(others.len() + 1) / 2, 0);
        }
        if stride == 0 {
            break;
        }
        let fewer = [&others[..start], &others[others.len().min(start + stride)..]].concat();
        if inquiry.ask(with(&fewer))?.answers == answers {
            others = fewer;
        } else {
            start += stride;
        }
    }
    Ok(Case { game: with(&others), answers })
}
