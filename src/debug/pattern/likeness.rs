//! Builds the solver that answers most like a program, out of known mistakes and rarer quirks.
//!
//! Unlike a cause, it need not give every answer, so one fault that nobody has foreseen does not
//! hide the others. Each edit must pay for itself with answers that nothing else gives.

use super::quirks::{Edit, IN_THE_READING, IN_THE_RULES};
use super::{MISS, SCORES, share};
use crate::debug::case::Case;
use crate::debug::cause::listed;
use crate::debug::model::{Model, RIGHT};
use crate::debug::playthrough::Prediction;
use crate::debug::scores::is_blank;
use crate::debug::{Mistake, right_answer};
use crate::{Game, Part};
use std::collections::HashSet;

/// Odds as bits: a million to one.
const CONVINCING: f64 = 20.0;
/// More than one lucky number earns, and far more than the choice among the edits is worth.
const PRICE_OF_AN_EDIT: f64 = 20.0;
/// Missed lines are one edit, and so much each.
const PRICE_OF_A_LINE: f64 = 2.0;
const MOST_STEPS: usize = 6;
/// Every pair of edits is tried. After that, only so many of the best get another.
const KEPT: usize = 6;
/// The search goes by so many wrong answers, and so many right ones.
const SAMPLE: [(bool, usize); 2] = [(true, 24), (false, 48)];
/// A likeness that gives none of the first so many wrong answers is not weighed.
const FIRST_LOOK: usize = 6;

/// A case, with its game as it is and as each misreading has it.
struct Exhibit<'a> {
    case: &'a Case,
    misread: Vec<Game>,
}

#[derive(Clone)]
struct Likeness {
    misreading: Option<usize>,
    model: Model,
    /// Its edits, but for the lines that it misses.
    does: Vec<Does>,
}

#[derive(Clone, Copy)]
enum Does {
    Mistake(&'static Mistake),
    Quirk(&'static str),
}

impl Likeness {
    const INNOCENT: Self = Self { misreading: None, model: RIGHT, does: Vec::new() };

    fn with_one_more(&self) -> impl Iterator<Item = Self> {
        let with = |does| [&self.does[..], &[does]].concat();
        let edited = move |does, edit: Edit| {
            let mut model = self.model;
            edit(&mut model);
            let is_of_lines = (model.rows, model.columns) != (self.model.rows, self.model.columns);
            Self { model, does: if is_of_lines { self.does.clone() } else { with(does) }, ..*self }
        };
        let forms =
            Mistake::all().iter().flat_map(|it| it.forms.iter().map(move |form| (it, form)));
        let mistakes = forms.map(move |(mistake, &form)| edited(Does::Mistake(mistake), form));
        let quirks =
            IN_THE_RULES.iter().map(move |&(words, edit)| edited(Does::Quirk(words), edit));
        let misreadings = IN_THE_READING.iter().enumerate().filter(|_| self.misreading.is_none());
        let misread = misreadings.map(move |(index, &(words, _))| Self {
            misreading: Some(index),
            does: with(Does::Quirk(words)),
            ..*self
        });
        let Model { rows, columns, .. } = self.model;
        let switched =
            (0..5).flat_map(move |line| [(rows ^ 1 << line, columns), (rows, columns ^ 1 << line)]);
        let switched = switched.map(|(rows, columns)| Self {
            model: Model { rows, columns, ..self.model },
            ..self.clone()
        });
        mistakes.chain(quirks).chain(misread).chain(switched)
    }

    fn edits(&self) -> usize {
        self.does.len() + self.model.missed_lines().len().min(1)
    }

    fn price(&self) -> f64 {
        PRICE_OF_AN_EDIT * self.edits() as f64
            + PRICE_OF_A_LINE * self.model.missed_lines().len() as f64
    }

    fn predict(&self, exhibit: &Exhibit, part: Part) -> Prediction {
        let game = self.misreading.map_or(&exhibit.case.game, |index| &exhibit.misread[index]);
        self.model.predict(game, part)
    }

    fn explains(&self, exhibit: &Exhibit, part: Part) -> bool {
        self.predict(exhibit, part).explains(exhibit.case.got(part))
    }

    /// How much likelier it makes the answers than luck does, in bits, less its price.
    fn weight(&self, exhibits: &[&Exhibit], part: Part) -> f64 {
        let share_that = |holds: &dyn Fn(&Case) -> bool| {
            exhibits.iter().filter(|it| holds(it.case)).count() as f64 / exhibits.len() as f64
        };
        let right = share_that(&|case| !case.is_wrong(part));
        let blank = share_that(&|case| is_blank(case.got(part)));
        let bits = |exhibit: &&Exhibit| {
            let prediction = self.predict(exhibit, part);
            if !prediction.explains(exhibit.case.got(part)) {
                // Another fault can spoil an answer, but hardly mend one.
                return if exhibit.case.is_wrong(part) { -MISS } else { -3.0 * MISS };
            }
            let chance = |answer| match answer {
                _ if answer == right_answer(&exhibit.case.game, part) => right,
                _ if is_blank(answer) => blank,
                _ => 1.0 / SCORES,
            };
            let allowed = prediction.answers.iter().copied().map(Some);
            let allowed = allowed.chain(prediction.waiting.then_some(None));
            -allowed.map(chance).sum::<f64>().min(1.0).log2()
        };
        exhibits.iter().map(bits).sum::<f64>() - self.price()
    }

    fn words(&self) -> String {
        let words = |does: &Does| match does {
            Does::Quirk(words) => (*words).to_owned(),
            Does::Mistake(mistake) => {
                let does = mistake.does().trim_start_matches("The program ").trim_end_matches('.');
                format!("{does} ({})", mistake.id())
            }
        };
        let missed = self.model.missed_lines();
        let missed =
            (!missed.is_empty()).then(|| format!("never lets {} win", listed(missed, "or")));
        Vec::from_iter(self.does.iter().map(words).chain(missed)).join("; and ")
    }
}

fn exhibits<'a>(cases: &[&'a Case], part: Part) -> Vec<Exhibit<'a>> {
    let exhibit = |&case: &&'a Case| Exhibit {
        case,
        misread: IN_THE_READING.iter().map(|(_, misread)| misread(&case.game)).collect(),
    };
    let mut exhibits: Vec<_> = cases.iter().map(exhibit).collect();
    // A number says more than a blank, and a small game costs less.
    exhibits.sort_by_key(|it| (is_blank(it.case.got(part)), it.case.boards()));
    exhibits
}

