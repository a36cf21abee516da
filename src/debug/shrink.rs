//! Looks for a game small enough to check by eye that shows a failure already seen.

use super::aims::{Aim, harmless};
use super::diagnosis::turns_scoring;
use super::table::{TURNS, game_of};
use super::witness::{Answers, Suspect, Witness, surely_differ};
use crate::generate::Random;
use crate::{Game, Part};

pub(super) const SMALL: usize = 4;
const DELETION_RUNS: usize = 70;
const AIMED_RUNS: usize = 180;
/// Games that cost only a simulation.
pub(super) const SIMULATED_GAMES: usize = 1500;

/// A game, and the solver's answers to it.
pub(super) struct Case {
    pub game: Game,
    pub answers: Answers,
}

/// Whether the solver makes sense of a few boards, and does not just need exactly 100.
///
/// A fixed array that is left mostly empty wins when 0 is drawn, so that is tried early and late.
pub(super) fn takes_small_games<E>(
    witness: &mut Witness<E>,
    random: &mut Random,
) -> Result<bool, E> {
    'turns: for turn in [1, TURNS] {
        // More than one try, since the bug itself may spoil a game.
        for _ in 0..4 {
            let game = harmless(turn).game(random, 2);
            let answers = witness.ask(&game)?;
            let predicts = |suspect: &Suspect| {
                let prediction = witness.predict(suspect.mistake, &game);
                prediction.iter().any(Option::is_some)
                    && prediction
                        .iter()
                        .zip(&answers)
                        .all(|(sure, got)| sure.is_none() || sure == got)
            };
            let is_score = |got: &Option<i128>| boards_scoring(&game, *got).next().is_some();
            if answers.iter().all(is_score) || witness.suspects.iter().any(predicts) {
                continue 'turns;
            }
        }
        return Ok(false);
    }
    Ok(true)
}

/// The boards that have this score, other than 0, after some turn.
fn boards_scoring(game: &Game, score: Option<i128>) -> impl Iterator<Item = u64> {
    let has = move |&board: &_| {
        score.is_some_and(|score| score != 0 && turns_scoring(game, board, score).next().is_some())
    };
    game.boards().filter(has).map(|board| board.index())
}

/// Small games of every aim in turn, the smallest first.
pub(super) fn small_games(
    aims: &[Aim],
    random: &mut Random,
    count: usize,
) -> impl Iterator<Item = Game> {
    let aims = aims.iter().cycle().take(count).enumerate();
    aims.map(move |(index, aim)| aim.game(random, SMALL.min(2 + index * 4 / count)))
}

/// A small game on which the solver gives just what a named mistake predicts.
pub(super) fn by_prediction<E>(
    witness: &mut Witness<E>,
    aims: &[Aim],
    random: &mut Random,
) -> Result<Option<Case>, E> {
    let Some(&mistake) = witness.culprits().first() else { return Ok(None) };
    let shows = |game: Game| {
        let prediction = witness.predict(mistake, &game);
        let whole = prediction.iter().all(Option::is_some);
        (whole && surely_differ(&prediction, &witness.right(&game))).then_some((game, prediction))
    };
    let Some((game, prediction)) = small_games(aims, random, SIMULATED_GAMES).find_map(shows)
    else {
        return Ok(None);
    };
    let answers = witness.ask(&game)?;
    Ok((answers == prediction).then_some(Case { game, answers }))
}

/// A small game that fails the same part in the same way: with a wrong number, or with none.
pub(super) fn by_aiming<E>(
    witness: &mut Witness<E>,
    large: &Case,
    aims: &[Aim],
    random: &mut Random,
) -> Result<Option<Case>, E> {
    let faults = |answers: &Answers, right: Answers| -> Vec<Option<bool>> {
        answers
            .iter()
            .zip(right)
            .map(|(got, right)| (*got != right).then_some(got.is_some()))
            .collect()
    };
    let seen = faults(&large.answers, witness.right(&large.game));
    for game in small_games(aims, random, AIMED_RUNS) {
        let answers = witness.ask(&game)?;
        let found = faults(&answers, witness.right(&game));
        if found.iter().zip(&seen).any(|(found, seen)| found.is_some() && found == seen) {
            return Ok(Some(Case { game, answers }));
        }
    }
    Ok(None)
}

/// Deletes boards for as long as the answers stay the same. The true winners are never deleted,
/// so the right answers stay the same too.
pub(super) fn by_deleting<E>(witness: &mut Witness<E>, case: Case) -> Result<Case, E> {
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
    let scored: Vec<u64> = answers.iter().flat_map(|&got| boards_scoring(&game, got)).collect();
    let guess: Vec<u64> = others.iter().copied().filter(|board| scored.contains(board)).collect();
    if guess.len() < others.len() && witness.ask(&with(&guess))? == answers {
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
        if witness.ask(&with(&fewer))? == answers {
            others = fewer;
        } else {
            start += stride;
        }
    }
    Ok(Case { game: with(&others), answers })
}
