//! `check`: tests a solver in any language, as it was written.

mod answers;
mod claim;
mod copy;
pub mod guard;
mod json;
mod layout;
mod nearby;
mod numbers;
mod program;
mod trial;
mod verdict;

use crate::{Verdict, output, stderr};
use anyhow::Result;
use json::CheckJson;
use layout::Layout;
use regex::Regex;
use squid_bingo::Part;
use squid_bingo::report::{BOLD, paint};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use trial::Trial;
use verdict::Fault;

/// Test your own solver, and get a small game that it fails
///
/// Runs COMMAND on games aimed at the places where solvers go wrong, and finds the answers in
/// whatever it prints. The game comes on standard input, or in a file whose path replaces {} in
/// the command, or at the path given with --input-file.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo check -- python3 day4.py
  squid-bingo check --part 2 -- ./day4 {}
  squid-bingo check --input-file ../inputs/day_4.txt -- cargo run -q

Warning: never check a runner that submits answers to the puzzle site. It would submit wrong ones,
hundreds of times.")]
pub struct Check {
    /// Check only this part
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part)]
    part: Option<Part>,
    /// The fixed path that the program reads. It runs in a copy of the folder
    #[arg(long, value_name = "PATH")]
    input_file: Option<PathBuf>,
    /// The fixed path of the draws, where the program keeps them apart from the boards
    #[arg(long, value_name = "PATH", requires = "input_file")]
    draws_file: Option<PathBuf>,
    /// Read the answers with this regular expression: the last numbers that it captures
    #[arg(long, value_name = "REGEX")]
    pattern: Option<Regex>,
    /// Also try what real inputs never have: boards that never win, repeated draws, a score of 0,
    /// other line and file endings
    #[arg(long)]
    strict: bool,
    /// Write the failing game to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Which test games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long one run may take [default: 60 for the first, then 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// The program and its arguments. No shell is used
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

impl Check {
    pub fn run(self) -> Result<Verdict> {
        if let Some(save) = &self.save {
            output::keep_apart(save, self.fixed_paths().chain(self.command.iter().map(Path::new)))?;
        }
        let mut trial = Trial::new(&self)?;
        let fault = trial.run()?;
        let (runs, notes) = trial.finish();
        // The verdict was costly, so a game that cannot be saved does not take it along.
        if let Some((fault, path)) = fault.as_ref().zip(self.save.as_ref()) {
            match output::to_file(path, |out| out.write_all(fault.played.text.as_bytes())) {
                Ok(()) => stderr::note(format_args!("the game is saved in {}", path.display())),
                Err(error) => stderr::error(&error),
            }
        }
        if self.json {
            output::print_json(&CheckJson::new(fault.as_ref(), runs, self.seed, &notes))?;
        } else {
            output::print(self.to_text(fault.as_ref(), runs, &notes))?;
        }
        Ok(fault.map_or(Verdict::Success, |_| Verdict::Negative))
    }

    fn to_text(&self, fault: Option<&Fault>, runs: u64, notes: &[String]) -> String {
        let (headline, paragraphs) = match (fault, self.part) {
            (Some(fault), _) => fault.explain(self),
            (None, Some(part)) => (format!("Passed: part {part} is right ({runs} runs)."), vec![]),
            (None, None) => (format!("Passed: both parts are right ({runs} runs)."), vec![]),
        };
        let notes = notes.iter().map(|note| format!("{note}\n"));
        let paragraphs = paragraphs.into_iter().chain(notes).filter(|text| !text.is_empty());
        paint(BOLD, headline)
            + "\n"
            + &paragraphs.map(|text| format!("\n{text}")).collect::<String>()
    }

    fn parts(&self) -> Vec<Part> {
        self.part.map_or(Part::BOTH.into(), |part| vec![part])
    }

    fn fixed_paths(&self) -> impl Iterator<Item = &Path> {
        self.input_file.iter().chain(&self.draws_file).map(PathBuf::as_path)
    }

    fn names_game_file(&self) -> bool {
        self.command
            .iter()
            .any(|argument| program::around_slots(&argument.to_string_lossy()).len() > 1)
    }

    /// One of the site's layouts, for as many files as the program reads.
    fn fit(&self, layout: Layout) -> Layout {
        if self.draws_file.is_some() { layout.split() } else { layout }
    }
}
