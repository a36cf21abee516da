//! A solver of the usual kind, whose rules are data. A mistake is an edit to them.

use crate::game::NEVER;
use crate::{Game, Line, Part, Size};

/// What a program does at each stage of its work.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Model {
    // Read
    pub reads_last_board: bool,
    pub last_board_has_columns: bool,
    // Mark
    pub zero: Zero,
    pub matching: Matching,
    /// A bit for each cell.
    pub never_marked: u32,
    pub draws_at_once: u32,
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
    pub last: Pick,
    // Score
    pub sums_marked: bool,
    pub sums_drawn: bool,
    pub integer: Integer,
}

pub(super) const RIGHT: Model = Model {
    reads_last_board: true,
    last_board_has_columns: true,
    zero: Zero::Ordinary,
    matching: Matching::Equal,
    never_marked: 0,
    draws_at_once: 1,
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
    last: Pick::Last,
    sums_marked: false,
    sums_drawn: false,
    integer: Integer::Wide,
};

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
    FullOneDrawAgo,
    FirstFour,
    LastFour,
    /// Five marks one after the other, even across the line's end.
    RunningOn,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Winners {
    Leave,
    LeaveCountedByLine,
    LeaveRunnerUpCountedByLine,
    WinWithEachLine,
    WinOnEachDraw,
}

/// Which boards the loop passes over once it has found a winner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Skip {
    NoBoard,
    Next,
    Rest,
    /// Only at the first win.
    RestOnce,
}

/// What part 2 scores.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pick {
    Last,
    NextToLast,
    OnlyOneLeft,
    /// The last winner, with the marks of the whole game.
    LastMarkedOn,
    /// The same, and with the final draw too.
    LastAtTheEnd,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Integer {
    Wide,
    U16,
    I16,
}

/// A board as a program holds it when it scores it.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub board: u64,
    pub turn: u32,
    pub numbers: &'a [u32],
    /// A bit for each marked cell.
    pub marks: u32,
    pub drawn: i128,
}

impl<'a> Moment<'a> {
    fn new(game: &'a Game, (index, turn): (usize, u32), marked_on: &[u32; 25]) -> Self {
        Self {
            board: index as u64 + 1,
            turn,
            numbers: &game.cells[25 * index..][..25],
            marks: (0..25).map(|place| u32::from(marked_on[place] <= turn) << place).sum(),
            drawn: game.outcome.rules.draws.number_on(turn).into(),
        }
    }

    /// The board as it really stands after that turn.
    pub fn of(game: &'a Game, board: u64, turn: u32) -> Self {
        let index = board as usize - 1;
        Self::new(game, (index, turn), &turns_of(game, index))
    }

    /// The sum of these cells, given as a bit each.
    pub fn sum(&self, cells: u32) -> i128 {
        let chosen = |place: usize| u64::from(self.numbers[place] * (cells >> place & 1));
        (0..25).map(chosen).sum::<u64>().into()
    }

    pub fn unmarked(&self) -> i128 {
        self.sum(!self.marks)
    }
}

/// The turn on which each number of a board is first drawn.
pub(super) fn turns_of(game: &Game, index: usize) -> [u32; 25] {
    let numbers = &game.cells[25 * index..][..25];
    std::array::from_fn(|place| game.outcome.rules.draws.turn_of(numbers[place]))
}

/// How a model played one part of a game.
pub(super) struct Playthrough<'a> {
    /// The turn on which it marks each cell of each board.
    pub marked_on: Vec<[u32; 25]>,
    /// The wins that it sees, in order: a board's index, and the turn.
    pub wins: Vec<(usize, u32)>,
    /// What it scores, and then all that tie with that: a program may take any of them.
    pub picks: Vec<Moment<'a>>,
    /// What it waits for never comes, so it may print nothing at all.
    pub waiting: bool,
}

struct WinningCells {
    places: [usize; 5],
    /// In draws.
    delay: u32,
}

impl LineTest {
    /// `place` gives the cell that is so many steps from the line's start.
    fn winning(
        self,
        place: impl Fn(usize) -> usize,
        is_last: bool,
    ) -> impl Iterator<Item = WinningCells> {
        let starts = if self == Self::RunningOn && !is_last { 0..5 } else { 0..1 };
        starts.map(move |start| WinningCells {
            places: std::array::from_fn(|step| match self {
                Self::FirstFour => place(step.min(3)),
                Self::LastFour => place(step.max(1)),
                _ => place(start + step),
            }),
            delay: (self == Self::FullOneDrawAgo).into(),
        })
    }
}

