//! From an input to its outcome, in one pass and on the fastest path.

mod kernel;
mod threads;

use crate::game::{Order, Rules, Standings};
use crate::input::{Reader, Source};
use crate::{Backend, Board, Error, ErrorKind, Game, Outcome, Ranking, Size};
use kernel::Kernel;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::str::FromStr;

/// Solves a game that is in memory, on the fastest path.
pub fn solve(bytes: &[u8]) -> Result<Outcome, Error> {
    Options::new().solve(bytes)
}

/// Solves a game as it streams in, in memory that does not grow with the number of boards.
/// The reader needs no buffering.
pub fn solve_reader(reader: impl Read) -> Result<Outcome, Error> {
    Options::new().solve_reader(reader)
}

/// Solves the game in a file, with threads if it is large.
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
    threads: usize,
    backend: Backend,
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

    /// As [`solve`].
    pub fn solve(&self, bytes: &[u8]) -> Result<Outcome, Error> {
        match threads::solve(self, bytes, bytes.len() as u64) {
            Some(outcome) => Ok(outcome),
            None => self.solve_in_order(Source::bytes(bytes)),
        }
    }

    /// As [`solve_reader`].
    pub fn solve_reader(&self, reader: impl Read) -> Result<Outcome, Error> {
        self.solve_in_order(Source::reader(reader))
    }

    /// As [`solve_path`].
    pub fn solve_path(&self, path: impl AsRef<Path>) -> Result<Outcome, Error> {
        // Asked first, because not every system says so on opening.
        if path.as_ref().is_dir() {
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
    /// squid_bingo::Options::new().for_each_board(text, |board| turns.push(board.turn()))?;
    /// assert_eq!(turns, [3, 2]);
    /// # Ok::<(), squid_bingo::Error>(())
    /// ```
    pub fn for_each_board(
        &self,
        reader: impl Read,
        mut visit: impl FnMut(Board<'_>),
    ) -> Result<Outcome, Error> {
        self.for_each_batch(Source::reader(reader), |rules, standings, cells| {
            standings.add(rules, cells, &mut visit);
            Ok(())
        })
    }

    /// The finishing order, in 16 bytes a board. With `top`, only that many boards are kept.
    pub fn rank(&self, reader: impl Read, top: Option<u64>) -> Result<Ranking, Error> {
        let mut order = Order::new(top);
        let outcome = self.for_each_board(reader, |board| order.add(board))?;
        Ok(Ranking { order, outcome })
    }

    /// Reads a whole game into memory. With `max_cells`, a game whose boards hold more numbers
    /// than that is refused as soon as they are passed, with [`ErrorKind::Limit`].
    pub fn read_game(&self, reader: impl Read, max_cells: Option<usize>) -> Result<Game, Error> {
        self.game_from(Source::reader(reader), max_cells.unwrap_or(usize::MAX))
    }

    fn game_from(&self, source: Source, max_cells: usize) -> Result<Game, Error> {
        let mut all = Vec::new();
        let outcome = self.for_each_batch(source, |rules, standings, cells| {
            if all.len() + cells.len() > max_cells {
                let (boards, size) = (max_cells / rules.size.cells(), rules.size);
                let message =
                    format!("past the limit of {max_cells} cells ({boards} boards of {size})");
                return Err(Error::new(ErrorKind::Limit, message));
            }
            all.extend(cells);
            standings.add(rules, cells, |_| ());
            Ok(())
        })?;
        Ok(Game { outcome, cells: all })
    }

    fn for_each_batch(
        &self,
        source: Source,
        mut take: impl FnMut(&Rules, &mut Standings, &[u32]) -> Result<(), Error>,
    ) -> Result<Outcome, Error> {
        let (rules, mut reader, mut standings) = self.open(source)?;
        take(&rules, &mut standings, reader.first_board())?;
        while let Some(cells) = reader.next_boards()? {
            take(&rules, &mut standings, cells)?;
        }
        Ok(Outcome { rules, standings, remarks: reader.remarks() })
    }

    fn solve_in_order(&self, source: Source) -> Result<Outcome, Error> {
        let (rules, mut reader, mut standings) = self.open(source)?;
        finish(self.backend, &rules, &mut reader, &mut standings)?;
        Ok(Outcome { rules, standings, remarks: reader.remarks() })
    }

    /// The standings are empty, and the reader holds the first board.
    #[inline(always)]
    fn open<'a>(&self, source: Source<'a>) -> Result<(Rules, Reader<'a>, Standings), Error> {
        let (draws, reader) = Reader::open(source, self.size, self.draws.as_deref(), self.backend)?;
        let size = reader.shape().size;
        Ok((Rules::new(draws, size, self.diagonals)?, reader, Standings::new(size)))
    }
}

/// Enters all of a reader's boards: by the kernel where it takes them, else by the reader.
fn finish(
    backend: Backend,
    rules: &Rules,
    reader: &mut Reader,
    standings: &mut Standings,
) -> Result<(), Error> {
    let level = backend.level.filter(|_| reader.shape().is_puzzle());
    let kernel = level.and_then(|level| Kernel::new(level, rules));
    let mut cells = reader.first_board();
    loop {
        if !cells.is_empty() {
            standings.add(rules, cells, |_| ());
        }
        if let Some(kernel) = &kernel {
            kernel.run(reader, standings)?;
        }
        let Some(next) = reader.next_boards()? else { return Ok(()) };
        cells = next;
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Options::new().game_from(Source::bytes(text.as_bytes()), usize::MAX)
    }
}
