//! Pairs halves into games, and says where their numbers stand so that others can be put there.

use super::Search;
use super::halves::{CELLS, Half};
use std::ops::Range;

/// Where the numbers of a game stand in a text, as byte ranges of their digits.
/// One list is empty where the text holds only half of the game.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Places {
    pub draws: Vec<Range<usize>>,
    pub cells: Vec<Range<usize>>,
}

/// Every game of 5x5 boards in a text, in order, the puzzle's example included.
pub(crate) fn places_in(text: &str) -> Vec<Places> {
    let halves = Search::new(text.as_bytes()).halves;
    let places = |half: Option<&Half>| {
        half.iter().flat_map(|half| &half.numbers).map(|number| number.place.clone()).collect()
    };
    let games = pair(&halves).into_iter();
    games.map(|[draws, boards]| Places { draws: places(draws), cells: places(boards) }).collect()
}

/// Gives each half to the latest game of its kind, if that lacks it. The kinds are games of the
/// example's small numbers and all others, because their halves are often pasted in turn.
fn pair(halves: &[Half]) -> Vec<[Option<&Half>; 2]> {
    let mut games: Vec<[Option<&Half>; 2]> = Vec::new();
    let mut latest = [None::<usize>; 2];
    for half in halves {
        let (latest, slot) =
            (&mut latest[usize::from(half.is_small())], usize::from(!half.is_draws));
        match latest.filter(|&game| games[game][slot].is_none()) {
            Some(game) => games[game][slot] = Some(half),
            // A board or two, with no draws before them, are more often a table or a test.
            None if !half.is_draws && half.numbers.len() < 3 * CELLS => {}
            None => {
                *latest = Some(games.len());
                games.push([half.is_draws.then_some(half), (!half.is_draws).then_some(half)]);
            }
        }
    }
    games
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Generator;
    use crate::input::is_example;

    const EXAMPLE: &str = include_str!("../../../examples/example.txt");

    fn games_in(text: &str) -> Vec<[Vec<u32>; 2]> {
        let read = |places: Vec<Range<usize>>| {
            places.into_iter().map(|place| text[place].parse().unwrap()).collect()
        };
        places_in(text).into_iter().map(|game| [read(game.draws), read(game.cells)]).collect()
    }

    #[test]
    fn a_game_or_a_half_is_found_in_every_layout() {
        let game = Generator::new(1).game().unwrap();
        let (text, whole) = (game.to_string(), [game.draws().to_vec(), game.cells.clone()]);
        let (draws, boards) = text.split_once("\n\n").unwrap();
        let rows = Vec::from_iter(game.cells.chunks(5));
        let nested = Vec::from_iter(rows.chunks(5));
        let labelled = |label: fn(usize) -> String| -> String {
            text.split("\n\n")
                .zip(1..)
                .map(|(part, index)| part.to_owned() + &label(index))
                .collect()
        };
        let notebook = |text: &str| format!("{:#?}", Vec::from_iter(text.split_inclusive('\n')));
        let layouts = [
            text.clone(),
            text.replace('\n', "\r\n"),
            text.replace("\n\n", "\n"),
            text.replace(',', "\n"),
            text.replace("\n ", "\n").replace("  ", " ").replace(' ', ","),
            labelled(|index| format!("\n\nBoard {index}:\n")),
            labelled(|index| format!("\nBoard {index}\n")),
            format!("{text:?}"),
            notebook(&text),
            notebook(&format!("{:#?}\nboards = {nested:?}", game.draws())),
            format!("b = {nested:#?}\nd = {:?}", game.draws()),
            format!("{draws}\n{}", format!("{nested:?}").replace('[', "listOf(").replace(']', ")")),
            format!("int d[100] = {{{draws}}}; int b[100][5][5] = {:?};", game.cells),
        ];
        for layout in layouts {
            assert_eq!(games_in(&layout), std::slice::from_ref(&whole), "{layout}");
        }
        assert_eq!(games_in(draws), [[whole[0].clone(), vec![]]]);
        assert_eq!(games_in(boards), [[vec![], whole[1].clone()]]);

        let (few_draws, few_boards) = EXAMPLE.split_once('\n').unwrap();
        let games = games_in(&format!("a='{few_draws}' b='{draws}' c='{few_boards}' d='{boards}'"));
        assert_eq!(games[1..], [whole]);
        assert_eq!(Vec::from_iter(games.iter().map(|[d, c]| is_example(d, c))), [true, false]);
    }

    #[test]
    fn tables_and_other_puzzles_hold_no_game() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut list = |below| Vec::from_iter((0..2000).map(|_| rng.u32(..below)));
        let columns = Vec::from_iter((0..100).map(|index| index % 5 * 5 + index / 5 % 5));
        for numbers in [list(6), list(1500), columns, Vec::from_iter(0..100)] {
            let text = format!("{numbers:?} {:?}", Vec::from_iter(numbers.chunks(5)));
            assert_eq!(places_in(&text), []);
        }
    }
}
