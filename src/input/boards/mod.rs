//! The row assembler: lines of numbers to boards, with blank lines as evidence.
//!
//! A run is the lines between two blank lines or labels. It either lies within one board, or
//! starts a board and holds whole boards.

mod punctuation;

use super::draws::DrawLine;
use super::label;
use super::problem::{Misfit, Problem};
use super::tokens::{Gap, Mark, Next, Tokens, Within};
use crate::{Error, Size};

/// What the first line of the boards settles for all the others.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub size: Size,
    /// Numbers on a line. `None` while the first line is a stream of whole boards.
    width: Option<usize>,
    /// The column at which rows end, where those of the first board all end alike.
    alignment: Option<u64>,
    /// How much punctuation a row has.
    marks: u64,
    draws: usize,
}

impl Shape {
    /// Before the first line of the boards has been seen.
    pub(super) fn unsettled(draws: usize) -> Self {
        Self { size: Size::PUZZLE, width: None, alignment: None, marks: 0, draws }
    }

    /// 1 also where a line holds several boards.
    pub fn lines_a_board(&self) -> u64 {
        self.width.map_or(1, |width| self.size.cells().div_ceil(width) as u64)
    }

    pub fn is_settled(&self) -> bool {
        self.width.is_some()
    }

    pub fn is_puzzle(&self) -> bool {
        self.size == Size::PUZZLE && self.width == Some(5) && self.marks == 0
    }
}

/// What only the top of a file can get wrong.
struct Opening {
    size_given: bool,
    /// `None` where the draws came from another file.
    draw_line: Option<Mark>,
    /// Where the last line of wrapped draws starts, and how many it holds.
    wrapped: Option<(Mark, usize)>,
    first_row: Mark,
    /// The shortest and longest run that ended inside the first board.
    pieces: (u64, u64),
}

impl Opening {
    fn new(size: Option<Size>, draw_line: Option<&DrawLine>, first_row: Mark) -> Self {
        let wrapped = draw_line.and_then(|line| line.wrapped);
        let draw_line = draw_line.map(|line| line.start);
        Self { size_given: size.is_some(), draw_line, wrapped, first_row, pieces: (u64::MAX, 0) }
    }
}

pub(super) struct Boards<'a> {
    pub tokens: Tokens<'a>,
    pub shape: Shape,
    /// The board being read.
    pub cells: Vec<u32>,
    /// Boards finished.
    pub count: u64,
    run_lines: u64,
    run_starts_inside: bool,
    opening: Option<Opening>,
    /// Lines finished, of the board being read.
    lines: u64,
    /// Numbers read on an unfinished line.
    on_line: u64,
    aligned: bool,
    /// What stood before the first number of the line.
    row_lead: Gap,
    /// Whether a bracket or quote stood before the first number of the board.
    opens_board: bool,
    row_end: Mark,
    /// Where a run last ended inside a board, and after how many of its lines.
    break_inside: (Mark, u64),
}

impl<'a> Boards<'a> {
    /// For text that follows a whole board and a blank line.
    #[inline]
    pub fn resume(tokens: Tokens<'a>, shape: Shape) -> Self {
        Self {
            tokens,
            shape,
            cells: Vec::new(),
            count: 0,
            run_lines: 0,
            run_starts_inside: false,
            opening: None,
            lines: 0,
            on_line: 0,
            aligned: true,
            row_lead: Gap::default(),
            opens_board: false,
            row_end: Mark::default(),
            break_inside: Default::default(),
        }
    }

