//! The games that a solver is tested on, each aimed at somewhere that solvers go wrong.

use super::draft::{Draft, TURNS, cut_short, game_of};
use crate::Part::{One, Two};
use crate::generate::Random;
use crate::{Game, Line, Part, Size};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// How like a real puzzle input a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Realism {
    /// It could be somebody's input.
    Real,
    /// It keeps what real inputs guarantee, but is unlikely to be one.
    Extreme,
    /// It breaks a guarantee, so only a strict check has it.
    Strict,
}

#[derive(Clone)]
pub(super) struct Aim {
    /// Completes "a game in which ...".
    pub what: String,
    /// Where to look in a solver that fails only such games.
    pub look: &'static str,
    pub realism: Realism,
    wins: [RangeInclusive<u32>; 2],
    arrange: Rc<dyn Fn(&mut Draft)>,
    /// Makes the game, and is free to break what real inputs guarantee.
    finish: fn(Draft) -> Game,
}

impl Aim {
    fn new(what: impl Into<String>, arrange: impl Fn(&mut Draft) + 'static) -> Self {
        let (what, arrange) = (what.into(), Rc::new(arrange));
        Self {
            what,
            look: "",
            realism: Realism::Real,
            wins: Draft::REAL_WINS,
            arrange,
            finish: |draft| draft.game(),
        }
    }

    fn extreme(self) -> Self {
        Self { realism: Realism::Extreme, ..self }
    }

    fn won_on(self, first: u32, last: u32) -> Self {
        Self { wins: [first..=first, last..=last], ..self }
    }

    fn strict(what: &str, finish: fn(Draft) -> Game) -> Self {
        Self { realism: Realism::Strict, finish, ..Self::new(what, |_| ()) }
    }

    pub fn game(&self, random: &mut Random, boards: usize) -> Game {
        self.game_won_on(random, boards, &self.wins)
    }

    /// A game that is over in few draws, unless the aim is at its turns.
    pub fn short_game(&self, random: &mut Random, boards: usize) -> Game {
        let wins = if self.wins == Draft::REAL_WINS { &[10..=14, 20..=26] } else { &self.wins };
        self.game_won_on(random, boards, wins)
    }

    fn game_won_on(
        &self,
        random: &mut Random,
        boards: usize,
        wins: &[RangeInclusive<u32>; 2],
    ) -> Game {
        loop {
            let mut draft = Draft::new(random.next(), boards, wins.clone());
            (self.arrange)(&mut draft);
            if draft.is_fair() {
                return (self.finish)(draft);
            }
        }
    }
}

/// The first so many aims arrange nothing.
pub(super) const PLAIN_GAMES: usize = 5;

/// Ordinary games come first, extreme ones after all that are like real inputs.
pub(super) fn all(strict: bool) -> Vec<Aim> {
    let mut aims: Vec<_> =
        (0..PLAIN_GAMES).map(|_| Aim::new("nothing was arranged", |_| ())).collect();
    let mut add =
        |group: &[Aim], look| aims.extend(group.iter().map(|aim| Aim { look, ..aim.clone() }));
    add(&lines(), "Look at the test for a full line, and at what happens when a board has two.");
    add(
        &places(),
        "Look at how the first and the last board are read, and at any test that takes index 0 for false.",
    );
    add(&neighbours(), "Look at what the loop over the boards does after it has found a winner.");
    add(&zeros(), "Look for a place where the number 0 is taken for a mark, or for false.");
    add(
        &near_misses(),
        "Look at which cells make a line, and at how the boards that have won are remembered.",
    );
    add(
        &endgames(),
        "Look at how it counts the boards that are left, and at any test that takes a score of 0 for false.",
    );
    add(
        &short_numbers(),
        "Look at how the text is trimmed and split. A one-digit number has an extra space before it.",
    );
    add(
        &extremes(),
        "Look for a limit that is typed in: a starting value, a size, or the type of a number.",
    );
    if strict {
        add(
            &broken_guarantees(),
            "Look at what it takes for granted about the draws and the winners.",
        );
    }
    aims
}