/// The likeness of the greatest weight, if that is convincingly more than a right solver's.
fn closest(exhibits: &[Exhibit], part: Part) -> Option<Likeness> {
    let [wrong, right] = SAMPLE.map(|(is_wrong, most)| {
        Vec::from_iter(exhibits.iter().filter(|it| it.case.is_wrong(part) == is_wrong).take(most))
    });
    let sample = [&wrong[..], &right].concat();
    let mut best = (Likeness::INNOCENT.weight(&sample, part).max(0.0) + CONVINCING, None);
    let mut seen = HashSet::from([(None, RIGHT)]);
    let mut kept = vec![Likeness::INNOCENT];
    for step in 1..=MOST_STEPS {
        let longer = kept.iter().flat_map(Likeness::with_one_more);
        kept = longer.filter(|it| seen.insert((it.misreading, it.model.in_part(part)))).collect();
        let is_promising = |likeness: &&Likeness| {
            wrong.iter().take(FIRST_LOOK).any(|exhibit| likeness.explains(exhibit, part))
        };
        let weighed =
            kept.iter().filter(is_promising).map(|it| (it.weight(&sample, part), it.clone()));
        let mut weighed: Vec<_> = weighed.collect();
        weighed.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        if let Some((weight, likeness)) = weighed.first().filter(|(weight, _)| *weight > best.0) {
            best = (*weight, Some(likeness.clone()));
        } else if step > 2 {
            break;
        }
        if step > 1 {
            kept = weighed.into_iter().take(KEPT).map(|(_, likeness)| likeness).collect();
        }
    }
    best.1
}

/// What a program answers like.
pub(super) struct Portrait {
    pub sentence: String,
    /// How many of the wrong answers it gives.
    pub hits: usize,
    pub has_several_edits: bool,
}

pub(super) fn best(cases: &[&Case], part: Part) -> Option<Portrait> {
    let exhibits = exhibits(cases, part);
    let likeness = closest(&exhibits, part)?;
    let (wrong, right): (Vec<_>, Vec<_>) = exhibits.iter().partition(|it| it.case.is_wrong(part));
    let hits = wrong.iter().filter(|it| likeness.explains(it, part)).count();
    let spoiled = right.iter().filter(|it| !likeness.explains(it, part)).count();
    (3 * hits >= wrong.len() && hits > 8 * spoiled).then(|| {
        let (games, does) = (share(hits, wrong.len()), likeness.words());
        let but = match spoiled {
            0 => String::new(),
            _ => {
                format!(" But that would spoil {} that it gets right.", share(spoiled, right.len()))
            }
        };
        let sentence =
            format!("On {games} that it gets wrong, it answers as though it {does}.{but}");
        Portrait { sentence, hits, has_several_edits: likeness.edits() > 1 }
    })
}

/// The part whose answers these are most like, if either is.
#[cfg(feature = "front-end")]
pub(crate) fn part_answered(answers: &[(Game, Option<i128>)]) -> Option<Part> {
    let [one, two] = Part::BOTH.map(|part| {
        let case =
            |(game, got): &(Game, _)| Case { game: game.clone(), answers: vec![(part, *got)] };
        let cases: Vec<_> = answers.iter().map(case).collect();
        let exhibits = exhibits(&Vec::from_iter(&cases), part);
        let likeness = closest(&exhibits, part).unwrap_or(Likeness::INNOCENT);
        let numbers = exhibits.iter().filter(|it| !is_blank(it.case.got(part)));
        numbers.filter(|it| likeness.explains(it, part)).count()
    });
    (one.abs_diff(two) > 1).then_some(if one > two { Part::One } else { Part::Two })
}
