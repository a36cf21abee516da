//! `assert_solves`, as a Rust programmer calls it in a test.

use crate::buggy;
use crate::debugging::right;
use squid_bingo::Part;
use squid_bingo::debug::assert_solves;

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
