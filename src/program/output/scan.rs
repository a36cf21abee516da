//! The numbers on each line of output, with what the words around them say. One pass, so that
//! megabytes of debugging cost little.

use crate::Part;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix-u) \b(?:
        (?:part[ei]?|partie|teil|dee?l|pt|p|star|task|puzzle|problem|solution|answer|result)
            [\ _\#.(-]{0,2} (?:0?[12]|one|two|ii?|[ab])
      | (?:day\ ?)?0?4[.\-]?[ab]
      | (?:first|second)\ (?:part|star|task|answer|solution)
      | (?:first|last)\ (?:winner|winning\ board|win|board|card|bingo) )\b";
    Regex::new(pattern).expect("a fixed pattern")
});

#[derive(Clone, Copy)]
pub struct Number {
    /// `None` for a word that stands where a number should, such as `NaN`.
    pub value: Option<i128>,
    /// The part that the latest label named.
    pub section: Option<Part>,
    pub lead_in: LeadIn,
    /// That label is on its line, or is a heading with no number of its own.
    pub is_under_label: bool,
}

/// The words since the number before. They carry over, for a value on the next line.
#[derive(Clone, Copy, Default)]
pub struct LeadIn {
    /// They end in a part's label, as in `Part 1: 4512`.
    pub labels: bool,
    /// They call it an answer or a score.
    pub announces: bool,
    pub last_word: u64,
}

/// All that one line takes over from those before it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    section: Option<Part>,
    is_under_heading: bool,
    lead_in: LeadIn,
}

/// What the lines that one statement prints have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineKind {
    /// A bit for each word, however often it comes: a board's marks must not count.
    words: u128,
    /// How many numbers, up to a row's five.
    numbers: usize,
    pub is_debugging: bool,
}

pub struct Scanner<'a> {
    text: &'a str,
    labels: Vec<(Range<usize>, Part)>,
    pub context: Context,
    /// Those of the latest line.
    pub numbers: Vec<Number>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let labels = LABEL.find_iter(text).map(|label| (label.range(), part_of(label.as_str())));
        Self { text, labels: labels.collect(), context: Context::default(), numbers: Vec::new() }
    }

    pub fn line(&mut self, line: Range<usize>) -> LineKind {
        self.numbers.clear();
        let bytes = &self.text.as_bytes()[..line.end];
        let mut next_label = self.labels.partition_point(|(label, _)| label.start < line.start);
        let (mut at, mut kind, mut has_label) = (line.start, LineKind::default(), false);
        while let Some(&byte) = bytes.get(at) {
            if let Some((label, part)) = self.labels.get(next_label).filter(|l| l.0.start <= at) {
                (at, next_label) = (at.max(label.end), next_label + 1);
                // `Part 1: last board 24` is still about part 1.
                if !has_label || !self.context.lead_in.labels {
                    self.context.section = Some(*part);
                }
                (has_label, self.context.lead_in.labels) = (true, true);
                self.context.lead_in.last_word = 1 + *part as u64;
                kind.words |= 1 << *part as u32;
            } else if byte.is_ascii_digit() {
                let (value, length) = whole_number(&bytes[line.start..at], &bytes[at..]);
                if value.is_some() {
                    self.number(value, has_label);
                }
                at += length;
            } else if is_letter(&byte) {
                let word = word(&bytes[at..]);
                self.word(word, &mut kind, has_label);
                at += word.len();
            } else {
                at += 1;
            }
        }
        if has_label {
            self.context.is_under_heading = self.numbers.is_empty();
        }
        LineKind { numbers: self.numbers.len().min(5), ..kind }
    }

    fn number(&mut self, value: Option<i128>, has_label: bool) {
        let Context { section, is_under_heading, .. } = self.context;
        let mut lead_in = std::mem::take(&mut self.context.lead_in);
        // In `Part 1: 188 * 24 = 4512`, the words speak for the last number.
        if let (Some(before), 0) = (self.numbers.last_mut(), lead_in.last_word) {
            lead_in = std::mem::take(&mut before.lead_in);
        }
        let is_under_label = has_label || is_under_heading;
        self.numbers.push(Number { value, section, lead_in, is_under_label });
    }

    fn word(&mut self, word: &[u8], kind: &mut LineKind, has_label: bool) {
        let mut buffer = [0; 9];
        let lower = buffer.get_mut(..word.len()).unwrap_or_default();
        lower.iter_mut().zip(word).for_each(|(to, from)| *to = from.to_ascii_lowercase());
        let lead_in = &mut self.context.lead_in;
        match &*lower {
            b"nan" | b"none" | b"null" | b"nil" | b"undefined" => {
                return self.number(None, has_label);
            }
            // A mark or a times sign.
            b"x" => return,
            b"answer" | b"solution" | b"result" | b"output" | b"score" | b"product" => {
                lead_in.announces = true;
            }
            b"the" | b"is" | b"final" | b"for" | b"of" | b"to" | b"was" | b"some" | b"ok" => {}
            b"debug" | b"dbg" | b"trace" => kind.is_debugging = true,
            _ => *lead_in = LeadIn::default(),
        }
        let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        // Marks such as `X15` are all one word.
        lead_in.last_word = word.iter().filter(|byte| is_letter(byte)).fold(1, mix);
        kind.words |= 1 << (lead_in.last_word >> 57);
    }
}

