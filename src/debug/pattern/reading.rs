//! Reads a wrong number as some board, after some turn, scored in some way.
//!
//! One number has many readings. The one that is kept fits so many games that luck would need to
//! be better than a million to one. Small games count most, since they have few scores to hit.

use super::share;
use crate::debug::draft::TURNS;
use crate::debug::evidence::Case;
use crate::debug::model::{Moment, is_blank, turns_of};
use crate::debug::suspect::Suspect;
use crate::{Board, Game, Line, Part, Size};
use std::rc::Rc;

/// One in so many scores equals a given one, taken low.
const SCORES: f64 = 4000.0;
/// Odds as bits: a million to one, times the readings that are tried.
const CONVINCING: f64 = 35.0;
/// The bits that each game costs which a reading does not fit.
const MISS: f64 = 3.0;
/// A reading is dropped once it has missed so many more games than it fits.
const HOPELESS: usize = 5;
/// The bits by which a reading must beat a plainer one. Those are tried first.
const PLAINER: f64 = 8.0;

/// A wrong answer, with what the readings ask about its game.
struct Seen<'a> {
    game: &'a Game,
    got: i128,
    right: Board<'a>,
    /// The boards in finishing order.
    order: Vec<Board<'a>>,
}

/// Words, and the function that they describe.
type Worded<F> = (String, Box<F>);
type Who = dyn for<'a> Fn(&Seen<'a>) -> Vec<Board<'a>>;
type When = dyn Fn(&Seen, Board) -> Vec<u32>;
/// The odds against its fitting the answer by luck, if it does fit.
type How = dyn Fn(&Seen, &Moment) -> Option<f64>;

/// The best reading of the wrong answers to a part, as a sentence.
pub(super) fn best(cases: &[&Case], part: Part) -> Option<String> {
    let (wrong, right): (Vec<&Case>, Vec<_>) = cases.iter().partition(|case| case.is_wrong(part));
    let seen: Vec<_> = wrong.iter().filter_map(|case| Seen::new(case, part)).collect();
    let ways = ways_to_score();
    let mut best = (CONVINCING, None);
    let mut weigh = |whose: String, moments: Vec<Vec<Moment>>| {
        // With thousands of moments to choose from, only the plain score is worth trying.
        let is_wide = moments.iter().any(|moments| moments.len() > 1000);
        for (how, fits) in ways.iter().take(if is_wide { 1 } else { ways.len() }) {
            if let Some((hits, weight)) = weight(&seen, &moments, fits)
                && weight > best.0
            {
                let games = share(hits, wrong.len());
                let text = format!("On {games} that it gets wrong, it scores {whose}{how}.");
                best = (weight + PLAINER, Some(text));
            }
        }
    };
    for (who, boards) in boards(part) {
        for (when, turns) in turns(part) {
            weigh(who.clone() + &when, seen.iter().map(|it| it.moments(&boards, &turns)).collect());
        }
    }
    // A known mistake may be half of the story, unless it would have spoiled a right answer.
    for suspect in Suspect::singles().filter(|it| right.iter().all(|case| it.allows(case, part))) {
        let picks = seen.iter().map(|seen| suspect.model.play(seen.game, part).picks).collect();
        weigh(format!("the board that the mistake {:?} would pick", suspect.mistakes()[0]), picks);
    }
    best.1
}

/// How many games a reading fits and the odds against that, in bits, unless it fits too few.
fn weight(seen: &[Seen], moments: &[Vec<Moment>], fits: &How) -> Option<(usize, f64)> {
    let (mut hits, mut misses, mut bits) = (0, 0, 0.0);
    for (seen, moments) in seen.iter().zip(moments) {
        match moments.iter().find_map(|moment| fits(seen, moment)) {
            Some(odds) => {
                (hits, bits) = (hits + 1, bits + (odds / moments.len() as f64).log2().max(0.0))
            }
            None if misses > hits + HOPELESS => return None,
            None => (misses, bits) = (misses + 1, bits - MISS),
        }
    }
    (hits > misses).then_some((hits, bits))
}

