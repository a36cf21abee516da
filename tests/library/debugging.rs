//! The test games, and the naming of known mistakes in solvers that are functions.

use crate::diagnosing::ids;
use crate::generating::assert_guarantees;
use crate::{buggy, oracle};
use squid_bingo::debug::{Check, Failure, Mistake, Realism};
use squid_bingo::{Board, Game, Line, Part};
use std::collections::HashSet;
use std::convert::Infallible;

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
pub fn check(check: Check, solver: impl Fn(&Game, Part) -> Option<i128>) -> Option<Failure> {
    let (mut runs, mut latest) = (0, None);
    let Ok(failure) = check.run(|game, part| {
        runs += usize::from(latest.replace(game.clone()).as_ref() != Some(game));
        Ok::<_, Infallible>(solver(game, part))
    });
    assert!(runs <= if failure.is_some() { 250 } else { 57 }, "{runs} runs");
    failure
}

pub fn right(game: &Game, part: Part) -> Option<i128> {
    Some(game.outcome().winner(part)?.score() as i128)
}

#[test]
fn a_right_solver_passes_even_strictly() {
    assert!(check(Check::new(1).strict(true), right).is_none());
}

pub fn with_bugs(bugs: &[&str], game: &Game, part: Part) -> Option<i128> {
    let played = buggy::play(&game.to_string(), bugs);
    [played.scores.first().copied(), played.last][part as usize].map(i128::from)
}

fn check_bugs(seed: u64, bugs: &[&str]) -> Failure {
    check(Check::new(seed), |game, part| with_bugs(bugs, game, part)).unwrap()
}

#[track_caller]
pub fn assert_named(failure: &Failure, expected: &[&str]) {
    assert_eq!(ids(&failure.causes), expected, "{failure}");
    assert!(failure.causes.iter().all(|cause| cause.certain), "{failure}");
    assert!(failure.game.outcome().boards() <= 4, "{failure}");
    assert_guarantees(&oracle::Game::parse(&failure.game.to_string()));
}

#[test]
fn each_mistake_is_named_alone_on_a_small_fair_game() {
    // The command's tests name each one again, on the usual seed.
    for (seed, mistake) in (2..).zip(Mistake::all()) {
        let failure = check_bugs(seed, &[mistake.id()]);
        assert_named(&failure, &[mistake.id()]);
        assert_eq!(failure.mistakes, [mistake]);
    }
}

/// The common mistakes, by the stage of `Model` that they change.
pub const STAGES: [&[&str]; 6] = [
    // Read
    &["last-board-dropped", "last-board-loses-columns", "first-board-scored", "last-board-scored"],
    // Mark
    &[
        "zero-as-mark",
        "zero-never-marked",
        "batches-of-five",
        "late-first-check",
        "marks-shared",
        "draws-used-up",
    ],
    // Lines
    &["diagonals", "rows-only", "columns-only", "row-stride", "line-missed"],
    // Retire
    &[
        "one-winner-per-draw",
        "stop-at-winner",
        "remove-while-iterating",
        "remove-skips-check",
        "winners-keep-playing",
        "lines-counted",
        "double-win-counted",
    ],
    // Pick
    &["last-scored-early", "next-to-last-scored", "winner-marked-afterwards", "last-gets-one-draw"],
    // Score
    &[
        "fixed-multiplier",
        "marks-in-the-sum",
        "winning-number-unmarked",
        "sum-of-marked",
        "overflow-u16",
        "overflow-i16",
    ],
];

/// Whether the first leaves nothing of the second to be seen.
fn hides(one: &str, other: &str) -> bool {
    let has_one_kind_of_line = ["rows-only", "columns-only"].contains(&one);
    let has_one_board = one.ends_with("-board-scored");
    has_one_board
        && (other == "late-first-check" || STAGES[3].contains(&other) || STAGES[4].contains(&other))
        || has_one_kind_of_line && (other == "double-win-counted" || STAGES[0].contains(&other))
        || one == "rows-only" && other == "marks-shared"
        || one == "marks-shared" && STAGES[3].contains(&other)
        || STAGES[4].contains(&one) && STAGES[3].contains(&other)
}

