//! Everything said on standard error: errors, warnings and notes.

use crate::Verdict;
use anstyle::{AnsiColor, Style};
use squid_bingo::{Labels, Outcome, Part, Warning};
use std::fmt::{self, Display};
use std::io::Write;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// An error of the library's, and the input that it is about.
#[derive(Debug)]
pub struct InputError {
    pub name: String,
    pub error: squid_bingo::Error,
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.error)
    }
}

impl std::error::Error for InputError {}

/// Other people's text, with nothing in it that a terminal would obey.
pub fn printable(text: impl Display) -> String {
    let safe = |c: char| match c {
        '\t' => ' ',
        // The second group reorders the text around it.
        '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.to_string().chars().map(safe).collect()
}

/// "1 board", "2 boards".
pub fn count(amount: u64, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

fn write_line(line: fmt::Arguments) {
    // There is nowhere left to report a failure to report.
    _ = writeln!(anstream::stderr(), "{line}");
}

fn say(style: Style, label: &str, text: impl Display) {
    write_line(format_args!("{style}{label}:{style:#} {}", printable(text)));
}

pub fn note(text: impl Display) {
    say(NOTE, "note", text);
}

pub fn warning(text: impl Display) {
    say(WARNING, "warning", text);
}

pub fn error(error: &anyhow::Error) {
    let cause = match error.downcast_ref::<InputError>() {
        Some(InputError { name, error }) => {
            match error.line().zip(error.column()) {
                Some(place) => snippet(name, place, error),
                None => say(ERROR, "error", format_args!("{name}: {error}")),
            }
            Some(error)
        }
        None => {
            say(ERROR, "error", format_args!("{error:#}"));
            error.downcast_ref::<squid_bingo::Error>()
        }
    };
    if let Some(help) = cause.and_then(squid_bingo::Error::help) {
        say(NOTE, "help", help);
    }
}

fn snippet(name: &str, (line, column): (u64, u64), error: &squid_bingo::Error) {
    say(ERROR, "error", error.message());
    let margin = " ".repeat(line.to_string().len());
    write_line(format_args!("{margin}{NOTE}-->{NOTE:#} {}:{line}:{column}", printable(name)));
    if let Some((before, after)) = error.excerpt() {
        let (before, after) = (printable(before), printable(after));
        let indent = " ".repeat(before.chars().count());
        write_line(format_args!("{margin} {NOTE}|{NOTE:#}"));
        write_line(format_args!("{NOTE}{line} |{NOTE:#} {before}{after}"));
        write_line(format_args!("{margin} {NOTE}|{NOTE:#} {indent}{ERROR}^{ERROR:#}"));
    }
}

pub fn labels(name: &str, labels: Option<Labels>) {
    match labels {
        Some(Labels { count: 1, first_line, .. }) => {
            note(format_args!("skipped a label on line {first_line} of {name}"));
        }
        Some(Labels { count, first_line, .. }) => {
            note(format_args!("skipped {count} labels in {name}, the first on line {first_line}"));
        }
        None => {}
    }
}

/// Says what a user should know about how the game was read and how it ended.
pub fn remarks(name: &str, outcome: &Outcome) -> Verdict {
    labels(name, outcome.labels());
    warnings(outcome);
    if outcome.first().is_none() {
        let draws = count(outcome.draws().len() as u64, "draw");
        say(WARNING, "nobody wins", format_args!("no board has a full line after {draws}"));
        return Verdict::Negative;
    }
    for (part, place, end) in [(Part::One, "first", "earliest"), (Part::Two, "last", "latest")] {
        if let (Some(winner), tied @ 1..) = (outcome.winner(part), outcome.tied(part)) {
            note(format_args!(
                "{} boards tie for {place} on turn {}; board {} counts, as the {end} in the file",
                tied + 1,
                winner.turn(),
                winner.index()
            ));
        }
    }
    match outcome.never_win() {
        0 => {}
        1 => note("1 board never wins; last is the last board that does"),
        never => note(format_args!("{never} boards never win; last is the last board that does")),
    }
    Verdict::Success
}

fn warnings(outcome: &Outcome) {
    let warnings = outcome.warnings();
    let Some(first) = warnings.first() else { return };
    let causes: Vec<_> = warnings.iter().map(Warning::to_string).collect();
    warning(causes.join("; "));
    let question = match first {
        Warning::NarrowLastRow => "was the file cut short?",
        Warning::NeverDrawn { .. } => "are the draws cut short, or is there an index column?",
        Warning::RepeatedDraw { .. } => "is the first line of numbers really the draws?",
        _ => "is that the right size, with no index column, header row or boards side by side?",
    };
    let (boards, size) = (count(outcome.boards(), "board"), outcome.size());
    let draws = count(outcome.draws().len() as u64, "draw");
    write_line(format_args!("         read {boards} of {size}, {draws}: {question}"));
}