impl<'a> Seen<'a> {
    fn new(case: &'a Case, part: Part) -> Option<Self> {
        let (game, got) = (&case.game, case.got(part).filter(|&got| !is_blank(Some(got)))?);
        let mut order: Vec<_> = game.boards().collect();
        order.sort_by_key(|board| board.turn());
        Some(Self { game, got, right: game.outcome().winner(part)?, order })
    }

    fn moments(&self, who: &Who, when: &When) -> Vec<Moment<'a>> {
        let of_board = |board: Board<'a>| {
            let turns = when(self, board).into_iter().filter(|&turn| self.drawn_on(turn).is_some());
            turns.map(move |turn| Moment::of(self.game, board.index(), turn))
        };
        who(self).into_iter().flat_map(of_board).collect()
    }

    fn drawn_on(&self, turn: u32) -> Option<i128> {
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

fn boards(part: Part) -> Vec<Worded<Who>> {
    fn who(
        words: &str,
        who: impl for<'a> Fn(&Seen<'a>) -> Vec<Board<'a>> + 'static,
    ) -> Worded<Who> {
        (words.into(), Box::new(who))
    }
    let mut all = vec![who("the right board", |seen| vec![seen.right])];
    for (place, nth) in ["first", "second", "third", "fourth", "fifth"].into_iter().enumerate() {
        all.push(who(&format!("the {nth} board to win"), move |seen| seen.finishing(Some(place))));
        let last = if place == 0 { "last".into() } else { format!("{nth}-to-last") };
        all.push(who(&format!("the {last} board to win"), move |seen| {
            seen.finishing(seen.order.len().checked_sub(place + 1))
        }));
    }
    let wins = if part == Part::One { "first" } else { "last" };
    all.extend([
        who("the first board in the file", |seen| seen.in_file(1)),
        who("the second board in the file", |seen| seen.in_file(2)),
        who("the last board in the file", |seen| seen.in_file(seen.order.len() as u64)),
        who("the board before the right one in the file", |seen| {
            seen.in_file(seen.right.index() - 1)
        }),
        who("the board after the right one in the file", |seen| {
            seen.in_file(seen.right.index() + 1)
        }),
        who("the board that wins with the highest score", |seen| {
            Vec::from_iter(seen.game.boards().max_by_key(|board| board.score()))
        }),
        who("the board that wins with the lowest score", |seen| {
            Vec::from_iter(seen.game.boards().min_by_key(|board| board.score()))
        }),
        who(&format!("a board other than the one that wins {wins}"), |seen| {
            seen.game.boards().filter(|board| board.index() != seen.right.index()).collect()
        }),
        who("some board", |seen| seen.order.clone()),
    ]);
    all
}

