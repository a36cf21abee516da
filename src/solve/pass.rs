//! One pass over an input, in order, by the fastest path that takes each board.

use super::judge::{BATCH, CELLS, Judge, Room, WideJudge};
use super::visitor::{NoVisitor, Visitor};
use super::{Options, padded};
use crate::game::{MAX_DRAWS, Rules, Standings, check_draw_count};
use crate::input::{MAX_SEARCH, OddNumber, Reader, Remarks, Rescued, Source, Wanted, rescue};
use crate::outcome::odd_number;
use crate::{Backend, Board, Error, ErrorKind, Outcome, Size};

impl Options {
    /// An input of modest size is tried unseen first: if it is refused, a game is sought in it.
    #[inline(always)]
    pub(super) fn solve_source<V: Visitor>(
        &self,
        mut source: Source,
        visitor: &mut V,
    ) -> Result<Outcome, Error> {
        let Some(text) = source.whole()? else { return self.solve_long(source, visitor) };
        if self.examines {
            return self.solve_and_examine(text, visitor);
        }
        self.solve_or_rescue(text, visitor)
    }

    #[inline(never)]
    fn solve_long(&self, source: Source, visitor: &mut impl Visitor) -> Result<Outcome, Error> {
        let has_code = source.has_code();
        self.solve_stream(source, visitor).map_err(|error| match error.line() {
            Some(_) if has_code && error.kind() != ErrorKind::TooManyBoards => error.with_help(format!(
                "if the game is inside a program, copy it into a file of its own: only a text of under {} MiB is searched",
                MAX_SEARCH >> 20
            )),
            _ => error,
        })
    }

    /// Also looks at every board for a number that is repeated or never drawn.
    #[cold]
    fn solve_and_examine(&self, text: &[u8], visitor: &mut impl Visitor) -> Result<Outcome, Error> {
        let mut outcome = self.solve_or_rescue(text, visitor)?;
        let mut odd = None;
        self.solve_or_rescue(text, &mut |board: Board| {
            odd = odd.or_else(|| {
                Some((board.index(), odd_number(&outcome.rules.draws, board.numbers())?))
            });
            Ok(())
        })?;
        if let Some((board, number)) = odd {
            let line = match outcome.remarks.found {
                Some(_) => None,
                None => self.line_of(text, board, number),
            };
            outcome.remarks.odd_number = Some(OddNumber { board, number, line });
        }
        Ok(outcome)
    }

    /// The portable reader takes one board at a time, and so knows where each stands.
    fn line_of(&self, text: &[u8], board: u64, number: u32) -> Option<u64> {
        let mut reader = Reader::new(Source::bytes(text), Backend::PORTABLE);
        reader.start(self.size, self.draws.as_deref(), MAX_DRAWS, |_| false).ok()?;
        for _ in 1..board {
            reader.next_boards().ok()?;
        }
        reader.last_line_with(number)
    }

    /// A small game takes so little time that moving its reader or its outcome about would show.
    /// With everything inlined here, each is made where it stays.
    #[inline(never)]
    fn solve_or_rescue<V: Visitor>(&self, text: &[u8], visitor: &mut V) -> Result<Outcome, Error> {
        match self.solve_in_order(Source::bytes(text), &mut NoVisitor) {
            Ok(_) if V::LOOKS => self.solve_stream(Source::bytes(text), visitor),
            Ok(outcome) => Ok(outcome),
            Err(refusal) => self.solve_rescued(text, refusal, visitor),
        }
    }

    #[inline(never)]
    fn solve_stream(&self, source: Source, visitor: &mut impl Visitor) -> Result<Outcome, Error> {
        self.solve_in_order(source, visitor)
    }

    #[cold]
    fn solve_rescued(
        &self,
        text: &[u8],
        refusal: Error,
        visitor: &mut impl Visitor,
    ) -> Result<Outcome, Error> {
        if self.size.is_some_and(|size| size != Size::PUZZLE) {
            return Err(refusal);
        }
        let wanted = if self.draws.is_some() { Wanted::Boards } else { Wanted::Game };
        let Rescued { draws, cells, found } = rescue(text, wanted, refusal)?;
        let draws = self.draws.clone().unwrap_or(draws);
        check_draw_count(draws.len())?;
        let rules = Rules::new(draws, Size::PUZZLE, self.diagonals)?;
        let mut standings = Standings::new(rules.size);
        standings.add(
            &rules,
            &cells,
            |board| rules.winning_turn(board),
            |board| visitor.visit(board),
        )?;
        let remarks = Remarks { found: Some(found), ..Remarks::default() };
        Ok(Outcome { rules, standings, remarks })
    }

    #[inline(always)]
    fn solve_in_order(&self, source: Source, visitor: &mut impl Visitor) -> Result<Outcome, Error> {
        let mut reader = Reader::new(source, self.backend);
        let rules = self.read_rules(&mut reader)?;
        let standings = self.read_boards(&rules, &mut reader, visitor)?;
        Ok(Outcome { rules, standings, remarks: reader.remarks() })
    }

    #[inline(always)]
    pub(super) fn read_rules(&self, reader: &mut Reader) -> Result<Rules, Error> {
        let is_puzzle =
            |text: &[u8]| self.backend.level.is_some_and(|level| padded::fits(level, text));
        let most_draws = self.most_draws.unwrap_or(MAX_DRAWS);
        let draws = reader.start(self.size, self.draws.as_deref(), most_draws, is_puzzle)?;
        Rules::new(draws, reader.shape().size, self.diagonals)
    }

    /// Enters all of a reader's boards: by the vector judge where it takes them, else one by one.
    #[inline(always)]
    pub(super) fn read_boards(
        &self,
        rules: &Rules,
        reader: &mut Reader,
        visitor: &mut impl Visitor,
    ) -> Result<Standings, Error> {
        let mut standings = Standings::new(rules.size);
        let mut wide = self.backend.level.and_then(|level| WideJudge::new(level, rules));
        let mut winning_turn = |board: &[u32]| match &mut wide {
            Some(wide) => wide.winning_turn(board),
            None => rules.winning_turn(board),
        };
        if !reader.first_board().is_empty() {
            standings.add(rules, reader.first_board(), &mut winning_turn, |board| {
                visitor.visit(board)
            })?;
        }
        let level = self.backend.level.filter(|_| Judge::knows(rules));
        let (mut one, mut other) = (Room::default(), Room::default());
        let mut judge = level.map(|level| Judge::new(level, rules, [&mut one, &mut other]));
        loop {
            if let Some(judge) = &mut judge
                && reader.shape().is_puzzle()
            {
                while let boards @ 1.. = padded::decode(judge.level, reader, judge.batch)? {
                    judge.judge(boards, &mut standings, visitor)?;
                }
            }
            let Some(cells) = reader.next_boards()? else { return Ok(standings) };
            if let (Some(judge), Some(cells)) = (&mut judge, cells.small()) {
                for batch in cells.chunks(BATCH * CELLS) {
                    judge.batch[..batch.len()].copy_from_slice(batch);
                    judge.judge(batch.len() / CELLS, &mut standings, visitor)?;
                }
            } else {
                standings
                    .add(rules, cells.numbers(), &mut winning_turn, |board| visitor.visit(board))?;
            }
        }
    }
}
