//! Mistakes that are proved by experiments, in solvers that also have a fault that is not listed.

use crate::debugging::{check, right, with_bugs};
use crate::diagnosing::ids;
use squid_bingo::debug::{Check, Failure};
use squid_bingo::{Board, Game, Line, Part};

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
    assert!(failure.to_string().contains("may be a further fault"), "{failure}");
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

#[test]
fn a_sum_that_is_not_multiplied_is_not_taken_for_one_that_has_the_draw_added() {
    let solver = |game: &Game, _| {
        let board = game.board(u64::from(game.draws()[0]) % game.outcome().boards() + 1)?;
        Some(i128::from(board.unmarked_sum()))
    };
    let failure = check(Check::new(1).part(Part::One), solver).unwrap();
    assert!(failure.causes.is_empty(), "{failure}");
}

#[test]
fn a_line_that_wins_in_only_some_orders_is_not_said_never_to_win() {
    // It sees a column only if the top cell is the last to be marked.
    let solver = |game: &Game, _| {
        let is_seen = |board: &Board| match board.lines()[..] {
            [Line::Column(column)] => board.cells()[column - 1].marked_on == Some(board.turn()),
            _ => true,
        };
        Some(game.boards().filter(is_seen).min_by_key(|board| board.turn())?.score() as i128 + 1)
    };
    let failure = check(Check::new(1).part(Part::One), solver).unwrap();
    assert!(failure.causes.is_empty(), "{failure}");
}

#[test]
fn one_answer_that_is_right_by_luck_does_not_undo_an_experiment() {
    let rows_only = |game: &Game| with_bugs(&["rows-only"], game, Part::One);
    let lucky = Check::new(1).games().find(|game| rows_only(game) != right(game, Part::One));
    let solver = |game: &Game, part| match Some(game) == lucky.as_ref() {
        true => right(game, part),
        false => Some(rows_only(game)? + 1),
    };
    assert_partly_named(&check(Check::new(1).part(Part::One), solver).unwrap(), &["rows-only"]);
}
