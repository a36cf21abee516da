//! A known way to get the puzzle wrong.

use super::mistakes::TABLE;
use super::model::{Model, RIGHT};
use std::fmt;

/// A known way to get the puzzle wrong.
///
/// ```
/// use squid_bingo::{Game, Part, debug::Mistake};
///
/// let game: Game = std::fs::read_to_string("examples/example.txt")?.parse()?;
/// let rows_only = Mistake::all().iter().find(|mistake| mistake.id() == "rows-only").unwrap();
/// assert_eq!(rows_only.play(&game, Part::Two).unwrap().answer, 1080);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mistake {
    pub(super) id: &'static str,
    pub(super) does: Does,
    pub(super) fix: &'static str,
    /// The forms that it takes, the usual one first.
    pub(super) forms: &'static [fn(&mut Model)],
}

/// What a program does, in the two forms that reports need.
pub(super) struct Does {
    pub sentence: &'static str,
    /// Completes "a program that ...".
    pub phrase: &'static str,
}

impl Mistake {
    /// Every known mistake, the common ones first. Later releases may add to them.
    pub fn all() -> &'static [Self] {
        TABLE
    }

    /// A name that never changes, such as `rows-only`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// What the program does, in a sentence. It claims only what answers can show.
    pub fn does(&self) -> &'static str {
        self.does.sentence
    }

    /// How to fix it, in any language.
    pub fn fix(&self) -> &'static str {
        self.fix
    }

    /// Completes "a program that ...".
    pub(crate) fn phrase(&self) -> &'static str {
        self.does.phrase
    }

    pub(super) fn with_id(id: &str) -> &'static Self {
        TABLE.iter().find(|mistake| mistake.id == id).expect("the id is in the table")
    }

    pub(super) fn model(&self) -> Model {
        let mut model = RIGHT;
        self.forms[0](&mut model);
        model
    }
}

impl PartialEq for Mistake {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Mistake {}

impl fmt::Debug for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}
