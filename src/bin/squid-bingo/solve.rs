//! `solve`: the two answers.

use crate::input::Input;
use crate::{Verdict, output};
use anyhow::Result;
use serde_json::{Value, json};
use squid_bingo::{Line, Outcome, Part};
use std::num::NonZeroUsize;

/// Print both answers (the default command)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo solve input.txt
  squid-bingo solve --part 2 < input.txt
  squid-bingo solve boards.csv --draws draws.csv --size 5")]
pub struct Solve {
    /// Print only this part's answer, as a bare number
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part)]
    part: Option<Part>,
    /// Print the whole outcome as JSON
    #[arg(long)]
    json: bool,
    /// The most threads for a large file [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    input: Input,
}

impl Solve {
    pub fn run(self) -> Result<Verdict> {
        let outcome = self.input.solve(self.threads.map_or(0, usize::from))?;
        let [first, last] = Part::BOTH.map(|part| outcome.winner(part).map(|board| board.score()));
        match (first.zip(last), self.part) {
            _ if self.json => output::print_json(&to_json(&outcome))?,
            (None, _) => {}
            (Some((first, last)), None) => {
                output::print(format!("Part 1: {first}\nPart 2: {last}\n"))?
            }
            (Some((score, _)), Some(Part::One)) | (Some((_, score)), Some(Part::Two)) => {
                output::print(format!("{score}\n"))?;
            }
        }
        Ok(self.input.remark_on(&outcome))
    }
}

fn to_json(outcome: &Outcome) -> Value {
    let winner = |part| {
        let board = outcome.winner(part)?;
        Some(json!({
            "board": board.index(),
            "turn": board.turn(),
            "number": board.just_drawn(),
            "unmarked_sum": board.unmarked_sum(),
            "score": board.score(),
            "lines": board.lines().into_iter().map(line_to_json).collect::<Value>(),
            "tied": outcome.tied(part),
        }))
    };
    json!({
        "boards": outcome.boards(),
        "rows": outcome.size().rows(),
        "columns": outcome.size().columns(),
        "draws": outcome.draws().len(),
        "never_win": outcome.never_win(),
        "first": winner(Part::One),
        "last": winner(Part::Two),
    })
}

fn line_to_json(line: Line) -> Value {
    let (kind, index) = match line {
        Line::Row(index) => ("row", index),
        Line::Column(index) => ("column", index),
        Line::Diagonal(index) => ("diagonal", index),
    };
    json!({"kind": kind, "index": index})
}
