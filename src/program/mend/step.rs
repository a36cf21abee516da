//! One fault can hide behind another, so that no single edit makes a part right. The search then
//! takes a *step*: an edit that makes more games right, and none wrong. A step proves nothing. It is
//! shown only if further edits finish the work.

use super::goal::Goal;
use super::{Search, Sifting, Trial};
use crate::program::examination::Examined;
use crate::program::runner::Runner;
use crate::program::session::BATCH;
use crate::program::way::Way;

/// Fewer answers can come right by luck.
const LEAST_GAIN: usize = 3;
/// So many edits are compared, each on all the games.
const MOST_COMPARED: usize = 40;

impl<'a, R: Runner> Search<'a, '_, R> {
    /// Of the edits that made one game right, the one that makes the most right.
    pub(super) fn best_step(
        &mut self,
        before: &Examined,
        sifting: &Sifting,
        promising: Vec<Trial<'a>>,
    ) -> Result<Option<Trial<'a>>, R::Error> {
        let Some(way) = self.way_with(&self.scripts) else { return Ok(None) };
        let Some(usual) = self.right_answers(before, sifting, &way, &[])? else { return Ok(None) };
        let (mut best, mut most) = (None, count(&usual) + LEAST_GAIN - 1);
        for trial in promising.into_iter().take(MOST_COMPARED) {
            if self.is_out_of_time() {
                break;
            }
            if let Some(right) = self.right_answers(before, sifting, &trial.way, &usual)?
                && count(&right) > most
            {
                (best, most) = (Some(trial), count(&right));
            }
        }
        Ok(best)
    }

    /// For each game and part, whether the answer is right. `None` if one that is right in `usual`
    /// is not.
    fn right_answers(
        &mut self,
        before: &Examined,
        sifting: &Sifting,
        way: &Way,
        usual: &[bool],
    ) -> Result<Option<Vec<bool>>, R::Error> {
        // The right answer to a part that the program does not attempt is printed only by chance.
        let parts = match before.verdict.failure() {
            Some(_) => before.verdict.checked_parts().collect(),
            None => self.session.question.parts(),
        };
        let mut right = Vec::new();
        for games in sifting.games.chunks(BATCH) {
            for (game, transcript) in games.iter().zip(self.play_all(way, games, sifting.limit)?) {
                for &part in &parts {
                    right.push(Goal::Right(part).is_met(before, game, &transcript));
                }
            }
            if usual.iter().zip(&right).any(|(was_right, is_right)| was_right > is_right) {
                return Ok(None);
            }
        }
        Ok(Some(right))
    }
}

fn count(right: &[bool]) -> usize {
    right.iter().filter(|&&is_right| is_right).count()
}
