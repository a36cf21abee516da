//! The steps of a check, from finding the way in to the verdict. `conclude` has them in order.

use super::changes::{self, Change, FILE_ENDINGS, Merit};
use super::check::Request;
use super::output::{Answers, Transcript};
use super::project::Project;
use super::runner::{Channel, Runner};
use super::search::{self, Reach};
use super::session::{BATCH, Session};
use super::verdict::{Conclusion, Note, Played, Status, Tally, Verdict};
use super::way::Way;
use crate::debug::{Check, Failure, simplest_game};
use crate::{Game, Generator, Part};
use std::rc::Rc;

/// A program that has hung or crashed without a score on each of the first so many games gets no more.
const MOST_IN_VAIN: usize = 2 * BATCH;
/// A change must help on so many of the games that go wrong.
const GAMES_TO_HELP: usize = 3;
/// So many runs repeat the games that went wrong.
const REPEATS: usize = 8;
/// It is in many a banner, and is no score there.
const YEAR: i128 = 2021;

/// So many test games are enough to show where a program prints its answers.
const SURVEY_GAMES: usize = 10;

/// A verdict, and how the answers were read for it.
pub struct Examined {
    pub verdict: Verdict,
    pub answers: Answers,
}

pub(super) fn examine<R: Runner>(
    session: &mut Session<R>,
    request: &Request,
    project: &Project,
) -> Result<Examined, R::Error> {
    let mut examination = Examination::new(session, request, project);
    let concluded = examination.conclude()?;
    Ok(examination.finish(concluded))
}

/// Only finds the way in and the answers, and judges no answer. The verdict is a pass if it can.
pub(super) fn survey<R: Runner>(
    session: &mut Session<R>,
    request: &Request,
    project: &Project,
) -> Result<Examined, R::Error> {
    let mut examination = Examination::new(session, request, project);
    examination.games.truncate(SURVEY_GAMES);
    let concluded = match examination.get_to_know()? {
        Some(concluded) => concluded,
        None => (Conclusion::Passed, examination.play_test_game(0)?),
    };
    Ok(examination.finish(concluded))
}

struct Examination<'a, 's, R> {
    request: &'a Request,
    project: &'a Project,
    session: &'a mut Session<'s, R>,
    /// The test games, without the strict ones.
    games: Vec<Game>,
    way: Way,
    answers: Answers,
    parts: [Status; 2],
    tally: Tally,
    notes: Vec<Note>,
    crash: Option<Played>,
}

/// A conclusion, and the run that shows it.
type Concluded = (Conclusion, Played);

impl<'a, 's, R: Runner> Examination<'a, 's, R> {
    fn new(session: &'a mut Session<'s, R>, request: &'a Request, project: &'a Project) -> Self {
        Self {
            request,
            project,
            session,
            games: Check::new(request.seed).games().collect(),
            way: request.first_way(),
            answers: Answers::default(),
            parts: [Status::NotChecked; 2],
            tally: Tally::default(),
            notes: Vec::new(),
            crash: None,
        }
    }

    fn finish(self, (conclusion, shown): Concluded) -> Examined {
        let Self { way, parts, tally: games, notes, crash, answers, .. } = self;
        let bare = Verdict::new(conclusion, self.request, self.session.runs);
        let verdict = Verdict { way, shown: Some(shown), crash, parts, games, notes, ..bare };
        Examined { verdict, answers }
    }

    fn conclude(&mut self) -> Result<Concluded, R::Error> {
        if let Some(concluded) = self.get_to_know()? {
            return self.with_any_cure(concluded);
        }
        match self.find_a_failure()? {
            Some(failure) => self.failed(failure),
            None => self.without_a_failure(),
        }
    }

    /// A program may give no score because it misreads the layout of its input. If another layout
    /// cures that, the games do reach the program.
    fn with_any_cure(&mut self, (conclusion, played): Concluded) -> Result<Concluded, R::Error> {
        if matches!(conclusion, Conclusion::Unanswered | Conclusion::Unreached(_))
            && played.transcript.fails_to_score()
            && let Some(cure) = self.session.cure(&self.way, &self.games[..GAMES_TO_HELP])?
        {
            self.notes.push(cure);
            self.tally.played = self.tally.played.max(GAMES_TO_HELP);
            return Ok((Conclusion::Unanswered, self.play_simplest()?));
        }
        Ok((conclusion, played))
    }

