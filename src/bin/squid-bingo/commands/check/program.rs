//! Runs the user's program on one game.
//!
//! Its input and output are files. So nothing can block on a full pipe, or on a pipe that a
//! grandchild holds open.

use super::Check;
use super::copy::{self, Copy};
use super::guard::Guard;
use crate::output::Progress;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

const MAX_OUTPUT: u64 = 16 << 20;
const KEPT_OUTPUT: usize = 1 << 20;
const TIMEOUT: Duration = Duration::from_secs(10);
/// The first run may have to build the program.
const FIRST_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

impl Run {
    pub fn crashed(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if !status.success())
    }

    pub fn was_stopped(&self) -> bool {
        !matches!(self.ending, Ending::Exited(_))
    }

    pub fn failed_assertion(&self) -> bool {
        self.crashed()
            && [&self.stderr, &self.stdout]
                .iter()
                .any(|text| text.to_lowercase().contains("assert"))
    }
}

pub struct Program {
    guard: Guard,
    progress: Progress,
    command: Vec<OsString>,
    /// The working directory, where that is in a copy.
    folder: Option<PathBuf>,
    game_file: PathBuf,
    draws_file: Option<PathBuf>,
    reads_stdin: bool,
    moves_cargo_target: bool,
    timeout: Option<Duration>,
    pub runs: u64,
}

impl Program {
    pub fn new(check: &Check) -> Result<Self> {
        let guard = Guard::start()?;
        let mut command = check.command.clone();
        let (mut folder, mut draws_file) = (None, None);
        let mut game_file = guard.scratch.join("game.txt");
        if let Some(input) = &check.input_file {
            let copy = Copy::new(&guard.scratch, check.fixed_paths())?;
            let place = |path: &Path| {
                let place = copy.place_of(path).filter(|place| !place.is_dir());
                place.with_context(|| {
                    format!("{} cannot be the program's input file", path.display())
                })
            };
            game_file = place(input)?;
            draws_file = check.draws_file.as_deref().map(place).transpose()?;
            folder = copy.place_of(Path::new("."));
            command = command.iter().map(|argument| copy.argument(argument)).collect();
        }
        let reads_stdin = check.input_file.is_none() && !check.names_game_file();
        for argument in &mut command {
            if let Some(pieces) = argument.to_str().map(around_slots) {
                *argument = pieces.join(&game_file.to_string_lossy()).into();
            }
        }
        let progress = Progress::new("{spinner} checking: run {pos}, {elapsed}");
        let timeout = check.timeout;
        Ok(Self {
            guard,
            progress,
            command,
            folder,
            game_file,
            draws_file,
            reads_stdin,
            moves_cargo_target: copy::cargo_builds_elsewhere(),
            timeout,
            runs: 0,
        })
    }

    pub fn run(&mut self, [draws, boards]: &[String; 2]) -> Result<Run> {
        match &self.draws_file {
            Some(draws_file) => {
                write_afresh(draws_file, draws).and(write_afresh(&self.game_file, boards))?
            }
            None => write_afresh(&self.game_file, &format!("{draws}{boards}"))?,
        }
        let outputs = ["stdout", "stderr"].map(|name| self.guard.scratch.join(name));
        let mut child = self.spawn(&outputs)?;
        let timeout = self.timeout.unwrap_or(if self.runs == 0 { FIRST_TIMEOUT } else { TIMEOUT });
        self.runs += 1;
        self.progress.advance(1);
        let ending = self.wait(&mut child, timeout, &outputs);
        self.guard.end(child);
        let [stdout, stderr] = outputs.map(|path| read_ends(&path));
        Ok(Run { stdout: stdout?, stderr: stderr?, ending: ending? })
    }

    fn spawn(&mut self, [stdout, stderr]: &[PathBuf; 2]) -> Result<Child> {
        let name = Path::new(&self.command[0]);
        // Systems differ on which directory a relative program is looked for in.
        let in_folder = self.folder.as_ref().filter(|_| name.components().count() > 1);
        let mut command = Command::new(in_folder.map_or(name.into(), |folder| folder.join(name)));
        command.args(&self.command[1..]).stdout(appending(stdout)?).stderr(appending(stderr)?);
        command.stdin(if self.reads_stdin {
            File::open(&self.game_file)?.into()
        } else {
            Stdio::null()
        });
        if let Some(folder) = &self.folder {
            command.current_dir(folder).env("PWD", folder);
            if self.moves_cargo_target {
                let target = folder.join("target");
                command.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
            }
        }
        let name = name.display();
        match self.guard.spawn(&mut command) {
            Ok(child) => Ok(child),
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(
                "command not found: {name} (no shell is used: give each word as its own argument, \
                 and ./ before a program in this folder)"
            ),
            Err(error) => bail!("cannot run {name}: {error}"),
        }
    }

    fn wait(&self, child: &mut Child, timeout: Duration, outputs: &[PathBuf; 2]) -> Result<Ending> {
        let start = Instant::now();
        loop {
            let status = child.try_wait()?;
            if outputs.iter().any(|path| path.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT))
            {
                return Ok(Ending::Flooded);
            }
            match status {
                Some(status) => return Ok(Ending::Exited(status)),
                None if start.elapsed() > timeout => return Ok(Ending::TimedOut(timeout)),
                None => self.progress.advance(0),
            }
            std::thread::sleep(
                (start.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
        }
    }
}

/// The pieces of an argument between its `{}` slots. `{{}}` is a plain `{}`.
pub fn around_slots(argument: &str) -> Vec<String> {
    // No argument can hold a NUL.
    argument.replace("{{}}", "\0").split("{}").map(|piece| piece.replace('\0', "{}")).collect()
}

/// A new file each time: what was there may be read-only, or a link.
fn write_afresh(path: &Path, text: &str) -> Result<()> {
    _ = fs::remove_file(path);
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn appending(path: &Path) -> Result<File> {
    write_afresh(path, "")?;
    Ok(File::options().append(true).open(path)?)
}

/// Its text without colour codes. Of a long log, only whole lines at both ends.
fn read_ends(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    if bytes.len() > 2 * KEPT_OUTPUT {
        let tail = bytes.len() - KEPT_OUTPUT;
        let head_end = memchr::memrchr(b'\n', &bytes[..KEPT_OUTPUT]).unwrap_or(KEPT_OUTPUT);
        let tail_start = tail + memchr::memchr(b'\n', &bytes[tail..]).unwrap_or(0);
        bytes.drain(head_end..tail_start);
    }
    Ok(anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string())
}