fn line_turns(winning: &[WinningCells], marked_on: &[u32; 25]) -> impl Iterator<Item = u32> {
    winning.iter().map(|WinningCells { places, delay }| {
        places.iter().fold(0, |last, &place| last.max(marked_on[place])).saturating_add(*delay)
    })
}

impl Model {
    /// Models know only the puzzle's own boards.
    pub fn can_play(game: &Game) -> bool {
        game.outcome.size() == Size::PUZZLE && !game.outcome.rules.diagonals
    }

    /// Without what cannot show in that part: in part 1, what happens after the first win.
    pub fn in_part(self, part: Part) -> Self {
        if part == Part::Two {
            return self;
        }
        let Self { winners, after_winner, skipped_are_marked, walks_backwards, last, .. } = RIGHT;
        Self { winners, after_winner, skipped_are_marked, walks_backwards, last, ..self }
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

    fn lines(&self) -> Vec<WinningCells> {
        let mut winning = Vec::new();
        for line in Size::PUZZLE.lines(true).filter(|&line| self.checks(line)) {
            let (test, number) = match line {
                Line::Row(number) => (self.row_test, number),
                Line::Column(number) => (self.column_test, number),
                Line::Diagonal(number) => (LineTest::Full, number),
            };
            let place = |step| match line {
                Line::Row(_) => (number - 1) * self.row_stride + step,
                Line::Column(_) => step % 5 * 5 + number - 1 + step / 5,
                Line::Diagonal(_) => Size::PUZZLE.places(line).nth(step).unwrap_or_default(),
            };
            winning.extend(test.winning(place, number == 5));
        }
        winning
    }

    fn marking(&self, game: &Game, index: usize) -> [u32; 25] {
        let turn_of = |number| game.outcome.rules.draws.turn_of(number);
        if (self.zero, self.matching, self.never_marked) == (RIGHT.zero, RIGHT.matching, 0) {
            return turns_of(game, index);
        }
        std::array::from_fn(|place| {
            let number = game.cells[25 * index + place];
            match (number, self.zero, self.matching) {
                _ if self.never_marked >> place & 1 == 1 => NEVER,
                (0, Zero::StartsMarked, _) => 0,
                (0, Zero::NeverMarked, _) | (..10, _, Matching::EqualInTwoDigits) => NEVER,
                (10.., _, Matching::DrawInCell) => {
                    turn_of(number).min(turn_of(number / 10)).min(turn_of(number % 10))
                }
                (..10, _, Matching::CellInDraw) => {
                    let holds =
                        |&drawn: &u32| drawn % 10 == number || drawn > 9 && drawn / 10 == number;
                    game.draws().iter().position(holds).map_or(NEVER, |before| before as u32 + 1)
                }
                _ => turn_of(number),
            }
        })
    }

    /// As in the real rules, each cell holds the turn of its mark, so a board is looked at again
    /// only when it misses one.
    pub fn play<'a>(&self, game: &'a Game, part: Part) -> Playthrough<'a> {
        let (boards, draws) = (game.cells.len() / 25, game.draws());
        let columns = if self.last_board_has_columns { self.columns } else { 0 };
        let lines = [self.lines(), Self { columns, ..*self }.lines()];
        let lines_of = |index: usize| &lines[usize::from(index + 1 == boards)];
        let next_line = |index, marked_on: &_, from: u32| {
            line_turns(lines_of(index), marked_on)
                .filter(|&turn| turn >= from)
                .fold(NEVER, u32::min)
        };

        let mut marked_on: Vec<_> = (0..boards).map(|index| self.marking(game, index)).collect();
        let read = boards - usize::from(!self.reads_last_board);
        let mut playing: Vec<_> =
            (0..read).map(|index| (index, next_line(index, &marked_on[index], 0))).collect();
        if self.walks_backwards {
            playing.reverse();
        }

