//! Programs that answer one part, crash, or end badly.

use crate::{Checked, checked, crashes, hangs, prints};
use squid_bingo::debug::{Check, Mistake};
use squid_bingo::program::{Channel, Ending, Handover, Request, Run};
use squid_bingo::{Game, Part};
use std::cell::{Cell, RefCell};

/// The program is told the right answers and the number of boards.
fn answering(part: Option<Part>, program: impl Fn([u128; 2], u64) -> Run) -> Checked {
    checked(Request { part, ..Request::default() }, &[], |handover| {
        match squid_bingo::solve(handover.text.as_bytes()) {
            _ if handover.channel != Channel::StandardInput => crashes("no input"),
            Ok(outcome) => {
                program(Part::BOTH.map(|part| outcome.score(part).unwrap()), outcome.boards())
            }
            Err(error) => crashes(error.to_string()),
        }
    })
}

#[test]
fn one_part_is_checked_and_passes_only_on_request() {
    let second = |[_, two]: [u128; 2], _| prints(format!("Final score: {two}"));
    let checked = answering(None, second);
    assert_eq!(
        checked.because("no-answer").says("No answer to part 1").parts(),
        "not-printed passed"
    );
    assert_eq!(answering(Some(Part::Two), second).passes().parts(), "not-checked passed");
    assert_eq!(answering(Some(Part::One), |_, _| prints("0")).parts(), "failed not-checked");
    answering(None, |_, _| prints("0")).says("has no label");
}

#[test]
fn a_part_that_is_answered_only_on_few_boards_is_found_there() {
    let checked = answering(None, |[one, two], boards| match boards {
        100 => prints(format!("first {one}")),
        _ => prints(format!("first {one}\nlast {two}")),
    });
    assert_eq!(checked.because("no-answer").parts(), "passed failed");
}

#[test]
fn a_crash_is_no_wrong_answer() {
    let checked = answering(None, |[one, two], _| match two % 7 {
        0 => Run { ending: Ending::Killed(11), ..prints(format!("{one}\n")) },
        _ => prints(format!("{one}\n{two}\n")),
    });
    assert_eq!(checked.because("crash").says("segmentation fault").parts(), "passed failed");
}

#[test]
fn a_banner_is_not_taken_for_a_missing_answer() {
    let checked = answering(None, |[one, two], _| match one {
        100_000.. => Run { stdout: "04.12.2021\n".into(), ..crashes("IndexError") },
        _ => prints(format!("04.12.2021\n{one}\n{two}\n")),
    });
    assert!(!checked.because("crash").text.contains("gave \u{1b}[1m2021"), "{}", checked.text);
}

#[test]
fn a_bad_ending_after_the_answers_is_no_failure() {
    let ends = |stdout: &str, stderr: &str| {
        answering(None, |[one, two], _| Run {
            stdout: format!("{one}\n{}", stdout.replace("<2>", &two.to_string())),
            ..crashes(stderr)
        })
    };
    ends("<2>", "AssertionError").passes().says("remove");
    ends("Press Enter to close", "EOFError").because("no-answer");
    ends("", "").because("no-answer");
    ends("", "IndexError").because("crash").says("Part 1 is right").says("IndexError");
}

#[test]
fn a_hang_on_some_games_is_described_like_any_other_failure() {
    let checked = answering(None, |[one, two], _| match one {
        ..=32767 => prints(format!("{one} {two}")),
        _ => hangs(),
    });
    checked.because("timeout").says("does not finish").says("gives no answer on");
}

#[test]
fn a_hang_in_part_2_is_not_held_against_part_1() {
    let hangs_late = |[one, two]: [u128; 2], _| match two % 5 {
        0 => Run { stdout: format!("Part 1: {one}\n"), ..hangs() },
        _ => prints(format!("Part 1: {one}\nPart 2: {two}\n")),
    };
    answering(Some(Part::One), hangs_late).passes();
    assert_eq!(answering(None, hangs_late).because("timeout").parts(), "passed failed");
}

#[test]
fn a_program_that_seldom_gets_to_its_answer_is_still_read() {
    let early: Vec<_> =
        Check::new(0).games().take(6).map(|it| it.outcome().score(Part::One)).collect();
    let is_early = |one| early.contains(&Some(one));
    let seldom = |otherwise: &dyn Fn() -> Run| {
        answering(None, |[one, two], boards| match is_early(one) || boards < 100 {
            true => otherwise(),
            false => prints(format!("score {two}")),
        })
    };
    assert_eq!(seldom(&|| prints("")).because("no-answer").parts(), "not-printed failed");
    assert_eq!(seldom(&|| crashes("IndexError")).because("crash").parts(), "not-printed failed");
    assert_eq!(seldom(&hangs).because("timeout").parts(), "not-printed failed");
}