/// A game with low scores that most bugs leave alone.
/// Some need a close finish, which is usual among 100 boards and rare among few.
pub(super) fn harmless(zero_on: u32, is_close: bool) -> Aim {
    Aim::new("the scores are low", move |draft| {
        draft.crowd(Two, is_close.into(), true);
        draft.draw_on(0, zero_on);
        draft.draw_on(7, draft.turn(One));
        draft.draw_on(11, draft.turn(Two));
    })
}

/// Two boards, of which the first has its top row filled by the first five draws.
#[cfg(feature = "front-end")]
pub(crate) fn simplest_game(seed: u64) -> Game {
    let aim = Aim::new("the first five draws win", |draft| {
        draft.win_by(One, Line::Row(1));
        draft.move_to_start(One);
    });
    aim.won_on(5, 20).game(&mut Random::new(seed), 2)
}

fn zero_drawn_on(turn: u32) -> Aim {
    Aim::new(format!("0 is drawn on turn {turn}"), move |draft| draft.draw_on(0, turn))
}

fn lines() -> Vec<Aim> {
    let lines: Vec<Line> = Size::PUZZLE.lines(false).collect();
    let pairs = lines.iter().zip(lines.iter().cycle().skip(3));
    let each = pairs.map(|(&first, &last)| {
        Aim::new(format!("{first} wins first and {last} wins last"), move |draft| {
            draft.win_by(One, first);
            draft.win_by(Two, last);
        })
    });
    let twice = Aim::new("each winner completes a row and a column at once", |draft| {
        Part::BOTH.into_iter().for_each(|part| draft.win_twice(part));
    });
    let runner_up = "the last winner but one completes a row and a column at once";
    each.chain([twice, Aim::new(runner_up, Draft::runner_up_wins_twice)]).collect()
}

/// Either end of the file, by either kind of line, first and last.
fn places() -> [Aim; 4] {
    std::array::from_fn(|index| {
        let (start, end, a, b) =
            [(One, Two, "first", "last"), (Two, One, "last", "first")][index / 2];
        let (kind, line) = [("row", Line::Row(2)), ("column", Line::Column(4))][index % 2];
        let what = format!("the file's first board wins {a} and its last board {b}, by a {kind}");
        Aim::new(what, move |draft| {
            Part::BOTH.into_iter().for_each(|part| draft.win_by(part, line));
            draft.move_to_start(start);
            draft.move_to_end(end);
        })
    })
}

fn neighbours() -> [Aim; 6] {
    let crowds = [(Two, 1), (Two, 2), (One, 2)];
    std::array::from_fn(|index| {
        let ((part, count), after) = (crowds[index / 2], index % 2 == 1);
        let who = if count == 1 { "a board wins" } else { "neighbouring boards win together" };
        let when = if part == One { "after the first" } else { "before the last" };
        let what = format!("{who} one turn {when} winner, next to it in the file");
        Aim::new(what, move |draft| draft.crowd(part, count, after))
    })
}

fn zeros() -> [Aim; 8] {
    let in_corner = |corner, line, place| {
        let what = format!("0 is in the {corner} corner of both winners, and drawn late");
        Aim::new(what, move |draft| draft.zero_in_cell(line, place))
    };
    [
        in_corner("top left", Line::Row(1), 0),
        in_corner("bottom right", Line::Column(5), 24),
        Aim::new("0 is on the line that wins first", |draft| draft.zero_on_line(One)),
        Aim::new("0 is on the line that wins last", |draft| draft.zero_on_line(Two)),
        Aim::new("an unmarked 0 holds the first winner back", |draft| draft.zero_blocks(One)),
        Aim::new("an unmarked 0 holds the last winner back", |draft| draft.zero_blocks(Two)),
        zero_drawn_on(1),
        zero_drawn_on(TURNS),
    ]
}

