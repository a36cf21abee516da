//! Plays a game by a model's rules, to predict what a program with those rules answers.

use super::model::{
    Board, Draw, Factor, Integer, LineTest, Matching, Model, Order, Pick, RIGHT, Skip, Sum, Until,
    Winners, Zero,
};
use super::moment::{Moment, turns_of};
use super::scores::is_blank;
use super::trial::REAL_BOARDS;
use crate::game::NEVER;
use crate::{Game, Line, Part, Size};
use std::ops::{Range, RangeInclusive};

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
                Self::OneCell(only) => place(only),
                _ => place(start + step),
            }),
            delay: (self == Self::Late).into(),
        })
    }
}

fn line_turns(winning: &[WinningCells], marked_on: &[u32; 25]) -> impl Iterator<Item = u32> {
    winning.iter().map(|WinningCells { places, delay }| {
        places.iter().fold(0, |last, &place| last.max(marked_on[place])).saturating_add(*delay)
    })
}

impl Model {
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

    /// The turns whose draws it marks.
    fn marking_turns(&self, game: &Game, part: Part) -> RangeInclusive<u32> {
        let mut ignored = self.ignored_draws;
        if self.skips_draws_of_part_1 && part == Part::Two {
            ignored = self.play(game, Part::One).wins.first().map_or(ignored, |&(_, turn)| turn);
        }
        ignored + 1..=game.draws().len() as u32 - u32::from(!self.marks_final_draw)
    }

    fn marking(&self, game: &Game, index: usize, marked: &RangeInclusive<u32>) -> [u32; 25] {
        // Turn 0 stands for a cell that starts marked.
        let turns = self
            .matching_turns(game, index)
            .map(|turn| if turn == 0 || marked.contains(&turn) { turn } else { NEVER });
        if !self.rows_share_marks {
            return turns;
        }
        std::array::from_fn(|place| {
            (0..5).map(|row| turns[5 * row + place % 5]).fold(NEVER, u32::min)
        })
    }