#[test]
fn a_lone_answer_is_taken_for_the_part_that_it_is_most_like() {
    let mistake = Mistake::all().iter().find(|mistake| mistake.id() == "row-stride").unwrap();
    let checked = checked(Request::default(), &[], |handover| {
        let Ok(game) = handover.text.parse::<Game>() else { return crashes("no game") };
        let skipped = game.draws()[5..].to_vec();
        let cells = game.boards().flat_map(|board| board.numbers()).copied().collect();
        let game = Game::new(skipped, game.outcome().size(), cells).unwrap();
        prints(mistake.play(&game, Part::Two).unwrap().answer.to_string())
    });
    assert_eq!(checked.says("first-draws-unmarked").parts(), "not-printed failed");
}

#[test]
fn the_game_as_shown_fails_a_program_that_never_uses_its_final_draw() {
    let mistake = Mistake::all().iter().find(|it| it.id() == "remove-skips-check").unwrap();
    let answer = |text: &str| {
        let game: Game = text.parse().ok()?;
        let draws = game.draws().split_last()?.1.to_vec();
        let cells = game.boards().flat_map(|board| board.numbers()).copied().collect();
        Some(mistake.play(&Game::new(draws, game.outcome().size(), cells).ok()?, Part::Two)?.answer)
    };
    let request = Request { part: Some(Part::Two), ..Request::default() };
    let checked = checked(request, &[], |handover| prints(format!("{:?}", answer(&handover.text))));
    let (_, shown) = checked.text.split_once("For all its draws, take a step.\n").unwrap();
    let (shown, _) = shown.split_once("\n\n\u{1b}").unwrap();
    assert_eq!(answer(shown), checked.json["got"].as_i64().map(i128::from));
}

#[test]
fn no_number_in_a_build_message_or_a_panic_is_an_answer() {
    let runs = Cell::new(0);
    let checked = answering(None, |[_, two], _| {
        let built = if runs.replace(runs.get() + 1) < 4 {
            "Compiling day4 v0.1.0 (2021/day4)\n"
        } else {
            ""
        };
        match two % 3 {
            0 => Run { stderr: built.into(), ..prints(format!("answer: {two}")) },
            _ => crashes(format!(
                "{built}thread 'main' ({}) panicked at main.rs:181:9",
                31_000 + runs.get()
            )),
        }
    });
    assert_eq!(checked.because("crash").parts(), "not-printed failed");
}

#[test]
fn a_failure_that_does_not_repeat_is_not_blamed_on_its_game() {
    let mishaps: [(fn() -> Run, _, _); 3] = [
        (hangs, "timeout", "did not finish on one game"),
        (|| crashes("MemoryError"), "crash", "MemoryError"),
        (|| prints("Part 1: 4000\nPart 2: 3000"), "wrong-answer", "went wrong on one game"),
    ];
    for (mishap, reason, words) in mishaps {
        for unlucky_run in [0, 1, 20] {
            let runs = Cell::new(0);
            let checked = answering(None, |[one, two], _| match runs.replace(runs.get() + 1) {
                run if run == unlucky_run => mishap(),
                _ => prints(format!("Part 1: {one}\nPart 2: {two}")),
            });
            checked.because(reason).says("same result each time").says(words);
            assert_eq!(checked.parts(), "not-checked not-checked");
            assert!(!checked.text.contains("newline"), "{}", checked.text);
        }
    }
}

#[test]
fn a_program_that_crashes_at_random_is_told_that() {
    for seed in 0..8 {
        let random = RefCell::new(fastrand::Rng::with_seed(seed));
        let checked = answering(None, |[one, two], _| match random.borrow_mut().u8(..5) {
            0 => crashes("KeyError"),
            _ => prints(format!("{one}\n{two}")),
        });
        checked.because("crash").says("same result each time");
    }
}

#[test]
fn a_part_that_is_printed_on_a_few_games_has_failed() {
    let checked = answering(None, |[one, two], _| match two % 10 {
        0 => prints(format!("{one}\n{two}")),
        _ => Run { stdout: one.to_string(), ..crashes("attempt to multiply with overflow") },
    });
    assert_eq!(checked.because("crash").says("16 bits").parts(), "passed failed");
}

#[test]
fn part_2_is_not_taken_for_a_part_1_that_is_missing() {
    let checked = answering(None, |[one, two], _| match one % 3 {
        0 => prints(format!("{two}")),
        _ => prints(format!("{one}\n{two}")),
    });
    assert_eq!(checked.because("no-answer").parts(), "failed passed");
}

