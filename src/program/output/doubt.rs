//! The cases in which the rules cannot be trusted, so that no verdict is given.

use super::candidates::{Compared, Kind, Rule};
use super::choice::{Pick, Picks};
use super::scan::KEPT;
use super::{LARGEST_COUNT, most};
use crate::Part;

/// Why the answers cannot be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Another number could be meant as the answer.
    AnotherNumber,
    /// The rules find a wrong answer to this part, or none, and yet the right one is printed.
    RightOneIsPrinted(Part),
}

/// A run whose answer to some part was read as wrong, or was not found.
pub struct Miss<'a> {
    pub right: i128,
    /// The line that the wrong answer was read from.
    pub line: String,
    pub run: &'a [Compared<'a>],
}

/// Whether the pick for a part is in doubt. `misses` are the runs that it would fail.
pub fn about(part: Part, picks: &Picks, runs: &[Vec<Compared>], misses: &[Miss]) -> Option<Doubt> {
    let pick = picks[part as usize].as_ref()?;
    if in_most_runs(pick, picks, runs, is_as_good) {
        Some(Doubt::AnotherNumber)
    } else if most(misses, holds_the_right_one) {
        Some(Doubt::RightOneIsPrinted(part))
    } else if misses.is_empty() && may_be_only_debugging(pick, picks, runs) {
        Some(Doubt::AnotherNumber)
    } else {
        None
    }
}

/// Whether most runs have a number that neither part has picked, and that is a rival to this pick.
fn in_most_runs(
    pick: &Pick,
    picks: &Picks,
    runs: &[Vec<Compared>],
    is_rival: fn(&Compared, &Compared) -> bool,
) -> bool {
    let mut has_rival = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let Some(picked) = pick.runs[index] else { continue };
        let taken: Vec<_> =
            picks.iter().flatten().filter_map(|it| Some(it.runs[index]?.value)).collect();
        let mut others = run.iter().filter(|it| !it.is_in_log && !taken.contains(&it.value));
        has_rival.push(others.any(|other| is_rival(other, picked)));
    }
    most(&has_rival, |&it| it)
}

/// The same rule finds the other number too, or an earlier rule does.
/// An unmarked sum does not usually count, because it is only a step towards the answer.
/// It does count if the picked number is printed in the same way, because both may then be sums.
fn is_as_good(other: &Compared, picked: &Compared) -> bool {
    let may_be_a_sum_too =
        picked.rule == Some(Rule::AnyOther) && picked.number.style == other.number.style;
    other.rule.is_some()
        && other.rule <= picked.rule
        && (other.kind != Kind::Factor || may_be_a_sum_too)
}

/// This guards against a false failure. The right answer may stand elsewhere in the output, or in
/// a form that was misread, such as `Part 1:-4512` or `4 512`.
fn holds_the_right_one(miss: &Miss) -> bool {
    let digits: String = miss.line.chars().filter(char::is_ascii_digit).collect();
    let is_printed = digits.contains(&miss.right.to_string())
        || miss.run.iter().any(|it| it.value == miss.right && !it.is_in_log);
    // So small an answer could be any cell.
    is_printed && miss.right.unsigned_abs() > LARGEST_COUNT
}

/// This guards against a false pass. The pick is right, but the program's real answer may follow it.
fn may_be_only_debugging(pick: &Pick, picks: &Picks, runs: &[Vec<Compared>]) -> bool {
    // After a log, a crash or a `None` means that the program failed to get its answer out of it.
    let ends_in_nothing = most(&Vec::from_iter(pick.numbers()), |it| {
        let transcript = &it.sample.transcript;
        transcript.crashed() || transcript.numbers[it.order..].iter().any(|it| it.value.is_none())
    });
    pick.rule == Rule::EndOfLog && ends_in_nothing
        || in_most_runs(pick, picks, runs, could_be_the_real_answer)
}

/// The less plainly the pick is marked as an answer, the more kinds of later number count.
fn could_be_the_real_answer(other: &Compared, picked: &Compared) -> bool {
    let style = other.number.style;
    if other.order < picked.order || style.is_in_list() {
        return false;
    }
    match other.kind {
        Kind::Noise => false,
        // The answer to the example may follow under the same label.
        Kind::Fixed => style.is_offered() && Rule::after(style.intro) < picked.rule,
        Kind::Count => style.is_offered() && Rule::after(style.intro) <= picked.rule,
        Kind::Blank => picked.rule >= Some(Rule::AloneOrLarge) && !ends_a_countdown(other),
        Kind::Factor | Kind::Small | Kind::Large => picked.rule == Some(Rule::EndOfLog),
    }
}

/// Whether this 0 ends a long series of numbers, and comes after a 1 or another 0.
fn ends_a_countdown(zero: &Compared) -> bool {
    let (style, place) = (zero.number.style, zero.number.before);
    let mut numbers = zero.sample.transcript.numbers.iter();
    let previous = numbers.find(|it| it.style == style && it.before + 1 == place);
    place >= KEPT && previous.is_none_or(|it| matches!(it.value, Some(0 | 1)))
}