    /// Reads the first board, whose first line settles the shape.
    pub fn read_first(
        &mut self,
        size: Option<Size>,
        mut draw_line: Option<&mut DrawLine>,
    ) -> Result<(), Error> {
        let Some(start) = self.next_row()? else {
            let nothing = Problem::nothing_in(self.tokens.remarks);
            return Err(draw_line.map_or(nothing, |_| Problem::NoBoards).into_error());
        };
        if let Some((indent, lost_draw)) = draw_line.as_mut().and_then(|line| line.indent.take())
            && indent > start.commas
        {
            return Err(lost_draw);
        }
        let first_row = self.tokens.mark();
        self.opening = Some(Opening::new(size, draw_line.as_deref(), first_row));

        self.cells.reserve(Size::PUZZLE.cells());
        let limit = size.map_or(Size::MAX_CELLS.isqrt(), Size::cells);
        let end = self.tokens.numbers(&mut self.cells, limit, Within::Boards)?;
        self.shape.size = match (size, self.cells.len()) {
            (Some(size), _) => size,
            _ if end.next == Next::Number => return self.fail(first_row, Problem::WideRow),
            (None, 1) => return self.fail(first_row, Problem::OneNumberRow),
            (None, side) => Size::new(side, side)?,
        };
        self.on_line = self.cells.len() as u64;
        self.after_numbers(end)?;
        self.finish_board()?;
        self.check_draws_are_no_board()?;
        self.check_pieces()
    }

    /// Settles the shape without reading, where a board in the puzzle's layout is known to be next.
    #[inline]
    pub fn expect_puzzle(&mut self, size: Option<Size>, draw_line: &DrawLine) {
        self.opening = Some(Opening::new(size, Some(draw_line), self.tokens.mark()));
        let (width, row_end) = (Size::PUZZLE.columns(), "22 13 17 11  0\n".len() as u64);
        self.shape = Shape { width: Some(width), alignment: Some(row_end), ..self.shape };
    }

    /// Reads the next board into `cells`, or returns false at the end of the file.
    pub fn read(&mut self) -> Result<bool, Error> {
        self.cells.clear();
        self.aligned = true;
        self.finish_board()
    }

    /// Whether the cursor is just past the line that ended a board.
    pub fn follows_board(&self) -> bool {
        self.on_line == 0 && self.run_lines > 0
    }

    /// Whether an error could point back at a blank line inside the board just read.
    pub fn ended_in_pieces(&self) -> bool {
        self.run_starts_inside
    }

    /// Steps over boards that are each written in `lines` lines, just like the one before them.
    pub fn skip_alike(&mut self, count: u64, lines: u64, length: usize) {
        self.tokens.skip_lines(length, count * lines);
        self.count += count;
        if lines == self.shape.lines_a_board() {
            self.run_lines += count * lines;
        }
    }

    /// Steps over boards that are each a blank line and then a run of their own.
    #[inline]
    pub fn skip_runs(&mut self, count: u64, length: usize) {
        (self.run_lines, self.run_starts_inside) = (self.shape.size.rows() as u64, false);
        self.tokens.skip_lines(length, count * (self.run_lines + 1));
        self.count += count;
    }

    fn finish_board(&mut self) -> Result<bool, Error> {
        let cells = self.shape.size.cells();
        while self.cells.len() < cells {
            if self.on_line == 0 && self.next_row()?.is_none() {
                return if self.lines == 0 { Ok(false) } else { Err(self.truncated()) };
            }
            let before = self.cells.len();
            let limit = cells.min(before + self.shape.width.unwrap_or(cells));
            let end = self.tokens.numbers(&mut self.cells, limit, Within::Boards)?;
            self.on_line += (self.cells.len() - before) as u64;
            self.after_numbers(end)?;
        }
        self.lines = 0;
        self.count += 1;
        Ok(true)
    }

    /// Moves past blank lines and labels to the first number of a row.
    fn next_row(&mut self) -> Result<Option<Gap>, Error> {
        loop {
            let gap = self.tokens.gap()?;
            match gap.next {
                Next::Number => {
                    self.row_lead = gap;
                    return self.extend_run().map(|()| Some(gap));
                }
                Next::FileEnd => return Ok(None),
                Next::LineEnd => {
                    self.end_run()?;
                    self.tokens.end_line()?;
                }
                Next::Word => self.skip_label()?,
            }
            self.tokens.forget_wrappers(gap);
        }
    }

