//! What a check found, in JSON.

use super::claim::right_answer;
use super::program::Ending;
use super::verdict::{Fault, Kind, ending_of};
use crate::diagnose::MistakeJson;
use serde::Serialize;
use squid_bingo::debug::Mistake;

#[derive(Default, Serialize)]
pub struct CheckJson<'a> {
    passed: bool,
    reason: Option<&'static str>,
    mistakes: Vec<MistakeJson>,
    game: Option<&'a str>,
    part: Option<u8>,
    expected: Option<i128>,
    got: Option<i128>,
    stderr: Option<String>,
    runs: u64,
    seed: u64,
    notes: &'a [String],
}

impl<'a> CheckJson<'a> {
    pub fn new(fault: Option<&'a Fault>, runs: u64, seed: u64, notes: &'a [String]) -> Self {
        let common = Self { passed: fault.is_none(), runs, seed, notes, ..Self::default() };
        let Some(fault @ Fault { kind, played }) = fault else { return common };
        let (part, mistakes) = match kind {
            Kind::Wrong(failure) => (Some(failure.part), &failure.mistakes[..]),
            Kind::Unanswered(part) => (Some(*part), &[][..]),
            _ => (None, &[][..]),
        };
        let finding = |mistake: &'static Mistake| mistake.play(&played.game, part?);
        Self {
            reason: Some(reason(fault)),
            mistakes: mistakes.iter().map(|m| MistakeJson::new(m, finding(m).as_ref())).collect(),
            game: Some(&played.text),
            part: part.map(|part| part as u8 + 1),
            expected: part.and_then(|part| right_answer(&played.game, part)),
            got: part.and_then(|part| played.answer(part)),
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
