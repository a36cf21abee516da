//! The known mistakes. Each is the right program with one thing changed.

use super::simulation::{Program, RIGHT, Skip, cells_of};
use crate::Line;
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
    pub(super) program: Program,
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

    /// What the program does, in a sentence.
    pub fn does(&self) -> &'static str {
        self.does
    }

    /// How to fix it, in any language.
    pub fn fix(&self) -> &'static str {
        self.fix
    }
}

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
        program: Program { line: |line| Some(cells_of(line)), ..RIGHT },
    },
    Mistake {
        id: "rows-only",
        does: "The program checks rows, but never columns.",
        fix: "Check the columns too. If you meant to, look for swapped or repeated indices.",
        program: Program {
            line: |line| matches!(line, Line::Row(_)).then(|| cells_of(line)),
            ..RIGHT
        },
    },
    Mistake {
        id: "columns-only",
        does: "The program checks columns, but never rows.",
        fix: "Check the rows too. If you meant to, look for swapped or repeated indices.",
        program: Program {
            line: |line| matches!(line, Line::Column(_)).then(|| cells_of(line)),
            ..RIGHT
        },
    },
    Mistake {
        id: "row-stride",
        does: "In a flat list of 25 cells, the program starts row r at cell r.",
        fix: "Counting from 0, row r is cells 5r to 5r + 4.",
        program: Program {
            line: |line| match line {
                Line::Row(row) => Some(cells_of(Line::Row(1)) << (row - 1)),
                _ => (RIGHT.line)(line),
            },
            ..RIGHT
        },
    },
    Mistake {
        id: "one-winner-per-draw",
        does: "The program retires one winner a draw, so the others of that draw are scored late.",
        fix: "After each draw, retire every complete board, not just the first you find.",
        program: Program { after_winner: Skip::Rest, marks_first: true, ..RIGHT },
    },
    Mistake {
        id: "stop-at-winner",
        does: "The program leaves its marking loop at a winner, so later boards miss that draw.",
        fix: "Mark every board first, then look for winners in a second loop.",
        program: Program { after_winner: Skip::Rest, ..RIGHT },
    },
    Mistake {
        id: "remove-while-iterating",
        does: "The program removes a winner from the list it is walking, so the next board misses that draw.",
        fix: "Walk a copy of the list, or flag the winners and remove them after the loop.",
        program: Program { after_winner: Skip::Next, ..RIGHT },
    },
    Mistake {
        id: "remove-skips-check",
        does: "The program removes a winner from the list it is checking, so the next board is checked a draw late.",
        fix: "Collect all the winners of a draw first, and remove them afterwards.",
        program: Program { after_winner: Skip::Next, marks_first: true, ..RIGHT },
    },
    Mistake {
        id: "winners-keep-playing",
        does: "The program keeps boards in play after they win, so they win again on every draw.",
        fix: "Remember which boards have won, and neither mark nor score them again.",
        program: Program { winners_leave: false, ..RIGHT },
    },
    Mistake {
        id: "last-scored-early",
        does: "The program scores the last board as soon as it is the only one left.",
        fix: "Keep drawing until that board has won too, and score it then.",
        program: Program { waits_for_last: false, ..RIGHT },
    },
    Mistake {
        id: "last-board-dropped",
        does: "The program never reads the last board in the file.",
        fix: "No blank line follows the last board: store it when the input ends.",
        program: Program { reads_last_board: false, ..RIGHT },
    },
    Mistake {
        id: "batches-of-five",
        does: "The program looks for winners only after every fifth draw.",
        fix: "Draw one number at a time, and check the boards after each.",
        program: Program { checks_every: 5, ..RIGHT },
    },
    Mistake {
        id: "zero-as-mark",
        does: "The program stores a mark as 0, so a cell that holds 0 is marked from the start.",
        fix: "Keep marks apart from the numbers, or mark with a value that no cell can hold.",
        program: Program { zero_starts_marked: true, ..RIGHT },
    },
    Mistake {
        id: "winning-number-unmarked",
        does: "The program leaves the winning number in the unmarked sum.",
        fix: "Mark the number before you sum. A slice of the draws must include the current one.",
        program: Program { score: |sums| (sums.unmarked + sums.drawn) * sums.drawn, ..RIGHT },
    },
    Mistake {
        id: "sum-of-marked",
        does: "The program sums the marked numbers.",
        fix: "Turn the test round: sum the numbers that are not marked.",
        program: Program { score: |sums| sums.marked * sums.drawn, ..RIGHT },
    },
    Mistake {
        id: "overflow-u16",
        does: "The program's score wraps round as an unsigned 16-bit number.",
        fix: "Widen the sum and the draw to 32 bits or more before you multiply.",
        program: Program { score: |sums| ((RIGHT.score)(sums) as u16).into(), ..RIGHT },
    },
    Mistake {
        id: "overflow-i16",
        does: "The program's score wraps round as a signed 16-bit number, and may turn negative.",
        fix: "Widen the sum and the draw to 32 bits or more before you multiply.",
        program: Program { score: |sums| ((RIGHT.score)(sums) as i16).into(), ..RIGHT },
    },
];
