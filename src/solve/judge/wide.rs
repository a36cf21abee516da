//! The vector judge for one large board at a time, where numbers and turns fit in 16 bits.
//!
//! The numbers become turns one by one, since no shuffle reaches so large a table. Then a vector
//! holds 16 turns of a row. The latest turn in a row's vectors completes that row. The latest
//! turns in the vectors above one another complete 16 columns.
//!
//! Each turn is held with its bits flipped, as its earliness. So a line is complete at its least
//! earliness, which x86 finds in one instruction. And a table of zeros says that nothing is drawn.

use crate::backend::dispatch;
use crate::game::{NEVER, Rules};
use fearless_simd::{Level, prelude::*, u16x16, u32x16};

const LANES: usize = 16;
/// A narrower row would leave most of a vector empty.
const FEWEST_COLUMNS: usize = 6;

pub struct WideJudge<'a> {
    level: Level,
    rules: &'a Rules,
    /// The earliness of every number. At this size, it needs no bounds check.
    table: Box<[u16; 1 << 16]>,
    /// The earliness of one board's cells, and then room for a vector.
    cells: Vec<u16>,
}

impl<'a> WideJudge<'a> {
    /// `None` for rules that it cannot judge.
    pub fn new(level: Level, rules: &'a Rules) -> Option<Self> {
        let Rules { draws, size, diagonals } = rules;
        if size.columns() < FEWEST_COLUMNS || *diagonals || draws.last_turn() >= u16::MAX.into() {
            return None;
        }
        let mut table: Box<[u16; _]> = vec![0; 1 << 16].try_into().ok()?;
        // Cut to 16 bits and flipped, `NEVER` is 0.
        for (earliness, &turn) in table.iter_mut().zip(draws.small_turns()) {
            *earliness = !(turn as u16);
        }
        Some(Self { level, rules, table, cells: vec![0; size.cells() + LANES] })
    }

    pub fn winning_turn(&mut self, numbers: &[u32]) -> u32 {
        dispatch!(self.level, simd => {
            if !fit_in_16_bits(simd, numbers) {
                return self.rules.winning_turn(numbers);
            }
            self.look_up(numbers);
            match self.first_line(simd) {
                0 => NEVER,
                earliness => u32::from(!earliness),
            }
        })
    }

    /// Sixteen at a time, so that the loop itself costs next to nothing.
    #[inline(always)]
    fn look_up(&mut self, numbers: &[u32]) {
        let ((groups, rest), table) = (numbers.as_chunks::<LANES>(), &*self.table);
        for (cells, numbers) in self.cells.as_chunks_mut::<LANES>().0.iter_mut().zip(groups) {
            for (cell, &number) in cells.iter_mut().zip(numbers) {
                *cell = table[usize::from(number as u16)];
            }
        }
        for (cell, &number) in self.cells[groups.len() * LANES..].iter_mut().zip(rest) {
            *cell = table[usize::from(number as u16)];
        }
    }

    /// The earliness of the first row or column to be complete.
    #[inline(always)]
    fn first_line<S: Simd>(&self, simd: S) -> u16 {
        let (rows, columns) = (self.rules.size.rows(), self.rules.size.columns());
        // A row's last vector runs on into the next row, so some of its lanes are left out.
        let last = (columns - 1) / LANES * LANES;
        let lanes = u16x16::load_array(simd, std::array::from_fn(|lane| lane as u16));
        let beyond: u16x16<S> = lanes.simd_ge((columns - last) as u16).to_vector().bitcast();

        let (mut first, mut last_columns) = (0, !beyond);
        for row in self.cells.windows(last + LANES).step_by(columns).take(rows) {
            let mut least = u16x16::from_slice(simd, &row[last..]) | beyond;
            last_columns = last_columns.min(least);
            for &cells in row[..last].as_chunks().0 {
                least = least.min(u16x16::load_array(simd, cells));
            }
            first = first.max(least.reduce_min());
        }
        for column in (0..last).step_by(LANES) {
            let mut least = u16x16::splat(simd, u16::MAX);
            for cells in self.cells[column..].windows(LANES).step_by(columns).take(rows) {
                least = least.min(u16x16::from_slice(simd, cells));
            }
            first = first.max(least.reduce_max());
        }
        first.max(last_columns.reduce_max())
    }
}

#[inline(always)]
fn fit_in_16_bits<S: Simd>(simd: S, numbers: &[u32]) -> bool {
    let (groups, rest) = numbers.as_chunks();
    let mut bits = u32x16::splat(simd, 0);
    for &group in groups {
        bits |= u32x16::load_array(simd, group);
    }
    bits.simd_lt(1 << 16).all_true() && rest.iter().all(|&number| number < 1 << 16)
}
