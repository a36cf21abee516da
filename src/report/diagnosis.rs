//! Why an answer is wrong, in words and in JSON.

use super::explanation::cause::MOST_CAUSES;
use super::json::{CauseJson, LeadJson, MistakeJson};
use super::paragraph::{Paragraph, text};
use super::{Advice, Wording, explanation, grid};
use crate::debug::{self, Cause, Diagnosis, Finding, JointDiagnosis};
use crate::{Board, Error, Game, Options, Outcome, Part};
use serde::Serialize;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::io::Read;

/// The largest game that is kept in memory to be diagnosed.
pub const MAX_CELLS: usize = 2_500_000;

/// Reads a game of any size. The game itself is `None` if it is too large to keep.
pub fn read(options: &Options, reader: impl Read) -> Result<(Outcome, Option<Game>), Error> {
    let mut cells = Vec::new();
    let outcome = options.for_each_board(reader, |board| {
        if cells.len() <= MAX_CELLS {
            cells.extend(board.numbers());
        }
    })?;
    let game = (cells.len() <= MAX_CELLS).then(|| Game { outcome: outcome.clone(), cells });
    Ok((outcome, game))
}

/// As programs print it: `11774`, `11,774`, `11774.00` or `Part 1: 11774`.
pub fn parse_answer(text: &str) -> Result<i128, &'static str> {
    let number = text.rsplit([':', '=']).next().unwrap_or(text).trim();
    let whole = match number.split_once('.') {
        // In many countries `45.000` is forty-five thousand.
        Some((whole, "0" | "00")) => whole,
        Some((whole, zeros)) if zeros.len() > 3 && zeros.bytes().all(|it| it == b'0') => whole,
        _ => number,
    };
    whole.replace([',', '_'], "").parse().map_err(|_| "expected a whole number")
}

/// What a program gave for a game.
#[derive(Clone, Copy)]
pub enum Answers {
    One(Part, i128),
    Both([i128; 2]),
}

/// The diagnosis of one answer or of both. The default is for a game that nobody wins.
#[derive(Default)]
pub struct Report {
    parts: Vec<Diagnosis>,
    causes: Vec<Cause>,
    /// The game is a telling one, so there is no better one to offer.
    telling: bool,
    /// The right answers may be shown.
    reveal: bool,
}

impl Report {
    pub fn new(game: &Game, answers: Answers, reveal: bool) -> Result<Self, Error> {
        Ok(match answers {
            Answers::One(part, answer) => {
                let diagnosis = debug::diagnose(game, part, answer)?;
                let causes = diagnosis.causes.clone();
                Self { parts: vec![diagnosis], causes, telling: debug::is_telling(game), reveal }
            }
            Answers::Both(answers) => {
                let JointDiagnosis { parts, causes, telling } =
                    debug::diagnose_both(game, answers)?;
                Self { parts: parts.into(), causes, telling, reveal }
            }
        })
    }

    /// For a game that is too large to keep. It says only which answers are right.
    pub fn bare(outcome: &Outcome, answers: Answers, reveal: bool) -> Result<Self, Error> {
        let answers = match answers {
            Answers::One(part, answer) => vec![(part, answer)],
            Answers::Both([one, two]) => vec![(Part::One, one), (Part::Two, two)],
        };
        let parts = answers.into_iter().map(|(part, it)| Diagnosis::bare(outcome, part, it));
        Ok(Self { parts: parts.collect::<Result<_, _>>()?, reveal, ..Self::default() })
    }

    pub fn is_right(&self) -> bool {
        self.subject().is_some_and(|diagnosis| diagnosis.verdict.is_eq())
    }

    /// The first wrong answer, or else the first.
    fn subject(&self) -> Option<&Diagnosis> {
        self.parts.iter().min_by_key(|diagnosis| diagnosis.verdict.is_eq())
    }

    /// Where each mistake that the report tells of goes astray: that board, after that turn.
    pub fn slips<'a>(&self, game: &'a Game) -> Vec<Board<'a>> {
        let told = explanation::diagnosis::told(&self.parts, &self.causes, self.telling);
        let mut moments = BTreeSet::new();
        for (cause, diagnosis) in told.into_iter().take(MOST_CAUSES) {
            let finding = diagnosis.findings.iter().find(|it| cause.mistakes == [it.mistake]);
            moments.extend(finding.map(|it| (it.slip.turn, it.slip.board)));
        }
        let board = |(turn, index)| Some(game.board(index)?.after(turn));
        moments.into_iter().filter_map(board).collect()
    }

    pub fn paragraphs(&self, outcome: &Outcome, wording: Wording) -> Vec<Paragraph> {
        let mut paragraphs =
            explanation::diagnosis::paragraphs(&self.parts, &self.causes, self.telling);
        if !self.is_right() {
            let mut steps =
                vec![text(format!("To learn more, {}.", wording(&Advice::CheckProgram)))];
            if !self.telling {
                let step = wording(&Advice::TellingGame);
                steps.push(text(format!("If it cannot be run that way, {step}.")));
            }
            paragraphs.push(steps);
        }
        if self.reveal {
            for Diagnosis { part, right, .. } in &self.parts {
                let title = format!("The right answer to part {part} is {right}:");
                paragraphs.extend(outcome.winner(*part).map(|it| grid::titled(&title, it)));
            }
        }
        paragraphs
    }

    pub fn to_json(&self) -> DiagnosisJson {
        let answer = |diagnosis: &Diagnosis| AnswerJson {
            part: diagnosis.part.number(),
            verdict: verdict(diagnosis),
            expected: self.reveal.then_some(diagnosis.right),
        };
        let findings = self.subject().into_iter().flat_map(|diagnosis| &diagnosis.findings);
        let explains_all = |finding: &&Finding| {
            self.causes.iter().any(|it| it.part.is_none() && it.mistakes == [finding.mistake])
        };
        let leads = self.parts.iter().flat_map(|diagnosis| {
            diagnosis.leads.iter().map(|lead| LeadJson::new(lead.id(), diagnosis.part, lead))
        });
        DiagnosisJson {
            correct: self.is_right(),
            verdict: self.subject().map_or("nobody-wins", verdict),
            answers: self.parts.iter().map(answer).collect(),
            mistakes: findings
                .filter(explains_all)
                .map(|f| MistakeJson::new(f.mistake, Some(*f)))
                .collect(),
            causes: self.causes.iter().map(CauseJson::new).collect(),
            leads: leads.collect(),
            expected: self.subject().and_then(|diagnosis| answer(diagnosis).expected),
        }
    }
}

fn verdict(diagnosis: &Diagnosis) -> &'static str {
    match diagnosis.verdict {
        Ordering::Less => "too-low",
        Ordering::Equal => "right",
        Ordering::Greater => "too-high",
    }
}

#[derive(Serialize)]
pub struct DiagnosisJson {
    correct: bool,
    verdict: &'static str,
    answers: Vec<AnswerJson>,
    mistakes: Vec<MistakeJson>,
    causes: Vec<CauseJson>,
    leads: Vec<LeadJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<u128>,
}

#[derive(Serialize)]
struct AnswerJson {
    part: u8,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<u128>,
}