    fn matching_turns(&self, game: &Game, index: usize) -> [u32; 25] {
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
        let lines = self.lines();
        let rows = (!self.last_board_has_columns).then(|| Self { columns: 0, ..*self }.lines());
        let lines_of =
            |index: usize| rows.as_ref().filter(|_| index + 1 == boards).unwrap_or(&lines);
        let next_line = |index, marked_on: &_, from: u32| {
            line_turns(lines_of(index), marked_on)
                .filter(|&turn| turn >= from)
                .fold(NEVER, u32::min)
        };

        let marked = self.marking_turns(game, part);
        let mut marked_on: Vec<_> =
            (0..boards).map(|index| self.marking(game, index, &marked)).collect();
        let mut playing: Vec<_> = self
            .players(boards)
            .map(|index| (index, next_line(index, &marked_on[index], 0)))
            .collect();
        let read = playing.len();
        if self.walks_backwards {
            playing.reverse();
        }

        let (mut wins, mut only_one_left) = (Vec::new(), None);
        let last_turn = draws.len() as u32;
        let looks = |&turn: &u32| {
            (turn.is_multiple_of(self.draws_at_once) || turn == last_turn)
                && (self.wins_on_zero || draws[turn as usize - 1] != 0)
        };
        // While several boards play, nothing happens before the first is due.
        let first_due = playing.iter().map(|&(_, due)| due.max(1)).min().filter(|_| read > 1);
        for turn in (first_due.unwrap_or(1).max(self.first_look)..=last_turn).filter(looks) {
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
                skip = self.after_winner;
                match self.winners {
                    Winners::Leave => return false,
                    Winners::LeaveCountedByLine => {
                        let full = line_turns(lines_of(index), marked_on).filter(|&on| on <= turn);
                        wins.extend(full.skip(1).map(|_| (index, turn)));
                        return false;
                    }
                    Winners::WinWithEachLine => *due = next_line(index, marked_on, turn + 1),
                    Winners::WinOnEachDraw => {}
                }
                true
            });
            if let [(index, _)] = playing[..]
                && !matches!(self.board, Board::OnlyPlayer(_))
            {
                only_one_left.get_or_insert((index, turn));
            }
            let knows_the_first = self.order == Order::Turn && !wins.is_empty();
            if playing.is_empty() || part == Part::One && knows_the_first {
                break;
            }
        }

        let (picked, waiting) = match (part, self.last, only_one_left) {
            _ if self.order != Order::Turn => {
                let at = |&win: &(usize, u32)| Moment::new(game, win, &marked_on[win.0]);
                (self.sorted_end(Vec::from_iter(wins.iter().map(at)), part), wins.is_empty())
            }
            (Part::One, ..) => (wins.clone(), wins.is_empty()),
            (_, Pick::OnlyOneLeft(draws, _), Some((index, turn))) => {
                (vec![(index, last_turn.min(turn + draws))], false)
            }
            _ => self.last_wins(&wins, read),
        };
        let draw = match (part, self.last, only_one_left, self.factor) {
            (.., Factor::Drawn(draw)) if draw != Draw::Current => draw,
            (Part::Two, Pick::OnlyOneLeft(_, draw), Some(_), _)
            | (Part::Two, Pick::LastMarkedOn(draw), ..) => draw,
            _ => Draw::Current,
        };
        let moment = |(winner, turn)| {
            let index = match self.board {
                Board::InPlaceOfWinner(end) => end.index(boards),
                _ => winner,
            };
            self.moment(game, part, (index, turn), draw, &marked_on[index])
        };
        let picks = picked.into_iter().map(moment).collect();
        Playthrough { marked_on, wins, picks, waiting }
    }

    /// The indices of the boards that can win.
    fn players(&self, boards: usize) -> Range<usize> {
        match self.board {
            Board::OnlyPlayer(end) => end.index(boards)..end.index(boards) + 1,
            _ => usize::from(!self.reads_first_board)..boards - usize::from(!self.reads_last_board),
        }
    }

    /// How it holds the board of this win when it comes to score it.
    fn moment<'a>(
        &self,
        game: &'a Game,
        part: Part,
        (index, turn): (usize, u32),
        draw: Draw,
        marked_on: &[u32; 25],
    ) -> Moment<'a> {
        let last_turn = game.draws().len() as u32;
        let last_win = game.outcome().last().map_or(turn, |win| win.turn());
        let scored_on = match (part, self.first_marked_until, self.last) {
            (Part::One, Until::LastWin, _) => last_win,
            (Part::One, Until::FinalDraw, _) | (Part::Two, _, Pick::LastMarkedOn(_)) => last_turn,
            _ => turn,
        };
        let drawn_on = match draw {
            Draw::Current => turn,
            Draw::Next => last_turn.min(turn + 1),
            Draw::OfTheLastWin => last_win,
            Draw::Final => last_turn,
            Draw::LatestMark => {
                marked_on.iter().copied().filter(|&on| on <= turn).fold(1, u32::max)
            }
        };
        let at = |turn| Moment::new(game, (index, turn), marked_on);
        Moment { drawn: at(drawn_on).drawn, ..at(scored_on) }
    }

    /// The wins that are sorted first, or last for part 2.
    fn sorted_end(&self, mut wins: Vec<Moment>, part: Part) -> Vec<(usize, u32)> {
        let key = |win: &Moment| match self.order {
            Order::Turn => win.turn.into(),
            Order::NumberDrawn => win.drawn,
            Order::Marks => win.marks.count_ones().into(),
            Order::Score => self.score(win),
        };
        let keys = wins.iter().map(key);
        let end = if part == Part::One { keys.min() } else { keys.max() };
        wins.retain(|win| Some(key(win)) == end);
        wins.iter().map(|win| (win.board as usize - 1, win.turn)).collect()
    }

    /// The win that part 2 stops at, those of the same turn, and whether it is left waiting.
    fn last_wins(&self, wins: &[(usize, u32)], boards: usize) -> (Vec<(usize, u32)>, bool) {
        if let Pick::CountedToBoards | Pick::CountedToHundred = self.last {
            let goal = if self.last == Pick::CountedToBoards { boards } else { REAL_BOARDS };
            let pick = wins[..wins.len().min(goal)].last().copied();
            return (Vec::from_iter(pick), wins.len() < goal);
        }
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
        let waiting = wins.len() < boards || jumped || matches!(self.last, Pick::OnlyOneLeft(..));
        ([pick].into_iter().chain(tied).collect(), waiting)
    }

    pub fn score(&self, moment: &Moment) -> i128 {
        let summed = !self.left_out_of_sum;
        let (marked, unmarked) = (moment.marks & summed, !moment.marks & summed);
        let mut sum = match self.sum {
            Sum::Unmarked => moment.sum(unmarked),
            Sum::Marked => moment.sum(marked),
            Sum::WholeBoard => moment.sum(summed),
            Sum::OutsideTheLine => moment.sum(summed & !moment.full_lines().next().unwrap_or(0)),
            Sum::MarksAsMinusOne => moment.sum(unmarked) - i128::from(marked.count_ones()),
        };
        if self.sums_drawn {
            sum += moment.drawn;
        }
        let score = match self.factor {
            Factor::Drawn(_) => sum * moment.drawn,
            Factor::Fixed(factor) => sum.saturating_mul(factor),
            Factor::Added => sum + moment.drawn,
        };
        match self.integer {
            Integer::Wide => score,
            Integer::U16 => (score as u16).into(),
            Integer::I16 => (score as i16).into(),
        }
    }

    /// What a program with these rules may answer.
    pub fn predict(&self, game: &Game, part: Part) -> Prediction {
        let Playthrough { picks, waiting, .. } = self.play(game, part);
        let mut answers = Vec::from_iter(picks.iter().map(|pick| self.score(pick)));
        // If a row and a column are full, a program may take either for the winning line.
        if self.sum == Sum::OutsideTheLine {
            for pick in &picks {
                let other_lines = pick.full_lines().skip(1);
                answers.extend(other_lines.map(|marks| self.score(&Moment { marks, ..*pick })));
            }
        }
        Prediction { answers, waiting }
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
