//! Random games for the property tests, rich in ties, repeats and boards that never win.

use crate::oracle::Game;
use fastrand::Rng;
use squid_bingo::Size;

pub fn random_game(rng: &mut Rng, size: Size) -> Game {
    let range = (size.cells() as u32 * rng.u32(1..5)).max(2);
    let spread = *rng.choice(&[1, 1, 1, 37, 70_001, u32::MAX / (range - 1)]).unwrap();
    let spread = spread.min(u32::MAX / (range - 1));
    let draws = rng.u32(1..2 * range);
    let boards = rng.choice([1, 2, 5, 40]).unwrap();
    let mut numbers = |count: usize| (0..count).map(|_| rng.u32(..range) * spread).collect();
    let draws = numbers(draws as usize);
    let board = |_| (0..size.rows()).map(|_| numbers(size.columns())).collect();
    Game { draws, boards: (0..boards).map(board).collect() }
}

pub fn random_size(rng: &mut Rng) -> Size {
    let side = rng.usize(2..8);
    match rng.u8(..4) {
        0 => Size::new(rng.usize(1..7), rng.usize(1..40)).unwrap(),
        1 => Size::new(side, side).unwrap(),
        _ => Size::PUZZLE,
    }
}

pub fn site_layout(game: &Game) -> String {
    let join = |numbers: &[u32], width: usize, separator| {
        numbers.iter().map(|n| format!("{n:width$}")).collect::<Vec<_>>().join(separator) + "\n"
    };
    let board =
        |board: &Vec<Vec<u32>>| board.iter().map(|row| join(row, 2, " ")).collect::<String>();
    game.boards.iter().fold(join(&game.draws, 1, ","), |text, rows| text + "\n" + &board(rows))
}