#[test]
fn random_pairs_from_different_stages_are_named() {
    let mut random = fastrand::Rng::with_seed(4);
    for seed in 0..30 {
        let stages = random.choose_multiple(STAGES, 2);
        let mut pair = [0, 1].map(|index| *random.choice(stages[index]).unwrap());
        pair.sort_by_key(|id| Mistake::all().iter().position(|mistake| mistake.id() == *id));
        if !hides(pair[0], pair[1]) && !hides(pair[1], pair[0]) {
            assert_named(&check_bugs(seed, &pair), &[&pair.join("+")]);
        }
    }
}

#[test]
fn three_mistakes_are_named_at_once() {
    let failure = check_bugs(1, &["rows-only", "last-board-dropped", "sum-of-marked"]);
    assert_named(&failure, &["rows-only+last-board-dropped+sum-of-marked"]);
    assert!(failure.mistakes.is_empty());
}

#[test]
fn a_rare_mistake_is_named_beside_a_common_one() {
    let failure = check_bugs(1, &["sum-of-marked", "column-of-four"]);
    assert_named(&failure, &["sum-of-marked+column-of-four"]);
}

#[test]
fn a_solver_left_waiting_on_100_boards_is_explained_on_few() {
    let failure = check_bugs(1, &["one-winner-per-draw", "waits-for-all"]);
    assert_named(&failure, &["one-winner-per-draw"]);
}

#[test]
fn ties_may_be_broken_either_way() {
    for id in ["rows-only", "batches-of-five", "stop-at-winner"] {
        assert_named(&check_bugs(1, &[id, "backwards"]), &[id]);
    }
}

#[test]
fn the_missed_lines_are_named() {
    assert_eq!(
        check_bugs(1, &["line-missed"]).causes[0].missed_lines,
        [Line::Row(5), Line::Column(5)]
    );
}

#[test]
fn a_last_board_without_columns_fails_part_1_alone() {
    for seed in 0..4 {
        let solver = |game: &Game, part| with_bugs(&["last-board-loses-columns"], game, part);
        assert_named(
            &check(Check::new(seed).part(Part::One), solver).unwrap(),
            &["last-board-loses-columns"],
        );
    }
}

#[test]
fn each_part_may_have_its_own_mistake() {
    let solver =
        |game: &Game, part| with_bugs(&[["diagonals", "rows-only"][part as usize]], game, part);
    let failure = check(Check::new(1), solver).unwrap();
    assert_named(&failure, &["diagonals", "rows-only"]);
    assert_eq!([failure.causes[0].part, failure.causes[1].part], Part::BOTH.map(Some));
}

#[test]
fn a_solver_that_goes_by_the_order_of_the_file_is_told_so() {
    let solver = |game: &Game, part| {
        let index = if part == Part::One { 1 } else { game.outcome().boards() };
        Some(game.board(index)?.score() as i128)
    };
    let failure = check(Check::new(1), solver).unwrap();
    assert_named(&failure, &["first-board-scored", "last-board-scored"]);
}

#[test]
fn a_solver_whose_boards_all_win_at_once_gets_no_false_name() {
    let solver = |game: &Game, _| Some(game.boards().last()?.after(1).score() as i128);
    let failure = check(Check::new(1).part(Part::Two), solver).unwrap();
    assert!(failure.causes.iter().all(|cause| !cause.certain), "{failure}");
}

