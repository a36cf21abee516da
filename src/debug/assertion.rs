//! A check as one call in a Rust test.

use super::Check;
use crate::{Game, Part};
use std::cell::Cell;
use std::convert::Infallible;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Tests a function that solves one part from the text of a game, as a [`Check`] does.
/// The function may return a number, an `Option` of one, or a `Result` of one.
///
/// ```
/// use squid_bingo::{Part, debug::assert_solves};
///
/// fn part_two(input: &str) -> Option<u128> {
///     squid_bingo::solve_str(input).ok()?.score(Part::Two)
/// }
///
/// assert_solves(Part::Two, part_two);
/// ```
///
/// # Panics
///
/// With the report, if the function gives a wrong answer, gives none, or panics on some game.
#[track_caller]
pub fn assert_solves<T>(part: Part, solver: impl Solver<T>) {
    let solve = |game: &Game| solver.answer(&game.to_string());
    let answer = |game: &Game, _| {
        let answer = catch_quietly(|| solve(game)).and_then(|it| it.trim().parse().ok());
        Ok::<_, Infallible>(answer)
    };
    let Ok(Some(failure)) = Check::new(1).part(part).run(answer) else { return };
    let ending = match panic::catch_unwind(AssertUnwindSafe(|| solve(&failure.game))) {
        Ok(answer) => format!("returned {}", answer.escape_debug()),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            format!("panicked: {}", message.or(panic.downcast_ref().copied()).unwrap_or_default())
        }
    };
    panic!("{failure}\nOn that game the solver {ending}");
}

/// A function from the text of a game to an answer, an `Option` of one, or a `Result` of one.
///
/// `Kind` is inferred. It only keeps those three apart, which Rust could not do otherwise.
pub trait Solver<Kind>: Fn(&str) -> Self::Returned {
    type Returned;

    /// The answer as text, or else what was returned in its place.
    fn answer(&self, input: &str) -> String;
}

pub struct Optional<T>(PhantomData<T>);
pub struct Fallible<T, E>(PhantomData<(T, E)>);

impl<T: Display, F: Fn(&str) -> T> Solver<T> for F {
    type Returned = T;

    fn answer(&self, input: &str) -> String {
        self(input).to_string()
    }
}

impl<T: Display, F: Fn(&str) -> Option<T>> Solver<Optional<T>> for F {
    type Returned = Option<T>;

    fn answer(&self, input: &str) -> String {
        self(input).map_or("None".into(), |answer| answer.to_string())
    }
}

impl<T: Display, E: Debug, F: Fn(&str) -> Result<T, E>> Solver<Fallible<T, E>> for F {
    type Returned = Result<T, E>;

    fn answer(&self, input: &str) -> String {
        self(input).map_or_else(|error| format!("Err({error:?})"), |answer| answer.to_string())
    }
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
