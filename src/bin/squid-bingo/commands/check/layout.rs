//! Writes test games the way the user's own input is written, since the program was fitted to it.

use crate::stderr;
use anyhow::{Result, bail};
use regex::Regex;
use squid_bingo::{DrawsFile, Game, Generator, Options, Size};
use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

const CELLS: usize = 25;
/// A file much larger than a puzzle input is not one.
const MAX_LENGTH: u64 = 1 << 20;

/// The text around the numbers of a list that repeats with some period.
#[derive(Clone)]
struct List {
    start: String,
    /// What comes before each number of the period.
    gaps: Vec<String>,
    end: String,
    /// What a single digit is padded with.
    padding: &'static str,
}

#[derive(Clone)]
pub struct Layout {
    draws: List,
    boards: List,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Game,
    Boards,
    Draws,
}

impl Layout {
    pub fn of_site() -> Self {
        Self::with_line_end("\n")
    }

    pub fn with_line_end(line_end: &str) -> Self {
        let gap = |cell| match cell % 5 {
            0 => line_end.repeat(if cell == 0 { 2 } else { 1 }),
            _ => " ".into(),
        };
        let list =
            |gaps, padding| List { start: String::new(), gaps, end: line_end.into(), padding };
        let mut layout = Self {
            draws: list(vec![",".into()], ""),
            boards: list((0..CELLS).map(gap).collect(), " "),
        };
        layout.boards.start = line_end.into();
        layout
    }

    pub fn with_end(mut self, end: &str) -> Self {
        self.boards.end = end.into();
        self
    }

    /// The layout of the user's files, if they hold a game to learn it from.
    pub fn of_files(input: &Path, draws: Option<&Path>) -> Result<Option<Self>> {
        let Some((holds, text)) = examine(input) else { return Ok(None) };
        let name = input.display();
        let (draws_text, boards_text) = match (holds, draws) {
            (Holds::Game, None) => {
                let draws = options().solve(text.as_bytes())?.draws().len();
                let end_of_draws = numbers_in(&text).nth(draws - 1).map_or(0, |last| last.end());
                let (draws, boards) = text.split_at(end_of_draws);
                (draws.to_owned(), boards.to_owned())
            }
            (Holds::Boards, Some(draws)) => match examine(draws) {
                Some((Holds::Draws, draws)) => (draws, text),
                _ => ("10,11\n".into(), text),
            },
            (Holds::Boards, None) => {
                bail!(
                    "{name} holds only boards; name the file that holds the draws with --draws-file"
                )
            }
            (Holds::Draws, _) => {
                bail!(
                    "{name} holds only draws; give it as --draws-file, and the boards as --input-file"
                )
            }
            (Holds::Game, Some(_)) => bail!("{name} holds the draws too; leave out --draws-file"),
        };
        let lists = List::learn(&draws_text, 1).zip(List::learn(&boards_text, CELLS));
        let layout = lists.map(|(draws, boards)| Self { draws, boards }).filter(Self::reads_back);
        if layout.is_none() {
            stderr::note(format_args!("cannot imitate the layout of {name}; using the site's"));
        }
        Ok(layout)
    }

    /// Digits that are no part of the game, as in `Board 7:` or `12.0`, spoil what is learned.
    fn reads_back(&self) -> bool {
        let Ok(game) = Generator::new(0).game() else { return false };
        let [draws, boards] = self.write(&game);
        let read = DrawsFile::read(draws.as_bytes())
            .and_then(|draws| options().draws(draws.numbers).read_game(boards.as_bytes()));
        read.is_ok_and(|read| read == game)
    }

    /// The draws and the boards, which make one file when joined.
    pub fn write(&self, game: &Game) -> [String; 2] {
        let cells = game.boards().flat_map(|board| board.numbers());
        [self.draws.write(game.draws().iter()), self.boards.write(cells)]
    }

    /// For boards in a file of their own, with no blank line to part them from the draws.
    pub fn split(mut self) -> Self {
        self.boards.start.clear();
        self
    }
}

impl List {
    fn learn(text: &str, period: usize) -> Option<Self> {
        let numbers: Vec<_> = numbers_in(text).collect();
        if numbers.len() <= period || !numbers.len().is_multiple_of(period) {
            return None;
        }
        let gap = |index: usize| &text[numbers[index - 1].end()..numbers[index].start()];
        let is_wide = |index: &usize| numbers[*index].len() > 1;
        // A number of two digits shows the gap without padding.
        let gap_of =
            |place| (1..numbers.len()).filter(|index| index % period == place).find(is_wide);
        let spaced = (1..numbers.len()).filter(|index| !is_wide(index)).any(|narrow| {
            gap_of(narrow % period).is_some_and(|wide| gap(narrow).len() > gap(wide).len())
        });
        let zeroed =
            numbers.iter().any(|number| number.len() > 1 && number.as_str().starts_with('0'));
        let unpadded = |before: &str, index| match spaced && !is_wide(&index) {
            true => before.strip_suffix(' ').unwrap_or(before).to_owned(),
            false => before.to_owned(),
        };
        let gaps = (0..period).map(|place| {
            let index = gap_of(place).unwrap_or(if place == 0 { period } else { place });
            unpadded(gap(index), index)
        });
        Some(Self {
            start: unpadded(&text[..numbers[0].start()], 0),
            gaps: gaps.collect(),
            end: text[numbers[numbers.len() - 1].end()..].into(),
            padding: if zeroed {
                "0"
            } else if spaced {
                " "
            } else {
                ""
            },
        })
    }

    fn write<'a>(&self, numbers: impl Iterator<Item = &'a u32>) -> String {
        let gaps = [&self.start].into_iter().chain(self.gaps.iter().cycle().skip(1));
        let padded = |(gap, number): (&String, &u32)| {
            format!("{gap}{}{number}", if *number < 10 { self.padding } else { "" })
        };
        gaps.zip(numbers).map(padded).collect::<String>() + &self.end
    }
}

fn options() -> Options {
    Options::new().size(Size::PUZZLE)
}

fn numbers_in(text: &str) -> regex::Matches<'static, '_> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[0-9]+").expect("a fixed pattern"));
    NUMBER.find_iter(text)
}

/// What a file holds, and its text, if it is a game of 5x5 boards or half of one.
pub fn examine(path: &Path) -> Option<(Holds, String)> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_LENGTH)?;
    let text = std::fs::read_to_string(path).ok()?;
    let all_differ = |draws: DrawsFile| {
        draws.numbers.len() >= CELLS
            && HashSet::<&u32>::from_iter(&draws.numbers).len() == draws.numbers.len()
    };
    let holds = if options().solve(text.as_bytes()).is_ok() {
        Holds::Game
    } else if DrawsFile::read(text.as_bytes()).is_ok_and(all_differ) {
        Holds::Draws
    } else {
        options().draws(vec![0]).solve(text.as_bytes()).ok().map(|_| Holds::Boards)?
    };
    Some((holds, text))
}
