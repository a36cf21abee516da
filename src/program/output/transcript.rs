//! The little that is kept of one run, however much it printed.

use super::scan::{self, Number};
use super::{LARGEST_COUNT, Reading, clipped};
use crate::debug::right_answer;
use crate::program::{Ending, Run};
use crate::{Game, Part};
use anstream::adapter::strip_str;
use regex::Regex;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;

const QUOTED_LINES: usize = 8;
/// An error is looked for in so many of the last lines.
const LAST_LINES: usize = 200;

const COMPLAINTS: &[&str] = &["error", "exception", "panic", "traceback"];

/// How languages say that a file cannot be opened. Windows calls a name with a line break invalid.
const NOT_FOUND: &[&str] = &[
    "no such file",
    "nosuchfile",
    "filenotfound",
    "enoent",
    "not find the",
    "not find a part",
    "name too long",
    "invalid argument: '",
    // Rust's words are the same whatever language the system speaks.
    "kind: notfound",
    "(os error 2)",
    "(os error 3)",
];

/// How programs say that no board won.
const NO_WINNER: &[&str] =
    &["no winn", "no bingo", "no board w", "nobody w", "no one w", "no solution"];

pub struct Transcript {
    pub ending: Ending,
    /// The last lines of standard output.
    pub output: Vec<String>,
    /// The lines of standard error around the program's last complaint, or else its last ones.
    pub errors: Vec<String>,
    /// The files and lines that its error names, the innermost first.
    pub(in crate::program) frames: Vec<(PathBuf, usize)>,
    /// Those on standard error come first.
    pub(super) numbers: Vec<Number>,
    /// The last two numbers that the user's pattern captured.
    pub(super) captured: Vec<Reading>,
}

impl Transcript {
    pub(in crate::program) fn new(run: &Run, pattern: Option<&Regex>) -> Self {
        let [stdout, stderr] = [&run.stdout, &run.stderr].map(|text| strip_str(text).to_string());
        let [mut output, mut errors] = [&stdout, &stderr].map(|text| last_lines(text));
        // A compiler shows the line itself.
        let is_compiled = run.ending != Ending::NotCompiled;
        let frames = if is_compiled { frames(&stderr) } else { Vec::new() };
        if is_compiled
            && let Some(complaint) = errors.iter().rposition(|line| mentions(line, COMPLAINTS))
        {
            errors.truncate(complaint + 4);
        }
        for lines in [&mut output, &mut errors] {
            lines.drain(..lines.len().saturating_sub(QUOTED_LINES));
        }
        let mut numbers = match run.ending {
            Ending::Exited(0) => scan::numbers(&stderr, true),
            _ => scan::numbers(before_the_complaint(&stderr), true),
        };
        numbers.extend(scan::numbers(&stdout, false));
        let mut captured = Vec::new();
        if let Some(pattern) = pattern {
            captured = last_captured(pattern, &stdout);
            if captured.is_empty() {
                captured = last_captured(pattern, &stderr);
            }
        }
        Self { ending: run.ending, output, errors, frames, numbers, captured }
    }

    /// It ended badly, and not just for want of a key to close its window.
    pub fn failed(&self) -> bool {
        let waits = |line: &String| mentions(line, &["press enter", "press any", "press return"]);
        self.ending != Ending::Exited(0)
            && !self.was_stopped()
            && !self.output.last().is_some_and(waits)
    }

    /// It failed, and there is more to show for that than a status, which programs set carelessly.
    pub fn crashed(&self) -> bool {
        let has_only_a_status = matches!(self.ending, Ending::Exited(_)) && self.errors.is_empty();
        self.failed() && !has_only_a_status && !self.finds_no_winner()
    }

    /// It was started and lacked nothing. But it crashed, or it ended with nothing like a score.
    pub fn fails_to_score(&self) -> bool {
        let lacks = self.misses_a_file() || self.misses_a_module() || self.asks_a_question();
        let is_blank = !self.failed() && !self.has_a_large_number();
        (self.crashed() || is_blank) && !lacks && !self.complains_of(&["usage"])
    }

    /// Its last words say so. An indented line is a part of a traceback, and only quotes the source.
    pub fn finds_no_winner(&self) -> bool {
        let lines = if self.failed() && !self.errors.is_empty() {
            &self.errors[..]
        } else {
            self.output.last().map_or(&[][..], std::slice::from_ref)
        };
        lines.iter().any(|line| !line.starts_with([' ', '\t']) && mentions(line, NO_WINNER))
    }

    /// The same errors can be about data, which `JSON.parse` or `eval` was given.
    pub fn has_a_syntax_error(&self) -> bool {
        let errors = ["syntaxerror", "indentationerror", "taberror", "syntax error"];
        self.complains_of(&errors) && !self.complains_of(&["json", "<string>", "bigint"])
    }

    pub fn misses_a_module(&self) -> bool {
        self.complains_of(&["no module named", "cannot find module", "cannot find package"])
    }

    pub fn was_stopped(&self) -> bool {
        matches!(self.ending, Ending::TimedOut(_) | Ending::Flooded)
    }

    /// Whether it failed with any of these lower-case words.
    pub fn complains_of(&self, words: &[&str]) -> bool {
        let lines = if self.errors.is_empty() { &self.output } else { &self.errors };
        self.failed() && lines.iter().any(|line| mentions(line, words))
    }

    /// A traceback quotes the line, which may say `assert` and fail for another reason.
    pub fn failed_assertion(&self) -> bool {
        self.complains_of(&["assertion"])
    }

