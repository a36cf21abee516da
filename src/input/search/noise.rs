//! Blanks out what programmers write among a game's numbers: comments and type suffixes.

use super::runs::MAX_GAP;

const SUFFIXES: [&str; 10] =
    ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "isize"];

/// The text with spaces in place of those, so that every number keeps its offset.
pub(super) fn without_noise(text: &[u8]) -> Vec<u8> {
    let mut plain = text.to_vec();
    let mut at = 0;
    while at < text.len() {
        let (before, rest) = text.split_at(at);
        let length = suffix(before, rest).or_else(|| comment(before, rest)).unwrap_or(0);
        plain[at..at + length].fill(b' ');
        at += length.max(1);
    }
    plain
}

/// The length of the suffix in `79u8` or `79_u8`.
fn suffix(before: &[u8], rest: &[u8]) -> Option<usize> {
    before.last().filter(|byte| byte.is_ascii_digit())?;
    let name = rest.strip_prefix(b"_").unwrap_or(rest);
    let suffix = SUFFIXES.iter().find(|suffix| name.starts_with(suffix.as_bytes()))?;
    Some(rest.len() - name.len() + suffix.len())
}

/// The length of a comment that holds words and no number. A comment with a number may hold part
/// of the game. A `#` that touches a number or a capital may be a damaged digit, or `#N/A`.
fn comment(before: &[u8], rest: &[u8]) -> Option<usize> {
    let words = rest.strip_prefix(b"#").or(rest.strip_prefix(b"//"))?;
    let is_apart = before.last().is_none_or(|byte| !byte.is_ascii_alphanumeric());
    if !is_apart || !matches!(words.first(), Some(b' ' | b'a'..=b'z')) {
        return None;
    }
    // In a notebook, a line ends with an escape.
    let is_end = |byte: &u8| byte.is_ascii_digit() || b"\r\n\\#".contains(byte);
    let (words, after) = words.split_at(words.iter().take(MAX_GAP).position(is_end)?);
    let line_end = ["\n", "\r\n", "\\n"].iter().find(|end| after.starts_with(end.as_bytes()))?;
    // A blank line parts boards. So in a list, a comment on a line of its own must not leave one.
    let is_alone = before.iter().rfind(|byte| !b" \t".contains(byte)) == Some(&b'\n');
    let is_in_a_list = !before.trim_ascii_end().last().is_some_and(u8::is_ascii_digit);
    let length =
        rest.len() - after.len() + if is_alone && is_in_a_list { line_end.len() } else { 0 };
    words.iter().any(u8::is_ascii_alphabetic).then_some(length)
}
