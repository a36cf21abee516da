//! Learns where each part's answer stands in the output, and reads it from any run.

use super::candidates::{Compared, Kind, Place, Rule, Sample, compare};
use super::choice::{Question, choose};
use super::doubt::{self, Doubt, Miss};
use super::factors::{may_hold_a_product, number_beside_sum};
use super::most;
use super::scan::Number;
use super::transcript::Transcript;
use crate::debug::{is_blank, right_answer};
use crate::{Game, Part};
use regex::Regex;
use std::collections::HashSet;

/// What was taken for an answer, and the line that it stood on.
#[derive(Clone, Debug)]
pub struct Reading {
    /// `None` for a word such as `NaN`.
    pub value: Option<i128>,
    pub line: String,
    /// The line has only the two factors.
    pub is_product: bool,
}

/// Where each part's answer stands in the output.
#[derive(Default)]
pub struct Answers {
    sources: [Option<Source>; 2],
    /// Something that could be an answer depends on the game.
    pub follow_the_game: bool,
    /// The part that a lone answer is taken for, though nothing speaks for it.
    pub guess: Option<Part>,
    pub doubt: Option<Doubt>,
}

enum Source {
    /// There are several if the words before the answer differ from game to game.
    Places(HashSet<Place>),
    Product {
        sum: HashSet<Place>,
        number: Place,
    },
    /// The first or the second of the last two numbers that the user's pattern captures.
    Captured(usize),
    LastCaptured,
}

impl Answers {
    pub fn learn(question: Question, samples: &[Sample]) -> Self {
        if let Some(pattern) = question.pattern {
            return Self::by_pattern(question.part, pattern, samples);
        }
        let runs = compare(samples);
        let picks = choose(question, &runs);
        let mut answers = Self {
            follow_the_game: runs
                .iter()
                .flatten()
                .any(|it| it.rule.is_some() && it.kind != Kind::Blank),
            ..Self::default()
        };
        for part in Part::BOTH {
            let Some(pick) = &picks[part as usize] else { continue };
            if pick.is_guess {
                answers.guess = Some(part);
            }
            answers.sources[part as usize] = Some(match number_beside_sum(pick, part, &runs) {
                Some(number) => {
                    if most(&runs, |run| may_hold_a_product(run)) {
                        answers.doubt = Some(Doubt::AnotherNumber);
                    }
                    Source::Product { sum: pick.places(), number }
                }
                None => Source::Places(pick.places()),
            });
            if let Some(example) = pick.numbers().next() {
                let (line, rule) = (&example.number.line, pick.rule);
                log::debug!("rule {rule:?} takes {} for part {part}, from {line:?}", example.value);
            }
        }
        for part in question.parts() {
            let misses = answers.misses(part, samples, &runs);
            answers.doubt = answers.doubt.or(doubt::about(part, &picks, &runs, &misses));
        }
        // A log of scores is printed, and neither of its ends resembles an answer.
        if picks.iter().all(Option::is_none)
            && runs.iter().flatten().any(|it| it.rule == Some(Rule::EndOfLog))
        {
            answers.doubt = Some(Doubt::AnotherNumber);
        }
        log_numbers(runs.first().map_or(&[], Vec::as_slice));
        answers
    }

    fn by_pattern(only: Option<Part>, pattern: &Regex, samples: &[Sample]) -> Self {
        // A pattern that finds one number does not say whose it is, but part 2's right answer does.
        let lone_seconds = samples.iter().filter(|sample| match &sample.transcript.captured[..] {
            [lone] => lone.value == right_answer(&sample.game, Part::Two),
            _ => false,
        });
        let sources = match only {
            None if lone_seconds.count() > 1 => [None, Some(Source::LastCaptured)],
            Some(_) if pattern.captures_len() <= 2 => {
                Part::BOTH.map(|_| Some(Source::LastCaptured))
            }
            _ => [0, 1].map(|index| Some(Source::Captured(index))),
        };
        let mut answers = Self { sources, ..Self::default() };
        for part in Part::BOTH {
            let values: Vec<_> = samples
                .iter()
                .filter_map(|it| answers.values(&it.game, &it.transcript)[part as usize])
                .collect();
            let is_fixed = values.len() > 1 && values.iter().all(|&value| value == values[0]);
            let is_blank = values.iter().all(|&value| is_blank(Some(value)));
            answers.follow_the_game |= !is_fixed && !is_blank;
            if values.is_empty() || is_fixed && !is_blank {
                answers.sources[part as usize] = None;
            }
        }
        answers
    }

