//! The shape of a board, and the lines on it.

use crate::{Error, ErrorKind};
use std::{fmt, str::FromStr};

/// The rows and columns of a board. Written and parsed as `3x5`; `5` parses as `5x5`.
///
/// ```
/// let size: squid_bingo::Size = "3x5".parse()?;
/// assert_eq!((size.rows(), size.columns(), size.cells()), (3, 5, 15));
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// The puzzle's own five by five.
    pub const PUZZLE: Self = Self { rows: 5, columns: 5 };

    pub(crate) const MAX_CELLS: usize = 1_000_000;

    /// Fails unless that makes from 1 to 1,000,000 cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        match rows.saturating_mul(columns) {
            0 => Err(Error::new(ErrorKind::Impossible, "a board needs a row and a column")),
            1..=Self::MAX_CELLS => Ok(Self { rows, columns }),
            _ => Err(Error::new(ErrorKind::Limit, "the limit is 1,000,000 cells on one board")),
        }
    }

    /// How many rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// How many columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn lines(self, diagonals: bool) -> impl Iterator<Item = Line> {
        (1..=self.rows)
            .map(Line::Row)
            .chain((1..=self.columns).map(Line::Column))
            .chain([1, 2].map(Line::Diagonal).into_iter().filter(move |_| diagonals))
    }

    /// Where the line's cells are, in a board stored row by row.
    pub(crate) fn places(self, line: Line) -> impl Iterator<Item = usize> + Clone {
        let Self { rows, columns } = self;
        let (start, step, length) = match line {
            Line::Row(row) => ((row - 1) * columns, 1, columns),
            Line::Column(column) => (column - 1, columns, rows),
            Line::Diagonal(1) => (0, columns + 1, rows),
            Line::Diagonal(_) => (columns - 1, columns - 1, rows),
        };
        (0..length).map(move |index| start + index * step)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.parse(), columns.parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(Error::new(ErrorKind::NotANumber, "expected a size such as 5 or 3x5")),
        }
    }
}

/// A line that wins when all of it is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// A row, counted from 1 at the top.
    Row(usize),
    /// A column, counted from 1 at the left.
    Column(usize),
    /// Diagonal 1 starts at the top left, diagonal 2 at the top right.
    Diagonal(usize),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {index}"),
            Self::Column(index) => write!(f, "column {index}"),
            Self::Diagonal(index) => write!(f, "diagonal {index}"),
        }
    }
}
