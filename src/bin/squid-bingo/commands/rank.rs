//! `rank`: the finishing order as a table, CSV or JSON.

use crate::input::Input;
use crate::{Exit, output};
use anyhow::Result;
use squid_bingo::report::ranking::{csv, json, table};

/// List the boards in finishing order
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo rank input.txt --top 10
  squid-bingo rank input.txt --csv > order.csv")]
pub struct Rank {
    /// List only the first N boards
    #[arg(long, value_name = "N", value_parser = crate::parse_count)]
    top: Option<u64>,
    /// Print a JSON array
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV with a header
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    input: Input,
}

impl Rank {
    pub fn run(self) -> Result<Exit> {
        let ranking = self
            .input
            .read(|options, reader| options.rank_top(reader, self.top.unwrap_or(u64::MAX)))?;
        match self {
            Self { json: true, .. } => output::to_stdout(|out| json(&ranking, out))?,
            Self { csv: true, .. } => output::to_stdout(|out| csv(&ranking, out))?,
            _ => output::styled(|out| table(&ranking, out))?,
        }
        Ok(self.input.remark_on(ranking.outcome()))
    }
}
