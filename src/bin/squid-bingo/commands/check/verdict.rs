//! What a check found, in words.

use super::claim::right_answer;
use super::program::{Ending, Run};
use super::trial::Played;
use super::{Check, nearby};
use squid_bingo::Part;
use squid_bingo::debug::Failure;
use squid_bingo::report::failure::explain;
use squid_bingo::report::{BOLD, paint, printable};

const QUOTED_LINES: usize = 8;

/// Why a program did not pass, and the game that shows it.
pub struct Fault {
    pub kind: Kind,
    pub played: Played,
}

pub enum Kind {
    Wrong(Box<Failure>),
    /// It ended badly, or without an answer, on every game.
    Broken,
    /// It hung, or printed without end.
    Stopped,
    /// It never answers this part.
    Unanswered(Part),
    NotReading,
    /// It fails where the file has this trait.
    Layout(&'static str),
}

impl Fault {
    /// A headline, and the paragraphs under it.
    pub fn explain(&self, check: &Check) -> (String, Vec<String>) {
        let played = &self.played;
        let run = &played.run;
        let (headline, mut paragraphs) = match (&self.kind, run.ending) {
            (Kind::Wrong(failure), _) => return wrong(check, played, failure),
            (Kind::Unanswered(part), _) => unanswered(check, played, *part),
            (Kind::Layout(what), _) => (
                format!("Failed: the program goes wrong when its file {what}."),
                vec![comparison(check, played), STRICT_LAYOUT.into()],
            ),
            (Kind::Stopped, Ending::TimedOut(limit)) => (
                format!("Failed: the program was still running after {limit:?}."),
                vec![HANG.into()],
            ),
            (Kind::Stopped, _) => {
                ("Failed: the program printed more than 16 MiB.".into(), vec![FLOOD.into()])
            }
            (Kind::NotReading, _) => (
                "Not checked: the output never changes, so the program is not reading our game."
                    .into(),
                vec![delivery(check)],
            ),
            (Kind::Broken, _) => broken(check, run),
        };
        paragraphs.extend(quotes(run, true));
        (headline, paragraphs)
    }
}

const STRICT_LAYOUT: &str = "Only --strict asks for that. Trim each line, and skip empty ones.\n";
const HANG: &str =
    "Does it wait for a winner that never comes? If it is only slow, raise --timeout.\n";
const FLOOD: &str = "Look for an endless loop, or turn its debug output off.\n";
const ASSERTED: &str = "Not checked: the program stops at a failed assertion.";
const ASSERTION: &str = "\
If it asserts the answer to your own input, remove that line: no other game gives it.
If it asserts the example's, it has found a bug: give the wrong value to `diagnose`.\n";
const PADDING: &str =
    "If it fails to read a number: single digits are padded, so split rows on runs of spaces.\n";
const OVERFLOW: &str = "Something overflows. A sum needs 16 bits, and a score 32.\n";
const NO_NUMBER: &str = "\
It must print its answers, not only save them. For unusual output, use --pattern.
If it prints nothing because nobody wins, see that it marks the board itself and not a copy.\n";

fn broken(check: &Check, run: &Run) -> (String, Vec<String>) {
    if run.failed_assertion() {
        (ASSERTED.into(), vec![ASSERTION.into()])
    } else if run.crashed() {
        let advice = match run.stderr.to_lowercase() {
            said if said.contains("overflow") => vec![OVERFLOW.into()],
            said if said.contains("no such file") => vec![delivery(check)],
            _ => vec![PADDING.into(), delivery(check)],
        };
        (format!("Not checked: the program crashed on every game ({}).", status(run)), advice)
    } else {
        let headline = "Not checked: no number in the program's output looks like an answer.";
        (headline.into(), vec![NO_NUMBER.into(), delivery(check)])
    }
}

fn unanswered(check: &Check, played: &Played, part: Part) -> (String, Vec<String>) {
    let run = &played.run;
    let (headline, advice) = match () {
        _ if run.failed_assertion() => (ASSERTED.into(), ASSERTION),
        _ if run.crashed() => (
            format!("Failed: the program crashed before answering part {part} ({}).", status(run)),
            "",
        ),
        _ => (
            format!("Not checked: the program's output has no answer to part {part}."),
            "For unusual output, use --pattern.\n",
        ),
    };
    let answered = check.parts().into_iter().find(|&other| played.answer(other).is_some());
    let alone =
        answered.map(|other| format!("To check part {other} alone, pass --part {other}.\n"));
    (headline, vec![comparison(check, played), alone.unwrap_or_default() + advice])
}

fn wrong(check: &Check, played: &Played, failure: &Failure) -> (String, Vec<String>) {
    let Failure { part, got, aims, parts, .. } = failure;
    let games = format!("{} of the test games", aims.len());
    let headline = match (got, &parts[..]) {
        (None, _) if played.run.crashed() => {
            format!("Failed: the program crashed ({}) on {games}.", status(&played.run))
        }
        (None, _) => format!("Failed: the program gave no answer to part {part} on {games}."),
        (_, [part]) => format!("Failed: part {part} is wrong on {games}."),
        _ => format!("Failed: both parts go wrong, on {games} in all."),
    };
    let answers = comparison(check, played);
    let mut paragraphs = explain(failure, &played.text, answers, crate::wording);
    if played.run.crashed() || got.is_none() {
        paragraphs.extend(quotes(&played.run, got.is_none()));
    }
    (headline, paragraphs)
}

fn comparison(check: &Check, played: &Played) -> String {
    let line = |part| {
        let expected = paint(BOLD, right_answer(&played.game, part).unwrap_or_default());
        match &played.readings[part as usize] {
            Some(got) => {
                let (value, line) = (paint(BOLD, got.value), clipped(got.line.trim()));
                format!("Part {part}: expected {expected}, got {value}, read from \"{line}\"\n")
            }
            None => format!("Part {part}: expected {expected}, got no answer\n"),
        }
    };
    check.parts().into_iter().map(line).collect()
}

/// How the game was handed over, and what else to try.
fn delivery(check: &Check) -> String {
    if let Some(path) = &check.input_file {
        return format!(
            "The game was written to {}, in a copy of the folder. Is that the path that it opens?\n\
             An absolute path must be made relative. If the input is compiled in, check a command\n\
             that rebuilds, such as `cargo run`.\n",
            printable(path.display())
        );
    }
    let given = if check.names_game_file() { "in the file at {}" } else { "on standard input" };
    let flags: String =
        nearby::suggestions().iter().map(|flags| format!("  {}\n", printable(flags))).collect();
    let nearby = if flags.is_empty() { "." } else { ". Nearby:" };
    format!(
        "The game was given {given}. If the program takes a path, write {{}} for it.\n\
         If it opens a fixed path, name that with --input-file{nearby}\n{flags}"
    )
}

fn status(run: &Run) -> String {
    match run.ending {
        Ending::Exited(status) => status.to_string(),
        _ => "stopped".into(),
    }
}

fn quotes(run: &Run, with_stdout: bool) -> impl Iterator<Item = String> {
    let streams = [("output", &run.stdout), ("error", &run.stderr)]
        .into_iter()
        .skip(usize::from(!with_stdout));
    streams.filter(|(_, text)| !text.trim().is_empty()).map(|(name, text)| {
        let lines: String = ending_of(text).iter().map(|line| format!("  | {line}\n")).collect();
        format!("The end of its standard {name}:\n{lines}")
    })
}

pub fn ending_of(text: &str) -> Vec<String> {
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<_> = lines.take(QUOTED_LINES).map(clipped).collect();
    lines.reverse();
    lines
}

pub fn clipped(line: &str) -> String {
    match line.char_indices().nth(160) {
        Some((end, _)) => printable(&line[..end]) + "...",
        None => printable(line),
    }
}
