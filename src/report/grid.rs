//! Draws a board and its working as text. Brackets carry the meaning; colour repeats it.

use super::paragraph::{Paragraph, detail, fixed, heading};
use super::{BOLD, paint};
use crate::{Board, Cell};
use anstyle::{AnsiColor, Style};

/// How a cell is set off: its brackets and its colour.
#[derive(Clone, Copy)]
struct Look(char, char, Style);

const UNMARKED: Look = Look(' ', ' ', Style::new());
const MARKED: Look = Look('(', ')', AnsiColor::Cyan.on_default());
const ON_LINE: Look = Look('[', ']', AnsiColor::Green.on_default().bold());
const JUST_DRAWN: Look = Look('*', '*', AnsiColor::Yellow.on_default().bold().invert());

impl Look {
    fn of(cell: Cell, board: Board) -> Self {
        match cell.marked_on {
            None => UNMARKED,
            Some(_) if Some(cell.number) == board.just_drawn() => JUST_DRAWN,
            Some(_) if cell.on_line => ON_LINE,
            Some(_) => MARKED,
        }
    }

    fn around(self, text: impl std::fmt::Display, width: usize) -> String {
        let Self(open, close, style) = self;
        paint(style, format_args!("{open}{text:>width$}{close}"))
    }
}

pub fn legend() -> Paragraph {
    let [marked, line, drawn] =
        [(MARKED, "marked"), (ON_LINE, "full line"), (JUST_DRAWN, "just drawn")]
            .map(|(look, meaning)| look.around(meaning, 0));
    vec![fixed(format!("{marked}  {line}  {drawn}"))]
}

/// The grid, and under it the working.
pub fn titled(title: &str, board: Board) -> Paragraph {
    let width = board.numbers().iter().max().map_or(1, |largest| largest.to_string().len());
    let mut rows = vec![heading(title)];
    for row in board.cells().chunks(board.size().columns()) {
        let cells = row.iter().map(|&cell| Look::of(cell, board).around(cell.number, width));
        rows.push(fixed(format!("  {}", cells.collect::<Vec<_>>().join(" ")).trim_end()));
    }
    rows.extend([detail(state(board)), detail(working(board))]);
    rows
}

/// "row 1 and column 3".
pub fn lines(board: Board) -> String {
    board.lines().iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
}

fn state(board: Board) -> String {
    let (index, turn) = (board.index(), board.turn());
    match board.winning_turn() {
        Some(won) if won == turn => {
            format!("board {index} wins on turn {turn} with {}", lines(board))
        }
        Some(won) if won < turn => format!("board {index} after turn {turn}; it won on turn {won}"),
        Some(won) => format!("board {index} after turn {turn}; it will win on turn {won}"),
        None => format!("board {index} after turn {turn}; it never wins"),
    }
}

fn working(board: Board) -> String {
    let sum = board.unmarked_sum();
    match board.just_drawn() {
        Some(drawn) => {
            format!("unmarked sum x number drawn: {sum} x {drawn} = {}", paint(BOLD, board.score()))
        }
        None => format!("unmarked sum: {sum}"),
    }
}
