//! Reads the draws: the first line of numbers, or a file of their own.

use super::problem::Problem;
use super::tokens::{Gap, Mark, Next, Tokens, Within};
use super::{Found, Rescued, Source, Wanted, label, rescue, skeleton};
use crate::game::{MAX_DRAWS, check_draw_count};
use crate::{Backend, Error, ErrorKind, Labels};
use std::io::Read;

/// Draws that were saved apart from their boards, for [`Options::draws`](crate::Options::draws).
///
/// ```
/// use squid_bingo::{DrawsFile, Options};
///
/// let draws = DrawsFile::read("[\n  1,\n  2\n]".as_bytes())?;
/// let outcome = Options::new().draws(draws.numbers).solve(b"1 2\n3 4\n")?;
/// assert_eq!(outcome.first().unwrap().score(), 14);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawsFile {
    /// Every number in the file, in order.
    pub numbers: Vec<u32>,
    /// The lines above or below them that were skipped.
    pub labels: Option<Labels>,
    /// In a column of one draw a line, the first odd blank line: a spreadsheet's empty cell.
    pub empty_cell: Option<u64>,
    pub(crate) found: Option<Found>,
}

impl DrawsFile {
    /// Reads a file in which every number is a draw, or a program that holds a list of them.
    pub fn read(reader: impl Read) -> Result<Self, Error> {
        let mut source = Source::reader(reader);
        let Some(text) = source.whole()? else { return Self::read_plainly(source) };
        Self::read_plainly(Source::bytes(text)).or_else(|refusal| {
            let Rescued { draws, found, .. } = rescue(text, Wanted::Draws, refusal)?;
            Ok(Self { numbers: draws, labels: None, empty_cell: None, found: Some(found) })
        })
    }

    fn read_plainly(source: Source) -> Result<Self, Error> {
        let mut tokens = Tokens::new(source);
        tokens.open()?;
        if empty_fields_before_first_draw(&mut tokens)? > 0 {
            return Err(tokens.error(tokens.mark(), Problem::LostFirstDraw));
        }
        let mut numbers = Vec::new();
        // A word between draws may be a damaged one; only below the last is it a label.
        let mut stray_word = None;
        let (mut lines, mut gaps, mut first_gap) = (0, 0, None);
        loop {
            let line = tokens.line;
            lines += 1;
            let end = draws_on_line(&mut tokens, &mut numbers, MAX_DRAWS)?;
            loop {
                tokens.end_line()?;
                let mut start = tokens.gap()?;
                while start.next == Next::Word {
                    let word = stray_word.take().unwrap_or_else(|| tokens.word_error(None));
                    if !tokens.skip_label()? {
                        return Err(word);
                    }
                    stray_word = Some(word);
                    start = tokens.gap()?;
                }
                match start.next {
                    Next::FileEnd => {
                        let is_column = lines == numbers.len() && gaps + 1 < lines;
                        let empty_cell = first_gap.filter(|_| is_column);
                        let labels = tokens.remarks.labels;
                        return Ok(Self { numbers, labels, empty_cell, found: None });
                    }
                    Next::Number => break check_continuation(&mut tokens, end, start)?,
                    Next::Word | Next::LineEnd => {}
                }
            }
            if let Some(word) = stray_word {
                return Err(word);
            }
            if tokens.line > line + 1 {
                gaps += 1;
                first_gap.get_or_insert(line + 1);
            }
        }
    }
}

pub(super) struct DrawLine {
    pub numbers: Vec<u32>,
    pub start: Mark,
    /// If they are wrapped, where their last line starts and how many it holds.
    pub wrapped: Option<(Mark, usize)>,
    /// Empty fields before the first draw, and the error they are unless the rows have them too.
    pub indent: Option<(u32, Error)>,
}

