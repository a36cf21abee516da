//! An explanation made of known mistakes.

use super::case::Case;
use super::hypothesis::Hypothesis;
use super::model::{Factor, Model, RIGHT};
use super::{Finding, Mistake, finding};
use crate::{Game, Line, Part};
use std::fmt;

/// Mistakes that together give a program's answers. None of them is needless.
///
/// A `partial` cause is the exception: it names one mistake, and leaves some wrong answers unexplained.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// One to three mistakes.
    pub mistakes: Vec<&'static Mistake>,
    /// Whether the cause is proved. Either an experiment shows it, or it fits many games and no other
    /// cause of so few mistakes does. One game alone never makes a cause certain.
    pub certain: bool,
    /// Whether its one mistake was proved by an experiment, and does not give all the wrong answers.
    /// The program then has another fault too. A partial cause is always certain.
    pub partial: bool,
    /// The part that it explains, where no cause explains both.
    pub part: Option<Part>,
    /// The rows and columns that never win, where a mistake is `line-missed`.
    pub missed_lines: Vec<Line>,
    pub(super) model: Model,
    /// For each mistake, the model that has only the others. Only a cause of several needs them.
    pub(super) mended: Vec<Model>,
}

impl Cause {
    pub(super) fn new(mistakes: Vec<&'static Mistake>, model: Model, part: Option<Part>) -> Self {
        let misses = mistakes.iter().any(|mistake| mistake.id() == "line-missed");
        let missed_lines = if misses { model.missed_lines() } else { Vec::new() };
        let mended = Vec::new();
        Self { mistakes, certain: false, partial: false, part, missed_lines, model, mended }
    }

    /// One cause for each set of mistakes, however many of its forms fit.
    pub(super) fn of(hypotheses: &[Hypothesis], part: Option<Part>) -> Vec<Self> {
        let mut causes: Vec<Self> = Vec::new();
        for hypothesis in hypotheses {
            let (mistakes, model) = (hypothesis.mistakes(), hypothesis.model);
            if let Some(cause) = causes.iter_mut().find(|cause| cause.mistakes == mistakes) {
                cause.missed_lines.retain(|&line| !model.checks(line));
                continue;
            }
            let mended = hypothesis.mended().collect();
            causes.push(Self { mended, ..Self::new(mistakes, model, part) });
        }
        causes
    }

    pub(crate) fn covers(&self, part: Part) -> bool {
        self.part.is_none_or(|own| own == part)
    }

    /// Whether the report may state this cause as a fact about this part.
    pub(super) fn is_proved_in(&self, part: Part) -> bool {
        self.certain && self.covers(part)
    }

    /// The number, where a mistake is `fixed-multiplier`.
    pub(crate) fn fixed_factor(&self) -> Option<i128> {
        if let Factor::Fixed(factor) = self.model.factor { Some(factor) } else { None }
    }

    /// The turn, where a mistake is `late-first-check`.
    pub(crate) fn late_first_look(&self) -> Option<u32> {
        (self.model.first_look != RIGHT.first_look).then_some(self.model.first_look)
    }

    pub(super) fn explains(&self, case: &Case, part: Part) -> bool {
        self.covers(part) && self.model.predict(&case.game, part).explains(case.got(part))
    }

    /// Whether it gives each answer to each part that it covers.
    pub(super) fn explains_all(&self, cases: &[Case]) -> bool {
        cases.iter().all(|case| {
            case.answers.iter().all(|&(part, _)| !self.covers(part) || self.explains(case, part))
        })
    }

    /// Whether a program with only the other mistakes could give this answer.
    #[cfg(feature = "front-end")]
    pub(crate) fn explains_without(
        &self,
        mistake: &Mistake,
        game: &Game,
        part: Part,
        got: Option<i128>,
    ) -> bool {
        let mut models = self.mistakes.iter().zip(&self.mended);
        models.any(|(own, model)| *own == mistake && model.predict(game, part).explains(got))
    }

    /// How it comes to this answer, if it does. The finding names only the first mistake.
    pub(crate) fn finding(&self, game: &Game, part: Part, answer: i128) -> Option<Finding> {
        if !self.covers(part) {
            return None;
        }
        finding::of(self.mistakes[0], &self.model, game, part, Some(answer))
    }
}

impl fmt::Debug for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cause")
            .field("mistakes", &self.mistakes)
            .field("certain", &self.certain)
            .field("partial", &self.partial)
            .field("part", &self.part)
            .field("missed_lines", &self.missed_lines)
            .finish_non_exhaustive()
    }
}
