//! Lists the numbers in a program's output, each with the way in which it is printed.
//! It takes one pass, so megabytes of debugging cost little.

use super::clipped;
use crate::Part;
use regex::Regex;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::LazyLock;

/// Of the numbers in one style, so many are kept from each end of the output. A program that runs
/// every day's puzzle, each with its example, prints day 4 this far down.
pub const KEPT: usize = 16;
/// So many numbers with no word between them are a list, such as a board's row.
const LIST: usize = 5;

const SCORE_WORDS: [&str; 6] = ["answer", "solution", "result", "output", "score", "product"];
/// These may stand between a label or a score word and its number: "Part 1 is", "Some(4512)".
const FILLERS: [&str; 10] = ["the", "is", "final", "for", "of", "to", "was", "some", "ok", "x"];
/// These hold a number's place, so that the numbers after them are still counted rightly.
const NOT_A_NUMBER: [&str; 5] = ["nan", "none", "null", "nil", "undefined"];
const UNITS_OF_TIME: [&str; 8] = ["s", "ms", "us", "µs", "μs", "ns", "sec", "secs"];

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix-u) \b(?:
        (?:part[ei]?|partie|teil|dee?l|pt|p|star|task) [\ _\#.(-]{0,2} (?:0?[12]|one|two|ii?|[ab])
      | (?:day\ ?)?0?4[.\-]?[ab]
      | (?:answer|solution|result) [\ _\#]{0,2} (?:[12]|one|two)
      | (?:first|second)\ (?:part|star|task) )\b";
    Regex::new(pattern).expect("a fixed pattern")
});

pub struct Number {
    /// `None` for a word such as `NaN`.
    pub value: Option<i128>,
    pub style: Style,
    /// How many numbers in the same style come before it.
    pub before: usize,
    /// How many come after it.
    pub after: usize,
    /// The start of its line.
    pub line: String,
}

impl Number {
    pub fn has_a_label_on_its_line(&self) -> bool {
        LABEL.is_match(&self.line)
    }

    /// Whether the number belongs to this part by a label on its own line, and not on an earlier one.
    pub fn is_labelled_on_its_line(&self, part: Part) -> bool {
        self.style.part == Some(part) && self.has_a_label_on_its_line()
    }
}

/// How a number is printed. One print statement gives the same style on every game.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Style {
    /// The part that the latest label named, on this line or above.
    pub part: Option<Part>,
    pub intro: Intro,
    /// A hash of the last word before it on its line.
    pub word: Option<u64>,
    pub position: Position,
    /// This parts a score from the cells of a board that is printed before it on the same line.
    is_last_on_line: bool,
    on_stderr: bool,
    /// A form feed starts a new page. The notebook runner prints one before each cell.
    page: usize,
}

/// What stands directly before a number's group on its line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Intro {
    Label,
    ScoreWord,
    #[default]
    Nothing,
}

/// Where a number stands in its group. A group is the numbers of a line with no word between them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Position {
    /// The line holds nothing else.
    #[default]
    Alone,
    InGroup {
        index: usize,
        size: usize,
    },
    InList,
    EndOfList,
}

impl Style {
    /// Whether it is the only number after a label or a score word, as in `Score: 188`.
    pub fn is_offered(self) -> bool {
        self.intro != Intro::Nothing && self.position == Position::InGroup { index: 0, size: 1 }
    }

    pub fn is_in_list(self) -> bool {
        matches!(self.position, Position::InList | Position::EndOfList)
    }
}

/// The numbers in the order in which they are printed, without those in the middle of a long log.
pub fn numbers(text: &str, on_stderr: bool) -> Vec<Number> {
    let style = Style { on_stderr, ..Style::default() };
    let labels = LABEL.find_iter(text).map(|label| label.range()).collect();
    let mut scanner = Scanner { text, labels, style, ..Scanner::default() };
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        scanner.scan_line(start..end);
        start = end + 1;
    }
    let mut found = Vec::new();
    for (style, ends) in scanner.styles {
        let Ends { first, last, count } = ends;
        for Seen { value, at, line, before } in first.into_iter().chain(last) {
            let (after, line) = (count - 1 - before, clipped(&text[line]));
            found.push((at, Number { value, style, before, after, line }));
        }
    }
    found.sort_by_key(|(at, _)| *at);
    found.into_iter().map(|(_, number)| number).collect()
}

struct Seen {
    value: Option<i128>,
    at: usize,
    line: Range<usize>,
    before: usize,
}

/// The first and the last few numbers in one style.
#[derive(Default)]
struct Ends {
    first: Vec<Seen>,
    last: VecDeque<Seen>,
    count: usize,
}

impl Ends {
    fn push(&mut self, seen: Seen) {
        self.count += 1;
        if self.first.len() < KEPT {
            return self.first.push(seen);
        }
        if self.last.len() == KEPT {
            self.last.pop_front();
        }
        self.last.push_back(seen);
    }
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    /// Those that are still ahead.
    labels: VecDeque<Range<usize>>,
    line: Range<usize>,
    /// That of the next number, but for its position.
    style: Style,
    /// The values since the last word, each with the offset of its end.
    group: Vec<(Option<i128>, usize)>,
    styles: FxHashMap<Style, Ends>,
}

