//! Which runs of numbers are draws, and which are boards.

use super::runs::{self, Number, between, look, look_alike};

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
        if run.len() > CELLS && is_shuffled(run) {
            halves.push(Half { is_draws: true, numbers: run.to_vec() });
        } else if run.len().is_multiple_of(CELLS) {
            let boards = run.chunks(CELLS).filter(|board| is_shuffled(board));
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
    let count = numbers.len();
    let seen = numbers.iter().fold(0u128, |seen, number| seen | 1 << number.value);
    let rises = numbers.windows(2).filter(|pair| pair[0].value < pair[1].value).count();
    count - seen.count_ones() as usize <= count / 12 && rises.min(count - 1 - rises) > count / 6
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
        Some(half) if half.goes_on_with(text, &board[0]) => half.numbers.extend_from_slice(board),
        _ => halves.push(Half { is_draws: false, numbers: board.to_vec() }),
    }
}

impl Half {
    pub fn values(&self) -> Vec<u32> {
        self.numbers.iter().map(|number| number.value).collect()
    }

    /// Whether a board that starts with `next` is the next of these.
    fn goes_on_with(&self, text: &[u8], next: &Number) -> bool {
        let gap = between(text, &self.numbers[self.numbers.len() - 1], next);
        match &self.numbers[CELLS - 1..] {
            _ if self.is_draws => false,
            [last, second, ..] => punctuation(gap) == punctuation(between(text, last, second)),
            _ => runs::numbers(gap).len() < SIDE,
        }
    }
}

/// The look of a gap between boards, whose names may differ.
fn punctuation(gap: &[u8]) -> Vec<u8> {
    let mut look = look(gap);
    look.retain(|byte| !byte.is_ascii_alphabetic());
    look
}
