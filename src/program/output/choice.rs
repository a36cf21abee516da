//! Tries the rules in order, and gives the numbers that they find to the two parts.
//!
//! 1. A number under a part's label belongs to that part. A label holds until the next label.
//! 2. Two numbers that follow the same word, or no word, are parts 1 and 2, in that order.
//! 3. Any other number belongs to the part that it resembles. It resembles a part if it is often
//!    that part's answer, has one of its factors, or is what a common mistake gives.
//! 4. If only one part has an answer so far, the rules look for the other part's.
//! 5. For a lone number that resembles neither part, the part is guessed.
//!
//! No number is picked for being right. The right answers only help to say which part a number
//! without a label is meant for.

use super::candidates::{Compared, Kind, Place, Rule};
use super::most;
use super::scan::Intro;
use crate::Part;
use crate::debug::resembles;
use regex::Regex;
use std::collections::HashSet;

/// So many games vote on which part a number is meant for.
const VOTERS: usize = 15;
const FEWEST_VOTES: usize = 2;
/// Any number can get so many votes by chance.
const VOTES_BY_CHANCE: usize = 2;

/// What is known beforehand of what the program answers.
#[derive(Clone, Copy, Default)]
pub struct Question<'a> {
    /// The user says that it answers this part.
    pub part: Option<Part>,
    /// Its file's name speaks of this part.
    pub hint: Option<Part>,
    pub pattern: Option<&'a Regex>,
}

impl Question<'_> {
    pub fn parts(self) -> Vec<Part> {
        self.part.map_or(Part::BOTH.into(), |part| vec![part])
    }

    fn expected_part(self) -> Option<Part> {
        self.part.or(self.hint)
    }
}

/// The numbers that one rule finds in each run.
type Found<'a> = Vec<Vec<&'a Compared<'a>>>;

/// The number that is taken for one part's answer, in each run that has one.
#[derive(Clone)]
pub struct Pick<'a> {
    pub rule: Rule,
    pub runs: Vec<Option<&'a Compared<'a>>>,
    /// Nothing says which part it is meant for.
    pub is_guess: bool,
}

pub type Picks<'a> = [Option<Pick<'a>>; 2];

pub fn choose<'a>(question: Question, runs: &'a [Vec<Compared>]) -> Picks<'a> {
    let mut picks = by_labels(question, runs);
    for rule in Rule::ALL {
        if picks.iter().all(Option::is_none) {
            picks = without_labels(question, rule, found_by(rule, runs, |_, _| true));
        }
    }
    let Some(missing) = missing_part(&picks) else { return picks };
    let Some(known) = &picks[missing.other() as usize] else { return picks };
    if let Some(other) = other_answer(question, known, missing, runs) {
        picks[missing as usize] = Some(other);
    } else if question.part == Some(missing)
        && known.numbers().all(|it| it.number.style.part.is_none())
    {
        // The user has said which part a lone number answers. Only a label can overrule that.
        picks.reverse();
    }
    picks
}

/// Each part takes what the earliest rule finds under its label.
fn by_labels<'a>(question: Question, runs: &'a [Vec<Compared>]) -> Picks<'a> {
    let picks = Part::BOTH.map(|part| {
        Rule::ALL.into_iter().find_map(|rule| {
            Pick::new(rule, &found_by(rule, runs, |_, it| it.number.style.part == Some(part)), part)
        })
    });
    // People copy their part 1 program to write part 2, and leave the label as it is.
    match question.expected_part() {
        Some(expected) if picks[expected as usize].is_none() => [None, None],
        _ => picks,
    }
}

/// Looks for this part's answer, given the other part's. Part 1 must be printed before part 2.
fn other_answer<'a>(
    question: Question,
    known: &Pick,
    part: Part,
    runs: &'a [Vec<Compared>],
) -> Option<Pick<'a>> {
    if known.is_guess {
        return None;
    }
    let taken = known.places();
    let mut rules = Rule::ALL.into_iter().filter(|&rule| match rule {
        // A program that is named for one part may log something like the other's answer.
        Rule::EndOfLog => question.hint != Some(part.other()),
        // Beside a score, a small number is only a step towards it.
        Rule::AnyOther => known.rule == Rule::AnyOther,
        _ => true,
    });
    rules.find_map(|rule| {
        let found = found_by(rule, runs, |index, it| match known.runs[index] {
            _ if it.is_in_log && it.number.is_labelled_on_its_line(part.other()) => false,
            Some(other) => {
                it.value != other.value && (it.order < other.order) == (part == Part::One)
            }
            None => !taken.contains(&it.place),
        });
        let pick = Pick::new(rule, &found, part)?;
        let is_expected = question.expected_part() == Some(part);
        (pick.is_like(part) && (is_expected || !pick.ends_a_log_with_zero())).then_some(pick)
    })
}

