//! The mistakes, diagnosis, and the check on solvers that are functions.

use crate::generating::assert_guarantees;
use crate::{EXAMPLE, oracle};
use squid_bingo::debug::{Check, Failure, Lead, Mistake, Realism, diagnose};
use squid_bingo::{Game, Generator, Line, Part};
use std::collections::HashSet;
use std::convert::Infallible;

const DOC: &str = include_str!("../../docs/mistakes.md");

/// So the values in the manual are the tests of the simulation, too.
#[test]
fn the_manual_lists_exactly_the_mistakes_with_their_answers_to_the_example() {
    let game: Game = EXAMPLE.parse().unwrap();
    let row = |mistake: &'static Mistake| {
        let [one, two] = Part::BOTH.map(|part| mistake.play(&game, part).unwrap().answer);
        format!("| `{}` | {} | {} | {one}, {two} |", mistake.id(), mistake.does(), mistake.fix())
    };
    let listed: Vec<_> = DOC.lines().filter(|line| line.starts_with("| `")).collect();
    assert_eq!(listed, Mistake::all().iter().map(row).collect::<Vec<_>>());
}

#[test]
fn a_diagnosis_says_where_the_program_goes_astray() {
    let game: Game = EXAMPLE.parse().unwrap();
    let slips = |part, answer| -> Vec<_> {
        let findings = diagnose(&game, part, answer).unwrap().findings;
        findings.iter().map(|f| (f.mistake.id(), f.slip.board, f.slip.turn)).collect()
    };
    assert_eq!(slips(Part::One, 494), [("diagonals", 3, 8)]);
    assert_eq!(slips(Part::One, 2192), [("last-board-dropped", 3, 12)]);
    assert_eq!(slips(Part::Two, 2576), [("last-scored-early", 2, 14)]);
    assert_eq!(
        slips(Part::Two, 1272),
        [("stop-at-winner", 2, 14), ("remove-while-iterating", 2, 14)]
    );
    assert_eq!(slips(Part::Two, 1924), []);
}

#[test]
fn where_no_mistake_fits_it_looks_further() {
    let game: Game = EXAMPLE.parse().unwrap();
    let leads = |part, answer| diagnose(&game, part, answer).unwrap().leads;
    assert_eq!(leads(Part::Two, 4512)[0], Lead::OtherPart);
    assert_eq!(leads(Part::One, 188), [Lead::UnmarkedSum]);
    assert_eq!(
        leads(Part::One, 1780)[0].to_string(),
        "the score of board 3 at turn 13, 1 turn after it won"
    );
    assert!(matches!(leads(Part::One, 188 * 26)[..], [Lead::OtherNumber { turn: 26, .. }]));
    assert_eq!(leads(Part::One, 176 * 24), [Lead::OtherSum]);
    assert_eq!(leads(Part::One, -7), []);
    let large = Generator::new(1).boards(100_001).game().unwrap();
    assert_eq!(diagnose(&large, Part::One, 1).unwrap_err().kind(), squid_bingo::ErrorKind::Limit);
}

#[test]
fn the_test_games_keep_the_guarantees_and_reach_every_corner() {
    for seed in 0..8 {
        let (mut lines, mut boards, mut turns) = (HashSet::new(), HashSet::new(), HashSet::new());
        for game in Check::new(seed).games() {
            let (first, last, sharing) = assert_guarantees(&oracle::Game::parse(&game.to_string()));
            assert!(sharing <= 40 && game.outcome().boards() == 100);
            turns.extend([first, last]);
            for part in Part::BOTH {
                let winner = game.outcome().winner(part).unwrap();
                lines.insert((part, winner.lines()));
                boards.insert((part, winner.index()));
            }
        }
        for part in Part::BOTH {
            let mut each_line = (1..=5).flat_map(|index| [Line::Row(index), Line::Column(index)]);
            assert!(each_line.all(|line| lines.contains(&(part, vec![line]))));
            assert!(boards.contains(&(part, 1)) && boards.contains(&(part, 100)));
        }
        assert!(turns.contains(&5) && turns.contains(&96));
    }
}

/// Also holds the check to its budget of runs.
fn check(check: Check, solver: impl Fn(&Game, Part) -> Option<i128>) -> Option<Failure> {
    let mut runs = 0;
    let Ok(failure) = check.run(|game, part| {
        runs += usize::from(part == Part::Two);
        Ok::<_, Infallible>(solver(game, part))
    });
    assert!(runs <= if failure.is_some() { 340 } else { 49 }, "{runs} runs");
    failure
}

