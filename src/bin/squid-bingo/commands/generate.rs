//! `generate`: a new game.

use crate::output::{self, Progress};
use crate::{Exit, stderr};
use anyhow::Result;
use squid_bingo::{Generator, Size, debug};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

/// Make a new game, in the puzzle site's layout
///
/// As in a real input, every number is drawn once, and exactly one board wins first and one
/// last, neither on 0. The same seed and flags give the same bytes in every release.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo generate --seed 7 -o game.txt
  squid-bingo generate --boards 10000000 | squid-bingo
  squid-bingo generate --size 15 --numbers 900
  squid-bingo generate --telling -o telling.txt")]
pub struct Generate {
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = crate::parse_whole)]
    boards: u64,
    /// The size of a board, as 5 or 3x5
    #[arg(long, value_name = "N|ROWSxCOLUMNS", default_value = "5")]
    size: Size,
    /// Use the numbers from 0 to N-1 [default: four times the cells of a board]
    #[arg(long, value_name = "N")]
    numbers: Option<u32>,
    /// Which game [default: a new one, whose seed is printed; with --telling, 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Deal plain random boards, which may tie for first or last
    #[arg(long)]
    allow_ties: bool,
    /// Make a game whose wrong answers tell the common mistakes apart, for `diagnose`
    #[arg(long, conflicts_with_all = ["boards", "size", "numbers", "allow_ties"])]
    telling: bool,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let path = self.output.unwrap_or("-".into());
        if self.telling {
            let game = debug::telling_game(self.seed.unwrap_or_default());
            output::to_file(&path, |out| write!(out, "{game}"))?;
            return Ok(Exit::Success);
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut generator =
            Generator::new(seed).boards(self.boards).size(self.size).allow_ties(self.allow_ties);
        if let Some(numbers) = self.numbers {
            generator = generator.numbers(numbers);
        }
        generator.validate()?;
        if self.seed.is_none() {
            stderr::note(format_args!("--seed {seed} makes this game again"));
        }
        if self.size.rows() != self.size.columns() || self.size.cells() == 1 {
            stderr::note(format_args!("read this game with --size {}", self.size));
        }
        let watched = path == *"-" && io::stdout().is_terminal();
        let progress = (!watched).then(|| Progress::new("{spinner} {decimal_bytes} written"));
        output::to_file(&path, |out| generator.write(Counted { out, progress }))?;
        Ok(Exit::Success)
    }
}

/// A seed from the system's randomness, short enough to type.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

struct Counted<'a> {
    out: &'a mut dyn Write,
    progress: Option<Progress>,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.progress.iter().for_each(|progress| progress.advance(written as u64));
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
