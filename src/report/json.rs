//! What the JSON of `check` and of `diagnose` have in common.

use crate::Part;
use crate::debug::{Cause, Finding, Mistake};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct LeadJson {
    id: &'static str,
    part: u8,
    text: String,
}

impl LeadJson {
    pub fn new(id: &'static str, part: Part, text: impl ToString) -> Self {
        Self { id, part: part.number(), text: text.to_string() }
    }
}

#[derive(Serialize)]
pub(super) struct CauseJson {
    mistakes: Vec<&'static str>,
    certain: bool,
    partial: bool,
    part: Option<u8>,
    fixes: Vec<&'static str>,
    missed_lines: Vec<String>,
}

impl CauseJson {
    pub fn new(cause: &Cause) -> Self {
        Self {
            mistakes: cause.mistakes.iter().map(|mistake| mistake.id()).collect(),
            certain: cause.certain,
            partial: cause.partial,
            part: cause.part.map(Part::number),
            fixes: cause.mistakes.iter().map(|mistake| mistake.fix()).collect(),
            missed_lines: cause.missed_lines.iter().map(ToString::to_string).collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct MistakeJson {
    id: &'static str,
    does: &'static str,
    fix: &'static str,
    board: Option<u64>,
    turn: Option<u32>,
    r#where: Option<String>,
}

impl MistakeJson {
    pub fn new(mistake: &Mistake, finding: Option<Finding>) -> Self {
        let slip = finding.map(|finding| finding.slip);
        Self {
            id: mistake.id(),
            does: mistake.does(),
            fix: mistake.fix(),
            board: slip.map(|slip| slip.board),
            turn: slip.map(|slip| slip.turn),
            r#where: slip.map(|slip| slip.to_string()),
        }
    }
}
