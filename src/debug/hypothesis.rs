//! Combinations of mistakes, and the search for those that give a solver's answers.

use super::Mistake;
use super::case::Case;
use super::mistakes::{COMMON, TABLE};
use super::model::{Factor, Model, RIGHT};
use super::scores::is_blank;
use crate::Part;
use std::collections::HashSet;

const MOST_MISTAKES: usize = 3;
/// A mistake is proved once so many games have answers that only it accounts for.
pub(super) const PROOFS: usize = 3;

/// Some mistakes, each in one of its forms, and the model that they make together.
#[derive(Clone)]
pub(super) struct Hypothesis {
    /// In the order of the table.
    edits: Vec<Edit>,
    pub model: Model,
}

#[derive(Clone, Copy)]
struct Edit {
    /// The mistake's row in the table.
    row: usize,
    form: usize,
}

impl Hypothesis {
    pub const NO_MISTAKE: Self = Self { edits: Vec::new(), model: RIGHT };

    fn new(edits: Vec<Edit>) -> Self {
        let mut model = RIGHT;
        for &Edit { row, form } in &edits {
            TABLE[row].forms[form](&mut model);
        }
        Self { edits, model }
    }

    /// Every form of every mistake, alone.
    pub fn singles() -> impl Iterator<Item = Self> {
        Self::NO_MISTAKE.with_one_more()
    }

    fn with_one_more(self) -> impl Iterator<Item = Self> {
        let later_rows = self.edits.last().map_or(0, |edit| edit.row + 1)..TABLE.len();
        later_rows
            .flat_map(|row| (0..TABLE[row].forms.len()).map(move |form| Edit { row, form }))
            .map(move |edit| Self::new([&self.edits[..], &[edit]].concat()))
            .filter(Self::has_each_edit_whole)
    }

    /// An edit that another has partly overwritten no longer does what its mistake says.
    fn has_each_edit_whole(&self) -> bool {
        self.edits.iter().all(|&Edit { row, form }| {
            let mut again = self.model;
            TABLE[row].forms[form](&mut again);
            again == self.model
        })
    }

    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        self.edits.iter().map(|edit| &TABLE[edit.row]).collect()
    }

    pub fn len(&self) -> usize {
        self.edits.len()
    }

    /// Whether each of its mistakes is a common one.
    pub fn is_common(&self) -> bool {
        self.edits.iter().all(|edit| edit.row < COMMON)
    }

    /// Whether each of its mistakes is in its usual form.
    pub fn is_usual(&self) -> bool {
        self.edits.iter().all(|edit| edit.form == 0)
    }

    /// For each of its mistakes, the model in which just that one is mended.
    pub fn mended(&self) -> impl Iterator<Item = Model> {
        (0..self.edits.len()).map(|index| {
            let mut others = self.edits.clone();
            others.remove(index);
            let mut model = Self::new(others).model;
            if let Factor::Fixed(_) = model.factor {
                model.factor = self.model.factor;
            }
            model
        })
    }

    /// Sets the number that a `fixed-multiplier` mistake multiplies by. Other hypotheses stay as they are.
    pub fn set_fixed_factor(&mut self, factor: Option<i128>) {
        if let (Factor::Fixed(_), Some(factor)) = (self.model.factor, factor) {
            self.model.factor = Factor::Fixed(factor);
        }
    }

    /// A missing answer rules nothing out, since a program can crash for reasons of its own.
    pub fn allows(&self, case: &Case, part: Part) -> bool {
        case.got(part).is_none() || self.model.predict(&case.game, part).explains(case.got(part))
    }

    /// Whether it gives every answer, and is left waiting wherever there is none.
    pub fn explains_all(&self, cases: &[Case], parts: &[Part]) -> bool {
        cases.iter().all(|case| {
            parts.iter().all(|&part| self.model.predict(&case.game, part).explains(case.got(part)))
        })
    }

    /// The answers that this hypothesis gives and the `mended` model does not, at most one a game.
    pub fn evidence<'a>(
        &'a self,
        mended: Model,
        cases: &'a [Case],
        parts: &'a [Part],
    ) -> impl Iterator<Item = i128> {
        cases.iter().filter_map(move |case| {
            let shown = parts.iter().filter(|&&part| {
                self.model.predict(&case.game, part).gives(case.got(part))
                    && !mended.predict(&case.game, part).gives(case.got(part))
            });
            shown.filter_map(|&part| case.got(part)).min_by_key(|&got| is_blank(Some(got)))
        })
    }

    /// Whether enough answers need the mistake that `mended` lacks. An answer of 0 has too many
    /// other causes to count.
    pub fn is_proved_against(&self, mended: Model, cases: &[Case], parts: &[Part]) -> bool {
        let proofs = self.evidence(mended, cases, parts).filter(|&got| !is_blank(Some(got)));
        proofs.take(PROOFS).count() == PROOFS
    }

    pub fn is_proved(&self, cases: &[Case], parts: &[Part]) -> bool {
        self.mended().all(|mended| self.is_proved_against(mended, cases, parts))
    }

    /// It may miss some wrong answers, which a further fault could have spoiled. It may not miss a
    /// right one, since a further fault would hardly mend that.
    fn fits(&self, answers: &[(&Case, Part)], most_misses: usize) -> bool {
        let mut misses = 0;
        for &(case, part) in answers {
            if !self.allows(case, part) {
                misses += 1;
                if misses > most_misses || !case.is_wrong(part) {
                    return false;
                }
            }
        }
        true
    }
}

/// The largest number above 1 that divides all the answers to these parts. It is `None` for a single
/// game, because a lone answer always divides itself.
pub(super) fn common_factor(cases: &[Case], parts: &[Part]) -> Option<i128> {
    let answers = cases.iter().flat_map(|case| parts.iter().map(|&part| case.got(part)));
    let numbers = answers.filter(|&got| !is_blank(got)).flatten();
    let factor = numbers.map(i128::unsigned_abs).fold(0, greatest_common_divisor);
    i128::try_from(factor).ok().filter(|&factor| factor > 1 && cases.len() > 1)
}

fn greatest_common_divisor(one: u128, other: u128) -> u128 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

/// The hypotheses of fewest mistakes that give the answers to these parts, but for `most_misses`.
pub(super) fn fitting(
    cases: &[Case],
    parts: &[Part],
    most_misses: usize,
    is_tried: impl Fn(&Hypothesis) -> bool,
) -> Vec<Hypothesis> {
    let mut answers: Vec<_> =
        parts.iter().flat_map(|&part| cases.iter().map(move |case| (case, part))).collect();
    // A wrong number rules out nearly every hypothesis, and a small game does so soonest.
    answers.sort_by_key(|&(case, part)| (case.wrong_number(part).is_none(), case.boards()));

    let (mut seen, factor) = (HashSet::from([RIGHT]), common_factor(cases, parts));
    let mut hypotheses = vec![Hypothesis::NO_MISTAKE];
    for _ in 0..MOST_MISTAKES {
        let longer = hypotheses.into_iter().flat_map(Hypothesis::with_one_more);
        hypotheses = longer.filter(&is_tried).collect();
        hypotheses.iter_mut().for_each(|it| it.set_fixed_factor(factor));
        // An edit that adds nothing, or cannot show in this part, makes a model seen before.
        hypotheses.retain(|it| match parts {
            &[part] => seen.insert(it.model.in_part(part)),
            _ => seen.insert(it.model),
        });
        let fitting: Vec<_> =
            hypotheses.iter().filter(|it| it.fits(&answers, most_misses)).cloned().collect();
        if !fitting.is_empty() {
            return fitting;
        }
    }
    Vec::new()
}
