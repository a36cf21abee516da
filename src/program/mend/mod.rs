//! Looks for small edits to a program's source that mend it. Only runs can prove an edit.
//!
//! 1. The verdict gives the *goals*: a wrong part comes right, or one named mistake goes.
//! 2. Each edit is tried on a *witness*: a small game that shows a goal's fault. Nearly all fail there.
//! 3. An edit that is left must meet its goal on every test game of another seed.
//! 4. If none does, the search takes the best `step` towards a goal, or past a crash.
//! 5. The edited program is checked again. If it still fails, the search goes on from there.
//! 6. Each changed line is put back if the answers stay the same without the change.
//! 7. The program counts as mended only if it also passes the check that the user ran.

mod edits;
mod goal;
mod moves;
mod names;
mod queue;
mod script;
mod sifting;
mod step;
mod syntax;

use super::check::Request;
use super::examination::{Examined, examine};
use super::output::Transcript;
use super::project::{Project, SourceLine};
use super::runner::{Handover, Runner};
use super::session::Session;
use super::verdict::Status;
use super::way::Way;
use crate::Game;
use crate::debug::Check;
use edits::Candidate;
use script::Script;
use sifting::{Criteria, Edited, Found};
use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

/// The search stops after so many edits, or after so long.
pub const MOST_EDITS: usize = 5000;
pub const SEARCH_TIME: Duration = Duration::from_secs(120);
/// A wrapper can bring in a folder full of scripts. The likeliest come first.
const MOST_SCRIPTS: usize = 8;
/// The search gives up after so many steps in a row.
const MOST_STEPS: usize = 4;

/// What a search for edits found.
pub struct Mending {
    pub edits: Vec<Edit>,
    /// A line that an edit could make harmful. No edit was tried if there is one.
    pub risk: Option<SourceLine>,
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
    let mut search = Search::new(session, request, project, examined);
    search.drop_unused_scripts(examined)?;
    // A program that stops early may go on to any of its scripts, once it is mended.
    let usual = search.session.play(&search.way, &search.games[0])?;
    let risk = match usual.crashed() || usual.fails_to_score() {
        true => project.sources().filter_map(Script::new).find_map(|script| script.risk()),
        false => search.scripts.iter().find_map(Script::risk),
    };
    let (mut proved, mut proved_scripts) = (None, search.scripts.clone());
    let (mut steps, mut is_mended) = (Vec::new(), false);
    while risk.is_none() && !is_mended && steps.len() < MOST_STEPS {
        let before = steps.last().or(proved.as_ref()).unwrap_or(examined);
        let Some(Found { edited, after, is_proved }) =
            search.next_edit(before, !steps.is_empty())?
        else {
            break;
        };
        // While a part is wrong, nothing shows that the steps were the right ones.
        if is_proved && (steps.is_empty() || !after.verdict.parts.contains(&Status::Failed)) {
            is_mended = goal::is_mended(&examined.verdict, &after.verdict);
            (proved, proved_scripts) = (Some(after), edited.scripts.clone());
            steps.clear();
        } else {
            steps.push(after);
        }
        search.scripts = edited.scripts;
    }
    search.scripts = proved_scripts;
    if let Some(proved) = &proved {
        search.undo_needless_lines(proved)?;
    }
    // A rare fault may show on the user's seed alone.
    if is_mended && let Some(way) = search.way_with(&search.scripts) {
        let again =
            examine(search.session, &Request { way: Some(way), ..request.clone() }, project)?;
        if !goal::is_mended(&examined.verdict, &again.verdict) {
            (proved, is_mended) = (Some(again), false);
        }
    }
    Ok(Mending {
        edits: search.scripts.iter().flat_map(Script::edits).collect(),
        risk,
        parts: proved.as_ref().unwrap_or(examined).verdict.parts,
        is_mended,
        games: search.games.len(),
        tried: search.tried.len(),
        was_cut_short: search.was_cut_short,
    })
}

