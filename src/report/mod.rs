//! Results as typed paragraphs, JSON and the replay's data, for any front end.
//!
//! The library's own types print as reports too, so `explanation` and `paragraph` are built
//! without the `front-end` feature.

#[cfg(feature = "front-end")]
mod advice;
#[cfg(feature = "front-end")]
pub mod diagnosis;
#[cfg(feature = "front-end")]
mod digits;
mod explanation;
#[cfg(feature = "front-end")]
pub mod failure;
#[cfg(feature = "front-end")]
pub mod grid;
#[cfg(feature = "front-end")]
mod json;
#[cfg(feature = "front-end")]
pub mod outcome;
pub mod paragraph;
#[cfg(feature = "front-end")]
pub mod ranking;
#[cfg(feature = "front-end")]
pub mod remarks;
#[cfg(feature = "front-end")]
pub mod replay;
#[cfg(feature = "front-end")]
mod text;
#[cfg(feature = "front-end")]
pub mod verdict;

#[cfg(feature = "front-end")]
pub use {
    advice::{Advice, Wording},
    text::{BOLD, for_terminal, paint, printable},
};
