//! The `squid-bingo` command: arguments, files and child processes.

mod commands;
mod input;
mod output;
mod process;
mod screen;
mod stderr;
mod wording;

use anyhow::{Result, bail, ensure};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use commands::{check, completions, diagnose, generate, rank, replay, show, solve};
use squid_bingo::{Backend, Part};
use std::path::PathBuf;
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
  squid-bingo check day4.py                      test your own solver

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
    Check(check::CheckCommand),
    Completions(completions::Completions),
}

/// How a command that ran to its end turned out.
enum Exit {
    Success,
    Negative,
}

fn main() -> ExitCode {
    match run() {
        Ok(Exit::Success) => ExitCode::SUCCESS,
        Ok(Exit::Negative) => ExitCode::from(1),
        Err(error) => {
            stderr::error(&error);
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<Exit> {
    if process::guard::is_wanted() {
        return process::guard::serve();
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
        Command::Completions(completions) => completions.run(),
    }
}

fn parse_arguments() -> Result<Cli> {
    let cli = Cli::try_parse();
    if !cli.as_ref().is_ok_and(|cli| cli.command.is_some() || cli.solve.starts_with_a_file()) {
        check_for_a_stray_command()?;
    }
    Ok(cli.unwrap_or_else(|error| error.exit()))
}

/// A command that is mistyped, or follows a flag, is taken for the name of a file.
fn check_for_a_stray_command() -> Result<()> {
    let Ok(matches) = Cli::command().ignore_errors(true).try_get_matches() else { return Ok(()) };
    let file = matches.get_one::<PathBuf>("files").filter(|file| !file.exists());
    let Some(word) = file.and_then(|file| file.to_str()) else { return Ok(()) };
    ensure!(!Command::has_subcommand(word), "`{word}` is a command, and goes before any flag");
    let commands = Command::augment_subcommands(clap::Command::new(""));
    if let Err(error) = commands.try_get_matches_from(["", word])
        && let Some(ContextValue::Strings(similar)) = error.get(ContextKind::SuggestedSubcommand)
        && let Some(closest) = similar.last().filter(|_| !word.contains(['.', '/', '\\']))
    {
        bail!("there is no file or command named `{word}`; did you mean `{closest}`?");
    }
    Ok(())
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

/// A whole number, also as `1_000` or `1e6`.
fn parse_whole(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "");
    let (digits, zeros) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let value = || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.parse().ok()?)?);
    value().ok_or("expected a whole number, such as 500, 1_000 or 1e6")
}

fn parse_count(text: &str) -> Result<u64, &'static str> {
    Some(parse_whole(text)?).filter(|&count| count > 0).ok_or("expected a whole number above 0")
}

fn parse_part(text: &str) -> Result<Part, &'static str> {
    Part::BOTH.into_iter().find(|part| part.to_string() == text).ok_or("expected 1 or 2")
}