    /// Finds the way in and the answers. If that fails, it gives the conclusion.
    fn get_to_know(&mut self) -> Result<Option<Concluded>, R::Error> {
        let reach = self.find_the_way_in()?;
        if reach != Reach::Follows && self.trips_over_crlf()? {
            self.way = Way::through_all(self.project, false);
            return Ok(Some((Conclusion::TripsOverCrlf, self.play_test_game(0)?)));
        }
        match reach {
            Reach::None => return self.unreached().map(Some),
            Reach::Remembers => return Ok(Some((Conclusion::Remembers, self.play_test_game(1)?))),
            Reach::Follows | Reach::Notices => {}
        }
        let troubled = self.play_test_games()?;
        if let Some(game) = troubled.first() {
            let changes = changes::workarounds(self.project, &self.way, game, false);
            if self.work_around(changes, &troubled)? {
                self.play_test_games()?;
            }
        }
        self.find_the_answers()?;
        self.without_answers()
    }

    fn find_the_way_in(&mut self) -> Result<Reach, R::Error> {
        let games = self.games[..2].to_vec();
        let mut reach;
        (self.way, reach) = match &self.request.way {
            Some(way) => (way.clone(), search::prove(self.session, way, &games)?),
            None => search::find(self.session, self.project, &games)?,
        };
        // What a program relies on can keep it from showing that it reads the game at all.
        // But each further try would cost another timeout if it hangs, whatever it is given.
        let always_hangs =
            reach == Reach::None && self.session.play(&self.way, &games[0])?.was_stopped();
        let mut changes = changes::workarounds(self.project, &self.way, &games[0], true);
        // An assertion of its owner's answer fails on every game. One that fails later has found a bug.
        if reach != Reach::None && self.session.play(&self.way, &games[0])?.failed_assertion() {
            changes.insert(0, changes::without_assertions(&self.way));
        }
        if !always_hangs && self.work_around(changes, &games[..1])? && reach == Reach::None {
            reach = search::prove(self.session, &self.way, &games)?;
        }
        log::debug!("the way in is {:?}, and the program's reach is {reach:?}", self.way.channel);
        self.notes.extend(self.way.made_up().map(|path| Note::MadeUp(path.into())));
        Ok(reach)
    }

    /// Whether the program follows the game in the user's own files, once their line ends are LF.
    fn trips_over_crlf(&mut self) -> Result<bool, R::Error> {
        let (own, games) = (Way::through_all(self.project, false), &self.games[..2]);
        if !own.carries_whole_game() || !own.text(&games[0]).contains("\r\n") {
            return Ok(false);
        }
        // Each further run of a program that hangs would cost another timeout.
        Ok(!self.session.play(&self.way, &games[0])?.was_stopped()
            && !self.session.learn(&own, games)?.follow_the_game
            && self.session.learn(&own.rewritten(changes::with_lf), games)?.follow_the_game)
    }

    /// Goes on by another way, if the program does better by that on these games. Says whether so.
    fn work_around(&mut self, changes: Vec<Change>, games: &[Game]) -> Result<bool, R::Error> {
        let Some(Change { way, note }) =
            self.session.first_that_helps(&self.way, changes, games)?
        else {
            return Ok(false);
        };
        self.way = way;
        self.notes.push(note);
        Ok(true)
    }

    /// Collects the outputs. Returns the first few games that went less well than the best one.
    fn play_test_games(&mut self) -> Result<Vec<Game>, R::Error> {
        let (mut merits, mut in_vain) = (Vec::new(), 0);
        for games in self.games.chunks(BATCH) {
            self.session.runner.progress(merits.len());
            for (game, transcript) in games.iter().zip(self.session.play_all(&self.way, games)?) {
                merits.push(Merit::of(&transcript, game, &self.session.question.parts()));
                let is_lost = transcript.crashed() && !transcript.has_a_large_number();
                in_vain += usize::from(transcript.was_stopped() || is_lost);
            }
            if in_vain == MOST_IN_VAIN && in_vain == merits.len() {
                break;
            }
        }
        self.tally.played = merits.len();
        let best = merits.iter().max();
        let troubled = self.games.iter().zip(&merits).filter(|&(_, merit)| Some(merit) < best);
        Ok(troubled.take(GAMES_TO_HELP).map(|(game, _)| game.clone()).collect())
    }

    fn find_the_answers(&mut self) -> Result<(), R::Error> {
        let mut games = self.games[..self.tally.played].to_vec();
        self.answers = self.session.learn(&self.way, &games)?;
        let Some(missing) = self.missing_part() else { return Ok(()) };
        // With some mistakes, a program gets to the end only of a small game.
        for boards in [2, 3, 4] {
            let game = Generator::new(self.request.seed ^ boards).boards(boards).game();
            let game = game.expect("the settings are possible");
            if self.session.play(&self.way, &game)?.was_stopped() {
                break;
            }
            games.push(game);
        }
        let answers = self.session.learn(&self.way, &games)?;
        if answers.has(missing) && answers.guess.is_none() && answers.doubt.is_none() {
            self.answers = answers;
        }
        Ok(())
    }

