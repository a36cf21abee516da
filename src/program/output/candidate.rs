//! What one place in a program's output held over several games, and the claim that this gives it.

use super::claim::{Claim, Fit, Presented};
use super::places::{Place, Printed};
use super::scan::LineKind;
use super::transcript::Transcript;
use crate::debug::{Mistake, is_score, right_answer};
use crate::{Board, Game, Part};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// Draws, turns and boards are at most this.
const LARGEST_COUNT: u128 = 100;
/// Unmarked sums are at most this.
const LARGEST_SUM: u128 = 2500;
/// Two answers come with at most so many numbers of working.
const MOST_WORKING: usize = 6;
/// So many boards at each end of the finishing order could be taken for that end's winner.
const RIVALS: usize = 5;

/// A game, and what the program printed for it.
pub struct Sample {
    pub game: Game,
    pub transcript: Rc<Transcript>,
    /// What it printed for the same game a second time. A number that changed is noise.
    pub again: Option<Rc<Transcript>>,
    /// For each part, what each known mistake answers.
    mistaken: [OnceCell<Vec<Option<i128>>>; 2],
}

impl Sample {
    pub fn new(game: Game, transcript: Rc<Transcript>) -> Self {
        Self { game, transcript, again: None, mistaken: Default::default() }
    }

    fn mistaken(&self, part: Part) -> &[Option<i128>] {
        let answer = |mistake: &'static Mistake| Some(mistake.play(&self.game, part)?.answer);
        self.mistaken[part as usize].get_or_init(|| Mistake::all().iter().map(answer).collect())
    }
}

/// One number in each sample's output, and all the places that lead to just those.
pub struct Candidate<'a> {
    pub places: Vec<Place>,
    /// Where it stands among the numbers of each output.
    pub order: Vec<Option<usize>>,
    pub found: Vec<(&'a Sample, &'a Printed)>,
    pub is_in_log: bool,
    /// One of the games has been played again.
    is_replayed: bool,
}

impl<'a> Candidate<'a> {
    pub fn all(samples: &'a [Sample]) -> Vec<Self> {
        let numbers = || samples.iter().map(|sample| &sample.transcript.numbers);
        let mut places: Vec<_> = numbers().flat_map(|numbers| numbers.places()).collect();
        places.sort_unstable();
        places.dedup();
        let mut alike: BTreeMap<Vec<_>, Vec<_>> = BTreeMap::new();
        for place in places {
            alike.entry(numbers().map(|n| n.find(place)).collect()).or_default().push(place);
        }
        let logs = logs(samples);
        let is_replayed = samples.iter().any(|sample| sample.again.is_some());
        let candidate = |(order, places): (Vec<Option<usize>>, _)| {
            let printed = |(sample, index): (&'a Sample, &Option<usize>)| {
                Some((sample, &sample.transcript.numbers.all[(*index)?]))
            };
            let found: Vec<_> = samples.iter().zip(&order).filter_map(printed).collect();
            let is_in_log = found
                .iter()
                .any(|(_, p)| p.kind.is_debugging || p.is_in_crowd && logs.contains(&p.kind));
            Self { places, order, found, is_in_log, is_replayed }
        };
        alike.into_iter().map(candidate).collect()
    }

    pub fn claim(&self, part: Part) -> Option<Claim> {
        let (presented, fit) = (self.presented(part), self.fit(part)?);
        // Of a log, only the first line can be meant as part 1, and only the last as part 2.
        let is_at_end = [Place::is_on_first_line, Place::is_on_last_line][part as usize];
        let is_meant = !self.is_in_log || self.places.iter().copied().any(is_at_end);
        (is_meant || fit == Fit::Right).then_some(Claim { presented, fit })
    }

    fn presented(&self, part: Part) -> Presented {
        let all = |holds: &dyn Fn(&super::scan::Number) -> bool| {
            self.found.iter().all(|(_, printed)| holds(&printed.number))
        };
        let is_labelled = all(&|n| n.lead_in.labels || n.is_under_label && n.lead_in.announces);
        let is_own = all(&|n| n.section == Some(part));
        match () {
            _ if self.is_in_log => Presented::InLog,
            _ if is_labelled && is_own => Presented::Labelled,
            _ if is_labelled => Presented::Mislabelled,
            _ if all(&|n| n.lead_in.announces) => Presented::Announced,
            _ => Presented::InPassing,
        }
    }

