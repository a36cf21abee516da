//! Puts a program through the library's check, giving it every benefit of the doubt.

mod layouts;
mod learning;

use super::concession::concede;
use super::output::{AnswerPlaces, Question, Transcript};
use super::project::{Project, SourceLine};
use super::runner::{Channel, Runner, Tally};
use super::search::{self, Reach};
use super::session::Session;
use super::verdict::{Conclusion, Note, Played, Status, Verdict};
use super::way::Way;
use crate::debug::{Check, Failure, simplest_game};
use crate::{Game, Part};
use regex::Regex;
use std::rc::Rc;

/// A program gets so many games in which to come up with an answer.
const CHANCES: usize = 16;

/// It is in many a banner, and is no score there.
const YEAR: i128 = 2021;

/// What the user has said. The default leaves everything to the check.
#[derive(Default)]
pub struct Request {
    pub way: Option<Way>,
    pub part: Option<Part>,
    pub pattern: Option<Regex>,
    pub strict: bool,
    pub seed: u64,
    /// Runs it even if it looks as if it submits its answers.
    pub is_trusted: bool,
}

pub fn check<R: Runner>(
    request: &Request,
    project: &Project,
    runner: &mut R,
) -> Result<Verdict, R::Error> {
    let question =
        Question { part: request.part, hint: project.hint(), pattern: request.pattern.as_ref() };
    let check = Check::new(request.seed).strict(request.strict);
    let mut examination = Examination {
        request,
        project,
        session: Session::new(runner, question),
        games: check.games().collect(),
        check,
        answers: AnswerPlaces::default(),
        may_concede: true,
        failed: Vec::new(),
        verdict: Verdict {
            conclusion: Conclusion::Passed,
            way: request.way.clone().unwrap_or_else(|| Way::by(Channel::StandardInput)),
            shown: None,
            parts: [Status::NotChecked; 2],
            games: Tally::default(),
            notes: Vec::new(),
            runs: 0,
            seed: request.seed,
            is_strict: request.strict,
        },
    };
    let (conclusion, shown) = match examination.submitting_line()? {
        Some(line) => (Conclusion::Submits(line), None),
        None => examination.conclude().map(|(conclusion, shown)| (conclusion, Some(shown)))?,
    };
    Ok(Verdict { conclusion, shown, runs: examination.session.runs, ..examination.verdict })
}

struct Examination<'a, R> {
    request: &'a Request,
    project: &'a Project,
    session: Session<'a, R>,
    check: Check,
    games: Vec<Game>,
    answers: AnswerPlaces,
    /// Only the first failure gets the benefit of the doubt.
    may_concede: bool,
    /// The indices of the games that it got wrong.
    failed: Vec<usize>,
    /// As far as it is known.
    verdict: Verdict,
}

/// A conclusion, and the game that shows it.
type Concluded = (Conclusion, Played);

/// Why a round ended early.
enum Stop<E> {
    /// The program does better with a concession: start again with that.
    Conceded,
    Error(E),
}

impl<E> From<E> for Stop<E> {
    fn from(error: E) -> Self {
        Self::Error(error)
    }
}

