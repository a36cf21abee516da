//! The finishing order. Boards arrive in file order and go into one list a turn, so nothing is
//! ever sorted.

use super::{Board, Win};

#[derive(Clone, Debug, Default)]
struct Finishers {
    all: u64,
    /// Board and unmarked sum.
    listed: Vec<(u64, u64)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Order {
    /// Ends with the latest turn that has a listed board.
    turns: Vec<Finishers>,
    never_win: Vec<u64>,
    room: u64,
}

impl Order {
    pub fn new(top: u64) -> Self {
        Self { turns: Vec::new(), never_win: Vec::new(), room: top }
    }

    #[inline]
    pub fn add(&mut self, board: Board<'_>) {
        let turn = board.winning_turn().map(|turn| turn as usize);
        if self.room == 0 && !turn.is_some_and(|turn| self.make_room_for(turn)) {
            return;
        }
        self.room -= 1;
        let Some(turn) = turn else { return self.never_win.push(board.index()) };
        if self.turns.len() < turn {
            self.turns.resize_with(turn, Finishers::default);
        }
        let finishers = &mut self.turns[turn - 1];
        finishers.all += 1;
        finishers.listed.push((board.index(), board.unmarked_sum()));
    }

    pub fn wins(&self, draws: &[u32]) -> impl Iterator<Item = Win> {
        let turns = (1..).zip(draws).zip(&self.turns);
        turns.flat_map(|((turn, &number), finishers)| {
            let listed = finishers.listed.iter();
            listed.map(move |&(board, unmarked_sum)| Win { board, turn, number, unmarked_sum })
        })
    }

    pub fn never_winners(&self) -> impl Iterator<Item = u64> {
        self.never_win.iter().copied()
    }

    pub fn tied(&self, win: Win) -> u64 {
        let finishers = self.turns.get(win.turn as usize - 1);
        finishers.map_or(0, |finishers| finishers.all.saturating_sub(1))
    }

    /// Drops the last listed board, if one that wins on `turn` is ahead of it.
    fn make_room_for(&mut self, turn: usize) -> bool {
        if self.never_win.pop().is_none() {
            if turn >= self.turns.len() {
                if let Some(tied) = self.turns.get_mut(turn - 1) {
                    tied.all += 1;
                }
                return false;
            }
            self.turns.last_mut().and_then(|last| last.listed.pop());
            while self.turns.pop_if(|last| last.listed.is_empty()).is_some() {}
        }
        self.room = 1;
        true
    }
}
