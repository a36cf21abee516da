//! Results as styled text, JSON and the replay's data, for any front end.

mod advice;
pub mod diagnosis;
mod digits;
pub mod failure;
pub mod grid;
mod json;
pub mod outcome;
pub mod ranking;
pub mod remarks;
pub mod replay;
mod text;
pub mod verdict;

pub use advice::{Advice, Wording};
pub use text::{BOLD, paint, printable, printable_lines};
