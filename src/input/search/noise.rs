//! Blanks out what programmers write among a game's numbers: comments and type suffixes.

use super::runs::MAX_GAP;
use crate::input::label::is_ellipsis;

const SUFFIXES: [&str; 14] = [
    "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "u128", "i128", "usize", "isize", "f32",
    "f64",
];
/// In a notebook, a line ends with an escape.
const LINE_ENDS: [&str; 3] = ["\n", "\r\n", "\\n"];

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
    name.first().filter(|byte| byte.is_ascii_lowercase())?;
    let suffix = SUFFIXES.iter().find(|suffix| name.starts_with(suffix.as_bytes()))?;
    Some(rest.len() - name.len() + suffix.len())
}

/// The length of a comment that cannot hold a part of the game, nor stand for one.
fn comment(before: &[u8], rest: &[u8]) -> Option<usize> {
    let (words, closers): (_, &[&str]) = match rest {
        [b'/', b'*', words @ ..] => (words, &["*/"]),
        [b'/', b'/', words @ ..] => (words, &LINE_ENDS),
        [b'#', words @ ..] if starts_a_comment(words) => (words, &LINE_ENDS),
        _ => return None,
    };
    let closer_at = |at| closers.iter().find(|closer| words[at..].starts_with(closer.as_bytes()));
    let (end, closer) = (0..words.len().min(MAX_GAP)).find_map(|at| Some((at, closer_at(at)?)))?;
    let touches_a_word = before.last().is_some_and(u8::is_ascii_alphanumeric);
    if touches_a_word || words[..end].iter().any(u8::is_ascii_digit) || is_ellipsis(&words[..end]) {
        return None;
    }
    // A blank line parts boards. So in a list, a comment on a line of its own must not leave one.
    let takes_its_closer = *closer == "*/" || is_alone_in_a_list(before);
    Some(rest.len() - words.len() + end + if takes_its_closer { closer.len() } else { 0 })
}

/// Whether these bytes after a `#` are words. Otherwise it may be a damaged digit, or a
/// spreadsheet's `#N/A` or `#REF!`.
fn starts_a_comment(words: &[u8]) -> bool {
    matches!(words, [b' ' | b'#' | b'a'..=b'z', ..] | [b'A'..=b'Z', b'a'..=b'z', ..])
}

fn is_alone_in_a_list(before: &[u8]) -> bool {
    let is_alone = before.iter().rfind(|byte| !b" \t".contains(byte)) == Some(&b'\n');
    is_alone && !before.trim_ascii_end().last().is_some_and(u8::is_ascii_digit)
}