#[test]
fn the_less_usual_forms_of_a_mistake_are_named() {
    fn score(sum: u64, draw: u32) -> Option<i128> {
        Some(i128::from(sum) * i128::from(draw))
    }
    fn only_one_left(game: &Game) -> Option<Board<'_>> {
        let last = game.outcome().winner(Part::Two)?;
        let others = game.boards().filter(|board| board.index() != last.index());
        Some(last.after(others.map(|board| board.turn()).max()?))
    }
    /// Each board that has won is counted again on every draw.
    fn counted_up_to(game: &Game, count: usize) -> Option<i128> {
        let mut wins = Vec::new();
        for turn in 1..=game.draws().len() as u32 {
            let boards = game.boards().map(|board| board.after(turn));
            wins.extend(boards.filter(|board| !board.lines().is_empty()));
        }
        wins.truncate(count);
        Some(wins.last()?.score() as i128)
    }
    type Solver = fn(&Game) -> Option<i128>;
    let solvers: [(Part, &str, Solver); 7] = [
        (Part::Two, "winners-keep-playing", |game| counted_up_to(game, game.boards().count())),
        (Part::Two, "winners-keep-playing", |game| counted_up_to(game, 100)),
        (Part::One, "last-board-scored", |game| {
            let turn = game.outcome().first()?.turn();
            Some(game.boards().last()?.after(turn).score() as i128)
        }),
        (Part::One, "winner-marked-afterwards", |game| {
            let (winner, end) = (game.outcome().winner(Part::One)?, game.outcome().last()?.turn());
            score(winner.after(end).unmarked_sum(), winner.just_drawn()?)
        }),
        (Part::Two, "last-scored-early", |game| {
            let board = only_one_left(game)?;
            score(board.unmarked_sum(), game.draws()[board.turn() as usize])
        }),
        (Part::Two, "last-scored-early", |game| {
            let board = only_one_left(game)?;
            let mut drawn = game.draws()[..board.turn() as usize].iter();
            score(board.unmarked_sum(), *drawn.rfind(|draw| board.numbers().contains(draw))?)
        }),
        // The final draw keeps its newline, and so matches no cell.
        (Part::Two, "winner-marked-afterwards", |game| {
            let winner = game.outcome().winner(Part::Two)?;
            score(winner.after(game.draws().len() as u32 - 1).unmarked_sum(), winner.just_drawn()?)
        }),
    ];
    for (part, id, solver) in solvers {
        assert_named(&check(Check::new(1).part(part), |game, _| solver(game)).unwrap(), &[id]);
    }
}

#[test]
fn a_first_winner_that_is_scored_when_the_game_is_over_has_two_mistakes() {
    let solver = |game: &Game, part| {
        let last = game.outcome().winner(Part::Two)?;
        Some(game.outcome().winner(part)?.after(last.turn()).score() as i128)
    };
    let failure = check(Check::new(1), solver).unwrap();
    assert_named(&failure, &["winner-marked-afterwards+later-draw-multiplied"]);
}

#[test]
fn any_fixed_multiplier_is_stated() {
    let solver = |game: &Game, part| {
        Some(i128::from(game.outcome().winner(part)?.unmarked_sum()) * [37, 13][part as usize])
    };
    let failure = check(Check::new(1), solver).unwrap();
    assert_named(&failure, &["fixed-multiplier", "fixed-multiplier"]);
    let text = failure.to_string();
    assert!(text.contains("multiplies by 37") && text.contains("multiplies by 13"), "{text}");
}

#[test]
fn a_solver_that_gives_up_where_the_draws_run_out_is_named_like_one_that_answers_0() {
    for id in STAGES.concat() {
        let names = [None, Some(0)].map(|at_the_end| {
            let solver =
                |game: &Game, part| with_bugs(&[id, "waits-for-all"], game, part).or(at_the_end);
            let failure = check(Check::new(1).part(Part::Two), solver);
            let causes = failure.into_iter().flat_map(|it| it.causes);
            ids(&Vec::from_iter(causes.filter(|cause| cause.certain)))
        });
        assert_eq!(names[0], names[1], "{id}");
    }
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
fn a_small_game_is_not_shown_where_it_fails_just_for_being_small() {
    let failure = check(Check::new(1).part(Part::One), |game, part| {
        let is_seen = game.outcome().boards() == 100 && game.outcome().first()?.board() > 1;
        right(game, part).filter(|_| is_seen).or(Some(0))
    });
    assert_eq!(failure.unwrap().game.outcome().boards(), 100);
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

#[test]
fn some_game_has_zero_in_each_corner_and_some_a_first_winner_with_one_line() {
    for seed in 0..8 {
        let games: Vec<_> = Check::new(seed).games().collect();
        for (part, corner) in Part::BOTH.into_iter().flat_map(|part| [(part, 0), (part, 24)]) {
            let wins_with_zero = |game: &Game| {
                let cell = game.outcome().winner(part).unwrap().cells()[corner];
                cell.number == 0 && cell.on_line
            };
            assert!(games.iter().any(wins_with_zero), "seed {seed}, part {part}, cell {corner}");
        }
        let wins_once = |game: &Game| {
            let [first, last] = Part::BOTH.map(|part| game.outcome().winner(part).unwrap());
            first.after(last.turn()).lines().len() == 1
        };
        assert!(games.iter().any(wins_once), "seed {seed}");
    }
}
