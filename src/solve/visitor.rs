//! Somebody who wants to see each board while a game is solved.

use crate::{Board, Error};

/// Is shown every board in file order, and may end the reading with an error.
pub(super) trait Visitor {
    /// If not, the judge need not spell out each board's numbers.
    const LOOKS: bool;

    fn visit(&mut self, board: Board) -> Result<(), Error>;
}

pub(super) struct NoVisitor;

impl Visitor for NoVisitor {
    const LOOKS: bool = false;

    fn visit(&mut self, _: Board) -> Result<(), Error> {
        Ok(())
    }
}

impl<F: FnMut(Board) -> Result<(), Error>> Visitor for F {
    const LOOKS: bool = true;

    #[inline(always)]
    fn visit(&mut self, board: Board) -> Result<(), Error> {
        self(board)
    }
}
