//! A text with its game taken out, into which any other can be put. A program was fitted to its
//! owner's file, so test games are written just as that is.

use crate::input::{Places, places_in};
use crate::{Game, Generator, Size};
use std::ops::Range;
use std::sync::LazyLock;

static ANY_GAME: LazyLock<Game> =
    LazyLock::new(|| Generator::new(0).game().expect("the default settings are possible"));

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    /// Each list, with the text before it.
    lists: Vec<(String, List)>,
    end: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Draws,
    Boards,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct List {
    half: Half,
    /// What stands before each number but the first, without its padding.
    gaps: Vec<String>,
    /// What a single digit is padded with, in each column.
    padding: Vec<&'static str>,
}

impl Template {
    /// `None` if there is nothing to take out, or too little to learn the punctuation from.
    pub fn new<'a>(text: &str, games: impl IntoIterator<Item = &'a Places>) -> Option<Self> {
        let halves = |game: &'a Places| [(Half::Draws, &game.draws), (Half::Boards, &game.cells)];
        let mut halves: Vec<_> = games.into_iter().flat_map(halves).collect();
        halves.retain(|(_, places)| !places.is_empty());
        halves.sort_by_key(|(_, places)| places[0].start);
        let (mut lists, mut done) = (Vec::new(), 0);
        for (half, places) in halves {
            let list = List::learn(half, text, places)?;
            let before = text.get(done..places[0].start)?;
            lists.push((list.unpadded(before, 0, &places[0]).into(), list));
            done = places.last()?.end;
        }
        (!lists.is_empty()).then(|| Self { lists, end: text[done..].into() })
    }

    /// The puzzle site's layout.
    pub fn of_site() -> Self {
        static SITE: LazyLock<Template> = LazyLock::new(|| Template::of_site_with(str::to_owned));
        SITE.clone()
    }

    /// The site's layout, rewritten or cut to one half.
    pub fn of_site_with(rewrite: impl Fn(&str) -> String) -> Self {
        let text = rewrite(&ANY_GAME.to_string());
        Self::new(&text, &places_in(&text)).expect("a generated game is found")
    }

    pub fn rewritten(&self, rewrite: fn(&str) -> String) -> Option<Self> {
        let text = rewrite(&self.write(&ANY_GAME));
        Self::new(&text, &places_in(&text))
    }

    pub fn holds(&self, half: Half) -> bool {
        self.lists.iter().any(|(_, list)| list.half == half)
    }

    /// Whether there is no more around the game than a title or two.
    pub fn is_bare(&self) -> bool {
        self.end.len() + self.lists.iter().map(|(before, _)| before.len()).sum::<usize>() < 200
    }

    /// Whether some of the old game is left behind, to be read along with the new.
    pub fn garbles(&self) -> bool {
        let is_whole = self.holds(Half::Draws) && self.holds(Half::Boards);
        is_whole && self.write(&ANY_GAME).parse::<Game>().is_ok_and(|read| read != *ANY_GAME)
    }

    pub fn write(&self, game: &Game) -> String {
        let mut text = String::new();
        for (before, list) in &self.lists {
            text += before;
            list.write(
                &mut text,
                if list.half == Half::Draws { game.draws() } else { &game.cells },
            );
        }
        text + &self.end
    }
}

impl Half {
    /// Of a game in the site's layout, as a file of its own.
    pub fn of(self, text: &str) -> String {
        let (draws, boards) = text.split_once("\n\n").unwrap_or_default();
        if self == Self::Draws { format!("{draws}\n") } else { boards.into() }
    }
}

impl List {
    fn learn(half: Half, text: &str, places: &[Range<usize>]) -> Option<Self> {
        let mut list = Self { half, gaps: Vec::new(), padding: Vec::new() };
        if places.len() <= list.period() {
            return None;
        }
        let columns = list.period().min(Size::PUZZLE.columns());
        let gap = |index: usize| &text[places[index - 1].end..places[index].start];
        let is_zero_padded = places.iter().any(|p| p.len() > 1 && text[p.clone()].starts_with('0'));
        // A column is padded if its single digits all have more spaces before them than others do.
        let fewest_spaces = |column: usize, digits: usize| {
            let indices =
                (1..places.len()).filter(|&i| i % columns == column && places[i].len() == digits);
            indices.map(|index| gap(index).len() - gap(index).trim_end_matches(' ').len()).min()
        };
        let padding = |column| match fewest_spaces(column, 1).zip(fewest_spaces(column, 2)) {
            _ if is_zero_padded => "0",
            Some((narrow, wide)) if narrow > wide => " ",
            _ => "",
        };
        list.padding = (0..columns).map(padding).collect();
        let unpadded = |index| list.unpadded(gap(index), index, &places[index]).to_owned();
        list.gaps = (1..places.len()).map(unpadded).collect();
        Some(list)
    }

    /// So many numbers bring the punctuation round again.
    fn period(&self) -> usize {
        if self.half == Half::Draws { 1 } else { Size::PUZZLE.cells() }
    }

    fn padding_of(&self, index: usize) -> &'static str {
        self.padding[index % self.padding.len()]
    }

    fn unpadded<'a>(&self, before: &'a str, index: usize, place: &Range<usize>) -> &'a str {
        let is_padded = place.len() == 1 && self.padding_of(index) == " ";
        before.strip_suffix(' ').filter(|_| is_padded).unwrap_or(before)
    }

    fn write(&self, text: &mut String, numbers: &[u32]) {
        let gaps = self
            .gaps
            .iter()
            .chain(self.gaps[..self.period()].iter().cycle().skip(self.period() - 1));
        let gaps = [""].into_iter().chain(gaps.map(String::as_str));
        for (index, (gap, number)) in gaps.zip(numbers).enumerate() {
            text.extend([
                gap,
                if *number < 10 { self.padding_of(index) } else { "" },
                &number.to_string(),
            ]);
        }
    }
}
