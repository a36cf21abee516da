//! What the search for edits found, in words.

use super::one_game::subject;
use super::run::quote_source;
use crate::Part;
use crate::error::count;
use crate::program::{Edit, MOST_EDITS, Mending, Note, SEARCH_TIME, Status, Verdict};
use crate::report::explanation::listed;
use crate::report::paragraph::{Paragraph, Row, fixed, heading, text};
use crate::report::printable;

pub fn paragraph(verdict: &Verdict) -> Paragraph {
    match &verdict.mending {
        Some(Mending { risk: Some(line), .. }) => vec![
            heading("No edit was tried."),
            text("This line can change files or start programs, and an edit could set it off:"),
            quote_source(line),
            text("Turn it into a comment, and run the check again."),
        ],
        Some(mending) if mending.edits.is_empty() => nothing_found(mending),
        Some(mending) => found(mending, verdict),
        None if verdict.wants_edits && !verdict.passed() => vec![
            heading("No edit was tried."),
            text("The search needs a program that finds its files, ends, and prints clearly."),
            text("It edits only Python, JavaScript, Ruby, Perl and PHP files, and no notebook."),
        ],
        None => Vec::new(),
    }
}

/// What a front end shows while the search runs.
pub fn search_progress(tried: usize, all: usize) -> String {
    let seconds = SEARCH_TIME.as_secs();
    format!("trying edit {tried} of {all}; the search stops after about {seconds} s")
}

fn nothing_found(mending: &Mending) -> Paragraph {
    let mut rows = vec![
        heading("No edit was found that mends it."),
        text(format!("The search tried {}.", count(mending.tried, "edit"))),
        text("It knows only the common ones, so the fix may still be a small one."),
    ];
    rows.extend(budget(mending));
    rows
}

fn budget(mending: &Mending) -> Option<Row> {
    let limit = match mending.tried >= MOST_EDITS {
        true => format!("{MOST_EDITS} edits"),
        false => format!("{} seconds", SEARCH_TIME.as_secs()),
    };
    mending.was_cut_short.then(|| text(format!("The search stopped at its limit of {limit}.")))
}

fn found(mending: &Mending, verdict: &Verdict) -> Paragraph {
    let these = if mending.edits.len() == 1 { "this edit" } else { "these edits" };
    let parts = Part::BOTH.into_iter();
    let right: Vec<_> = parts.filter(|&it| mending.parts[it as usize] == Status::Passed).collect();
    let mut removed: Vec<_> = mending.edits.iter().flat_map(|edit| &edit.removes).collect();
    removed.sort();
    removed.dedup();
    let title = match right[..] {
        _ if !mending.is_mended && removed.is_empty() => "To get further".into(),
        _ if !mending.is_mended => "To remove one fault".into(),
        [part] => format!("To mend part {part}"),
        _ => "To mend it".into(),
    };
    let mut rows = vec![heading(format!("{title}, make {these}. Your files were not changed."))];
    rows.extend(lines(&mending.edits));
    if mending.edits.iter().all(|edit| edit.old.trim_start() == edit.new.trim_start()) {
        rows.push(text("Only the indentation changes."));
    }
    if mending.edits.iter().any(keeps_its_line) {
        rows.push(text("Add the lines that are marked +. The unmarked line shows where they go."));
    }
    if mending.edits.iter().any(|edit| edit.new.starts_with('\t')) {
        rows.push(text("Your file is indented with tabs. Each tab is shown as four spaces."));
    }

    let games = mending.games;
    if mending.is_mended || mending.parts != verdict.parts && !right.is_empty() {
        rows.push(text(format!(
            "With {these}, {} right on all {games} test games.",
            subject(&right)
        )));
    }
    if right == [Part::Two] && verdict.notes.contains(&Note::PartGuessed(Part::One)) {
        rows.push(text("So the program may be meant for part 2. If it is not, skip the change."));
    } else if mending.is_mended && mending.parts.contains(&Status::NotPrinted) {
        rows.push(text("The program gives no answer to the other part."));
    }
    if !mending.is_mended {
        if !removed.is_empty() {
            rows.push(text(format!(
                "With {these}, {games} test games show no trace of {}.",
                listed(removed)
            )));
        } else if verdict.crashing_run().is_some() {
            rows.push(text(
                "The change may only hide the crash. Undo it if the next check is no help.",
            ));
        }
        rows.push(text(if mending.parts.contains(&Status::Failed) {
            "The program is still wrong. Check it again after the change."
        } else if mending.parts.contains(&Status::NotPrinted) {
            "It still gives no answer to the other part."
        } else {
            "Check it again after the change."
        }));
        rows.extend(budget(mending));
    }
    rows
}

/// As a diff shows them. They keep their indentation, since people copy them.
fn lines(edits: &[Edit]) -> Vec<Row> {
    let place = |edit: &Edit| format!("{}:{}", printable(edit.file.display()), edit.line);
    let width = edits.iter().map(|edit| place(edit).chars().count()).max().unwrap_or_default();
    let mut rows = Vec::new();
    for edit in edits {
        let old = (!keeps_its_line(edit)).then_some(('-', &*edit.old));
        let new = edit.new.lines().map(|line| (if line == edit.old { ' ' } else { '+' }, line));
        let mut place = place(edit);
        for (sign, line) in old.into_iter().chain(new) {
            let line = printable(line.replace('\t', "    "));
            rows.push(fixed(format!("  {:width$}  {sign} {line}", std::mem::take(&mut place))));
        }
    }
    rows
}

fn keeps_its_line(edit: &Edit) -> bool {
    edit.new.lines().any(|line| line == edit.old)
}
