//! Learns which number in a program's output answers each part, and reads it from then on.

use super::claim::{Claim, Evidence, Other, is_predicted, other_than, right_answer, varies};
use super::numbers::{Numbers, Place};
use super::program::Run;
use regex::Regex;
use squid_bingo::{Game, Part};
use std::collections::{BTreeSet, HashSet};

/// A number that was taken for an answer, and the line that it stood on.
#[derive(Clone)]
pub struct Reading {
    pub value: i128,
    pub line: String,
}

pub struct Answers {
    pattern: Option<Regex>,
    parts: Vec<Part>,
    /// For each part, the places that have held its answer in every output so far.
    places: [Vec<Place>; 2],
    /// The numbers in the first output. Met again, they owe nothing to the game.
    familiar: HashSet<i128>,
    /// Whether anything that is taken for an answer depends on the game.
    pub follow_the_game: bool,
}

struct Sample<'a> {
    game: &'a Game,
    numbers: Numbers<'a>,
}

impl Answers {
    pub fn learn(pattern: Option<Regex>, parts: &[Part], runs: &[(&Game, &Run)]) -> Self {
        let samples: Vec<_> =
            runs.iter().map(|&(game, run)| Sample { game, numbers: Numbers::of(run) }).collect();
        let familiar = samples[0].numbers.all.iter().map(|number| number.value).collect();
        let (parts, places) = (parts.to_vec(), Default::default());
        let mut this =
            Self { pattern, parts: parts.clone(), places, familiar, follow_the_game: false };
        // A traceback is full of numbers, none of them offered as an answer.
        let all_crashed = runs.iter().all(|(_, run)| run.crashed());
        let least = if all_crashed { Claim::Explained } else { Claim::Constant };
        // Twice, since what is known of one part helps to place the other.
        for &part in parts.iter().chain(&parts) {
            this.follow_the_game |= if this.pattern.is_some() {
                let read = |&(game, run)| Some((game, this.by_pattern(run, part)?.value));
                let played = runs.iter().filter_map(read);
                varies(played.clone()) || is_predicted(played, part)
            } else {
                this.learn_part(part, &samples, least) > Some(Claim::Constant)
            };
        }
        this
    }

    pub fn has_place(&self, part: Part) -> bool {
        self.pattern.is_some() || !self.places[part as usize].is_empty()
    }

    /// Settles on the place with the best claim, and on all others that lead to the same numbers.
    fn learn_part(&mut self, part: Part, samples: &[Sample], least: Claim) -> Option<Claim> {
        let candidates: BTreeSet<_> =
            samples.iter().flat_map(|s| s.numbers.places.keys()).collect();
        let indices = |place| Vec::from_iter(samples.iter().map(|s| s.numbers.places.get(place)));
        let others = &self.places[other_than(part) as usize];
        let shapes: Vec<_> =
            samples.iter().filter_map(|s| Some(s.numbers.at(*others.first()?)?.shape)).collect();
        let is_checked = self.parts.len() > 1;

        let ranked = candidates.iter().filter_map(|&place| {
            let evidence =
                Evidence(samples.iter().map(|s| (s.game, s.numbers.at(*place))).collect());
            let other =
                Other { is_checked, is_this_place: others.contains(place), shapes: &shapes };
            let claim = evidence.claim(part, &other).filter(|&claim| claim >= least)?;
            let found: Vec<_> = indices(place).into_iter().flatten().collect();
            // With nothing else to go on, part 1 is the earlier number and part 2 the later.
            let order =
                found[0].cast_signed() * if part == Part::One && is_checked { -1 } else { 1 };
            Some((claim, evidence.hits(part), found.len(), !place.is_vague(), order, place))
        });
        let best = ranked.max();
        let best_indices = best.map(|(.., place)| indices(place));
        self.places[part as usize] = candidates
            .iter()
            .filter(|place| Some(indices(place)) == best_indices)
            .map(|place| **place)
            .collect();
        best.map(|(claim, ..)| claim)
    }

    pub fn read(&mut self, game: &Game, run: &Run) -> [Option<Reading>; 2] {
        if self.pattern.is_some() {
            return Part::BOTH.map(|part| self.by_pattern(run, part));
        }
        let numbers = Numbers::of(run);
        Part::BOTH.map(|part| {
            // Some mistakes leave a part unanswered on all but a few games.
            if self.parts.contains(&part) && !self.has_place(part) {
                let mut news = Numbers::of(run);
                news.places.retain(|_, index| !self.familiar.contains(&news.all[*index].value));
                self.learn_part(part, &[Sample { game, numbers: news }], Claim::Explained);
            }
            let places = &mut self.places[part as usize];
            let is_right =
                |place: &Place| numbers.at(*place).map(|n| n.value) == right_answer(game, part);
            let right = places.iter().any(is_right);
            if right {
                places.retain(is_right);
            }
            let only_vague = places.iter().all(|place| place.is_vague());
            let mut trusted =
                places.iter().filter(|place| right || only_vague || !place.is_vague());
            let number = trusted.find_map(|&place| numbers.at(place))?;
            Some(Reading { value: number.value, line: number.line.into() })
        })
    }

    /// The last number captured, or for part 1 of two the one before it.
    fn by_pattern(&self, run: &Run, part: Part) -> Option<Reading> {
        let pattern = self.pattern.as_ref()?;
        let captured = |text: &str| -> Vec<Reading> {
            let skipped = usize::from(pattern.captures_len() > 1);
            let groups = pattern
                .captures_iter(text)
                .flat_map(|found| found.iter().skip(skipped).flatten().collect::<Vec<_>>());
            let reading = |group: regex::Match| {
                let start = text[..group.start()].rfind('\n').map_or(0, |newline| newline + 1);
                let line = text[start..].lines().next()?.chars().take(200).collect();
                Some(Reading {
                    value: group.as_str().replace([',', '_', ' '], "").parse().ok()?,
                    line,
                })
            };
            let groups: Vec<_> = groups.collect();
            groups[groups.len().saturating_sub(2)..].iter().copied().filter_map(reading).collect()
        };
        let mut found = Some(captured(&run.stdout))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| captured(&run.stderr));
        let has_both = self.parts.len() > 1 || pattern.captures_len() > 2;
        if has_both { found.into_iter().nth(part as usize) } else { found.pop() }
    }
}
