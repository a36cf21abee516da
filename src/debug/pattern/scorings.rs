//! How a program may have scored a board.

use super::moments::WrongAnswer;
use super::{SCORES, Worded};
use crate::debug::moment::Moment;
use crate::{Line, Size};
use std::rc::Rc;

/// The odds against its fitting the answer by luck, if it does fit.
pub(super) type How = dyn Fn(&WrongAnswer, &Moment) -> Option<f64>;

/// The plain score is first.
pub(super) fn ways_to_score() -> Vec<Worded<How>> {
    fn exactly(
        words: &str,
        score: impl Fn(&WrongAnswer, &Moment) -> Option<i128> + 'static,
    ) -> Worded<How> {
        (
            words.into(),
            Box::new(move |answer, at| (score(answer, at)? == answer.got).then_some(SCORES)),
        )
    }
    fn sum(words: &str, sum: impl Fn(&Moment) -> i128 + 'static) -> Worded<How> {
        exactly(&format!(", but the sum {words}"), move |_, at| Some(sum(at) * at.drawn))
    }
    fn times(words: &str, factor: fn(&WrongAnswer, u32) -> Option<i128>) -> Worded<How> {
        let words = format!(", but multiplies the sum by {words}");
        exactly(&words, move |answer, at| Some(at.unmarked() * factor(answer, at.turn)?))
    }
    fn multiple(words: &str, of: fn(&Moment, i128) -> Option<i128>) -> Worded<How> {
        // Any answer is a product, and so has more divisors than most numbers.
        let odds = move |answer: &WrongAnswer, at: &Moment| {
            let factor = of(at, answer.got)?;
            (answer.got.checked_rem(factor)? == 0).then_some(factor.min(100) as f64 / 4.0)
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
        exactly(", but the sum holds the first number drawn", |answer, at| {
            Some((at.unmarked() + answer.drawn_on(1)?) * at.drawn)
        }),
        times("the draw before", |answer, turn| answer.drawn_on(turn - 1)),
        times("the draw after", |answer, turn| answer.drawn_on(turn + 1)),
        times("the first draw of the game", |answer, _| answer.drawn_on(1)),
        times("the final draw of the game", |answer, _| {
            answer.drawn_on(answer.game.draws().len() as u32)
        }),
        times("the number that wins part 1", |answer, _| answer.drawn_on(answer.order[0].turn())),
        times("the number that wins part 2", |answer, _| {
            answer.drawn_on(answer.order.last()?.turn())
        }),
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
        multiple(", but several times over", |at, _| Some(at.unmarked() * at.drawn)),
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
