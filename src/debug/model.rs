//! A solver of the usual kind, whose rules are data. A mistake is an edit to them.

use crate::{Game, Line, Part, Size};

/// What a program does at each stage of its work.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Model {
    // Read
    pub reads_first_board: bool,
    pub reads_last_board: bool,
    pub last_board_has_columns: bool,
    // Mark
    pub zero: Zero,
    pub matching: Matching,
    /// A mark shows in every row of its column.
    pub rows_share_marks: bool,
    /// A bit for each cell.
    pub never_marked: u32,
    /// So many draws at the start mark nothing.
    pub ignored_draws: u32,
    /// False if the final draw keeps its newline, and so never equals a cell.
    pub marks_final_draw: bool,
    /// Part 2 starts with clean boards, but after the draw that ended part 1.
    pub skips_draws_of_part_1: bool,
    pub draws_at_once: u32,
    /// The turn on which it first looks for a winner.
    pub first_look: u32,
    /// False if it sees no win on the turn that draws 0.
    pub wins_on_zero: bool,
    // Lines: a bit for each that is checked, the lowest for the first.
    pub rows: u8,
    pub columns: u8,
    pub diagonals: u8,
    pub row_stride: usize,
    pub row_test: LineTest,
    pub column_test: LineTest,
    // Retire
    pub winners: Winners,
    pub after_winner: Skip,
    pub skipped_are_marked: bool,
    pub walks_backwards: bool,
    // Pick
    pub order: Order,
    pub board: Board,
    /// Part 1's winner goes on being marked until then.
    pub first_marked_until: Until,
    pub last: Pick,
    // Score
    pub sum: Sum,
    /// A bit for each cell.
    pub left_out_of_sum: u32,
    pub sums_drawn: bool,
    pub factor: Factor,
    pub integer: Integer,
}

pub(super) const RIGHT: Model = Model {
    reads_first_board: true,
    reads_last_board: true,
    last_board_has_columns: true,
    zero: Zero::Ordinary,
    matching: Matching::Equal,
    rows_share_marks: false,
    never_marked: 0,
    ignored_draws: 0,
    marks_final_draw: true,
    skips_draws_of_part_1: false,
    draws_at_once: 1,
    first_look: 1,
    wins_on_zero: true,
    rows: 0b11111,
    columns: 0b11111,
    diagonals: 0,
    row_stride: 5,
    row_test: LineTest::Full,
    column_test: LineTest::Full,
    winners: Winners::Leave,
    after_winner: Skip::NoBoard,
    skipped_are_marked: false,
    walks_backwards: false,
    order: Order::Turn,
    board: Board::Winner,
    first_marked_until: Until::ItsWin,
    last: Pick::Last,
    sum: Sum::Unmarked,
    left_out_of_sum: 0,
    sums_drawn: false,
    factor: Factor::Drawn(Draw::Current),
    integer: Integer::Wide,
};

/// What the winners are sorted by, to find the first and the last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Order {
    Turn,
    NumberDrawn,
    Marks,
    Score,
}

/// Which board is scored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Board {
    Winner,
    /// The board at this end of the file, when it wins. No other board can win.
    OnlyPlayer(End),
    /// The board at this end of the file, when any board wins.
    InPlaceOfWinner(End),
}

/// The board at one end of the file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum End {
    First,
    Last,
}

impl End {
    pub fn index(self, boards: usize) -> usize {
        match self {
            Self::First => 0,
            Self::Last => boards - 1,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Zero {
    Ordinary,
    StartsMarked,
    NeverMarked,
}

/// Which draws mark a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Matching {
    Equal,
    EqualInTwoDigits,
    DrawInCell,
    CellInDraw,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LineTest {
    Full,
    /// Full since the draw before.
    Late,
    FirstFour,
    /// Only the cell that is so many steps from the line's start.
    OneCell(usize),
    /// Five marks one after the other, even across the line's end.
    RunningOn,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Winners {
    Leave,
    LeaveCountedByLine,
    WinWithEachLine,
    WinOnEachDraw,
}

/// Which boards the loop passes over once it has found a winner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Skip {
    NoBoard,
    Next,
    Rest,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Until {
    ItsWin,
    LastWin,
    FinalDraw,
}

/// What part 2 scores.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pick {
    Last,
    NextToLast,
    /// The win at which a count of wins reaches the number of boards.
    CountedToBoards,
    /// The same, but with the 100 boards of a real input typed into the source.
    CountedToHundred,
    /// The only board left, after so many further draws.
    OnlyOneLeft(u32, Draw),
    /// The last winner, with the marks of the whole game.
    LastMarkedOn(Draw),
}

/// Which draw is taken for the winning number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Draw {
    Current,
    Next,
    OfTheLastWin,
    Final,
    /// The latest that is on the board which it scores.
    LatestMark,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sum {
    Unmarked,
    Marked,
    WholeBoard,
    OutsideTheLine,
    MarksAsMinusOne,
}

/// What the sum is multiplied by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Factor {
    Drawn(Draw),
    Fixed(i128),
    /// Nothing: the number drawn is added to it.
    Added,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Integer {
    Wide,
    U16,
    I16,
}

impl Model {
    /// Models know only the puzzle's own boards.
    pub fn can_play(game: &Game) -> bool {
        game.outcome.size() == Size::PUZZLE && !game.outcome.rules.diagonals
    }

    /// Without the rules that bear only on the other part.
    pub fn in_part(self, part: Part) -> Self {
        match part {
            Part::One => Self {
                marks_final_draw: RIGHT.marks_final_draw,
                skips_draws_of_part_1: RIGHT.skips_draws_of_part_1,
                winners: RIGHT.winners,
                after_winner: RIGHT.after_winner,
                skipped_are_marked: RIGHT.skipped_are_marked,
                walks_backwards: RIGHT.walks_backwards,
                last: RIGHT.last,
                ..self
            },
            Part::Two => Self { first_marked_until: RIGHT.first_marked_until, ..self },
        }
    }

    /// Whether it picks the right board on the right turn, and goes wrong only in the sum or the factor.
    pub fn differs_only_in_scoring(&self) -> bool {
        let Self { sum, sums_drawn, left_out_of_sum, factor, .. } = *self;
        *self == Self { sum, sums_drawn, left_out_of_sum, factor, ..RIGHT }
    }

    /// The rows and columns that never win.
    pub fn missed_lines(&self) -> Vec<Line> {
        Size::PUZZLE.lines(false).filter(|&line| !self.checks(line)).collect()
    }

    pub fn checks(&self, line: Line) -> bool {
        let (checked, number) = match line {
            Line::Row(number) => (self.rows, number),
            Line::Column(number) => (self.columns, number),
            Line::Diagonal(number) => (self.diagonals, number),
        };
        checked >> (number - 1) & 1 == 1
    }
}
