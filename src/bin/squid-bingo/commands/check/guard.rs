//! A second process that cleans up after a check, however the check ends.
//!
//! It makes the scratch folder, is told which child is running, and waits for its input to close.
//! That happens on a normal exit, on Ctrl-C and on `kill -9` alike, so no signal needs catching.

use crate::Verdict;
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const BE_THE_GUARD: &str = "SQUID_BINGO_INTERNAL_GUARD";
/// Inherited by all that a checked program starts, even what leaves its process group.
const MARKER: &str = "SQUID_BINGO_CHECK";

pub struct Guard {
    process: Child,
    pub scratch: PathBuf,
}

impl Guard {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.env(BE_THE_GUARD, "1").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process =
            in_own_group(&mut command).spawn().context("cannot start a helper process")?;
        let line = process.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        Ok(Self { process, scratch: line.context("no scratch folder")??.into() })
    }

    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        let child = in_own_group(command).env(MARKER, &self.scratch).spawn()?;
        self.tell(child.id().to_string());
        Ok(child)
    }

    /// Ends the child and all that it started.
    pub fn end(&mut self, mut child: Child) {
        kill_group(child.id());
        _ = child.kill();
        _ = child.wait();
        self.tell(String::new());
    }

    fn tell(&mut self, running: String) {
        if let Some(input) = &mut self.process.stdin {
            _ = input.write_all((running + "\n").as_bytes());
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        _ = self.process.wait();
    }
}

pub fn is_wanted() -> bool {
    std::env::var_os(BE_THE_GUARD).is_some()
}

pub fn serve() -> Result<Verdict> {
    let scratch = tempfile::Builder::new().prefix("squid-bingo-").tempdir();
    let scratch = scratch.context("cannot make a scratch folder")?;
    crate::output::print(format_args!("{}\n", scratch.path().display()))?;
    let running = io::stdin().lines().map_while(Result::ok).last();
    if let Some(id) = running.and_then(|line| line.parse().ok()) {
        kill_group(id);
    }
    // A few sweeps, for what was started during the one before.
    for _ in 0..10 {
        if !kill_marked(scratch.path()) {
            break;
        }
    }
    Ok(Verdict::Success)
}

/// Out of the terminal's group, so that Ctrl-C reaches only the check itself.
fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    command
}

#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    _ = Pid::from_raw(id.cast_signed()).map(|group| kill_process_group(group, Signal::KILL));
}

#[cfg(not(unix))]
fn kill_group(id: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}

/// Returns whether it found any.
#[cfg(target_os = "linux")]
fn kill_marked(scratch: &Path) -> bool {
    use rustix::process::{Pid, Signal, kill_process};
    let marker = format!("{MARKER}={}", scratch.display());
    let marked = |entry: std::fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let variables = std::fs::read(entry.path().join("environ")).ok()?;
        variables.split(|&byte| byte == 0).any(|one| one == marker.as_bytes()).then_some(id)
    };
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.filter_map(marked).filter(|&id| kill_process(id, Signal::KILL).is_ok()).count() > 0
}

#[cfg(not(target_os = "linux"))]
fn kill_marked(_: &Path) -> bool {
    false
}