    /// A run that crashed before its answer is left out, since that is no fault of the reading.
    fn misses<'a>(
        &self,
        part: Part,
        samples: &[Sample],
        runs: &'a [Vec<Compared>],
    ) -> Vec<Miss<'a>> {
        let mut misses = Vec::new();
        for (Sample { game, transcript, .. }, run) in samples.iter().zip(runs) {
            let Some(right) = right_answer(game, part) else { continue };
            match &self.read(game, transcript)[part as usize] {
                Some(reading) if reading.value == Some(right) => {}
                Some(reading) => misses.push(Miss { right, line: reading.line.clone(), run }),
                None if transcript.failed() => {}
                None => misses.push(Miss { right, line: String::new(), run }),
            }
        }
        misses
    }

    pub fn has(&self, part: Part) -> bool {
        self.sources[part as usize].is_some()
    }

    pub fn values(&self, game: &Game, transcript: &Transcript) -> [Option<i128>; 2] {
        self.read(game, transcript).map(|reading| reading?.value)
    }

    pub fn read(&self, game: &Game, transcript: &Transcript) -> [Option<Reading>; 2] {
        let [one, two] = Part::BOTH.map(|part| self.read_part(part, transcript));
        let is_second =
            |it: &Reading| self.has(Part::Two) && it.value == right_answer(game, Part::Two);
        match (one, two) {
            // Where part 1 is missing, part 2's answer can move up into its place.
            (Some(one), None) if is_second(&one) => [None, Some(one)],
            // A run that was stopped never got to its last answer.
            (one, _) if transcript.was_stopped() => [one.filter(|_| self.has(Part::Two)), None],
            (one, two) => [one, two],
        }
    }

    fn read_part(&self, part: Part, transcript: &Transcript) -> Option<Reading> {
        match self.sources[part as usize].as_ref()? {
            Source::Places(places) => {
                let Number { value, line, .. } = self.find(places, part, transcript)?;
                Some(Reading { value: *value, line: line.clone(), is_product: false })
            }
            Source::Product { sum, number } => {
                let sum = self.find(sum, part, transcript)?;
                let number = transcript.numbers.iter().find(|it| number.holds(it))?;
                let mut line = sum.line.clone();
                if number.line != line {
                    line = format!("{line} ... {}", number.line);
                }
                Some(Reading {
                    value: sum.value?.checked_mul(number.value?),
                    line,
                    is_product: true,
                })
            }
            Source::Captured(index) => transcript.captured.get(*index).cloned(),
            Source::LastCaptured => transcript.captured.last().cloned(),
        }
    }

    /// Part 1 takes the first number at any of its places. Part 2 takes the last, unless part 1 has.
    fn find<'a>(
        &self,
        places: &HashSet<Place>,
        part: Part,
        run: &'a Transcript,
    ) -> Option<&'a Number> {
        let mut found = run.numbers.iter().filter(|it| places.iter().any(|place| place.holds(it)));
        if part == Part::One {
            return found.next();
        }
        let last = found.next_back()?;
        let first = match &self.sources[0] {
            Some(Source::Places(places)) => self.find(places, Part::One, run),
            _ => None,
        };
        if first.is_some_and(|first| std::ptr::eq(first, last)) { None } else { Some(last) }
    }
}

fn log_numbers(run: &[Compared]) {
    for it in run.iter().filter(|it| it.kind != Kind::Count && !it.is_in_log) {
        let (value, line, kind) = (it.value, &it.number.line, it.kind);
        match it.rule {
            Some(rule) => {
                log::debug!("  {value} in {line:?} is {kind:?}, and falls under {rule:?}")
            }
            None => log::debug!("  {value} in {line:?} is {kind:?}, and is set aside"),
        }
    }
}
