//! Bytes to draws and boards. The only part that knows the grammar, or words an input error.

mod aligned;
mod boards;
mod draws;
mod label;
mod number;
mod problem;
mod reader;
mod remarks;
pub(crate) mod seam;
mod search;
mod skeleton;
mod source;
mod split;
mod stencil;
mod symbol;
mod tokens;

pub(crate) use boards::Shape;
pub use draws::DrawsFile;
pub(crate) use reader::Reader;
pub use remarks::Labels;
pub(crate) use remarks::{Found, OddNumber, Remarks};
#[cfg(feature = "front-end")]
pub(crate) use search::{EXAMPLE_TEXT, Places, is_example, places_in};
pub(crate) use search::{Rescued, Wanted, rescue};
pub(crate) use source::{MAX_SEARCH, PAGE, Source};

// With the limits on cells and draws, these make sure that endless input is refused.
const MAX_NUMBER: usize = 64;
const MAX_LABEL: usize = 4096;
const MAX_PADDING: u32 = 1_000_000;
/// More than a spreadsheet's million empty rows.
const MAX_IDLE_LINES: u64 = 2_000_000;
