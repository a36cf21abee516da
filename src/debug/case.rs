//! One piece of evidence about a solver.

use super::scores::{is_blank, right_answer};
use crate::{Game, Part};

/// A game, and an answer to each part that was asked for.
#[derive(Clone)]
pub(super) struct Case {
    pub game: Game,
    pub answers: Vec<(Part, Option<i128>)>,
}

impl Case {
    pub fn got(&self, part: Part) -> Option<i128> {
        self.answers.iter().find(|(asked, _)| *asked == part)?.1
    }

    pub fn is_wrong(&self, part: Part) -> bool {
        self.got(part) != right_answer(&self.game, part)
    }

    /// Its answer to this part, if that is wrong and is more than a stand-in such as 0.
    pub fn wrong_number(&self, part: Part) -> Option<i128> {
        if self.is_wrong(part) && !is_blank(self.got(part)) { self.got(part) } else { None }
    }

    pub fn wrong_parts(&self) -> impl Iterator<Item = Part> {
        self.answers.iter().map(|&(part, _)| part).filter(|&part| self.is_wrong(part))
    }

    pub fn boards(&self) -> usize {
        self.game.outcome().boards() as usize
    }
}
