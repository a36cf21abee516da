//! A game played one draw at a time.

use super::{Board, Draws, MAX_DRAWS, Rules, Win};

/// The boards of a [`Game`](crate::Game), marked one number at a time. Any numbers may be called.
///
/// ```
/// let game: squid_bingo::Game = "1,2,3\n\n1 2\n3 4\n".parse()?;
/// let mut play = game.play();
/// assert!(play.mark(3).is_empty());
/// assert_eq!(play.board(1).unwrap().unmarked_sum(), 7);
/// assert_eq!(play.mark(4)[0].score(), 12);
/// assert_eq!(play.board(1).unwrap().to_string(), " 1  2 \n[3][4]\n");
/// assert_eq!(play.wins().len(), 1);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Play<'a> {
    cells: &'a [u32],
    rules: Rules,
    wins: Vec<Win>,
}

impl<'a> Play<'a> {
    pub(crate) fn new(rules: &Rules, cells: &'a [u32]) -> Self {
        let Rules { size, diagonals, .. } = *rules;
        let rules = Rules { draws: Draws::new(Vec::new()), size, diagonals };
        Self { cells, rules, wins: Vec::new() }
    }

    /// Takes a turn, and returns the wins that it brings, in file order.
    /// A game has at most 10,000,000 turns; later calls mark nothing.
    pub fn mark(&mut self, number: u32) -> &[Win] {
        let earlier = self.wins.len();
        if self.rules.draws.numbers().len() < MAX_DRAWS {
            self.rules.draws.push(number);
            let turn = self.turn();
            let boards = (1..).zip(self.cells.chunks_exact(self.rules.size.cells()));
            for (index, numbers) in boards.filter(|(_, numbers)| numbers.contains(&number)) {
                if self.rules.winning_turn(numbers) == turn {
                    self.wins.extend(Board::new(&self.rules, numbers, index, turn).win());
                }
            }
        }
        &self.wins[earlier..]
    }

    /// How many numbers have been called.
    pub fn turn(&self) -> u32 {
        self.rules.draws.last_turn()
    }

    /// The wins so far, in finishing order.
    pub fn wins(&self) -> &[Win] {
        &self.wins
    }

    /// A board, counted from 1, as it stands now.
    pub fn board(&self, index: u64) -> Option<Board<'_>> {
        Some(super::nth_board(&self.rules, self.cells, index)?.after(self.turn()))
    }
}
