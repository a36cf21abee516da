//! What is said beside a result: errors, warnings and notes.

use super::paragraph::{Paragraph, Row, detail, fixed, text};
use super::{Advice, Wording, paint, printable};
use crate::error::{Step, count};
use crate::input::{EXAMPLE_TEXT, Found};
use crate::{DrawsFile, Error, Labels, Outcome, Part, Size, Warning};
use anstyle::{AnsiColor, Style};
use std::fmt::Display;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

fn say(style: Style, label: &str, words: impl Display) -> Row {
    text(format!("{} {}", paint(style, format_args!("{label}:")), printable(words)))
}

pub fn note(words: impl Display) -> Row {
    say(NOTE, "note", words)
}

pub fn warning(words: impl Display) -> Row {
    say(WARNING, "warning", words)
}

pub fn error(words: impl Display) -> Row {
    say(ERROR, "error", words)
}

pub fn help(error: &Error, wording: Wording) -> Option<Row> {
    let help = error.help_in_words_of(|step| match step {
        Step::GiveDraws => wording(&Advice::GiveDraws),
        Step::GiveSize(size) => wording(&Advice::GiveSize(size)),
    });
    Some(say(NOTE, "help", help?))
}

/// An error in the input of this name, with the line that it is on.
pub fn input_error(name: &str, cause: &Error, wording: Wording) -> Paragraph {
    let mut rows = Vec::new();
    if let Some((line, column)) = cause.line().zip(cause.column()) {
        let margin = " ".repeat(line.to_string().len());
        rows.push(error(cause.message()));
        rows.push(fixed(format!("{margin}{NOTE}-->{NOTE:#} {}:{line}:{column}", printable(name))));
        if let Some((before, after)) = cause.excerpt() {
            let (before, after) = (printable(before), printable(after));
            let indent = " ".repeat(before.chars().count());
            rows.push(fixed(format!("{margin} {NOTE}|{NOTE:#}")));
            rows.push(fixed(format!("{NOTE}{line} |{NOTE:#} {before}{after}")));
            rows.push(fixed(format!("{margin} {NOTE}|{NOTE:#} {indent}{ERROR}^{ERROR:#}")));
        }
    } else {
        rows.push(error(format_args!("{name}: {}", cause.message())));
    }
    rows.extend(help(cause, wording));
    rows
}

/// Where the game was found, and which lines were skipped.
fn on_reading(name: &str, found: Option<Found>, labels: Option<Labels>) -> Paragraph {
    let mut rows = Vec::new();
    if let Some(Found { draws, boards, is_example }) = found {
        let mut places = Vec::new();
        for (half, lines) in [("draws", draws), ("boards", boards)] {
            places.extend(lines.map(|[first, last]| match first == last {
                true => format!("the {half} from line {first}"),
                false => format!("the {half} from lines {first}-{last}"),
            }));
        }
        let which = if is_example { "; this is the puzzle's example" } else { "" };
        rows.push(note(format_args!("read {} of {name}{which}", places.join(" and "))));
    }
    rows.extend(labels.map(|Labels { count, first_line }| match count {
        1 => note(format_args!("skipped a label on line {first_line} of {name}")),
        _ => note(format_args!("skipped {count} labels in {name}, the first on line {first_line}")),
    }));
    rows
}

/// What a user should know about how a file of draws was read.
pub fn on_draws(name: &str, draws: &DrawsFile) -> Paragraph {
    let mut rows = on_reading(name, draws.found, draws.labels);
    if let Some(line) = draws.empty_cell {
        rows.push(warning(format_args!("line {line} of {name} is empty: is a draw missing?")));
    }
    rows
}

/// As [`on_game`], under a line that says which game is meant.
pub fn on_one_of_several(name: &str, outcome: &Outcome) -> Paragraph {
    let mut rows = on_game(name, outcome);
    if !rows.is_empty() {
        rows.insert(0, text(format!("In {}:", printable(name))));
    }
    rows
}

/// What a user should know about how the game was read and how it ended.
pub fn on_game(name: &str, outcome: &Outcome) -> Paragraph {
    let mut rows = on_reading(name, outcome.remarks.found, outcome.labels());
    if outcome.labels().is_some() && is_the_example(outcome) {
        rows.push(note("this is the puzzle's example"));
    }
    rows.extend(warnings(outcome));
    if outcome.first().is_none() {
        let draws = count(outcome.draws().len(), "draw");
        rows.push(say(WARNING, "nobody wins", format!("no board has a full line after {draws}")));
        return rows;
    }
    for (part, place, end) in [(Part::One, "first", "earliest"), (Part::Two, "last", "latest")] {
        if let (Some(winner), tied @ 1..) = (outcome.winner(part), outcome.tied(part)) {
            rows.push(note(format_args!(
                "{} boards tie for {place} on turn {}; board {} counts, as the {end} in the file",
                tied + 1,
                winner.turn(),
                winner.index()
            )));
        }
    }
    match outcome.never_win() {
        0 => {}
        1 => rows.push(note("1 board never wins; last is the last board that does")),
        never => rows
            .push(note(format_args!("{never} boards never win; last is the last board that does"))),
    }
    rows
}

fn is_the_example(outcome: &Outcome) -> bool {
    let example = crate::solve_str(EXAMPLE_TEXT).expect("the example is a game");
    outcome.draws() == example.draws() && outcome.standings == example.standings
}

fn warnings(outcome: &Outcome) -> Paragraph {
    let warnings = outcome.warnings();
    let Some(first) = warnings.first() else { return Vec::new() };
    let causes: Vec<_> = warnings.iter().map(Warning::to_string).collect();
    let is_like_the_puzzle = outcome.size() == Size::PUZZLE && outcome.draws().len() == 100;
    let question = match first {
        Warning::OddRow { .. } => "has a digit turned into something else?",
        Warning::OneDrawShort => "is one lost?",
        Warning::DrawsRunTogether { .. } => "is a comma lost?",
        Warning::FewBoards => "are some left out, or in another file?",
        Warning::NeverDrawn { number: 100.., .. } if is_like_the_puzzle => "is a digit doubled?",
        Warning::NeverDrawn { .. } if is_like_the_puzzle => {
            "is a digit doubled or lost in the draws?"
        }
        Warning::RepeatedOnBoard { .. } if is_like_the_puzzle => "is a digit wrong?",
        Warning::NarrowLastRow => "was the file cut short?",
        Warning::NeverDrawn { .. } => "are the draws cut short, or is there an index column?",
        Warning::RepeatedDraw { .. } => "is the first line of numbers really the draws?",
        _ => "is that the right size, with no index column, header row or boards side by side?",
    };
    let (boards, size) = (count(outcome.boards(), "board"), outcome.size());
    let draws = count(outcome.draws().len(), "draw");
    vec![
        warning(causes.join("; ")),
        detail(format!("       read {boards} of {size}, {draws}: {question}")),
    ]
}
