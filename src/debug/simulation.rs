//! A draw-by-draw solver of the usual kind, with a switch for each way of getting it wrong.

use super::Mistake;
use crate::{Board, Game, Line, Part, Size};
use std::fmt;

#[derive(Clone, Copy)]
pub(super) struct Program {
    /// The cells that it takes for a line of the board, one bit each.
    pub line: fn(Line) -> Option<u32>,
    pub after_winner: Skip,
    /// All boards are marked before any is checked.
    pub marks_first: bool,
    pub checks_every: u32,
    pub winners_leave: bool,
    pub waits_for_last: bool,
    pub reads_last_board: bool,
    pub zero_starts_marked: bool,
    pub score: fn(Sums) -> i128,
}

/// Which boards the loop passes over once it has found a winner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skip {
    Nobody,
    Next,
    Rest,
}

#[derive(Clone, Copy)]
pub(super) struct Sums {
    pub unmarked: i128,
    pub marked: i128,
    pub drawn: i128,
}

pub(super) const RIGHT: Program = Program {
    line: |line| (!matches!(line, Line::Diagonal(_))).then(|| cells_of(line)),
    after_winner: Skip::Nobody,
    marks_first: false,
    checks_every: 1,
    winners_leave: true,
    waits_for_last: true,
    reads_last_board: true,
    zero_starts_marked: false,
    score: |sums| sums.unmarked * sums.drawn,
};

pub(super) fn cells_of(line: Line) -> u32 {
    Size::PUZZLE.places(line).map(|place| 1 << place).sum()
}

/// What a mistake does with one part of one game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The mistake.
    pub mistake: &'static Mistake,
    /// The answer that it gives.
    pub answer: i128,
    /// The board that it scores.
    pub board: u64,
    /// The turn on which it scores that board.
    pub turn: u32,
    /// Where it first leaves the right game.
    pub slip: Slip,
    /// It is still waiting for a board when the draws run out, so may print nothing at all.
    pub(super) unfinished: bool,
}

/// The moment at which a program goes astray. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// The board, counted from 1.
    pub board: u64,
    /// The turn, counted from 1.
    pub turn: u32,
    what: &'static str,
}

const FALSE_WIN: &str = "is taken for a winner, without a full row or column";
const MISSED_WIN: &str = "wins, and the program does not notice";
const MISSED_DRAW: &str = "holds the number drawn, and is not marked";
const WINS_AGAIN: &str = "has already won, and wins again";
const NOT_YET: &str = "is scored, though it has not won yet";
const WRONG_SCORE: &str = "rightly wins, and its score is worked out wrongly";

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "on turn {}, board {} {}", self.turn, self.board, self.what)
    }
}

/// A board as the program holds it.
struct Held<'a> {
    truth: Board<'a>,
    marks: u32,
    has_won: bool,
}

impl Held<'_> {
    fn cells_with(&self, number: u32) -> u32 {
        (0..)
            .zip(self.truth.numbers())
            .map(|(place, &cell)| u32::from(cell == number) << place)
            .sum()
    }

    fn sums(&self, drawn: u32) -> Sums {
        let mut sums = [0; 2];
        for (place, &number) in self.truth.numbers().iter().enumerate() {
            sums[(self.marks >> place & 1) as usize] += i128::from(number);
        }
        Sums { unmarked: sums[0], marked: sums[1], drawn: drawn.into() }
    }
}

struct Run {
    mistake: &'static Mistake,
    turn: u32,
    drawn: u32,
    slip: Option<Slip>,
    first: Option<Finding>,
    last: Option<Finding>,
}

impl Run {
    fn slip(&mut self, board: &Held, what: &'static str) {
        self.slip.get_or_insert(Slip { board: board.truth.index(), turn: self.turn, what });
    }

    fn scored(&self, held: &Held) -> Finding {
        let (mistake, board, turn) = (self.mistake, held.truth.index(), self.turn);
        let slip = self.slip.unwrap_or(Slip { board, turn, what: WRONG_SCORE });
        let answer = (mistake.program.score)(held.sums(self.drawn));
        Finding { mistake, answer, board, turn, slip, unfinished: false }
    }

    fn win(&mut self, board: &mut Held) {
        if board.has_won {
            self.slip(board, WINS_AGAIN);
        } else if board.truth.winning_turn().is_none_or(|turn| turn > self.turn) {
            self.slip(board, FALSE_WIN);
        }
        board.has_won = true;
        self.last = Some(self.scored(board));
        self.first = self.first.or(self.last);
    }
}

/// Plays a 5x5 game with this mistake, for part 1 and part 2.
pub(super) fn simulate(mistake: &'static Mistake, game: &Game) -> [Option<Finding>; 2] {
    let program = mistake.program;
    let lines: Vec<u32> = Size::PUZZLE.lines(true).filter_map(program.line).collect();
    let mut playing: Vec<_> =
        game.boards().map(|truth| Held { truth, marks: 0, has_won: false }).collect();
    let unread = playing.pop_if(|_| !program.reads_last_board);
    if program.zero_starts_marked {
        playing.iter_mut().for_each(|board| board.marks = board.cells_with(0));
    }
    let mut run = Run { mistake, turn: 0, drawn: 0, slip: None, first: None, last: None };
    let mut scored_early = None;

    for (turn, &drawn) in (1u32..).zip(game.draws()) {
        (run.turn, run.drawn) = (turn, drawn);
        let checks =
            turn.is_multiple_of(program.checks_every) || turn as usize == game.draws().len();
        let mut skip = Skip::Nobody;
        playing.retain_mut(|board| {
            let skipped = skip != Skip::Nobody;
            if skip == Skip::Next {
                skip = Skip::Nobody;
            }
            let new_marks = board.cells_with(drawn) & !board.marks;
            if !skipped || program.marks_first {
                board.marks |= new_marks;
            } else if new_marks != 0 {
                run.slip(board, MISSED_DRAW);
            }
            if checks && !skipped && lines.iter().any(|line| line & !board.marks == 0) {
                run.win(board);
                skip = program.after_winner;
                return !program.winners_leave;
            }
            if board.truth.winning_turn() == Some(turn) {
                run.slip(board, MISSED_WIN);
            }
            true
        });
        if let Some(board) = unread.as_ref().filter(|b| b.truth.winning_turn() == Some(turn)) {
            run.slip(board, MISSED_WIN);
        }
        if let ([only], false, None) = (&playing[..], program.waits_for_last, scored_early) {
            run.slip(only, NOT_YET);
            scored_early = Some(run.scored(only));
        }
    }

    let unfinished = playing.iter().any(|board| !board.has_won);
    // The slip that matters to part 2 can come after the last win that the program sees.
    let last =
        run.last.map(|last| Finding { unfinished, slip: run.slip.unwrap_or(last.slip), ..last });
    [run.first, scored_early.or(last)]
}

impl Mistake {
    /// What a program with this mistake does with one part of a game. `None` if it finds no
    /// winner, or if the game is not 5x5 without diagonals.
    pub fn play(&'static self, game: &Game, part: Part) -> Option<Finding> {
        Self::apply_to(game).then(|| simulate(self, game)[part as usize])?
    }

    pub(super) fn apply_to(game: &Game) -> bool {
        game.outcome.size() == Size::PUZZLE && !game.outcome.rules.diagonals
    }
}