fn missing_part(picks: &Picks) -> Option<Part> {
    match picks {
        [None, Some(_)] => Some(Part::One),
        [Some(_), None] => Some(Part::Two),
        _ => None,
    }
}

/// `is_wanted` is given the run's index too. A factor counts only if the rule finds nothing else.
fn found_by<'a>(
    rule: Rule,
    runs: &'a [Vec<Compared>],
    is_wanted: impl Fn(usize, &Compared) -> bool,
) -> Found<'a> {
    let mut found: Found = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        found.push(run.iter().filter(|it| it.rule == Some(rule) && is_wanted(index, it)).collect());
    }
    if found.iter().flatten().any(|it| it.kind != Kind::Factor) {
        for run in &mut found {
            run.retain(|it| it.kind != Kind::Factor);
        }
    }
    found
}

/// Gives the numbers that a rule finds to both parts if they are a pair. Otherwise it gives one of
/// them to the part that it resembles, or failing that, guesses.
/// A guess must be printed on most games.
fn without_labels<'a>(question: Question, rule: Rule, mut found: Found<'a>) -> Picks<'a> {
    let printing: Vec<_> = found.iter().filter(|run| !run.is_empty()).collect();
    let ending_well: Vec<_> =
        printing.iter().filter(|run| !run[0].sample.transcript.failed()).collect();
    if most(&printing, |run| are_a_pair(run)) || most(&ending_well, |run| are_a_pair(run)) {
        // In a run that prints only one of the two, there is no telling which that is.
        for run in found.iter_mut().filter(|run| run.len() < 2) {
            run.clear();
        }
        return Part::BOTH.map(|part| Pick::new(rule, &found, part));
    }
    let expected = question.expected_part();
    let order = if expected == Some(Part::Two) { [Part::Two, Part::One] } else { Part::BOTH };
    let mut picks = [None, None];
    for part in order {
        if let Some(pick) = Pick::new(rule, &found, part)
            && pick.is_like(part)
            && pick.numbers().any(|it| it.kind != Kind::Blank)
        {
            picks[part as usize] = Some(pick);
            return picks;
        }
    }
    if let Some(pick) = Pick::new(rule, &found, Part::One)
        && !pick.numbers().any(|it| it.is_in_log)
        && most(&pick.runs, Option::is_some)
    {
        // Most lone answers are to part 1.
        let is_second = pick.votes(Part::Two) > pick.votes(Part::One) + VOTES_BY_CHANCE;
        let likelier = if is_second { Part::Two } else { Part::One };
        picks[expected.unwrap_or(likelier) as usize] = Some(Pick { is_guess: true, ..pick });
    }
    picks
}

/// Whether these are two numbers that are printed alike, and not one answer printed twice.
fn are_a_pair(run: &[&Compared]) -> bool {
    let [first, .., last] = run else { return false };
    let are_of_a_size = first.kind == last.kind || last.kind == Kind::Blank;
    (first.value != last.value || first.kind == Kind::Blank)
        && first.number.style.word == last.number.style.word
        && (are_of_a_size || first.number.style.intro != Intro::Nothing)
        && !first.is_in_log
}

impl<'a> Pick<'a> {
    /// Of several numbers, part 1 takes the first and part 2 the last.
    fn new(rule: Rule, found: &Found<'a>, part: Part) -> Option<Self> {
        let ends = found.iter().map(|run| if part == Part::One { run.first() } else { run.last() });
        let runs: Vec<_> = ends.map(|end| end.copied()).collect();
        runs.iter().any(Option::is_some).then_some(Self { rule, runs, is_guess: false })
    }

    pub fn numbers(&self) -> impl Iterator<Item = &'a Compared<'a>> {
        self.runs.iter().flatten().copied()
    }

    pub fn places(&self) -> HashSet<Place> {
        self.numbers().map(|it| it.place).collect()
    }

    /// A program for part 1 that fails to stop prints scores until every number is marked.
    /// So a 0 at the end of a log is no sign that part 2 was attempted.
    fn ends_a_log_with_zero(&self) -> bool {
        most(&Vec::from_iter(self.numbers()), |it| it.is_in_log && it.value == 0)
    }

    /// Whether its numbers resemble answers to this part on a third of the games, and resemble
    /// answers to the other part less often.
    fn is_like(&self, part: Part) -> bool {
        let (votes, voters) = (self.votes(part), self.numbers().take(VOTERS).count());
        votes >= FEWEST_VOTES && 3 * votes >= voters && votes > self.votes(part.other())
    }

    fn votes(&self, part: Part) -> usize {
        self.numbers().take(VOTERS).filter(|it| resembles(&it.sample.game, part, it.value)).count()
    }
}