        let (mut wins, mut only_one_left) = (Vec::new(), None);
        let last_turn = draws.len() as u32;
        let looks = |turn: &u32| turn.is_multiple_of(self.draws_at_once) || *turn == last_turn;
        // While several boards play, nothing happens before the first is due.
        let first_due = playing.iter().map(|&(_, due)| due.max(1)).min().filter(|_| read > 1);
        for turn in (first_due.unwrap_or(1)..=last_turn).filter(looks) {
            let mut skip = Skip::NoBoard;
            playing.retain_mut(|&mut (index, ref mut due)| {
                let marked_on = &mut marked_on[index];
                if skip != Skip::NoBoard {
                    skip = if skip == Skip::Next { Skip::NoBoard } else { skip };
                    if !self.skipped_are_marked && marked_on.contains(&turn) {
                        let again = drawn_again(draws, turn);
                        marked_on.iter_mut().filter(|on| **on == turn).for_each(|on| *on = again);
                        *due = next_line(index, marked_on, 0);
                    }
                    return true;
                }
                if *due > turn {
                    return true;
                }
                wins.push((index, turn));
                if self.after_winner != Skip::RestOnce || wins.len() == 1 {
                    skip = self.after_winner;
                }
                match self.winners {
                    Winners::Leave => return false,
                    Winners::LeaveRunnerUpCountedByLine if wins.len() + 1 != read => return false,
                    Winners::LeaveCountedByLine | Winners::LeaveRunnerUpCountedByLine => {
                        let full = line_turns(lines_of(index), marked_on).filter(|&on| on <= turn);
                        wins.extend(full.skip(1).map(|_| (index, turn)));
                        return false;
                    }
                    Winners::WinWithEachLine => *due = next_line(index, marked_on, turn + 1),
                    Winners::WinOnEachDraw => {}
                }
                true
            });
            if let [(index, _)] = playing[..] {
                only_one_left.get_or_insert((index, turn));
            }
            if playing.is_empty() || part == Part::One && !wins.is_empty() {
                break;
            }
        }

        let (picked, waiting) = match (part, self.last, only_one_left) {
            (Part::One, ..) => (wins.clone(), wins.is_empty()),
            (_, Pick::OnlyOneLeft, Some(left)) => (vec![left], false),
            _ => self.last_wins(&wins, read),
        };
        let moment = |(index, turn)| {
            let at = |turn| Moment::new(game, (index, turn), &marked_on[index]);
            match (part, self.last) {
                (Part::Two, Pick::LastMarkedOn) => {
                    Moment { drawn: at(turn).drawn, ..at(last_turn) }
                }
                (Part::Two, Pick::LastAtTheEnd) => at(last_turn),
                _ => at(turn),
            }
        };
        let picks = picked.into_iter().map(moment).collect();
        Playthrough { marked_on, wins, picks, waiting }
    }

    /// The win that part 2 stops at, those of the same turn, and whether it is left waiting.
    fn last_wins(&self, wins: &[(usize, u32)], boards: usize) -> (Vec<(usize, u32)>, bool) {
        let counted = match self.winners {
            Winners::WinOnEachDraw => wins.len(),
            _ => wins.len().min(boards),
        };
        let back = if self.last == Pick::NextToLast { 2 } else { 1 };
        let Some(place) = counted.checked_sub(back) else { return (Vec::new(), true) };
        let pick = wins[place];
        let tied = wins.iter().copied().filter(|&win| win.1 == pick.1 && win != pick);
        // A count that goes up by two can jump over the number that it is compared with.
        let jumped = wins.get(place + 1) == Some(&pick);
        let waiting = wins.len() < boards || jumped || self.last == Pick::OnlyOneLeft;
        ([pick].into_iter().chain(tied).collect(), waiting)
    }

    pub fn score(&self, moment: &Moment) -> i128 {
        let cells = if self.sums_marked { moment.marks } else { !moment.marks };
        let sum = moment.sum(cells) + if self.sums_drawn { moment.drawn } else { 0 };
        let score = sum * moment.drawn;
        match self.integer {
            Integer::Wide => score,
            Integer::U16 => (score as u16).into(),
            Integer::I16 => (score as i16).into(),
        }
    }

    /// What a program with these rules may answer.
    pub fn predict(&self, game: &Game, part: Part) -> Prediction {
        let Playthrough { picks, waiting, .. } = self.play(game, part);
        Prediction { answers: picks.iter().map(|pick| self.score(pick)).collect(), waiting }
    }
}

/// The next turn that draws the number of this one.
fn drawn_again(draws: &[u32], turn: u32) -> u32 {
    let (number, later) = (draws[turn as usize - 1], &draws[turn as usize..]);
    later.iter().position(|&other| other == number).map_or(NEVER, |gap| turn + 1 + gap as u32)
}

#[derive(PartialEq, Eq)]
pub(super) struct Prediction {
    /// One for each way of breaking a tie, the usual one first.
    pub answers: Vec<i128>,
    pub waiting: bool,
}

impl Prediction {
    pub fn gives(&self, got: Option<i128>) -> bool {
        got.is_some_and(|got| self.answers.contains(&got))
    }

    pub fn explains(&self, got: Option<i128>) -> bool {
        self.gives(got) || self.waiting && is_blank(got)
    }
}

/// Whether this is no answer, or what a program prints in place of one.
pub(super) fn is_blank(answer: Option<i128>) -> bool {
    matches!(answer, None | Some(0 | -1))
}
