//! `diagnose`: why an answer is wrong.

use crate::input::Input;
use crate::output::{self, BOLD, paint};
use crate::{Verdict, grid};
use anyhow::Result;
use serde::Serialize;
use squid_bingo::debug::{self, Diagnosis, Finding, Mistake};
use squid_bingo::{Game, Part};
use std::cmp::Ordering;

const MAX_CELLS: usize = 2_500_000;

/// Say why an answer is wrong, without giving away the right one
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, mut_arg("file", |file| {
    file.required(true).index(1).help("The game, or - for standard input")
}))]
#[command(after_help = "Examples:
  squid-bingo diagnose input.txt 30052 --part 1
  squid-bingo diagnose input.txt -2104 --part 2 --reveal")]
pub struct Diagnose {
    #[command(flatten)]
    input: Input,
    /// The answer that your program gave
    #[arg(index = 2, value_parser = parse_answer)]
    answer: i128,
    /// The part that it answers
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part)]
    part: Part,
    /// Show the right answer too
    #[arg(long)]
    reveal: bool,
    /// Print the diagnosis as JSON
    #[arg(long)]
    json: bool,
}

impl Diagnose {
    pub fn run(self) -> Result<Verdict> {
        let game = self.input.read(|options, reader| options.read_game_up_to(reader, MAX_CELLS))?;
        if let Verdict::Negative = self.input.remark_on(game.outcome()) {
            if self.json {
                output::print_json(&self.to_json(None))?;
            }
            return Ok(Verdict::Negative);
        }
        let diagnosis = debug::diagnose(&game, self.part, self.answer)?;
        if self.json {
            output::print_json(&self.to_json(Some(&diagnosis)))?;
        } else {
            output::print(self.to_text(&game, &diagnosis))?;
        }
        Ok(if diagnosis.verdict.is_eq() { Verdict::Success } else { Verdict::Negative })
    }

    fn to_text(&self, game: &Game, diagnosis: &Diagnosis) -> String {
        let verdict = format!("{} is {} for part {}.", self.answer, verdict(diagnosis), self.part);
        let mut paragraphs = vec![paint(BOLD, verdict) + "\n"];
        let findings = &diagnosis.findings;
        paragraphs.extend(findings.iter().map(|finding| describe(finding.mistake, Some(finding))));
        if findings.len() > 1 {
            let how_many = findings.len();
            paragraphs.push(format!(
                "{how_many} mistakes give this number. To tell which is yours:\n{CHECK}"
            ));
        }
        if findings.is_empty() && diagnosis.verdict.is_ne() {
            paragraphs.push(leads(diagnosis));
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
    fn to_json(&self, diagnosis: Option<&Diagnosis>) -> DiagnosisJson {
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

/// As programs print it: `11774`, `11,774` or `11774.0`.
fn parse_answer(text: &str) -> Result<i128, &'static str> {
    let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim()).replace([',', '_'], "");
    digits.parse().map_err(|_| "expected a whole number")
}

const CHECK: &str = "  squid-bingo check -- YOUR COMMAND\n";

fn verdict(diagnosis: &Diagnosis) -> &'static str {
    match diagnosis.verdict {
        Ordering::Less => "too low",
        Ordering::Equal => "right",
        Ordering::Greater => "too high",
    }
}

fn leads(diagnosis: &Diagnosis) -> String {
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
    format!("{found} To find a small game that your program gets wrong:\n{CHECK}")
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
struct DiagnosisJson {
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
