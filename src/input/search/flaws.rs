//! Signs that a half is only what is left of one.
//!
//! A typo ends a run, and so a half. It shows at the half's edge, as more of the game beyond it.

use super::Search;
use super::edge::Edge;
use super::halves::{CELLS, Half, SIDE, hides_numbers, is_shuffled};
use super::runs::{between, look};
use std::ops::Range;

const WRAPPERS: &[u8] = b"[](){}\"'`";

impl Search<'_> {
    /// The offset of a flaw in one of these. The signs that place it best are tried first.
    pub(super) fn flaw(&self, halves: &[&Half]) -> Option<usize> {
        let typo = halves.iter().find_map(|half| match half.is_draws {
            true => self.more_beyond(half).or(self.stray_separator(half)),
            false => self.typo_in_model(half).or(self.more_beyond(half)),
        });
        typo.or_else(|| halves.iter().find_map(|half| self.torn_edge(half)))
    }

    /// Of a short list of draws, a typo leaves too few to count as a half.
    pub(super) fn flaw_in_short_draws(&self) -> Option<usize> {
        let mut long = self.runs().filter(|run| run.len() > CELLS / 2 && is_shuffled(run));
        let remains = long.find(|run| {
            let mut boards = self.halves.iter().filter(|half| half.is_several_boards());
            run.len() % CELLS > 0 || !boards.any(|half| half.span().contains(&run[0].place.start))
        })?;
        self.flaw(&[&Half { is_draws: true, numbers: remains.to_vec() }])
    }

    fn more_beyond(&self, half: &Half) -> Option<usize> {
        // Only several boards are sure not to be the rest of the draws.
        let rooms = self.room(half, |other| !half.is_draws || other.is_several_boards());
        let count_before = |offset| self.numbers.partition_point(|n| n.place.start < offset);
        let [before, after] =
            rooms.map(|room| self.numbers[count_before(room.start)..count_before(room.end)].iter());
        let edges = [
            Edge::new(&self.text, half.numbers.iter().rev(), before.rev()),
            Edge::new(&self.text, half.numbers.iter(), after),
        ];
        let more = if half.is_draws { Edge::more_draws } else { Edge::more_boards };
        edges.iter().find_map(|edge| more(edge).or(edge.split_number()))
    }

    /// A separator before the first draw, or one after the last that no closing mark follows.
    fn stray_separator(&self, draws: &Half) -> Option<usize> {
        let separator = look(between(&self.text, &draws.numbers[0], &draws.numbers[1]));
        let [before, after] = self.room(draws, |_| true).map(|room| look(&self.text[room]));
        let next = after.trim_ascii().strip_prefix(&separator[..]).and_then(<[u8]>::first);
        match separator.trim_ascii() {
            [] => None,
            _ if before.trim_ascii().ends_with(&separator) => Some(draws.span().start),
            _ => next.filter(|next| !WRAPPERS.contains(next)).map(|_| draws.span().end),
        }
    }

    /// The gap after the first board is the model for the rest, so nothing has checked it.
    fn typo_in_model(&self, boards: &Half) -> Option<usize> {
        let (last, next) = (&boards.numbers[CELLS - 1], boards.numbers.get(CELLS)?);
        let gap = between(&self.text, last, next);
        let is_paired = gap.iter().filter(|byte| WRAPPERS.contains(byte)).count() % 2 == 0;
        if !may_precede(gap) || !is_paired && gap[0].is_ascii_whitespace() {
            return Some(next.place.start - 1);
        }
        (!may_follow(gap) || !is_paired).then_some(last.place.end)
    }

    fn torn_edge(&self, half: &Half) -> Option<usize> {
        let rooms = self.room(half, |_| true);
        let [before, after] = rooms.clone().map(|room| &self.text[room]);
        // With nothing else since the draws, a mark that no other row has stands for a digit.
        let touching = |index: usize| self.text[..half.numbers[index].place.start].last();
        let is_alone = matches!(look(before).trim_ascii(), [mark] if touching(0) == Some(mark));
        let is_stray = !half.is_draws && is_alone && touching(0) != touching(SIDE);
        let is_commented_out = |offset| {
            let line = self.text[..offset].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            line.trim_ascii_start().starts_with(b"#") || line.trim_ascii_start().starts_with(b"//")
        };
        if is_stray
            || is_commented_out(half.span().start) && !is_commented_out(half.span().end)
            || !may_precede(before)
            || hides_numbers(before.rsplit(u8::is_ascii_alphabetic).next()?)
        {
            return Some(half.span().start);
        }
        (!may_follow(after) || hides_numbers(after.split(u8::is_ascii_alphabetic).next()?))
            .then(|| rooms[1].end - after.trim_ascii_start().len())
    }

    /// The text on either side of a half, as far as the nearest that bounds it.
    fn room(&self, half: &Half, bounds: impl Fn(&&Half) -> bool) -> [Range<usize>; 2] {
        let (span, others) = (half.span(), || self.halves.iter().filter(&bounds).map(Half::span));
        let from = others().map(|other| other.end).rfind(|&end| end < span.start);
        let to = others().map(|other| other.start).find(|&start| start > span.end);
        [from.unwrap_or(0)..span.start, span.end..to.unwrap_or(self.text.len())]
    }
}

/// Anything else that touches a number may be its sign, its point or a damaged digit.
/// The letters end an escape, and the last byte a no-break space.
fn may_precede(text: &[u8]) -> bool {
    text.last().is_none_or(|byte| b"[({\"'`=:>,;| \t\r\nnrt\xA0".contains(byte))
}

fn may_follow(text: &[u8]) -> bool {
    text.first().is_none_or(|byte| b"])}\"'`<,;|\\ \t\r\n\xC2".contains(byte))
}
