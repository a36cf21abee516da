//! The order in which a round tries its edits.
//!
//! If one part is right, the lines that it needs are less likely to hold the other part's fault.
//! An edit that spoils the right part shows that its line is one of those. The other edits to that
//! line then wait until the end.

use super::edits::Candidate;
use crate::program::session::BATCH;
use std::collections::{HashSet, VecDeque};

/// An edit, with the index of its script.
type Entry = (usize, Candidate);

pub struct Queue {
    first: VecDeque<Entry>,
    waiting: VecDeque<Entry>,
    /// The indices of a script and of a line.
    needed_lines: HashSet<(usize, usize)>,
}

impl Queue {
    pub fn new(likeliest_first: Vec<Entry>) -> Self {
        Self {
            first: likeliest_first.into(),
            waiting: VecDeque::new(),
            needed_lines: HashSet::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.first.len() + self.waiting.len()
    }

    /// Records that this edit spoils the right part. An edit to several lines does not show which is needed.
    pub fn has_spoilt(&mut self, script: usize, candidate: &Candidate) {
        if let [(line, _)] = candidate[..] {
            self.needed_lines.insert((script, line));
        }
    }

    /// `None` once every edit has been handed out.
    pub fn next_batch(&mut self) -> Option<Vec<Entry>> {
        let batch = Vec::from_iter(std::iter::from_fn(|| self.next()).take(BATCH));
        (!batch.is_empty()).then_some(batch)
    }

    fn next(&mut self) -> Option<Entry> {
        while let Some((script, candidate)) = self.first.pop_front() {
            if candidate.iter().any(|&(line, _)| !self.needed_lines.contains(&(script, line))) {
                return Some((script, candidate));
            }
            self.waiting.push_back((script, candidate));
        }
        self.waiting.pop_front()
    }
}
