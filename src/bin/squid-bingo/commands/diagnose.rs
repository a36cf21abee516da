//! `diagnose`: why an answer is wrong.

use crate::input::Input;
use crate::{Exit, output, wording};
use anyhow::{Result, bail};
use squid_bingo::Part;
use squid_bingo::report::diagnosis::{self, Answers, Report, parse_answer};

/// Say why an answer is wrong, without giving away the right one
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, mut_arg("file", |file| {
    file.required(true).index(1).help("The game, or - for standard input")
}))]
#[command(after_help = "Examples:
  squid-bingo diagnose input.txt 30052 --part 1
  squid-bingo diagnose input.txt 30052 1080
  squid-bingo diagnose input.txt -2104 --part 2 --reveal")]
pub struct Diagnose {
    #[command(flatten)]
    input: Input,
    /// The answer that your program gave
    #[arg(index = 2, value_parser = parse_answer)]
    answer: i128,
    /// Its answer to part 2, if the first is to part 1
    #[arg(index = 3, value_parser = parse_answer, conflicts_with = "part")]
    answer2: Option<i128>,
    /// The part that a single answer is to
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part)]
    part: Option<Part>,
    /// Show the right answer too
    #[arg(long)]
    reveal: bool,
    /// Print the diagnosis as JSON
    #[arg(long)]
    json: bool,
}

impl Diagnose {
    pub fn run(self) -> Result<Exit> {
        let answers = match (self.part, self.answer2) {
            (Some(part), _) => Answers::One(part, self.answer),
            (None, Some(answer2)) => Answers::Both([self.answer, answer2]),
            (None, None) => {
                bail!("give the answers to both parts, or say which this is with --part")
            }
        };
        let (outcome, game) =
            self.input.read(|options, reader| diagnosis::read(options, reader))?;
        if let Exit::Negative = self.input.remark_on(&outcome) {
            if self.json {
                output::print_json(&Report::default().to_json())?;
            }
            return Ok(Exit::Negative);
        }
        let report = match game {
            Some(game) => Report::new(&game, answers, self.reveal)?,
            None => Report::bare(&outcome, answers, self.reveal)?,
        };
        if self.json {
            output::print_json(&report.to_json())?;
        } else {
            output::print_report(&report.paragraphs(&outcome, wording))?;
        }
        Ok(if report.is_right() { Exit::Success } else { Exit::Negative })
    }
}
