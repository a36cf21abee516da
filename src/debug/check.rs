//! Tests a solver: find a failure, name its cause, show it small.

use super::Mistake;
use super::aims::{self, Aim};
use super::shrink::{self, Case, SIMULATED_GAMES, SMALL};
use super::witness::{Suspect, Witness};
use crate::generate::Random;
use crate::{Game, Part};

const REAL_BOARDS: usize = 100;
/// The most runs spent on telling look-alike mistakes apart.
const TELLING_RUNS: usize = 12;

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

/// How like a real puzzle input a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Realism {
    /// It could be somebody's input.
    Real,
    /// It keeps what real inputs guarantee, but is unlikely to be one.
    Extreme,
    /// It breaks a guarantee, so only a strict check has it.
    Strict,
}

/// How a solver failed its [`Check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The smallest game found that shows it.
    pub game: Game,
    /// A part of that game which the solver gets wrong.
    pub part: Part,
    /// Its answer to that part.
    pub got: Option<i128>,
    /// The known mistakes that predict every answer seen. More than one could not be told apart.
    pub mistakes: Vec<&'static Mistake>,
    /// What was special about each full-size game that failed, as a phrase. Never empty.
    pub aims: Vec<String>,
    /// The parts that were wrong in any of those games.
    pub parts: Vec<Part>,
    /// That of the most realistic game that failed.
    pub realism: Realism,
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
        let mut witness = Witness::new(&mut solver, &self.parts);
        let mut failed = Vec::new();
        for (aim, game) in aims::all(self.strict).into_iter().zip(self.games()) {
            if aim.realism == Realism::Strict && failed.iter().any(is_within_guarantees) {
                break;
            }
            let answers = witness.ask(&game)?;
            witness.weigh(&game, &answers);
            if answers != witness.right(&game) {
                failed.push((aim, Case { game, answers }));
            }
        }
        if failed.is_empty() { Ok(None) } else { self.explain(&mut witness, failed).map(Some) }
    }

    fn explain<E>(&self, witness: &mut Witness<E>, failed: Vec<(Aim, Case)>) -> Result<Failure, E> {
        let wrong = |case: &Case, witness: &Witness<E>| -> Vec<(Part, Option<i128>)> {
            let answers = self.parts.iter().zip(&case.answers).zip(witness.right(&case.game));
            answers
                .filter(|((_, got), right)| *got != right)
                .map(|((&part, &got), _)| (part, got))
                .collect()
        };
        let wrong_anywhere: Vec<_> =
            failed.iter().flat_map(|(_, case)| wrong(case, witness)).collect();
        let is_wrong = |part: &Part| wrong_anywhere.iter().any(|(wrong, _)| wrong == part);
        let parts = self.parts.iter().copied().filter(is_wrong).collect();

        let (failed_aims, mut cases): (Vec<_>, Vec<_>) = failed.into_iter().unzip();
        let realism = failed_aims[0].realism;
        let aims = failed_aims.iter().map(|aim| aim.what.clone()).collect();
        // What failed on many boards is the likeliest to fail on few.
        let mut small_aims = failed_aims;
        small_aims.extend(aims::all(false));

        let random = &mut Random::new(!self.seed);
        let takes_small = shrink::takes_small_games(witness, random)?;
        tell_suspects_apart(witness, &small_aims, random, takes_small)?;
        let case = illustrate(witness, cases.swap_remove(0), &small_aims, random, takes_small)?;
        if takes_small {
            witness.weigh(&case.game, &case.answers);
        }
        let (part, got) = wrong(&case, witness)[0];
        Ok(Failure {
            game: case.game,
            part,
            got,
            mistakes: witness.culprits(),
            aims,
            parts,
            realism,
        })
    }
}

fn is_within_guarantees((aim, _): &(Aim, Case)) -> bool {
    aim.realism != Realism::Strict
}

fn tell_suspects_apart<E>(
    witness: &mut Witness<E>,
    aims: &[Aim],
    random: &mut Random,
    takes_small: bool,
) -> Result<(), E> {
    // Small games are cheaper to simulate, and a program left waiting on 100 boards finishes them.
    let (boards, games) = if takes_small { (SMALL, SIMULATED_GAMES) } else { (REAL_BOARDS, 100) };
    let mut runs = 0;
    for aim in aims.iter().cycle().take(games) {
        if runs == TELLING_RUNS
            || matches!(witness.suspects[..], [] | [Suspect { implicated: true, .. }])
        {
            break;
        }
        let game = aim.game(random, boards);
        if witness.is_telling(&game) {
            let answers = witness.ask(&game)?;
            witness.weigh(&game, &answers);
            runs += 1;
        }
    }
    Ok(())
}

fn illustrate<E>(
    witness: &mut Witness<E>,
    large: Case,
    aims: &[Aim],
    random: &mut Random,
    takes_small: bool,
) -> Result<Case, E> {
    if let Some(case) = shrink::by_prediction(witness, aims, random)? {
        return Ok(case);
    }
    // Giving no answer is also what a program that needs 100 boards does with fewer.
    if !takes_small && large.answers.contains(&None) {
        return Ok(large);
    }
    let fewer = shrink::by_deleting(witness, large)?;
    if takes_small
        && fewer.game.outcome().boards() > SMALL as u64
        && let Some(case) = shrink::by_aiming(witness, &fewer, aims, random)?
    {
        return Ok(case);
    }
    Ok(fewer)
}
