//! Compares the outputs for several games, to find the numbers that could be answers.

use super::LARGEST_COUNT;
use super::scan::{Intro, KEPT, Number, Position, Style};
use super::transcript::Transcript;
use crate::debug::{is_blank, right_answer};
use crate::{Game, Part};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Unmarked sums are at most this.
const LARGEST_SUM: u128 = 2500;
/// More candidates than this in one style are a log.
const MOST_OUTSIDE_A_LOG: usize = 4;

/// A game, and what the program printed for it.
pub struct Sample {
    pub game: Game,
    pub transcript: Rc<Transcript>,
    /// What it printed when it was given the same game again.
    pub again: Option<Rc<Transcript>>,
}

/// The rules that find an answer, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    AfterLabel,
    AfterScoreWord,
    AloneOrLarge,
    EndOfLog,
    AnyOther,
}

impl Rule {
    pub const ALL: [Self; 5] = [
        Self::AfterLabel,
        Self::AfterScoreWord,
        Self::AloneOrLarge,
        Self::EndOfLog,
        Self::AnyOther,
    ];

    pub fn after(intro: Intro) -> Option<Self> {
        match intro {
            Intro::Label => Some(Self::AfterLabel),
            Intro::ScoreWord => Some(Self::AfterScoreWord),
            Intro::Nothing => None,
        }
    }
}

/// Finds the same number again in the output for another game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    /// After so many numbers in this style.
    FromTop(Style, usize),
    /// Before so many numbers in this style.
    FromBottom(Style, usize),
}

impl Place {
    pub fn holds(self, number: &Number) -> bool {
        self == Self::FromTop(number.style, number.before)
            || self == Self::FromBottom(number.style, number.after)
    }
}

/// A number of one run, and what the other runs say about its place.
pub struct Compared<'a> {
    pub sample: &'a Sample,
    pub number: &'a Number,
    pub value: i128,
    /// Its index among the run's numbers.
    pub order: usize,
    pub place: Place,
    pub kind: Kind,
    /// The rule that takes it. `None` if it is set aside.
    pub rule: Option<Rule>,
    pub is_in_log: bool,
}

/// What one place holds over all the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It changes when the same game is run again, as a timing does.
    Noise,
    /// It is the same on every game, as the answer to the puzzle's example is.
    Fixed,
    /// It is always 0 or -1, which programs print when they have no answer.
    Blank,
    /// It is usually no larger than a draw.
    Count,
    /// It is small, and divides a score. So it is most likely an unmarked sum.
    Factor,
    Small,
    /// It is often larger than any unmarked sum.
    Large,
}

/// The numbers of each sample.
pub fn compare(samples: &[Sample]) -> Vec<Vec<Compared<'_>>> {
    let all_numbers = samples.iter().flat_map(|sample| &sample.transcript.numbers);
    let long: HashSet<Style> =
        all_numbers.filter(|number| number.before >= KEPT).map(|number| number.style).collect();
    let mut history: HashMap<Place, Vec<(&Sample, &Number)>> = HashMap::new();
    for sample in samples {
        for number in &sample.transcript.numbers {
            history.entry(place_of(number, &long)).or_default().push((sample, number));
        }
    }
    let kinds: HashMap<Place, Kind> =
        history.iter().map(|(&place, seen)| (place, kind_of(place, seen))).collect();

    let mut runs = Vec::new();
    let mut logs = HashSet::new();
    for sample in samples {
        let mut run = Vec::new();
        let mut counts: HashMap<Style, usize> = HashMap::new();
        for (order, number) in sample.transcript.numbers.iter().enumerate() {
            let Some(value) = number.value else { continue };
            let place = place_of(number, &long);
            let kind = kinds[&place];
            // A count that is printed again and again may simply end at 0.
            let is_countdown =
                kind == Kind::Blank && long.contains(&number.style) && !number.style.is_offered();
            let rule = if is_countdown { None } else { rule_for(kind, number) };
            *counts.entry(number.style).or_default() += usize::from(rule.is_some());
            run.push(Compared {
                sample,
                number,
                value,
                order,
                place,
                kind,
                rule,
                is_in_log: false,
            });
        }
        logs.extend(
            counts.into_iter().filter(|(_, count)| *count > MOST_OUTSIDE_A_LOG).map(|it| it.0),
        );
        runs.push(run);
    }
    for it in runs.iter_mut().flatten() {
        // A final 0 stays in the log. Otherwise the score before it would be taken for part 2.
        let is_a_final_zero = it.kind == Kind::Blank && it.number.after == 0;
        if (it.rule.is_some() || is_a_final_zero) && logs.contains(&it.number.style) {
            let is_score = it.kind == Kind::Large || is_a_final_zero;
            it.is_in_log = true;
            it.rule = Some(if is_score { Rule::EndOfLog } else { Rule::AnyOther });
        }
    }
    runs
}

