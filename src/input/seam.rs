//! Places to cut a file. If what lies before one reads as whole boards, what follows can be read
//! on its own. Each function takes text from anywhere among the boards.

use super::tokens::{Next, Tokens, Within};
use super::{Shape, Source};

/// The end of a run of exactly one board.
pub(crate) fn after_run(text: &[u8], shape: Shape) -> Option<u64> {
    // Unknown until a blank line has been seen.
    let mut run_lines = None;
    for (start, is_row) in lines(text) {
        if !is_row && run_lines == Some(shape.lines_a_board()) {
            return Some(start);
        }
        run_lines = if is_row { run_lines.map(|lines| lines + 1) } else { Some(0) };
    }
    None
}

/// For boards without blank lines, where so many lines have ended between a board's end and `text`:
/// a place that has a whole board's rows on either side, so that the run's length cannot matter.
pub(crate) fn within_run(text: &[u8], shape: Shape, lines_before: u64) -> Option<u64> {
    let each = shape.lines_a_board();
    let before = (lines_before + 1).next_multiple_of(each) - (lines_before + 1) + each;
    let mut rows = lines(text).map_while(|(start, is_row)| is_row.then_some(start));
    let seam = rows.nth(usize::try_from(before).ok()?)?;
    (rows.take(each as usize).count() as u64 == each).then_some(seam)
}

/// Where each line but the first starts, and whether it is a row.
fn lines(text: &[u8]) -> impl Iterator<Item = (u64, bool)> {
    let mut tokens = Tokens::new(Source::bytes(text));
    tokens.source.advance(memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1));
    let mut numbers = Vec::new();
    std::iter::from_fn(move || {
        let (start, next) = (tokens.source.offset(), tokens.gap().ok()?.next);
        match next {
            Next::FileEnd => return None,
            Next::Number => _ = tokens.numbers(&mut numbers, usize::MAX, Within::Boards).ok()?,
            Next::Word | Next::LineEnd => {
                let length = tokens.rest_of_line().ok()?.len();
                tokens.source.advance(length);
            }
        }
        tokens.end_line().ok()?;
        Some((start, next == Next::Number))
    })
}
