//! `diagnose`: why an answer is wrong.

use crate::input::Input;
use crate::{Verdict, output, wording};
use anyhow::Result;
use squid_bingo::report::diagnosis::Question;
use squid_bingo::{Part, debug};

const MAX_CELLS: usize = 2_500_000;

/// Say why an answer is wrong, without giving away the right one
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, mut_arg("file", |file| {
    file.required(true).index(1).help("The game, or - for standard input")
}))]
#[command(after_help = "Examples:
  squid-bingo diagnose input.txt 30052 --part 1
  squid-bingo diagnose input.txt -2104 --part 2 --reveal")]
pub struct Diagnose {
    #[command(flatten)]
    input: Input,
    /// The answer that your program gave
    #[arg(index = 2, value_parser = parse_answer)]
    answer: i128,
    /// The part that it answers
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part)]
    part: Part,
    /// Show the right answer too
    #[arg(long)]
    reveal: bool,
    /// Print the diagnosis as JSON
    #[arg(long)]
    json: bool,
}

impl Diagnose {
    pub fn run(self) -> Result<Verdict> {
        let game = self.input.read(|options, reader| options.read_game_up_to(reader, MAX_CELLS))?;
        let question = Question { part: self.part, answer: self.answer, reveal: self.reveal };
        if let Verdict::Negative = self.input.remark_on(game.outcome()) {
            if self.json {
                output::print_json(&question.to_json(None))?;
            }
            return Ok(Verdict::Negative);
        }
        let diagnosis = debug::diagnose(&game, self.part, self.answer)?;
        if self.json {
            output::print_json(&question.to_json(Some(&diagnosis)))?;
        } else {
            output::print(question.to_text(&game, &diagnosis, wording))?;
        }
        Ok(if diagnosis.verdict.is_eq() { Verdict::Success } else { Verdict::Negative })
    }
}

/// As programs print it: `11774`, `11,774` or `11774.0`.
fn parse_answer(text: &str) -> Result<i128, &'static str> {
    let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim()).replace([',', '_'], "");
    digits.parse().map_err(|_| "expected a whole number")
}
