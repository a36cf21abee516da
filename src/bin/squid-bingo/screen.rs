//! Fits a report to a terminal.

use squid_bingo::report::paragraph::{Kind, Paragraph, Row};
use std::io::{self, IsTerminal};

/// The usual terminal, less one row for the prompt.
const ROWS: usize = 23;
const COLUMNS: usize = 80;

/// Whether a report's first row would scroll out of the usual terminal.
pub fn is_long(paragraphs: &[Paragraph]) -> bool {
    let paragraphs = wrapped(paragraphs, COLUMNS);
    let rows = paragraphs.iter().filter(|rows| !rows.is_empty()).map(|rows| rows.len() + 1);
    rows.sum::<usize>() > ROWS + 1
}

/// A terminal would break a sentence in the middle of a word. A file or a pipe gets it whole.
pub fn for_stdout(paragraphs: &[Paragraph]) -> Vec<Paragraph> {
    match io::stdout().is_terminal() {
        true => wrapped(paragraphs, textwrap::termwidth()),
        false => paragraphs.to_vec(),
    }
}

fn wrapped(paragraphs: &[Paragraph], columns: usize) -> Vec<Paragraph> {
    paragraphs.iter().map(|rows| rows.iter().flat_map(|row| wrap(row, columns)).collect()).collect()
}

fn wrap(row: &Row, columns: usize) -> Vec<Row> {
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let options = match row.kind {
        Kind::Heading | Kind::Text => options,
        // It is indented by two when it is printed.
        Kind::Detail => options.width(columns.saturating_sub(2)).subsequent_indent("  "),
        Kind::Fixed | Kind::Board => return vec![row.clone()],
    };
    let lines = textwrap::wrap(&row.text, options).into_iter();
    lines.map(|line| Row { kind: row.kind, text: line.into() }).collect()
}
