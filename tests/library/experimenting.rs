//! Mistakes that are proved by experiments, in solvers that also have a fault that is not listed.

use crate::debugging::{check, with_bugs};
use crate::diagnosing::ids;
use squid_bingo::debug::{Check, Failure};
use squid_bingo::{Game, Line, Part};

fn with_a_wrong_formula(bugs: &[&str], check_to_run: Check) -> Failure {
    check(check_to_run, |game, part| Some(3 * with_bugs(bugs, game, part)? + 1)).unwrap()
}

#[track_caller]
fn assert_partly_named(failure: &Failure, expected: &[&str]) {
    assert_eq!(ids(&failure.causes), expected, "{failure}");
    assert!(failure.causes.iter().all(|cause| cause.certain && cause.partial), "{failure}");
    assert!(failure.mistakes.is_empty(), "no mistake gives every answer");
}

#[test]
fn wrong_lines_and_wrong_boards_are_named_despite_a_wrong_formula() {
    let ids = [
        "rows-only",
        "columns-only",
        "diagonals",
        "last-board-dropped",
        "first-board-scored",
        "last-board-scored",
    ];
    for (seed, id) in (1..).zip(ids) {
        let failure = with_a_wrong_formula(&[id], Check::new(seed));
        assert_partly_named(&failure, &[id]);
        assert_eq!(failure.causes[0].part, None, "{id} is in both parts");
    }
}

#[test]
fn the_experiments_tell_which_lines_are_missed() {
    let bugs = ["line-missed", "last-board-dropped", "remove-while-iterating"];
    let failure = with_a_wrong_formula(&bugs, Check::new(1).part(Part::Two));
    assert_partly_named(&failure, &["line-missed", "last-board-dropped"]);
    assert_eq!(failure.causes[0].missed_lines, [Line::Row(5), Line::Column(5)]);
    assert!(failure.to_string().contains("does not explain all the wrong answers"), "{failure}");
}

#[test]
fn a_wrong_way_of_scoring_is_named_despite_a_wrong_choice_of_board() {
    let solver = |game: &Game, _| {
        let board = game.board(u64::from(game.draws()[0]) % game.outcome().boards() + 1)?;
        let marked = board.numbers().iter().sum::<u32>() - board.unmarked_sum() as u32;
        Some(i128::from(marked * board.just_drawn()?))
    };
    assert_partly_named(&check(Check::new(1), solver).unwrap(), &["sum-of-marked"]);
}

#[test]
fn the_experiments_do_not_take_other_mistakes_for_those_that_they_prove() {
    for id in ["late-first-check", "lines-seen-late", "last-scored-early", "marks-shared"] {
        let failure = with_a_wrong_formula(&[id], Check::new(1));
        assert!(failure.causes.is_empty(), "{id}: {failure}");
    }
}