    fn skip_label(&mut self) -> Result<(), Error> {
        let is_label = label::is_label(self.tokens.rest_of_line()?);
        if self.lines > 0 && is_label && self.run_lines == 0 {
            return Err(self.short_board(self.count + 1));
        }
        if self.lines > 0 || !self.tokens.skip_label()? {
            return Err(self.tokens.word_error(is_label.then_some(self.count + 1)));
        }
        self.end_run()
    }

    fn extend_run(&mut self) -> Result<(), Error> {
        if self.run_lines == 0 {
            self.run_starts_inside = self.lines > 0;
        } else if self.lines == 0 && self.run_starts_inside {
            return Err(self.short_board(self.count));
        } else if self.lines == 0 && self.count == 1 {
            self.check_boards_on_lines()?;
        }
        self.run_lines += 1;
        Ok(())
    }

    fn end_run(&mut self) -> Result<(), Error> {
        if self.lines > 0 && self.run_lines > self.lines {
            let board = self.count + 1 - self.run_lines / self.shape.lines_a_board();
            return Err(self.misfit(Problem::LongRun, self.row_end, board, self.run_lines));
        }
        if self.lines > 0 && self.run_lines > 0 {
            self.break_inside = (self.row_end, self.lines);
            if let Some(Opening { pieces: (shortest, longest), .. }) = &mut self.opening {
                *shortest = self.run_lines.min(*shortest);
                *longest = self.run_lines.max(*longest);
            }
        }
        self.run_lines = 0;
        Ok(())
    }

    /// Checks the length of the line that `end` ends or goes on with.
    #[inline]
    fn after_numbers(&mut self, end: Gap) -> Result<(), Error> {
        if end.next == Next::Number {
            let full = self.shape.width.is_some_and(|width| self.on_line >= width as u64);
            return if full { Err(self.long_row()) } else { Ok(()) };
        }
        self.row_end = self.tokens.mark();
        let characters = Some(self.row_end.column);
        match self.shape.width {
            None => self.settle_width()?,
            Some(width) if self.on_line != width as u64 => {
                return Err(self.row_length(self.row_end, self.on_line.to_string()));
            }
            Some(_) if characters == self.shape.alignment => {}
            Some(_) if end.next == Next::FileEnd => {
                self.tokens.remarks.narrow_last_row =
                    self.aligned && characters < self.shape.alignment;
            }
            Some(_) if self.count == 0 && self.opening.is_some() => self.shape.alignment = None,
            Some(_) => self.aligned = false,
        }
        self.check_punctuation(end)?;
        self.on_line = 0;
        self.lines += 1;
        self.tokens.end_line()
    }

    fn settle_width(&mut self) -> Result<(), Error> {
        let (size, found) = (self.shape.size, self.on_line);
        let is_row = found == size.columns() as u64;
        if !is_row && found != 1 && !found.is_multiple_of(size.cells() as u64) {
            return self.fail(self.row_end, Problem::RowDoesNotFit { found, size });
        }
        if let Some(draw_line) = self.draw_line_as_long_as(found).filter(|_| !is_row) {
            return self.fail(draw_line, Problem::FlatWithoutDraws);
        }
        self.shape.width = Some(usize::try_from(found).unwrap_or(usize::MAX));
        self.shape.alignment = Some(self.row_end.column);
        Ok(())
    }

    fn draw_line_as_long_as(&self, numbers: u64) -> Option<Mark> {
        self.opening.as_ref()?.draw_line.filter(|_| self.shape.draws as u64 == numbers)
    }

