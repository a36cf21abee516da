//! What a check of a program found, in JSON.

use super::notes::notes;
use crate::Part;
use crate::debug::right_answer;
use crate::program::{Conclusion, Edit, Ending, Status, Tally, Transcript, Verdict};
use crate::report::Wording;
use crate::report::failure::FailureJson;
use crate::report::paragraph::plain;
use anstream::adapter::strip_str;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct VerdictJson<'a> {
    program: &'a str,
    passed: bool,
    reason: Option<&'static str>,
    parts: BTreeMap<String, Status>,
    games: Tally,
    #[serde(flatten)]
    failure: FailureJson,
    game: Option<&'a str>,
    stderr: Option<String>,
    runs: u64,
    seed: u64,
    notes: Vec<String>,
    report: String,
    #[serde(flatten)]
    search: Option<SearchJson<'a>>,
}

#[derive(Serialize)]
struct SearchJson<'a> {
    edits: &'a [Edit],
    mended: bool,
}

impl<'a> VerdictJson<'a> {
    pub fn new(verdict: &'a Verdict, wording: Wording, details: bool) -> Self {
        let played = verdict.shown.as_ref().filter(|_| !verdict.passed());
        let mut failure = FailureJson::default();
        match (&verdict.conclusion, played) {
            (Conclusion::Wrong(wrong), _) => failure = FailureJson::new(wrong),
            (&Conclusion::PartMissing(part), Some(played)) => {
                failure.part = Some(part.number());
                failure.expected = right_answer(&played.game, part);
            }
            (Conclusion::OneGame(_), Some(played)) => {
                let part =
                    Part::BOTH.into_iter().find(|&it| verdict.parts[it as usize] == Status::Failed);
                failure.part = part.map(Part::number);
                failure.expected = part.and_then(|part| right_answer(&played.game, part));
                failure.got = part.and_then(|part| played.answer(part));
            }
            _ => {}
        }
        let mending = verdict.mending.as_ref();
        Self {
            program: &verdict.program,
            report: strip_str(&plain(&super::paragraphs(verdict, wording, details))).to_string(),
            passed: verdict.passed(),
            reason: match played {
                Some(played) => Some(reason(&verdict.conclusion, &played.transcript, failure.got)),
                None if matches!(verdict.conclusion, Conclusion::NotRun(_)) => Some("not-run"),
                None => (!verdict.passed()).then_some("submits"),
            },
            parts: Part::BOTH.iter().map(Part::to_string).zip(verdict.parts).collect(),
            games: verdict.games,
            failure,
            game: played.map(|played| played.text.as_str()).filter(|text| !text.is_empty()),
            stderr: played.map(|played| played.transcript.errors.join("\n")),
            runs: verdict.runs,
            seed: verdict.seed,
            notes: notes(verdict, wording, true),
            search: verdict.wants_edits.then(|| SearchJson {
                edits: mending.map_or(&[], |it| &it.edits),
                mended: verdict.is_mended(),
            }),
        }
    }
}

fn reason(conclusion: &Conclusion, transcript: &Transcript, got: Option<i128>) -> &'static str {
    let has_failed = match conclusion {
        Conclusion::PartMissing(_) => transcript.crashed(),
        _ => transcript.failed() && !transcript.finds_no_winner(),
    };
    match conclusion {
        _ if got.is_some() => "wrong-answer",
        Conclusion::Layout(_) | Conclusion::TripsOverCrlf => "layout",
        Conclusion::Unclear(_) => "no-answer",
        Conclusion::Remembers | Conclusion::GameDoesNotFit(_) => "not-reading",
        _ if transcript.ending == Ending::Flooded => "endless-output",
        _ if transcript.was_stopped() => "timeout",
        _ if transcript.failed_assertion() => "assertion",
        _ if has_failed => "crash",
        Conclusion::Unsteady => "wrong-answer",
        Conclusion::Unreached(_) if transcript.has_numbers() => "not-reading",
        _ => "no-answer",
    }
}
