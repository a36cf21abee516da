//! When a board wins.
//!
//! No draw needs simulating. Replace each number by the turn on which it is drawn: a line is
//! complete at the largest turn in it, and the board wins at the smallest of those.

use super::{Draws, Line, NEVER, Size};
use crate::{Error, ErrorKind};

/// Everything about a game but its boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub draws: Draws,
    pub size: Size,
    pub diagonals: bool,
}

impl Rules {
    #[inline(always)]
    pub fn new(draws: Vec<u32>, size: Size, diagonals: bool) -> Result<Self, Error> {
        if diagonals && size.rows() != size.columns() {
            let message = format!("diagonals need square boards, and these are {size}");
            return Err(Error::new(ErrorKind::Impossible, message));
        }
        Ok(Self { draws: Draws::new(draws), size, diagonals })
    }

    pub fn line_turn(&self, cells: &[u32], line: Line) -> u32 {
        self.size.places(line).map(|place| self.draws.turn_of(cells[place])).fold(0, u32::max)
    }

    #[inline(always)]
    pub fn winning_turn(&self, cells: &[u32]) -> u32 {
        let straight = if self.size == Size::PUZZLE {
            self.first_of_puzzle(cells)
        } else {
            self.first_row_or_column(cells)
        };
        if !self.diagonals {
            return straight;
        }
        let [one, two] = [1, 2].map(|index| self.line_turn(cells, Line::Diagonal(index)));
        straight.min(one).min(two)
    }

    /// With the size known and every look-up done first, this compiles without a branch on a turn.
    fn first_of_puzzle(&self, cells: &[u32]) -> u32 {
        let mut turns = [0; 25];
        for (turn, &number) in turns.iter_mut().zip(&cells[..25]) {
            *turn = self.draws.turn_of(number);
        }
        let line =
            |start, step| (0..5usize).map(|index| turns[start + index * step]).fold(0, u32::max);
        (0..5).map(|index| line(5 * index, 1).min(line(index, 5))).fold(NEVER, u32::min)
    }

    fn first_row_or_column(&self, cells: &[u32]) -> u32 {
        let (mut few, mut many) = ([0; 32], Vec::new());
        let column_turns = few.get_mut(..self.size.columns()).unwrap_or_else(|| {
            many.resize(self.size.columns(), 0);
            &mut many
        });
        let mut first = NEVER;
        let width = column_turns.len();
        // Two rows at a time, so that neither waits on its own comparisons. An odd one is its own pair.
        for rows in cells.chunks(2 * width) {
            let (upper, lower) = (&rows[..width], &rows[rows.len() - width..]);
            let (mut upper_turn, mut lower_turn) = (0, 0);
            for ((&upper, &lower), column_turn) in upper.iter().zip(lower).zip(&mut *column_turns) {
                let (upper, lower) = (self.draws.turn_of(upper), self.draws.turn_of(lower));
                (upper_turn, lower_turn) = (upper_turn.max(upper), lower_turn.max(lower));
                *column_turn = upper.max(lower).max(*column_turn);
            }
            first = first.min(upper_turn).min(lower_turn);
        }
        column_turns.iter().copied().fold(first, u32::min)
    }
}
