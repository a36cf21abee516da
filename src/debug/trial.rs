//! A solver under test: the games that it was asked about, and what it answered.

use super::aims::{Aim, harmless};
use super::case::Case;
use super::draft::TURNS;
use super::hypothesis::{Hypothesis, PROOFS};
use super::scores::{is_blank, is_score};
use crate::generate::Random;
use crate::{Game, Part};

pub(super) const REAL_BOARDS: usize = 100;
/// Few enough boards to check by eye.
pub(super) const SMALL: usize = 4;
/// The most games that one check asks about.
const BUDGET: usize = 250;

type Solver<'a, E> = dyn FnMut(&Game, Part) -> Result<Option<i128>, E> + 'a;

pub(super) struct Trial<'a, E> {
    solver: &'a mut Solver<'a, E>,
    games_left: usize,
    pub parts: &'a [Part],
    pub random: Random,
    /// The aims of further games, those that failed first.
    pub aims: Vec<Aim>,
    /// The test games in their order, and then other games that the solver can fairly be held to.
    pub cases: Vec<Case>,
    /// It makes sense of a few boards, and does not need exactly 100.
    pub takes_small: bool,
}

impl<'a, E> Trial<'a, E> {
    pub fn new(solver: &'a mut Solver<'a, E>, parts: &'a [Part], seed: u64) -> Self {
        let (random, aims, cases) = (Random::new(seed), Vec::new(), Vec::new());
        Self { solver, games_left: BUDGET, parts, random, aims, cases, takes_small: false }
    }

    /// The only place where the solver is called. `None` once the budget is spent.
    pub fn ask(&mut self, game: Game) -> Result<Option<Case>, E> {
        if self.games_left == 0 {
            return Ok(None);
        }
        self.games_left -= 1;
        let mut answers = Vec::new();
        for &part in self.parts {
            answers.push((part, (self.solver)(&game, part)?));
        }
        Ok(Some(Case { game, answers }))
    }

    /// Asks, and keeps the case as evidence.
    pub fn record(&mut self, game: Game) -> Result<Option<&Case>, E> {
        let Some(case) = self.ask(game)? else { return Ok(None) };
        self.cases.push(case);
        Ok(self.cases.last())
    }

    /// A new game of the aim whose turn it is.
    pub fn deal(&mut self, round: usize, boards: usize) -> Game {
        self.aims[round % self.aims.len()].game(&mut self.random, boards)
    }

    /// The one answer to a part that it gave every time, if it did.
    pub fn constant(&self, part: Part) -> Option<Option<i128>> {
        let first = self.cases.first()?.got(part);
        self.cases.iter().all(|case| case.got(part) == first).then_some(first)
    }

    /// Its wrong numbers for this part on small games, where few numbers are a score by luck.
    pub fn small_wrong_numbers(&self, part: Part) -> impl Iterator<Item = (&Game, i128)> {
        let small = self.cases.iter().filter(|case| case.boards() == SMALL);
        small.filter_map(move |case| Some((&case.game, case.wrong_number(part)?)))
    }

    /// Whether its wrong numbers are mostly true scores, of a wrong board or at a wrong turn.
    pub fn gives_scores(&self, part: Part) -> bool {
        let scores = self.small_wrong_numbers(part).filter(|&(game, got)| is_score(game, got));
        let scores = scores.count();
        scores >= PROOFS && 2 * scores > self.small_wrong_numbers(part).count()
    }

    /// Finds out whether it takes small games.
    ///
    /// A program with room for 100 boards leaves most of them full of zeros, and those win when 0
    /// is drawn. So 0 is drawn first in one game, and last in another.
    pub fn try_small_games(&mut self) -> Result<(), E> {
        let Some(early) = self.sensible_small_case(1)? else { return Ok(()) };
        let Some(late) = self.sensible_small_case(TURNS)? else { return Ok(()) };
        self.cases.extend([early, late]);
        self.takes_small = true;
        Ok(())
    }

    /// It gets several tries, since its own mistake may spoil a game.
    fn sensible_small_case(&mut self, zero_on: u32) -> Result<Option<Case>, E> {
        for attempt in 0..10 {
            let game = harmless(zero_on, attempt % 2 == 1).game(&mut self.random, SMALL);
            let Some(case) = self.ask(game)? else { break };
            if self.parts.iter().all(|&part| self.makes_sense(&case, part)) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn makes_sense(&self, case: &Case, part: Part) -> bool {
        let got = case.got(part);
        got.is_some_and(|got| is_score(&case.game, got))
            || self.constant(part) == Some(got)
            || !is_blank(got)
                && Hypothesis::singles().any(|it| it.model.predict(&case.game, part).gives(got))
    }
}
