//! A file's text, and the way back to the same bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Utf8,
    /// Any older encoding: each byte stands for itself.
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// `None` for binary data. A byte order mark stays in the text.
    pub fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let wide = |unit: fn([u8; 2]) -> u16| {
            let (pairs, _) = bytes.as_chunks();
            String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit))).ok()
        };
        Some(match (bytes, str::from_utf8(bytes)) {
            ([0xFF, 0xFE, ..], _) => (Self::Utf16Little, wide(u16::from_le_bytes)?),
            ([0xFE, 0xFF, ..], _) => (Self::Utf16Big, wide(u16::from_be_bytes)?),
            _ if bytes.contains(&0) => return None,
            (_, Ok(text)) => (Self::Utf8, text.into()),
            _ => (Self::Bytes, bytes.iter().copied().map(char::from).collect()),
        })
    }

    /// A new text as it can be put into one of this encoding: as its UTF-8, if its letters do not fit.
    pub fn fitting(self, text: String) -> String {
        let fits = self != Self::Bytes || text.chars().all(|letter| u8::try_from(letter).is_ok());
        if fits { text } else { text.bytes().map(char::from).collect() }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Bytes => text.chars().map(|character| character as u8).collect(),
            Self::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
