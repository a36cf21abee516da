//! A test game under construction, and the moves that aim it.
//!
//! Its boards hold turns, as the dealer deals them. So when things happen and which numbers are
//! involved can be arranged one after the other.

use crate::generate::{Dealer, REAL_FIRST_WINS, REAL_LAST_WINS, REAL_SHARING, Random};
use crate::{Game, Line, Part, Size};
use std::ops::RangeInclusive;

pub(super) const TURNS: u32 = 100;
/// Fast public solvers size their tables for this many boards a number.
const MOST_SHARING: usize = 40;

#[derive(Clone)]
pub(super) struct Draft {
    dealer: Dealer,
    boards: Vec<Vec<u32>>,
    draws: Vec<u32>,
    /// The turns of the first and the last win.
    turns: [u32; 2],
}

impl Draft {
    /// An ordinary game of two or more boards, with its deciding wins in these ranges.
    pub fn new(seed: u64, boards: usize, wins: [RangeInclusive<u32>; 2]) -> Self {
        let mut dealer = Dealer::new(Random::new(seed), Size::PUZZLE, TURNS);
        dealer.spread_evenly(REAL_SHARING);
        let turns = wins.map(|wins| dealer.random.between(*wins.start(), *wins.end()));
        let deciders = turns.map(|turn| dealer.winning_on(turn)).into();
        let mut draft = Self { dealer, boards: deciders, draws: (0..TURNS).collect(), turns };
        for _ in 2..boards {
            let board = draft.middle_board();
            draft.boards.push(board);
        }
        draft.dealer.random.shuffle(&mut draft.boards);
        draft.dealer.random.shuffle(&mut draft.draws);
        draft
    }

    pub const REAL_WINS: [RangeInclusive<u32>; 2] = [REAL_FIRST_WINS, REAL_LAST_WINS];

    /// Whether it keeps what real inputs guarantee. A move can spoil that by chance.
    pub fn is_fair(&self) -> bool {
        let wins: Vec<_> =
            self.boards.iter().map(|board| self.dealer.winning_turn(board)).collect();
        let mut sharing = [0; TURNS as usize + 1];
        self.boards.iter().flatten().for_each(|&turn| sharing[turn as usize] += 1);
        let decides_alone = |&turn: &u32| {
            wins.iter().filter(|&&win| win == turn).count() == 1
                && self.draws[turn as usize - 1] != 0
        };
        self.turns.iter().all(decides_alone)
            && wins.iter().all(|win| (self.turns[0]..=self.turns[1]).contains(win))
            && sharing.iter().all(|&boards| boards <= MOST_SHARING)
    }

    pub fn game(&self) -> Game {
        let cells = self.boards.iter().flatten().map(|&turn| self.draws[turn as usize - 1]);
        game_of(self.draws.clone(), cells.collect())
    }

    pub fn turn(&self, part: Part) -> u32 {
        self.turns[part as usize]
    }

    fn winner(&self, part: Part) -> usize {
        let wins = |board: &Vec<u32>| self.dealer.winning_turn(board) == self.turn(part);
        self.boards.iter().position(wins).unwrap_or_default()
    }

    fn middle_board(&mut self) -> Vec<u32> {
        let mut board = vec![0; 25];
        self.dealer.between(&(self.turns[0] + 1..=self.turns[1] - 1), &mut board);
        board
    }

    /// Removes a board that decides nothing, if there is one.
    fn make_room(&mut self) -> bool {
        let winners = Part::BOTH.map(|part| self.winner(part));
        let spare = (0..self.boards.len()).find(|index| !winners.contains(index));
        spare.map(|index| self.boards.remove(index)).is_some()
    }

    /// That part is won by this line, and by no other on the same turn.
    pub fn win_by(&mut self, part: Part, line: Line) {
        let (winner, turn) = (self.winner(part), self.turn(part));
        loop {
            self.boards[winner] = self.dealer.winning_by(line, turn);
            if self.complete_lines(winner, turn).count() == 1 {
                return;
            }
        }
    }

    fn complete_lines(&self, board: usize, turn: u32) -> impl Iterator<Item = Line> {
        let marked = move |place: usize| self.boards[board][place] <= turn;
        Size::PUZZLE.lines(false).filter(move |&line| Size::PUZZLE.places(line).all(marked))
    }

    /// That part's winner completes a row and a column at once.
    pub fn win_twice(&mut self, part: Part) {
        self.cross(self.winner(part), self.turn(part));
    }

