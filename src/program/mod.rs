//! Somebody's program as a solver: how a game reaches it, and which numbers in its output are
//! answers. Nothing here touches the operating system: a [`Runner`] does the running.

mod changes;
mod check;
mod chosen;
mod encoding;
mod examination;
mod mend;
mod output;
mod own_input;
mod project;
mod runner;
mod search;
mod session;
mod template;
mod verdict;
mod way;

pub use check::{Request, check};
pub use chosen::{ChosenGame, check_game};
pub use encoding::Encoding;
pub use mend::{Edit, MOST_EDITS, Mending, SEARCH_TIME};
pub use output::{Doubt, Reading, Transcript};
pub use own_input::OwnInput;
pub use project::{File, Project, SourceLine, is_batch_file, is_of_day_four, is_source};
pub use runner::{Channel, Ending, Handover, MAX_OUTPUT, Run, Runner};
pub use verdict::{Conclusion, Note, Played, Status, Tally, Verdict};
pub use way::{Misnamed, Way};

/// A Python program that runs the Jupyter notebook named by its first argument.
pub const NOTEBOOK_RUNNER: &str = include_str!("notebook.py");
