//! A check as one call in a Rust test.

use super::Check;
use crate::{Game, Part};
use std::cell::Cell;
use std::convert::Infallible;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Tests a function that solves one part from the text of a game, as a [`Check`] does.
///
/// ```
/// use squid_bingo::{Part, debug::assert_solves};
///
/// fn part_two(input: &str) -> u128 {
///     squid_bingo::solve(input.as_bytes()).unwrap().last().unwrap().score()
/// }
///
/// assert_solves(Part::Two, part_two);
/// ```
///
/// # Panics
///
/// With the report, if the function gives a wrong answer or panics on some game.
#[track_caller]
pub fn assert_solves<T: Display>(part: Part, solver: impl Fn(&str) -> T) {
    let solve = |game: &Game| solver(&game.to_string()).to_string();
    let answer = |game: &Game, _| {
        let answer = catch_quietly(|| solve(game)).and_then(|it| it.trim().parse().ok());
        Ok::<_, Infallible>(answer)
    };
    let Ok(Some(failure)) = Check::new(1).part(part).run(answer) else { return };
    let ending = match panic::catch_unwind(AssertUnwindSafe(|| solve(&failure.game))) {
        Ok(answer) => format!("returned {answer:?}"),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            format!("panicked: {}", message.or(panic.downcast_ref().copied()).unwrap_or_default())
        }
    };
    panic!("{failure}\nOn that game the solver {ending}");
}

/// A hundred backtraces would bury the report. Panics elsewhere are shown as they were.
fn catch_quietly<T>(work: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    HOOK.call_once(|| {
        let show = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !QUIET.get() {
                show(panic);
            }
        }));
    });
    QUIET.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    QUIET.set(false);
    result.ok()
}
