//! A report is a list of paragraphs, and each of their rows says what kind of row it is.
//! So a front end can style a report without reading it.

use std::fmt::Display;

pub type Paragraph = Vec<Row>;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "front-end", derive(serde::Serialize))]
pub struct Row {
    pub kind: Kind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "front-end", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Kind {
    Heading,
    Text,
    /// A sentence that is indented under a heading.
    Detail,
    /// Part of a table, a grid or a quotation, whose columns must line up.
    Fixed,
    /// Part of a board as it stands in a file. A page may put such paragraphs side by side.
    Board,
}

pub fn heading(text: impl Display) -> Row {
    Row { kind: Kind::Heading, text: text.to_string() }
}

pub fn text(text: impl Display) -> Row {
    Row { kind: Kind::Text, text: text.to_string() }
}

pub fn detail(text: impl Display) -> Row {
    Row { kind: Kind::Detail, text: text.to_string() }
}

pub fn fixed(text: impl Display) -> Row {
    Row { kind: Kind::Fixed, text: text.to_string() }
}

/// A game's text, as one paragraph for its draws and one for each board.
pub fn game<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Paragraph> {
    let (mut paragraphs, mut rows) = (Vec::new(), Vec::new());
    for line in lines {
        if line.is_empty() {
            paragraphs.push(std::mem::take(&mut rows));
        } else {
            let kind = if paragraphs.is_empty() { Kind::Fixed } else { Kind::Board };
            rows.push(Row { kind, text: line.into() });
        }
    }
    paragraphs.push(rows);
    paragraphs
}

/// With a blank line between paragraphs. Empty paragraphs are left out.
pub fn render(paragraphs: &[Paragraph], emphasise: fn(&str) -> String) -> String {
    let mut report = String::new();
    for paragraph in paragraphs.iter().filter(|paragraph| !paragraph.is_empty()) {
        if !report.is_empty() {
            report.push('\n');
        }
        for Row { kind, text } in paragraph {
            report += &match kind {
                Kind::Heading => format!("{}\n", emphasise(text)),
                Kind::Detail => format!("  {text}\n"),
                Kind::Text | Kind::Fixed | Kind::Board => format!("{text}\n"),
            };
        }
    }
    report
}

pub fn plain(paragraphs: &[Paragraph]) -> String {
    render(paragraphs, str::to_owned)
}
