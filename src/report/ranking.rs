//! The finishing order as a table, CSV or JSON. It is written as it goes, since it can be long.

use super::digits::write_digits;
use super::{BOLD, paint};
use crate::{Ranking, Win};
use std::io::{self, Write};

const COLUMNS: [&str; 6] = ["place", "board", "turn", "number", "unmarked_sum", "score"];
const BOARD: usize = 1;

type Row = [Option<u128>; COLUMNS.len()];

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

pub fn csv(ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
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

pub fn json(ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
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

pub fn table(ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
    let mut widths = COLUMNS.map(str::len);
    for (row, _) in rows(ranking) {
        for (width, field) in widths.iter_mut().zip(row) {
            *width =
                field.and_then(u128::checked_ilog10).map_or(0, |log| log as usize + 1).max(*width);
        }
    }
    let names = COLUMNS.iter().zip(widths).map(|(name, width)| format!("{name:>width$}"));
    let header = names.collect::<Vec<_>>().join("  ").replace('_', " ");
    writeln!(out, "{}", paint(BOLD, header))?;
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
