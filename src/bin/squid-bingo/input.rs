//! The file and flags that every command which reads a game shares.

use crate::Exit;
use crate::stderr::{self, InputError};
use anyhow::{Result, ensure};
use clap::{Args, CommandFactory};
use squid_bingo::report::remarks;
use squid_bingo::{DrawsFile, Error, Options, Outcome, Size};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

const HEADING: &str = "Reading the game";

/// One game, and how to read it.
#[derive(Args)]
pub struct Input {
    /// The game, or - for standard input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Args)]
pub struct ReadingFlags {
    /// Take the draws from this file; the game's file then holds only boards
    #[arg(help_heading = HEADING, long, value_name = "FILE")]
    draws: Option<PathBuf>,
    /// The size of a board, as 5 or 3x5 [default: square, as wide as the first row]
    #[arg(help_heading = HEADING, long, value_name = "N|ROWSxCOLUMNS")]
    size: Option<Size>,
    /// Let diagonals win too
    #[arg(help_heading = HEADING, long)]
    diagonals: bool,
}

impl Input {
    fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("-"))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [self.path()].into_iter().chain(self.reading.draws.as_deref())
    }

    pub fn name(&self) -> String {
        name_of(self.path())
    }

    /// Solves it, with threads if it is a large file.
    pub fn solve(&self, threads: usize) -> Result<Outcome> {
        solve(&self.reading.options(self.file.as_slice())?.threads(threads), self.path())
    }

    pub fn read<T>(
        &self,
        read: impl FnOnce(&Options, &mut dyn Read) -> Result<T, Error>,
    ) -> Result<T> {
        let options = self.reading.options(self.file.as_slice())?;
        with_reader(self.path(), |reader| read(&options, reader))
    }

    /// Gives the notes and warnings on the game that was read. Negative if nobody wins.
    pub fn remark_on(&self, outcome: &Outcome) -> Exit {
        remark_on(self.path(), outcome)
    }
}

impl ReadingFlags {
    /// For the games in these files, or on standard input if there are none.
    pub fn options(&self, files: &[PathBuf]) -> Result<Options> {
        if files.is_empty() && io::stdin().is_terminal() {
            show_help();
        }
        let mut options = Options::new().examine_every_board().diagonals(self.diagonals);
        if let Some(size) = self.size {
            options = options.size(size);
        }
        if let Some(path) = &self.draws {
            ensure!(
                path != "-" || !(files.is_empty() || files.contains(path)),
                "the draws and the boards cannot both come from standard input"
            );
            let draws = with_reader(path, |reader| DrawsFile::read(reader))?;
            stderr::say(remarks::on_draws(&name_of(path), &draws));
            options = options.draws(draws.numbers);
        }
        Ok(options)
    }
}

pub fn solve(options: &Options, path: &Path) -> Result<Outcome> {
    match path {
        _ if path == "-" => with_reader(path, |reader| options.solve_reader(reader)),
        _ => options.solve_path(path).map_err(|error| blame(path, error)),
    }
}

pub fn remark_on(path: &Path, outcome: &Outcome) -> Exit {
    stderr::say(remarks::on_game(&name_of(path), outcome));
    outcome.first().map_or(Exit::Negative, |_| Exit::Success)
}

/// For someone who gave no file, and would otherwise face a silent prompt.
fn show_help() -> ! {
    let mut cli = crate::Cli::command();
    cli.build();
    let named = std::env::args_os().nth(1).and_then(|name| cli.find_subcommand(name).cloned());
    anstream::eprint!("{}", named.unwrap_or(cli).render_help().ansi());
    std::process::exit(2)
}

pub fn with_reader<T>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T, Error>,
) -> Result<T> {
    let result = if path == "-" {
        // A wider pipe means fewer hand-overs. Anything that is not a pipe refuses.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
        read(&mut io::stdin().lock())
    } else if path.is_dir() {
        // Windows would only say that access is denied.
        Err(io::Error::from(io::ErrorKind::IsADirectory).into())
    } else {
        File::open(path).map_err(Error::from).and_then(|mut file| read(&mut file))
    };
    result.map_err(|error| blame(path, error))
}

fn blame(path: &Path, error: Error) -> anyhow::Error {
    InputError { name: name_of(path), error }.into()
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}