#[test]
fn an_output_that_leaves_a_doubt_gets_no_verdict_and_a_way_out() {
    let checked = answering(None, |[one, two], _| prints(format!("{one} {two} {}", one + two)));
    checked.because("no-answer").says("I could not tell").says("point at the answers");
    assert_eq!(checked.parts(), "not-checked not-checked");
}

#[test]
fn a_log_that_ends_in_a_crash_is_no_pass() {
    let checked = checked(Request::default(), &[], |handover| {
        let Ok(game) = handover.text.parse::<Game>() else { return crashes("no game") };
        let log = game.ranking().wins().map(|win| format!("won {}\n", win.score())).collect();
        Run { stdout: log, ..crashes("IndexError") }
    });
    checked.says("I could not tell").says("IndexError");
}

#[test]
fn a_coarse_timing_is_not_blamed_as_an_answer() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let speed = |_: &_| prints(format!("speed {}", 4500 * random.u32(1..3)));
        assert_eq!(checked(Request::default(), &[], speed).parts(), "not-checked not-checked");
    }
}

const SOURCE: &str = "import sys\ndef score(wins):\n    return wins[-1]\nprint(score([]))\n";

fn always_ending_with(name: &str, stderr: &str) -> Checked {
    checked(Request::default(), &[(name, SOURCE.as_bytes())], |handover| {
        crashes(if handover.text.is_empty() { "EOF" } else { stderr })
    })
}

#[test]
fn an_exception_is_shown_with_the_users_own_line() {
    let errors = [
        (
            "a.py",
            "Traceback (most recent call last):\n  File \"/x/a.py\", line 4, in <module>\n  File \"/x/a.py\", line 3, in score\n  File \"/usr/lib/python3/a.py\", line 1\nIndexError: boom",
        ),
        (
            "a.js",
            "TypeError: boom\n    at Array.map (<anonymous>)\n    at score (/x/a.js:3:9)\n    at /x/a.js:4:1",
        ),
        ("a.rs", "warning: unused\n --> a.rs:1:1\nthread 'main' panicked at a.rs:3:5:\nboom"),
    ];
    for (name, stderr) in errors {
        let checked = always_ending_with(name, stderr);
        checked
            .says("Failed: the program crashes")
            .says(&format!("{name}:3: return wins[-1]"))
            .says("boom");
    }
}

#[test]
fn a_crash_on_one_test_game_is_shown_though_the_small_game_has_none() {
    let checked = answering(None, |[one, two], boards| match boards == 100 && two % 9 == 0 {
        true => crashes("KeyError: 9"),
        false => prints(format!("{} {two}", one + 1000)),
    });
    checked.says("KeyError: 9");
}

#[test]
fn each_bad_ending_is_called_by_its_name() {
    let lost = always_ending_with("a.py", "Exception: No winner found");
    assert!(
        !lost
            .because("no-answer")
            .says("Failed: the program finds no winner")
            .text
            .contains("crash")
    );
    let ends = |stderr: &str| {
        checked(Request::default(), &[("a.py", SOURCE.as_bytes())], |_| crashes(stderr))
    };
    ends("  File \"a.py\", line 2\nSyntaxError: expected ':'")
        .says("Failed: the program has a syntax error on line 2");
    ends("SyntaxError: Unexpected token in JSON").says("Failed: the program crashes");
    ends("ModuleNotFoundError: No module named 'numpy'").says("Not checked");
}

#[test]
fn the_marker_of_a_merge_conflict_is_explained() {
    let conflict = |_: &Handover| crashes("    <<<<<<< HEAD\nSyntaxError: invalid syntax");
    checked(Request::default(), &[], conflict).because("crash").says("merge conflict");
}

#[test]
fn a_program_that_crashes_on_every_game_is_not_given_them_all() {
    let checked = always_ending_with("a.py", "IndexError");
    assert_eq!(checked.says("Failed").json["games"]["played"], 16);
    assert!(checked.verdict.runs < 53);
}

#[test]
fn a_number_that_is_too_long_to_read_points_to_text_in_place_of_numbers() {
    answering(None, |[one, _], _| prints(one.to_string().repeat(40))).says("far too large");
    answering(None, |[one, _], _| prints(format!("Part 1: 6.{one}e+35"))).says("far too large");
    let small = answering(None, |[one, _], _| prints(format!("Mean: 2.{one}1e+01")));
    assert!(!small.text.contains("far too large"), "{}", small.text);
}
