//! How strong the case is that some place in a program's output holds a part's answer.
//!
//! Being right is not enough. What the program presents as its answer outranks a right number that
//! it only mentions, or a wrong program with a good log would pass.

use super::numbers::Number;
use squid_bingo::debug::Mistake;
use squid_bingo::{Game, Part};

/// Draws, turns and boards are at most this.
const LARGEST_COUNT: u128 = 100;
/// Unmarked sums are at most this.
const LARGEST_SUM: u128 = 2500;

/// From the weakest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It is presented as the answer, but is the same for every game.
    Constant,
    /// It changes with the game, and could be a score.
    Plausible,
    /// It starts or ends a log, and is right or explained.
    EdgeOfFlood,
    /// It is called a score, stands on its own, or is in a line like the other part's answer.
    Presented,
    /// It is sometimes right, or is what a known mistake gives.
    Explained,
    Right,
    /// It follows a word such as `Answer`, or a heading for the part.
    Announced,
    RightUnderHeading,
    /// It follows the part's label on the same line.
    Labelled,
    RightAndLabelled,
}

/// What one place held for each game.
pub struct Evidence<'a>(pub Vec<(&'a Game, Option<Number<'a>>)>);

/// What is known of the other part's answer.
pub struct Other<'a> {
    pub is_checked: bool,
    pub is_this_place: bool,
    pub shapes: &'a [u64],
}

pub fn right_answer(game: &Game, part: Part) -> Option<i128> {
    game.outcome().score(part).map(u128::cast_signed)
}

pub fn other_than(part: Part) -> Part {
    if part == Part::One { Part::Two } else { Part::One }
}

impl Evidence<'_> {
    pub fn hits(&self, part: Part) -> usize {
        self.values().filter(|&(game, value)| Some(value) == right_answer(game, part)).count()
    }

    pub fn claim(&self, part: Part, other: &Other) -> Option<Claim> {
        let (own, others) = (Some(part), Some(other_than(part)));
        let right = self.hits(part) == self.0.len();
        let quiet = self.all(|n| !n.in_flood);
        let under = self.all(|n| n.under == own);
        let headed = under && self.all(|n| n.lead.labelled);
        let on_label = under && self.all(|n| n.on_label_line);
        let unclaimed = self.all(|n| n.under != others || !n.on_label_line && !n.lead.labelled);
        let announced = unclaimed && self.all(|n| n.lead.announced);
        let scored = unclaimed && self.all(|n| n.lead.scored);
        let alone = self.all(|n| n.is_bare() && !n.on_stderr || other.shapes.contains(&n.shape));

        let varies = varies(self.values());
        let exceeds =
            |bound| varies && self.values().any(|(_, value)| value.unsigned_abs() > bound);
        let (plausible, large) = (exceeds(LARGEST_COUNT), exceeds(LARGEST_SUM));
        // A mistake predicts a constant 0 too, which counts only where it looks like an answer.
        let explained = varies && self.hits(part) > 0
            || (plausible || headed || announced || alone) && is_predicted(self.values(), part);
        let is_others = other.is_this_place || self.hits(other_than(part)) == self.0.len();

        let strongest_first = [
            (right && (headed || quiet && (on_label || announced)), Claim::RightAndLabelled),
            (
                quiet && on_label && (headed && (plausible || explained) || scored && large),
                Claim::Labelled,
            ),
            (right && quiet && under, Claim::RightUnderHeading),
            (quiet && headed && (large || explained), Claim::Announced),
            (quiet && announced && plausible && !is_others, Claim::Announced),
            (right && quiet, Claim::Right),
            (quiet && explained && !is_others, Claim::Explained),
            (quiet && (alone && plausible || scored && large) && !is_others, Claim::Presented),
            (right || explained && !is_others, Claim::EdgeOfFlood),
            (
                plausible
                    && (!is_others || !other.is_checked)
                    && self.all(|n| !n.on_stderr && n.under != others),
                Claim::Plausible,
            ),
            (headed || announced && !is_others, Claim::Constant),
        ];
        strongest_first.into_iter().find_map(|(holds, claim)| holds.then_some(claim))
    }

    fn values(&self) -> impl Iterator<Item = (&Game, i128)> + Clone {
        self.0.iter().filter_map(|&(game, number)| Some((game, number?.value)))
    }

    fn all(&self, holds: impl Fn(&Number) -> bool) -> bool {
        self.0.iter().flat_map(|(_, number)| number).all(holds)
    }
}

pub fn varies<'a>(played: impl Iterator<Item = (&'a Game, i128)> + Clone) -> bool {
    let values = played.map(|(_, value)| value);
    values.clone().min() != values.max()
}

/// Whether some known mistake gives all of these answers, of which there is at least one.
pub fn is_predicted<'a>(
    played: impl Iterator<Item = (&'a Game, i128)> + Clone,
    part: Part,
) -> bool {
    let gives = |mistake: &'static Mistake| {
        played.clone().all(|(game, got)| mistake.play(game, part).is_some_and(|f| f.answer == got))
    };
    played.clone().next().is_some() && Mistake::all().iter().any(gives)
}
