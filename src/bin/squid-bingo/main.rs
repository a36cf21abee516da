//! The `squid-bingo` command: arguments, files and child processes.

mod commands;
mod input;
mod output;
mod stderr;
mod wording;

use anyhow::{Result, bail, ensure};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use commands::{check, diagnose, generate, rank, replay, show, solve};
use squid_bingo::{Backend, Part};
use std::process::ExitCode;
use wording::wording;

/// Solves, shows and debugs Giant Squid bingo (Advent of Code 2021, day 4).
///
/// With no command, prints the scores of the first and the last board to win.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "Examples:
  squid-bingo input.txt                          both answers
  squid-bingo show input.txt                     the winning boards, and the working
  squid-bingo diagnose input.txt 30052 --part 1  why that answer is wrong
  squid-bingo check -- python3 day4.py           test your own solver

Exit status: 0 success; 1 nobody wins, a wrong answer or a failed check; 2 bad input or usage.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Show(show::Show),
    Rank(rank::Rank),
    Replay(replay::Replay),
    Generate(generate::Generate),
    Diagnose(diagnose::Diagnose),
    Check(check::Check),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:
  source <(squid-bingo completions bash)
  squid-bingo completions fish > ~/.config/fish/completions/squid-bingo.fish")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// How a command that ran to its end turned out.
enum Verdict {
    Success,
    Negative,
}

fn main() -> ExitCode {
    match run() {
        Ok(Verdict::Success) => ExitCode::SUCCESS,
        Ok(Verdict::Negative) => ExitCode::from(1),
        Err(error) => {
            stderr::error(&error);
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<Verdict> {
    if check::guard::is_wanted() {
        return check::guard::serve();
    }
    let cli = parse_arguments()?;
    check_backend()?;
    match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(solve) => solve.run(),
        Command::Show(show) => show.run(),
        Command::Rank(rank) => rank.run(),
        Command::Replay(replay) => replay.run(),
        Command::Generate(generate) => generate.run(),
        Command::Diagnose(diagnose) => diagnose.run(),
        Command::Check(check) => check.run(),
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "squid-bingo", &mut script);
            // For bash, it takes the hyphen in our name for a subcommand in half of the script.
            let script = String::from_utf8(script)?.replace("squid__subcmd__bingo", "squid__bingo");
            output::print(script)?;
            Ok(Verdict::Success)
        }
    }
}

fn parse_arguments() -> Result<Cli> {
    Cli::try_parse().or_else(|error| {
        // A mistyped command is taken for the file, and then the file for a command.
        if error.kind() == ErrorKind::ArgumentConflict
            && error.get(ContextKind::InvalidSubcommand).is_some()
        {
            let cli = Cli::command();
            let names: Vec<_> = cli.get_subcommands().map(clap::Command::get_name).collect();
            bail!(
                "expected one file, after any command ({}); a file of draws goes after --draws",
                names.join(", ")
            );
        }
        error.exit()
    })
}

/// The library passes over a backend that it lacks. Someone racing should hear of it.
fn check_backend() -> Result<()> {
    let wanted = std::env::var_os(Backend::VARIABLE).unwrap_or_default();
    let names: Vec<_> = Backend::available().into_iter().map(Backend::name).collect();
    ensure!(
        wanted.is_empty() || wanted == Backend::default().name(),
        "{} must be one of: {}",
        Backend::VARIABLE,
        names.join(", ")
    );
    Ok(())
}

fn parse_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number above 0")
}

fn parse_part(text: &str) -> Result<Part, &'static str> {
    Part::BOTH.into_iter().find(|part| part.to_string() == text).ok_or("expected 1 or 2")
}
