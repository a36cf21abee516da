//! Finds what sets the games that a solver gets wrong apart from those that it gets right.

use super::share;
use crate::debug::case::Case;
use crate::debug::cause::listed;
use crate::debug::inquiry::SMALL;
use crate::{Board, Game, Line, Part, Size};

/// The least G statistic, which luck reaches about once in a million tries.
const CONVINCING: f64 = 24.0;
/// That test means little with fewer games on either side.
const FEWEST: usize = 5;

/// Whether a game has it, given the board that decides the part.
type Trait = fn(&Game, Board) -> bool;

/// Each completes "a game in which ...".
const TRAITS: &[(&str, Trait)] = &[
    ("the winner wins by a row alone", |_, it| {
        it.lines().iter().all(|l| matches!(l, Line::Row(_)))
    }),
    ("the winner wins by a column alone", |_, it| {
        !it.lines().iter().any(|l| matches!(l, Line::Row(_)))
    }),
    ("the winner completes a row and a column at once", |_, it| it.lines().len() > 1),
    ("the winner is the first board in the file", |_, it| it.index() == 1),
    ("the winner is the last board in the file", |game, it| it.index() == game.outcome().boards()),
    ("the winner is at an odd place in the file", |_, it| it.index() % 2 == 1),
    ("the first winner stands before the last in the file", |game, _| {
        game.outcome().first().map(|win| win.board()) < game.outcome().last().map(|win| win.board())
    }),
    ("the winner holds 0", |_, it| it.numbers().contains(&0)),
    ("the winner holds an unmarked 0", |_, it| {
        it.cells().iter().any(|cell| cell.number == 0 && cell.marked_on.is_none())
    }),
    ("the winner holds a marked 0", |_, it| {
        it.cells().iter().any(|cell| cell.number == 0 && cell.marked_on.is_some())
    }),
    ("0 is on the winning line", |_, it| it.cells().iter().any(|c| c.on_line && c.number == 0)),
    ("a one-digit number is on the winning line", |_, it| {
        it.cells().iter().any(|cell| cell.on_line && cell.number < 10)
    }),
    ("a row of the winner starts with a one-digit number", |_, it| {
        it.numbers().iter().step_by(5).any(|&number| number < 10)
    }),
    ("the winner holds the first number drawn", |game, it| it.numbers().contains(&game.draws()[0])),
    ("the winner holds one of the first five numbers drawn", |game, it| {
        game.draws().iter().take(5).any(|number| it.numbers().contains(number))
    }),
    ("the right answer is above 32767", |_, it| it.score() > 32767),
    ("the right answer is above 65535", |_, it| it.score() > 65535),
    ("the file's last number has one digit", |game, _| game.cells.last() < Some(&10)),
    ("the last winner but one completes a row and a column at once", |game, _| {
        runners_up(game).iter().any(|board| board.lines().len() > 1)
    }),
    ("the last winner but one wins on 0", |game, _| {
        runners_up(game).iter().any(|board| board.just_drawn() == Some(0))
    }),
    ("the file's first number has one digit", |game, _| game.cells[0] < 10),
    ("the last board starts with a one-digit number", |game, _| {
        game.cells[game.cells.len() - 25] < 10
    }),
    ("another board has the winner's score", |game, it| {
        game.boards().filter(|other| other.score() == it.score()).count() > 1
    }),
    ("boards tie for last but one", |game, _| runners_up(game).len() > 1),
    ("another board wins one turn before the winner", |game, it| {
        game.boards().any(|other| other.turn() + 1 == it.turn())
    }),
    ("there are 100 boards", |game, _| game.outcome().boards() > SMALL as u64),
    ("two boards win on one turn", |game, _| {
        let ranking = game.ranking();
        ranking.wins().any(|win| ranking.tied(win) > 0)
    }),
];

fn runners_up(game: &Game) -> Vec<Board<'_>> {
    let last = game.outcome().last().map(|win| win.turn());
    let turn = game.boards().map(Board::turn).filter(|&turn| Some(turn) < last).max();
    game.boards().filter(|board| Some(board.turn()) == turn).collect()
}

/// The trait that best parts the wrong answers to a part from the right ones, as a sentence.
pub(super) fn best(cases: &[&Case], part: Part) -> Option<String> {
    let games = cases.iter().filter_map(|case| {
        Some((&case.game, case.game.outcome().winner(part)?, case.is_wrong(part)))
    });
    let games: Vec<_> = games.collect();
    let split = |words: &str, has: &dyn Fn(&Game, Board) -> bool| {
        let mut counts = [[0; 2]; 2];
        for &(game, winner, is_wrong) in &games {
            counts[usize::from(has(game, winner))][usize::from(is_wrong)] += 1;
        }
        (words.to_owned(), counts)
    };
    let mut splits: Vec<_> = TRAITS.iter().map(|(words, has)| split(words, has)).collect();

    // These are chosen to fit, so they count only if they never once worked.
    let never_right = |line: &Line| {
        let mut won_by_it = games.iter().filter(|(_, winner, _)| winner.lines() == [*line]);
        won_by_it.clone().count() > 2 && won_by_it.all(|&(.., is_wrong)| is_wrong)
    };
    let lines: Vec<_> = Size::PUZZLE.lines(false).filter(never_right).collect();
    let words = format!("the winner wins by {}", listed(&lines, "or"));
    splits.push(split(&words, &|_, winner| winner.lines().iter().all(|line| lines.contains(line))));

    let strength = |(_, counts): &(String, [[usize; 2]; 2])| g_statistic(*counts);
    splits.retain(|(_, counts)| counts.iter().all(|[right, wrong]| right + wrong >= FEWEST));
    splits.retain(|it| strength(it) >= CONVINCING);
    let (words, [without, with]) =
        splits.into_iter().min_by(|a, b| strength(b).total_cmp(&strength(a)))?;
    let winner = if part == Part::One { "the first winner" } else { "the last winner" };
    let words = words.replace("the winner", winner);
    let of = |some, [right, wrong]: [usize; 2]| share(some, right + wrong);
    let others = format!("{} in which that is not so", of(without[1], without));
    Some(match with[1] * without[0] > with[0] * without[1] {
        true => format!("It is wrong on {} in which {words}, and on {others}.", of(with[1], with)),
        false => {
            format!("It is right on {} in which {words}, and wrong on {others}.", of(with[0], with))
        }
    })
}

/// Twice the logarithm of how much likelier the counts are if the trait matters.
fn g_statistic([[a, b], [c, d]]: [[usize; 2]; 2]) -> f64 {
    let sum =
        |counts: &[usize]| counts.iter().map(|&n| n as f64 * (n.max(1) as f64).ln()).sum::<f64>();
    2.0 * (sum(&[a, b, c, d, a + b + c + d]) - sum(&[a + b, c + d, a + c, b + d]))
}
