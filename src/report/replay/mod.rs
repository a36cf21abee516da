//! A game as one page that plays it back. The page is told every mark and win, and knows no rules.

use super::grid;
use crate::{Board, Game};
use serde_json::{Value, json};

pub const MAX_CELLS: usize = 50_000;
pub const MAX_DRAWS: usize = 10_000;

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
