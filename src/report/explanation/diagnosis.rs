//! What the answers to one game say of a program, in words.

use super::cause::{self, MOST_CAUSES};
use crate::debug::{Cause, Diagnosis, JointDiagnosis, Lead, ZERO};
use crate::error::count;
use crate::report::paragraph::{Paragraph, Row, detail, heading, plain, text};
use std::cmp::Ordering;
use std::fmt;

/// Each cause that is worth telling, with the first wrong answer that it explains.
pub fn told<'a>(
    parts: &'a [Diagnosis],
    causes: &'a [Cause],
    telling: bool,
) -> Vec<(&'a Cause, &'a Diagnosis)> {
    let mut clues: Vec<_> = parts.iter().filter(|it| it.verdict.is_ne()).collect();
    // Many programs give 0, so it is a clue only on the telling game, and if there is no better one.
    let is_zero_a_clue = telling && clues.iter().all(|it| it.answer == 0);
    clues.retain(|it| it.answer != 0 || is_zero_a_clue);
    let mut told = Vec::new();
    for cause in causes {
        told.extend(clues.iter().find(|it| cause.covers(it.part)).map(|&clue| (cause, clue)));
    }
    told.retain(|(cause, clue)| clue.answer != 0 || cause.mistakes.len() == 1);
    told
}

pub fn paragraphs(parts: &[Diagnosis], causes: &[Cause], telling: bool) -> Vec<Paragraph> {
    let told = told(parts, causes, telling);
    let mut paragraphs = vec![parts.iter().map(headline).collect()];
    // What there is to say of 0 is said once.
    let are_both_zero =
        matches!(parts, [one, two] if one.leads == [Lead::Zero] && two.leads == one.leads);
    for diagnosis in &parts[usize::from(are_both_zero)..] {
        let has_cause = told.iter().any(|(cause, _)| cause.covers(diagnosis.part));
        paragraphs.push(leads(diagnosis, has_cause));
    }
    if !told.is_empty() {
        let are_single = told.iter().all(|(cause, _)| cause.mistakes.len() == 1);
        let so_many = count(told.len(), if are_single { "mistake" } else { "cause" });
        let what = if parts.len() == 1 { "this number" } else { "what your program gave" };
        paragraphs.push(vec![text(format!(
            "{so_many} would give {what}. That is a clue, and no proof."
        ))]);
    }
    for (cause, diagnosis) in told.into_iter().take(MOST_CAUSES) {
        let finding = diagnosis.findings.iter().find(|it| cause.mistakes == [it.mistake]);
        let moment = finding.into_iter().flat_map(|&finding| cause::moment(finding));
        paragraphs.push(cause::paragraph(cause).into_iter().chain(moment).collect());
    }
    paragraphs
}

fn headline(diagnosis: &Diagnosis) -> Row {
    let verdict = match diagnosis.verdict {
        Ordering::Less => "too low",
        Ordering::Equal => "right",
        Ordering::Greater => "too high",
    };
    heading(format!("{} is {verdict} for part {}.", diagnosis.answer, diagnosis.part))
}

/// What else the number equals, if that is worth a paragraph.
fn leads(diagnosis: &Diagnosis, has_cause: bool) -> Paragraph {
    let opening = match (diagnosis.tried_mistakes, has_cause) {
        (false, _) => {
            "The known mistakes were not tried. They need 5x5 boards, no diagonals, and boards times draws of at most 10,000,000".into()
        }
        (true, false) => format!("No known mistake gives {}", diagnosis.answer),
        (true, true) => format!("No single mistake gives {}", diagnosis.answer),
    };
    match &diagnosis.leads[..] {
        [Lead::Zero] if has_cause => vec![text(format!("Other faults give 0 too. {ZERO}"))],
        [Lead::Zero] => vec![text(format!("0 says little. {ZERO}"))],
        [Lead::OtherPart] if !diagnosis.findings.is_empty() => {
            vec![text(format!("{} is {}.", diagnosis.answer, Lead::OtherPart))]
        }
        [] if has_cause || diagnosis.verdict.is_eq() => Vec::new(),
        [] => vec![text(format!("{opening}."))],
        leads => {
            let mut rows = vec![heading(format!("{opening}. It equals:"))];
            rows.extend(leads.iter().map(|lead| detail(format!("- {lead}"))));
            rows.push(text("That can be coincidence."));
            rows
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(&paragraphs(std::slice::from_ref(self), &self.causes, false)))
    }
}

impl fmt::Display for JointDiagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(&paragraphs(&self.parts, &self.causes, self.telling)))
    }
}