fn part_of(label: &str) -> Part {
    let label = label.to_ascii_lowercase();
    let is_second = ["last", "second"].iter().any(|start| label.starts_with(start))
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

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic()
}

fn length_of(bytes: &[u8], holds: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().position(|byte| !holds(byte)).unwrap_or(bytes.len())
}

/// Letters, and the digits of a name such as `int64`. More digits are a number: `score4512`.
fn word(bytes: &[u8]) -> &[u8] {
    let letters = length_of(bytes, is_letter);
    let digits = length_of(&bytes[letters..], u8::is_ascii_digit);
    &bytes[..letters + if digits <= 2 { digits } else { 0 }]
}

/// The number at the start of `bytes`, unless it is a fraction, a time or an address, and its length.
fn whole_number(before: &[u8], bytes: &[u8]) -> (Option<i128>, usize) {
    let digits = |from: usize| length_of(&bytes[from..], u8::is_ascii_digit);
    let mut end = digits(0);
    let may_be_grouped = end <= 3 && !before.ends_with(b",");
    while may_be_grouped && bytes.get(end) == Some(&b',') && digits(end + 1) == 3 {
        end += 4;
    }
    let append = |value: i128, &byte: &u8| match byte {
        b',' => value,
        _ => value * 10 + i128::from(byte - b'0'),
    };
    let mut value = (end < 38).then(|| bytes[..end].iter().fold(0, append));
    if matches!(before, [b'-'] | [.., b' ' | b'\t' | b':' | b'=' | b'(' | b'[' | b',', b'-']) {
        value = value.map(|value| -value);
    }
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        let fraction = &bytes[end + 1..][..digits(end + 1)];
        value = value.filter(|_| fraction.iter().all(|&digit| digit == b'0'));
        end += 1 + fraction.len();
    }
    let start = end + usize::from(bytes.get(end) == Some(&b' '));
    let rest = &bytes[start..];
    match &rest[..length_of(rest, |byte| is_letter(byte) || !byte.is_ascii())] {
        b"" => (value, end),
        b"x" if bytes.starts_with(b"0x") => (None, length_of(bytes, u8::is_ascii_alphanumeric)),
        unit if is_time(unit) => (None, start + unit.len()),
        _ => (value, end),
    }
}

fn is_time(unit: &[u8]) -> bool {
    let units = ["s", "ms", "us", "µs", "μs", "ns", "sec", "secs"];
    unit.ends_with(b"seconds") || units.iter().any(|known| known.as_bytes() == unit)
}