fn right(game: &Game, part: Part) -> Option<i128> {
    Some(game.outcome().winner(part)?.score() as i128)
}

#[test]
fn a_right_solver_passes_even_strictly() {
    assert!(check(Check::new(1).strict(true), right).is_none());
}

#[test]
fn each_mistake_is_named_alone_on_a_small_fair_game_whatever_the_seed() {
    for (seed, mistake) in (0..3).flat_map(|seed| Mistake::all().iter().map(move |m| (seed, m))) {
        let failure =
            check(Check::new(seed), |game, part| Some(mistake.play(game, part)?.answer)).unwrap();
        assert_eq!(format!("{:?}", failure.mistakes), format!("[{mistake:?}]"), "seed {seed}");
        assert!(failure.game.outcome().boards() <= 4, "{mistake:?}, seed {seed}");
        assert_guarantees(&oracle::Game::parse(&failure.game.to_string()));
    }
}

#[test]
fn mistakes_that_are_not_listed_are_caught_shown_small_and_not_named() {
    fn without(
        game: &Game,
        ignored: impl Fn(&squid_bingo::Board) -> bool,
        part: Part,
    ) -> Option<i128> {
        let mut boards: Vec<_> = game.boards().filter(|board| !ignored(board)).collect();
        boards.sort_by_key(|board| board.turn());
        Some(if part == Part::One { boards.first() } else { boards.last() }?.score() as i128)
    }
    let solvers: [fn(&Game, Part) -> Option<i128>; 5] = [
        |game, part| Some(right(game, part)? + 1),
        |game, part| without(game, |board| board.index() == 1, part),
        |game, part| without(game, |board| board.lines() == [Line::Column(5)], part),
        |game, part| without(game, |board| board.lines().len() == 2, part),
        // It is one turn late whenever neighbours have just won together.
        |game, part| {
            let winner = game.outcome().winner(part)?;
            let turns: Vec<_> = game.boards().map(|board| board.turn() + 1).collect();
            let late = turns.windows(2).any(|pair| pair == [winner.turn(); 2]);
            Some(winner.after(winner.turn() + u32::from(late)).score() as i128 + i128::from(late))
        },
    ];
    for (index, solver) in solvers.into_iter().enumerate() {
        let failure = check(Check::new(1), solver).unwrap();
        assert!(
            failure.mistakes.is_empty() && failure.game.outcome().boards() <= 4,
            "solver {index}"
        );
        assert_ne!(solver(&failure.game, failure.part), right(&failure.game, failure.part));
    }
}

#[test]
fn a_solver_that_files_winners_by_score_is_caught() {
    let solver = |game: &Game, part| {
        let mut seen = HashSet::new();
        let ranking = game.ranking();
        let mut scores = ranking.wins().map(|win| win.score() as i128).filter(|&s| seen.insert(s));
        if part == Part::One { scores.next() } else { scores.last() }
    };
    let failure = check(Check::new(1), solver).unwrap();
    assert!(failure.game.outcome().boards() <= 4);
}

#[test]
fn a_solver_that_needs_100_boards_keeps_its_large_game() {
    let rows_only = Mistake::all().iter().find(|mistake| mistake.id() == "rows-only").unwrap();
    for rubbish in [None, Some(0), Some(123_457)] {
        let failure = check(Check::new(1), |game, part| match game.outcome().boards() {
            100 => Some(rows_only.play(game, part)?.answer),
            _ => rubbish,
        });
        let failure = failure.unwrap();
        assert_eq!((failure.game.outcome().boards(), failure.mistakes[0].id()), (100, "rows-only"));
    }
}

#[test]
fn a_failure_says_how_realistic_it_is() {
    let starts_late = |game: &Game, part| {
        right(game, part).filter(|_| game.outcome().first().unwrap().turn() > 5)
    };
    assert_eq!(check(Check::new(1), starts_late).unwrap().realism, Realism::Extreme);
    let zero_is_no_answer = |game: &Game, part| right(game, part).filter(|&score| score != 0);
    assert!(check(Check::new(1), zero_is_no_answer).is_none());
    assert_eq!(
        check(Check::new(1).strict(true), zero_is_no_answer).unwrap().realism,
        Realism::Strict
    );
}
