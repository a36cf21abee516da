//! A game as one page that plays it back. The page is told every mark and win, and knows no rules.

use super::grid;
use crate::{Board, Error, ErrorKind, Game, Options, Part};
use serde_json::{Value, json};
use std::io::Read;

const MAX_CELLS: usize = 250_000;
const MAX_DRAWS: usize = 10_000;
pub const TOO_LARGE: &str =
    "too large for a page, which holds 250,000 cells (10,000 boards of 5x5) and 10,000 draws";

/// `None` as soon as the game turns out to be too large.
pub fn read(options: &Options, reader: impl Read) -> Result<Option<Game>, Error> {
    let mut options = options.clone();
    options.most_draws = Some(MAX_DRAWS);
    match options.read_game_up_to(reader, MAX_CELLS) {
        Ok(game) => Ok(Some(game).filter(fits)),
        Err(error) if error.kind() == ErrorKind::TooManyBoards => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn fits(game: &Game) -> bool {
    let cells = game.outcome().boards() * game.outcome().size().cells() as u64;
    cells <= MAX_CELLS as u64 && game.draws().len() <= MAX_DRAWS
}

pub fn page(name: Option<&str>, game: &Game) -> String {
    let (outcome, ranking) = (game.outcome(), game.ranking());
    let mut boards: Vec<_> = game.boards().map(board_to_json).collect();
    for (place, win) in (1..).zip(ranking.wins()) {
        let index = win.board();
        boards[index as usize - 1]["win"] = json!({
            "turn": win.turn(),
            "number": win.number(),
            // As text, because JavaScript rounds large integers.
            "score": win.score().to_string(),
            "lines": game.board(index).map(grid::lines),
            "place": place,
            "tied": ranking.tied(win),
        });
    }
    let data = json!({
        "name": name,
        "rows": outcome.size().rows(),
        "columns": outcome.size().columns(),
        "diagonals": outcome.rules.diagonals,
        "draws": game.draws(),
        "boards": boards,
        "winners": Part::BOTH.map(|part| outcome.winner(part).map(Board::index)),
    });
    // With no `<` in it, nothing in the data can end its element. It goes in last, so that
    // nothing in it is taken for a slot.
    let data = data.to_string().replace('<', "\\u003c");
    // The page is one file, so the module that the script imports takes the place of that line.
    let (_import, script) = include_str!("page.js").split_once(";\n").unwrap_or_default();
    let script = include_str!("cells.js").to_owned() + script;
    include_str!("page.html")
        .replacen("/* style */", concat!(include_str!("theme.css"), include_str!("page.css")), 1)
        .replacen("/* script */", &script, 1)
        .replacen("/* game */", &data, 1)
}

/// A board through the whole game, as `cells.js` describes it.
pub fn board_to_json(board: Board) -> Value {
    let end = board.after(u32::MAX);
    let cells = end.cells();
    let mut lines: Vec<Option<u32>> = vec![None; cells.len()];
    for line in end.lines() {
        let places = board.size().places(line);
        let full = places.clone().filter_map(|place| cells[place].marked_on).max();
        places.for_each(|place| lines[place] = lines[place].into_iter().chain(full).min());
    }
    let mut marked: Vec<_> = cells.iter().filter(|cell| cell.marked_on.is_some()).collect();
    marked.sort_by_key(|cell| cell.marked_on);
    let mut sums = vec![board.after(0).unmarked_sum()];
    for (before, cell) in marked.iter().enumerate() {
        sums.push(sums[before] - u64::from(cell.number));
    }
    let marks: Vec<_> = cells.iter().map(|cell| cell.marked_on).collect();
    json!({"numbers": board.numbers(), "marks": marks, "lines": lines, "sums": sums})
}
