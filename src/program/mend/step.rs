//! One fault can hide behind another, so that no single edit makes a part right. The search then
//! takes a *step*: an edit that makes more games right and none wrong, or else one that gets past a
//! crash. A step proves nothing. It is shown only if further edits finish the work.

use super::goal::Goal;
use super::{Criteria, Edited, Search};
use crate::Game;
use crate::program::examination::Examined;
use crate::program::runner::{Ending, Runner};
use crate::program::session::BATCH;
use crate::program::way::Way;
use std::time::Duration;

/// A step must make at least this many answers right. One or two can come right by luck.
const LEAST_GAIN: usize = 3;
/// At most this many edits are compared, since each is played on all the games.
const MOST_COMPARED: usize = 40;

impl<'a, R: Runner> Search<'a, '_, R> {
    /// Of the edits that made one game right, the one that makes the most right.
    pub(super) fn best_step(
        &mut self,
        before: &Examined,
        criteria: &Criteria,
        promising: Vec<Edited<'a>>,
    ) -> Result<Option<Edited<'a>>, R::Error> {
        let Some(way) = self.way_with(&self.scripts).filter(|_| !promising.is_empty()) else {
            return Ok(None);
        };
        let (mut best, mut most) = (None, LEAST_GAIN - 1);
        for edited in promising.into_iter().take(MOST_COMPARED) {
            if self.is_out_of_budget() {
                break;
            }
            let gain = self.gain(before, [&way, &edited.way], criteria.games, criteria.limit)?;
            if gain > most {
                (best, most) = (Some(edited), gain);
            }
        }
        let Some(best) = best else { return Ok(None) };
        let gain = self.gain(before, [&way, &best.way], &self.games.clone(), criteria.limit)?;
        Ok((gain > 0).then_some(best))
    }

    /// The likeliest edit with which the program no longer crashes on the same line.
    pub(super) fn step_past_the_crash(
        &mut self,
        before: &Examined,
        criteria: &Criteria,
        edits_at_the_crash: Vec<Edited<'a>>,
    ) -> Result<Option<Edited<'a>>, R::Error> {
        let crash = before.verdict.crashing_line().map(|line| line.number);
        for edited in edits_at_the_crash {
            let handover = self.handover(&edited.way, criteria.first_witness(), criteria.limit);
            let transcript = self.session.hand_over(&handover, 0)?;
            let now = self.project.failing_line(&edited.way, &transcript).map(|line| line.number);
            if transcript.ending == Ending::Exited(0) || now > crash && !edited.adds_lines() {
                return Ok(Some(edited));
            }
        }
        Ok(None)
    }

    /// How many more answers the second way gets right than the first. It is 0 if any goes wrong.
    fn gain(
        &mut self,
        before: &Examined,
        [usual, edited]: [&Way; 2],
        games: &[Game],
        limit: Duration,
    ) -> Result<usize, R::Error> {
        // The right answer to a part that the program does not attempt is printed only by chance.
        let parts = match before.verdict.failure() {
            Some(_) => before.verdict.checked_parts().collect(),
            None => self.session.question.parts(),
        };
        let mut gain = 0;
        for games in games.chunks(BATCH) {
            let (old, new) =
                (self.play_all(usual, games, limit)?, self.play_all(edited, games, limit)?);
            for (index, game) in games.iter().enumerate() {
                for &part in &parts {
                    match [&old, &new]
                        .map(|runs| Goal::Right(part).is_met(before, game, &runs[index]))
                    {
                        [true, false] => return Ok(0),
                        [false, true] => gain += 1,
                        _ => {}
                    }
                }
            }
        }
        Ok(gain)
    }
}
