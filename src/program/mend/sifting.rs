//! One round of the search: every edit is tried on the program as it now stands.

use super::edits::{self, Candidate};
use super::goal::{Goal, goals, is_no_worse, is_progress, removed, spoils_a_part};
use super::queue::Queue;
use super::script::Script;
use super::{MOST_EDITS, Search};
use crate::Game;
use crate::debug::{Check, Mistake};
use crate::program::examination::Examined;
use crate::program::project::SourceLine;
use crate::program::runner::Runner;
use crate::program::session::BATCH;
use crate::program::verdict::Status;
use crate::program::way::Way;
use std::rc::Rc;
use std::time::Duration;

/// An edit must meet its goal on so many small games before it gets the test games.
const WITNESSES: usize = 3;
/// Many edits make an endless loop. So a small game is stopped after three times its usual time, plus this.
const LEAST_LIMIT: Duration = Duration::from_millis(250);

/// Edits to the line of a crash are tried early, but such an edit may only hide the crash. So this
/// many of a script's likeliest edits are tried just as early, on whichever line they are.
const LIKELIEST: usize = 40;

/// What edits are judged by.
pub struct Criteria<'g> {
    /// How to run the program without the edit that is being judged.
    pub unedited: &'g Way,
    /// Each goal, with its witnesses.
    targets: Vec<(Goal<'g>, Vec<Game>)>,
    /// All the games of the first witness's size.
    pub games: &'g [Game],
    /// How long a small game may take.
    pub limit: Duration,
    /// The program has a step in it, so its mistakes may not be the user's.
    follows_a_step: bool,
}

/// How far an edit gets towards a goal.
enum Effect<'g> {
    None,
    /// It meets a goal on some games.
    Helps,
    /// It meets this goal on all its witnesses, and on every test game.
    Meets(Goal<'g>),
}

/// The program with one more edit.
pub struct Edited<'a> {
    pub way: Way,
    pub scripts: Vec<Script<'a>>,
    /// The index of the script that the edit is in.
    script: usize,
    candidate: Candidate,
    drops_a_call: bool,
}

impl Edited<'_> {
    /// Records that the edit removes these mistakes.
    fn credit(&mut self, mistakes: &[&'static Mistake]) {
        for mistake in mistakes {
            let lines = self.candidate.iter().map(|&(line, _)| (line, mistake.id()));
            self.scripts[self.script].removals.extend(lines);
        }
    }

    /// Dropping the line or the call that crashes lets one part through, and only hides the fault.
    pub fn may_hide_a_crash(&self, before: &Examined) -> bool {
        let drops = self.new_lines() < self.candidate.len() || self.drops_a_call;
        drops && before.verdict.failure().is_none()
    }

    /// The number of lines that the edit writes.
    pub fn new_lines(&self) -> usize {
        self.candidate.iter().map(|(_, new)| new.lines().count()).sum()
    }

    pub fn changes_only(&self, line: &SourceLine) -> bool {
        let index = self.scripts[self.script].index_of(line);
        self.candidate.iter().all(|&(changed, _)| Some(changed) == index)
    }
}

pub struct Found<'a> {
    pub edited: Edited<'a>,
    /// The check of the program with the edit.
    pub after: Examined,
    /// True if the edit meets a goal, and false if it is a step.
    pub is_proved: bool,
}