fn turns(part: Part) -> Vec<Worded<When>> {
    fn on(words: &str, turn: impl Fn(&Seen, Board) -> u32 + 'static) -> Worded<When> {
        (format!(", {words}"), Box::new(move |seen, board| vec![turn(seen, board)]))
    }
    fn any(words: &str, turns: fn(&Seen, Board) -> Vec<u32>) -> Worded<When> {
        (format!(", {words}"), Box::new(turns))
    }
    let runner_up = move |seen: &Seen| {
        let place = if part == Part::One { 1 } else { seen.order.len().saturating_sub(2) };
        seen.order.get(place).map_or(0, |board| board.turn())
    };
    let rival = if part == Part::One { "second" } else { "second-to-last" };
    vec![
        on("on the turn that it wins", |_, board| board.turn()),
        on("one draw late", |_, board| board.turn() + 1),
        on("one draw early", |_, board| board.turn() - 1),
        on("two draws late", |_, board| board.turn() + 2),
        on("on the turn of the first win", |seen, _| seen.order[0].turn()),
        on("on the turn of the last win", |seen, _| seen.order[seen.order.len() - 1].turn()),
        on(&format!("on the turn of the {rival} win"), move |seen, _| runner_up(seen)),
        on(&format!("one draw after the {rival} win"), move |seen, _| runner_up(seen) + 1),
        on("on its first mark", |seen, board| seen.marks(board)[0]),
        on("on its fifth mark", |seen, board| seen.marks(board)[4]),
        any("on a turn when it completes a line", |seen, board| seen.lines(board, 5)),
        any("on a turn when it completes a line, but not its first", |seen, board| {
            seen.lines(board, 5).into_iter().filter(|&turn| turn > board.turn()).collect()
        }),
        any("on the fourth mark in a line, before it has won", |seen, board| {
            seen.lines(board, 4).into_iter().filter(|&turn| turn < board.turn()).collect()
        }),
        any("before it has a full row or column", |_, board| (1..board.turn()).collect()),
        any("some draws after it has won", |_, board| (board.turn() + 1..=TURNS).collect()),
        any("on or after the turn that it wins", |_, board| (board.turn()..=TURNS).collect()),
        any("at some turn", |_, _| (1..=TURNS).collect()),
    ]
}

/// The plain score is first.
fn ways_to_score() -> Vec<Worded<How>> {
    fn exactly(
        words: &str,
        score: impl Fn(&Seen, &Moment) -> Option<i128> + 'static,
    ) -> Worded<How> {
        (words.into(), Box::new(move |seen, at| (score(seen, at)? == seen.got).then_some(SCORES)))
    }
    fn sum(words: &str, sum: impl Fn(&Moment) -> i128 + 'static) -> Worded<How> {
        exactly(&format!(", but the sum {words}"), move |_, at| Some(sum(at) * at.drawn))
    }
    fn times(words: &str, factor: fn(&Seen, u32) -> Option<i128>) -> Worded<How> {
        let words = format!(", but multiplies the sum by {words}");
        exactly(&words, move |seen, at| Some(at.unmarked() * factor(seen, at.turn)?))
    }
    fn multiple(words: &str, of: fn(&Moment, i128) -> Option<i128>) -> Worded<How> {
        // Any answer is a product, and so has more divisors than most numbers.
        let odds = move |seen: &Seen, at: &Moment| {
            let factor = of(at, seen.got)?;
            (seen.got.checked_rem(factor)? == 0).then_some(factor.min(100) as f64 / 4.0)
        };
        (words.into(), Box::new(odds))
    }
    let score = |at: &Moment| at.unmarked() * at.drawn;
    let marks = |at: &Moment| i128::from(at.marks.count_ones());
    let mut all = vec![
        exactly("", move |_, at| Some(score(at))),
        exactly(", but does not multiply the sum", |_, at| Some(at.unmarked())),
        exactly(", but adds the number drawn to the sum", |_, at| Some(at.unmarked() + at.drawn)),
        exactly(", but gives just the number drawn", |_, at| Some(at.drawn)),
        exactly(", but 1 too high", move |_, at| Some(score(at) + 1)),
        exactly(", but 1 too low", move |_, at| Some(score(at) - 1)),
        exactly(", but with a minus sign", move |_, at| Some(-score(at))),
        times("the draw before", |seen, turn| seen.drawn_on(turn - 1)),
        times("the draw after", |seen, turn| seen.drawn_on(turn + 1)),
        times("the first draw of the game", |seen, _| seen.drawn_on(1)),
        times("the final draw of the game", |seen, _| {
            seen.drawn_on(seen.game.draws().len() as u32)
        }),
        times("the number that wins part 1", |seen, _| seen.drawn_on(seen.order[0].turn())),
        times("the count of draws", |_, turn| Some(turn.into())),
        times("the draw's index, counted from 0", |_, turn| Some((turn - 1).into())),
        sum("is of the whole board", |at| at.sum(!0)),
        sum("is of the marked numbers", |at| at.sum(at.marks)),
        sum("is a count of the unmarked cells", move |at| 25 - marks(at)),
        sum("holds the number just drawn", |at| at.unmarked() + at.drawn),
        sum("holds every number twice", |at| 2 * at.unmarked()),
        sum("is 1 too high", |at| at.unmarked() + 1),
        sum("is 1 too low", |at| at.unmarked() - 1),
        sum("has rows and columns swapped in its marks", |at| {
            at.sum(!cells_where(|place| at.marks >> (place % 5 * 5 + place / 5) & 1 == 1))
        }),
        sum("wraps round at 256", |at| at.unmarked() % 256),
        sum("takes the marked numbers as negative", |at| at.unmarked() - at.sum(at.marks)),
    ];
    all.extend([-1, 1, 100].map(|mark| {
        sum(&format!("takes each marked cell as {mark}"), move |at| {
            at.unmarked() + mark * marks(at)
        })
    }));
    for (words, cells) in parts_of_a_board() {
        let mut add = |words: String, summed: fn(u32, u32) -> u32| {
            let cells = cells.clone();
            all.push(sum(&words, move |at| at.sum(summed(!at.marks, cells(at)))));
        };
        add(format!("lacks {words}"), |unmarked, cells| unmarked & !cells);
        add(format!("holds {words}, marked or not"), |unmarked, cells| unmarked | cells);
        add(format!("is only of {words}"), |unmarked, cells| unmarked & cells);
    }
    all.extend([
        multiple(", with the number then drawn but too small a sum", |at, got| {
            (got < at.unmarked() * at.drawn).then_some(at.drawn)
        }),
        multiple(", with the number then drawn but too large a sum", |at, got| {
            (got > at.unmarked() * at.drawn).then_some(at.drawn)
        }),
        multiple(", with the number then drawn but another sum", |at, _| Some(at.drawn)),
        multiple(", with its sum but another multiplier", |at, _| Some(at.unmarked())),
    ]);
    all
}

