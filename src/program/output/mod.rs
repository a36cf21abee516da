//! What a program printed, and which of its numbers are the answers.
//!
//! The work has four steps, and docs/debugging.md sums them up for users.
//!
//! 1. `scan` lists the numbers in one run's output, each with the way in which it is printed.
//! 2. `candidates` compares the runs. It sets aside the numbers that cannot be answers, and says
//!    which rule takes each of the others.
//! 3. `choice` tries those rules in order, and gives the numbers that they find to the two parts.
//!    `factors` is for the program that prints a sum and a number, and no product.
//! 4. `doubt` withholds the verdict where another choice would be as good.
//!
//! `answers` goes through those steps once, and then reads the chosen places from any run.

mod answers;
mod candidates;
mod choice;
mod doubt;
mod factors;
mod scan;
#[cfg(test)]
mod tests;
mod transcript;

pub(super) use answers::Answers;
pub use answers::Reading;
pub(super) use candidates::Sample;
pub(super) use choice::Question;
pub use doubt::Doubt;
pub(super) use scan::part_in_name;
pub use transcript::Transcript;

/// Draws, cells, turns and the boards' own numbers are at most this.
const LARGEST_COUNT: u128 = 100;
const QUOTED_CHARACTERS: usize = 160;

/// The start of a line, short enough to quote.
pub(super) fn clipped(line: &str) -> String {
    match line.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    }
}

fn most<T>(items: &[T], holds: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| holds(item)).count() > items.len()
}
