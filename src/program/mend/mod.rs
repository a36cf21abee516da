//! Looks for small edits to a program's source that mend it. Only runs can prove an edit.
//!
//! 1. The verdict gives the *goals*: a wrong part comes right, or one named mistake goes.
//! 2. Each edit is tried on a small game that shows a goal's fault. Nearly all fail there.
//! 3. An edit that is left must meet its goal on every test game of another seed.
//! 4. The edited program is checked again. If it still fails, the search goes on from there.
//! 5. Each changed line is put back if the answers stay the same without the change.

mod edits;
mod goal;
mod names;
mod script;

use super::check::Request;
use super::examination::{Examined, examine};
use super::project::{Project, SourceLine};
use super::runner::{Handover, Runner};
use super::session::{BATCH, Session};
use super::verdict::Status;
use super::way::Way;
use crate::Game;
use crate::debug::Check;
use edits::Candidate;
use goal::{Goal, goals, is_progress, removed};
use script::Script;
use std::collections::HashSet;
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
    // Edits can cancel each other out on the games that they were picked on.
    let request = Request { seed: request.seed.wrapping_add(1), ..request.clone() };
    let mut search = Search {
        deadline: session.runner.clock() + SEARCH_TIME,
        games: Check::new(request.seed).strict(request.strict).games().collect(),
        way: examined.verdict.way.clone(),
        scripts: project.sources().filter_map(Script::new).take(MOST_SCRIPTS).collect(),
        tried: HashSet::new(),
        was_cut_short: false,
        session,
        request,
        project,
    };
    search.drop_unused_scripts()?;
    let risk = search.scripts.iter().find_map(Script::risk);
    let (mut latest, mut is_mended) = (None, false);
    while risk.is_none() && !is_mended {
        let Some(better) = search.next_edit(latest.as_ref().unwrap_or(examined))? else { break };
        is_mended = goal::is_mended(&examined.verdict, &better.verdict);
        latest = Some(better);
    }
    if let Some(latest) = &latest {
        search.undo_needless_lines(latest)?;
    }
    Ok(Mending {
        edits: search.scripts.iter().flat_map(Script::edits).collect(),
        risk,
        parts: latest.as_ref().unwrap_or(examined).verdict.parts,
        is_mended,
        games: search.games.len(),
        tried: search.tried.len(),
        was_cut_short: search.was_cut_short,
    })
}

/// A goal, and games on which the program misses it.
type Target<'a> = (Goal<'a>, Vec<Game>);

struct Search<'a, 's, R> {
    session: &'a mut Session<'s, R>,
    request: Request,
    project: &'a Project,
    /// The way in, without any edit.
    way: Way,
    /// With the edits that are proved so far.
    scripts: Vec<Script<'a>>,
    games: Vec<Game>,
    /// Each with the index of its script.
    tried: HashSet<(usize, Candidate)>,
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
        // The program may hang on either size.
        let on_small = self.session.time(&way.handover(&small[0]))?;
        let limit =
            LEAST_LIMIT + 3 * on_small.min(self.session.time(&way.handover(&self.games[0]))?);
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

    /// A small game that shows all the goals comes first, since one run then serves them all.
    fn targets<'g>(
        &mut self,
        before: &Examined,
        way: &Way,
        goals: &[Goal<'g>],
        pool: &[Game],
        limit: Duration,
    ) -> Result<Vec<Target<'g>>, R::Error> {
        let mut targets: Vec<Target> = goals.iter().map(|&goal| (goal, Vec::new())).collect();
        for game in pool {
            if targets.iter().all(|(_, witnesses)| witnesses.len() >= WITNESSES) {
                break;
            }
            let transcript = self.session.hand_over(&self.handover(way, game, limit), 0)?;
            let is_missed = |(goal, _): &&mut Target| !goal.is_met(before, game, &transcript);
            let missed: Vec<_> = targets.iter_mut().filter(is_missed).collect();
            let shows_all = missed.len() == goals.len() && self.is_small(game);
            for (_, witnesses) in missed {
                witnesses.insert(if shows_all { 0 } else { witnesses.len() }, game.clone());
                witnesses.truncate(WITNESSES);
            }
        }
        targets.retain(|(_, witnesses)| !witnesses.is_empty());
        Ok(targets)
    }

    fn try_edits(
        &mut self,
        before: &Examined,
        targets: &[Target],
        limit: Duration,
    ) -> Result<Option<Examined>, R::Error> {
        let Some(first_witness) = targets.first().map(|(_, games)| &games[0]) else {
            return Ok(None);
        };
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
        let all = MOST_EDITS.min(candidates.len());
        for (number, batch) in candidates.chunks(BATCH).enumerate() {
            if self.tried.len() >= MOST_EDITS || self.session.runner.clock() > self.deadline {
                self.was_cut_short = true;
                break;
            }
            self.tried
                .extend(batch.iter().map(|(_, index, candidate)| (*index, candidate.clone())));
            self.session.runner.searching(BATCH * number + 1, all);
            let mut trials = Vec::new();
            for (_, index, candidate) in batch {
                let mut scripts = self.scripts.clone();
                scripts[*index] = scripts[*index].with(candidate);
                trials.extend(self.way_with(&scripts).map(|way| (way, scripts, *index, candidate)));
            }
            // The session keeps these runs, and most edits need no other.
            let first_runs =
                trials.iter().map(|(way, ..)| self.handover(way, first_witness, limit));
            self.session.hand_over_all(&Vec::from_iter(first_runs), 0)?;

            for (way, mut scripts, index, candidate) in trials {
                let Some(goal) = self.goal_met(before, &way, targets, limit)? else { continue };
                log::debug!("this edit meets a goal: {candidate:?}");
                let request = Request { way: Some(way), ..self.request.clone() };
                let after = examine(self.session, &request, self.project)?;
                // Dropping the line that crashes lets one part through, and only hides the fault.
                let hides = !after.verdict.passed()
                    && before.verdict.failure().is_none()
                    && candidate.iter().any(|(_, new)| new.is_empty());
                if is_progress(goal, before, &after) && !hides {
                    for mistake in removed(goal, before, &after) {
                        scripts[index]
                            .removals
                            .extend(candidate.iter().map(|&(line, _)| (line, mistake.id())));
                    }
                    self.scripts = scripts;
                    return Ok(Some(after));
                }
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
            for games in witnesses.chunks(1).chain(self.games.chunks(BATCH)) {
                let handovers =
                    Vec::from_iter(games.iter().map(|game| self.handover(way, game, limit)));
                for (game, transcript) in
                    games.iter().zip(self.session.hand_over_all(&handovers, 0)?)
                {
                    if transcript.was_stopped() || transcript.has_a_syntax_error() {
                        return Ok(None);
                    } else if !goal.is_met(before, game, &transcript) {
                        continue 'targets;
                    }
                }
            }
            return Ok(Some(*goal));
        }
        Ok(None)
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
        let mut edited = scripts.iter().filter(|script| !script.originals().is_empty());
        edited
            .try_fold(self.way.clone(), |way, script| way.with_source(script.file, &script.text()))
    }

    fn handover(&self, way: &Way, game: &Game, limit: Duration) -> Handover {
        Handover { limit: self.is_small(game).then_some(limit), ..way.handover(game) }
    }

    fn is_small(&self, game: &Game) -> bool {
        game.outcome().boards() < self.games[0].outcome().boards()
    }
}
