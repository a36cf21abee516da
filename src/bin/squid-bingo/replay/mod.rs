//! `replay`: the game as one page. The page is told every mark and win, and knows no rules.

use crate::input::Input;
use crate::report::InputError;
use crate::{Verdict, grid, output};
use anyhow::{Result, bail};
use serde_json::{Value, json};
use squid_bingo::{Board, ErrorKind, Game};
use std::path::{Path, PathBuf};

const MAX_CELLS: usize = 50_000;
const MAX_DRAWS: usize = 10_000;

/// Write the game as one HTML page that plays it back, offline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo replay input.txt -o game.html
  squid-bingo generate | squid-bingo replay -o shareable.html

The page holds the whole game. To publish one, replay a generated game and not your own input.")]
pub struct Replay {
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Replay {
    pub fn run(self) -> Result<Verdict> {
        output::keep_apart(&self.output, self.input.paths())?;
        let game =
            match self.input.read(|options, reader| options.read_game_up_to(reader, MAX_CELLS)) {
                Ok(game) if game.draws().len() <= MAX_DRAWS => game,
                Err(error) if !is_too_large(&error) => return Err(error),
                _ => bail!(
                    "too large for a page, which holds 50,000 cells (2,000 boards of 5x5) and \
                 10,000 draws; `squid-bingo show` takes any size"
                ),
            };
        let page = page(&self.input.name(), &game);
        output::to_file(&self.output, |out| out.write_all(page.as_bytes()))?;
        Ok(self.input.remark_on(game.outcome()))
    }
}

fn is_too_large(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref::<InputError>().map(|input| &input.error);
    error.is_some_and(|error| error.kind() == ErrorKind::TooManyBoards)
}

fn page(name: &str, game: &Game) -> String {
    let data = json!({
        // The folders are nobody's business once the page is shared.
        "name": Path::new(name).file_name().filter(|_| name != "<stdin>").map(|n| n.to_string_lossy()),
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
