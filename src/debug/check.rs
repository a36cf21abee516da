//! Tests a solver: find a failure, name its cause, show it small.

use super::aims::{self, Aim, Realism};
use super::case::Case;
use super::inquiry::{Inquiry, REAL_BOARDS, SMALL};
use super::{Cause, Failure, Pattern, naming, pattern, shrink};
use crate::generate::Random;
use crate::{Game, Part};

/// So many failures of each size are enough to compare.
const FAILURES: usize = 10;
/// The sizes, in boards, and how many games of each may be played in all to find them.
const GATHERING: [(usize, usize); 2] = [(REAL_BOARDS, 72), (SMALL, 60)];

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

    /// Returns `None` if the solver passes. It answers `None` where it has no answer; an error
    /// from it ends the check. The parts of one game are asked for one after the other.
    pub fn run<E>(
        &self,
        mut solver: impl FnMut(&Game, Part) -> Result<Option<i128>, E>,
    ) -> Result<Option<Failure>, E> {
        let mut inquiry = Inquiry::new(&mut solver, &self.parts, !self.seed);
        let mut failed = Vec::new();
        for (aim, game) in aims::all(self.strict).into_iter().zip(self.games()) {
            let is_strict = |aim: &Aim| aim.realism == Realism::Strict;
            if is_strict(&aim) && !failed.iter().all(is_strict) {
                break;
            }
            if inquiry.fails(game)? {
                failed.push(aim);
            }
        }
        investigate(&mut inquiry, failed)
    }
}

fn investigate<E>(inquiry: &mut Inquiry<E>, failed: Vec<Aim>) -> Result<Option<Failure>, E> {
    let first_wrong =
        |part| Some((part, inquiry.cases.iter().find(|it| it.is_wrong(part))?.clone()));
    let wrong: Vec<_> = inquiry.parts.iter().copied().filter_map(first_wrong).collect();
    let Some((part, first)) = wrong.first() else { return Ok(None) };
    let parts: Vec<_> = wrong.iter().map(|&(part, _)| part).collect();

    // What failed on many boards is the likeliest to fail again, and on few.
    inquiry.aims = [failed.clone(), aims::all(false)].concat();
    inquiry.try_small_games()?;
    let causes = naming::causes(inquiry, &parts)?;
    let patterns = describe(inquiry, &causes, &failed)?;

    let cause = causes.iter().find(|cause| cause.covers(*part));
    let case = shrink::smallest(inquiry, first, *part, cause)?;
    let explains_all = |cause: &&Cause| {
        let explains = |case| inquiry.parts.iter().all(|&part| cause.explains(case, part));
        inquiry.cases.iter().all(explains)
    };
    let alone = causes.iter().filter(|cause| cause.mistakes.len() == 1).filter(explains_all);
    let mut failure = Failure {
        got: case.got(*part),
        game: case.game,
        part: *part,
        mistakes: alone.map(|cause| cause.mistakes[0]).collect(),
        aims: failed.iter().map(|aim| aim.what.clone()).collect(),
        parts,
        realism: failed[0].realism,
        causes,
        patterns,
        scored: None,
    };
    failure.scored = failure.whose_score();
    Ok(Some(failure))
}

/// Says what the wrong answers that no certain cause explains have in common.
fn describe<E>(
    inquiry: &mut Inquiry<E>,
    causes: &[Cause],
    failed: &[Aim],
) -> Result<Vec<Pattern>, E> {
    let is_open = |case: &Case, part| {
        case.is_wrong(part) && !causes.iter().any(|it| it.certain && it.explains(case, part))
    };
    let mut parts = inquiry.parts.to_vec();
    parts.retain(|&part| inquiry.cases.iter().any(|case| is_open(case, part)));
    for &part in &parts {
        if inquiry.constant(part).is_none() {
            gather(inquiry, part, failed)?;
        }
    }
    let patterns = |part| {
        let cases = inquiry.cases.iter().filter(|case| is_open(case, part) || !case.is_wrong(part));
        pattern::find(&cases.collect::<Vec<_>>(), part, inquiry.constant(part).is_some())
    };
    Ok(parts.into_iter().flat_map(patterns).collect())
}

/// Plays the aims that failed again until this part has failures to compare: at full size, and on
/// few boards, where a number gives away whose score it is.
fn gather<E>(inquiry: &mut Inquiry<E>, part: Part, failed: &[Aim]) -> Result<(), E> {
    for (boards, most) in GATHERING {
        loop {
            let played: Vec<_> = inquiry.cases.iter().filter(|it| it.boards() == boards).collect();
            let failures = played.iter().filter(|case| case.is_wrong(part)).count();
            let round = played.len();
            if failures >= FAILURES || round >= most || boards == SMALL && !inquiry.takes_small {
                break;
            }
            let deal = if boards == SMALL && round % 2 == 0 { Aim::short_game } else { Aim::game };
            let game = deal(&failed[round % failed.len()], &mut inquiry.random, boards);
            inquiry.fails(game)?;
        }
    }
    Ok(())
}