    /// The last winner but one does so, if there are boards enough.
    pub fn runner_up_wins_twice(&mut self) {
        let turn = self.turn(Part::Two) - 1;
        self.crowd(Part::Two, 1, false);
        if let Some(board) = self.boards.iter().position(|it| self.dealer.winning_turn(it) == turn)
        {
            self.cross(board, turn);
        }
    }

    fn cross(&mut self, winner: usize, turn: u32) {
        let pivot = self.boards[winner].iter().position(|&cell| cell == turn).unwrap_or_default();
        let cross = [Line::Row(pivot / 5 + 1), Line::Column(pivot % 5 + 1)];
        let places = cross.into_iter().flat_map(|line| Size::PUZZLE.places(line));
        self.fill(winner, places, 1..=turn);
    }

    /// Gives these cells of a board turns in this range, as far as unused ones last.
    fn fill(
        &mut self,
        board: usize,
        places: impl Iterator<Item = usize>,
        turns: RangeInclusive<u32>,
    ) {
        let board = &mut self.boards[board];
        let mut unused: Vec<u32> = turns.clone().filter(|turn| !board.contains(turn)).collect();
        self.dealer.random.shuffle(&mut unused);
        for place in places {
            if !turns.contains(&board[place]) {
                board[place] = unused.pop().unwrap_or(board[place]);
            }
        }
    }

    pub fn move_to_start(&mut self, part: Part) {
        let winner = self.winner(part);
        self.boards.swap(winner, 0);
    }

    pub fn move_to_end(&mut self, part: Part) {
        let (winner, end) = (self.winner(part), self.boards.len() - 1);
        self.boards.swap(winner, end);
    }

    /// Up to `count` neighbours win together, one turn nearer the middle of the game than that
    /// part's winner. They stand just before it in the file, or just after.
    pub fn crowd(&mut self, part: Part, count: usize, after: bool) {
        let turn = if part == Part::One { self.turn(part) + 1 } else { self.turn(part) - 1 };
        self.crowd_on(turn, part, count, after);
    }

    /// The same, on any turn between the first and the last win.
    pub fn crowd_on(&mut self, turn: u32, part: Part, count: usize, after: bool) {
        let room = (0..count).filter(|_| self.make_room()).count();
        let place = self.winner(part) + usize::from(after);
        for _ in 0..room {
            let board = self.dealer.winning_on(turn);
            self.boards.insert(place, board);
        }
    }

    /// The last winner has these cells, which make no line, marked before the first win.
    pub fn decoy(&mut self, places: impl Iterator<Item = usize>) {
        let last = self.winner(Part::Two);
        self.fill(last, places, 1..=self.turn(Part::One) - 1);
    }

    /// The same game, with other luck in the moves to come.
    pub fn reseeded(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        copy.dealer.random = Random::new(seed);
        copy
    }

    /// This board, counted from 1, gives way to a new one unless it decides a part.
    pub fn redeal(&mut self, board: u64) {
        let index = board as usize - 1;
        if Part::BOTH.iter().all(|&part| self.winner(part) != index) {
            self.boards[index] = self.middle_board();
        }
    }

    /// This line of a board is the last to be marked, so no line across it is full before turn 96.
    pub fn block(&mut self, board: u64, line: Line) {
        let (index, last) = (board as usize - 1, self.turn(Part::Two));
        self.fill(index, 0..25, 1..=last - 1);
        self.fill(index, Size::PUZZLE.places(line), TURNS - 4..=TURNS);
    }

    /// From before the first win, a board's top row lacks only 0.
    pub fn wait_for_zero(&mut self, board: u64) {
        let (index, zero) = (board as usize - 1, self.place_of(0) as u32 + 1);
        self.fill(index, 0..1, zero..=zero);
        self.fill(index, 1..5, 1..=self.turn(Part::One) - 1);
    }

    /// Nothing on this line of that part's winner is marked until the game is over.
    pub fn leave_to_the_end(&mut self, part: Part, line: Line) {
        self.fill(self.winner(part), Size::PUZZLE.places(line), self.turn(Part::Two) + 1..=TURNS);
    }

    pub fn leave_last_alone(&mut self) {
        let (last, turn) = (self.winner(Part::Two), self.turn(Part::Two));
        let earlier = self.turn(Part::One) + 1..=turn - 5;
        for index in (0..self.boards.len()).filter(|&index| index != last) {
            let wins = self.dealer.winning_turn(&self.boards[index]);
            if wins > *earlier.end() {
                self.dealer.between(&earlier, &mut self.boards[index]);
            }
        }
    }

    pub fn write_in_cell(&mut self, part: Part, place: usize, number: u32) {
        self.draw_on(number, self.boards[self.winner(part)][place]);
    }

