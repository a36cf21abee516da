//! A verdict as one row of a table of several programs.

use super::headline;
use crate::program::{Status, Verdict};
use crate::report::explanation::failure::first_clue;
use crate::report::explanation::listed;
use crate::report::paragraph::{Row, fixed, heading};
use crate::report::{Wording, printable};

/// `width` is that of the longest name.
pub fn head(width: usize) -> Row {
    heading(cells(width, ["Program", "Part 1", "Part 2", "Finding"]))
}

pub fn row(verdict: &Verdict, wording: Wording, width: usize) -> Row {
    let [one, two] = verdict.parts.map(|status| match status {
        Status::Passed => "right",
        Status::Failed => "wrong",
        Status::NotPrinted => "none",
        Status::NotChecked => "-",
    });
    fixed(cells(width, [&printable(&verdict.program), one, two, &finding(verdict, wording)]))
}

fn cells(width: usize, [program, one, two, finding]: [&str; 4]) -> String {
    format!("{program:0$}  {one:6}  {two:6}  {finding}", width.max("Program".len()))
}

fn finding(verdict: &Verdict, wording: Wording) -> String {
    let mut ids = Vec::new();
    for mistake in verdict.certain_causes().flat_map(|cause| &cause.mistakes) {
        ids.extend((!ids.contains(&mistake.id())).then_some(mistake.id()));
    }
    let failure = verdict.failure().filter(|_| verdict.crash.is_none());
    let clue = failure.and_then(|it| first_clue(it, false));
    match (ids.len(), clue) {
        (0, _) if verdict.passed() => "Passed.".into(),
        (0, Some(clue)) => format!("Part {}: {}", clue.part, clue.text),
        (0, None) => headline(verdict, wording),
        (1, _) => format!("Mistake: {}", ids[0]),
        _ => format!("Mistakes: {}", listed(ids)),
    }
}