    /// The top of the file, if the size rests on its first row alone.
    fn size_unstated(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| !opening.size_given)
    }

    /// Rows that end in commas are read as wrapped draws.
    fn check_draws_are_no_board(&mut self) -> Result<(), Error> {
        let size = self.shape.size;
        let wrapped = self.opening.as_ref().and_then(|opening| opening.wrapped);
        match self.draw_line_as_long_as(size.cells() as u64).zip(wrapped) {
            Some((start, (last, numbers)))
                if numbers == size.columns()
                    && last.line - start.line + 1 == size.rows() as u64 =>
            {
                self.fail(start, Problem::NoDrawLine)
            }
            _ => Ok(()),
        }
    }

    /// A first board in equal runs of two or more rows may be several low boards.
    fn check_pieces(&mut self) -> Result<(), Error> {
        let (rows, columns) = (self.run_lines, self.shape.size.columns());
        match self.size_unstated() {
            Some(opening) if rows >= 2 && opening.pieces == (rows, rows) => {
                self.fail(opening.first_row, Problem::EqualRuns { rows, columns })
            }
            _ => Ok(()),
        }
    }

    /// Rows of 9, 16, 25... numbers that run on past one board may each be a board.
    fn check_boards_on_lines(&mut self) -> Result<(), Error> {
        let width = self.shape.size.columns();
        match self.size_unstated() {
            Some(opening) if width >= 9 && width.isqrt().pow(2) == width => {
                self.fail(opening.first_row, Problem::BoardsOnLines { width })
            }
            _ => Ok(()),
        }
    }

    fn fail(&mut self, mark: Mark, problem: Problem) -> Result<(), Error> {
        Err(self.tokens.error(mark, problem))
    }

    /// Reads on, to tell a row with a number too many from a second draw line.
    #[cold]
    fn long_row(&mut self) -> Error {
        let (mark, width, draws) = (self.tokens.mark(), self.on_line, self.shape.draws);
        let second_draws = self.tokens.error(mark, Problem::SecondDrawLine);
        let too_long = self.row_length(mark, "more".into());
        let mut rest = Vec::new();
        // An error further on only ends the count: this one comes first.
        _ = self.tokens.numbers(&mut rest, draws, Within::Boards);
        let as_long_as_draws =
            draws as u64 > width + 1 && width + rest.len() as u64 >= draws as u64;
        if as_long_as_draws { second_draws } else { too_long }
    }

    #[cold]
    fn row_length(&mut self, mark: Mark, found: String) -> Error {
        let in_doubt = self.size_unstated().filter(|_| self.count == 0 && self.lines == 1);
        let first_line = in_doubt.map(|opening| opening.first_row.line);
        let expected = self.shape.width.unwrap_or_default();
        self.tokens.error(mark, Problem::RowLength { found, expected, first_line })
    }

    #[cold]
    fn short_board(&mut self, board: u64) -> Error {
        let (mark, lines) = self.break_inside;
        self.misfit(Problem::ShortBoard, mark, board, lines)
    }

    #[cold]
    fn truncated(&mut self) -> Error {
        self.misfit(Problem::Truncated, self.row_end, self.count + 1, self.lines)
    }

    fn misfit(&mut self, word: fn(Misfit) -> Problem, mark: Mark, board: u64, found: u64) -> Error {
        let (expected, width) = (self.shape.lines_a_board(), self.shape.width.unwrap_or_default());
        // The last line taken for the draws may be the very row that is missing.
        if (found + 1).is_multiple_of(expected) {
            let wrapped = self.opening.as_ref().filter(|_| board == 1 || self.run_lines > expected);
            let wrapped = wrapped.and_then(|opening| opening.wrapped);
            if let Some((row, _)) = wrapped.filter(|&(_, numbers)| numbers == width && width > 1) {
                return self.tokens.error(row, Problem::RowTakenForDraws);
            } else if let Some(draw_line) = self.draw_line_as_long_as(width as u64) {
                return self.tokens.error(draw_line, Problem::NoDrawLine);
            }
        }
        let size_unproven = board == 1 && self.size_unstated().is_some();
        self.tokens.error(mark, word(Misfit { board, found, expected, width, size_unproven }))
    }
}