    /// The conclusion, if there are no answers to judge.
    fn without_answers(&mut self) -> Result<Option<Concluded>, R::Error> {
        if !self.answers.follow_the_game {
            // Once its answers can be read, a hang is only one more way of giving none.
            for index in 0..self.tally.played {
                let played = self.play_test_game(index)?;
                if played.transcript.was_stopped() {
                    return Ok(Some((Conclusion::Stopped, played)));
                }
            }
            if self.prints_a_fixed_score()? {
                return self.unreached().map(Some);
            }
        }
        if let Some(doubt) = self.answers.doubt {
            return Ok(Some((Conclusion::Unclear(doubt), self.play_test_game(0)?)));
        }
        if !Part::BOTH.into_iter().any(|part| self.answers.has(part)) {
            return Ok(Some((Conclusion::Unanswered, self.play_simplest()?)));
        }
        Ok(None)
    }

    /// A program that opens our game and solves another has not been reached.
    fn prints_a_fixed_score(&mut self) -> Result<bool, R::Error> {
        let (one, other) = (self.play_test_game(0)?.transcript, self.play_test_game(1)?.transcript);
        Ok(!one.failed()
            && one.values() == other.values()
            && one.values().into_iter().flatten().any(|value| value > 1000 && value != YEAR))
    }

    /// Hands the program to the library's check, as a function. The test games are not run again,
    /// since the session has their outputs.
    fn find_a_failure(&mut self) -> Result<Option<Failure>, R::Error> {
        let check = Check::new(self.request.seed).strict(self.request.strict);
        let check = match self.printed_parts()[..] {
            [] => return Ok(None),
            [part] => check.part(part),
            _ => check,
        };
        // A program that needs 100 boards may hang on fewer, and each time would cost the timeout.
        // So its first small game decides whether it gets others.
        let mut hangs_on_few = None;
        let failure = check.run(|game, part| {
            let has_few = game.outcome().boards() < self.games[0].outcome().boards();
            if has_few && hangs_on_few == Some(true) {
                return Ok(None);
            }
            let played = self.play(game, 0)?;
            if has_few {
                hangs_on_few.get_or_insert(played.transcript.was_stopped());
            }
            Ok(played.answer(part))
        })?;
        let (played, wrong) =
            failure.as_ref().map_or((check.games().len(), 0), |it| (it.played, it.aims.len()));
        self.tally = Tally { played, right: played - wrong };
        Ok(failure)
    }

    fn failed(&mut self, failure: Failure) -> Result<Concluded, R::Error> {
        let mut wrong = Vec::new();
        for game in Check::new(self.request.seed).strict(true).games().take(failure.played) {
            let played = self.play(&game, 0)?;
            if !self.is_right(&played) {
                wrong.push(played);
            }
        }
        let shown = self.play(&failure.game, 0)?;
        if let Some(played) = self.first_that_does_not_repeat(wrong.iter().chain([&shown]))? {
            return Ok((Conclusion::Unsteady, played));
        }
        self.crash = [&shown].into_iter().chain(&wrong).find(|it| it.transcript.crashed()).cloned();
        // If another layout cures the games that went wrong, the bug is likely in the reading.
        let is_explained = failure.causes.iter().any(|cause| cause.certain && !cause.partial)
            || failure.patterns.iter().any(|pattern| pattern.id() == "likeness");
        if wrong.len() >= GAMES_TO_HELP && !is_explained {
            let games: Vec<_> = wrong.into_iter().take(GAMES_TO_HELP).map(|it| it.game).collect();
            self.notes.extend(self.session.cure(&self.way, &games)?);
        }
        self.notes.extend(
            self.answers.guess.filter(|_| self.request.part.is_none()).map(Note::PartGuessed),
        );
        self.judge_parts(&failure.parts);
        Ok((Conclusion::Wrong(Box::new(failure)), shown))
    }

