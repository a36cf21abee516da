//! The library, tested through its public surface against the oracle.

#[path = "../common/buggy.rs"]
mod buggy;
#[path = "../common/oracle.rs"]
mod oracle;

mod asserting;
mod debugging;
mod describing;
mod diagnosing;
mod errors;
mod experimenting;
mod forms;
mod games;
mod generating;
mod kernel;
mod pasted;
mod rules;

use squid_bingo::{Backend, Error, Options, Outcome};
use std::io::{self, Read};

const EXAMPLE: &str = include_str!("../../examples/example.txt");

/// The size of the first read. A shorter input is gathered whole, and may be searched for a game.
const MODEST: usize = 256 << 10;

/// Delivers text in reads of the sizes that `size` gives.
struct Pieces<'a, F>(&'a [u8], F);

impl<F: FnMut() -> usize> Read for Pieces<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (self.1)().min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// Everything in an error is compared, down to the quoted line.
#[track_caller]
fn assert_same(one: &Result<Outcome, Error>, other: &Result<Outcome, Error>, context: &str) {
    match (one, other) {
        (Ok(one), Ok(other)) => assert_eq!(one, other, "{context}"),
        _ => assert_eq!(format!("{one:?}"), format!("{other:?}"), "{context}"),
    }
}

/// Solves on every backend, and insists that they agree.
#[track_caller]
fn solve_everywhere(options: &Options, text: &[u8]) -> Result<Outcome, Error> {
    let portable = options.clone().backend(Backend::PORTABLE).solve(text);
    for backend in Backend::available().into_iter().rev().skip(1) {
        assert_same(&options.clone().backend(backend).solve(text), &portable, backend.name());
    }
    portable
}

fn as_oracle(win: squid_bingo::Win) -> oracle::Win {
    oracle::Win { board: win.board(), turn: win.turn(), score: win.score() }
}

fn scores(outcome: &Outcome) -> [u128; 2] {
    [outcome.first().unwrap().score(), outcome.last().unwrap().score()]
}
