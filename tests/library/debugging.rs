//! The check, on solvers that are functions.

use crate::diagnosing::ids;
use crate::generating::assert_guarantees;
use crate::{buggy, oracle};
use squid_bingo::debug::{Check, Failure, Mistake, Realism, assert_solves};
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
fn check(check: Check, solver: impl Fn(&Game, Part) -> Option<i128>) -> Option<Failure> {
    let (mut runs, mut latest) = (0, None);
    let Ok(failure) = check.run(|game, part| {
        runs += usize::from(latest.replace(game.clone()).as_ref() != Some(game));
        Ok::<_, Infallible>(solver(game, part))
    });
    assert!(runs <= if failure.is_some() { 250 } else { 57 }, "{runs} runs");
    failure
}

fn right(game: &Game, part: Part) -> Option<i128> {
    Some(game.outcome().winner(part)?.score() as i128)
}

#[test]
fn a_right_solver_passes_even_strictly() {
    assert!(check(Check::new(1).strict(true), right).is_none());
}

fn with_bugs(bugs: &[&str], game: &Game, part: Part) -> Option<i128> {
    let played = buggy::play(&game.to_string(), bugs);
    [played.scores.first().copied(), played.last][part as usize].map(i128::from)
}

fn check_bugs(seed: u64, bugs: &[&str]) -> Failure {
    check(Check::new(seed), |game, part| with_bugs(bugs, game, part)).unwrap()
}

