//! The tokenizer: bytes to lines of numbers, with the place of everything.

use super::number::{self, BadNumber, starts_like_number};
use super::problem::Problem;
use super::source::{HISTORY, Source};
use super::symbol::{self, BOM, Symbol, is_binary, symbol};
use super::{MAX_IDLE_LINES, MAX_LABEL, MAX_NUMBER, MAX_PADDING, Remarks, label};
use crate::Error;

/// Enough to see the end of the longest number.
const LOOKAHEAD: usize = MAX_NUMBER + 8;
/// How many bytes an error quotes on each side of its place.
const QUOTED: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    offset: u64,
    pub line: u64,
    pub column: u64,
}

/// What stands at the cursor.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Next {
    #[default]
    Number,
    Word,
    LineEnd,
    FileEnd,
}

/// The separators that were just skipped, and what follows them.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub commas: u32,
    tabs: u32,
    /// Brackets and quotes.
    pub wrappers: u32,
    /// Everything that can be seen.
    pub marks: u32,
    separates: bool,
    pub next: Next,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Within {
    Draws,
    Boards,
}

pub(super) struct Tokens<'a> {
    pub source: Source<'a>,
    pub line: u64,
    pub remarks: Remarks,
    /// A count, for its reader to reset, of the marks between numbers and the numbers that are
    /// spelled with more than digits.
    pub inner_marks: u64,
    /// Brackets and quotes since `lone_wrapper` was last asked, and the first of them.
    wrappers: (u32, Mark),
    /// The offset of the line's start, moved on so that a character of many bytes counts once.
    line_origin: u64,
    /// The last line known to hold a number.
    busy_line: u64,
}

