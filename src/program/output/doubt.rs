//! The cases in which the rules cannot be trusted, so that no verdict is given.

use super::candidates::{Compared, Kind, Rule};
use super::choice::{Pick, Picks};
use super::most;
use super::scan::{Intro, Position};
use crate::Part;

/// Why the answers cannot be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// More numbers look like answers than there are parts to give them to.
    TooManyNumbers,
    /// The rules find a wrong answer to this part, or none, and the right one is printed too.
    RightOneElsewhere(Part),
    /// The answer to this part is the right one with a dash or digits in front, perhaps a label's.
    SomethingInFront(Part),
}

/// A run whose answer to some part was read as wrong, or was not found.
pub struct Miss<'a> {
    pub got: Option<i128>,
    pub right: i128,
    pub run: &'a [Compared<'a>],
}

/// This guards against a false pass: most runs print another number that could be the answer.
pub fn has_too_many_numbers(picks: &Picks, runs: &[Vec<Compared>]) -> bool {
    let Some(weakest) = picks.iter().flatten().map(|pick| pick.rule).max() else {
        // A log of scores was printed, and neither of its ends is like an answer.
        return most(runs, |run| run.iter().any(|it| it.rule == Some(Rule::EndOfLog)));
    };
    let mut has_rival = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let picked: Vec<_> = picks.iter().flatten().filter_map(|pick| pick.runs[index]).collect();
        if !picked.is_empty() {
            has_rival.push(run.iter().any(|it| is_rival(it, &picked, weakest)));
        }
    }
    most(&has_rival, |&it| it)
}

/// `weakest` is the latest rule that found one of the `picked` numbers.
fn is_rival(it: &Compared, picked: &[&Compared], weakest: Rule) -> bool {
    let style = it.number.style;
    if it.is_in_log || picked.iter().any(|picked| picked.value == it.value) {
        return false;
    }
    match (it.rule, it.kind) {
        (_, Kind::Factor) => false,
        (Some(rule), _) => rule <= weakest,
        // It was set aside for being small, but it is announced more plainly than the pick is.
        (None, Kind::Count) => {
            let rule =
                if style.intro == Intro::Label { Rule::AfterLabel } else { Rule::AfterScoreWord };
            style.is_announced() && style.is_first_in_group() && rule < weakest
        }
        // A 0 that follows a number which nothing announces could be the real answer.
        (None, Kind::Blank) => {
            matches!(style.position, Position::InGroup { .. })
                && weakest >= Rule::AloneOrLarge
                && picked.iter().any(|picked| picked.order < it.order)
        }
        (None, _) => false,
    }
}

/// This guards against a false failure: the reading may be to blame, and not the program.
pub fn about_misses(pick: &Pick, part: Part, misses: &[Miss]) -> Option<Doubt> {
    let is_prefixed = most(misses, |miss| {
        miss.got.is_some_and(|got| got.to_string().ends_with(&miss.right.to_string()))
    });
    let is_elsewhere =
        most(misses, |miss| miss.run.iter().any(|it| it.value == miss.right && !it.is_in_log));
    // A label leaves no doubt about what is meant, unless only the working follows it.
    let is_labelled =
        pick.rule == Rule::AfterLabel && pick.numbers().all(|it| it.kind != Kind::Factor);
    // A few wrong answers can end in the right digits by luck.
    if is_prefixed && 2 * misses.len() > pick.runs.len() {
        Some(Doubt::SomethingInFront(part))
    } else if is_elsewhere && !is_labelled {
        Some(Doubt::RightOneElsewhere(part))
    } else {
        None
    }
}
