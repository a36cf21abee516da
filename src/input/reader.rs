//! Hands out a file's boards in batches, taking the fast lane where they look alike.

use super::boards::{Boards, Shape};
use super::draws::read_draw_line;
use super::skeleton::Lookalikes;
use super::tokens::Tokens;
use super::{Remarks, Source};
use crate::game::check_draw_count;
use crate::{Backend, Error, Size};
use std::ops::RangeInclusive;

/// So many boards are read between two tries at a stencil: twice as many each time, until one pays.
const PATIENCE: RangeInclusive<u64> = 16..=1024;
/// A stencil pays for its learning by finding this many boards at once.
const PAYING: usize = 4;

/// The numbers of one or more boards.
pub(crate) struct Cells<'a>(Origin<'a>);

enum Origin<'a> {
    Read(&'a [u32]),
    /// So many cells, among the last that were found.
    Alike(&'a mut Lookalikes, usize),
}

impl<'a> Cells<'a> {
    /// As bytes, if they came as such and are all below 100.
    pub fn small(&self) -> Option<&[u8]> {
        match &self.0 {
            Origin::Read(_) => None,
            Origin::Alike(lookalikes, count) => lookalikes.small_cells(*count),
        }
    }

    pub fn numbers(self) -> &'a [u32] {
        match self.0 {
            Origin::Read(numbers) => numbers,
            Origin::Alike(lookalikes, count) => lookalikes.numbers(count),
        }
    }
}

pub(crate) struct Reader<'a> {
    boards: Boards<'a>,
    backend: Backend,
    /// Made when it is first needed, which for most games is never.
    lookalikes: Option<Box<Lookalikes>>,
    /// How many lines the board before the cursor took, if it is the stencil.
    stencil_lines: Option<u64>,
    learn_after: u64,
    patience: u64,
}

impl<'a> Reader<'a> {
    /// For the top of a file, where `start` comes next.
    #[inline(always)]
    pub fn new(source: Source<'a>, backend: Backend) -> Self {
        Self::resume(source, Shape::unsettled(0), backend)
    }

    /// Returns the draws, and settles the shape: by reading the first board, unless `is_puzzle`
    /// finds that the text after the draws starts with a board in the puzzle's layout.
    #[inline(always)]
    pub fn start(
        &mut self,
        size: Option<Size>,
        draws: Option<&[u32]>,
        most_draws: usize,
        is_puzzle: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Vec<u32>, Error> {
        let boards = &mut self.boards;
        boards.tokens.open()?;
        if let Some(draws) = draws {
            check_draw_count(draws.len())?;
            boards.shape = Shape::unsettled(draws.len());
            return boards.read_first(size, None).map(|()| draws.into());
        }
        let mut draw_line = read_draw_line(&mut boards.tokens, most_draws, self.backend)?;
        boards.shape = Shape::unsettled(draw_line.numbers.len());
        let is_plain = draw_line.indent.is_none() && size.is_none_or(|size| size == Size::PUZZLE);
        if is_plain && is_puzzle(boards.tokens.source.ahead()) {
            boards.expect_puzzle(size, &draw_line);
        } else {
            boards.read_first(size, Some(&mut draw_line))?;
        }
        Ok(draw_line.numbers)
    }

    /// For the text after a seam.
    #[inline(always)]
    pub fn resume(source: Source<'a>, shape: Shape, backend: Backend) -> Self {
        let boards = Boards::resume(Tokens::new(source), shape);
        Self {
            boards,
            backend,
            lookalikes: None,
            stencil_lines: None,
            learn_after: 0,
            patience: *PATIENCE.start(),
        }
    }

    /// The board that `start` read, or nothing.
    pub fn first_board(&self) -> &[u32] {
        &self.boards.cells
    }

    /// The next one or more boards.
    pub fn next_boards(&mut self) -> Result<Option<Cells<'_>>, Error> {
        if let Some(boards) = self.take_lookalikes()? {
            let count = boards * self.shape().size.cells();
            return Ok(self.lookalikes.as_mut().map(|found| Cells(Origin::Alike(found, count))));
        }
        let (start, line) = (self.offset(), self.boards.tokens.line);
        // The first board after a seam follows no run, so it says nothing of those that do.
        let follows_run = self.boards.follows_board();
        if !self.boards.read()? {
            return Ok(None);
        }
        if follows_run && self.boards.count > self.learn_after && self.learn_from(start) {
            self.stencil_lines = Some(self.boards.tokens.line - line);
        }
        Ok(Some(Cells(Origin::Read(&self.boards.cells))))
    }

    fn learn_from(&mut self, start: u64) -> bool {
        self.learn_after = self.boards.count + self.patience;
        self.patience = (2 * self.patience).min(*PATIENCE.end());
        let length = (self.offset() - start) as usize;
        match (self.backend.level, self.boards.tokens.source.around(start)) {
            (Some(level), Some((_, text))) => self
                .lookalikes
                .get_or_insert_with(|| Box::new(Lookalikes::new(level)))
                .learn(&text[..length], self.boards.cells.len()),
            _ => false,
        }
    }

    fn take_lookalikes(&mut self) -> Result<Option<usize>, Error> {
        let (Some(lines), Some(lookalikes)) = (self.stencil_lines.take(), &mut self.lookalikes)
        else {
            return Ok(None);
        };
        let boards = &mut self.boards;
        // Only a board that was read carefully can be pointed back at.
        let spared = usize::from(boards.ended_in_pieces());
        let text = boards.tokens.source.fill(lookalikes.wanted())?;
        let Some(found) = lookalikes.find(text, spared) else { return Ok(None) };
        let count = found.boards as u64;
        if let Some(labels) = &mut boards.tokens.remarks.labels {
            labels.count += count * lookalikes.stencil.labels;
        }
        boards.skip_alike(count, lines, found.length);
        if found.boards >= PAYING {
            self.patience = *PATIENCE.start();
        }
        self.stencil_lines = (!found.ends).then_some(lines);
        Ok(Some(found.boards))
    }

    /// At least `wanted` bytes of the text ahead, unless the input ends sooner, and whether it is
    /// known to end with them.
    #[inline]
    pub fn text(&mut self, wanted: usize) -> Result<(&[u8], bool), Error> {
        let source = &mut self.boards.tokens.source;
        source.fill(wanted)?;
        Ok((source.ahead(), source.holds_the_end()))
    }

    /// Steps over boards that a decoder has accepted, each a blank line and its rows.
    #[inline]
    pub fn skip_boards(&mut self, count: usize, length: usize) {
        self.boards.skip_runs(count as u64, length);
        self.stencil_lines = None;
    }

    pub fn shape(&self) -> Shape {
        self.boards.shape
    }

    pub fn offset(&self) -> u64 {
        self.boards.tokens.source.offset()
    }

    pub fn lines_passed(&self) -> u64 {
        self.boards.tokens.line - 1
    }

    /// The line on which this number last stood, if that was within the last few thousand bytes.
    pub fn last_line_with(&self, number: u32) -> Option<u64> {
        let (read, _) = self.boards.tokens.source.around(self.offset())?;
        let read = String::from_utf8_lossy(read).replace("\r\n", "\n");
        let holds_it = |line: &str| {
            line.split(|it: char| !it.is_ascii_digit() && !".e+".contains(it))
                .any(|word| word.parse() == Ok(f64::from(number)))
        };
        Some(self.boards.tokens.line - read.rsplit(['\n', '\r']).position(holds_it)? as u64)
    }

    pub fn remarks(&self) -> Remarks {
        self.boards.tokens.remarks
    }
}
