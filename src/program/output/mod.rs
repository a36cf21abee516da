//! What a program printed, and which of its numbers are the answers.
//!
//! `scan` notes how each number is presented, `places` finds the same number in another run's
//! output, a `candidate` is what a place held over several games, `claim` weighs that, `choice`
//! picks the two best, and `answers` reads those from then on.

mod answers;
mod candidate;
mod choice;
mod claim;
mod places;
mod reading;
mod scan;
#[cfg(test)]
mod tests;
mod transcript;

pub(super) use answers::AnswerPlaces;
pub(super) use candidate::Sample;
pub(super) use choice::Question;
pub use reading::Reading;
pub(super) use reading::clipped;
pub(super) use scan::part_in_name;
pub use transcript::Transcript;
