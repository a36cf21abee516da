//! Deals boards that win when they are meant to.
//!
//! A dealt board holds turns, not numbers: each cell says when it will be marked. Any order of
//! draws then turns it into a board with that very win.

use super::Random;
use crate::game::Rules;
use crate::{Line, Size};
use std::ops::RangeInclusive;

/// Random boards tried before one is built to order, so that no request can loop.
const TRIES: usize = 64;

#[derive(Clone)]
pub(crate) struct Dealer {
    pub random: Random,
    /// A game in which number n is drawn on turn n.
    rules: Rules,
    turns: Vec<u32>,
    /// How many more boards each turn may be on, where that is limited.
    allowance: Option<Vec<i32>>,
}

impl Dealer {
    /// There must be at least as many turns as cells.
    pub fn new(random: Random, size: Size, turns: u32) -> Self {
        let turns: Vec<u32> = (1..=turns).collect();
        let draws = crate::game::Draws::new(turns.clone());
        Self { random, rules: Rules { draws, size, diagonals: false }, turns, allowance: None }
    }

    /// From here on, keeps each turn to `most` boards, as far as `between` deals them.
    pub fn spread_evenly(&mut self, most: i32) {
        self.allowance = Some(vec![most; self.turns.len() + 1]);
    }

    /// The turns on which a board can win. Until the last, every line needs an unmarked cell.
    pub fn possible_wins(size: Size, turns: u32) -> RangeInclusive<u32> {
        let (rows, columns) = (size.rows() as u32, size.columns() as u32);
        rows.min(columns)..=turns - rows.max(columns) + 1
    }

    pub fn winning_turn(&self, board: &[u32]) -> u32 {
        self.rules.winning_turn(board)
    }

    pub fn any(&mut self, board: &mut [u32]) {
        board.copy_from_slice(self.random.choose(&mut self.turns, board.len()));
    }

    /// A random board that wins on one of these turns.
    pub fn between(&mut self, wins: &RangeInclusive<u32>, board: &mut [u32]) {
        for _ in 0..TRIES {
            self.any(board);
            let allowed = |left: &Vec<i32>| board.iter().all(|&turn| left[turn as usize] > 0);
            if wins.contains(&self.winning_turn(board))
                && self.allowance.as_ref().is_none_or(allowed)
            {
                return self.count(board);
            }
        }
        let turn = self.random.between(*wins.start(), *wins.end());
        board.copy_from_slice(&self.winning_on(turn));
    }

    /// A board that wins on `turn`, by any of its shortest lines.
    pub fn winning_on(&mut self, turn: u32) -> Vec<u32> {
        let size = self.rules.size;
        let shortest = size.rows().min(size.columns());
        let lines = size.lines(false).filter(|&line| size.places(line).count() == shortest);
        let lines: Vec<Line> = lines.collect();
        let line = lines[self.random.index(lines.len())];
        self.winning_by(line, turn)
    }

    /// A board that wins on `turn` by `line`, which must be one of its shortest.
    pub fn winning_by(&mut self, line: Line, turn: u32) -> Vec<u32> {
        let size = self.rules.size;
        let mut early: Vec<u32> = (1..turn).collect();
        let mut late: Vec<u32> = (turn + 1..=self.turns.len() as u32).collect();
        self.random.shuffle(&mut early);
        self.random.shuffle(&mut late);

        let mut board = vec![0; size.cells()];
        let places: Vec<usize> = size.places(line).collect();
        let pivot = places[self.random.index(places.len())];
        for place in places {
            board[place] = if place == pivot { turn } else { early.pop().unwrap_or_default() };
        }
        // A late cell in every row and column but the pivot's keeps the board from winning sooner.
        let rows = self.all_but(pivot / size.columns(), size.rows());
        let columns = self.all_but(pivot % size.columns(), size.columns());
        for index in 0..size.rows().max(size.columns()) - 1 {
            let place = rows[index % rows.len()] * size.columns() + columns[index % columns.len()];
            board[place] = late.pop().unwrap_or_default();
        }
        early.append(&mut late);
        self.random.shuffle(&mut early);
        for (cell, turn) in board.iter_mut().filter(|cell| **cell == 0).zip(early) {
            *cell = turn;
        }
        self.count(&board);
        board
    }

    /// The indices below `count` in random order, without `skipped` unless it is the only one.
    fn all_but(&mut self, skipped: usize, count: usize) -> Vec<usize> {
        let mut others: Vec<_> =
            (0..count).filter(|&index| index != skipped || count == 1).collect();
        self.random.shuffle(&mut others);
        others
    }

    fn count(&mut self, board: &[u32]) {
        if let Some(left) = &mut self.allowance {
            board.iter().for_each(|&turn| left[turn as usize] -= 1);
        }
    }
}
