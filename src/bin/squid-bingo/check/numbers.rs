//! The numbers in a program's output, each with what its surroundings say about it.

use super::program::Run;
use regex::Regex;
use squid_bingo::Part;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

/// More lines of one shape than this are a log.
const FLOOD: usize = 8;
/// How far from either end a number can still be told by its position.
const REACH: usize = 4;

const ANSWER_WORDS: &[&str] = &["answer", "solution", "result", "output"];
const FILLER_WORDS: &[&str] = &["the", "is", "final", "score", "for", "of", "to", "was"];
const TIME_WORDS: &[&str] = &["time", "took", "elapsed", "duration", "runtime"];

/// A label for a part, a number with any unit of time, or a word.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix-u)
        \b(?: (?:part|pt|p|star|task|puzzle|problem|solution|answer|result)[\ _\#.(]{0,2}(?<one>0?[12]|one|two|ii?|[ab])
            | (?:day\ ?)?0?4[.\-]?(?<two>[ab]) )\b
      | (?<number> \B-[0-9]+ | [0-9]{1,3}(?:,[0-9]{3})+\b | [0-9]+ ) (?<fraction>\.[0-9]+)?
        (?<unit>\ ?(?:(?u:[µμ])s|[mnu]?s|secs?|(?:milli|micro|nano)?seconds?)\b)?
      | [a-z]+";
    Regex::new(pattern).expect("a fixed pattern")
});

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub value: i128,
    pub line: &'a str,
    /// The part that the latest label named.
    pub under: Option<Part>,
    /// Nothing but a part's label introduces it, as in `Part 1: 4512`.
    pub labelled: bool,
    /// It follows a word such as `Answer`, and no other number does.
    pub announced: bool,
    pub in_flood: bool,
    pub on_stderr: bool,
    /// Its line's words, without the numbers.
    pub shape: u64,
    on_line: usize,
    after_word: u64,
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
    AfterWord(u64),
    All,
}

impl Place {
    /// It goes by position alone, so finds some other number if the answer is missing.
    pub fn is_vague(self) -> bool {
        self.among == Among::All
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
            let label =
                number.under.filter(|_| number.labelled).map(|part| Among::Labelled(part as usize));
            let others = [
                Among::Shape(number.shape, number.on_line),
                Among::AfterWord(number.after_word),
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

/// What has been seen since the last number. It carries over, for a value on the next line.
#[derive(Default)]
struct Lead {
    labelled: bool,
    announced: bool,
    timing: bool,
    word: u64,
}

fn scan(text: &str, on_stderr: bool) -> Vec<Number<'_>> {
    let (mut numbers, mut under, mut lead) = (Vec::<Number>::new(), None, Lead::default());
    for line in text.split(['\n', '\r']) {
        let (first, mut shape) = (numbers.len(), DefaultHasher::new());
        let mut segment = first;
        lead.timing = false;
        for token in TOKEN.captures_iter(line) {
            if let Some(digits) = token.name("number") {
                let whole =
                    token.name("fraction").is_none_or(|f| f.as_str().trim_end_matches('0') == ".");
                let Lead { labelled, announced, timing, word } = std::mem::take(&mut lead);
                let value = digits.as_str().replace(',', "").parse().ok();
                let Some(value) =
                    value.filter(|_| whole && !timing && token.name("unit").is_none())
                else {
                    // As in `Part 1 (12 ms): 4512`.
                    lead = Lead { labelled, announced, timing: false, word };
                    continue;
                };
                // In `Part 1: 188 * 24 = 4512`, the label does not speak for the first number.
                if let (Some(earlier), 0) = (numbers.get_mut(segment), word) {
                    (earlier.labelled, earlier.announced) = (false, false);
                }
                let on_line = numbers.len() - first;
                let (in_flood, after_word) = (false, word);
                numbers.push(Number {
                    value,
                    line,
                    under,
                    labelled,
                    announced,
                    in_flood,
                    on_stderr,
                    shape: 0,
                    on_line,
                    after_word,
                });
                '#'.hash(&mut shape);
                continue;
            }
            let word = token[0].to_ascii_lowercase();
            word.hash(&mut shape);
            lead.word = hash(&word);
            if let Some(label) = token.name("one").or(token.name("two")) {
                let second =
                    ["2", "02", "two", "ii", "b"].contains(&&*label.as_str().to_ascii_lowercase());
                under = Some(if second { Part::Two } else { Part::One });
                (lead.labelled, segment) = (true, numbers.len());
            } else if ANSWER_WORDS.contains(&&*word) {
                (lead.announced, segment) = (true, numbers.len());
            } else if !FILLER_WORDS.contains(&&*word) {
                lead = Lead {
                    timing: TIME_WORDS.contains(&&*word),
                    word: lead.word,
                    ..Lead::default()
                };
            }
        }
        numbers[first..].iter_mut().for_each(|number| number.shape = shape.finish());
    }
    numbers
}

fn hash(word: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    word.hash(&mut hasher);
    hasher.finish()
}
