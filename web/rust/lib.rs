//! The library as the page calls it. Arguments and results are JSON, typed in `script/types.d.ts`.
#![cfg(target_family = "wasm")]

mod check;
mod entry;
mod runner;
mod wording;

use entry::{Entry, Problem};
use serde_json::{Value, json};
use squid_bingo::report::diagnosis::{Answers, Report, parse_answer};
use squid_bingo::report::paragraph::Paragraph;
use squid_bingo::report::{grid, replay};
use squid_bingo::{Game, Part, debug};
use wasm_bindgen::prelude::*;
use wording::wording;

/// Reads the game in an entry and does a job on it. Gives `{problem}` if either fails.
fn with_game(entry: &str, job: impl FnOnce(&Game, Paragraph) -> Result<Value, Problem>) -> String {
    let entry: Entry = serde_json::from_str(entry).expect("the page sends an entry");
    let result = entry.read().and_then(|(game, remarks)| job(&game, remarks));
    result.unwrap_or_else(|problem| json!({ "problem": problem })).to_string()
}

/// What was read. It gives no answer away.
#[wasm_bindgen]
pub fn read(entry: &str) -> String {
    with_game(entry, |game, remarks| {
        let (outcome, draws) = (game.outcome(), game.draws().len());
        let size = outcome.size().to_string();
        Ok(json!({"boards": outcome.boards(), "size": size, "draws": draws, "remarks": remarks}))
    })
}

/// Both answers, with their working.
#[wasm_bindgen]
pub fn answers(entry: &str) -> String {
    with_game(entry, |game, _| {
        let part = |part| {
            let board = game.outcome().winner(part).ok_or_else(nobody_wins)?;
            Ok(grid::titled(&format!("Part {part}: {}", board.score()), board))
        };
        Ok(json!({"report": [part(Part::One)?, part(Part::Two)?, grid::legend()]}))
    })
}

/// The page that `replay` writes.
#[wasm_bindgen]
pub fn replay(entry: &str) -> String {
    with_game(entry, |game, _| match replay::fits(game) {
        true => Ok(json!({"html": replay::page(None, game)})),
        false => Err(Problem::new(format_args!("the game is {}", replay::TOO_LARGE))),
    })
}

/// Why these answers are wrong. One of them may be empty.
#[wasm_bindgen]
pub fn diagnose(entry: &str, one: &str, two: &str) -> String {
    with_game(entry, |game, _| {
        game.outcome().first().ok_or_else(nobody_wins)?;
        let parse = |part, text: &str| {
            let answer = Some(text).filter(|text| !text.trim().is_empty()).map(parse_answer);
            answer.transpose().map_err(|why| Problem::new(format_args!("part {part}: {why}")))
        };
        let answers = match (parse(Part::One, one)?, parse(Part::Two, two)?) {
            (Some(one), Some(two)) => Answers::Both([one, two]),
            (Some(one), None) => Answers::One(Part::One, one),
            (None, Some(two)) => Answers::One(Part::Two, two),
            (None, None) => return Err(Problem::new("type the answer to either part, or both")),
        };
        let report = Report::new(game, answers, false).map_err(Problem::new)?;
        let slips = report.slips(game).into_iter().map(|board| {
            let (cells, columns) = (replay::board_to_json(board), board.size().columns());
            json!({"board": board.index(), "turn": board.turn(), "cells": cells, "columns": columns})
        });
        let paragraphs = report.paragraphs(game.outcome(), wording);
        Ok(
            json!({"report": paragraphs, "isRight": report.is_right(), "slips": Value::from_iter(slips)}),
        )
    })
}

/// The game of `generate --telling`.
#[wasm_bindgen(js_name = tellingGame)]
pub fn telling_game() -> String {
    debug::telling_game(0).to_string()
}

fn nobody_wins() -> Problem {
    Problem::new("nobody wins this game, so it has no answers")
}
