//! Which runs of numbers are draws, and which are boards.

use super::runs::{self, MAX_GAP, Number, between, look, look_alike};
use super::{EXAMPLE, is_example};
use crate::input::label::{is_conflict_marker, is_ellipsis};
use std::ops::Range;

pub(super) const SIDE: usize = 5;
pub(super) const CELLS: usize = SIDE * SIDE;

/// A list of draws, or boards that follow one another at like gaps.
pub(super) struct Half {
    pub is_draws: bool,
    pub numbers: Vec<Number>,
}

pub(super) fn halves(text: &[u8], mut runs: &[&[Number]]) -> Vec<Half> {
    let mut halves = Vec::new();
    while let [run, ..] = runs {
        let mut taken = 1;
        if run.len() >= EXAMPLE[0].len() && is_shuffled(run) {
            halves.push(Half { is_draws: true, numbers: run.to_vec() });
        } else if run.len() >= CELLS {
            let boards = run.chunks_exact(CELLS).filter(|board| is_shuffled(board));
            boards.for_each(|board| add_board(text, &mut halves, board));
        } else if let Some(board) = board_of_rows(text, runs) {
            add_board(text, &mut halves, &board);
            taken = SIDE;
        }
        runs = &runs[taken..];
    }
    halves
}

/// Tells a game's numbers from a program's tables, which repeat or count.
pub(super) fn is_shuffled(numbers: &[Number]) -> bool {
    is_mixed(numbers, numbers.len() / 12)
}

pub(super) fn is_mixed(numbers: &[Number], most_repeats: usize) -> bool {
    let count = numbers.len();
    let seen = numbers.iter().fold(0u128, |seen, number| seen | 1 << number.value);
    let rises = numbers.windows(2).filter(|pair| pair[0].value < pair[1].value).count();
    count - seen.count_ones() as usize <= most_repeats && rises.min(count - 1 - rises) > count / 6
}

fn board_of_rows(text: &[u8], runs: &[&[Number]]) -> Option<Vec<Number>> {
    let rows = runs.get(..SIDE).filter(|rows| rows.iter().all(|row| row.len() == SIDE))?;
    let board = rows.concat();
    let gap = |cell: usize| between(text, &board[cell - 1], &board[cell]);
    let like_the_first_row = |cell| look_alike(gap(cell), gap(1 + (cell - 1) % SIDE));
    (is_shuffled(&board) && (SIDE + 1..CELLS).all(like_the_first_row)).then_some(board)
}

fn add_board(text: &[u8], halves: &mut Vec<Half>, board: &[Number]) {
    match halves.last_mut() {
        Some(half) if half.goes_on_with(text, board) => half.numbers.extend_from_slice(board),
        _ => halves.push(Half { is_draws: false, numbers: board.to_vec() }),
    }
}

impl Half {
    pub fn values(&self) -> Vec<u32> {
        self.numbers.iter().map(|number| number.value).collect()
    }

    /// From its first digit to its last.
    pub fn span(&self) -> Range<usize> {
        self.numbers[0].place.start..self.numbers[self.numbers.len() - 1].place.end
    }

    pub fn is_several_boards(&self) -> bool {
        !self.is_draws && self.numbers.len() > CELLS
    }

    pub fn is_example(&self) -> bool {
        let values = self.values();
        if self.is_draws { is_example(&values, &[]) } else { is_example(&[], &values) }
    }

    /// Whether it holds only numbers that the example draws.
    pub fn is_small(&self) -> bool {
        self.numbers.iter().all(|number| EXAMPLE[0].contains(&number.value))
    }

    fn goes_on_with(&self, text: &[u8], board: &[Number]) -> bool {
        let gap = &text[self.span().end..board[0].place.start];
        let is_written_alike = [1, SIDE].into_iter().all(|cell| {
            let gap = |cells: &[Number]| between(text, &cells[cell - 1], &cells[cell]);
            look_alike(gap(&self.numbers), gap(board))
        });
        match &self.numbers[CELLS - 1..] {
            _ if self.is_draws || !is_written_alike => false,
            [last, second, ..] => punctuation(gap) == punctuation(between(text, last, second)),
            _ => gap.len() <= MAX_GAP && runs::numbers(gap).len() < SIDE && !hides_numbers(gap),
        }
    }
}

/// The look of a gap between boards, whose names and blank lines may differ.
pub(super) fn punctuation(gap: &[u8]) -> Vec<u8> {
    let mut look = look(gap);
    look.retain(|byte| !byte.is_ascii_alphabetic() && *byte != b'\n');
    look
}

/// Whether a gap stands for boards: left out, in conflict, in colour, or in digits that make no
/// number.
pub(super) fn hides_numbers(gap: &[u8]) -> bool {
    let digits = String::from_utf8_lossy(gap).matches(char::is_numeric).count();
    let is_hole = |line| is_ellipsis(line) || is_conflict_marker(line);
    digits >= CELLS || gap.contains(&0x1B) || gap.split(|&byte| byte == b'\n').any(is_hole)
}