    /// Whether both end alike, but for the numbers in any error.
    pub(in crate::program) fn ends_like(&self, other: &Self) -> bool {
        let error = |this: &Self| this.errors.concat().replace(char::is_numeric, "");
        self.ending == other.ending && (!self.failed() || error(self) == error(other))
    }

    pub fn misses_a_file(&self) -> bool {
        self.complains_of(NOT_FOUND) && self.ending != Ending::NotCompiled
    }

    /// The path that it says it cannot open.
    pub(in crate::program) fn missing_file(&self) -> Option<PathBuf> {
        static PATH: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r#"(?x-u) (?:directory:|specified:|open|file|path)\ b?['"](?u:([^'"]+))['"]
                | (?:sysopen\ -|Exception:|open|read|stat)\ (?u:((?:\w:)?[^:'"]+?)) (?::\ no\ such|:\ The\ system|\ \(|$)"#;
            Regex::new(pattern).expect("a fixed pattern")
        });
        let lines = self.errors.iter().chain(&self.output);
        let mut complaints = lines.filter(|line| mentions(line, NOT_FOUND));
        let path =
            complaints.find_map(|line| PATH.captures(line)?.iter().skip(1).flatten().next())?;
        // Go's own words come after any that the program adds.
        let path = path.as_str().rsplit(" open ").next()?;
        // A program may take the game for a name. Python doubles the backslashes in one.
        (!path.contains(',')).then(|| path.replace(r"\\", r"\").into())
    }

    /// It ends at a prompt, or fails for want of a reply.
    pub fn asks_a_question(&self) -> bool {
        match self.crashed() && !self.misses_a_file() {
            true => self.complains_of(&["(input(", "eoferror", "java.util.scanner"]),
            false => self.output.last().is_some_and(|it| it.trim_end().ends_with([':', '?', '>'])),
        }
    }

    pub fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Whether it prints a number that is too large to be a draw, or the 4 in `day4`.
    pub(in crate::program) fn has_a_large_number(&self) -> bool {
        self.numbers.iter().any(|number| number.value > Some(LARGEST_COUNT.cast_signed()))
    }

    /// Whether its last lines hold a number that is too long to be read, or one such as `6.4e+35`.
    pub fn has_a_huge_number(&self) -> bool {
        static HUGE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\d{39}|\de\+[1-9]\d").expect("a fixed pattern"));
        self.output.iter().any(|line| HUGE.is_match(line))
    }

    /// Whether this part's right answer is anywhere that an answer could be.
    pub(in crate::program) fn holds_answer(&self, game: &Game, part: Part) -> bool {
        let captured = self.captured.iter().map(|reading| reading.value);
        self.values().into_iter().chain(captured).any(|value| value == right_answer(game, part))
    }

    pub(in crate::program) fn values(&self) -> Vec<Option<i128>> {
        self.numbers.iter().map(|number| number.value).collect()
    }

    /// How it ended and what it said last, without the numbers, which can be noise.
    pub(in crate::program) fn gist(&self) -> u64 {
        let mut gist = DefaultHasher::new();
        (self.failed(), self.was_stopped(), self.numbers.len()).hash(&mut gist);
        let words = self.output.iter().chain(&self.errors).flat_map(|line| line.split(' '));
        words.filter(|word| !word.contains(char::is_numeric)).for_each(|w| w.hash(&mut gist));
        gist.finish()
    }
}

fn mentions(line: &str, words: &[&str]) -> bool {
    let line = line.to_lowercase();
    words.iter().any(|word| line.contains(word))
}

fn last_lines(text: &str) -> Vec<String> {
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<_> = lines.take(LAST_LINES).map(clipped).collect();
    lines.reverse();
    lines
}

fn frames(stderr: &str) -> Vec<(PathBuf, usize)> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r#"File "([^"]+)", line (\d+)|([^\s():'"]+\.[a-z]+)(?::| line | on line )(\d+)"#;
        Regex::new(pattern).expect("a fixed pattern")
    });
    let mut lines: Vec<&str> = stderr.lines().rev().take(LAST_LINES).collect();
    // Python lists the innermost frame last, and other languages list it first.
    if !stderr.contains("Traceback (most recent call last)") {
        lines.reverse();
    }
    lines.retain(|line| {
        !mentions(line, &["site-packages", "node_modules", "lib/python", "warning", "-->"])
    });
    let frame = |line| {
        let (_, [path, number]) = FRAME.captures(line)?.extract();
        Some((path.into(), number.parse().ok()?))
    };
    lines.into_iter().filter_map(frame).collect()
}

/// No number in an error message is an answer.
fn before_the_complaint(text: &str) -> &str {
    let lines = text.split_inclusive('\n').take_while(|line| !mentions(line, COMPLAINTS));
    &text[..lines.map(str::len).sum()]
}

/// The last two numbers that a pattern captures.
fn last_captured(pattern: &Regex, text: &str) -> Vec<Reading> {
    let skipped = usize::from(pattern.captures_len() > 1);
    let groups = pattern.captures_iter(text);
    let groups: Vec<_> =
        groups.flat_map(|found| Vec::from_iter(found.iter().skip(skipped).flatten())).collect();
    let reading = |group: &regex::Match| {
        let start = text[..group.start()].rfind('\n').map_or(0, |newline| newline + 1);
        let value = group.as_str().replace([',', '_', ' '], "").parse().ok();
        Some(Reading { value, line: clipped(text[start..].lines().next()?), is_product: false })
    };
    groups[groups.len().saturating_sub(2)..].iter().filter_map(reading).collect()
}
