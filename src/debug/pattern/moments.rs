//! Which board a program may have scored, and when.

use super::Worded;
use crate::debug::case::Case;
use crate::debug::draft::TURNS;
use crate::debug::moment::{Moment, turns_of};
use crate::debug::scores::is_blank;
use crate::{Board, Game, Part, Size};

type Who = dyn for<'a> Fn(&WrongAnswer<'a>) -> Vec<Board<'a>>;
type When = dyn Fn(&WrongAnswer, Board) -> Vec<u32>;
/// A wrong answer, with what the readings ask about its game.
pub(super) struct WrongAnswer<'a> {
    pub game: &'a Game,
    pub got: i128,
    right: Board<'a>,
    /// The boards in finishing order.
    pub order: Vec<Board<'a>>,
}

impl<'a> WrongAnswer<'a> {
    pub fn new(case: &'a Case, part: Part) -> Option<Self> {
        let (game, got) = (&case.game, case.got(part).filter(|&got| !is_blank(Some(got)))?);
        let mut order: Vec<_> = game.boards().collect();
        order.sort_by_key(|board| board.turn());
        Some(Self { game, got, right: game.outcome().winner(part)?, order })
    }

    pub fn moments(&self, who: &Who, when: &When) -> Vec<Moment<'a>> {
        let of_board = |board: Board<'a>| {
            let turns = when(self, board).into_iter().filter(|&turn| self.drawn_on(turn).is_some());
            let index = board.index() as usize - 1;
            let marked_on = turns_of(self.game, index);
            turns.map(move |turn| Moment::new(self.game, (index, turn), &marked_on))
        };
        who(self).into_iter().flat_map(of_board).collect()
    }

    pub fn drawn_on(&self, turn: u32) -> Option<i128> {
        Some((*self.game.draws().get(turn.checked_sub(1)? as usize)?).into())
    }

    /// The board at this place of the finishing order, and those that tie with it.
    fn finishing(&self, place: Option<usize>) -> Vec<Board<'a>> {
        let turn = place.and_then(|place| self.order.get(place)).map(|board| board.turn());
        self.order.iter().copied().filter(|board| Some(board.turn()) == turn).collect()
    }

    /// The turns on which a board is marked, in order.
    fn marks(&self, board: Board) -> [u32; 25] {
        let mut turns = turns_of(self.game, board.index() as usize - 1);
        turns.sort_unstable();
        turns
    }

    /// For each line of a board, the turn on which it has so many marks.
    fn lines(&self, board: Board, marks: usize) -> Vec<u32> {
        let turns = turns_of(self.game, board.index() as usize - 1);
        let turn = |line| {
            let mut turns: Vec<_> = Size::PUZZLE.places(line).map(|place| turns[place]).collect();
            *turns.select_nth_unstable(marks - 1).1
        };
        Size::PUZZLE.lines(false).map(turn).collect()
    }

    fn in_file(&self, index: u64) -> Vec<Board<'a>> {
        Vec::from_iter(self.game.board(index))
    }
}

pub(super) fn boards(part: Part) -> Vec<Worded<Who>> {
    fn who(
        words: &str,
        who: impl for<'a> Fn(&WrongAnswer<'a>) -> Vec<Board<'a>> + 'static,
    ) -> Worded<Who> {
        (words.into(), Box::new(who))
    }
    let mut all = vec![who("the right board", |answer| vec![answer.right])];
    for (place, nth) in ["first", "second", "third", "fourth", "fifth"].into_iter().enumerate() {
        all.push(who(&format!("the {nth} board to win"), move |answer| {
            answer.finishing(Some(place))
        }));
        let last = if place == 0 { "last".into() } else { format!("{nth}-to-last") };
        all.push(who(&format!("the {last} board to win"), move |answer| {
            answer.finishing(answer.order.len().checked_sub(place + 1))
        }));
    }
    let wins = if part == Part::One { "first" } else { "last" };
    all.extend([
        who("the first board in the file", |answer| answer.in_file(1)),
        who("the second board in the file", |answer| answer.in_file(2)),
        who("the last board in the file", |answer| answer.in_file(answer.order.len() as u64)),
        who("the board before the right one in the file", |answer| {
            answer.in_file(answer.right.index() - 1)
        }),
        who("the board after the right one in the file", |answer| {
            answer.in_file(answer.right.index() + 1)
        }),
        who("the board that wins with the highest score", |answer| {
            Vec::from_iter(answer.game.boards().max_by_key(|board| board.score()))
        }),
        who("the board that wins with the lowest score", |answer| {
            Vec::from_iter(answer.game.boards().min_by_key(|board| board.score()))
        }),
        who(&format!("a board other than the one that wins {wins}"), |answer| {
            answer.game.boards().filter(|board| board.index() != answer.right.index()).collect()
        }),
        who("some board", |answer| answer.order.clone()),
    ]);
    all
}

pub(super) fn turns(part: Part) -> Vec<Worded<When>> {
    fn on(words: &str, turn: impl Fn(&WrongAnswer, Board) -> u32 + 'static) -> Worded<When> {
        (format!(", {words}"), Box::new(move |answer, board| vec![turn(answer, board)]))
    }
    fn any(words: &str, turns: fn(&WrongAnswer, Board) -> Vec<u32>) -> Worded<When> {
        (format!(", {words}"), Box::new(turns))
    }
    let runner_up = move |answer: &WrongAnswer| {
        let place = if part == Part::One { 1 } else { answer.order.len().saturating_sub(2) };
        answer.order.get(place).map_or(0, |board| board.turn())
    };
    let rival = if part == Part::One { "second" } else { "second-to-last" };
    vec![
        on("on the turn that it wins", |_, board| board.turn()),
        on("one draw late", |_, board| board.turn() + 1),
        on("one draw early", |_, board| board.turn() - 1),
        on("two draws late", |_, board| board.turn() + 2),
        on("on the turn of the first win", |answer, _| answer.order[0].turn()),
        on("on the turn of the last win", |answer, _| answer.order[answer.order.len() - 1].turn()),
        on(&format!("on the turn of the {rival} win"), move |answer, _| runner_up(answer)),
        on(&format!("one draw after the {rival} win"), move |answer, _| runner_up(answer) + 1),
        on("on its first mark", |answer, board| answer.marks(board)[0]),
        on("on its fifth mark", |answer, board| answer.marks(board)[4]),
        any("on a turn when it completes a line", |answer, board| answer.lines(board, 5)),
        any("on a turn when it completes a line, but not its first", |answer, board| {
            answer.lines(board, 5).into_iter().filter(|&turn| turn > board.turn()).collect()
        }),
        any("on the fourth mark in a line, before it has won", |answer, board| {
            answer.lines(board, 4).into_iter().filter(|&turn| turn < board.turn()).collect()
        }),
        any("before any board has a full row or column", |answer, _| {
            (1..answer.order[0].turn()).collect()
        }),
        any("before it has a full row or column", |_, board| (1..board.turn()).collect()),
        any("some draws after it has won", |_, board| (board.turn() + 1..=TURNS).collect()),
        any("on or after the turn that it wins", |_, board| (board.turn()..=TURNS).collect()),
        any("at some turn", |_, _| (1..=TURNS).collect()),
    ]
}
