//! How long a run may take. That depends on how long the earlier runs took.

use super::runner::{Ending, Handover};
use std::time::Duration;

/// For a first run that may have to build the program.
const WITH_A_BUILD: Duration = Duration::from_secs(60);
const LEAST: Duration = Duration::from_secs(10);
/// A program that has hung on one game will hang on many.
const AFTER_A_HANG: Duration = Duration::from_millis(500);
/// A game of more bytes than this is no test game, and earlier runs say nothing of its time.
const LARGE_GAME: usize = 100_000;
pub const VERY_LONG: Duration = Duration::from_secs(600);
/// A run may take so many times as long as the slowest so far.
const PATIENCE: u32 = 4;

#[derive(Default)]
pub struct Timeouts {
    /// The user's, which replaces the rule.
    given: Option<Duration>,
    /// How many of our runs share one core.
    load: u32,
    /// The next run is the first, and its command may build the program.
    may_build: bool,
    /// It includes any build that the program's own command makes.
    slowest: Duration,
    /// The way in is found, so `slowest` includes a whole game.
    pub is_playing: bool,
    has_hung: bool,
}

impl Timeouts {
    pub fn new(given: Option<Duration>, load: u32, may_build: bool) -> Self {
        Self { given, load, may_build, ..Self::default() }
    }

    pub fn for_run(&self, handover: &Handover, is_alone: bool) -> Duration {
        let usual = match () {
            _ if handover.text.len() > LARGE_GAME => VERY_LONG,
            _ if self.may_build => WITH_A_BUILD,
            _ if self.has_hung => AFTER_A_HANG.max(PATIENCE * self.slowest),
            // Until a program has hung once, a long run is more likely a busy machine.
            _ => LEAST.max(3 * PATIENCE * self.slowest),
        };
        let timeout = handover.limit.or(self.given).unwrap_or(usual);
        timeout.saturating_mul(if is_alone { 1 } else { self.load })
    }

    pub fn learn(&mut self, handover: &Handover, ending: Ending, took: Duration) {
        self.may_build = false;
        match ending {
            _ if handover.limit.is_some() => {}
            Ending::TimedOut(_) => self.has_hung |= self.is_playing,
            Ending::Flooded => {}
            _ => self.slowest = self.slowest.max(took),
        }
    }
}
