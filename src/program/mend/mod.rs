//! Looks for small edits to a program's source that mend it. Only runs can prove an edit.
//!
//! 1. The verdict gives the *goals*: a wrong part comes right, or one named mistake goes.
//! 2. Each edit is tried on a small game that shows a goal's fault. Nearly all fail there.
//! 3. An edit that is left must meet its goal on every test game of another seed.
//! 4. The edited program is checked again. If it still fails, the search goes on from there.
//! 5. Each changed line is put back if the answers stay the same without the change.

mod edits;
mod script;

use super::check::Request;
use super::examination::{Examined, examine};
use super::output::Transcript;
use super::project::Project;
use super::runner::{Handover, Runner};
use super::session::Session;
use super::verdict::{Conclusion, Status};
use super::way::Way;
use crate::debug::{Cause, Check, Mistake, right_answer};
use crate::{Game, Part};
use script::Script;
use std::path::PathBuf;
use std::time::Duration;

/// The search stops after so many edits, or after so long.
pub const MOST_EDITS: usize = 3000;
pub const SEARCH_TIME: Duration = Duration::from_secs(120);
/// A wrapper can bring in a folder full of scripts. The likeliest come first.
const MOST_SCRIPTS: usize = 8;
/// An edit must meet its goal on so many small games before it gets the test games.
const WITNESSES: usize = 3;
/// Many edits make an endless loop. A small game may take this long, and three usual runs more.
const LEAST_LIMIT: Duration = Duration::from_millis(250);

/// What a search for edits found.
pub struct Mending {
    pub edits: Vec<Edit>,
    /// How each part fares with all the edits.
    pub parts: [Status; 2],
    /// With the edits, every part that the program prints is right.
    pub is_mended: bool,
    /// The number of test games that proved the edits.
    pub games: usize,
    pub tried: usize,
    /// The budget ran out while there were edits left to try.
    pub was_cut_short: bool,
}

#[derive(serde::Serialize)]
pub struct Edit {
    pub file: PathBuf,
    /// Counted from 1, in the user's file.
    pub line: usize,
    pub old: String,
    /// Several lines, one, or none.
    pub new: String,
    pub removes: Vec<&'static str>,
}

/// Whether the program has a source that the search can edit.
pub(super) fn has_script(project: &Project) -> bool {
    project.sources().any(|file| Script::new(file).is_some())
}

pub(super) fn search<R: Runner>(
    session: &mut Session<R>,
    request: &Request,
    project: &Project,
    examined: &Examined,
) -> Result<Mending, R::Error> {
    // Edits can cancel each other out on the games that they were picked on.
    let request = Request { seed: request.seed.wrapping_add(1), ..request.clone() };
    let mut search = Search {
        deadline: session.runner.clock() + SEARCH_TIME,
        games: Check::new(request.seed).games().collect(),
        way: examined.verdict.way.clone(),
        scripts: project.sources().filter_map(Script::new).take(MOST_SCRIPTS).collect(),
        removals: Vec::new(),
        tried: 0,
        was_cut_short: false,
        session,
        request,
        project,
    };
    search.drop_unused_scripts()?;
    let mut latest: Option<Examined> = None;
    while !latest.as_ref().is_some_and(is_mended) {
        match search.next_edit(latest.as_ref().unwrap_or(examined))? {
            Some(better) => latest = Some(better),
            None => break,
        }
    }
    if let Some(latest) = &latest {
        search.undo_needless_lines(latest)?;
    }
    Ok(Mending {
        edits: search.edits(),
        parts: latest.as_ref().unwrap_or(examined).verdict.parts,
        is_mended: latest.as_ref().is_some_and(is_mended),
        games: search.games.len(),
        tried: search.tried,
        was_cut_short: search.was_cut_short,
    })
}