impl<R: Runner> Examination<'_, R> {
    /// The line for which the program is not to be checked, if there is one.
    fn submitting_line(&mut self) -> Result<Option<SourceLine>, R::Error> {
        let is_asked = self.request.is_trusted || self.request.way.is_some();
        let line = self.project.submitting_line().filter(|_| !is_asked);
        // A guess at its sources is enough only to keep the check from going on unasked.
        let may_try = line.is_some() && self.project.is_guessed;
        let (way, games) = (&self.verdict.way, &self.games[..2]);
        let follows = may_try && self.session.learn(way, games)?.follow_the_game();
        Ok(line.filter(|_| !follows))
    }

    fn conclude(&mut self) -> Result<Concluded, R::Error> {
        if self.find_the_way_in()? == Reach::None {
            return self.unreached();
        }
        loop {
            match self.round() {
                Ok(concluded) => return Ok(concluded),
                Err(Stop::Error(error)) => return Err(error),
                Err(Stop::Conceded) => {}
            }
        }
    }

    fn find_the_way_in(&mut self) -> Result<Reach, R::Error> {
        let (session, games) = (&mut self.session, &self.games[..2]);
        let mut reach;
        (self.verdict.way, reach) = match &self.request.way {
            Some(way) => (way.clone(), search::prove(session, way, games)?),
            None => search::find(session, self.project, games)?,
        };
        // What a program relies on can keep it from showing that it reads the game at all.
        if reach == Reach::None
            && let Some((way, note)) =
                concede(session, self.project, &self.verdict.way, &games[0], false)?
            && search::prove(session, &way, games)? == Reach::Follows
        {
            (self.verdict.way, self.may_concede, reach) = (way, false, Reach::Follows);
            self.verdict.notes.push(note);
        }
        let made_up = self.verdict.way.made_up();
        self.verdict.notes.extend(made_up.map(|path| Note::SiteLayoutFor(path.into())));
        Ok(reach)
    }

    fn unreached(&mut self) -> Result<Concluded, R::Error> {
        let mut played = self.play_test_game(0)?;
        if played.transcript.was_stopped() {
            return Ok((Conclusion::Stopped, played));
        } else if played.transcript.failed() {
            played = self.play_simplest()?;
        }
        Ok((Conclusion::Unreached(self.project.reading_line()), played))
    }

    fn round(&mut self) -> Result<Concluded, Stop<R::Error>> {
        self.learn()?;
        self.play_test_games()?;
        if self.learn_from_exceptions()? || self.correct_the_guess()? {
            self.play_test_games()?;
        }
        let parts = self.parts();
        let missing = self.asked().into_iter().find(|part| !parts.contains(part));
        if !self.answers.follow_the_game() {
            // Once its answers can be read, a hang is one more way of giving none.
            if let Some(hung) = self.played()?.into_iter().find(|it| it.transcript.was_stopped()) {
                return Ok((Conclusion::Stopped, hung));
            }
            if self.prints_a_fixed_score()? {
                return Ok(self.unreached()?);
            }
        }
        let failure = match parts[..] {
            [] if !Part::BOTH.iter().any(|&part| self.answers.has(part)) => {
                return Ok((Conclusion::Unanswered, self.play_simplest()?));
            }
            [] => None,
            [part] => self.find_failure(self.check.clone().part(part))?,
            _ => self.find_failure(self.check.clone())?,
        };
        for part in self.asked() {
            self.verdict.parts[part as usize] = match &failure {
                _ if !parts.contains(&part) => Status::NotPrinted,
                Some(failure) if failure.parts.contains(&part) => Status::Failed,
                _ => Status::Passed,
            };
        }
        if let Some(failure) = failure {
            if !failure.causes.iter().any(|cause| cause.certain) {
                self.look_for_a_cure()?;
            }
            let played = self.play(&failure.game)?;
            self.verdict.notes.extend(self.guess().map(Note::PartGuessed));
            return Ok((Conclusion::Wrong(Box::new(failure)), played));
        }
        if let Some(concluded) = self.try_other_layouts()? {
            return Ok(concluded);
        }
        let played = self.play_test_game(0)?;
        if played.transcript.failed() && missing.is_none() {
            let assertion = played.transcript.failed_assertion();
            self.verdict.notes.push(Note::FailsAfterwards { assertion });
        }
        Ok((missing.map_or(Conclusion::Passed, Conclusion::PartMissing), played))
    }

    fn asked(&self) -> Vec<Part> {
        Part::BOTH.into_iter().filter(|&part| self.session.question.asks_for(part)).collect()
    }

    /// Those that are asked for and printed.
    fn parts(&self) -> Vec<Part> {
        self.asked().into_iter().filter(|&part| self.answers.has(part)).collect()
    }

    /// The test games that it has played.
    fn played(&mut self) -> Result<Vec<Played>, R::Error> {
        (0..self.verdict.games.played as usize).map(|index| self.play_test_game(index)).collect()
    }

    /// A program that opens our game and solves another has not been reached.
    fn prints_a_fixed_score(&mut self) -> Result<bool, R::Error> {
        let mut values = Vec::new();
        for game in &self.games[..2] {
            let transcript = self.session.play(&self.verdict.way, game)?;
            values.push(if transcript.failed() { Vec::new() } else { transcript.values() });
        }
        Ok(values[0] == values[1]
            && values[0].iter().any(|&value| value > Some(1000) && value != Some(YEAR)))
    }

    /// Plays each test game once, so that progress can be told.
    fn play_test_games(&mut self) -> Result<(), Stop<R::Error>> {
        self.verdict.games = Tally::default();
        self.failed.clear();
        let parts = self.parts();
        let mut is_hopeless = parts.is_empty();
        let ordinary = self.check.clone().strict(false).games().len();
        for index in 0..self.games.len() {
            // As in the library's check, strict games are for a program that gets all others right.
            if index == ordinary && !self.failed.is_empty() || index >= CHANCES && is_hopeless {
                break;
            }
            let played = self.play_test_game(index)?;
            let is_right = !parts.is_empty() && parts.iter().all(|&part| played.is_right(part));
            self.verdict.games.played += 1;
            self.verdict.games.right += u64::from(is_right);
            self.failed.extend((!is_right).then_some(index));
            self.session.runner.progress(self.verdict.games);
            let is_cut_short = played.transcript.crashed() && parts != self.asked();
            let is_flawed = !is_right || is_cut_short || played.transcript.was_stopped();
            if is_flawed && std::mem::take(&mut self.may_concede) {
                let (session, way) = (&mut self.session, &self.verdict.way);
                if let Some((way, note)) =
                    concede(session, self.project, way, &played.game, index == 0)?
                {
                    self.verdict.way = way;
                    self.verdict.notes.push(note);
                    return Err(Stop::Conceded);
                }
            }
            is_hopeless |= played.transcript.was_stopped() && !self.answers.follow_the_game();
        }
        Ok(())
    }

    fn find_failure(&mut self, check: Check) -> Result<Option<Failure>, R::Error> {
        // A program that needs 100 boards may hang on fewer, and each time would cost the timeout.
        // So its first small game decides whether it gets others.
        let mut takes_few = None;
        check.run(|game, part| {
            let has_few = game.outcome().boards() < self.games[0].outcome().boards();
            if has_few && takes_few == Some(false) {
                return Ok(None);
            }
            let played = self.play(game)?;
            if has_few {
                takes_few.get_or_insert(!played.transcript.was_stopped());
            }
            Ok(played.answer(part))
        })
    }

    /// A small game, unless the program fails on that in a way of its own.
    fn play_simplest(&mut self) -> Result<Played, R::Error> {
        let large = self.play_test_game(0)?;
        let small = self.play(&simplest_game(self.request.seed))?;
        Ok(if small.transcript.ends_like(&large.transcript) { small } else { large })
    }

    fn play_test_game(&mut self, index: usize) -> Result<Played, R::Error> {
        self.play(&self.games[index].clone())
    }

    fn play(&mut self, game: &Game) -> Result<Played, R::Error> {
        let transcript = self.session.play(&self.verdict.way, game)?;
        Ok(self.read(&self.verdict.way, game, transcript))
    }

    fn read(&self, way: &Way, game: &Game, transcript: Rc<Transcript>) -> Played {
        let mut readings = self.answers.read(game, &transcript);
        // A run that was stopped never got to its last answer, whether or not that is asked for.
        let last = Part::BOTH.into_iter().rfind(|&part| self.answers.has(part));
        if let Some(last) = last.filter(|_| transcript.was_stopped()) {
            readings[last as usize] = None;
        }
        Played { game: game.clone(), text: way.text(game), transcript, readings }
    }
}
