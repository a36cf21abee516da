//! Lines that do not start like a number: which are labels, and which are something else.

use super::number::{self, BadNumber};
use super::symbol::words;

/// A label holds at most three free-standing numbers; a line with more is data.
pub(super) fn is_label(line: &[u8]) -> bool {
    words(line).filter(|(_, word)| is_number(word)).count() <= 3
}

fn is_number(word: &[u8]) -> bool {
    number::parse(word) != Err(BadNumber::Word)
}

/// The length of a leading `Draws:` or the like.
///
/// It must end in `:` or `=`, or name the draws: any other word may be a damaged first draw.
pub(super) fn draws_heading(line: &[u8]) -> Option<usize> {
    if let Some(end) = line.iter().rposition(|byte| b":=".contains(byte)) {
        return is_label(&line[..end]).then_some(end + 1);
    }
    let (place, last) = words(line).take_while(|(_, word)| !is_number(word)).last()?;
    let heading = &line[..place + last.len()];
    let names_draws = ["draw", "number", "call", "ball"].iter().any(|name| holds(heading, name));
    (names_draws && !heading.iter().any(u8::is_ascii_digit)).then_some(heading.len())
}

pub(super) fn is_html(line: &[u8]) -> bool {
    ["<!doctype", "<html"].iter().any(|tag| holds(line, tag))
}

pub(super) fn is_login_reply(line: &[u8]) -> bool {
    holds(line, "please log in")
}

fn holds(line: &[u8], phrase: &str) -> bool {
    line.windows(phrase.len()).any(|window| window.eq_ignore_ascii_case(phrase.as_bytes()))
}
