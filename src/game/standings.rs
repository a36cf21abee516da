//! Who is first and who is last among the boards seen so far, in constant memory.

use super::{Board, NEVER, Rules, Size};

/// The boards that win on one turn, and the one of them that counts: the earliest in the file
/// for first place, the latest for last place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contender {
    pub turn: u32,
    pub board: u64,
    pub sharing: u64,
}

/// The boards whose numbers are kept.
#[derive(Clone, Copy)]
pub(crate) enum Kept {
    FirstWinner,
    LastWinner,
    Opening,
    Closing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standings {
    pub boards: u64,
    pub never_win: u64,
    pub first: Contender,
    pub last: Contender,
    kept: Vec<u32>,
}

impl Standings {
    pub fn new(size: Size) -> Self {
        let nobody = |turn| Contender { turn, board: 0, sharing: 0 };
        // Zeroed memory is the slower kind to ask for.
        let kept = vec![NEVER; 4 * size.cells()];
        Self { boards: 0, never_win: 0, first: nobody(NEVER), last: nobody(0), kept }
    }

    /// Takes the next boards of the file, and shows each to `visit`.
    #[inline]
    pub fn add<E>(
        &mut self,
        rules: &Rules,
        cells: &[u32],
        mut winning_turn: impl FnMut(&[u32]) -> u32,
        mut visit: impl FnMut(Board) -> Result<(), E>,
    ) -> Result<(), E> {
        let each = rules.size.cells();
        if self.boards == 0 {
            self.keep(Kept::Opening).copy_from_slice(&cells[..each]);
        }
        for numbers in cells.chunks_exact(each) {
            let turn = winning_turn(numbers);
            let alone = Contender { turn, board: 1, sharing: 1 };
            if turn == NEVER {
                self.never_win += 1;
            } else {
                self.offer(alone, alone, |_, kept| kept.copy_from_slice(numbers));
            }
            self.boards += 1;
            visit(Board::new(rules, numbers, self.boards, turn))?;
        }
        self.keep(Kept::Closing).copy_from_slice(&cells[cells.len() - each..]);
        Ok(())
    }

    /// Takes the standings of the boards that come next in the file.
    pub fn append(&mut self, next: &Self) {
        if next.boards > next.never_win {
            self.offer(next.first, next.last, |which, kept| kept.copy_from_slice(next.kept(which)));
        }
        if next.boards > 0 {
            self.keep(Kept::Closing).copy_from_slice(next.kept(Kept::Closing));
        }
        self.boards += next.boards;
        self.never_win += next.never_win;
    }

    /// Takes the first and last winner of the next boards, which are counted from 1.
    /// `copy` is asked for the numbers of either, if it takes the place.
    #[inline(always)]
    pub fn offer(&mut self, first: Contender, last: Contender, copy: impl Fn(Kept, &mut [u32])) {
        if first.turn < self.first.turn {
            self.first = Contender { board: self.boards + first.board, ..first };
            copy(Kept::FirstWinner, self.keep(Kept::FirstWinner));
        } else if first.turn == self.first.turn {
            self.first.sharing += first.sharing;
        }
        if last.turn >= self.last.turn {
            let earlier = if last.turn == self.last.turn { self.last.sharing } else { 0 };
            let (board, sharing) = (self.boards + last.board, earlier + last.sharing);
            self.last = Contender { board, sharing, ..last };
            copy(Kept::LastWinner, self.keep(Kept::LastWinner));
        }
    }

    pub fn kept(&self, which: Kept) -> &[u32] {
        let each = self.kept.len() / 4;
        &self.kept[which as usize * each..][..each]
    }

    pub fn keep(&mut self, which: Kept) -> &mut [u32] {
        let each = self.kept.len() / 4;
        &mut self.kept[which as usize * each..][..each]
    }
}
