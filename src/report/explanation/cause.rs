//! A cause in words. Nothing is stated as fact unless the cause is certain.

use super::listed;
use crate::debug::{Cause, Finding};
use crate::report::paragraph::{Paragraph, detail, heading};

/// The most uncertain causes that are spelled out.
pub const MOST_CAUSES: usize = 4;

pub fn paragraph(cause: &Cause, finding: Option<Finding>) -> Paragraph {
    let title = match (cause.certain, cause.mistakes.len()) {
        (false, _) => "Perhaps",
        (true, 1) => "Mistake",
        (true, _) => "Mistakes",
    };
    let ids = listed(cause.mistakes.iter().map(|mistake| mistake.id()));
    let part = cause.part.map(|part| format!(", in part {part}")).unwrap_or_default();
    let mut rows = vec![heading(format!("{title}: {ids}{part}"))];
    for mistake in &cause.mistakes {
        if cause.mistakes.len() > 1 {
            rows.push(detail(format!("{}:", mistake.id())));
        }
        rows.push(match cause.certain {
            true => detail(mistake.does()),
            false => detail(format!("If so: the program {}.", mistake.phrase())),
        });
        rows.push(detail(format!("Fix:   {}", mistake.fix())));
    }
    if !cause.missed_lines.is_empty() {
        rows.push(detail(format!("Which: {}.", listed(&cause.missed_lines))));
    }
    if let Some(factor) = cause.fixed_factor() {
        rows.push(detail(format!("Which: it multiplies by {factor}.")));
    }
    if let Some(turn) = cause.late_first_look() {
        rows.push(detail(format!("Which: it first looks after draw {turn}.")));
    }
    if let Some(Finding { slip, board, turn, .. }) = finding {
        rows.push(detail(format!("Where: {slip}.")));
        if (slip.board, slip.turn) != (board, turn) {
            rows.push(detail(format!("       In the end it scores board {board} on turn {turn}.")));
        }
    }
    rows
}