/// A style that is printed often is printed a different number of times on each game. So its last
/// numbers are counted from the bottom.
fn place_of(number: &Number, long: &HashSet<Style>) -> Place {
    if long.contains(&number.style) && number.after <= number.before {
        Place::FromBottom(number.style, number.after)
    } else {
        Place::FromTop(number.style, number.before)
    }
}

fn kind_of(place: Place, seen: &[(&Sample, &Number)]) -> Kind {
    let values: Vec<(&Sample, i128)> =
        seen.iter().filter_map(|&(sample, number)| Some((sample, number.value?))).collect();
    let telling: Vec<_> = values.iter().filter(|(_, value)| !is_blank(Some(*value))).collect();
    let above = |limit| telling.iter().filter(|(_, value)| value.unsigned_abs() > limit).count();
    let factors = || telling.iter().filter(|(sample, value)| is_factor(sample, *value)).count();
    if seen.iter().any(|&(sample, number)| is_noise(place, sample, number)) {
        Kind::Noise
    } else if telling.is_empty() {
        Kind::Blank
    } else if values.len() > 1 && values.iter().all(|(_, value)| *value == values[0].1) {
        Kind::Fixed
    } else if 4 * above(LARGEST_COUNT) < 3 * telling.len() {
        Kind::Count
    } else if 5 * above(LARGEST_SUM) >= telling.len() {
        Kind::Large
    } else if 2 * factors() > telling.len() {
        Kind::Factor
    } else {
        Kind::Small
    }
}

fn is_noise(place: Place, sample: &Sample, number: &Number) -> bool {
    // What a program calls its answer stays its answer, even if it changes from run to run.
    match &sample.again {
        Some(again) if again.ending == sample.transcript.ending && !number.style.is_offered() => {
            !again.numbers.iter().any(|it| place.holds(it) && it.value == number.value)
        }
        _ => false,
    }
}

/// Whether this value times some draw is a right answer, or is printed too.
fn is_factor(sample: &Sample, value: i128) -> bool {
    let right = Part::BOTH.into_iter().filter_map(|part| right_answer(&sample.game, part));
    let printed = sample.transcript.numbers.iter().filter_map(|number| number.value);
    right.chain(printed).any(|score| score % value == 0 && (2..100).contains(&(score / value)))
}

fn rule_for(kind: Kind, number: &Number) -> Option<Rule> {
    let style = number.style;
    match kind {
        Kind::Noise | Kind::Fixed | Kind::Count => None,
        Kind::Blank if style.is_in_list() => None,
        Kind::Factor if !style.is_offered() => Some(Rule::AnyOther),
        _ if style.intro != Intro::Nothing => Rule::after(style.intro),
        Kind::Large => Some(Rule::AloneOrLarge),
        Kind::Blank | Kind::Small if style.position == Position::Alone => Some(Rule::AloneOrLarge),
        // Among other words, a 0 is usually a count. On a line with a label, it may be the answer.
        Kind::Blank if !number.has_a_label_on_its_line() => None,
        Kind::Blank | Kind::Small | Kind::Factor => Some(Rule::AnyOther),
    }
}
