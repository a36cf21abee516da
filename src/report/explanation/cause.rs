//! A cause in words. Nothing is stated as fact unless the cause is certain.

use super::listed;
use crate::debug::{Cause, Finding, Mistake};
use crate::report::paragraph::{Paragraph, Row, detail, heading};

/// The most uncertain causes that are spelled out.
pub const MOST_CAUSES: usize = 4;

pub fn title(cause: &Cause) -> Row {
    let title = match (cause.certain, cause.mistakes.len()) {
        (false, _) => "Perhaps",
        (true, 1) => "Mistake",
        (true, _) => "Mistakes",
    };
    let ids = listed(cause.mistakes.iter().map(|mistake| mistake.id()));
    let part = cause.part.map(|part| format!(", in part {part}")).unwrap_or_default();
    heading(format!("{title}: {ids}{part}"))
}

pub fn fix(mistake: &Mistake) -> Row {
    detail(format!("Fix: {}", mistake.fix()))
}

pub fn paragraph(cause: &Cause) -> Paragraph {
    let mut rows = vec![title(cause)];
    for mistake in &cause.mistakes {
        rows.push(match cause.certain {
            true => detail(mistake.does()),
            false => detail(format!("If so: the program {}.", mistake.phrase())),
        });
        rows.push(fix(mistake));
    }
    if !cause.missed_lines.is_empty() {
        rows.push(detail(format!("Never counted as a win: {}.", listed(&cause.missed_lines))));
    }
    if let Some(factor) = cause.fixed_factor() {
        rows.push(detail(format!("It multiplies by {factor}.")));
    }
    if let Some(turn) = cause.late_first_look() {
        rows.push(detail(format!("It first looks for a winner after draw {turn}.")));
    }
    rows
}

/// Where a mistake goes astray in one game.
pub fn moment(Finding { slip, board, turn, .. }: Finding) -> Paragraph {
    let mut rows = vec![detail(format!("Where: {slip}."))];
    if (slip.board, slip.turn) != (board, turn) {
        rows.push(detail(format!("In the end the program scores board {board} on turn {turn}.")));
    }
    rows
}
