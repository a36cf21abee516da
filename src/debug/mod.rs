//! Finds the bug in another solver: from one wrong answer with [`diagnose`], or by running it
//! with [`Check`].

mod aims;
mod check;
mod diagnosis;
mod mistakes;
mod shrink;
mod simulation;
mod table;
mod witness;

pub use check::{Check, Failure, Realism};
#[cfg(feature = "front-end")]
pub(crate) use diagnosis::right_answer;
pub use diagnosis::{Diagnosis, Lead, diagnose};
pub use mistakes::Mistake;
pub use simulation::{Finding, Slip};

pub(crate) fn is_score(game: &crate::Game, n: i128) -> bool {
    game.boards().any(|b| diagnosis::turns_scoring(game, b, n).next().is_some())
}
