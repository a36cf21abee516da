//! Why an answer is wrong, in words and in JSON.

use super::{Advice, BOLD, Wording, grid, paint};
use crate::debug::{Diagnosis, Finding, Mistake};
use crate::{Game, Part};
use serde::Serialize;
use std::cmp::Ordering;

/// The answer that was asked about.
pub struct Question {
    pub part: Part,
    pub answer: i128,
    /// The right answer may be shown.
    pub reveal: bool,
}

impl Question {
    pub fn to_text(&self, game: &Game, diagnosis: &Diagnosis, wording: Wording) -> String {
        let verdict = format!("{} is {} for part {}.", self.answer, verdict(diagnosis), self.part);
        let mut paragraphs = vec![paint(BOLD, verdict) + "\n"];
        let findings = &diagnosis.findings;
        paragraphs.extend(findings.iter().map(|finding| describe(finding.mistake, Some(finding))));
        if findings.len() > 1 {
            let how_many = findings.len();
            paragraphs.push(format!(
                "{how_many} mistakes give this number. To tell which is yours, {}.\n",
                wording(&Advice::CheckProgram)
            ));
        }
        if findings.is_empty() && diagnosis.verdict.is_ne() {
            paragraphs.push(leads(diagnosis, wording));
        }
        if let Some(winner) = game.outcome().winner(self.part).filter(|_| self.reveal) {
            paragraphs.push(format!(
                "The right answer is {}:\n{}",
                diagnosis.right,
                grid::draw(winner)
            ));
        }
        paragraphs.join("\n")
    }

    /// There is no diagnosis where nobody wins.
    pub fn to_json(&self, diagnosis: Option<&Diagnosis>) -> DiagnosisJson {
        let findings = diagnosis.iter().flat_map(|diagnosis| &diagnosis.findings);
        let leads = diagnosis.iter().flat_map(|diagnosis| &diagnosis.leads);
        DiagnosisJson {
            correct: diagnosis.is_some_and(|diagnosis| diagnosis.verdict.is_eq()),
            verdict: match diagnosis.map(|diagnosis| diagnosis.verdict) {
                Some(Ordering::Less) => "too-low",
                Some(Ordering::Equal) => "right",
                Some(Ordering::Greater) => "too-high",
                None => "nobody-wins",
            },
            mistakes: findings.map(|f| MistakeJson::new(f.mistake, Some(f))).collect(),
            leads: leads.map(|lead| LeadJson { id: lead.id(), text: lead.to_string() }).collect(),
            expected: diagnosis.filter(|_| self.reveal).map(|diagnosis| diagnosis.right),
        }
    }
}

fn verdict(diagnosis: &Diagnosis) -> &'static str {
    match diagnosis.verdict {
        Ordering::Less => "too low",
        Ordering::Equal => "right",
        Ordering::Greater => "too high",
    }
}

fn leads(diagnosis: &Diagnosis, wording: Wording) -> String {
    let opening = match diagnosis.tried_mistakes {
        true => "No known mistake gives this number",
        false => "The known mistakes are tried only on 5x5 boards without diagonals",
    };
    let leads: String = diagnosis.leads.iter().map(|lead| format!("  - {lead}\n")).collect();
    let found = match leads.is_empty() {
        true => {
            format!("{opening}, and it is no board's score at any turn.\nNothing here explains it.")
        }
        false => format!("{opening}. It equals:\n{leads}That can be coincidence."),
    };
    let check = wording(&Advice::CheckProgram);
    format!("{found}\nTo find a small game that your program gets wrong, {check}.\n")
}

/// A mistake, and what it does in one game.
pub fn describe(mistake: &Mistake, finding: Option<&Finding>) -> String {
    let mut text = format!("Mistake: {}\n  {}\n", paint(BOLD, mistake.id()), mistake.does());
    if let Some(Finding { slip, board, turn, .. }) = finding {
        text += &format!("  Where: {slip}.\n");
        if (slip.board, slip.turn) != (*board, *turn) {
            text += &format!("         In the end it scores board {board} on turn {turn}.\n");
        }
    }
    text + &format!("  Fix:   {}\n", mistake.fix())
}

#[derive(Serialize)]
pub struct DiagnosisJson {
    correct: bool,
    verdict: &'static str,
    mistakes: Vec<MistakeJson>,
    leads: Vec<LeadJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<u128>,
}

#[derive(Serialize)]
struct LeadJson {
    id: &'static str,
    text: String,
}

#[derive(Serialize)]
pub struct MistakeJson {
    id: &'static str,
    does: &'static str,
    fix: &'static str,
    board: Option<u64>,
    turn: Option<u32>,
    r#where: Option<String>,
}

impl MistakeJson {
    pub fn new(mistake: &Mistake, finding: Option<&Finding>) -> Self {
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
