//! Picks the owner's game out of a text that the reader has refused.

use super::halves::{CELLS, Half, SIDE};
use super::{Search, has_code};
use crate::input::problem::Problem;
use crate::input::tokens::Tokens;
use crate::input::{Found, Source};
use crate::{Error, ErrorKind};
use std::io::Read;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Game,
    Draws,
    Boards,
}

/// A half that was not wanted is empty.
pub(crate) struct Rescued {
    pub draws: Vec<u32>,
    pub cells: Vec<u32>,
    pub found: Found,
}

/// Gives back `refusal` where the search knows no better.
#[cold]
pub(crate) fn rescue(input: &[u8], wanted: Wanted, refusal: Error) -> Result<Rescued, Error> {
    let mut text = Vec::new();
    let mut tokens = Tokens::new(Source::bytes(input));
    tokens.open()?;
    tokens.source.read_to_end(&mut text)?;
    let search = Search::new(&text);
    let mut halves = search.without_the_example();
    if refusal.kind() != ErrorKind::SecondDraws {
        halves = without_copies(&halves);
    }
    halves.retain(|half| wanted != if half.is_draws { Wanted::Boards } else { Wanted::Draws });
    let Some(&first) = halves.first().filter(|first| !search.upholds(&refusal, first)) else {
        return Err(refusal);
    };

    let (draws, boards): (Vec<&Half>, Vec<_>) = halves.iter().partition(|half| half.is_draws);
    let start = |half: &Half| half.span().start;
    let lacks_draws = draws.is_empty() && wanted != Wanted::Boards;
    let lacks_a_half = lacks_draws || boards.is_empty() && wanted != Wanted::Draws;
    let flaw = match lacks_draws {
        true => search.flaw_in_short_draws().filter(|_| has_code(&text)),
        false => search.flaw(&[&draws[..], &boards].concat()),
    };
    let (offset, problem) = match (flaw, &draws[..], &boards[..]) {
        (Some(flaw), ..) => (flaw, Problem::Irregular),
        _ if lacks_a_half && search.may_hold_another_half() => return Err(refusal),
        _ if lacks_draws => (start(first), Problem::NoDraws),
        _ if lacks_a_half => (start(first), Problem::NoBoards),
        (_, [one, other, ..], _) => (start(other), Problem::OtherGame(search.lines(one)[0])),
        (.., [one, other, ..]) => (start(other), Problem::OtherBoards(search.lines(one)[0])),
        _ => {
            let (draws, boards) = (draws.first(), boards.first());
            let values = |half: Option<&&Half>| half.map_or(Vec::new(), |half| half.values());
            let lines = |half: Option<&&Half>| half.map(|half| search.lines(half));
            let is_example = halves.iter().all(|half| half.is_example());
            let found = Found { draws: lines(draws), boards: lines(boards), is_example };
            return Ok(Rescued { draws: values(draws), cells: values(boards), found });
        }
    };
    let mut tokens = Tokens::new(Source::bytes(&text));
    let mark = tokens.mark_of(offset);
    let error = tokens.error(mark, problem);
    // A reader that stopped within the game was not stopped by the code around it, and knows the cause.
    let is_at_the_flaw = (refusal.line(), refusal.column()) == (error.line(), error.column());
    let is_among_the_boards = refusal.line().is_some_and(|line| {
        boards.first().is_some_and(|it| search.lines(it)[0] < line)
            && line.abs_diff(mark.line) <= SIDE as u64
    });
    Err(if flaw.is_some() && is_at_the_flaw || is_among_the_boards { refusal } else { error })
}

/// Programs paste a game once for each part, and notebooks print some of it again.
fn without_copies<'a>(halves: &[&'a Half]) -> Vec<&'a Half> {
    let originals = [false, true].map(|is_draws| {
        let alike = halves.iter().rev().filter(|half| half.is_draws == is_draws);
        alike.max_by_key(|half| half.numbers.len()).map(|half| (half.span(), half.values()))
    });
    let is_copy = |half: &Half| {
        let Some((span, all)) = &originals[usize::from(half.is_draws)] else { return false };
        let values = half.values();
        half.span() != *span
            && (0..all.len()).step_by(CELLS).any(|at| all[at..].starts_with(&values))
    };
    halves.iter().copied().filter(|half| !is_copy(half)).collect()
}

impl Search<'_> {
    /// The example stays only where nothing shows that the owner has another game.
    fn without_the_example(&self) -> Vec<&Half> {
        let is_another = |half: &Half| !half.is_example() && (half.is_draws || !half.is_small());
        let has_another = self.halves.iter().any(is_another);
        self.halves.iter().filter(|half| !(has_another && half.is_example())).collect()
    }

    /// Whether the reader's word is final, for a game whose first half is this.
    fn upholds(&self, refusal: &Error, first: &Half) -> bool {
        match refusal.kind() {
            ErrorKind::Binary => true,
            // That is the puzzle's own page.
            ErrorKind::Html => first.is_example(),
            // Where there is no code, whatever is amiss from the game's first line on is damage.
            _ => {
                !has_code(self.written)
                    && refusal.line().is_none_or(|line| line >= self.lines(first)[0])
            }
        }
    }

    /// One that only the reader knows: a few draws, or boards of another size.
    fn may_hold_another_half(&self) -> bool {
        let in_runs: usize = self.runs().map(<[_]>::len).sum();
        let in_halves: usize = self.halves.iter().map(|half| half.numbers.len()).sum();
        !has_code(self.written) || in_runs - in_halves > CELLS / 2
    }

    fn lines(&self, half: &Half) -> [u64; 2] {
        let mut tokens = Tokens::new(Source::bytes(self.written));
        [half.span().start, half.span().end].map(|offset| tokens.mark_of(offset).line)
    }
}
