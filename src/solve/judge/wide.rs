//! The vector judge for one large board at a time, in a game whose turns fit in 16 bits.
//!
//! The numbers become turns one by one, since no shuffle reaches so large a table. Then a vector
//! holds 16 turns of a row. The largest turn in a row's vectors completes that row. The largest
//! of the vectors above one another completes 16 columns.

use crate::backend::dispatch;
use crate::game::{NEVER, Rules};
use fearless_simd::{Level, prelude::*, u16x16};

const LANES: usize = 16;
const NO_TURN: u16 = u16::MAX;
/// A narrower row would leave most of a vector empty.
const FEWEST_COLUMNS: usize = 6;

pub struct WideJudge<'a> {
    level: Level,
    rules: &'a Rules,
    /// Those of one board, and then room for a vector.
    turns: Vec<u16>,
}

impl<'a> WideJudge<'a> {
    /// `None` for rules that it cannot judge.
    pub fn new(level: Level, rules: &'a Rules) -> Option<Self> {
        let is_wide = rules.size.columns() >= FEWEST_COLUMNS;
        (is_wide && !rules.diagonals && rules.draws.last_turn() < NO_TURN.into()).then(|| Self {
            level,
            rules,
            turns: vec![0; rules.size.cells() + LANES],
        })
    }

    pub fn winning_turn(&mut self, numbers: &[u32]) -> u32 {
        let first = dispatch!(self.level, simd => {
            self.look_up(numbers);
            self.first_line(simd)
        });
        if first == NO_TURN { NEVER } else { first.into() }
    }

    /// Cut to 16 bits, `NEVER` is `NO_TURN`.
    #[inline(always)]
    fn look_up(&mut self, numbers: &[u32]) {
        let (draws, turns) = (&self.rules.draws, self.turns.iter_mut().zip(numbers));
        // Where the table holds every number, a mask does the work of a bounds check.
        let mask = numbers.iter().fold(0, |bits, number| bits | number) as usize;
        match draws.small_turns().get(..=mask) {
            Some(table) => {
                turns.for_each(|(turn, &number)| *turn = table[number as usize & mask] as u16)
            }
            None => turns.for_each(|(turn, &number)| *turn = draws.turn_of(number) as u16),
        }
    }

    #[inline(always)]
    fn first_line<S: Simd>(&self, simd: S) -> u16 {
        let (rows, columns) = (self.rules.size.rows(), self.rules.size.columns());
        // A row's last vector runs on into the next row, so some of its lanes are left out.
        let last = (columns - 1) / LANES * LANES;
        let places = u16x16::load_array(simd, std::array::from_fn(|lane| lane as u16));
        let in_row = places
            .simd_lt((columns - last) as u16)
            .select(u16x16::splat(simd, NO_TURN), u16x16::splat(simd, 0));

        let (mut first, mut last_columns) = (NO_TURN, !in_row);
        for row in 0..rows {
            let mut latest = self.vector(simd, row * columns + last) & in_row;
            last_columns = last_columns.max(latest);
            for column in (0..last).step_by(LANES) {
                latest = latest.max(self.vector(simd, row * columns + column));
            }
            first = first.min(latest.reduce_max());
        }
        for column in (0..last).step_by(LANES) {
            let mut latest = u16x16::splat(simd, 0);
            for row in 0..rows {
                latest = latest.max(self.vector(simd, row * columns + column));
            }
            first = first.min(latest.reduce_min());
        }
        first.min(last_columns.reduce_min())
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, cell: usize) -> u16x16<S> {
        u16x16::from_slice(simd, &self.turns[cell..cell + LANES])
    }
}
