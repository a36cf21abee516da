//! The finishing order, together with the result of its game.

use crate::game::Order;
use crate::{Outcome, Win};

/// The finishing order of a game, or the top of it.
///
/// ```
/// let text = "1,2,3\n\n1 3\n8 9\n\n7 8\n9 6\n\n1 2\n8 9\n";
/// let ranking = squid_bingo::Options::new().rank(text.as_bytes())?;
/// assert_eq!(ranking.wins().map(|win| win.board()).collect::<Vec<_>>(), [3, 1]);
/// assert_eq!(ranking.never_winners().collect::<Vec<_>>(), [2]);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ranking {
    pub(crate) order: Order,
    pub(crate) outcome: Outcome,
}

impl Ranking {
    /// The wins, earliest first; those of one turn in file order.
    pub fn wins(&self) -> impl Iterator<Item = Win> {
        self.order.wins(self.outcome.draws())
    }

    /// The boards that never win, in file order. They fill what the wins leave of the top.
    pub fn never_winners(&self) -> impl Iterator<Item = u64> {
        self.order.never_winners()
    }

    /// How many other boards win on the turn of a listed win, whether listed or not.
    pub fn tied(&self, win: Win) -> u64 {
        self.order.tied(win)
    }

    /// The result of the whole game.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}
