//! Giant Squid bingo, the puzzle of [Advent of Code 2021, day 4] by Eric Wastl: given the draws
//! and the boards, score the first and the last board to win.
//!
//! ```
//! let input = std::fs::read("examples/example.txt")?;
//! let outcome = squid_bingo::solve(&input)?;
//! assert_eq!(outcome.first().map(|win| win.score()), Some(4512));
//! assert_eq!(outcome.last().map(|win| win.score()), Some(1924));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Get the answers | [`solve`], [`solve_str`], [`solve_reader`], [`solve_path`]; [`Options`] for other rules |
//! | Look at boards, or play draw by draw | [`Game`], [`Board`], [`Play`] |
//! | List the finishing order | [`Ranking`] |
//! | Make a game | [`Generator`] |
//! | Find the bug in another solver | [`debug`] |
//!
//! Boards, turns, rows and columns count from 1. The library never prints or exits, and no input
//! makes it panic. With `default-features = false` it builds without the command's dependencies.
//!
//! [Advent of Code 2021, day 4]: https://adventofcode.com/2021/day/4

mod backend;
pub mod debug;
mod error;
mod game;
mod generate;
mod input;
mod outcome;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod report;
mod solve;

pub use backend::Backend;
pub use error::{Error, ErrorKind};
pub use game::{Board, Cell, Line, Part, Play, Size, Win};
pub use generate::Generator;
pub use input::{DrawsFile, Labels};
pub use outcome::{Game, Outcome, Ranking, Warning};
pub use solve::{Options, solve, solve_path, solve_reader, solve_str};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
