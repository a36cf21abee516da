//! Plants one board in a game, and finds out whether a solver scores that board.
//!
//! The planted board alone holds the first five draws. Where those lie decides whether it wins at
//! once. Nearly all its other numbers are drawn after every other board has won. So a right solver
//! scores it in part 1 if the five make a line, and in part 2 if they do not.
//!
//! The game is played twice, with different late numbers on the planted board. The solver scores
//! that board if the two answers differ. This holds even if it works out every score wrongly.

use super::case::Case;
use super::draft::{TURNS, game_of};
use super::scores::is_blank;
use super::trial::{REAL_BOARDS, Trial};
use crate::generate::Random;
use crate::{Game, Line, Part, Size};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// Five cells, of which no two share a row or a column.
const SCATTERED: [usize; 5] = [0, 7, 14, 16, 23];
/// Some solvers look at a board only when they mark it. So the planted one gets a sixth mark on this turn.
const SIXTH_MARK: u32 = 12;
/// Before this turn, every other board is fully marked. So it has won, whichever lines a solver tests.
const LATE: u32 = 60;

/// The board to plant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Plant {
    /// The board that it replaces, counted from 0.
    pub index: usize,
    /// The line that the first five draws fill. If there is none, they are scattered.
    pub line: Option<Line>,
}

pub(super) struct Planting {
    draws: Vec<u32>,
    /// Each cell holds the turn on which it is marked.
    boards: Vec<Vec<u32>>,
    /// Two sets of late turns for the planted board, which have none in common.
    late_turns: [Vec<u32>; 2],
    /// The order in which the planted board is filled. A solver may see a line in only some orders.
    places: Vec<usize>,
    /// The runs so far, by plant and set of late turns. Part 2 uses the runs that were made for part 1.
    cases: HashMap<(Plant, usize), Case>,
    /// Whether an answer belongs to the planted board. An answer that comes again needs no second run.
    answers: HashMap<(Part, i128), bool>,
}

impl Planting {
    pub fn new(random: &mut Random) -> Self {
        // Some solvers misread one-digit numbers, so those are drawn on turns that the planted board
        // does not use. 0 comes last, where it can make no score 0.
        let mut draws = Vec::from_iter(10..TURNS);
        random.shuffle(&mut draws);
        draws.splice(SIXTH_MARK as usize..SIXTH_MARK as usize, 1..10);
        draws.push(0);

        let mut boards = Vec::from_iter((0..REAL_BOARDS).map(|_| winning_in(22..=44, random)));
        // One board wins first and one wins last, as in a real input. No plant replaces these two.
        boards[REAL_BOARDS / 3] = winning_in(16..=20, random);
        boards[REAL_BOARDS / 2] = winning_in(46..=LATE, random);

        let mut late = Vec::from_iter(LATE..TURNS);
        random.shuffle(&mut late);
        let late_turns = [late.split_off(late.len() / 2), late];
        let mut places = Vec::from_iter(0..25);
        random.shuffle(&mut places);
        Self { draws, boards, late_turns, places, cases: HashMap::new(), answers: HashMap::new() }
    }

    /// Whether the solver's answer to this part comes from the planted board. `None` if it gives no answer.
    pub fn is_scored<E>(
        &mut self,
        trial: &mut Trial<E>,
        part: Part,
        plant: Plant,
    ) -> Result<Option<bool>, E> {
        let Some(one) = self.answer(trial, part, plant, 0)? else { return Ok(None) };
        if let Some(&is_scored) = self.answers.get(&(part, one)) {
            return Ok(Some(is_scored));
        }
        let Some(other) = self.answer(trial, part, plant, 1)? else { return Ok(None) };
        self.answers.insert((part, one), one != other);
        Ok(Some(one != other))
    }

    /// The solver's answer when the planted board has this set of late turns.
    pub fn answer<E>(
        &mut self,
        trial: &mut Trial<E>,
        part: Part,
        plant: Plant,
        set: usize,
    ) -> Result<Option<i128>, E> {
        if !self.cases.contains_key(&(plant, set)) {
            let Some(case) = trial.ask(self.game(plant, set))? else { return Ok(None) };
            self.cases.insert((plant, set), case);
        }
        let got = self.cases[&(plant, set)].got(part);
        Ok(if is_blank(got) { None } else { got })
    }

    fn game(&self, plant: Plant, set: usize) -> Game {
        let early = match plant.line {
            Some(line) => Vec::from_iter(Size::PUZZLE.places(line)),
            None => SCATTERED.into(),
        };
        let mut places = self.places.clone();
        places.sort_by_key(|place| !early.contains(place));
        let turns = [&[1, 2, 3, 4, 5, SIXTH_MARK], &self.late_turns[set][..]].concat();
        let mut boards = self.boards.clone();
        for (place, turn) in places.into_iter().zip(turns) {
            boards[plant.index][place] = turn;
        }
        let cells = boards.iter().flatten().map(|&turn| self.draws[turn as usize - 1]);
        game_of(self.draws.clone(), cells.collect())
    }
}

/// A board that wins on one of these turns, and holds none of the first five draws and no late one.
fn winning_in(turns: RangeInclusive<u32>, random: &mut Random) -> Vec<u32> {
    let mut later = Vec::from_iter(6..LATE);
    loop {
        let board = random.choose(&mut later, 25);
        let full_on = |line| Size::PUZZLE.places(line).map(|place| board[place]).max();
        let wins = Size::PUZZLE.lines(false).filter_map(full_on).min();
        if wins.is_some_and(|turn| turns.contains(&turn)) {
            return board.into();
        }
    }
}
