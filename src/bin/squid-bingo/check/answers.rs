//! Learns which number in a program's output answers each part, and reads it from then on.

use super::numbers::{Number, Numbers, Place};
use super::program::Run;
use regex::Regex;
use squid_bingo::debug::Mistake;
use squid_bingo::{Game, Part};

/// A number that was taken for an answer, and the line that it stood on.
#[derive(Clone)]
pub struct Reading {
    pub value: i128,
    pub line: String,
}

/// The reasons to take a number for the answer, from the weakest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It is labelled as the answer, but is the same for every game.
    Constant,
    /// It changes with the game and is large enough for a score.
    Plausible,
    /// It starts or ends a log, and is right or explained.
    EdgeOfFlood,
    /// It stands where an answer would: on its own, or in a line like the other answer's.
    Beside,
    /// It is sometimes right, or is what a known mistake gives.
    Explained,
    AlwaysRight,
    /// The program calls it the answer, so a right number elsewhere does not excuse it.
    Announced,
    Labelled,
    CalledAndRight,
}

pub struct Answers {
    pattern: Option<Regex>,
    parts: Vec<Part>,
    /// For each part, the places that have held its answer in every output so far.
    places: [Vec<Place>; 2],
    claims: [Option<Claim>; 2],
}

struct Sample<'a> {
    game: &'a Game,
    numbers: Numbers<'a>,
}

pub fn right_answer(game: &Game, part: Part) -> Option<i128> {
    game.outcome().winner(part).map(|winner| winner.score().cast_signed())
}

impl Answers {
    pub fn learn(pattern: Option<Regex>, parts: &[Part], runs: &[(&Game, &Run)]) -> Self {
        let mut this =
            Self { pattern, parts: parts.into(), places: Default::default(), claims: [None; 2] };
        let samples: Vec<_> =
            runs.iter().map(|&(game, run)| Sample { game, numbers: Numbers::of(run) }).collect();
        // A traceback is full of numbers, none of them offered as an answer.
        let all_crashed = runs.iter().all(|(_, run)| run.crashed());
        let least = if all_crashed { Claim::Explained } else { Claim::Constant };
        // Twice, since what is known of one part helps to place the other.
        for &part in parts.iter().chain(parts) {
            this.learn_part(part, &samples, least);
        }
        this
    }

    /// Whether anything taken for an answer depends on the game.
    pub fn follow_the_game(&self, runs: &[(&Game, &Run)]) -> bool {
        if self.pattern.is_none() {
            return self.claims.iter().any(|&claim| claim > Some(Claim::Constant));
        }
        self.parts.iter().any(|&part| {
            let values: Vec<_> =
                runs.iter().map(|(_, run)| self.by_pattern(run, part).map(|r| r.value)).collect();
            varies(&values) || is_predicted(runs.iter().map(|(game, _)| *game).zip(values), part)
        })
    }

    pub fn has_place(&self, part: Part) -> bool {
        self.pattern.is_some() || self.claims[part as usize].is_some()
    }

    fn learn_part(&mut self, part: Part, samples: &[Sample], least: Claim) {
        let mut candidates: Vec<Place> =
            samples.iter().flat_map(|s| s.numbers.places.keys().copied()).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let indices = |place: &Place| -> Vec<_> {
            samples.iter().map(|s| s.numbers.places.get(place).copied()).collect()
        };
        let ranked = candidates.iter().filter_map(|place| {
            let (claim, hits) = self.claim(part, *place, samples)?;
            let found = indices(place).iter().flatten().count();
            // With nothing else to go on, part 1 is the earlier number and part 2 the later.
            let lateness = indices(place).into_iter().flatten().next()?.cast_signed();
            let order =
                if part == Part::One && self.parts.len() > 1 { -lateness } else { lateness };
            Some(((claim, hits, found, !place.is_vague(), order), place))
        });
        let best = ranked.max_by_key(|(rank, _)| *rank).filter(|((claim, ..), _)| *claim >= least);
        self.claims[part as usize] = best.map(|((claim, ..), _)| claim);
        let same = |place: &&Place| best.is_some_and(|(_, best)| indices(place) == indices(best));
        self.places[part as usize] = candidates.iter().filter(same).copied().collect();
    }

