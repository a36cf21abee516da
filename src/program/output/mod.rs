//! What a program printed, and which of its numbers are the answers.
//!
//! `scan` notes how each number is presented, `places` finds the same number in another run's
//! output, `claim` weighs what a place held over several games, `choice` picks the two best,
//! and `answers` reads those from then on.

mod answers;
mod choice;
mod claim;
mod places;
mod scan;
#[cfg(test)]
mod tests;
mod transcript;

pub(super) use answers::Answers;
pub use answers::Reading;
pub(super) use choice::Question;
pub(super) use claim::Sample;
pub(super) use scan::part_in_name;
pub use transcript::Transcript;
pub(super) use transcript::{NOT_FOUND, clipped};
