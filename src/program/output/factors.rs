//! Some programs print the unmarked sum and the number drawn, and leave the product to their owner.

use super::candidates::{Compared, Kind, Place};
use super::choice::Pick;
use super::scan::{Intro, KEPT};
use crate::debug::right_answer;
use crate::{Part, Win};

fn win_of(it: &Compared, part: Part) -> Option<Win> {
    it.sample.game.outcome().winner(part)?.win()
}

/// The place of the number drawn, if the program prints it and the pick is the sum that goes with it.
pub fn number_beside_sum(pick: &Pick, part: Part, runs: &[Vec<Compared>]) -> Option<Place> {
    // `Score: 188` is offered as an answer, while `Part 1: 188 24` is not.
    let unoffered = pick.numbers().filter(|it| !it.number.style.is_offered());
    let sums = unoffered
        .filter(|it| win_of(it, part).is_some_and(|win| it.value == win.unmarked_sum().into()))
        .count();
    if 2 * sums <= pick.numbers().count() {
        return None;
    }
    let mut places = Vec::new();
    for it in runs.iter().flatten() {
        if win_of(it, part).is_some_and(|win| it.value == win.number().into()) {
            places.push(it.place);
        }
    }
    places.iter().copied().find(|place| places.iter().filter(|&it| it == place).count() >= sums)
}

/// Whether a run prints something that could be meant as a product, however wrong.
/// That is any number outside a log that is not a fact about a winner, or is a sum printed twice.
pub fn may_hold_a_product(run: &[Compared]) -> bool {
    let mut sums_seen = Vec::new();
    for it in run {
        let is_banner = it.kind == Kind::Fixed && it.number.style.intro == Intro::Nothing;
        let is_one_of_many =
            it.number.style.is_in_list() || it.number.before + it.number.after >= KEPT;
        if is_banner || is_one_of_many || it.kind == Kind::Noise {
            continue;
        }
        let is_fact = Part::BOTH.into_iter().any(|part| is_fact_about_winner(it, part));
        if !is_fact || sums_seen.contains(&it.value) {
            return true;
        }
        if it.kind == Kind::Factor {
            sums_seen.push(it.value);
        }
    }
    false
}

/// Its score or a factor of that, or its board or turn, counted from 0 or 1.
fn is_fact_about_winner(it: &Compared, part: Part) -> bool {
    let Some(win) = win_of(it, part) else { return false };
    let (board, turn) = (win.board(), u64::from(win.turn()));
    let facts = [win.unmarked_sum(), win.number().into(), board, board - 1, turn, turn - 1];
    facts.map(i128::from).contains(&it.value)
        || right_answer(&it.sample.game, part) == Some(it.value)
}
