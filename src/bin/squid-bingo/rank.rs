//! `rank`: the finishing order as a table, CSV or JSON.

use crate::digits::write_digits;
use crate::input::Input;
use crate::{Verdict, output};
use anyhow::Result;
use squid_bingo::{Ranking, Win};
use std::io::{self, Write};

const COLUMNS: [&str; 6] = ["place", "board", "turn", "number", "unmarked_sum", "score"];
const BOARD: usize = 1;

type Row = [Option<u128>; COLUMNS.len()];

/// List the boards in finishing order
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo rank input.txt --top 10
  squid-bingo rank input.txt --csv > order.csv")]
pub struct Rank {
    /// List only the first N boards
    #[arg(long, value_name = "N", value_parser = crate::parse_count)]
    top: Option<u64>,
    /// Print a JSON array
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV with a header
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    input: Input,
}

impl Rank {
    pub fn run(self) -> Result<Verdict> {
        let ranking = self
            .input
            .read(|options, reader| options.rank_top(reader, self.top.unwrap_or(u64::MAX)))?;
        let write = match self {
            Self { json: true, .. } => json,
            Self { csv: true, .. } => csv,
            _ => table,
        };
        output::to_stdout(|out| write(&ranking, out))?;
        Ok(self.input.remark_on(ranking.outcome()))
    }
}

fn rows(ranking: &Ranking) -> impl Iterator<Item = (Row, Option<Win>)> {
    let wins = ranking.wins().zip(1u64..).map(|(win, place)| {
        let (turn, number) = (win.turn().into(), win.number().into());
        let row = [
            place.into(),
            win.board().into(),
            turn,
            number,
            win.unmarked_sum().into(),
            win.score(),
        ];
        (row.map(Some), Some(win))
    });
    let never = |board: u64| (std::array::from_fn(|i| (i == BOARD).then_some(board.into())), None);
    wins.chain(ranking.never_winners().map(never))
}

fn csv(ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
    const BLOCK: usize = 64 << 10;
    writeln!(out, "{}", COLUMNS.join(","))?;
    let (mut text, mut length) = (vec![0; 2 * BLOCK], 0);
    rows(ranking).try_for_each(|(row, _)| {
        for field in row {
            length += field.map_or(0, |value| write_digits(&mut text[length..], value));
            text[length] = b',';
            length += 1;
        }
        text[length - 1] = b'\n';
        if length >= BLOCK {
            out.write_all(&text[..std::mem::take(&mut length)])?;
        }
        io::Result::Ok(())
    })?;
    out.write_all(&text[..length])
}

fn json(ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
    let mut before = '[';
    for (row, _) in rows(ranking) {
        write!(out, "{before}\n  ")?;
        for (index, (name, field)) in COLUMNS.iter().zip(row).enumerate() {
            write!(out, "{}\"{name}\":", if index == 0 { '{' } else { ',' })?;
            serde_json::to_writer(&mut *out, &field)?;
        }
        write!(out, "}}")?;
        before = ',';
    }
    writeln!(out, "\n]")
}

fn table(ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
    let mut widths = COLUMNS.map(str::len);
    for (row, _) in rows(ranking) {
        for (width, field) in widths.iter_mut().zip(row) {
            *width =
                field.and_then(u128::checked_ilog10).map_or(0, |log| log as usize + 1).max(*width);
        }
    }
    let names = COLUMNS.iter().zip(widths).map(|(name, width)| format!("{name:>width$}"));
    let header = names.collect::<Vec<_>>().join("  ").replace('_', " ");
    writeln!(out, "{}", output::paint(output::BOLD, header))?;
    for (row, win) in rows(ranking) {
        for (index, (field, width)) in row.into_iter().zip(widths).enumerate() {
            let width = if index == 0 { width } else { width + 2 };
            match field {
                Some(value) => write!(out, "{value:>width$}")?,
                None if index < BOARD => write!(out, "{:>width$}", "-")?,
                None => break,
            }
        }
        match win.map(|win| ranking.tied(win)) {
            None => writeln!(out, "  never wins")?,
            Some(0) => writeln!(out)?,
            Some(others) => writeln!(out, "  tie of {}", others + 1)?,
        }
    }
    Ok(())
}
