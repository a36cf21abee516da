//! A game as one page that plays it back. The page is told every mark and win, and knows no rules.

use super::grid;
use crate::{Board, Error, ErrorKind, Game, Options};
use serde_json::{Value, json};
use std::io::Read;

const MAX_CELLS: usize = 50_000;
const MAX_DRAWS: usize = 10_000;
pub const TOO_LARGE: &str =
    "too large for a page, which holds 50,000 cells (2,000 boards of 5x5) and 10,000 draws";

/// `None` as soon as the game turns out to be too large.
pub fn read(options: &Options, reader: impl Read) -> Result<Option<Game>, Error> {
    let mut options = options.clone();
    options.most_draws = Some(MAX_DRAWS);
    match options.read_game_up_to(reader, MAX_CELLS) {
        Ok(game) => Ok(Some(game).filter(|game| game.draws().len() <= MAX_DRAWS)),
        Err(error) if error.kind() == ErrorKind::TooManyBoards => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn page(name: Option<&str>, game: &Game) -> String {
    let data = json!({
        "name": name,
        "rows": game.outcome().size().rows(),
        "columns": game.outcome().size().columns(),
        "draws": game.draws(),
        "boards": game.boards().map(board_to_json).collect::<Value>(),
        "order": game.ranking().wins().map(|win| win.board()).collect::<Value>(),
    });
    // With no `<` in it, nothing in the data can end its element. It goes in last, so that
    // nothing in it is taken for a slot.
    let data = data.to_string().replace('<', "\\u003c");
    include_str!("page.html")
        .replacen("/* style */", include_str!("page.css"), 1)
        .replacen("/* script */", include_str!("page.js"), 1)
        .replacen("/* game */", &data, 1)
}

fn board_to_json(board: Board) -> Value {
    let cells = board.cells();
    // Sums and scores are text, because JavaScript rounds large integers.
    let win = board.win().map(|win| {
        json!({
            "turn": win.turn(),
            "number": win.number(),
            "sum": win.unmarked_sum().to_string(),
            "score": win.score().to_string(),
            "lines": grid::lines(board),
            "cells": (0..cells.len()).filter(|&place| cells[place].on_line).collect::<Value>(),
        })
    });
    let marks: Value = cells.iter().map(|cell| cell.marked_on).collect();
    json!({"numbers": board.numbers(), "marks": marks, "win": win})
}