#[inline(always)]
pub(super) fn read_draw_line(
    tokens: &mut Tokens,
    most: usize,
    backend: Backend,
) -> Result<DrawLine, Error> {
    let empty_fields = empty_fields_before_first_draw(tokens)?;
    let start = tokens.mark();
    let indent =
        (empty_fields > 0).then(|| (empty_fields, tokens.error(start, Problem::LostFirstDraw)));
    if let Some(level) = backend.level
        && let Some((numbers, length)) = skeleton::plain_draw_line(level, tokens.source.ahead())
    {
        tokens.skip_lines(length, 1);
        // Whatever opened the draws is no concern of the first board.
        tokens.lone_wrapper();
        return Ok(DrawLine { numbers, start, wrapped: None, indent });
    }
    let mut line = DrawLine { numbers: Vec::with_capacity(128), start, wrapped: None, indent };
    read_wrapped(tokens, empty_fields, most, &mut line)?;
    Ok(line)
}

fn read_wrapped(
    tokens: &mut Tokens,
    indent: u32,
    most: usize,
    draws: &mut DrawLine,
) -> Result<(), Error> {
    loop {
        let (line_start, earlier) = (tokens.mark(), draws.numbers.len());
        let end = draws_on_line(tokens, &mut draws.numbers, most)?;
        draws.wrapped = (earlier > 0).then_some((line_start, draws.numbers.len() - earlier));
        let line_end = tokens.mark();
        tokens.end_line()?;
        if end.commas != 1 {
            return Ok(());
        }
        let mut start = tokens.gap()?;
        start.commas = start.commas.saturating_sub(indent);
        match start.next {
            Next::Number => check_continuation(tokens, end, start)?,
            _ if draws.wrapped.is_none() => {
                tokens.forget_wrappers(start);
                return Ok(());
            }
            Next::Word => return Err(tokens.word_error(None)),
            _ => return Err(tokens.error(line_end, Problem::UnfinishedDraws)),
        }
    }
}

/// An empty field is no less empty for having a line break in it.
fn check_continuation(tokens: &mut Tokens, end: Gap, start: Gap) -> Result<(), Error> {
    if start.commas > 0 && end.commas + start.commas > 1 {
        return Err(tokens.error(tokens.mark(), Problem::LostValue));
    }
    Ok(())
}

fn draws_on_line(tokens: &mut Tokens, numbers: &mut Vec<u32>, most: usize) -> Result<Gap, Error> {
    let start = tokens.mark();
    let end = tokens.numbers(numbers, most + 1, Within::Draws)?;
    let Mark { line, column, .. } = tokens.mark();
    check_draw_count(numbers.len()).map_err(|error| error.at(line, column, None))?;
    if numbers.len() > most {
        let message = format!("past the limit of {most} draws");
        return Err(Error::new(ErrorKind::TooManyBoards, message));
    }
    tokens.inner_marks = 0;
    match tokens.lone_wrapper() {
        Some(lone) if lone.column > start.column && end.wrappers == 0 => {
            Err(tokens.error(lone, Problem::LoneWrapper))
        }
        _ => Ok(end),
    }
}

/// Moves past blank lines and labels to the first number.
#[inline]
fn empty_fields_before_first_draw(tokens: &mut Tokens) -> Result<u32, Error> {
    loop {
        let gap = tokens.gap()?;
        match gap.next {
            Next::Number => return Ok(gap.commas),
            Next::LineEnd => tokens.end_line()?,
            Next::FileEnd => return Err(Problem::nothing_in(tokens.remarks).into_error()),
            Next::Word if tokens.skip_label()? => {}
            Next::Word => return skip_heading(tokens),
        }
        tokens.forget_wrappers(gap);
    }
}

fn skip_heading(tokens: &mut Tokens) -> Result<u32, Error> {
    if let Some(length) = label::draws_heading(tokens.rest_of_line()?) {
        tokens.skip_text(length);
        let gap = tokens.gap()?;
        if gap.next == Next::Number {
            return Ok(gap.commas.saturating_sub(1));
        }
    }
    Err(tokens.word_error(None))
}
