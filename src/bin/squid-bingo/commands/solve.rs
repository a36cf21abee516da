//! `solve`: the two answers.

use crate::input::Input;
use crate::{Verdict, output};
use anyhow::Result;
use squid_bingo::Part;
use squid_bingo::report::outcome::{OutcomeJson, answers};

/// Print both answers (the default command)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo solve input.txt
  squid-bingo solve --part 2 < input.txt
  squid-bingo solve boards.csv --draws draws.csv --size 5")]
pub struct Solve {
    /// Print only this part's answer, as a bare number
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part)]
    part: Option<Part>,
    /// Print the whole outcome as JSON
    #[arg(long)]
    json: bool,
    /// The most threads for a large file [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::parse_count)]
    threads: Option<u64>,
    #[command(flatten)]
    input: Input,
}

impl Solve {
    pub fn run(self) -> Result<Verdict> {
        let outcome = self
            .input
            .solve(self.threads.map_or(0, |most| most.try_into().unwrap_or(usize::MAX)))?;
        if self.json {
            output::print_json(&OutcomeJson::new(&outcome))?;
        } else {
            output::print(answers(&outcome, self.part))?;
        }
        Ok(self.input.remark_on(&outcome))
    }
}