fn is_mended(Examined { verdict, .. }: &Examined) -> bool {
    let is_whole = matches!(verdict.conclusion, Conclusion::PartMissing(_))
        && verdict.shown.as_ref().is_some_and(|played| !played.transcript.failed());
    verdict.passed() || is_whole && verdict.parts.contains(&Status::Passed)
}

/// What an edit has to achieve.
#[derive(Clone, Copy)]
enum Goal<'a> {
    Right(Part),
    /// The answers are those of this cause without this one of its mistakes.
    Without(&'a Cause, &'static Mistake),
}

impl Goal<'_> {
    fn is_met(self, before: &Examined, game: &Game, transcript: &Transcript) -> bool {
        let answers = before.answers.values(game, transcript);
        let is_right = |part: Part| match answers[part as usize] {
            // It is not known where a program would print an answer that it has never printed.
            None => !transcript.was_stopped() && transcript.holds_answer(game, part),
            answer => answer == right_answer(game, part),
        };
        let mut checked = before.verdict.checked_parts();
        match self {
            Self::Right(part) => is_right(part),
            Self::Without(cause, mistake) => checked.all(|part| {
                !cause.covers(part)
                    || cause.explains_without(mistake, game, part, answers[part as usize])
            }),
        }
    }
}

fn goals<'a>(examined: &'a Examined, asked: &[Part]) -> Vec<Goal<'a>> {
    let mut goals = Vec::new();
    if let Some(failure) = examined.verdict.failure() {
        goals.extend(failure.parts.iter().copied().map(Goal::Right));
        for cause in examined.verdict.certain_causes().filter(|it| it.mistakes.len() > 1) {
            goals.extend(cause.mistakes.iter().map(|mistake| Goal::Without(cause, mistake)));
        }
    } else if examined.verdict.has_failing_runs() {
        let is_open = |part: &&Part| examined.verdict.parts[**part as usize] != Status::Passed;
        goals.extend(asked.iter().filter(is_open).copied().map(Goal::Right));
    }
    goals
}

/// A goal, and games on which the program misses it.
type Target<'a> = (Goal<'a>, Vec<Game>);

struct Search<'a, 's, R> {
    session: &'a mut Session<'s, R>,
    request: Request,
    project: &'a Project,
    /// It reaches the user's own program.
    way: Way,
    /// With the edits that are proved so far.
    scripts: Vec<Script<'a>>,
    /// A script, one of its lines, and a mistake that its edit removes.
    removals: Vec<(usize, usize, &'static str)>,
    games: Vec<Game>,
    tried: usize,
    deadline: Duration,
    was_cut_short: bool,
}

impl<'a, R: Runner> Search<'a, '_, R> {
    /// A script is part of the program if a syntax error in it makes a difference.
    fn drop_unused_scripts(&mut self) -> Result<(), R::Error> {
        let usual = self.session.play(&self.way, &self.games[0])?.gist();
        for script in std::mem::take(&mut self.scripts) {
            let broken = self.way.with_source(script.file, &format!("{}\n)(", script.text()));
            let Some(broken) = broken else { continue };
            if self.session.play(&broken, &self.games[0])?.gist() != usual {
                self.scripts.push(script);
            }
        }
        Ok(())
    }

    /// Keeps the first edit that is proved, and returns the check of the program with it.
    fn next_edit(&mut self, before: &Examined) -> Result<Option<Examined>, R::Error> {
        let goals = goals(before, &self.session.question.parts());
        let Some(way) = self.way_with(&self.scripts).filter(|_| !goals.is_empty()) else {
            return Ok(None);
        };
        let small: Vec<Game> = Check::new(self.request.seed).small_games().collect();
        let limit = LEAST_LIMIT
            + 3 * self.time_of(&way, &small[0])?.min(self.time_of(&way, &self.games[0].clone())?);
        let mut pools = vec![[small, self.games.clone()].concat()];
        // A program that needs 100 boards fails a small game, however well it is mended.
        if !before.verdict.failure().is_some_and(|failure| failure.takes_small) {
            pools.push(self.games.clone());
        }
        for pool in pools {
            let targets = self.targets(before, &way, &goals, &pool, limit)?;
            if let Some(after) = self.try_edits(before, &targets, limit)? {
                return Ok(Some(after));
            }
        }
        Ok(None)
    }

