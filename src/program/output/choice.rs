//! Chooses the two answers together, since what one part's answer is says much about the other's.

use super::candidate::Candidate;
use super::claim::{Claim, Fit, Presented};
use crate::Part;
use regex::Regex;

/// So many of the best claims to each part are tried in pairs.
const SHORTLIST: usize = 12;
/// What it adds to a claim's weight that its part is the one expected.
const EXPECTED: u32 = 3;

/// What is known beforehand of what the program answers.
#[derive(Clone, Copy, Default)]
pub struct Question<'a> {
    /// The user says that it answers this part.
    pub part: Option<Part>,
    /// Its name speaks of this part.
    pub hint: Option<Part>,
    pub pattern: Option<&'a Regex>,
}

impl Question<'_> {
    pub fn asks_for(self, part: Part) -> bool {
        self.part.is_none_or(|only| only == part)
    }
}

/// A candidate, taken for one part's answer.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub candidate: &'a Candidate<'a>,
    pub claim: Claim,
    part: Part,
    /// It is always the right answer to the other part.
    is_the_others: bool,
}

pub fn choose<'a>(question: Question, candidates: &'a [Candidate]) -> [Option<Choice<'a>>; 2] {
    let [ones, twos] = Part::BOTH.map(|part| shortlist(candidates, part));
    let pairs = ones.iter().flat_map(|&one| twos.iter().map(move |&two| [one, two]));
    let merit = |&[one, two]: &[Option<Choice>; 2]| {
        let merit_of =
            |pick: Option<Choice>, other| pick.map_or(Some([0; 6]), |p| p.merit(other, question));
        let (one, two) = (merit_of(one, two)?, merit_of(two, one)?);
        Some(std::array::from_fn::<_, 6, _>(|index| one[index] + two[index]))
    };
    pairs.max_by_key(merit).unwrap_or_default()
}

/// The best claims to a part, and the choice of none.
fn shortlist<'a>(candidates: &'a [Candidate], part: Part) -> Vec<Option<Choice<'a>>> {
    let pick = |candidate: &'a Candidate| {
        let claim = candidate.claim(part).filter(|claim| claim.weight() > 0)?;
        let is_the_others = candidate.is_winners(part.other(), |board| board.score().cast_signed());
        Some(Choice { candidate, claim, part, is_the_others })
    };
    let mut picks: Vec<_> = candidates.iter().filter_map(pick).collect();
    picks.sort_by_key(|pick| (pick.claim.weight(), pick.claim.fit, pick.position()));
    picks.into_iter().rev().take(SHORTLIST).map(Some).chain([None]).collect()
}

impl Choice<'_> {
    /// From what counts most to what only breaks a tie. `None` if it cannot be the answer.
    fn merit(self, other: Option<Self>, question: Question) -> Option<[i64; 6]> {
        let Self { candidate, claim, part, is_the_others } = self;
        let is_asked = question.part == Some(part);
        let is_usurper = is_the_others && !self.is_plain() && !(is_asked && other.is_none());
        if is_usurper || other.is_some_and(|other| !self.can_stand_beside(other)) {
            return None;
        }
        let weight = self.weight_beside(other);
        if weight <= Claim::WEAK
            && !((other.is_none() || is_asked) && self.is_last_resort(is_asked))
        {
            return None;
        }
        // A program that is named for one part may well log something like the other's answer.
        if claim.presented == Presented::InLog
            && !self.is_plain()
            && !is_asked
            && question.hint == Some(part.other())
        {
            return None;
        }
        let is_expected = is_asked || question.hint == Some(part);
        // Where nothing tells: 0 is what a board is worth after the last draw, and else, more
        // people are stuck on part 1.
        let is_zero = candidate.values().any(|(_, value)| value == 0);
        let is_likelier = other.is_none() && (part == Part::Two) == is_zero;
        let comes_first = part == Part::One && other.is_some();
        Some([
            (weight + EXPECTED * u32::from(is_expected)).into(),
            claim.fit as i64,
            candidate.found.len() as i64,
            (!candidate.places[0].is_vague()).into(),
            is_likelier.into(),
            if comes_first { -self.position() } else { self.position() },
        ])
    }

    fn position(self) -> i64 {
        self.candidate.order.iter().flatten().sum::<usize>() as i64
    }

    /// There is no doubt which part it is meant for.
    fn is_plain(self) -> bool {
        self.claim.presented == Presented::Labelled || self.claim.fit == Fit::Right
    }

    /// The answers are two numbers. In doubt, they are not one number printed twice, and part 1
    /// comes first.
    fn can_stand_beside(self, other: Self) -> bool {
        let orders = self.candidate.order.iter().zip(&other.candidate.order);
        let orders: Vec<_> = orders.filter_map(|(own, other)| own.zip(*other)).collect();
        let is_in_order =
            orders.iter().all(|(own, other)| (own < other) == (self.part == Part::One));
        let [own, others] =
            [self, other].map(|pick| pick.candidate.values().map(|(_, value)| value));
        orders.iter().all(|(own, other)| own != other)
            && (self.is_plain()
                || !own.eq(others) && (is_in_order || self.claim.fit >= Fit::Explained))
    }

    /// Numbers on lines that look alike, or on one line, are both answers if either is.
    fn weight_beside(self, other: Option<Self>) -> u32 {
        let (_, own) = self.candidate.found[0];
        let has_twin = other.is_some_and(|other| {
            !self.candidate.is_in_log
                && other.claim.fit >= Fit::Large
                && other.candidate.found[0].1.kind == own.kind
        });
        // A lone `None` is what printing a function's result leaves, and 0 is an odd way to start.
        let is_idle =
            self.claim.fit == Fit::Blank && (self.part == Part::One || own.number.value.is_none());
        let as_twin = Claim { presented: Presented::AsTwin, ..self.claim };
        self.claim.weight().max(if has_twin && !is_idle { as_twin.weight() } else { 0 })
    }

    /// With nothing better, a number the size of a score will do, or the one that ends the output.
    fn is_last_resort(self, is_asked: bool) -> bool {
        let Self { candidate, claim, .. } = self;
        let mut places = candidate.found.iter().zip(candidate.order.iter().flatten());
        let ends_output = places.all(|((sample, printed), index)| {
            let transcript = &sample.transcript;
            index + 1 == transcript.numbers.all.len()
                && printed.number.value.is_some()
                && !transcript.crashed()
        });
        // Much that is no answer is always 0, so the line must say no more than that.
        let is_bare = !candidate.found[0].1.line.contains(char::is_alphabetic);
        let is_offered = match claim.presented {
            Presented::InLog => is_asked,
            presented => claim.fit > Fit::Blank || is_bare || presented >= Presented::Announced,
        };
        claim.fit >= Fit::Large || ends_output && is_offered
    }
}