fn near_misses() -> [Aim; 6] {
    let diagonal = |index| {
        let line = Line::Diagonal(index);
        Aim::new(format!("{line} of a board is marked before the first win"), move |draft| {
            draft.decoy(Size::PUZZLE.places(line));
        })
    };
    [
        diagonal(1),
        diagonal(2),
        Aim::new("five cells in a row are marked across two rows", |draft| draft.decoy(2..7)),
        Aim::new("an earlier winner has the last one's score", Draft::repeat_last_score),
        Aim::new("the first winner gets no second line until all have won", Draft::win_only_once),
        Aim::new("the winners win on 99 and 98", |draft| {
            draft.draw_on(99, draft.turn(One));
            draft.draw_on(98, draft.turn(Two));
        }),
    ]
}

fn endgames() -> [Aim; 4] {
    let won_on_zero = |side: &str| {
        let what =
            format!("the last winner but one wins on 0, and stands {side} the last in the file");
        let after = side == "after";
        Aim::new(what, move |draft| {
            draft.crowd(Two, 1, after);
            draft.draw_on(0, draft.turn(Two) - 1);
        })
    };
    [
        won_on_zero("before"),
        won_on_zero("after"),
        Aim::new("four neighbours win together one turn before the last winner", |draft| {
            draft.crowd(Two, 4, false);
        }),
        Aim::new("the last winner plays alone for five turns or more", Draft::leave_last_alone),
    ]
}

/// They are padded, and trimming the text or cutting off its end treats them differently.
fn short_numbers() -> [Aim; 2] {
    [(One, Two), (Two, One)].map(|(start, end)| {
        let what =
            format!("one-digit numbers at the two ends of the boards win parts {start} and {end}");
        Aim::new(what, move |draft| {
            draft.win_by(start, Line::Row(1));
            draft.win_by(end, Line::Column(5));
            draft.move_to_start(start);
            draft.move_to_end(end);
            draft.write_in_cell(start, 0, 3);
            draft.write_in_cell(end, 24, 8);
        })
    })
}

fn extremes() -> [Aim; 6] {
    let largest = |part| {
        Aim::new(format!("part {part} has the largest score"), move |draft| {
            draft.mark_little(part, Line::Row(1));
            draft.score_with(part, (0..100).rev());
        })
    };
    let plain = |what| Aim::new(what, |_| ());
    [
        plain("the wins come as early and as late as in any real input").won_on(12, 92),
        plain("the wins come on the earliest and the latest turn possible").won_on(5, 96).extreme(),
        largest(One).won_on(12, 80).extreme(),
        largest(Two).won_on(12, 80).extreme(),
        Aim::new("part 1 has a very small score", |draft| draft.score_with(One, 1..)).extreme(),
        Aim::new("part 2 has the smallest score", |draft| {
            draft.score_with(Two, [1, 0].into_iter().chain(2..));
        })
        .won_on(34, 96)
        .extreme(),
    ]
}

fn broken_guarantees() -> [Aim; 4] {
    fn won_on_zero(mut draft: Draft, part: Part) -> Game {
        draft.draw_on(0, draft.turn(part));
        draft.game()
    }
    [
        Aim::strict("some boards never win", |draft| {
            // The draws stop at an earlier win that is untied and not on 0, as the first one is.
            let game = draft.game();
            let ranking = game.ranking();
            let untied = ranking.wins().filter(|&win| ranking.tied(win) == 0 && win.number() != 0);
            let earlier = untied.map(|win| win.turn()).filter(|&turn| turn < draft.turn(Two));
            cut_short(game, earlier.last().unwrap_or(TURNS))
        }),
        Aim::strict("numbers are drawn twice", |draft| {
            let game = draft.game();
            let early = &game.draws()[..draft.turn(One) as usize - 1];
            game_of([early, game.draws()].concat(), game.cells)
        }),
        Aim::strict("the first winner scores 0", |draft| won_on_zero(draft, One)),
        Aim::strict("the last winner scores 0", |draft| won_on_zero(draft, Two)),
    ]
}