    fn time_of(&mut self, way: &Way, game: &Game) -> Result<Duration, R::Error> {
        let start = self.session.runner.clock();
        self.session.run_afresh(&way.handover(game))?;
        Ok(self.session.runner.clock() - start)
    }

    /// A game that shows several goals comes first, since one run then serves them all.
    fn targets<'g>(
        &mut self,
        before: &Examined,
        way: &Way,
        goals: &[Goal<'g>],
        pool: &[Game],
        limit: Duration,
    ) -> Result<Vec<Target<'g>>, R::Error> {
        let mut missed: Vec<(&Game, Vec<bool>)> = Vec::new();
        for game in pool {
            let is_shown = |goal| missed.iter().filter(|(_, by)| by[goal]).count() >= WITNESSES;
            if (0..goals.len()).all(is_shown) {
                break;
            }
            let transcript = self.session.hand_over(&self.handover(way, game, limit), 0)?;
            missed.push((
                game,
                goals.iter().map(|it| !it.is_met(before, game, &transcript)).collect(),
            ));
        }
        missed.sort_by_key(|(game, by)| {
            (game.outcome().boards(), by.iter().filter(|is_missed| !**is_missed).count())
        });
        let mut targets = Vec::new();
        for (index, &goal) in goals.iter().enumerate() {
            let games = missed.iter().filter(|(_, by)| by[index]).map(|&(game, _)| game.clone());
            targets.push((goal, games.take(WITNESSES).collect()));
        }
        targets.retain(|(_, games): &Target| !games.is_empty());
        Ok(targets)
    }

    fn try_edits(
        &mut self,
        before: &Examined,
        targets: &[Target],
        limit: Duration,
    ) -> Result<Option<Examined>, R::Error> {
        let mut candidates = Vec::new();
        for (index, script) in self.scripts.iter().enumerate() {
            let edits = edits::candidates(script);
            let share = |rank| 1000 * rank / edits.len();
            candidates.extend(
                edits.iter().enumerate().map(|(rank, it)| (share(rank), index, it.clone())),
            );
        }
        // Each script's likeliest edits come before any script's unlikely ones.
        candidates.sort_by_key(|&(share, ..)| share);
        let all = MOST_EDITS.min(self.tried + candidates.len());
        for (_, index, candidate) in candidates {
            if self.tried == MOST_EDITS || self.session.runner.clock() > self.deadline {
                self.was_cut_short = true;
                break;
            }
            self.tried += 1;
            self.session.runner.searching(self.tried, all);
            let mut scripts = self.scripts.clone();
            scripts[index] = scripts[index].with(&candidate);
            let Some(way) = self.way_with(&scripts) else { continue };
            let Some(goal) = self.goal_met(before, &way, targets, limit)? else { continue };
            log::debug!("this edit meets a goal: {candidate:?}");
            let request = Request { way: Some(way), ..self.request.clone() };
            let after = examine(self.session, &request, self.project)?;
            if is_progress(goal, before, &after) {
                for mistake in removed(goal, before, &after) {
                    self.removals.extend(candidate.iter().map(|it| (index, it.0, mistake.id())));
                }
                self.scripts = scripts;
                return Ok(Some(after));
            }
        }
        Ok(None)
    }

    /// The first goal that the edited program meets on its witnesses, and on every test game.
    fn goal_met<'g>(
        &mut self,
        before: &Examined,
        way: &Way,
        targets: &[Target<'g>],
        limit: Duration,
    ) -> Result<Option<Goal<'g>>, R::Error> {
        'targets: for (goal, witnesses) in targets {
            for game in witnesses.iter().chain(&self.games) {
                let transcript = self.session.hand_over(&self.handover(way, game, limit), 0)?;
                if transcript.was_stopped() || transcript.has_a_syntax_error() {
                    return Ok(None);
                } else if !goal.is_met(before, game, &transcript) {
                    continue 'targets;
                }
            }
            return Ok(Some(*goal));
        }
        Ok(None)
    }

    fn undo_needless_lines(&mut self, latest: &Examined) -> Result<(), R::Error> {
        let lines = self.scripts.iter().map(Script::changed_lines).enumerate();
        let lines: Vec<_> =
            lines.flat_map(|(index, it)| it.into_iter().map(move |line| (index, line))).collect();
        if lines.len() == 1 {
            return Ok(());
        }
        'lines: for (index, line) in lines {
            let mut scripts = self.scripts.clone();
            scripts[index] = scripts[index].with(&[line]);
            let Some(way) = self.way_with(&scripts) else { continue };
            for game in &self.games {
                let with = self.session.play(&latest.verdict.way, game)?;
                let without = self.session.play(&way, game)?;
                let [one, other] = [&with, &without].map(|it| latest.answers.values(game, it));
                if one != other || with.ending != without.ending {
                    continue 'lines;
                }
            }
            self.scripts = scripts;
        }
        Ok(())
    }

    /// `None` if an edit has spoiled a game that is pasted into a source.
    fn way_with(&self, scripts: &[Script]) -> Option<Way> {
        let mut edited = scripts.iter().filter(|script| !script.changed_lines().is_empty());
        edited
            .try_fold(self.way.clone(), |way, script| way.with_source(script.file, &script.text()))
    }

    fn handover(&self, way: &Way, game: &Game, limit: Duration) -> Handover {
        let is_small = game.outcome().boards() < self.games[0].outcome().boards();
        Handover { limit: is_small.then_some(limit), ..way.handover(game) }
    }

    fn edits(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (script, Script { file, lines, .. }) in self.scripts.iter().enumerate() {
            for (index, old) in self.scripts[script].changed_lines() {
                let removals = self.removals.iter().filter(|it| (it.0, it.1) == (script, index));
                edits.push(Edit {
                    file: file.path.clone(),
                    line: index + 1,
                    old,
                    new: lines[index].clone(),
                    removes: removals.map(|it| it.2).collect(),
                });
            }
        }
        edits
    }
}

