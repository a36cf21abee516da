//! One file a command: its arguments, and what it does with them.

pub mod check;
pub mod completions;
pub mod diagnose;
pub mod generate;
pub mod rank;
pub mod replay;
pub mod show;
pub mod solve;
