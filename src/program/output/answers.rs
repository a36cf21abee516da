//! Learns which number in a program's output answers each part, and reads it from then on.

use super::candidate::{Candidate, Sample, number_of, sum_of};
use super::choice::{Choice, Question, choose};
use super::claim::{Claim, Fit, Presented};
use super::places::Place;
use super::reading::Reading;
use super::transcript::Transcript;
use crate::debug::right_answer;
use crate::{Game, Part};
use regex::Regex;
use std::collections::HashSet;
use std::rc::Rc;

/// Where each part's answer stands in the output.
#[derive(Clone, Default)]
pub struct AnswerPlaces([Option<Answer>; 2]);

#[derive(Clone)]
struct Answer {
    source: Source,
    claim: Claim,
    /// Lines that are printed whatever the game. Where the answer is missing, its place can fall on one.
    banners: Rc<HashSet<Rc<str>>>,
}

#[derive(Clone)]
enum Source {
    /// These have all held the same number so far.
    Places(Vec<Place>),
    /// The program prints the sum and the number drawn, and leaves the rest to its owner.
    Factors([Place; 2]),
    /// The first or the second of the pattern's last two numbers, or else its last.
    Pattern(Option<usize>),
}

impl AnswerPlaces {
    pub fn learn(question: Question, samples: &[Sample]) -> Self {
        if let Some(pattern) = question.pattern {
            return Self::by_pattern(question.part, pattern, samples);
        }
        let candidates = Candidate::all(samples);
        let picks = choose(question, &candidates);
        let banners = Rc::new(banners(samples));
        Self(Part::BOTH.map(|part| {
            let pick = picks[part as usize];
            let is_sum = |pick: Choice| pick.candidate.is_winners(part, sum_of);
            let product = pick.is_none_or(is_sum).then(|| factors(&candidates, part)).flatten();
            product.or(pick.map(|Choice { candidate, claim, .. }| Answer {
                source: Source::Places(candidate.places.clone()),
                claim,
                banners: if claim.fit > Fit::Blank { banners.clone() } else { Rc::default() },
            }))
        }))
    }

    fn by_pattern(only: Option<Part>, pattern: &Regex, samples: &[Sample]) -> Self {
        let has_both = only.is_none() || pattern.captures_len() > 2;
        // A pattern that finds one number does not say whose it is, but the second part's answer does.
        let is_second = |sample: &Sample| matches!(&sample.transcript.captured[..], [lone] if lone.value == right_answer(&sample.game, Part::Two));
        let lone_second = only.is_none() && samples.iter().filter(|&s| is_second(s)).count() > 1;
        Self(Part::BOTH.map(|part| {
            if lone_second && part == Part::One {
                return None;
            }
            let source = Source::Pattern((has_both && !lone_second).then_some(part as usize));
            let claim = Claim { presented: Presented::Labelled, fit: Fit::Blank };
            let mut answer = Answer { source, claim, banners: Rc::default() };
            let read = |s: &Sample| {
                Some((answer.read(&s.transcript, None)?.0.value?, right_answer(&s.game, part)))
            };
            let values: Vec<_> = samples.iter().filter_map(read).collect();
            let &(first, _) = values.first()?;
            if values.iter().any(|&(value, right)| value != first || Some(value) == right) {
                answer.claim.fit = Fit::Large;
            }
            (answer.claim.fit > Fit::Blank || first <= 0).then_some(answer)
        }))
    }

    pub fn has(&self, part: Part) -> bool {
        self.0[part as usize].is_some()
    }

    /// Whether anything that is taken for an answer depends on the game.
    pub fn follow_the_game(&self) -> bool {
        self.0.iter().flatten().any(|answer| answer.claim.fit > Fit::Blank)
    }

    /// Whether they fit the games too well to be a timing or other noise.
    pub fn are_beyond_doubt(&self) -> bool {
        let is_sure =
            |answer: &Answer| matches!(answer.claim.fit, Fit::Blank | Fit::Explained | Fit::Right);
        self.0.iter().flatten().all(is_sure)
    }

    /// The part of a lone answer, if nothing but its looks speaks for that part.
    pub fn guess(&self) -> Option<Part> {
        let (part, claim) = match &self.0 {
            [Some(answer), None] => (Part::One, answer.claim),
            [None, Some(answer)] => (Part::Two, answer.claim),
            _ => return None,
        };
        (claim.presented != Presented::Labelled && claim.fit < Fit::Explained).then_some(part)
    }

