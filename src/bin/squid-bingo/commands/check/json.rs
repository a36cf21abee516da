//! What a check found, in JSON.

use super::claim::right_answer;
use super::program::Ending;
use super::verdict::{Fault, Kind, ending_of};
use serde::Serialize;
use squid_bingo::report::failure::FailureJson;

#[derive(Default, Serialize)]
pub struct CheckJson<'a> {
    passed: bool,
    reason: Option<&'static str>,
    #[serde(flatten)]
    failure: FailureJson,
    game: Option<&'a str>,
    stderr: Option<String>,
    runs: u64,
    seed: u64,
    notes: &'a [String],
}

impl<'a> CheckJson<'a> {
    pub fn new(fault: Option<&'a Fault>, runs: u64, seed: u64, notes: &'a [String]) -> Self {
        let common = Self { passed: fault.is_none(), runs, seed, notes, ..Self::default() };
        let Some(fault @ Fault { kind, played }) = fault else { return common };
        let mut failure = FailureJson::default();
        match kind {
            Kind::Wrong(wrong) => failure = FailureJson::new(wrong),
            Kind::Unanswered(part) => {
                failure.part = Some(*part as u8 + 1);
                failure.expected = right_answer(&played.game, *part);
            }
            _ => {}
        }
        Self {
            reason: Some(reason(fault)),
            failure,
            game: Some(&played.text),
            stderr: Some(ending_of(&played.run.stderr).join("\n")),
            ..common
        }
    }
}

fn reason(Fault { kind, played }: &Fault) -> &'static str {
    match kind {
        Kind::Wrong(failure) if failure.got.is_some() => "wrong-answer",
        Kind::NotReading => "not-reading",
        Kind::Layout(_) => "layout",
        Kind::Stopped if played.run.ending == Ending::Flooded => "endless-output",
        Kind::Stopped => "timeout",
        _ if played.run.failed_assertion() => "assertion",
        _ if played.run.crashed() => "crash",
        _ => "no-answer",
    }
}