impl Scanner<'_> {
    fn scan_line(&mut self, line: Range<usize>) {
        let bytes = &self.text.as_bytes()[..line.end];
        (self.line, self.style.word, self.style.intro) = (line.clone(), None, Intro::Nothing);
        let mut at = line.start;
        while let Some(&byte) = bytes.get(at) {
            if let Some(label) = self.labels.pop_front_if(|label| label.start <= at) {
                self.end_group();
                self.style.part = Some(part_of(&self.text[label.clone()]));
                (self.style.intro, self.style.word) = (Intro::Label, Some(0));
                at = at.max(label.end);
            } else if byte.is_ascii_digit() {
                let (value, length) = whole_number(&bytes[line.start..at], &bytes[at..]);
                if value.is_some() {
                    self.group.push((value, at + length));
                }
                at += length;
            } else if byte.is_ascii_alphabetic() {
                let length = length_of(&bytes[at..], u8::is_ascii_alphabetic);
                self.scan_word(at..at + length);
                at += length;
            } else {
                self.style.page += usize::from(byte == b'\x0c');
                at += 1;
            }
        }
        self.end_group();
    }

    fn scan_word(&mut self, range: Range<usize>) {
        let word = &self.text[range.clone()];
        if is_among(word, &NOT_A_NUMBER) {
            // `Part 1: None` comes from a function that has printed its answer itself, further up.
            if self.style.intro == Intro::Label && self.group.is_empty() {
                self.style.part = None;
            }
            return self.group.push((None, range.end));
        }
        // In `Score: 188 x 24 = 4512`, the score word speaks for all three numbers.
        if word == "x" && !self.group.is_empty() {
            return;
        }
        self.end_group();
        if is_among(word, &SCORE_WORDS) {
            // `Part 1 answer: 4512` is still directly after the label.
            if self.style.intro == Intro::Nothing {
                self.style.intro = Intro::ScoreWord;
            }
        } else if !is_among(word, &FILLERS) {
            self.style.intro = Intro::Nothing;
        }
        let letters = word.bytes().map(|letter| u64::from(letter.to_ascii_lowercase()));
        self.style.word = Some(letters.fold(1, |hash, letter| hash.wrapping_mul(131) ^ letter));
    }

    fn end_group(&mut self) {
        let size = self.group.len();
        let is_alone =
            size == 1 && self.style.word.is_none() && is_plain(&self.text[self.line.clone()]);
        for (index, (value, at)) in self.group.drain(..).enumerate() {
            let position = match size {
                _ if is_alone => Position::Alone,
                ..LIST => Position::InGroup { index, size },
                _ if index + 1 < size => Position::InList,
                _ => Position::EndOfList,
            };
            let is_last_on_line =
                !self.text.as_bytes()[at..self.line.end].iter().any(u8::is_ascii_digit);
            let ends =
                self.styles.entry(Style { position, is_last_on_line, ..self.style }).or_default();
            ends.push(Seen { value, at, line: self.line.clone(), before: ends.count });
        }
        if size > 0 {
            self.style.intro = Intro::Nothing;
        }
    }
}

/// Whether a line is one word or number, with no space in it.
fn is_plain(line: &str) -> bool {
    !line.trim().contains([' ', '\t'])
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn part_of(label: &str) -> Part {
    let label = label.to_ascii_lowercase();
    let is_second = label.starts_with("second")
        || ["2", "two", "ii", "b"].iter().any(|end| label.ends_with(end));
    if is_second { Part::Two } else { Part::One }
}

/// The part that a name such as `part2.py` or `04b.js` speaks of.
pub fn part_in_name(name: &str) -> Option<Part> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i-u)(?:part|pt|\dp|\bp|_p|star)[_-]?(?:[12]|one|two)\b|4[_.-]?[12ab]\b";
        Regex::new(pattern).expect("a fixed pattern")
    });
    NAME.find_iter(name).last().map(|found| part_of(found.as_str()))
}

fn length_of(bytes: &[u8], holds: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().position(|byte| !holds(byte)).unwrap_or(bytes.len())
}

/// The number at the start of `bytes`, and its length. `before` is the line up to there.
/// A fraction, a time and an address have no value.
fn whole_number(before: &[u8], bytes: &[u8]) -> (Option<i128>, usize) {
    let mut end = length_of(bytes, u8::is_ascii_digit);
    // The thousands are parted in `4,512` and `4.512`, but not in `0.512` or the list `7,4,512`.
    let may_be_parted = end <= 3 && bytes[0] != b'0' && !before.ends_with(b",");
    while may_be_parted
        && let [b',' | b'.', rest @ ..] = &bytes[end..]
        && length_of(rest, u8::is_ascii_digit) == 3
    {
        end += 4;
    }
    let mut digits = bytes[..end].iter().filter(|byte| byte.is_ascii_digit());
    let mut value = digits
        .try_fold(0i128, |value, digit| value.checked_mul(10)?.checked_add((digit - b'0').into()));
    if matches!(before, [b'-'] | [.., b' ' | b'\t' | b':' | b'=' | b'(' | b'[' | b',', b'-']) {
        value = value.map(|value| -value);
    }
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        let fraction = &bytes[end + 1..][..length_of(&bytes[end + 1..], u8::is_ascii_digit)];
        if fraction.iter().any(|&digit| digit != b'0') {
            value = None;
        }
        end += 1 + fraction.len();
    }
    match &bytes[end..] {
        [b'a'..=b'z', ..] => (None, end + length_of(&bytes[end..], u8::is_ascii_alphanumeric)),
        rest if starts_with_a_unit_of_time(rest) => (None, end),
        _ => (value, end),
    }
}

fn starts_with_a_unit_of_time(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix(b" ").unwrap_or(bytes);
    let unit = &bytes[..length_of(bytes, |byte| byte.is_ascii_alphabetic() || !byte.is_ascii())];
    unit.ends_with(b"seconds") || UNITS_OF_TIME.iter().any(|known| known.as_bytes() == unit)
}