    pub fn draw_on(&mut self, number: u32, turn: u32) {
        let from = self.place_of(number);
        self.draws.swap(from, turn as usize - 1);
    }

    fn place_of(&self, number: u32) -> usize {
        self.draws.iter().position(|&drawn| drawn == number).unwrap_or_default()
    }

    /// Another board wins with the last winner's score, if that comes up soon: in few, it may not.
    pub fn repeat_last_score(&mut self) {
        for _ in 0..10 * self.boards.len() {
            self.dealer.random.shuffle(&mut self.draws);
            let game = self.game();
            let last = game.outcome().score(Part::Two);
            if game.boards().filter(|board| Some(board.score()) == last).count() > 1 {
                return;
            }
        }
    }

    /// 0 is on the line that wins that part, drawn earlier.
    pub fn zero_on_line(&mut self, part: Part) {
        let (winner, turn) = (self.winner(part), self.turn(part));
        let places = self.complete_lines(winner, turn).flat_map(|line| Size::PUZZLE.places(line));
        let earliest = places.map(|place| self.boards[winner][place]).min();
        self.draw_on(0, earliest.unwrap_or(1));
    }

    /// Both winners win by this line, with 0 in this cell of it, drawn just before the first win.
    pub fn zero_in_cell(&mut self, line: Line, place: usize) {
        let turn = self.turn(Part::One) - 1;
        for part in Part::BOTH {
            self.win_by(part, line);
            let winner = self.winner(part);
            let board = &mut self.boards[winner];
            // It changes places with the cell that has that turn already, or would win.
            if board[place] == self.turns[part as usize] {
                board.swap(place, Size::PUZZLE.places(line).nth(2).unwrap_or(place));
            }
            let from = board.iter().position(|&cell| cell == turn).unwrap_or(place);
            (board[from], board[place]) = (board[place], turn);
        }
        self.draw_on(0, turn);
    }

    /// Every other line of the first winner has a cell that is marked only after the last win.
    pub fn win_only_once(&mut self) {
        self.win_by(Part::One, Line::Row(1));
        let late = self.turn(Part::Two) + 1..=TURNS;
        self.fill(self.winner(Part::One), [5, 6, 12, 18, 24].into_iter(), late);
    }

    /// An unmarked 0 is all that keeps that part's winner from winning earlier, by its last row.
    pub fn zero_blocks(&mut self, part: Part) {
        self.win_by(part, Line::Row(1));
        let (winner, turn) = (self.winner(part), self.turn(part));
        let row = Size::PUZZLE.places(Line::Row(5));
        let blocker =
            row.clone().max_by_key(|&place| self.boards[winner][place]).unwrap_or_default();
        self.fill(winner, row.filter(|&place| place != blocker), 1..=turn - 1);
        self.draw_on(0, self.boards[winner][blocker]);
    }

    /// That part is won by this line, with as much as can be of the rest unmarked.
    pub fn mark_little(&mut self, part: Part, line: Line) {
        self.win_by(part, line);
        let rest = (0..25).filter(|&place| !Size::PUZZLE.places(line).any(|other| other == place));
        self.fill(self.winner(part), rest, self.turn(part) + 1..=TURNS);
    }

    /// That part's winner wins on the first of these numbers, with the next ones unmarked.
    pub fn score_with(&mut self, part: Part, numbers: impl Iterator<Item = u32>) {
        let turn = self.turn(part);
        let mut turns = self.boards[self.winner(part)].clone();
        turns.retain(|&cell| cell >= turn);
        turns.sort_unstable();
        numbers.zip(turns).for_each(|(number, turn)| self.draw_on(number, turn));
    }
}

pub(super) fn game_of(draws: Vec<u32>, cells: Vec<u32>) -> Game {
    Game::new(draws, Size::PUZZLE, cells).expect("test games have draws and whole boards")
}

/// The game up to this turn, and two draws more, since many programs never use their final draw.
pub(crate) fn cut_soon_after(game: Game, turn: u32) -> Game {
    cut_short(game, turn + 2)
}

/// The same boards, with the draws stopped after this turn.
pub(super) fn cut_short(game: Game, turn: u32) -> Game {
    game_of(game.draws().iter().copied().take(turn as usize).collect(), game.cells)
}

/// The same draws, with only these boards. They are counted from 1.
pub(super) fn with_only(game: &Game, boards: &[u64]) -> Game {
    let kept = game.boards().filter(|board| boards.contains(&board.index()));
    game_of(game.draws().into(), kept.flat_map(|board| board.numbers()).copied().collect())
}