impl<'a> Tokens<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let (remarks, wrappers) = (Remarks::default(), (0, Mark::default()));
        Self { source, line: 1, remarks, inner_marks: 0, wrappers, line_origin: 0, busy_line: 0 }
    }

    /// For the start of a file, where a byte order mark may stand.
    #[inline(always)]
    pub fn open(&mut self) -> Result<(), Error> {
        if self.source.is_utf16()? {
            self.source.decode();
        }
        if self.source.fill(BOM.len())?.starts_with(BOM.as_bytes()) {
            self.source.advance(BOM.len());
        }
        self.line_origin = self.source.offset();
        Ok(())
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        let offset = self.source.offset();
        Mark { offset, line: self.line, column: offset - self.line_origin + 1 }
    }

    /// Skips separators.
    #[inline(always)]
    pub fn gap(&mut self) -> Result<Gap, Error> {
        // At either end of a row there are mostly none.
        match self.source.ahead() {
            [b'0'..=b'9', ..] => Ok(Gap { next: Next::Number, ..Gap::default() }),
            [b'\n', ..] => Ok(Gap { next: Next::LineEnd, ..Gap::default() }),
            _ => self.separators(),
        }
    }

    #[inline(always)]
    fn separators(&mut self) -> Result<Gap, Error> {
        let (mut commas, mut tabs, mut wrappers, mut marks, mut separates) = (0, 0, 0, 0, false);
        for _ in 0..=MAX_PADDING {
            let text = self.source.fill(LOOKAHEAD)?;
            let (symbol, length) = symbol(text);
            let next = match symbol {
                Symbol::Text if starts_like_number(text) => Next::Number,
                Symbol::Text => Next::Word,
                Symbol::LineEnd => Next::LineEnd,
                Symbol::FileEnd => Next::FileEnd,
                _ => {
                    match symbol {
                        Symbol::Comma => (commas, marks) = (commas + 1, marks + 1),
                        Symbol::Tab => tabs += 1,
                        Symbol::Bar => (tabs, marks) = (tabs + 1, marks + 1),
                        Symbol::Bracket | Symbol::Quote => {
                            (wrappers, marks) = (wrappers + 1, marks + 1);
                            self.count_wrapper();
                        }
                        _ => {}
                    }
                    separates |= !matches!(symbol, Symbol::Quote | Symbol::Invisible);
                    self.source.advance(length);
                    self.line_origin += length as u64 - 1;
                    continue;
                }
            };
            return Ok(Gap { commas, tabs, wrappers, marks, separates, next });
        }
        Err(self.error(self.mark(), Problem::EndlessPadding))
    }

    fn count_wrapper(&mut self) {
        let (count, first) = self.wrappers;
        self.wrappers = (count.saturating_add(1), if count == 0 { self.mark() } else { first });
    }

    /// For a gap on a line that holds no number of the game.
    #[inline]
    pub fn forget_wrappers(&mut self, gap: Gap) {
        self.wrappers.0 = self.wrappers.0.saturating_sub(gap.wrappers);
    }

    /// The bracket or quote since this was last asked, if there has been just one.
    #[inline]
    pub fn lone_wrapper(&mut self) -> Option<Mark> {
        (std::mem::take(&mut self.wrappers.0) == 1).then_some(self.wrappers.1)
    }

    /// From a number at the cursor, reads to the end of the line, or until `numbers` holds
    /// `limit` and another follows.
    #[inline]
    pub fn numbers(
        &mut self,
        numbers: &mut Vec<u32>,
        limit: usize,
        within: Within,
    ) -> Result<Gap, Error> {
        self.busy_line = self.line;
        loop {
            let mut text = self.source.ahead();
            let (length, mut marks) = (text.len(), 0);
            while numbers.len() + 1 < limit
                && let Some((value, is_marked, step)) = number::plain_step(text)
            {
                numbers.push(value);
                marks += u64::from(is_marked);
                text = &text[step..];
            }
            self.source.advance(length - text.len());
            self.inner_marks += marks;

            numbers.push(self.number()?);
            let after = self.mark();
            let gap = self.gap()?;
            match gap.next {
                Next::LineEnd | Next::FileEnd => return Ok(gap),
                Next::Word => return Err(self.word_error(None)),
                Next::Number if !gap.separates => return Err(self.error(after, Problem::Joined)),
                Next::Number if gap.loses_value(within) => {
                    return Err(self.error(after, Problem::LostValue));
                }
                Next::Number => self.inner_marks += u64::from(gap.marks),
            }
            if numbers.len() >= limit {
                return Ok(gap);
            }
        }
    }

    #[inline(always)]
    fn number(&mut self) -> Result<u32, Error> {
        let text = self.source.fill(LOOKAHEAD)?;
        let (mut value, mut length) = (0, 0);
        // Nine digits cannot overflow.
        while length < 9
            && let Some(digit @ b'0'..=b'9') = text.get(length)
        {
            value = value * 10 + u32::from(digit - b'0');
            length += 1;
        }
        if symbol(&text[length..]).0 == Symbol::Text {
            return self.rare_number();
        }
        self.source.advance(length);
        Ok(value)
    }

    fn rare_number(&mut self) -> Result<u32, Error> {
        let word = self.word();
        let length = word.len();
        let problem = match number::parse(word) {
            Err(BadNumber::Word) => return Err(self.word_error(None)),
            _ if length > MAX_NUMBER => Problem::LongNumber,
            Err(why) => Problem::BadNumber(why, quote(word)),
            Ok(value) => {
                self.inner_marks += u64::from(!word.iter().all(u8::is_ascii_digit));
                self.source.advance(length);
                return Ok(value);
            }
        };
        Err(self.error(self.mark(), problem))
    }

    fn word(&self) -> &[u8] {
        let text = self.source.ahead();
        symbol::word(&text[..text.len().min(LOOKAHEAD)])
    }

    /// The error for the word at the cursor. `inside` is the board that a label would split.
    #[cold]
    pub fn word_error(&mut self, inside: Option<u64>) -> Error {
        let problem = match self.word() {
            word if is_binary(word) => Problem::Binary,
            word => Problem::Word { word: quote(word), inside },
        };
        self.error(self.mark(), problem)
    }

    /// Steps over the line end at the cursor, if there is one.
    #[inline(always)]
    pub fn end_line(&mut self) -> Result<(), Error> {
        if self.line - self.busy_line > MAX_IDLE_LINES {
            return Err(self.error(self.mark(), Problem::EndlessLines));
        }
        if let (Symbol::LineEnd, length) = symbol(self.source.fill(2)?) {
            self.source.advance(length);
            self.line += 1;
            self.line_origin = self.source.offset();
        }
        Ok(())
    }

    /// Steps over whole lines that vector code has accepted. The last of them holds a number.
    #[inline]
    pub fn skip_lines(&mut self, length: usize, lines: u64) {
        self.source.advance(length);
        self.line += lines;
        self.busy_line = self.line - 1;
        self.line_origin = self.source.offset();
    }

    /// The rest of the line, or one byte more than a label may hold.
    pub fn rest_of_line(&mut self) -> Result<&[u8], Error> {
        let text = self.source.fill(MAX_LABEL + 1)?;
        let text = &text[..text.len().min(MAX_LABEL + 1)];
        Ok(&text[..memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())])
    }

    /// Steps over the rest of a line that starts with a word, if it is a label.
    pub fn skip_label(&mut self) -> Result<bool, Error> {
        let line = self.rest_of_line()?;
        let problem = match line {
            _ if is_binary(
                line.strip_suffix(b"\x1a").filter(|s| !s.is_empty()).unwrap_or(line),
            ) =>
            {
                Problem::Binary
            }
            _ if label::is_html(line) => Problem::Html,
            _ if label::is_login_reply(line) => Problem::LoginReply,
            _ if label::is_ellipsis(line) => Problem::LeftOut,
            _ if label::is_conflict_marker(line) => Problem::Conflict,
            _ if !label::is_label(line) => return Ok(false),
            _ if line.len() > MAX_LABEL => Problem::LongLabel,
            _ => {
                let length = line.len();
                self.skip_text(length);
                self.end_line()?;
                return Ok(true);
            }
        };
        Err(self.error(self.mark(), problem))
    }

    /// Steps over a label's text, and counts it.
    pub fn skip_text(&mut self, length: usize) {
        let characters = String::from_utf8_lossy(&self.source.ahead()[..length]).chars().count();
        self.source.advance(length);
        self.line_origin += (length - characters) as u64;
        self.remarks.add_labels(1, self.line);
    }

    /// The place of a byte further on in a text that is all in memory.
    pub fn mark_of(&mut self, offset: usize) -> Mark {
        while self.source.offset() < offset as u64 {
            match symbol(self.source.ahead()) {
                (Symbol::LineEnd, length) => self.skip_lines(length, 1),
                (_, length) => {
                    self.source.advance(length);
                    self.line_origin += length as u64 - 1;
                }
            }
        }
        self.mark()
    }

    #[cold]
    pub fn error(&mut self, mark: Mark, problem: Problem) -> Error {
        let excerpt = if matches!(problem, Problem::Binary) { None } else { self.excerpt(mark) };
        problem.into_error().at(mark.line, mark.column, excerpt)
    }

    fn excerpt(&mut self, mark: Mark) -> Option<(String, String)> {
        // A fixed reach, so that the error is the same however the input arrived.
        if self.source.offset() - mark.offset >= (HISTORY - QUOTED) as u64 {
            return None;
        }
        self.source.fill(QUOTED + 1).ok()?;
        let (before, after) = self.source.around(mark.offset)?;
        let on_line = |byte: &&u8| !b"\r\n".contains(byte);
        let back = before.iter().rev().take(QUOTED + 1).take_while(on_line).count();
        let forward = after.iter().take(QUOTED + 1).take_while(on_line).count();
        let dots = |length| if length > QUOTED { "..." } else { "" };
        let text = |bytes| String::from_utf8_lossy(bytes).replace(BOM, "");
        Some((
            dots(back).to_owned() + &text(&before[before.len() - back.min(QUOTED)..]),
            text(&after[..forward.min(QUOTED)]) + dots(forward),
        ))
    }
}

impl Gap {
    /// How many fields of the draws it ends. Tabs count only where no commas do the job.
    pub fn fields(self) -> u32 {
        if self.commas > 0 { self.commas } else { self.tabs }
    }

    fn loses_value(self, within: Within) -> bool {
        self.commas > 1 || within == Within::Draws && self.fields() > 1
    }
}

fn quote(word: &[u8]) -> String {
    let text = String::from_utf8_lossy(word);
    let dots = if text.chars().count() > 24 { "..." } else { "" };
    format!("`{}{dots}`", text.chars().take(24).collect::<String>().escape_debug())
}
