//! A game with all of its boards in memory.

use super::layout;
use crate::game::{Order, Rules, Standings, check_draw_count, nth_board, width_of};
use crate::input::Remarks;
use crate::{Board, Error, ErrorKind, Outcome, Play, Ranking, Size};
use std::fmt;

/// A whole game in memory. It parses from text, and prints in the puzzle site's layout.
///
/// ```
/// use squid_bingo::{Game, Size};
///
/// let game = Game::new(vec![4, 2], Size::new(2, 2)?, vec![1, 2, 3, 4])?;
/// assert_eq!(game.outcome().first().unwrap().score(), 8);
/// assert_eq!(game.to_string(), "4,2\n\n1 2\n3 4\n");
/// assert_eq!(game, game.to_string().parse()?);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Game {
    pub(crate) outcome: Outcome,
    pub(crate) cells: Vec<u32>,
}

impl Game {
    /// A game without diagonals, from its draws and its boards' numbers: board by board, row
    /// by row. Fails unless there are 1 to 10,000,000 draws and one or more whole boards.
    pub fn new(draws: Vec<u32>, size: Size, cells: Vec<u32>) -> Result<Self, Error> {
        check_draw_count(draws.len())?;
        if cells.is_empty() || !cells.len().is_multiple_of(size.cells()) {
            let message = format!("{} numbers do not make boards of {size}", cells.len());
            return Err(Error::new(ErrorKind::BoardLength, message));
        }
        let rules = Rules::new(draws, size, false)?;
        let mut standings = Standings::new(size);
        standings.add(&rules, &cells, |board| rules.winning_turn(board), |_| Ok::<_, Error>(()))?;
        Ok(Self { outcome: Outcome { rules, standings, remarks: Remarks::default() }, cells })
    }

    /// Who wins first and last.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The numbers drawn, in order.
    pub fn draws(&self) -> &[u32] {
        self.outcome.draws()
    }

    /// A board, counted from 1.
    pub fn board(&self, index: u64) -> Option<Board<'_>> {
        nth_board(&self.outcome.rules, &self.cells, index)
    }

    /// The boards in file order.
    pub fn boards(&self) -> impl Iterator<Item = Board<'_>> {
        (1..).map_while(|index| self.board(index))
    }

    /// The finishing order.
    pub fn ranking(&self) -> Ranking {
        let mut order = Order::new(u64::MAX);
        self.boards().for_each(|board| order.add(board));
        Ranking { order, outcome: self.outcome.clone() }
    }

    /// Its boards with nothing marked, to be played draw by draw.
    pub fn play(&self) -> Play<'_> {
        Play::new(&self.outcome.rules, &self.cells)
    }
}

/// Games are equal however their files were written.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.outcome.rules == other.outcome.rules && self.cells == other.cells
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.outcome.size();
        let width = width_of(&self.cells).max(width_of(self.draws()));
        let mut text = Vec::new();
        layout::write_draws(&mut text, self.draws());
        for numbers in self.cells.chunks(size.cells()) {
            layout::write_board(&mut text, numbers, size.columns(), width);
        }
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
