//! Describes an unknown mistake by what holds across the games. Each statement is a count of what
//! was seen, so it is true whatever the program does; it is made only if chance cannot explain it.

mod likeness;
mod moments;
mod occasion;
mod quirks;
mod reading;
mod scorings;

use super::case::Case;
use super::scores::is_blank;
use super::{is_score, right_answer};
use crate::Part;
use crate::error::count;
use std::fmt;

#[cfg(feature = "front-end")]
pub(crate) use likeness::part_answered;

/// One in so many scores equals a given one, taken low.
const SCORES: f64 = 10_000.0;
/// The bits that each game costs which a description does not fit.
const MISS: f64 = 3.0;

pub(crate) const NO_WINNER: &str = "If it finds no winner, see that it marks the board itself and \
    not a copy, and that it compares numbers with numbers and not with text.";

/// Words, and the function that they describe.
type Worded<F> = (String, Box<F>);

/// Something that held across a solver's answers to one part. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The part.
    pub part: Part,
    id: &'static str,
    text: String,
}

impl Pattern {
    /// A name for its kind that never changes: `likeness` (which solver gives the same numbers),
    /// `reading` (what they equal), `no-score`, `mix-up`, `constant` or `occasion` (which games go wrong).
    pub fn id(&self) -> &'static str {
        self.id
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What can be said of one part, the most useful first.
pub(super) fn find(cases: &[&Case], part: Part, never_varies: bool) -> Vec<Pattern> {
    let pattern = |(id, text)| Pattern { part, id, text };
    if let Some(mix_up) = mix_up(cases, part) {
        return vec![pattern(("mix-up", mix_up))];
    }
    // What stops a program in part 1 says nothing about its part 2.
    let is_cut_off = |case: &&Case| {
        part == Part::Two && !never_varies && case.answers == Part::BOTH.map(|it| (it, None))
    };
    let (cut_off, others): (Vec<&Case>, Vec<_>) = cases.iter().copied().partition(is_cut_off);
    let mut said = descriptions(&others, part, never_varies);
    if !cut_off.is_empty() {
        let games = count(cut_off.len(), "game");
        let aside = if said.is_empty() { "" } else { " Leaving those aside:" };
        let text = format!("It gives no answer on {games} where part 1 has none either.{aside}");
        said.insert(0, ("constant", text));
    }
    said.into_iter().map(pattern).collect()
}

/// What the wrong answers are and when they come, each with its pattern's id.
fn descriptions(cases: &[&Case], part: Part, never_varies: bool) -> Vec<(&'static str, String)> {
    let wrong: Vec<&Case> = cases.iter().copied().filter(|case| case.is_wrong(part)).collect();
    if wrong.is_empty() {
        return Vec::new();
    }
    let like = likeness::best(cases, part);
    let reading = reading::best(cases, part, like.as_ref().map_or(0, |like| like.hits));
    // Several edits can add up to one plain reading, which is then the likelier story.
    let like = like.filter(|like| !(like.has_several_edits && reading.is_some()));
    let no_score = (like.is_none() && reading.is_none()).then(|| no_score(&wrong, part)).flatten();
    let all = [
        ("likeness", like.map(|like| like.sentence)),
        ("reading", reading),
        ("no-score", no_score),
        ("constant", constant(&wrong, part, never_varies)),
        ("occasion", occasion::best(cases, part)),
    ];
    all.into_iter().filter_map(|(id, text)| Some((id, text?))).collect()
}

/// One part's answer in the other's place.
fn mix_up(cases: &[&Case], part: Part) -> Option<String> {
    let swaps = |case: &&Case| {
        [case.got(Part::Two), case.got(Part::One)]
            == Part::BOTH.map(|it| right_answer(&case.game, it))
    };
    let repeats = |case: &&Case| !is_blank(case.got(part)) && case.got(part) == case.got(Part::One);
    if cases.iter().all(swaps) {
        Some("Its two answers are swapped, on every game.".into())
    } else if part == Part::Two && cases.iter().all(repeats) {
        Some("It repeats its answer to part 1, on every game.".into())
    } else {
        None
    }
}

/// Numbers that no choice of board and turn accounts for.
fn no_score(wrong: &[&Case], part: Part) -> Option<String> {
    let numbers = wrong.iter().filter(|case| !is_blank(case.got(part)));
    let strays = numbers.filter(|case| case.got(part).is_some_and(|it| !is_score(&case.game, it)));
    let strays = strays.count();
    (2 * strays > wrong.len()).then(|| {
        format!(
            "On {} that it gets wrong, its answer is no board's score at any turn. Look at how it \
             reads, marks and sums a board, before which one it picks.",
            share(strays, wrong.len())
        )
    })
}

/// No answer, or the same one on many different games.
fn constant(wrong: &[&Case], part: Part, never_varies: bool) -> Option<String> {
    let times = |got| wrong.iter().filter(|case| case.got(part) == got).count();
    let is_notable = |&got: &Option<i128>| got.is_none() || times(got) >= 3.max(wrong.len() / 5);
    let got =
        wrong.iter().map(|case| case.got(part)).filter(is_notable).max_by_key(|&it| times(it))?;
    let gives = got.map_or("gives no answer".into(), |got| format!("answers {got}"));
    let is_won_at_once =
        |case: &&Case| case.game.outcome().first().is_some_and(|win| win.turn() == 5);
    Some(match never_varies {
        true if part == Part::One && is_blank(got) && wrong.iter().any(is_won_at_once) => {
            format!(
                "It {gives} on every game, even where the first five draws fill a line. {NO_WINNER}"
            )
        }
        true => format!("It {gives} on every game."),
        false => format!("It {gives} on {} that it gets wrong.", share(times(got), wrong.len())),
    })
}

/// "all 9 games", "7 of the 9 games".
fn share(some: usize, all: usize) -> String {
    let games = count(all, "game");
    match some {
        0 => format!("none of the {games}"),
        1 if all == 1 => "the one game".into(),
        _ if some == all => format!("all {games}"),
        _ => format!("{some} of the {games}"),
    }
}
