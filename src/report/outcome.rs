//! The answers to a game.

use super::printable;
use crate::{Line, Outcome, Part};
use serde::Serialize;

/// Both answers with their labels, or one part's bare. Nothing where nobody wins.
pub fn answers(outcome: &Outcome, only: Option<Part>) -> String {
    let labelled = |part| Some(format!("Part {part}: {}\n", outcome.score(part)?));
    match only {
        Some(part) => outcome.score(part).map(|score| format!("{score}\n")).unwrap_or_default(),
        None => Part::BOTH.into_iter().filter_map(labelled).collect(),
    }
}

/// For one of several files: its name, and both answers or one part's.
pub fn answers_in_a_line(name: &str, outcome: &Outcome, only: Option<Part>) -> String {
    let parts = Part::BOTH.into_iter().filter(|&part| only.is_none_or(|only| only == part));
    let scores: Option<String> =
        parts.map(|part| Some(format!(" {}", outcome.score(part)?))).collect();
    format!("{}:{}\n", printable(name), scores.as_deref().unwrap_or(" nobody wins"))
}

#[derive(Serialize)]
pub struct OutcomeJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    boards: u64,
    rows: usize,
    columns: usize,
    draws: usize,
    never_win: u64,
    first: Option<WinJson>,
    last: Option<WinJson>,
}

#[derive(Serialize)]
struct WinJson {
    board: u64,
    turn: u32,
    number: u32,
    unmarked_sum: u64,
    score: u128,
    lines: Vec<LineJson>,
    tied: u64,
}

#[derive(Serialize)]
struct LineJson {
    kind: &'static str,
    index: usize,
}

impl OutcomeJson {
    pub fn new(file: Option<&str>, outcome: &Outcome) -> Self {
        let line = |line| match line {
            Line::Row(index) => LineJson { kind: "row", index },
            Line::Column(index) => LineJson { kind: "column", index },
            Line::Diagonal(index) => LineJson { kind: "diagonal", index },
        };
        let winner = |part| {
            let board = outcome.winner(part)?;
            board.win().map(|win| WinJson {
                board: win.board(),
                turn: win.turn(),
                number: win.number(),
                unmarked_sum: win.unmarked_sum(),
                score: win.score(),
                lines: board.lines().into_iter().map(line).collect(),
                tied: outcome.tied(part),
            })
        };
        Self {
            file: file.map(String::from),
            boards: outcome.boards(),
            rows: outcome.size().rows(),
            columns: outcome.size().columns(),
            draws: outcome.draws().len(),
            never_win: outcome.never_win(),
            first: winner(Part::One),
            last: winner(Part::Two),
        }
    }
}
