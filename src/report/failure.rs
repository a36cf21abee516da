//! Why a solver failed its check, and the small game that shows it.

use super::diagnosis::{MistakeJson, describe};
use super::{Advice, Wording, grid, printable_lines};
use crate::debug::{self, Failure, Lead, Mistake, Realism, right_answer};
use serde::Serialize;

/// The most boards that are printed.
const BY_EYE: u64 = 6;

/// Paragraphs. `text` is the failing game as the solver was given it, and `answers` is a
/// paragraph on what it answered.
pub fn explain(failure: &Failure, text: &str, answers: String, wording: Wording) -> Vec<String> {
    let Failure { game, part, got, mistakes, realism, .. } = failure;
    let mut paragraphs: Vec<_> =
        mistakes.iter().map(|m| describe(m, m.play(game, *part).as_ref())).collect();
    match mistakes.len() {
        0 => paragraphs.push(clues(failure)),
        1 => {}
        _ => paragraphs.push("No game told these apart.\n".into()),
    }
    if *got == Some(0) {
        paragraphs
            .push("A part that is not written yet, or never assigned, also gives 0.\n".into());
    }
    paragraphs.extend(match realism {
        Realism::Extreme => {
            Some("Only extreme games fail: real inputs are unlikely to show this.\n".into())
        }
        Realism::Strict => Some("Only strict games fail: real inputs never show this.\n".into()),
        Realism::Real => None,
    });
    let boards = game.outcome().boards();
    paragraphs.push(match boards {
        ..=BY_EYE => {
            format!("It fails on this game of {boards} boards:\n\n{}", printable_lines(text))
        }
        _ => format!(
            "The smallest game found that shows it has {boards} boards. To keep it, {}.\n",
            wording(&Advice::SaveGame)
        ),
    });
    paragraphs.push(answers);
    let working = game.outcome().winner(*part).map(grid::draw).unwrap_or_default();
    paragraphs.push(format!("The working for part {part}:\n{working}  {}", grid::legend()));
    paragraphs
}

/// What can be said where no known mistake fits.
fn clues(Failure { game, part, got, aims, .. }: &Failure) -> String {
    let mut text = "No known mistake predicts all of its answers.\n".to_owned();
    if aims.len() <= 4 {
        text.extend(aims.iter().map(|aim| format!("It failed a game in which {aim}.\n")));
    }
    let diagnosis = got.and_then(|got| debug::diagnose(game, *part, got).ok());
    if let Some(lead) = diagnosis.as_ref().and_then(|diagnosis| diagnosis.leads.first()) {
        text += &format!("In the game below, its answer equals {lead}.\n");
        if let Lead::Score { board, .. } = lead
            && let Some(board) = game.board(*board).filter(|board| board.win().is_some())
        {
            text += &format!("That board wins with {}.\n", grid::lines(board));
        }
    }
    text
}

/// The keys of a check's JSON that explain a failure. The default is for a check without one.
#[derive(Default, Serialize)]
pub struct FailureJson {
    mistakes: Vec<MistakeJson>,
    pub part: Option<u8>,
    pub expected: Option<i128>,
    got: Option<i128>,
}

impl FailureJson {
    pub fn new(Failure { game, part, got, mistakes, .. }: &Failure) -> Self {
        let mistake = |m: &&'static Mistake| MistakeJson::new(m, m.play(game, *part).as_ref());
        Self {
            mistakes: mistakes.iter().map(mistake).collect(),
            part: Some(*part as u8 + 1),
            expected: right_answer(game, *part),
            got: *got,
        }
    }
}
