//! What is quoted from a program.

const QUOTED_CHARACTERS: usize = 160;

/// What was taken for an answer, and the line that it stood on.
#[derive(Clone, Debug)]
pub struct Reading {
    /// `None` for a word such as `NaN`.
    pub value: Option<i128>,
    pub line: String,
    /// The line has only the two factors.
    pub is_product: bool,
}

pub fn clipped(line: &str) -> String {
    match line.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    }
}
