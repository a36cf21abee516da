//! The known mistakes. Each is an edit to one stage of the right model, so they combine.

use super::model::{Integer, Model, Pick, RIGHT, Skip, Winners, Zero};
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
    id: &'static str,
    does: &'static str,
    fix: &'static str,
    /// The forms that it takes, the usual one first.
    pub(super) forms: &'static [fn(&mut Model)],
}

impl Mistake {
    /// Every known mistake. Later releases may add to them.
    pub fn all() -> &'static [Self] {
        MISTAKES
    }

    /// A name that never changes, such as `rows-only`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// What the program does, in a sentence. It claims only what answers can show.
    pub fn does(&self) -> &'static str {
        self.does
    }

    /// How to fix it, in any language.
    pub fn fix(&self) -> &'static str {
        self.fix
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

static MISTAKES: &[Mistake] = &[
    Mistake {
        id: "diagonals",
        does: "The program lets a diagonal win.",
        fix: "Check only the five rows and the five columns.",
        forms: &[|m| m.diagonals = 0b11, |m| m.diagonals = 0b01, |m| m.diagonals = 0b10],
    },
    Mistake {
        id: "rows-only",
        does: "The program lets rows win, but never columns.",
        fix: "Check the columns too. If you meant to, look for swapped or repeated indices.",
        forms: &[|m| m.columns = 0],
    },
    Mistake {
        id: "columns-only",
        does: "The program lets columns win, but never rows.",
        fix: "Check the rows too. If you meant to, look for swapped or repeated indices.",
        forms: &[|m| m.rows = 0],
    },
    Mistake {
        id: "row-stride",
        does: "The program starts row r at cell r of a flat list of 25 cells.",
        fix: "Counting from 0, row r is cells 5r to 5r + 4.",
        forms: &[|m| m.row_stride = 1],
    },
    Mistake {
        id: "one-winner-per-draw",
        does: "The program retires one winner a draw, so the others of that draw are scored late.",
        fix: "After each draw, retire every complete board, not just the first you find.",
        forms: &[
            |m| (m.after_winner, m.skipped_are_marked) = (Skip::Rest, true),
            |m| {
                (m.after_winner, m.skipped_are_marked, m.walks_backwards) = (Skip::Rest, true, true)
            },
        ],
    },
    Mistake {
        id: "stop-at-winner",
        does: "The program stops marking at a winner, so later boards miss that draw.",
        fix: "Mark every board first, then look for winners in a second loop.",
        forms: &[
            |m| m.after_winner = Skip::Rest,
            |m| (m.after_winner, m.walks_backwards) = (Skip::Rest, true),
        ],
    },
    Mistake {
        id: "remove-while-iterating",
        does: "The program passes over the board that follows a winner in its list, so that board misses the draw.",
        fix: "Removing a winner from the list that is being walked does this. Walk a copy, or remove winners after the loop.",
        forms: &[|m| m.after_winner = Skip::Next],
    },
    Mistake {
        id: "remove-skips-check",
        does: "The program checks the board that follows a winner in its list a draw late.",
        fix: "Removing a winner from the list that is being checked does this. Collect the winners first, then remove them.",
        forms: &[|m| (m.after_winner, m.skipped_are_marked) = (Skip::Next, true)],
    },
    Mistake {
        id: "winners-keep-playing",
        does: "The program keeps boards in play after they win, so they win again on every draw.",
        fix: "Remember which boards have won, and neither mark nor score them again.",
        forms: &[|m| m.winners = Winners::WinOnEachDraw],
    },
    Mistake {
        id: "last-scored-early",
        does: "The program scores the last board as soon as it is the only one left.",
        fix: "Keep drawing until that board has won too, and score it then.",
        forms: &[|m| m.last = Pick::OnlyOneLeft],
    },
    Mistake {
        id: "last-board-dropped",
        does: "The program leaves the last board in the file out of the game.",
        fix: "No blank line follows the last board: store it when the input ends. See that each loop reaches it, and that the final newline gives it no empty row.",
        forms: &[|m| m.reads_last_board = false],
    },
    Mistake {
        id: "batches-of-five",
        does: "The program looks for winners only after every fifth draw.",
        fix: "Draw one number at a time, and check the boards after each.",
        forms: &[|m| m.draws_at_once = 5],
    },
    Mistake {
        id: "zero-as-mark",
        does: "The program takes a cell that holds 0 for marked from the start.",
        fix: "Keep marks apart from the numbers: do not mark with 0, nor take a line that sums to 0 for full.",
        forms: &[|m| m.zero = Zero::StartsMarked],
    },
    Mistake {
        id: "winning-number-unmarked",
        does: "The program leaves the winning number in the unmarked sum.",
        fix: "Mark the number before you sum. A slice of the draws must include the current one.",
        forms: &[|m| m.sums_drawn = true],
    },
    Mistake {
        id: "sum-of-marked",
        does: "The program sums the marked numbers.",
        fix: "Turn the test round: sum the numbers that are not marked.",
        forms: &[|m| m.sums_marked = true],
    },
    Mistake {
        id: "overflow-u16",
        does: "The program lets its score wrap round as an unsigned 16-bit number.",
        fix: "Widen the sum and the draw to 32 bits or more before you multiply.",
        forms: &[|m| m.integer = Integer::U16],
    },
    Mistake {
        id: "overflow-i16",
        does: "The program lets its score wrap round as a signed 16-bit number, so it may turn negative.",
        fix: "Widen the sum and the draw to 32 bits or more before you multiply.",
        forms: &[|m| m.integer = Integer::I16],
    },
    Mistake {
        id: "line-missed",
        does: "The program never lets some of the rows or columns win.",
        fix: "See that each loop over the lines runs all five times, and that no line's result ends it or is overwritten.",
        #[rustfmt::skip]
        forms: &[
            miss::<0b10000, 0b10000>, miss::<0b10000, 0>, miss::<0, 0b10000>,
            miss::<0b00001, 0b00001>, miss::<0b00001, 0>, miss::<0, 0b00001>,
            miss::<0b11110, 0b11110>, miss::<0b11110, 0>, miss::<0, 0b11110>,
            miss::<0b01111, 0b01111>, miss::<0b01111, 0>, miss::<0, 0b01111>,
            miss::<0b00010, 0>, miss::<0, 0b00010>,
            miss::<0b00100, 0>, miss::<0, 0b00100>,
            miss::<0b01000, 0>, miss::<0, 0b01000>,
        ],
    },
    Mistake {
        id: "zero-never-marked",
        does: "The program never takes 0 for marked, so no line that holds it wins.",
        fix: "Keep marks apart from the numbers: 0 negated is still 0, and 0 tests as false.",
        forms: &[|m| m.zero = Zero::NeverMarked],
    },
    Mistake {
        id: "next-to-last-scored",
        does: "The program scores the last winner but one.",
        fix: "Play on until no board is left, and score the one that wins then.",
        forms: &[|m| m.last = Pick::NextToLast],
    },
    Mistake {
        id: "lines-counted",
        does: "The program counts a board as another winner with each new line, so it stops early.",
        fix: "Count boards, not lines: pass over a board that has already won.",
        forms: &[|m| m.winners = Winners::WinWithEachLine],
    },
    Mistake {
        id: "double-win-counted",
        does: "The program counts two winners when a board completes a row and a column at once, so it stops early.",
        fix: "Ask once for each board whether any line is full, and count it once.",
        forms: &[|m| m.winners = Winners::LeaveCountedByLine],
    },
    Mistake {
        id: "last-board-loses-columns",
        does: "The program never lets the last board in the file win by a column.",
        fix: "Trim the input: its final newline can make an empty sixth row, and transposing that leaves no columns.",
        forms: &[|m| m.last_board_has_columns = false],
    },
    Mistake {
        id: "winner-marked-afterwards",
        does: "The program goes on marking the last winner, and scores it only when the draws end.",
        fix: "Work out the score at the moment of the win, or keep a copy of the board.",
        forms: &[|m| m.last = Pick::LastMarkedOn, |m| m.last = Pick::LastAtTheEnd],
    },
];

/// Leaves these rows and columns unchecked: a bit each, the lowest for the first.
fn miss<const ROWS: u8, const COLUMNS: u8>(model: &mut Model) {
    model.rows &= !ROWS;
    model.columns &= !COLUMNS;
}