struct Search<'a, 's, R> {
    session: &'a mut Session<'s, R>,
    request: Request,
    project: &'a Project,
    /// The way in, without any edit.
    way: Way,
    /// With the edits and the steps so far.
    scripts: Vec<Script<'a>>,
    games: Rc<[Game]>,
    /// Each with the index of its script.
    tried: HashSet<(usize, Candidate)>,
    deadline: Duration,
    was_cut_short: bool,
}

impl<'a, 's, R: Runner> Search<'a, 's, R> {
    fn new(
        session: &'a mut Session<'s, R>,
        request: &Request,
        project: &'a Project,
        examined: &Examined,
    ) -> Self {
        // Edits can cancel each other out on the games that they were picked on.
        let request = Request { seed: request.seed.wrapping_add(1), ..request.clone() };
        Self {
            deadline: session.runner.clock() + SEARCH_TIME,
            games: Check::new(request.seed).strict(request.strict).games().collect(),
            scripts: project.sources().filter_map(Script::new).take(MOST_SCRIPTS).collect(),
            tried: HashSet::new(),
            was_cut_short: false,
            way: examined.verdict.way.clone(),
            session,
            request,
            project,
        }
    }

    /// A script is part of the program if the error names it, or if a new syntax error in it makes
    /// a difference.
    fn drop_unused_scripts(&mut self, examined: &Examined) -> Result<(), R::Error> {
        let usual = self.session.play(&self.way, &self.games[0])?;
        let crash = examined.verdict.crashing_line();
        for script in std::mem::take(&mut self.scripts) {
            let broken = self.way.with_source(script.file, &format!("{}\n)(", script.text()));
            let Some(broken) = broken else { continue };
            if crash.is_some_and(|line| line.path == script.file.path)
                || self.session.play(&broken, &self.games[0])?.gist() != usual.gist()
            {
                self.scripts.push(script);
            }
        }
        Ok(())
    }

    fn undo_needless_lines(&mut self, latest: &Examined) -> Result<(), R::Error> {
        let lines = self.scripts.iter().map(Script::originals).enumerate();
        let lines: Vec<_> =
            lines.flat_map(|(index, it)| it.into_iter().map(move |line| (index, line))).collect();
        if lines.len() == 1 {
            return Ok(());
        }
        'lines: for (index, line) in lines {
            let mut scripts = self.scripts.clone();
            scripts[index] = scripts[index].with(&[line]);
            let Some(way) = self.way_with(&scripts) else { continue };
            for game in self.games.iter() {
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

    /// The whole check of an edited program.
    fn examine(&mut self, way: &Way) -> Result<Examined, R::Error> {
        let request = Request { way: Some(way.clone()), ..self.request.clone() };
        examine(self.session, &request, self.project)
    }

    /// Records that the search was cut short, if it has no time left.
    fn runs_out_of_time(&mut self) -> bool {
        let is_late = self.session.runner.clock() > self.deadline;
        self.was_cut_short |= is_late;
        is_late
    }

    /// `None` if an edit has spoiled a game that is pasted into a source.
    fn way_with(&self, scripts: &[Script]) -> Option<Way> {
        let mut edited = scripts.iter().filter(|script| !script.originals().is_empty());
        edited
            .try_fold(self.way.clone(), |way, script| way.with_source(script.file, &script.text()))
    }

    fn play_all(
        &mut self,
        way: &Way,
        games: &[Game],
        limit: Duration,
    ) -> Result<Vec<Rc<Transcript>>, R::Error> {
        let handovers = Vec::from_iter(games.iter().map(|game| self.handover(way, game, limit)));
        self.session.hand_over_all(&handovers, 0)
    }

    fn handover(&self, way: &Way, game: &Game, limit: Duration) -> Handover {
        Handover { limit: self.is_small(game).then_some(limit), ..way.handover(game) }
    }

    fn is_small(&self, game: &Game) -> bool {
        game.outcome().boards() < self.games[0].outcome().boards()
    }
}
