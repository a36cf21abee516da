//! An explanation made of known mistakes, and its wording.

use super::case::Case;
use super::model::Model;
use super::suspect::Suspect;
use super::{Finding, Mistake, finding};
use crate::{Game, Line, Part};
use std::fmt;

/// The most uncertain causes that are spelled out.
pub(super) const MOST_CAUSES: usize = 4;

/// Mistakes that together give a program's answers. None of them is needless.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// One to three mistakes.
    pub mistakes: Vec<&'static Mistake>,
    /// Whether many games agree, and no other cause fits them. Never so from one game.
    pub certain: bool,
    /// The part that it explains, where no cause explains both.
    pub part: Option<Part>,
    /// The rows and columns that never win, where a mistake is `line-missed`.
    pub missed_lines: Vec<Line>,
    pub(super) model: Model,
}

impl Cause {
    /// One cause for each set of mistakes, however many of its forms are suspected.
    pub(super) fn of(suspects: &[Suspect], part: Option<Part>) -> Vec<Self> {
        let mut causes: Vec<Self> = Vec::new();
        for suspect in suspects {
            let (mistakes, model) = (suspect.mistakes(), suspect.model);
            if let Some(cause) = causes.iter_mut().find(|cause| cause.mistakes == mistakes) {
                cause.missed_lines.retain(|&line| !model.checks(line));
                continue;
            }
            let misses = mistakes.iter().any(|mistake| mistake.id() == "line-missed");
            let missed_lines = if misses { model.missed_lines() } else { Vec::new() };
            causes.push(Self { mistakes, certain: false, part, missed_lines, model });
        }
        causes
    }

    pub(crate) fn covers(&self, part: Part) -> bool {
        self.part.is_none_or(|own| own == part)
    }

    pub(super) fn explains(&self, case: &Case, part: Part) -> bool {
        self.covers(part) && self.model.predict(&case.game, part).explains(case.got(part))
    }

    /// How it comes to this answer, if it does. The finding names only the first mistake.
    pub(crate) fn finding(&self, game: &Game, part: Part, answer: i128) -> Option<Finding> {
        let found = || finding::of(self.mistakes[0], &self.model, game, part, Some(answer));
        self.covers(part).then(found)?
    }

    /// A paragraph, which states nothing as fact unless the cause is certain.
    pub(super) fn paragraph(&self, finding: Option<Finding>) -> String {
        let heading = match (self.certain, self.mistakes.len()) {
            (false, _) => "Perhaps",
            (true, 1) => "Mistake",
            (true, _) => "Mistakes",
        };
        let ids = listed(self.mistakes.iter().map(|mistake| mistake.id()), "and");
        let part = self.part.map(|part| format!(", in part {part}")).unwrap_or_default();
        let mut text = format!("{heading}: {ids}{part}\n");
        for mistake in &self.mistakes {
            if self.mistakes.len() > 1 {
                text += &format!("  {}:\n", mistake.id());
            }
            let (initial, rest) = mistake.does().split_at(1);
            text += &match self.certain {
                true => format!("  {initial}{rest}\n"),
                false => format!("  If so: {}{rest}\n", initial.to_lowercase()),
            };
            text += &format!("  Fix:   {}\n", mistake.fix());
        }
        if !self.missed_lines.is_empty() {
            text += &format!("  Which: {}.\n", listed(&self.missed_lines, "and"));
        }
        if let Some(Finding { slip, board, turn, .. }) = finding {
            text += &format!("  Where: {slip}.\n");
            if (slip.board, slip.turn) != (board, turn) {
                text += &format!("         In the end it scores board {board} on turn {turn}.\n");
            }
        }
        text
    }
}

impl fmt::Debug for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cause")
            .field("mistakes", &self.mistakes)
            .field("certain", &self.certain)
            .field("part", &self.part)
            .field("missed_lines", &self.missed_lines)
            .finish_non_exhaustive()
    }
}

/// "a, b and c".
pub(super) fn listed(items: impl IntoIterator<Item: ToString>, and: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {and} {last}", items.join(", ")) }
}
