//! The games that a solver was asked about, and what it answered.

use super::aims::{Aim, harmless};
use super::case::Case;
use super::draft::TURNS;
use super::is_score;
use super::suspect::Suspect;
use crate::generate::Random;
use crate::{Game, Part};

pub(super) const REAL_BOARDS: usize = 100;
/// Few enough boards to check by eye.
pub(super) const SMALL: usize = 4;

type Solver<'a, E> = dyn FnMut(&Game, Part) -> Result<Option<i128>, E> + 'a;

/// A solver under test, and the evidence against it.
pub(super) struct Inquiry<'a, E> {
    solver: &'a mut Solver<'a, E>,
    pub parts: &'a [Part],
    pub random: Random,
    /// The aims of further games, those that failed first.
    pub aims: Vec<Aim>,
    /// Only games that the solver can fairly be held to.
    pub cases: Vec<Case>,
    /// It makes sense of a few boards, and does not just need exactly 100.
    pub takes_small: bool,
}

impl<'a, E> Inquiry<'a, E> {
    pub fn new(solver: &'a mut Solver<'a, E>, parts: &'a [Part], seed: u64) -> Self {
        let random = Random::new(seed);
        Self { solver, parts, random, aims: Vec::new(), cases: Vec::new(), takes_small: false }
    }

    pub fn ask(&mut self, game: Game) -> Result<Case, E> {
        let answers = self.parts.iter().map(|&part| Ok((part, (self.solver)(&game, part)?)));
        Ok(Case { answers: answers.collect::<Result<_, E>>()?, game })
    }

    /// Asks, keeps the case, and says whether the solver got it wrong.
    pub fn fails(&mut self, game: Game) -> Result<bool, E> {
        let case = self.ask(game)?;
        let fails = case.wrong_parts().next().is_some();
        self.cases.push(case);
        Ok(fails)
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

    /// Finds out whether it takes small games.
    ///
    /// A fixed array that is left mostly empty wins when 0 is drawn, so that is tried early and late.
    pub fn try_small_games(&mut self) -> Result<(), E> {
        let mut sensible = Vec::new();
        'turns: for turn in [1, TURNS] {
            // More than one try, since the bug itself may spoil a game.
            for attempt in 0..10 {
                let game = harmless(turn, attempt % 2 == 1).game(&mut self.random, SMALL);
                let case = self.ask(game)?;
                let makes_sense = |&(part, got): &(Part, Option<i128>)| {
                    got.is_some_and(|got| is_score(&case.game, got))
                        || self.constant(part) == Some(got)
                        || Suspect::singles()
                            .any(|it| it.model.predict(&case.game, part).gives(got))
                };
                if case.answers.iter().all(makes_sense) {
                    sensible.push(case);
                    continue 'turns;
                }
            }
            return Ok(());
        }
        self.cases.append(&mut sensible);
        self.takes_small = true;
        Ok(())
    }
}
