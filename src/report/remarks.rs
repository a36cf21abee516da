//! What is said beside a result: errors, warnings and notes. Each is whole lines of styled text.

use super::{Advice, Wording, paint, printable};
use crate::error::{Step, count};
use crate::input::Found;
use crate::{DrawsFile, Error, Labels, Outcome, Part, Warning};
use anstyle::{AnsiColor, Style};
use std::fmt::Display;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

fn say(style: Style, label: &str, text: impl Display) -> String {
    format!("{} {}\n", paint(style, format_args!("{label}:")), printable(text))
}

pub fn note(text: impl Display) -> String {
    say(NOTE, "note", text)
}

pub fn warning(text: impl Display) -> String {
    say(WARNING, "warning", text)
}

pub fn error(text: impl Display) -> String {
    say(ERROR, "error", text)
}

pub fn help(error: &Error, wording: Wording) -> String {
    let help = error.help_in_words_of(|step| match step {
        Step::GiveDraws => wording(&Advice::GiveDraws),
        Step::GiveSize(size) => wording(&Advice::GiveSize(size)),
    });
    help.map(|help| say(NOTE, "help", help)).unwrap_or_default()
}

/// An error in the input of this name, with the line that it is on.
pub fn input_error(name: &str, cause: &Error, wording: Wording) -> String {
    let Some((line, column)) = cause.line().zip(cause.column()) else {
        return error(format_args!("{name}: {}", cause.message())) + &help(cause, wording);
    };
    let margin = " ".repeat(line.to_string().len());
    let mut text = error(cause.message());
    text += &format!("{margin}{NOTE}-->{NOTE:#} {}:{line}:{column}\n", printable(name));
    if let Some((before, after)) = cause.excerpt() {
        let (before, after) = (printable(before), printable(after));
        let indent = " ".repeat(before.chars().count());
        text += &format!("{margin} {NOTE}|{NOTE:#}\n");
        text += &format!("{NOTE}{line} |{NOTE:#} {before}{after}\n");
        text += &format!("{margin} {NOTE}|{NOTE:#} {indent}{ERROR}^{ERROR:#}\n");
    }
    text + &help(cause, wording)
}

fn found(name: &str, found: Option<Found>) -> String {
    let Some(Found { draws, boards, is_example }) = found else { return String::new() };
    let place = |(half, lines): (&str, Option<[u64; 2]>)| match lines? {
        [first, last] if first == last => Some(format!("the {half} from line {first}")),
        [first, last] => Some(format!("the {half} from lines {first}-{last}")),
    };
    let places =
        Vec::from_iter([("draws", draws), ("boards", boards)].into_iter().filter_map(place));
    let which = if is_example { "; this is the puzzle's example" } else { "" };
    note(format_args!("read {} of {name}{which}", places.join(" and ")))
}

fn labels(name: &str, labels: Option<Labels>) -> String {
    match labels {
        Some(Labels { count: 1, first_line }) => {
            note(format_args!("skipped a label on line {first_line} of {name}"))
        }
        Some(Labels { count, first_line }) => {
            note(format_args!("skipped {count} labels in {name}, the first on line {first_line}"))
        }
        None => String::new(),
    }
}

/// What a user should know about how a file of draws was read.
pub fn on_draws(name: &str, draws: &DrawsFile) -> String {
    let doubt = |line| warning(format_args!("line {line} of {name} is empty: is a draw missing?"));
    found(name, draws.found)
        + &labels(name, draws.labels)
        + &draws.empty_cell.map(doubt).unwrap_or_default()
}

/// As [`on_game`], under a line that says which game is meant.
pub fn on_one_of_several(name: &str, outcome: &Outcome) -> String {
    let text = on_game(name, outcome);
    if text.is_empty() { text } else { format!("In {}:\n{text}", printable(name)) }
}

/// What a user should know about how the game was read and how it ended.
pub fn on_game(name: &str, outcome: &Outcome) -> String {
    let mut text =
        found(name, outcome.remarks.found) + &labels(name, outcome.labels()) + &warnings(outcome);
    if outcome.first().is_none() {
        let draws = count(outcome.draws().len(), "draw");
        let nobody = format!("no board has a full line after {draws}");
        return text + &say(WARNING, "nobody wins", nobody);
    }
    for (part, place, end) in [(Part::One, "first", "earliest"), (Part::Two, "last", "latest")] {
        if let (Some(winner), tied @ 1..) = (outcome.winner(part), outcome.tied(part)) {
            text += &note(format_args!(
                "{} boards tie for {place} on turn {}; board {} counts, as the {end} in the file",
                tied + 1,
                winner.turn(),
                winner.index()
            ));
        }
    }
    text + &match outcome.never_win() {
        0 => String::new(),
        1 => note("1 board never wins; last is the last board that does"),
        never => note(format_args!("{never} boards never win; last is the last board that does")),
    }
}

fn warnings(outcome: &Outcome) -> String {
    let warnings = outcome.warnings();
    let Some(first) = warnings.first() else { return String::new() };
    let causes: Vec<_> = warnings.iter().map(Warning::to_string).collect();
    let question = match first {
        Warning::OddRow { .. } => "has a digit turned into something else?",
        Warning::OneDrawShort => "is one lost?",
        Warning::NarrowLastRow => "was the file cut short?",
        Warning::NeverDrawn { .. } => "are the draws cut short, or is there an index column?",
        Warning::RepeatedDraw { .. } => "is the first line of numbers really the draws?",
        _ => "is that the right size, with no index column, header row or boards side by side?",
    };
    let (boards, size) = (count(outcome.boards(), "board"), outcome.size());
    let draws = count(outcome.draws().len(), "draw");
    warning(causes.join("; ")) + &format!("         read {boards} of {size}, {draws}: {question}\n")
}
