//! From an input to its outcome: the ways of asking for that.

mod judge;
mod padded;
mod pass;
mod threads;
mod visitor;

use crate::game::Order;
use crate::input::Source;
use crate::{Backend, Board, Error, ErrorKind, Game, Outcome, Ranking, Size};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::str::FromStr;
use visitor::NoVisitor;

/// Solves a game that is in memory, on the fastest path.
pub fn solve(bytes: &[u8]) -> Result<Outcome, Error> {
    Options::new().solve(bytes)
}

/// Solves a game from its text. It is [`solve`] for a `&str`.
pub fn solve_str(text: &str) -> Result<Outcome, Error> {
    solve(text.as_bytes())
}

/// Solves a game as it streams in, in memory that does not grow with the number of boards.
/// The reader needs no buffering.
pub fn solve_reader(reader: impl Read) -> Result<Outcome, Error> {
    Options::new().solve_reader(reader)
}

/// Solves the game in a file, with threads if it is large. An error prints with the path.
///
/// ```
/// let outcome = squid_bingo::solve_path("examples/example.txt")?;
/// assert_eq!(outcome.last().unwrap().score(), 1924);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
pub fn solve_path(path: impl AsRef<Path>) -> Result<Outcome, Error> {
    Options::new().solve_path(path)
}

/// How to read and play a game.
///
/// ```
/// use squid_bingo::{Options, Size};
///
/// let options = Options::new().size(Size::new(2, 2)?).diagonals(true);
/// let outcome = options.solve(b"1,4\n1 2 3 4\n")?;
/// assert_eq!(outcome.first().unwrap().score(), 20);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    size: Option<Size>,
    diagonals: bool,
    draws: Option<Vec<u32>>,
    /// A lower limit on the draws in the input, so that a longer list is not read to its end.
    pub(crate) most_draws: Option<usize>,
    threads: usize,
    backend: Backend,
    examines: bool,
}

impl Options {
    /// The puzzle's rules, with square boards as wide as the first row.
    pub fn new() -> Self {
        Self::default()
    }

    /// States the size of the boards. Flat files, and boards that are not square, need it.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Lets both diagonals win too. The boards must be square.
    pub fn diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// Gives the draws, so that the input holds only boards. See [`DrawsFile`](crate::DrawsFile).
    pub fn draws(self, draws: Vec<u32>) -> Self {
        Self { draws: Some(draws), ..self }
    }

    /// The most threads that a large file or slice gets. 0, the default, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Chooses the vector instructions.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Has the warnings cover every board of an input of ordinary size, which takes a second pass.
    #[cfg(feature = "front-end")]
    #[doc(hidden)]
    pub fn examine_every_board(self) -> Self {
        Self { examines: true, ..self }
    }

    /// As [`solve`].
    pub fn solve(&self, bytes: &[u8]) -> Result<Outcome, Error> {
        match threads::solve(self, bytes, bytes.len() as u64) {
            Some(outcome) => Ok(outcome),
            None => self.solve_source(Source::bytes(bytes), &mut NoVisitor),
        }
    }

    /// As [`solve_reader`].
    pub fn solve_reader(&self, reader: impl Read) -> Result<Outcome, Error> {
        self.solve_source(Source::reader(reader), &mut NoVisitor)
    }

    /// As [`solve_path`].
    pub fn solve_path(&self, path: impl AsRef<Path>) -> Result<Outcome, Error> {
        self.solve_file(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }

    fn solve_file(&self, path: &Path) -> Result<Outcome, Error> {
        // Asked first, because not every system says so on opening.
        if path.is_dir() {
            return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
        }
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() {
            if let Some(outcome) = threads::solve(self, &file, metadata.len()) {
                return Ok(outcome);
            }
            // On Windows, reading at an offset moves the cursor.
            if cfg!(windows) {
                file.rewind()?;
            }
        }
        self.solve_reader(file)
    }

    /// Solves a stream, and shows `visit` every board in file order without keeping any.
    /// An error may still follow the boards that were visited.
    ///
    /// ```
    /// let mut turns = Vec::new();
    /// let text = "1,2,3\n\n1 3\n8 9\n\n1 2\n8 9\n".as_bytes();
    /// squid_bingo::Options::new().for_each_board(text, |board| turns.push(board.winning_turn()))?;
    /// assert_eq!(turns, [Some(3), Some(2)]);
    /// # Ok::<(), squid_bingo::Error>(())
    /// ```
    pub fn for_each_board(
        &self,
        reader: impl Read,
        mut visit: impl FnMut(Board<'_>),
    ) -> Result<Outcome, Error> {
        self.solve_source(Source::reader(reader), &mut |board: Board| {
            visit(board);
            Ok(())
        })
    }

    /// The finishing order, in 16 bytes a board.
    pub fn rank(&self, reader: impl Read) -> Result<Ranking, Error> {
        self.rank_top(reader, u64::MAX)
    }

    /// The first `top` boards of the finishing order. No others are kept in memory.
    pub fn rank_top(&self, reader: impl Read, top: u64) -> Result<Ranking, Error> {
        let mut order = Order::new(top);
        let outcome = self.for_each_board(reader, |board| order.add(board))?;
        Ok(Ranking { order, outcome })
    }

    /// Reads a whole game into memory.
    pub fn read_game(&self, reader: impl Read) -> Result<Game, Error> {
        self.read_game_up_to(reader, usize::MAX)
    }

    /// The same, but stops with [`ErrorKind::TooManyBoards`] once they hold more than `max_cells`
    /// numbers in all.
    pub fn read_game_up_to(&self, reader: impl Read, max_cells: usize) -> Result<Game, Error> {
        self.game_from(Source::reader(reader), max_cells)
    }

    fn game_from(&self, source: Source, max_cells: usize) -> Result<Game, Error> {
        let mut cells = Vec::new();
        let outcome = self.solve_source(source, &mut |board: Board| {
            if cells.len() + board.numbers().len() > max_cells {
                let (boards, size) = (board.index() - 1, board.size());
                let message =
                    format!("past the limit of {max_cells} cells ({boards} boards of {size})");
                return Err(Error::new(ErrorKind::TooManyBoards, message));
            }
            cells.extend(board.numbers());
            Ok(())
        })?;
        Ok(Game { outcome, cells })
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Options::new().game_from(Source::bytes(text.as_bytes()), usize::MAX)
    }
}
