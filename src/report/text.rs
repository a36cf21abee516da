//! Styled text, and other people's text within it.
//!
//! Styles are ANSI codes, which a front end shows, translates or strips. That is safe because
//! text from outside goes through [`printable`] first.

use super::paragraph::{Paragraph, render};
use anstyle::Style;
use std::fmt::Display;

pub const BOLD: Style = Style::new().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn for_terminal(paragraphs: &[Paragraph]) -> String {
    render(paragraphs, |heading| paint(BOLD, heading))
}

/// Other people's text, with nothing in it that a terminal would obey.
pub fn printable(text: impl Display) -> String {
    let safe = |c: char| match c {
        '\t' => ' ',
        // The second group reorders the text around it.
        '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.to_string().chars().map(safe).collect()
}
