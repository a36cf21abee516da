//! Finds the bug in another solver: from its answers with [`diagnose`], or by running it with
//! [`Check`]. In a test, [`assert_solves`] is all that it takes.

mod aims;
mod assertion;
mod case;
mod cause;
mod check;
mod diagnosis;
mod draft;
mod experiments;
mod failure;
mod finding;
mod hypothesis;
mod lead;
mod mistake;
mod mistakes;
mod model;
mod moment;
mod naming;
mod pattern;
mod planting;
mod playthrough;
mod scores;
mod shrink;
mod telling;
mod trial;

pub use aims::Realism;
pub use assertion::assert_solves;
pub use cause::Cause;
pub use check::Check;
pub use diagnosis::{Diagnosis, JointDiagnosis, diagnose, diagnose_both};
pub use failure::{Failure, Scored};
pub use finding::{Finding, Slip};
pub use lead::Lead;
pub use mistake::Mistake;
pub use pattern::Pattern;
pub(crate) use pattern::ZERO;
pub(crate) use scores::{is_score, right_answer};
pub use telling::telling_game;
#[cfg(feature = "front-end")]
pub(crate) use {
    aims::simplest_game,
    draft::cut_soon_after,
    lead::resembles,
    pattern::{NO_LAST_WINNER, NO_WINNER, TEXT_FOR_NUMBER},
    scores::is_blank,
    telling::is_telling,
};
