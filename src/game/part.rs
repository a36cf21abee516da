//! The puzzle's two questions.

use std::fmt;

/// One of the puzzle's two questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The score of the first board to win.
    One,
    /// The score of the last board to win.
    Two,
}

impl Part {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub(crate) fn number(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::One { Self::Two } else { Self::One }
    }
}

/// Prints `1` or `2`.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
