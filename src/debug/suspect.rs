//! Combinations of known mistakes, and the search for those that predict a solver's answers.

use super::Mistake;
use super::case::Case;

use super::model::{Model, RIGHT};
use super::scores::is_blank;
use crate::Part;
use std::collections::HashSet;

const MOST_MISTAKES: usize = 3;

/// Some mistakes, each in one of its forms, and the model that they make together.
#[derive(Clone)]
pub(super) struct Suspect {
    /// Each mistake's place in the list of them, ascending, and its form's among its forms.
    edits: Vec<(usize, usize)>,
    pub model: Model,
}

impl Suspect {
    fn new(edits: Vec<(usize, usize)>) -> Self {
        let mut model = RIGHT;
        edits.iter().for_each(|&(place, form)| Mistake::all()[place].forms[form](&mut model));
        Self { edits, model }
    }

    pub fn innocent() -> Self {
        Self::new(Vec::new())
    }

    /// Every form of every mistake, alone.
    pub fn singles() -> impl Iterator<Item = Self> {
        Self::innocent().with_one_more()
    }

    fn with_one_more(self) -> impl Iterator<Item = Self> {
        let next = self.edits.last().map_or(0, |(place, _)| place + 1);
        let later = Mistake::all().iter().enumerate().skip(next);
        let edits =
            later.flat_map(|(place, it)| (0..it.forms.len()).map(move |form| (place, form)));
        edits.map(move |edit| Self::new([&self.edits[..], &[edit]].concat()))
    }

    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        self.edits.iter().map(|&(place, _)| &Mistake::all()[place]).collect()
    }

    pub fn len(&self) -> usize {
        self.edits.len()
    }

    /// Whether each mistake is in its usual form.
    pub fn is_usual(&self) -> bool {
        self.edits.iter().all(|&(_, form)| form == 0)
    }

    /// For each of its mistakes, the model in which just that one is mended.
    pub fn mended(&self) -> impl Iterator<Item = Model> {
        (0..self.edits.len()).map(|index| {
            let mut others = self.edits.clone();
            others.remove(index);
            Self::new(others).model
        })
    }

    /// A missing answer rules out nobody: a program can crash for reasons of its own.
    pub fn allows(&self, case: &Case, part: Part) -> bool {
        case.got(part).is_none() || self.model.predict(&case.game, part).explains(case.got(part))
    }
}

/// Of the suspects that are `tried`, those of fewest mistakes that allow every answer to these parts.
pub(super) fn fitting(
    cases: &[Case],
    parts: &[Part],
    tried: impl Fn(&Suspect) -> bool,
) -> Vec<Suspect> {
    let mut answers: Vec<_> =
        parts.iter().flat_map(|&part| cases.iter().map(move |case| (case, part))).collect();
    // A wrong number rules out nearly every suspect, and a small game does so soonest.
    answers.sort_by_key(|&(case, part)| {
        (!case.is_wrong(part), is_blank(case.got(part)), case.boards())
    });
    // Edits that overwrite each other make a model that has been seen before.
    let mut seen = HashSet::from([RIGHT]);
    let mut suspects = vec![Suspect::innocent()];
    let model = |it: &Suspect| if let &[part] = parts { it.model.in_part(part) } else { it.model };
    for _ in 0..MOST_MISTAKES {
        let longer = suspects.into_iter().flat_map(Suspect::with_one_more);
        suspects = longer.filter(|suspect| tried(suspect) && seen.insert(model(suspect))).collect();
        let fits = |it: &&Suspect| answers.iter().all(|&(case, part)| it.allows(case, part));
        let fitting: Vec<_> = suspects.iter().filter(fits).cloned().collect();
        if !fitting.is_empty() {
            return fitting;
        }
    }
    Vec::new()
}
