//! The search keeps to its time.

use super::{COPY, SOURCE, plays};
use crate::crashes;
use squid_bingo::debug::Check;
use squid_bingo::program::{File, Handover, Project, Request, Run, Runner, SEARCH_TIME, check};
use std::convert::Infallible;
use std::time::Duration;

/// Only a run of an edited program takes time: one second.
struct Slow {
    seconds: u64,
    /// Every edited program is right on all other games, so each edit is refuted late.
    refuting_game: String,
}

impl Runner for Slow {
    type Error = Infallible;

    fn run(&mut self, handover: &Handover) -> Result<Run, Infallible> {
        match handover.files.first() {
            None => return Ok(plays(&handover.text, "", &[COPY])),
            Some((_, source)) if source.ends_with(b")(") => return Ok(crashes("SyntaxError")),
            Some(_) => {}
        }
        self.seconds += 1;
        Ok(match handover.text.trim() == self.refuting_game.trim() {
            true => crashes("IndexError"),
            false => plays(&handover.text, "", &[]),
        })
    }

    fn clock(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

#[test]
fn only_the_edit_under_way_is_finished_when_the_time_is_up() {
    let request = Request { suggest: true, ..Request::default() };
    let games = Vec::from_iter(Check::new(request.seed + 1).games());
    let mut slow = Slow { seconds: 0, refuting_game: games.last().unwrap().to_string() };
    let file = File::new("day4.py".into(), SOURCE.as_bytes(), true);
    let Ok(verdict) = check(&request, &Project::new(Vec::from_iter(file)), &mut slow);
    assert!(verdict.mending.unwrap().was_cut_short);
    let overrun = slow.seconds - SEARCH_TIME.as_secs();
    assert!(overrun <= games.len() as u64 + 10, "{overrun} s");
}
