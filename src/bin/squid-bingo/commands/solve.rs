//! `solve`: the two answers.

use crate::input::{self, ReadingFlags};
use crate::{Exit, output, stderr};
use anyhow::{Result, ensure};
use squid_bingo::report::outcome::{OutcomeJson, answers, answers_in_a_line};
use squid_bingo::report::remarks;
use squid_bingo::{Options, Part};
use std::path::{Path, PathBuf};

/// Print both answers (the default command)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo solve input.txt
  squid-bingo solve inputs/*.txt
  squid-bingo solve --part 2 input.txt
  squid-bingo solve boards.csv --draws draws.csv --size 5")]
pub struct Solve {
    /// The game, or several; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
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
    reading: ReadingFlags,
}

impl Solve {
    pub fn starts_with_a_file(&self) -> bool {
        self.files.first().is_none_or(|file| file.exists())
    }

    pub fn run(self) -> Result<Exit> {
        let threads = self.threads.map_or(0, |most| most.try_into().unwrap_or(usize::MAX));
        let options = self.reading.options(&self.files)?.threads(threads);
        match &self.files[..] {
            [] => self.one(&options, Path::new("-")),
            [file] => self.one(&options, file),
            _ => self.several(&options),
        }
    }

    fn one(&self, options: &Options, path: &Path) -> Result<Exit> {
        let outcome = input::solve(options, path)?;
        if self.json {
            output::print_json(&OutcomeJson::new(None, &outcome))?;
        } else {
            output::print(answers(&outcome, self.part))?;
        }
        Ok(input::remark_on(path, &outcome))
    }

    /// A bad file does not keep the others from being solved.
    fn several(&self, options: &Options) -> Result<Exit> {
        let (mut verdict, mut unread) = (Exit::Success, 0);
        for path in &self.files {
            let Ok(outcome) = input::solve(options, path).inspect_err(stderr::error) else {
                unread += 1;
                continue;
            };
            let name = input::name_of(path);
            if self.json {
                output::print_json(&OutcomeJson::new(Some(&name), &outcome))?;
            } else {
                output::print(answers_in_a_line(&name, &outcome, self.part))?;
            }
            stderr::say(remarks::on_one_of_several(&name, &outcome));
            verdict = outcome.first().map_or(Exit::Negative, |_| verdict);
        }
        ensure!(unread == 0, "{unread} of the {} files could not be read", self.files.len());
        Ok(verdict)
    }
}
