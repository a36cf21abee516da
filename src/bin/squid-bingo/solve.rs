//! `solve`: the two answers.

use crate::input::Input;
use crate::{Verdict, output};
use anyhow::Result;
use serde::Serialize;
use squid_bingo::{Line, Outcome, Part};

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
    #[arg(long, value_name = "N", value_parser = crate::parse_count)]
    threads: Option<u64>,
    #[command(flatten)]
    input: Input,
}

impl Solve {
    pub fn run(self) -> Result<Verdict> {
        let outcome = self
            .input
            .solve(self.threads.map_or(0, |most| most.try_into().unwrap_or(usize::MAX)))?;
        match (self.part, outcome.score(Part::One).zip(outcome.score(Part::Two))) {
            _ if self.json => output::print_json(&OutcomeJson::new(&outcome))?,
            (_, None) => {}
            (None, Some((one, two))) => output::print(format!("Part 1: {one}\nPart 2: {two}\n"))?,
            (Some(Part::One), Some((score, _))) | (Some(Part::Two), Some((_, score))) => {
                output::print(format!("{score}\n"))?;
            }
        }
        Ok(self.input.remark_on(&outcome))
    }
}

#[derive(Serialize)]
struct OutcomeJson {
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
    fn new(outcome: &Outcome) -> Self {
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
