//! The edits for a line that has a syntax error.

use super::edits::Candidate;
use super::script::{Script, regex};

/// What is most often left out.
const MARKS: [&str; 6] = [":", ")", "]", "}", ",", "="];

/// A mark is added, or a word or one end of the line is cut, or the line is indented anew.
pub fn candidates(script: &Script, index: usize) -> Vec<Candidate> {
    let (indent, line) = (script.indent(index), script.lines[index].trim());
    let pieces = regex(r"\w+|\S");
    let mut lines = Vec::new();
    // Most marks are missing at the end of a line.
    for piece in Vec::from_iter(pieces.find_iter(line)).into_iter().rev() {
        let (before, after) = (&line[..piece.start()], &line[piece.end()..]);
        let word = piece.as_str();
        lines.extend(MARKS.map(|mark| format!("{indent}{before}{word}{mark}{after}")));
        lines.push(format!("{indent}{before}{}", after.trim_start()));
        lines.push(format!("{indent}{}", before.trim_end()));
        lines.push(format!("{indent}{}", after.trim_start()));
    }
    for indent in (0..index).rev().map(|above| script.indent(above)) {
        lines.extend([format!("{indent}{line}"), format!("{indent}    {line}")]);
    }
    lines.retain(|line| !line.trim().is_empty());
    lines.into_iter().map(|line| vec![(index, line)]).collect()
}
