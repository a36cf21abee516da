//! Ways of finding the same number again in the output for another game.

use super::scan::{Context, LineKind, Number, Scanner};
use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;

/// More lines of one kind than this, or more numbers on one line, may be a log.
const CROWD: usize = 8;
/// How far from either end a line can still be told by its position. A program that runs every
/// day, with its example, has day 4 this far down.
const LINE_REACH: usize = 16;
const NUMBER_REACH: usize = 5;

/// Positions count from 0 at the start, and from -1 at the end.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    among: Among,
    pub on_stderr: bool,
    line: isize,
    number: isize,
}

/// From the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Among {
    LineKind(Option<usize>, LineKind),
    AfterWord(u64),
    Section(Option<usize>),
    All,
}

impl Place {
    /// It goes by position alone, so finds some other number if the answer is missing.
    pub fn is_vague(self) -> bool {
        matches!(self.among, Among::Section(_) | Among::All)
    }

    pub fn is_on_first_line(self) -> bool {
        self.line == 0 && !self.is_vague()
    }

    pub fn is_on_last_line(self) -> bool {
        self.line == -1 && !self.is_vague()
    }
}

/// A number that has a place.
pub struct Printed {
    pub number: Number,
    /// The start of its line.
    pub line: Rc<str>,
    pub kind: LineKind,
    pub is_in_crowd: bool,
}

#[derive(Default)]
pub struct Numbers {
    /// Standard error's first, since answers come last.
    pub all: Vec<Printed>,
    /// The numbers of each line, as ranges of `all`.
    groups: HashMap<(Among, bool), Vec<Range<usize>>>,
}

/// The lines of one kind, without those in the middle.
#[derive(Default)]
struct Ends {
    lines: VecDeque<(Range<usize>, Context)>,
    count: usize,
}

impl Numbers {
    pub fn of(stdout: &str, stderr: &str) -> Self {
        let mut numbers = Self::default();
        numbers.add(stderr, true);
        numbers.add(stdout, false);
        numbers
    }

    fn add(&mut self, text: &str, on_stderr: bool) {
        let mut scanner = Scanner::new(text);
        for (line, context, count) in lines_in_reach(text, &mut scanner) {
            scanner.context = context;
            let kind = scanner.line(line.clone());
            let numbers = &mut scanner.numbers;
            let is_in_crowd = count.max(numbers.len()) > CROWD;
            if numbers.len() > 2 * NUMBER_REACH {
                numbers.drain(NUMBER_REACH..numbers.len() - NUMBER_REACH);
            }
            let range = self.all.len()..self.all.len() + numbers.len();
            let mut enter =
                |among, range| self.groups.entry((among, on_stderr)).or_default().push(range);
            let section = numbers[0].section.map(|part| part as usize);
            for among in [Among::LineKind(section, kind), Among::Section(section), Among::All] {
                enter(among, range.clone());
            }
            for (index, number) in range.zip(&*numbers).filter(|(_, n)| n.lead_in.last_word != 0) {
                enter(Among::AfterWord(number.lead_in.last_word), index..index + 1);
            }
            let line = Rc::<str>::from(super::reading::clipped(&text[line]));
            let printed = |&number| Printed { number, line: line.clone(), kind, is_in_crowd };
            self.all.extend(numbers.iter().map(printed));
        }
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.groups.iter().flat_map(|(&(among, on_stderr), lines)| {
            positions(lines.len(), LINE_REACH).flat_map(move |(line, index)| {
                positions(lines[index].len(), NUMBER_REACH).map(move |(number, _)| Place {
                    among,
                    on_stderr,
                    line,
                    number,
                })
            })
        })
    }

    /// The index in `all` of the number at this place.
    pub fn find(&self, place: Place) -> Option<usize> {
        let lines = self.groups.get(&(place.among, place.on_stderr))?;
        let line = &lines[index_of(place.line, lines.len())?];
        Some(line.start + index_of(place.number, line.len())?)
    }
}

/// The first and last few lines of each kind that holds numbers, in order, each with its context
/// and with how many lines have its kind.
fn lines_in_reach(text: &str, scanner: &mut Scanner) -> Vec<(Range<usize>, Context, usize)> {
    let mut kinds: HashMap<_, Ends> = HashMap::new();
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        let context = scanner.context;
        let kind = scanner.line(start..end);
        if let Some(first) = scanner.numbers.first() {
            let ends = kinds.entry((first.section, kind)).or_default();
            if ends.lines.len() == 2 * LINE_REACH {
                ends.lines.remove(LINE_REACH);
            }
            ends.lines.push_back((start..end, context));
            ends.count += 1;
        }
        start = end + 1;
    }
    let lines = kinds.into_values().flat_map(|Ends { lines, count }| {
        lines.into_iter().map(move |(line, context)| (line, context, count))
    });
    let mut lines: Vec<_> = lines.collect();
    lines.sort_by_key(|(line, ..)| line.start);
    lines
}

/// Each position in reach among so many, with its index.
fn positions(count: usize, reach: usize) -> impl Iterator<Item = (isize, usize)> {
    let reach = count.min(reach).cast_signed();
    (-reach..reach).filter_map(move |position| Some((position, index_of(position, count)?)))
}

fn index_of(position: isize, count: usize) -> Option<usize> {
    let index = usize::try_from(position).ok().or(count.checked_add_signed(position));
    index.filter(|&index| index < count)
}