    /// The place's claim to hold this part's answer, and how often it is right.
    fn claim(&self, part: Part, place: Place, samples: &[Sample]) -> Option<(Claim, usize)> {
        let found: Vec<Option<Number>> = samples.iter().map(|s| s.numbers.at(place)).collect();
        let values: Vec<_> = found.iter().map(|number| number.map(|number| number.value)).collect();
        let played = || samples.iter().map(|sample| sample.game).zip(values.iter().copied());
        let hits_for =
            |part| played().filter(|&(game, value)| value == right_answer(game, part)).count();
        let all = |holds: &dyn Fn(&Number) -> bool| found.iter().flatten().all(holds);

        let other = if part == Part::One { Part::Two } else { Part::One };
        let other_answers =
            samples.iter().filter_map(|s| s.numbers.at(*self.places[other as usize].first()?));
        let other_shapes: Vec<u64> = other_answers.map(|number| number.shape).collect();
        let is_others =
            self.places[other as usize].contains(&place) || hits_for(other) == samples.len();

        let (hits, quiet) = (hits_for(part), all(&|number| !number.in_flood));
        let right = hits == samples.len();
        let labelled = all(&|number| number.labelled && number.under == Some(part));
        let announced = all(&|number| number.announced && number.under != Some(other));
        let beside = all(&|number| {
            !number.on_stderr && number.is_bare() || other_shapes.contains(&number.shape)
        });
        let plausible = varies(&values) && values.iter().flatten().any(|value| value.abs() > 100);
        // A constant 0 is predicted too, but only counts where it looks like an answer.
        let explained = hits > 0
            || (plausible || labelled || announced || beside) && is_predicted(played(), part);

        let claim = match () {
            _ if right && (labelled || quiet && (announced || all(&|n| n.under == Some(part)))) => {
                Claim::CalledAndRight
            }
            _ if labelled && (plausible || explained) => Claim::Labelled,
            _ if right && quiet => Claim::AlwaysRight,
            _ if is_others && !labelled && !right => {
                (self.parts.len() == 1 && plausible && quiet).then_some(Claim::Plausible)?
            }
            _ if announced && quiet && plausible => Claim::Announced,
            _ if explained && quiet => Claim::Explained,
            _ if beside && quiet && plausible => Claim::Beside,
            _ if explained => Claim::EdgeOfFlood,
            _ if plausible && all(&|n| !n.on_stderr && n.under != Some(other)) => Claim::Plausible,
            _ if labelled || announced => Claim::Constant,
            _ => return None,
        };
        Some((claim, hits))
    }

    pub fn read(&mut self, game: &Game, run: &Run) -> [Option<Reading>; 2] {
        if self.pattern.is_some() {
            return Part::BOTH.map(|part| self.by_pattern(run, part));
        }
        let sample = [Sample { game, numbers: Numbers::of(run) }];
        Part::BOTH.map(|part| {
            // Some mistakes leave a part unanswered on all but a few games.
            if self.parts.contains(&part) && !self.has_place(part) {
                self.learn_part(part, &sample, Claim::Explained);
            }
            let (places, numbers) = (&mut self.places[part as usize], &sample[0].numbers);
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

fn varies(values: &[Option<i128>]) -> bool {
    values.iter().flatten().min() != values.iter().flatten().max()
}

/// Whether some known mistake gives all of these values, of which there is at least one.
fn is_predicted<'a>(played: impl Iterator<Item = (&'a Game, Option<i128>)>, part: Part) -> bool {
    let played: Vec<_> = played.filter_map(|(game, value)| Some((game, value?))).collect();
    let gives = |mistake: &'static Mistake| {
        played
            .iter()
            .all(|&(game, value)| mistake.play(game, part).is_some_and(|f| f.answer == value))
    };
    !played.is_empty() && Mistake::all().iter().any(gives)
}