/// Some cells of a board, as a bit each.
type Cells = Rc<dyn Fn(&Moment) -> u32>;

/// What a wrong bound, index or comparison singles out.
fn parts_of_a_board() -> Vec<(String, Cells)> {
    fn part(words: impl ToString, cells: impl Fn(&Moment) -> u32 + 'static) -> (String, Cells) {
        (words.to_string(), Rc::new(cells))
    }
    let fixed = |words: String, cells: u32| part(words, move |_| cells);
    let of_line = |line| Size::PUZZLE.places(line).map(|place| 1 << place).sum::<u32>();
    let lines: Vec<u32> = Size::PUZZLE.lines(false).map(of_line).collect();
    let just_drawn = |at: &Moment, place: usize| i128::from(at.numbers[place]) == at.drawn;
    let mut all = vec![
        fixed("the top left cell".into(), 1),
        fixed("the bottom right cell".into(), 1 << 24),
        part("the one-digit numbers", |at| cells_where(|place| at.numbers[place] < 10)),
        part("each full line", move |at| {
            lines.iter().filter(|&line| line & !at.marks == 0).fold(0, |all, line| all | line)
        }),
        part("the column of the number just drawn", move |at| {
            cells_where(|place| (0..5).any(|row| just_drawn(at, 5 * row + place % 5)))
        }),
    ];
    all.extend(Size::PUZZLE.lines(true).map(|line| fixed(line.to_string(), of_line(line))));
    all.extend([1, 5].map(|edge| {
        let cells = of_line(Line::Row(edge)) | of_line(Line::Column(edge));
        fixed(format!("row {edge} and column {edge}"), cells)
    }));
    all
}

fn cells_where(holds: impl Fn(usize) -> bool) -> u32 {
    (0..25).map(|place| u32::from(holds(place)) << place).sum()
}
