//! What each character means.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    /// Part of a number or a word.
    Text,
    /// Parts numbers, however many there are in a row.
    Space,
    /// Parts numbers as a space does, but never stands alone.
    Bracket,
    /// Parts fields: two in a row have lost the value between them.
    Comma,
    /// Parts fields in the draws, but may only align them in a board.
    Tab,
    /// A tab that can be seen: `|`.
    Bar,
    /// Neither text nor a separator, and never alone. A closing Ctrl-Z counts as one.
    Quote,
    Invisible,
    LineEnd,
    FileEnd,
}

pub(super) const BOM: &str = "\u{feff}";
const CTRL_Z: u8 = 0x1A;

/// The symbol that `text` starts with, and its length in bytes.
/// `text` must reach the end of the input, or be longer than any symbol.
#[inline(always)]
pub(super) fn symbol(text: &[u8]) -> (Symbol, usize) {
    match text {
        [] => (Symbol::FileEnd, 0),
        [b'0'..=b'9', ..] => (Symbol::Text, 1),
        [b' ', ..] => (Symbol::Space, 1),
        [b'\n', ..] => (Symbol::LineEnd, 1),
        [b'\r', b'\n', ..] => (Symbol::LineEnd, 2),
        [b',' | b';', ..] => (Symbol::Comma, 1),
        _ => rare_symbol(text),
    }
}

fn rare_symbol(text: &[u8]) -> (Symbol, usize) {
    match text {
        [b'\r', ..] => (Symbol::LineEnd, 1),
        [b'\t', ..] => (Symbol::Tab, 1),
        [b'|', ..] => (Symbol::Bar, 1),
        [b'[' | b']' | b'{' | b'}' | b'(' | b')', ..] => (Symbol::Bracket, 1),
        // 0xA0 alone is the no-break space of Latin-1 and Windows-1252.
        [0xA0, ..] => (Symbol::Space, 1),
        [b'"' | b'\'', ..] | [CTRL_Z] | [CTRL_Z, b'\n'] | [CTRL_Z, b'\r', b'\n'] => {
            (Symbol::Quote, 1)
        }
        _ => {
            let start = text[..text.len().min(4)].utf8_chunks().next();
            match start.and_then(|chunk| chunk.valid().chars().next()) {
                Some(c @ ('\u{feff}' | '\u{200b}')) => (Symbol::Invisible, c.len_utf8()),
                Some(c) if c.is_whitespace() => (Symbol::Space, c.len_utf8()),
                Some(c) => (Symbol::Text, c.len_utf8()),
                None => (Symbol::Text, 1),
            }
        }
    }
}

/// The number or word that `text` starts with.
pub(super) fn word(text: &[u8]) -> &[u8] {
    let mut end = 0;
    while let (Symbol::Text, length) = symbol(&text[end..]) {
        end += length;
    }
    &text[..end]
}

/// The numbers and words of a line, each with its place.
pub(super) fn words(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut place = 0;
    std::iter::from_fn(move || {
        loop {
            match symbol(&line[place..]) {
                (Symbol::FileEnd, _) => return None,
                (Symbol::Text, _) => break,
                (_, length) => place += length,
            }
        }
        let found = (place, word(&line[place..]));
        place += found.1.len();
        Some(found)
    })
}

/// Whether `text` holds a control character that no text file would.
pub(super) fn is_binary(text: &[u8]) -> bool {
    text.iter().any(|byte| matches!(byte, 0..=0x08 | 0x0E..=0x1A | 0x1C..=0x1F))
}
