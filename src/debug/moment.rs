//! A board at the time when it is scored.

use crate::{Game, Size};

/// A board as a program holds it when it scores it.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub board: u64,
    pub turn: u32,
    pub numbers: &'a [u32],
    /// A bit for each marked cell.
    pub marks: u32,
    pub drawn: i128,
}

impl<'a> Moment<'a> {
    pub fn new(game: &'a Game, (index, turn): (usize, u32), marked_on: &[u32; 25]) -> Self {
        Self {
            board: index as u64 + 1,
            turn,
            numbers: &game.cells[25 * index..][..25],
            marks: (0..25).map(|place| u32::from(marked_on[place] <= turn) << place).sum(),
            drawn: game.outcome.rules.draws.number_on(turn).into(),
        }
    }

    /// Its full rows and columns. Each has a bit for each of its cells.
    pub fn full_lines(&self) -> impl Iterator<Item = u32> {
        let cells = |line| Size::PUZZLE.places(line).map(|place| 1 << place).sum();
        Size::PUZZLE.lines(false).map(cells).filter(|line| self.marks & line == *line)
    }

    /// The sum of these cells, given as a bit each.
    pub fn sum(&self, cells: u32) -> i128 {
        let chosen = |place: usize| u64::from(self.numbers[place] * (cells >> place & 1));
        (0..25).map(chosen).sum::<u64>().into()
    }
}

/// The turn on which each number of a board is first drawn.
pub(super) fn turns_of(game: &Game, index: usize) -> [u32; 25] {
    let numbers = &game.cells[25 * index..][..25];
    std::array::from_fn(|place| game.outcome.rules.draws.turn_of(numbers[place]))
}