impl<'a, R: Runner> Search<'a, '_, R> {
    /// The first edit that is proved, or else the best step.
    pub(super) fn next_edit(
        &mut self,
        before: &Examined,
        follows_a_step: bool,
    ) -> Result<Option<Found<'a>>, R::Error> {
        let mut goals = goals(before, &self.session.question.parts());
        // A step may have added a known mistake, and removing that again would prove nothing.
        // So after a step, the only goal is a part that is right.
        goals.retain(|goal| !follows_a_step || matches!(goal, Goal::Right(_)));
        if goals.is_empty() || self.runs_out_of_time() {
            return Ok(None);
        }
        let Some(way) = self.way_with(&self.scripts) else { return Ok(None) };
        let (small, large) =
            (Vec::from_iter(Check::new(self.request.seed).small_games()), self.games.to_vec());
        // The program may hang on either size.
        let on_small = self.session.time(&way.handover(&small[0]))?;
        let limit = LEAST_LIMIT + 3 * on_small.min(self.session.time(&way.handover(&large[0]))?);
        let mut pools = vec![[&small[..], &large].concat()];
        // A program that needs 100 boards fails a small game, however well it is mended.
        if !before.verdict.failure().is_some_and(|failure| failure.takes_small) {
            pools.push(large.clone());
        }
        for pool in pools {
            if self.runs_out_of_time() {
                break;
            }
            let targets = self.targets(before, &way, &goals, &pool, limit)?;
            let Some((_, witnesses)) = targets.first() else { continue };
            let games = if self.is_small(&witnesses[0]) { &small } else { &large };
            let criteria = Criteria { unedited: &way, targets, games, limit, follows_a_step };
            if let Some(found) = self.sift(before, &criteria)? {
                return Ok(Some(found));
            }
        }
        let Some(edited) = self.step_past_the_crash(before, limit)? else { return Ok(None) };
        self.take_step(before, edited)
    }

    /// A small game that shows all the goals comes first, since one run then serves them all.
    fn targets<'g>(
        &mut self,
        before: &Examined,
        way: &Way,
        goals: &[Goal<'g>],
        pool: &[Game],
        limit: Duration,
    ) -> Result<Vec<(Goal<'g>, Vec<Game>)>, R::Error> {
        let mut targets = Vec::from_iter(goals.iter().map(|&goal| (goal, Vec::new())));
        let mut has_shown_all = false;
        for game in pool {
            if targets.iter().all(|(_, witnesses)| witnesses.len() >= WITNESSES) {
                break;
            }
            let transcript = self.session.hand_over(&self.handover(way, game, limit), 0)?;
            let is_missed = |(goal, _): &&mut (Goal, _)| !goal.is_met(before, game, &transcript);
            let missed: Vec<_> = targets.iter_mut().filter(is_missed).collect();
            let goes_first = !has_shown_all && missed.len() == goals.len() && self.is_small(game);
            has_shown_all |= goes_first;
            for (_, witnesses) in missed {
                witnesses.insert(if goes_first { 0 } else { witnesses.len() }, game.clone());
                witnesses.truncate(WITNESSES);
            }
        }
        targets.retain(|(_, witnesses)| !witnesses.is_empty());
        Ok(targets)
    }

    fn sift(
        &mut self,
        before: &Examined,
        criteria: &Criteria,
    ) -> Result<Option<Found<'a>>, R::Error> {
        let mut queue = Queue::new(self.candidates(before));
        let (all, first_witness) = (queue.len(), &criteria.targets[0].1[0]);
        let mut promising = Vec::new();
        while let Some(batch) = queue.next_batch() {
            if self.tried.len() >= MOST_EDITS || self.runs_out_of_time() {
                self.was_cut_short = true;
                break;
            }
            self.tried.extend(batch.iter().cloned());
            self.session.runner.searching(all - queue.len(), MOST_EDITS.min(all));
            let programs = Vec::from_iter(batch.iter().filter_map(|edit| self.edited(edit)));
            // The session keeps these runs, and most edits need no other.
            let first_runs = programs
                .iter()
                .map(|edited| self.handover(&edited.way, first_witness, criteria.limit));
            let first_runs = self.session.hand_over_all(&Vec::from_iter(first_runs), 0)?;

            for (mut edited, first_run) in programs.into_iter().zip(first_runs) {
                // One edit may need a whole check, so the time is tested before each edit.
                if self.runs_out_of_time() {
                    break;
                }
                if spoils_a_part(before, first_witness, &first_run) {
                    queue.has_spoilt(edited.script, &edited.candidate);
                }
                let effect = self.effect(before, &edited.way, criteria)?;
                if let Effect::Meets(goal) = effect
                    && let Some(after) = self.proof(goal, before, criteria, &edited)?
                {
                    if !criteria.follows_a_step {
                        edited.credit(&removed(goal, before, &after));
                    }
                    return Ok(Some(Found { edited, after, is_proved: true }));
                }
                if !matches!(effect, Effect::None) && !edited.may_hide_a_crash(before) {
                    promising.push(edited);
                }
            }
        }
        let Some(edited) = self.best_step(before, criteria, promising)? else { return Ok(None) };
        self.take_step(before, edited)
    }

    /// `None` if the whole check shows that the step makes something worse.
    fn take_step(
        &mut self,
        before: &Examined,
        edited: Edited<'a>,
    ) -> Result<Option<Found<'a>>, R::Error> {
        log::debug!("this edit is a step: {:?}", edited.candidate);
        let after = self.examine(&edited.way)?;
        Ok(is_no_worse(before, &after).then_some(Found { edited, after, is_proved: false }))
    }

    /// Each with the index of its script. The `LIKELIEST` and those at a crash come first. Then each
    /// script's likely edits come before any script's unlikely ones.
    pub(super) fn candidates(&self, before: &Examined) -> Vec<(usize, Candidate)> {
        let mut ranked = Vec::new();
        for (index, script) in self.scripts.iter().enumerate() {
            let crash = before.verdict.crashing_line().and_then(|line| script.index_of(line));
            let edits = edits::candidates(script, crash, before.verdict.has_a_syntax_error());
            for (rank, edit) in edits.iter().enumerate() {
                let is_elsewhere = edit.iter().all(|&(line, _)| Some(line) != crash);
                let can_wait = is_elsewhere && rank >= LIKELIEST;
                ranked.push(((can_wait, 1000 * rank / edits.len()), (index, edit.clone())));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, candidate)| candidate).collect()
    }

    pub(super) fn edited(&self, (script, candidate): &(usize, Candidate)) -> Option<Edited<'a>> {
        let mut scripts = self.scripts.clone();
        scripts[*script] = scripts[*script].with(candidate);
        let way = self.way_with(&scripts)?;
        let drops_a_call = scripts[*script].calls() < self.scripts[*script].calls();
        Some(Edited { way, scripts, script: *script, candidate: candidate.clone(), drops_a_call })
    }

    fn effect<'g>(
        &mut self,
        before: &Examined,
        way: &Way,
        criteria: &Criteria<'g>,
    ) -> Result<Effect<'g>, R::Error> {
        let (mut effect, test_games) = (Effect::None, Rc::clone(&self.games));
        'targets: for (goal, witnesses) in &criteria.targets {
            for games in witnesses.chunks(1).chain(test_games.chunks(BATCH)) {
                for (game, transcript) in
                    games.iter().zip(self.play_all(way, games, criteria.limit)?)
                {
                    if transcript.was_stopped() || transcript.has_a_syntax_error() {
                        return Ok(Effect::None);
                    } else if !goal.is_met(before, game, &transcript) {
                        continue 'targets;
                    }
                    effect = Effect::Helps;
                }
            }
            return Ok(Effect::Meets(*goal));
        }
        Ok(effect)
    }

    /// The whole check of the edited program, if that agrees that the goal is met.
    fn proof(
        &mut self,
        goal: Goal,
        before: &Examined,
        criteria: &Criteria,
        edited: &Edited,
    ) -> Result<Option<Examined>, R::Error> {
        log::debug!("this edit meets a goal: {:?}", edited.candidate);
        let after = self.examine(&edited.way)?;
        if let Goal::Right(part) = goal
            && after.verdict.parts[part.other() as usize] == Status::Failed
            && self.harms_the_wrong_part(before, criteria, edited, part.other())?
        {
            return Ok(None);
        }
        let hides = !after.verdict.passed() && edited.may_hide_a_crash(before);
        Ok((!hides && is_progress(goal, before, &after)).then_some(after))
    }
}
