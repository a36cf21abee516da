//! A digit that has turned into a separator leaves as many numbers as before. What gives it away
//! is a row with more punctuation than the first, or a board's only bracket or quote.

use super::Boards;
use crate::Error;
use crate::input::problem::Problem;
use crate::input::tokens::Gap;

impl Boards<'_> {
    /// For the row that `end` ends.
    #[inline]
    pub(super) fn check_punctuation(&mut self, end: Gap) -> Result<(), Error> {
        let lead = self.row_lead;
        let mut marks = std::mem::take(&mut self.tokens.inner_marks);
        // In a list, a row's ends depend on its place. Only a bare row is judged by them.
        if marks == 0 && lead.wrappers + end.wrappers == 0 && self.on_line > 1 {
            marks = u64::from(lead.marks + end.marks);
        }
        if marks != self.shape.marks {
            self.note_odd_row(marks);
        }
        if self.lines == 0 {
            self.opens_board = lead.wrappers > 0;
        }
        if self.cells.len() == self.shape.size.cells()
            && let Some(lone) = self.tokens.lone_wrapper()
        {
            // At either end of a board, its partner may be boards away.
            if !self.opens_board && end.wrappers == 0 {
                return self.fail(lone, Problem::LoneWrapper);
            }
            self.tokens.remarks.odd_row.get_or_insert(lone.line);
        }
        Ok(())
    }

    /// The first row sets the punctuation, unless the second has less: damage only adds to it.
    #[cold]
    fn note_odd_row(&mut self, marks: u64) {
        let mut odd = self.tokens.line;
        match &self.opening {
            Some(opening) if odd == opening.first_row.line => return self.shape.marks = marks,
            Some(opening) if (self.count, self.lines) == (0, 1) && marks < self.shape.marks => {
                (odd, self.shape.marks) = (opening.first_row.line, marks);
            }
            _ => {}
        }
        self.tokens.remarks.odd_row.get_or_insert(odd);
    }
}