    fn fit(&self, part: Part) -> Option<Fit> {
        let is_right =
            |&(sample, value): &(&Sample, _)| Some(value) == right_answer(&sample.game, part);
        let hits = self.values().filter(is_right).count();
        let Some(largest) = self.values().map(|(_, value)| value.unsigned_abs()).max() else {
            return Some(Fit::Blank);
        };
        let first = self.found[0].1.number.value;
        let varies = self.found.iter().any(|(_, printed)| printed.number.value != first);
        // A program that mostly crashes may have answered only once.
        let is_rare = self.found.len() == 1 && self.order.len() > 2;
        let is_sized = largest > LARGEST_COUNT;
        let mistaken = |index| self.values().all(|(s, v)| s.mistaken(part)[index] == Some(v));
        let all = |holds: &dyn Fn(&Game, i128) -> bool| {
            self.values().all(|(sample, value)| value <= 0 || holds(&sample.game, value))
        };
        // One number in a long log can be right by chance.
        Some(match () {
            _ if hits == self.order.len() && (is_sized || hits > 1) => Fit::Right,
            _ if is_sized && hits > usize::from(self.is_in_log) => Fit::Explained,
            _ if self.is_incidental() => return None,
            _ if !varies && first <= Some(0) => Fit::Blank,
            _ if !is_sized || !varies && !is_rare => return None,
            _ if (0..Mistake::all().len()).any(mistaken) => Fit::Explained,
            _ if self.is_steady() == Some(false) => return None,
            _ if largest > LARGEST_SUM && all(&|game, value| is_near(game, part, value)) => {
                Fit::Near
            }
            _ if largest > LARGEST_SUM && all(&is_score) => Fit::Score,
            _ if is_rare || self.is_steady().is_none() => return None,
            _ if largest > LARGEST_SUM => Fit::Large,
            _ => Fit::Small,
        })
    }

    /// It is in an error message, or is now one line's number and now another's.
    fn is_incidental(&self) -> bool {
        let place = self.places[0];
        place.is_vague()
            || place.on_stderr && self.found.iter().any(|(sample, _)| sample.transcript.crashed())
    }

    /// Whether it is the same when a game is played again. `None` if that game lacks it.
    fn is_steady(&self) -> Option<bool> {
        let again = |&(sample, printed): &(&Sample, &Printed)| {
            let numbers = &sample.again.as_ref()?.numbers;
            let again = numbers.find(self.places[0]).map(|index| numbers.all[index].number.value);
            Some(again == Some(printed.number.value))
        };
        if self.is_replayed { self.found.iter().find_map(again) } else { Some(true) }
    }

    pub fn values(&self) -> impl Iterator<Item = (&'a Sample, i128)> {
        self.found.iter().filter_map(|&(sample, printed)| Some((sample, printed.number.value?)))
    }

    /// Whether it is this of that part's winner in every sample.
    pub fn is_winners(&self, part: Part, what: fn(Board) -> i128) -> bool {
        let is_it = |&(sample, value): &(&Sample, _)| {
            sample.game.outcome().winner(part).map(what) == Some(value)
        };
        self.values().filter(is_it).count() == self.order.len()
    }
}

/// The kinds of line in which many numbers change with the game. Other days' answers do not.
fn logs(samples: &[Sample]) -> HashSet<LineKind> {
    let mut counts: HashMap<_, usize> = HashMap::new();
    for sample in samples {
        let numbers = sample.transcript.numbers.all.iter().map(|p| (p.kind, p.number.value));
        HashSet::<_>::from_iter(numbers)
            .into_iter()
            .for_each(|n| *counts.entry(n).or_default() += 1);
    }
    let mut changing: HashMap<_, usize> = HashMap::new();
    for ((kind, _), _) in counts.into_iter().filter(|&(_, count)| count == 1) {
        *changing.entry(kind).or_default() += 1;
    }
    let is_log = |(kind, count)| (count > MOST_WORKING * samples.len()).then_some(kind);
    changing.into_iter().filter_map(is_log).collect()
}

pub fn sum_of(board: Board) -> i128 {
    board.unmarked_sum().into()
}

pub fn number_of(board: Board) -> i128 {
    board.just_drawn().unwrap_or_default().into()
}

fn is_near(game: &Game, part: Part, value: i128) -> bool {
    let mut boards: Vec<_> = game.boards().collect();
    boards.sort_by_key(|board| board.turn());
    if part == Part::Two {
        boards.reverse();
    }
    let winner = boards[0];
    let scores = |board: &Board| {
        let turns = [board.turn(), board.turn() + 1, board.turn() - 1, winner.turn()];
        turns.iter().any(|&turn| board.after(turn).score().cast_signed() == value)
    };
    [sum_of(winner), number_of(winner)].iter().any(|&factor| value.checked_rem(factor) == Some(0))
        || boards.iter().take(RIVALS).any(scores)
}
