//! The edits for a line that has a syntax error.

use super::edits::Candidate;
use super::script::{Script, regex};

/// What is most often left out.
const MARKS: [&str; 8] = [":", ")", "]", "}", ",", "=", "\"", "'"];

/// A mark is added, or the line is indented anew, or a word or one end of the line is cut.
pub fn candidates(script: &Script, index: usize) -> Vec<Candidate> {
    let (indent, line) = (script.indent(index), script.lines[index].trim());
    // Most marks are missing at the end of a line.
    let mut pieces = Vec::from_iter(regex(r"\w+|\S").find_iter(line).map(|piece| piece.range()));
    pieces.reverse();

    let mut lines = Vec::new();
    for piece in &pieces {
        let (before, after) = line.split_at(piece.end);
        lines.extend(MARKS.map(|mark| format!("{indent}{before}{mark}{after}")));
    }
    for indent in (0..index).rev().map(|above| script.indent(above)) {
        lines.extend([format!("{indent}{line}"), format!("{indent}    {line}")]);
    }
    // A cut could change the name of a file that the program writes.
    if !script.may_write_files() {
        for piece in pieces {
            let (before, after) = (&line[..piece.start], line[piece.end..].trim_start());
            let cuts = [&format!("{before}{after}"), before.trim_end(), after];
            lines.extend(cuts.map(|rest| format!("{indent}{rest}")));
        }
    }
    lines.retain(|line| !line.trim().is_empty());
    lines.into_iter().map(|line| vec![(index, line)]).collect()
}
