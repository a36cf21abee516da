//! Chooses the games from which a program's output is learned.

use super::Examination;
use crate::debug::part_answered;
use crate::program::{Played, Runner};
use crate::{Game, Generator, Part};

/// The output is learned over so many games.
const LEARNING_GAMES: usize = 5;

impl<R: Runner> Examination<'_, R> {
    fn small_games(&self) -> [Game; 2] {
        let game = |boards| Generator::new(self.request.seed).boards(boards).game();
        [2, 3].map(|boards| game(boards).expect("the settings are possible"))
    }

    pub(super) fn learn(&mut self) -> Result<(), R::Error> {
        let way = &self.verdict.way;
        self.answers = self.session.learn(way, &self.games[..LEARNING_GAMES])?;
        // With some mistakes, a program never gets to the end of a full-size game.
        let usual = self.session.play(way, &self.games[0])?;
        if self.parts() != self.asked() && !usual.was_stopped() {
            let small = self.small_games();
            self.answers.complete_with(self.session.learn(way, &small)?, &usual);
        }
        Ok(())
    }

    /// A program may get as far as a part's answer on few games: those on which it ends otherwise
    /// than on the first. Says whether they showed one.
    pub(super) fn learn_from_exceptions(&mut self) -> Result<bool, R::Error> {
        let known = self.parts();
        if known == self.asked() {
            return Ok(false);
        }
        let played = self.played()?;
        let usual = &played[0].transcript;
        let is_exception = |Played { transcript, .. }: &&Played| {
            !transcript.was_stopped() && !transcript.crashed() && transcript.gist() != usual.gist()
        };
        let exceptions = played.iter().filter(is_exception).take(LEARNING_GAMES);
        let games: Vec<_> = exceptions.map(|played| played.game.clone()).collect();
        self.answers.complete_with(self.session.learn(&self.verdict.way, &games)?, usual);
        Ok(self.parts() != known)
    }

    /// Takes a lone answer for the other part, if all the games show that it is more like that.
    pub(super) fn correct_the_guess(&mut self) -> Result<bool, R::Error> {
        let Some(part) = self.guess() else { return Ok(false) };
        let answer = |played: &Played| (played.game.clone(), played.answer(part));
        let answers: Vec<_> = self.played()?.iter().map(answer).collect();
        let is_wrong = part_answered(&answers) == Some(part.other());
        if is_wrong {
            self.answers.swap_parts();
        }
        Ok(is_wrong)
    }

    pub(super) fn guess(&self) -> Option<Part> {
        self.answers.guess().filter(|_| self.request.part.is_none())
    }
}
