//! One board after one turn, and its win.

use super::{Line, NEVER, Rules, Size};
use std::fmt;

/// A board's win: when it came, and the working of its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    pub(super) board: u64,
    pub(super) turn: u32,
    pub(super) number: u32,
    pub(super) unmarked_sum: u64,
}

impl Win {
    /// The board's place in the file, counted from 1.
    pub fn board(self) -> u64 {
        self.board
    }

    /// The turn on which it won, counted from 1.
    pub fn turn(self) -> u32 {
        self.turn
    }

    /// The number drawn on that turn.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The sum of the numbers left unmarked after that turn.
    pub fn unmarked_sum(self) -> u64 {
        self.unmarked_sum
    }

    /// The unmarked sum times the number just drawn.
    pub fn score(self) -> u128 {
        u128::from(self.unmarked_sum) * u128::from(self.number)
    }
}

/// One cell of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// The number in it.
    pub number: u32,
    /// The turn on which it was marked, if it has been.
    pub marked_on: Option<u32>,
    /// Whether it lies on a complete line.
    pub on_line: bool,
}

/// A board as it stands after some turn. It prints as a grid, with marked numbers in brackets.
///
/// Unless a method says otherwise, a board comes as it stood when it won, or after the final
/// draw if it never does. [`Board::after`] moves it in time.
///
/// ```
/// let game: squid_bingo::Game = "4,1,2\n\n1 2\n3 4\n".parse()?;
/// let board = game.board(1).unwrap();
/// assert_eq!((board.turn(), board.unmarked_sum()), (3, 3));
/// assert_eq!(board.after(1).to_string(), " 1  2 \n 3 [4]\n");
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Board<'a> {
    rules: &'a Rules,
    numbers: &'a [u32],
    index: u64,
    winning_turn: u32,
    turn: u32,
}

impl<'a> Board<'a> {
    pub(crate) fn new(rules: &'a Rules, numbers: &'a [u32], index: u64, winning_turn: u32) -> Self {
        let turn = winning_turn.min(rules.draws.last_turn());
        Self { rules, numbers, index, winning_turn, turn }
    }

    /// Its place in the file, counted from 1.
    pub fn index(self) -> u64 {
        self.index
    }

    /// Its rows and columns.
    pub fn size(self) -> Size {
        self.rules.size
    }

    /// Its numbers, row by row.
    pub fn numbers(self) -> &'a [u32] {
        self.numbers
    }

    /// The turn after which it is seen; 0 is before the first draw.
    pub fn turn(self) -> u32 {
        self.turn
    }

    /// The same board after `turn`, or after the final draw if there are not that many.
    #[must_use]
    pub fn after(self, turn: u32) -> Self {
        Self { turn: turn.min(self.rules.draws.last_turn()), ..self }
    }

    /// The number drawn on this turn.
    pub fn just_drawn(self) -> Option<u32> {
        (self.turn > 0).then(|| self.rules.draws.number_on(self.turn))
    }

    /// The sum of the numbers not yet marked.
    pub fn unmarked_sum(self) -> u64 {
        self.rules.draws.sum_after(self.numbers, self.turn)
    }

    /// The unmarked sum times the number just drawn, whether or not the board has won.
    pub fn score(self) -> u128 {
        self.scored().map_or(0, Win::score)
    }

    /// Its win, if that has come by this turn.
    pub fn win(self) -> Option<Win> {
        self.after(self.winning_turn().filter(|&turn| turn <= self.turn)?).scored()
    }

    /// The turn on which it wins, be that before or after this one.
    pub fn winning_turn(self) -> Option<u32> {
        (self.winning_turn != NEVER).then_some(self.winning_turn)
    }

    fn scored(self) -> Option<Win> {
        let (board, turn, number) = (self.index, self.turn, self.just_drawn()?);
        Some(Win { board, turn, number, unmarked_sum: self.unmarked_sum() })
    }

    /// Its complete lines: rows, then columns, then diagonals where they count.
    pub fn lines(self) -> Vec<Line> {
        let lines = self.size().lines(self.rules.diagonals);
        lines.filter(|&line| self.rules.line_turn(self.numbers, line) <= self.turn).collect()
    }

    /// Its cells, row by row.
    pub fn cells(self) -> Vec<Cell> {
        let cell = |&number| {
            let turn = self.rules.draws.turn_of(number);
            Cell { number, marked_on: (turn <= self.turn).then_some(turn), on_line: false }
        };
        let mut cells: Vec<Cell> = self.numbers.iter().map(cell).collect();
        for place in self.lines().into_iter().flat_map(|line| self.size().places(line)) {
            cells[place].on_line = true;
        }
        cells
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = super::width_of(self.numbers);
        for row in self.cells().chunks(self.size().columns()) {
            for Cell { number, marked_on, .. } in row {
                match marked_on {
                    Some(_) => write!(f, "[{number:width$}]")?,
                    None => write!(f, " {number:width$} ")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "board {} after turn {}:\n{self}", self.index, self.turn)
    }
}
