//! One fault can hide behind another, so that no single edit makes a part right. The search then
//! takes a *step*: an edit that makes more games right, or else one that gets past a crash.
//! A step proves nothing. It is shown only if further edits finish the work.

use super::goal::Goal;
use super::{Criteria, Edited, Search};
use crate::program::examination::Examined;
use crate::program::runner::{Ending, Runner};
use crate::program::session::BATCH;
use crate::program::verdict::Played;
use crate::{Game, Part};
use std::time::Duration;

/// A step must have at least this `gain`. One or two answers can come right by luck.
const LEAST_GAIN: usize = 3;
/// A wrong program is right on some games by luck, and a true fix can spoil those. So a step may make
/// an answer wrong, if it makes this many others right.
const GAINS_PER_LOSS: usize = 3;
/// At most this many edits are compared, since each is played on all the games.
const MOST_COMPARED: usize = 40;

/// How many answers an edit makes right, and how many it makes wrong.
#[derive(Default)]
struct Change {
    mended: usize,
    spoilt: usize,
}

impl Change {
    fn gain(&self) -> usize {
        self.mended.saturating_sub(GAINS_PER_LOSS * self.spoilt)
    }

    fn is_harmful(&self) -> bool {
        self.spoilt > self.mended + LEAST_GAIN
    }
}

impl<'a, R: Runner> Search<'a, '_, R> {
    /// Of the edits that made one game right, the one with the largest `gain`.
    pub(super) fn best_step(
        &mut self,
        before: &Examined,
        criteria: &Criteria,
        promising: Vec<Edited<'a>>,
    ) -> Result<Option<Edited<'a>>, R::Error> {
        // The right answer to a part that the program does not attempt is printed only by chance.
        let parts = match before.verdict.failure_of_known_parts() {
            Some(_) => before.verdict.checked_parts().collect(),
            None => self.session.question.parts(),
        };
        let (mut best, mut most) = (None, LEAST_GAIN - 1);
        for edited in promising.into_iter().take(MOST_COMPARED) {
            if self.runs_out_of_time() {
                break;
            }
            let gain = self.change(before, criteria, &edited, &parts, criteria.games)?.gain();
            if gain > most {
                (best, most) = (Some(edited), gain);
            }
        }
        let Some(best) = best else { return Ok(None) };
        // Any other board is the right one on a quarter of the small games.
        let gain = self.change(before, criteria, &best, &parts, &self.games.clone())?.gain();
        Ok((gain >= LEAST_GAIN).then_some(best))
    }

    /// The likeliest edit to the line of the crash with which the program ends well, or crashes
    /// further down.
    pub(super) fn step_past_the_crash(
        &mut self,
        before: &Examined,
        limit: Duration,
    ) -> Result<Option<Edited<'a>>, R::Error> {
        let Some(Played { game, line: Some(crash), .. }) = before.verdict.crashing_run() else {
            return Ok(None);
        };
        let candidates = self.candidates(before);
        let all = candidates.len();
        for (index, candidate) in candidates.into_iter().enumerate() {
            let Some(edited) = self.edited(&candidate) else { continue };
            if !edited.changes_only(crash) || edited.may_hide_a_crash(before) {
                continue;
            } else if self.runs_out_of_time() {
                break;
            }
            self.tried.insert(candidate);
            self.session.runner.searching(index + 1, all);
            let transcript = self.session.hand_over(&self.handover(&edited.way, game, limit), 0)?;
            let is_further = match self.project.failing_line(&edited.way, &transcript) {
                Some(line) => {
                    line.path == crash.path && line.number >= crash.number + edited.new_lines()
                }
                None => transcript.ending == Ending::Exited(0),
            };
            if is_further {
                return Ok(Some(edited));
            }
        }
        Ok(None)
    }

    /// Whether the edit makes `part` clearly worse, where `part` is the part that the edit leaves wrong.
    /// Such an edit only swaps one fault for another, such as a crash for a wrong answer.
    pub(super) fn harms_the_wrong_part(
        &mut self,
        before: &Examined,
        criteria: &Criteria,
        edited: &Edited,
        part: Part,
    ) -> Result<bool, R::Error> {
        Ok(self.change(before, criteria, edited, &[part], criteria.games)?.is_harmful())
    }

    fn change(
        &mut self,
        before: &Examined,
        criteria: &Criteria,
        edited: &Edited,
        parts: &[Part],
        games: &[Game],
    ) -> Result<Change, R::Error> {
        let mut change = Change::default();
        for games in games.chunks(BATCH) {
            let old = self.play_all(criteria.unedited, games, criteria.limit)?;
            let new = self.play_all(&edited.way, games, criteria.limit)?;
            for (index, game) in games.iter().enumerate() {
                for &part in parts {
                    match [&old, &new]
                        .map(|runs| Goal::Right(part).is_met(before, game, &runs[index]))
                    {
                        [true, false] => change.spoilt += 1,
                        [false, true] => change.mended += 1,
                        _ => {}
                    }
                }
            }
            if change.is_harmful() {
                break;
            }
        }
        Ok(change)
    }
}