#[track_caller]
fn assert_named(failure: &Failure, expected: &[&str]) {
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

/// The mistakes, by the stage of `Model` that they change.
const STAGES: [&[&str]; 6] = [
    // Read
    &["last-board-dropped", "last-board-loses-columns"],
    // Mark
    &["zero-as-mark", "zero-never-marked", "batches-of-five", "late-first-check", "marks-shared"],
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
    has_one_kind_of_line && (other == "double-win-counted" || STAGES[0].contains(&other))
        || one == "rows-only" && other == "marks-shared"
        || one == "marks-shared" && STAGES[3].contains(&other)
        || STAGES[4].contains(&one) && STAGES[3].contains(&other)
}

#[test]
fn random_pairs_from_different_stages_are_named() {
    assert_eq!(STAGES.concat().len(), Mistake::all().len());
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
fn a_crash_on_some_games_is_described_beside_the_mistake() {
    let solver = |game: &Game, part| {
        let last_number = game.boards().last()?.numbers()[24];
        with_bugs(&["rows-only"], game, part).filter(|_| last_number >= 10)
    };
    let failure = check(Check::new(1).part(Part::One), solver).unwrap();
    assert_named(&failure, &["rows-only"]);
    assert!(failure.mistakes.is_empty(), "it does not explain everything");
    assert!(failure.to_string().contains("one-digit numbers at the two ends"), "{failure}");
}

#[test]
fn what_stops_part_1_is_not_laid_to_part_2() {
    let solver = |game: &Game, part| {
        right(game, part).filter(|_| game.outcome().first().unwrap().board() > 1)
    };
    let text = check(Check::new(1), solver).unwrap().to_string();
    assert!(text.contains("the file's first board wins first"), "{text}");
    assert!(
        text.contains("where part 1 has none either")
            && text.matches("It failed every game").count() == 2,
        "{text}"
    );
}

#[test]
fn three_mistakes_are_named_at_once() {
    let failure = check_bugs(1, &["rows-only", "last-board-dropped", "sum-of-marked"]);
    assert_named(&failure, &["rows-only+last-board-dropped+sum-of-marked"]);
    assert!(failure.mistakes.is_empty());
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
fn no_story_is_told_of_a_solver_that_always_scores_0() {
    let failure = check(Check::new(1), |game, part| {
        right(game, part).filter(|_| part == Part::One).or(Some(0))
    });
    let failure = failure.unwrap();
    assert_eq!(ids(&failure.causes), ["winners-keep-playing", "winner-marked-afterwards"]);
    let text = failure.to_string();
    assert!(!text.contains("Where") && !text.contains("Mistake"), "{text}");
    assert!(text.contains("It answers 0 on every game") && failure.scored.is_none(), "{text}");
}

#[test]
fn a_solver_without_answers_gets_a_small_game_soon_and_no_cause() {
    let mut runs = 0;
    let Ok(failure) = Check::new(1).part(Part::Two).run(|_, _| {
        runs += 1;
        Ok::<_, Infallible>(None)
    });
    let failure = failure.unwrap();
    assert!(failure.causes.is_empty() && failure.game.outcome().boards() == 2, "{failure}");
    assert!(runs <= 61, "{runs} runs");
}

#[test]
fn an_unknown_mistake_is_described() {
    fn winner(game: &Game, part: Part) -> Board<'_> {
        game.outcome().winner(part).unwrap()
    }
    type Solver = fn(&Game, Part) -> Option<i128>;
    let solvers: [(Solver, &str); 12] = [
        (
            |game, _| Some(game.boards().last()?.score() as i128),
            "are scores of the last board in the file.",
        ),
        (|game, part| Some(2 * right(game, part)?), "are exactly 2 times the right ones."),
        (
            |game, part| with_bugs(&["count-never-reset"], game, part),
            "that counts marks on from one row into the next.",
        ),
        (
            |game, part| {
                Some(winner(game, part).after(winner(game, part).turn() + 1).score() as i128)
            },
            "that sees each full line one draw late.",
        ),
        (
            |game, part| {
                Some(winner(game, part).after(winner(game, part).turn() - 1).score() as i128)
            },
            "equal the score of the right board, before it has won.",
        ),
        (
            |game, _| Some(game.ranking().wins().nth(2)?.score() as i128),
            "equal the score of another board, within one turn of that board's win.",
        ),
        (
            |game, part| {
                let (win, corner) = (winner(game, part).win()?, winner(game, part).cells()[24]);
                let lost =
                    if corner.marked_on.is_none() { corner.number * win.number() } else { 0 };
                Some(win.score() as i128 - i128::from(lost))
            },
            "equal the winning draw multiplied by a sum that is too small.",
        ),
        (
            |game, part| {
                let win = winner(game, part).win()?;
                Some(i128::from(win.unmarked_sum()) + i128::from(win.number()))
            },
            "that adds the number drawn to the sum, where it should multiply.",
        ),
        (
            |game, part| {
                let last_draw = winner(game, Part::Two).just_drawn()?;
                Some(i128::from(winner(game, part).unmarked_sum()) * i128::from(last_draw))
            },
            "equal the right unmarked sum times a wrong number.",
        ),
        (|game, part| right(game, Part::BOTH[1 - part as usize]), "Its two answers are swapped"),
        (
            |game, part| Some(game.board(1)?.after(winner(game, part).turn()).score() as i128),
            "equal the score of board 1 on the right turn.",
        ),
        (
            |game, part| right(game, part).filter(|_| winner(game, part).lines().len() == 1),
            "given in which each winner completes a row and a column at once.",
        ),
    ];
    for (solver, description) in solvers {
        let failure = check(Check::new(1), solver).unwrap();
        let text = failure.to_string();
        assert!(failure.causes.is_empty() && text.contains(description), "{text}");
        assert!(!text.contains("and that also"), "one fault is told as several: {text}");
        if let Some(scored) = failure.scored {
            let board = failure.game.board(scored.board).unwrap().after(scored.turn);
            assert_eq!(Some(board.score() as i128), failure.got);
        }
    }
}

#[test]
fn a_fault_that_is_not_listed_does_not_hide_the_others() {
    let likeness = |solver: fn(&Game, Part) -> Option<i128>| {
        let failure = check(Check::new(1).part(Part::Two), solver).unwrap();
        assert_eq!(failure.patterns[0].id(), "likeness", "{failure}");
        failure.patterns[0].to_string()
    };
    let both = likeness(|game, part| with_bugs(&["short-columns", "sum-of-marked"], game, part));
    assert!(both.contains("(sum-of-marked)") && both.contains("without its bottom cell"), "{both}");
    let spoiled_at_times = likeness(|game, part| {
        Some(with_bugs(&["last-scored-early"], game, part)? + i128::from(game.draws()[0] < 15))
    });
    assert!(spoiled_at_times.contains("(last-scored-early). Keep drawing"), "{spoiled_at_times}");
}

#[test]
fn a_solver_that_takes_a_score_of_0_for_no_win_is_caught() {
    let solver = |game: &Game, _| {
        let seen = game.boards().map(|it| it.after(it.turn() + u32::from(it.score() == 0)));
        Some(seen.max_by_key(|board| board.turn())?.score() as i128)
    };
    let failure = check(Check::new(1).part(Part::Two), solver).unwrap();
    assert!(failure.to_string().contains("the last winner but one wins on 0"), "{failure}");
}

#[test]
fn a_board_whose_score_is_given_by_coincidence_is_not_shown() {
    for seed in 0..6 {
        let times_24 =
            |game: &Game, part| Some(i128::from(game.outcome().winner(part)?.unmarked_sum()) * 24);
        assert_eq!(check(Check::new(seed).part(Part::One), times_24).unwrap().scored, None);
    }
}

#[test]
fn a_fault_that_one_kind_of_game_shows_is_blamed_on_that_kind_alone() {
    let fails_early = |game: &Game, part| {
        right(game, part).filter(|_| game.outcome().first().unwrap().turn() > 5)
    };
    let failure = check(Check::new(1).part(Part::One), fails_early).unwrap();
    let occasions = failure.patterns.iter().filter(|it| it.id() == "occasion");
    let occasions: Vec<_> = occasions.map(ToString::to_string).collect();
    assert!(occasions.len() == 1 && occasions[0].contains("the earliest"), "{failure}");
}

#[test]
fn a_fault_in_the_columns_alone_is_blamed_on_them_and_called_late() {
    // It sees a full column two or three draws late, which no model does.
    let solver = |game: &Game, _| {
        let seen = game.boards().map(|board| match board.lines()[..] {
            [Line::Column(number)] => board.after(board.turn() + 2 + number as u32 % 2),
            _ => board,
        });
        Some(seen.min_by_key(|board| board.turn())?.score() as i128)
    };
    let text = check(Check::new(1).part(Part::One), solver).unwrap().to_string();
    assert!(text.contains("only where a column wins"), "{text}");
    assert!(text.contains("after further draws") || text.contains("a later turn"), "{text}");
}

#[test]
fn scores_of_boards_without_a_full_line_are_called_that() {
    let solver = |game: &Game, part| {
        let turn = game.outcome().winner(part)?.turn() / 2;
        Some(game.board(2)?.after(turn).score() as i128)
    };
    let text = check(Check::new(1).part(Part::One), solver).unwrap().to_string();
    assert!(text.contains("a board that has no full line yet"), "{text}");
}

#[test]
fn a_solver_that_goes_by_the_order_of_the_file_is_told_so() {
    let solver = |game: &Game, part| {
        let index = if part == Part::One { 1 } else { game.outcome().boards() };
        Some(game.board(index)?.score() as i128)
    };
    let text = check(Check::new(1), solver).unwrap().to_string();
    assert!(
        text.contains("first board in the file") && text.contains("last board in the file"),
        "{text}"
    );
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
    for mistake in Mistake::all() {
        let names = [None, Some(0)].map(|at_the_end| {
            let solver = |game: &Game, part| {
                with_bugs(&[mistake.id(), "waits-for-all"], game, part).or(at_the_end)
            };
            let failure = check(Check::new(1).part(Part::Two), solver);
            let causes = failure.into_iter().flat_map(|it| it.causes);
            ids(&Vec::from_iter(causes.filter(|cause| cause.certain)))
        });
        assert_eq!(names[0], names[1], "{mistake:?}");
    }
}

#[test]
fn nothing_is_read_into_noise() {
    let noise = |game: &Game, part| {
        let mut random = fastrand::Rng::with_seed(right(game, part)? as u64);
        Some(random.i128(1..100) * random.i128(200..1000))
    };
    let failure = check(Check::new(1), noise).unwrap();
    assert!(
        failure.causes.is_empty() && failure.patterns.iter().all(|it| it.id() == "no-score"),
        "{failure}"
    );
}

#[test]
#[should_panic = "Mistake: rows-only"]
fn an_assertion_fails_with_the_report() {
    assert_solves(Part::One, |text| buggy::play(text, &["rows-only"]).scores[0]);
}

#[test]
fn a_solver_may_return_an_option_or_a_result() {
    fn part_two(text: &str, bugs: &[&str]) -> Option<i64> {
        buggy::play(text, bugs).last
    }
    assert_solves(Part::Two, |text| part_two(text, &[]));
    assert_solves(Part::Two, |text| part_two(text, &[]).ok_or("no winner"));

    const BUGS: &[&str] = &["zero-never-marked", "waits-for-all"];
    let solvers: [fn(); 3] = [
        || assert_solves(Part::Two, |text| part_two(text, BUGS)),
        || assert_solves(Part::Two, |text| part_two(text, BUGS).ok_or("no winner")),
        || assert_solves(Part::Two, |text| part_two(text, BUGS).unwrap()),
    ];
    for solver in solvers {
        let report = std::panic::catch_unwind(solver).unwrap_err().downcast::<String>().unwrap();
        assert!(report.contains("Mistake: zero-never-marked"), "{report}");
    }
}

#[test]
fn a_panic_gives_the_game_that_caused_it() {
    let solver = |text: &str| i16::try_from(buggy::play(text, &[]).scores[0]).expect("too large");
    let report = std::panic::catch_unwind(|| assert_solves(Part::One, solver)).unwrap_err();
    let report = report.downcast::<String>().unwrap();
    let game = report.split_once("boards:\n").unwrap().1.split_once("Part 1").unwrap().0;
    assert!(right(&game.parse().unwrap(), Part::One) > Some(32767));
    assert!(report.contains("the solver panicked: too large"), "{report}");
}

#[test]
fn mistakes_that_are_not_listed_are_caught_shown_small_and_not_named() {
    fn without(game: &Game, ignored: impl Fn(&Board) -> bool, part: Part) -> Option<i128> {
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