    /// Runs failed games again, and returns the first that then comes right.
    fn first_that_does_not_repeat<'p>(
        &mut self,
        runs: impl Iterator<Item = &'p Played>,
    ) -> Result<Option<Played>, R::Error> {
        let mut failed: Vec<_> = runs.filter(|played| !self.is_right(played)).collect();
        // A crash or a stall is likelier to be chance than a wrong number is.
        failed.sort_by_key(|it| !it.transcript.failed() && !it.transcript.was_stopped());
        for (round, &played) in failed.iter().cycle().take(REPEATS).enumerate() {
            let again = self.play(&played.game, 1 + round / failed.len())?;
            if self.is_right(&again) {
                return Ok(Some(played.clone()));
            } else if again.transcript.was_stopped() {
                break;
            }
        }
        Ok(None)
    }

    fn without_a_failure(&mut self) -> Result<Concluded, R::Error> {
        // The file's ending matters most to its last board, so these are games which that one decides.
        let games: Vec<_> =
            self.games.iter().filter(|it| last_board_decides(it)).take(4).cloned().collect();
        let is_of_layout = |note: &Note| {
            matches!(note, Note::NeedsNoFinalNewline | Note::NeedsLayoutOf(_) | Note::NeedsCrlf)
        };
        if !self.notes.iter().any(is_of_layout) {
            self.notes.extend(self.session.reliance_on_layout(&self.way, &games)?);
        }
        if self.request.strict {
            for (what, rewrite) in FILE_ENDINGS {
                let changed = self.way.rewritten(rewrite);
                if let Some(game) = self.session.first_harmed(&self.way, &changed, &games)? {
                    let transcript = self.session.play(&changed, game)?;
                    let played = self.read(&changed, game, transcript);
                    let mut wrong = self.printed_parts();
                    wrong.retain(|&part| !played.is_right(part));
                    if !wrong.is_empty() {
                        self.judge_parts(&wrong);
                        return Ok((Conclusion::Layout(what), played));
                    }
                }
            }
        }
        self.judge_parts(&[]);
        let played = self.play_test_game(0)?;
        if let Some(part) = self.missing_part() {
            return Ok((Conclusion::PartMissing(part), played));
        }
        if played.transcript.failed() {
            self.notes
                .push(Note::FailsAfterwards { assertion: played.transcript.failed_assertion() });
        }
        Ok((Conclusion::Passed, played))
    }

    fn unreached(&mut self) -> Result<Concluded, R::Error> {
        let mut played = self.play_test_game(0)?;
        if played.transcript.was_stopped() {
            return Ok((Conclusion::Stopped, played));
        } else if played.transcript.failed() {
            played = self.play_simplest()?;
        }
        let is_silent = !played.transcript.failed() && !played.transcript.has_numbers();
        if is_silent && let Some(uncalled) = self.project.uncalled_solvers() {
            return Ok((Conclusion::OnlyDefines(uncalled), played));
        }
        // A program that never gets to a score has not shown how it reads a game.
        // If its source names one of the user's inputs, that file is taken for the way in.
        let own_files = Way::through_all(self.project, false);
        if played.transcript.fails_to_score()
            && self.way.channel == Channel::StandardInput
            && own_files.carries_whole_game()
            && own_files.paths().any(|path| self.project.mentions(path))
        {
            self.way = own_files;
        }
        Ok((Conclusion::Unreached(self.project.reading_line()), played))
    }

    fn judge_parts(&mut self, wrong: &[Part]) {
        for part in self.session.question.parts() {
            self.parts[part as usize] = if !self.answers.has(part) {
                Status::NotPrinted
            } else if wrong.contains(&part) {
                Status::Failed
            } else {
                Status::Passed
            };
        }
    }

    /// Those that are asked for and printed.
    fn printed_parts(&self) -> Vec<Part> {
        self.session.question.parts().into_iter().filter(|&part| self.answers.has(part)).collect()
    }

    /// One that is asked for and not printed.
    fn missing_part(&self) -> Option<Part> {
        self.session.question.parts().into_iter().find(|&part| !self.answers.has(part))
    }

    fn is_right(&self, played: &Played) -> bool {
        self.printed_parts().into_iter().all(|part| played.is_right(part))
    }

    /// A small game, unless the program fails on that in a way of its own.
    fn play_simplest(&mut self) -> Result<Played, R::Error> {
        let large = self.play_test_game(0)?;
        let small = self.play(&simplest_game(self.request.seed), 0)?;
        Ok(if small.transcript.ends_like(&large.transcript) { small } else { large })
    }

    fn play_test_game(&mut self, index: usize) -> Result<Played, R::Error> {
        self.play(&self.games[index].clone(), 0)
    }

    fn play(&mut self, game: &Game, attempt: usize) -> Result<Played, R::Error> {
        let transcript = self.session.hand_over(&self.way.handover(game), attempt)?;
        Ok(self.read(&self.way, game, transcript))
    }

    fn read(&self, way: &Way, game: &Game, transcript: Rc<Transcript>) -> Played {
        let readings = self.answers.read(game, &transcript);
        let line = self.project.failing_line(way, &transcript);
        Played { game: game.clone(), text: way.text(game), transcript, readings, line }
    }
}

fn last_board_decides(game: &Game) -> bool {
    let outcome = game.outcome();
    [outcome.first(), outcome.last()].iter().flatten().any(|win| win.board() == outcome.boards())
}
