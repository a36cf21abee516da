//! Lines that do not start like a number: which are labels, and which are something else.

use super::MAX_LABEL;
use super::number::{self, BadNumber};
use super::symbol::words;

/// A line that may hold part of the game is no label: one with more than three numbers, however
/// they are dressed; with several and no word; or with one that starts a list.
pub(super) fn is_label(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    // A date or a time counts once, and a name such as `col1` not at all.
    let terms = line.split(|c: char| !c.is_alphanumeric() && !"-:./_".contains(c));
    let numbers = terms
        .filter(|term| term.contains(char::is_numeric) && !term.starts_with(char::is_alphabetic))
        .count();
    let most = if line.contains(char::is_alphabetic) { 3 } else { 1 };
    numbers <= most && !starts_a_list(&line)
}

/// Whether a line without spaces, and with `0` for any number, is a label wherever spaces are added,
/// as long as every 64 bytes hold some of it.
pub(super) fn is_plain(bare: &[u8]) -> bool {
    bare.len() < MAX_LABEL / 64 - 2
        && bare.iter().all(|byte| byte.is_ascii_alphanumeric() || b"#:=-_*/".contains(byte))
        && bare.iter().filter(|&&byte| byte == b'0').count() <= 1
        && !number::starts_like_number(bare)
        && !holds(bare, "login")
}

/// It ends in a number that is inside an open bracket, or between a heading and a comma.
fn starts_a_list(line: &str) -> bool {
    let (line, before_comma) = (line.trim_end(), line.trim_end().strip_suffix(','));
    let is_open = || line.rfind(['[', '(', '{']) > line.rfind([']', ')', '}']);
    let is_headed = || line.contains([':', '=']) || names_draws(line.as_bytes());
    before_comma.unwrap_or(line).trim_end_matches(['"', '\'']).ends_with(char::is_numeric)
        && (is_open() || before_comma.is_some() && is_headed())
}

/// The length of a leading `Draws:` or the like.
///
/// It must be words that end in `:` or `=`, or one field that names the draws: anything else may
/// be a damaged first draw.
pub(super) fn draws_heading(line: &[u8]) -> Option<usize> {
    if let Some(end) = line.iter().rposition(|byte| b":=".contains(byte)) {
        let heading = &line[..end];
        let holds_draw = heading.windows(2).any(|two| two[0].is_ascii_digit() && two[1] == b',');
        return (words(heading).count() > 0 && is_label(heading) && !holds_draw).then_some(end + 1);
    }
    let mut words = words(line).peekable();
    let is_name = |(_, word): &(_, &[u8])| number::parse(word) == Err(BadNumber::Word);
    let (place, last) = std::iter::from_fn(|| words.next_if(is_name)).last()?;
    let heading = &line[..place + last.len()];
    let is_one_field = !heading.iter().any(|b| b.is_ascii_digit() || b",;\t|".contains(b));
    // As in `Draws (100)`.
    let (place, first) = words.next()?;
    let is_count = matches!(line.get(place + first.len()), Some(b')' | b']'));
    (names_draws(heading) && is_one_field && !is_count).then_some(heading.len())
}

fn names_draws(text: &[u8]) -> bool {
    ["draw", "number", "call", "ball"].iter().any(|name| holds(text, name))
}

/// As in `... 70 more items`.
pub(super) fn is_ellipsis(line: &[u8]) -> bool {
    let before_words = line.split(u8::is_ascii_alphanumeric).next().unwrap_or_default();
    holds(before_words, "…") || before_words.split(|&byte| byte != b'.').any(|dots| dots.len() == 3)
}

pub(super) fn is_conflict_marker(line: &[u8]) -> bool {
    matches!(line.split(|&byte| byte == b' ').next(), Some(b"<<<<<<<" | b">>>>>>>"))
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
