//! Walks out of a half, in either direction, to see whether it should have gone on.

use super::EXAMPLE;
use super::halves::{CELLS, SIDE, is_mixed, punctuation};
use super::runs::{Number, look, look_alike};
use std::ops::Range;

/// A half's numbers on the way out of it, and then a board's worth of those beyond.
pub(super) struct Edge<'a> {
    text: &'a [u8],
    numbers: Vec<Number>,
    /// How many are the half's.
    own: usize,
}

impl<'a> Edge<'a> {
    pub fn new(
        text: &'a [u8],
        own: impl ExactSizeIterator<Item = &'a Number>,
        beyond: impl Iterator<Item = &'a Number>,
    ) -> Self {
        Self { text, own: own.len(), numbers: own.chain(beyond.take(CELLS)).cloned().collect() }
    }

    /// A number that is not among the draws adjoins them, or is listed as they are.
    pub fn more_draws(&self) -> Option<usize> {
        let draws = &self.numbers[..self.own];
        // The example leaves most numbers undrawn, so any list in the code around it would count.
        let is_longer_than_the_example = draws.len() > EXAMPLE[0].len();
        let has_more = (self.own..self.numbers.len()).any(|index| {
            draws.iter().all(|draw| draw.value != self.numbers[index].value)
                && (self.adjoins(index) || is_longer_than_the_example && self.is_listed(index))
        });
        has_more.then(|| self.typo_in(self.own))
    }

    /// No more than a short word lies between. The first few numbers may be part of the typo.
    fn adjoins(&self, index: usize) -> bool {
        let longest = 2 * look(self.gap(1)).len() + "#N/A".len();
        index < self.own + SIDE && look(self.gap(self.own)).len() <= longest
    }

    /// The half's separator parts this number from the next one out, or at least follows it.
    fn is_listed(&self, index: usize) -> bool {
        let separator = look(self.gap(1));
        index + 1 < self.numbers.len() && look_alike(self.gap(index + 1), self.gap(1))
            || !separator.is_empty()
                && self.text[self.numbers[index].place.end..].starts_with(&separator)
    }

    /// Only a space parts the half from the next number, as where `47` has become `4 7`.
    pub fn split_number(&self) -> Option<usize> {
        let is_split = self.own < self.numbers.len() && self.gap(self.own) == b" ";
        is_split.then(|| self.place_of_gap(self.own).start)
    }

    /// A typo among numbers that follow as a board would, or that are most of one.
    pub fn more_boards(&self) -> Option<usize> {
        let (own, all) = (self.own, self.numbers.len());
        let in_a_row = |index: &usize| look_alike(self.gap(*index), self.gap(1));
        let as_a_board =
            || own > CELLS && punctuation(self.gap(own)) == punctuation(self.gap(CELLS));
        let most = &self.numbers[own..all.min(own + CELLS - SIDE)];
        let is_most_of_one = (own + 1..own + most.len()).filter(in_a_row).count() >= CELLS / 2
            && is_mixed(most, most.len() / 2);
        if own == all || !(in_a_row(&own) || as_a_board() || is_most_of_one) {
            return None;
        }
        let ends_line = |gap: &[u8]| gap.contains(&b'\n') || gap.contains(&b'\\');
        let is_unlike_the_board_before = |&index: &usize| {
            let [gap, model] = [index, index - CELLS].map(|index| self.gap(index));
            !look_alike(gap, model) || ends_line(gap) != ends_line(model)
        };
        let typo = (own.max(CELLS + 1)..all).find(is_unlike_the_board_before);
        Some(typo.map_or(self.numbers[all - 1].place.end, |index| self.typo_in(index)))
    }

    /// What parts this number from the one before it on the way out.
    fn place_of_gap(&self, index: usize) -> Range<usize> {
        let [one, other] = [index - 1, index].map(|index| &self.numbers[index].place);
        one.end.min(other.end)..one.start.max(other.start)
    }

    fn gap(&self, index: usize) -> &[u8] {
        &self.text[self.place_of_gap(index)]
    }

    /// The first byte of a gap that is in none of the half's own, or else its start.
    fn typo_in(&self, index: usize) -> usize {
        let mut is_usual = [false; 256];
        let usual = (1..self.own).flat_map(|index| self.gap(index)).chain(b" \r\n");
        usual.for_each(|&byte| is_usual[usize::from(byte)] = true);
        let place = self.place_of_gap(index);
        place.clone().find(|&at| !is_usual[usize::from(self.text[at])]).unwrap_or(place.start)
    }
}
