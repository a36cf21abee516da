//! Ways of going wrong that are too rare to be listed as mistakes, and can still be recognised.
//! Their words complete "it ...".

use crate::Game;
use crate::debug::draft::game_of;
use crate::debug::model::{LineTest, Matching, Model, Skip, Winners};

const ROW_1: u32 = 0b11111;
const ROW_5: u32 = ROW_1 << 20;
const COLUMN_1: u32 = 0b00001_00001_00001_00001_00001;
const COLUMN_5: u32 = COLUMN_1 << 4;

pub(super) type Edit = fn(&mut Model);

pub(super) const IN_THE_RULES: &[(&str, Edit)] = &[
    ("never marks a one-digit number", |m| m.matching = Matching::EqualInTwoDigits),
    ("marks each cell whose text holds the draw, as 17 holds 7", |m| {
        m.matching = Matching::DrawInCell
    }),
    ("marks each cell whose text is in the draw, as 7 is in 17", |m| {
        m.matching = Matching::CellInDraw
    }),
    ("never marks row 1", |m| m.never_marked |= ROW_1),
    ("never marks row 5", |m| m.never_marked |= ROW_5),
    ("never marks column 1", |m| m.never_marked |= COLUMN_1),
    ("never marks column 5", |m| m.never_marked |= COLUMN_5),
    ("never marks the top left cell", |m| m.never_marked |= 1),
    ("never marks the bottom right cell", |m| m.never_marked |= 1 << 24),
    ("lets a row win without its last cell", |m| m.row_test = LineTest::FirstFour),
    ("lets a row win without its first cell", |m| m.row_test = LineTest::LastFour),
    ("lets a column win without its bottom cell", |m| m.column_test = LineTest::FirstFour),
    ("lets a column win without its top cell", |m| m.column_test = LineTest::LastFour),
    ("counts marks on from one row into the next", |m| m.row_test = LineTest::RunningOn),
    ("counts marks on from one column into the next", |m| m.column_test = LineTest::RunningOn),
    ("sees a full row one draw late", |m| m.row_test = LineTest::FullOneDrawAgo),
    ("sees a full column one draw late", |m| m.column_test = LineTest::FullOneDrawAgo),
    ("never marks the first winning number on the boards after the first winner", |m| {
        m.after_winner = Skip::RestOnce
    }),
    (
        "takes the last winner but one for the last if it completes a row and a column at once",
        |m| m.winners = Winners::LeaveRunnerUpCountedByLine,
    ),
];

/// The game that a program has in memory, given that in its file.
pub(super) type Misreading = fn(&Game) -> Game;

pub(super) const IN_THE_READING: &[(&str, Misreading)] = &[
    ("leaves the first board in the file out of the game", |game| {
        with_cells(game, |cells| drop(cells.drain(..25)))
    }),
    ("plays one board too many, filled with 0", |game| {
        with_cells(game, |cells| cells.extend([0; 25]))
    }),
    ("plays one board too many, filled with the file's last number", |game| {
        with_cells(game, |cells| cells.extend([cells[cells.len() - 1]; 25]))
    }),
    ("cuts the last digit off the file's last number", |game| {
        with_cells(game, |cells| cells.last_mut().into_iter().for_each(|last| *last /= 10))
    }),
    ("never marks the first draw", without_draws::<1>),
    ("never marks the first four draws", without_draws::<4>),
    ("never marks the first five draws", without_draws::<5>),
];

fn with_cells(game: &Game, change: fn(&mut Vec<u32>)) -> Game {
    let mut cells = game.cells.clone();
    change(&mut cells);
    game_of(game.draws().into(), cells)
}

fn without_draws<const FIRST: usize>(game: &Game) -> Game {
    game_of(game.draws()[FIRST..].into(), game.cells.clone())
}
