//! The numbers in a program's output, each with what its surroundings say about it.

use super::program::Run;
use regex::{Captures, Regex};
use squid_bingo::Part;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

/// More lines of one shape than this are a log.
const FLOOD: usize = 8;
/// How far from either end a number can still be told by its position.
const REACH: usize = 4;

const ANSWER_WORDS: &[&str] = &["answer", "solution", "result", "output"];
const FILLER_WORDS: &[&str] = &["the", "is", "final", "score", "for", "of", "to", "was"];
const DEBUG_WORDS: &[&str] = &["debug", "dbg", "trace"];
const TIME_WORDS: &[&str] = &["time", "took", "elapsed", "duration", "runtime"];

/// A label for a part, a number with any unit of time, or a word.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix-u)
        \b(?: (?:part|pt|p|star|task|puzzle|problem|solution|answer|result)[\ _\#.(]{0,2}(?<index>0?[12]|one|two|ii?|[ab])
            | (?:day\ ?)?0?4[.\-]?(?<letter>[ab]) )\b
      | \b(?<end>first|last) (?: \ (?:winner|winning\ board|win|board|card|bingo)\b | : )
      | (?<number> \B-[0-9]+ | [0-9]{1,3}(?:,[0-9]{3})+\b | [0-9]+ ) (?<fraction>\.[0-9]+)?
        (?<unit>\ ?(?:(?u:[µμ])s|[mnu]?s|secs?|(?:milli|micro|nano)?seconds?)\b)?
      | [a-z]+";
    Regex::new(pattern).expect("a fixed pattern")
});

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub value: i128,
    pub line: &'a str,
    pub lead: Lead,
    /// The part that the latest label named.
    pub under: Option<Part>,
    pub on_label_line: bool,
    /// It is in one of many lines of one shape, or in a line that says it is for debugging.
    pub in_flood: bool,
    pub on_stderr: bool,
    /// Its line's words, without the numbers.
    pub shape: u64,
    on_line: usize,
}

/// The words since the number before. They carry over, for a value on the next line.
#[derive(Clone, Copy, Default)]
pub struct Lead {
    /// They end in a part's label, as in `Part 1: 4512`.
    pub labelled: bool,
    /// They end in a word such as `Answer`.
    pub announced: bool,
    /// One of them is `score`.
    pub scored: bool,
    timing: bool,
    last_word: Option<u64>,
}

impl Number<'_> {
    pub fn is_bare(&self) -> bool {
        !self.line.contains(char::is_alphabetic)
    }
}

/// A way of finding the same number again in the output for another game.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    among: Among,
    /// Counted from the end if negative.
    position: isize,
    on_stderr: bool,
}

/// From the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Among {
    Labelled(usize),
    Shape(u64, usize),
    AfterWord(Option<u64>),
    Under(Option<usize>),
    All,
}

impl Place {
    /// It goes by position alone, so finds some other number if the answer is missing.
    pub fn is_vague(self) -> bool {
        matches!(self.among, Among::Under(_) | Among::All)
    }
}

pub struct Numbers<'a> {
    pub all: Vec<Number<'a>>,
    pub places: HashMap<Place, usize>,
}

impl<'a> Numbers<'a> {
    pub fn of(run: &'a Run) -> Self {
        let mut all = scan(&run.stderr, true);
        all.extend(scan(&run.stdout, false));
        let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, number) in all.iter().enumerate() {
            let label = number
                .under
                .filter(|_| number.lead.labelled)
                .map(|part| Among::Labelled(part as usize));
            let others = [
                Among::Shape(number.shape, number.on_line),
                Among::AfterWord(number.lead.last_word),
                Among::Under(number.under.map(|part| part as usize)),
                Among::All,
            ];
            for among in label.into_iter().chain(others) {
                groups.entry((among, number.on_stderr)).or_default().push(index);
            }
        }
        let mut places = HashMap::new();
        for ((among, on_stderr), members) in groups {
            let place = |position| Place { among, position, on_stderr };
            places.extend((0..).map(place).zip(members.iter().copied().take(REACH)));
            places.extend(
                (1..)
                    .map(|back: isize| place(-back))
                    .zip(members.iter().rev().copied().take(REACH)),
            );
            if matches!(among, Among::Shape(..)) && members.len() > FLOOD {
                members.iter().for_each(|&index| all[index].in_flood = true);
            }
        }
        Self { all, places }
    }

    pub fn at(&self, place: Place) -> Option<Number<'a>> {
        self.places.get(&place).map(|&index| self.all[index])
    }
}