    pub fn swap_parts(&mut self) {
        self.0.reverse();
    }

    /// Takes from `other` the parts that these lack, if they are in lines that `usual` lacks too.
    pub fn complete_with(&mut self, other: Self, usual: &Transcript) {
        let is_new = |Answer { source, claim, .. }: &Answer| match source {
            Source::Places(places) => {
                claim.fit >= Fit::Explained && usual.numbers.find(places[0]).is_none()
            }
            Source::Factors(_) | Source::Pattern(_) => true,
        };
        for (answer, other) in self.0.iter_mut().zip(other.0) {
            *answer = answer.take().or(other.filter(is_new));
        }
    }

    pub fn read(&self, game: &Game, transcript: &Transcript) -> [Option<Reading>; 2] {
        let right = Part::BOTH.map(|part| right_answer(game, part));
        let read = |part: usize| self.0[part].as_ref()?.read(transcript, right[part]);
        let (mut one, mut two) = (read(0), read(1));
        let is_wrong = |found: &Option<(Reading, _)>, part: usize| {
            found.as_ref().is_some_and(|(reading, _)| reading.value != right[part])
        };
        // Where an answer is missing, its place can fall on the other part's.
        let is_shared =
            matches!((&one, &two), (Some((_, Some(one))), Some((_, Some(two)))) if one == two);
        // What a program had only mentioned before it crashed was not its answer.
        let is_mentioned = self.0[1].as_ref().is_some_and(|Answer { claim, .. }| {
            claim.presented == Presented::InLog
                || claim.presented != Presented::Labelled && claim.fit == Fit::Blank
        });
        if is_wrong(&two, 1) && (is_shared || is_mentioned && transcript.crashed()) {
            two = None;
        } else if is_wrong(&one, 0) && is_shared {
            one = None;
        }
        [one, two].map(|found| Some(found?.0))
    }
}

impl Answer {
    /// With the number's index in the output, if it is one number there.
    fn read(
        &self,
        transcript: &Transcript,
        right: Option<i128>,
    ) -> Option<(Reading, Option<usize>)> {
        let numbers = &transcript.numbers;
        let at = |place: &Place| {
            let index = numbers.find(*place)?;
            let printed = &numbers.all[index];
            Some((
                Reading {
                    value: printed.number.value,
                    line: printed.line.to_string(),
                    is_product: false,
                },
                Some(index),
            ))
        };
        match &self.source {
            Source::Places(places) => {
                let is_right = |(reading, _): &(Reading, _)| reading.value == right;
                let trusted =
                    places.iter().filter(|place| !place.is_vague() || places[0].is_vague());
                // A line is kept only in part, so one that starts like a banner may be none.
                let is_news = |(reading, _): &(Reading, _)| {
                    !self.banners.contains(&*reading.line) || reading.line.ends_with("...")
                };
                places
                    .iter()
                    .filter_map(at)
                    .find(is_right)
                    .or_else(|| trusted.filter_map(at).find(is_news))
            }
            Source::Factors([sum, number]) => {
                let ((sum, _), (number, _)) = (at(sum)?, at(number)?);
                let value = sum.value?.checked_mul(number.value?);
                let line = if sum.line == number.line {
                    sum.line
                } else {
                    sum.line + " ... " + &number.line
                };
                Some((Reading { value, line, is_product: true }, None))
            }
            Source::Pattern(Some(index)) => Some((transcript.captured.get(*index)?.clone(), None)),
            Source::Pattern(None) => Some((transcript.captured.last()?.clone(), None)),
        }
    }
}

fn factors(candidates: &[Candidate], part: Part) -> Option<Answer> {
    let place = |what| {
        let holding = candidates.iter().filter(|c| c.order.len() > 1 && c.is_winners(part, what));
        holding.map(|candidate| candidate.places[0]).min()
    };
    let source = Source::Factors([place(sum_of)?, place(number_of)?]);
    Some(Answer {
        source,
        claim: Claim { presented: Presented::InPassing, fit: Fit::Right },
        banners: Rc::default(),
    })
}

fn banners(samples: &[Sample]) -> HashSet<Rc<str>> {
    let lines = |sample: &Sample| -> HashSet<_> {
        let numbers = sample.transcript.numbers.all.iter();
        numbers.filter(|it| it.number.value > Some(0)).map(|it| it.line.clone()).collect()
    };
    let shared = samples.iter().map(lines).reduce(|all, lines| &all & &lines);
    shared.filter(|_| samples.len() > 1).unwrap_or_default()
}