/// Whether the whole check agrees that the goal is met, and that nothing has got worse.
fn is_progress(goal: Goal, before: &Examined, after: &Examined) -> bool {
    let is_kept = |part: Part| match [before, after].map(|it| it.verdict.parts[part as usize]) {
        [Status::Passed, now] => now == Status::Passed,
        [Status::Failed, now] => matches!(now, Status::Passed | Status::Failed),
        _ => true,
    };
    let is_met = match goal {
        Goal::Right(part) => after.verdict.parts[part as usize] == Status::Passed,
        Goal::Without(_, mistake) => {
            !after.verdict.certain_causes().any(|it| it.mistakes.contains(&mistake))
        }
    };
    is_met && Part::BOTH.into_iter().all(is_kept) && !after.verdict.has_workaround()
}

/// The named mistakes that are proved to be gone.
fn removed(goal: Goal, before: &Examined, after: &Examined) -> Vec<&'static Mistake> {
    let is_gone = |cause: &&Cause| {
        let mut parts = before.verdict.checked_parts().filter(|&part| cause.covers(part));
        parts.all(|part| after.verdict.parts[part as usize] == Status::Passed)
    };
    let gone = before.verdict.certain_causes().filter(is_gone);
    let mut mistakes: Vec<_> = gone.flat_map(|cause| cause.mistakes.clone()).collect();
    if let Goal::Without(_, mistake) = goal
        && !mistakes.contains(&mistake)
    {
        mistakes.push(mistake);
    }
    mistakes
}
