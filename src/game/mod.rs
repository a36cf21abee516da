//! Boards, draws, lines, wins and the finishing order. This part knows nothing of files.

mod board;
mod draws;
mod order;
mod part;
mod play;
mod rules;
mod size;
mod standings;

pub use board::{Board, Cell, Win};
pub(crate) use draws::{Draws, MAX_DRAWS, NEVER};
pub(crate) use order::Order;
pub use part::Part;
pub use play::Play;
pub(crate) use rules::Rules;
pub use size::{Line, Size};
pub(crate) use standings::{Contender, Kept, Standings};

use crate::{Error, ErrorKind};

pub(crate) fn nth_board<'a>(rules: &'a Rules, cells: &'a [u32], index: u64) -> Option<Board<'a>> {
    let before = usize::try_from(index.checked_sub(1)?).ok()?;
    let numbers = cells.chunks_exact(rules.size.cells()).nth(before)?;
    Some(Board::new(rules, numbers, index, rules.winning_turn(numbers)))
}

pub(crate) fn check_draw_count(count: usize) -> Result<(), Error> {
    match count {
        0 => Err(Error::new(ErrorKind::NoDraws, "there are no draws")),
        1..=MAX_DRAWS => Ok(()),
        _ => Err(Error::new(ErrorKind::Limit, "the limit is 10,000,000 draws")),
    }
}

/// The digits in the largest of these numbers.
pub(crate) fn width_of(numbers: &[u32]) -> usize {
    numbers.iter().max().and_then(|largest| largest.checked_ilog10()).unwrap_or(0) as usize + 1
}
