//! Tests a solver: find a failure, name its cause, show it small.

use super::aims::{self, Aim, Realism};
use super::trial::{REAL_BOARDS, Trial};
use super::{Cause, Failure, experiments, naming, pattern, shrink};
use crate::generate::Random;
use crate::{Game, Part};

/// Tests a solver on seeded games that are aimed at the places where solvers go wrong.
/// Which games a seed gives may change between releases.
///
/// ```
/// use squid_bingo::{Game, Part, debug::Check};
///
/// // A solver that keeps its score in 16 bits.
/// let solver = |game: &Game, part: Part| {
///     let score = game.outcome().winner(part).map(|board| board.score() as u16);
///     Ok::<_, std::convert::Infallible>(score.map(i128::from))
/// };
/// let failure = Check::new(1).run(solver)?.unwrap();
/// assert_eq!(failure.mistakes[0].id(), "overflow-u16");
/// assert_eq!(failure.game.outcome().boards(), 2);
/// # Ok::<(), std::convert::Infallible>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    seed: u64,
    strict: bool,
    parts: Vec<Part>,
}

impl Check {
    /// Tests both parts, on games that keep what real inputs guarantee.
    pub fn new(seed: u64) -> Self {
        Self { seed, strict: false, parts: Part::BOTH.into() }
    }

    /// Tests only this part.
    pub fn part(self, part: Part) -> Self {
        Self { parts: vec![part], ..self }
    }

    /// Adds games with boards that never win, repeated draws, and a score of 0.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// The games that the verdict rests on, in the order they are played: ordinary ones first.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Game> + use<> {
        let mut random = Random::new(self.seed);
        aims::all(self.strict).into_iter().map(move |aim| aim.game(&mut random, REAL_BOARDS))
    }

    /// Games of the same aims, with few boards and an early end. The first is won by a top row, which
    /// the fewest mistakes spoil.
    #[cfg(feature = "front-end")]
    pub(crate) fn small_games(&self) -> impl Iterator<Item = Game> + use<> {
        let mut random = Random::new(self.seed);
        aims::all(false)
            .into_iter()
            .skip(aims::PLAIN_GAMES)
            .map(move |aim| aim.short_game(&mut random, super::trial::SMALL))
    }

    /// Returns `None` if the solver passes. It answers `None` where it has no answer; an error
    /// from it ends the check. The parts of one game are asked for one after the other.
    /// It is asked about 250 games at most.
    pub fn run<E>(
        &self,
        mut solver: impl FnMut(&Game, Part) -> Result<Option<i128>, E>,
    ) -> Result<Option<Failure>, E> {
        let mut trial = Trial::new(&mut solver, &self.parts, !self.seed);
        let mut failed: Vec<Aim> = Vec::new();
        for (aim, game) in aims::all(self.strict).into_iter().zip(self.games()) {
            // Strict games would only confuse the report on a solver that fails others.
            let has_failed = failed.iter().any(|aim| aim.realism != Realism::Strict);
            if aim.realism == Realism::Strict && has_failed {
                break;
            }
            if trial.record(game)?.is_some_and(|case| case.wrong_parts().next().is_some()) {
                failed.push(aim);
            }
        }
        investigate(&mut trial, &failed)
    }
}

/// `trial` has played the test games, and `failed` are the aims of those that went wrong.
fn investigate<E>(trial: &mut Trial<E>, failed: &[Aim]) -> Result<Option<Failure>, E> {
    let played = trial.cases.len();
    let mut parts = trial.parts.to_vec();
    parts.retain(|&part| trial.cases.iter().any(|case| case.is_wrong(part)));
    let Some(&part) = parts.first() else { return Ok(None) };

    // What failed on many boards is the likeliest to fail again, and on few.
    trial.aims = [failed, &aims::all(false)].concat();
    trial.try_small_games()?;
    let causes = causes(trial, &parts)?;
    let mut patterns = Vec::new();
    for &part in &parts {
        patterns.extend(pattern::describe(trial, part, &causes, played)?);
    }
    let case = shrink::smallest(trial, part, causes.iter().find(|cause| cause.covers(part)))?;

    let sole_causes = causes.iter().filter(|cause| {
        cause.mistakes.len() == 1 && cause.part.is_none() && cause.explains_all(&trial.cases)
    });
    let mut failure = Failure {
        got: case.got(part),
        game: case.game,
        part,
        mistakes: sole_causes.map(|cause| cause.mistakes[0]).collect(),
        aims: failed.iter().map(|aim| aim.what.clone()).collect(),
        parts,
        realism: failed[0].realism,
        causes,
        patterns,
        scored: None,
        played,
        takes_small: trial.takes_small,
    };
    failure.scored = failure.whose_score(trial.gives_scores(part));
    Ok(Some(failure))
}

/// Known mistakes that give all the answers to these parts, or else those that experiments prove.
fn causes<E>(trial: &mut Trial<E>, parts: &[Part]) -> Result<Vec<Cause>, E> {
    let mut causes = naming::causes(trial, parts)?;
    let mut unexplained = parts.to_vec();
    unexplained.retain(|&part| !causes.iter().any(|cause| cause.is_proved_in(part)));
    if unexplained.is_empty() {
        return Ok(causes);
    }
    for proved in experiments::causes(trial, &unexplained)? {
        let overlaps =
            |it: &Cause| parts.iter().any(|&part| it.covers(part) && proved.covers(part));
        causes.retain(|cause| cause.certain || !overlaps(cause));
        causes.push(proved);
    }
    causes.sort_by_key(|cause| cause.part.map(Part::number));
    Ok(causes)
}
