//! Somebody's program as a solver: how a game reaches it, and which numbers in its output are
//! answers. Nothing here touches the operating system: a [`Runner`] does the running.

mod changes;
mod check;
mod chosen;
mod encoding;
mod examination;
mod likeliest;
mod mend;
mod missing;
mod notebook;
mod output;
mod own_input;
mod project;
mod runner;
mod search;
mod session;
mod template;
mod timeouts;
mod verdict;
mod way;

pub use check::{Request, check, finds_its_files};
pub use chosen::{ChosenGame, check_game};
pub use encoding::Encoding;
pub use likeliest::likeliest;
pub use mend::{Edit, MOST_EDITS, Mending, SEARCH_TIME};
pub use notebook::NOTEBOOK_RUNNER;
pub use output::{Doubt, Reading, Transcript};
pub use own_input::OwnInput;
pub use project::{File, Project, SourceLine, Uncalled, is_batch_file, is_source};
pub use runner::{Channel, Ending, Handover, MAX_OUTPUT, Run, Runner};
pub use timeouts::{Timeouts, VERY_LONG};
pub use verdict::{Conclusion, Cure, Note, Played, Status, Tally, Verdict};
pub use way::{Misnamed, Way};