fn scan(text: &str, on_stderr: bool) -> Vec<Number<'_>> {
    let mut scanner = Scanner { on_stderr, ..Scanner::default() };
    text.split(['\n', '\r']).for_each(|line| scanner.line(line));
    scanner.numbers
}

#[derive(Default)]
struct Scanner<'a> {
    numbers: Vec<Number<'a>>,
    on_stderr: bool,
    under: Option<Part>,
    lead: Lead,
    /// These three are about the current line.
    first: usize,
    has_label: bool,
    is_debug: bool,
}

impl<'a> Scanner<'a> {
    fn line(&mut self, line: &'a str) {
        (self.first, self.has_label, self.is_debug) = (self.numbers.len(), false, false);
        self.lead.timing = false;
        let mut shape = DefaultHasher::new();
        for token in TOKEN.captures_iter(line) {
            if token.name("number").is_none() {
                self.word(&token).hash(&mut shape);
            } else if self.number(&token, line) {
                '#'.hash(&mut shape);
            }
        }
        self.numbers[self.first..].iter_mut().for_each(|number| number.shape = shape.finish());
    }

    /// Returns false for a time or a fraction, which leave the lead as it is: `Part 1 (3 ms): 45`.
    fn number(&mut self, token: &Captures, line: &'a str) -> bool {
        let is_whole =
            token.name("fraction").is_none_or(|f| f.as_str().trim_end_matches('0') == ".");
        let is_time = std::mem::take(&mut self.lead.timing) || token.name("unit").is_some();
        let value = token["number"].replace(',', "").parse().ok();
        let Some(value) = value.filter(|_| is_whole && !is_time) else { return false };
        let lead = std::mem::take(&mut self.lead);
        // In `Part 1: 188 * 24 = 4512`, the words do not speak for the first number.
        if let (Some(before), None) = (self.numbers[self.first..].last_mut(), lead.last_word) {
            (before.lead.labelled, before.lead.announced) = (false, false);
        }
        self.numbers.push(Number {
            value,
            line,
            lead,
            under: self.under,
            on_label_line: self.has_label,
            in_flood: self.is_debug,
            on_stderr: self.on_stderr,
            shape: 0,
            on_line: self.numbers.len() - self.first,
        });
        true
    }

    /// Returns the word's hash.
    fn word(&mut self, token: &Captures) -> u64 {
        let word = token[0].to_ascii_lowercase();
        let is = |words: &[&str]| words.contains(&&*word);
        let lead = &mut self.lead;
        if let Some(label) = ["index", "letter", "end"].iter().find_map(|name| token.name(name)) {
            let label = label.as_str().to_ascii_lowercase();
            let second = ["2", "02", "two", "ii", "b", "last"].contains(&&*label);
            // `Part 1: last: 24` is still about part 1.
            if !self.has_label || token.name("end").is_none() {
                self.under = Some(if second { Part::Two } else { Part::One });
            }
            (lead.labelled, self.has_label) = (true, true);
        } else if is(ANSWER_WORDS) {
            lead.announced = true;
        } else if !is(FILLER_WORDS) {
            *lead = Lead { timing: is(TIME_WORDS), scored: lead.scored, ..Lead::default() };
        }
        lead.scored |= word == "score";
        self.is_debug |= is(DEBUG_WORDS);
        *lead.last_word.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(word))
    }
}
