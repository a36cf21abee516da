//! A second process that cleans up after a check, however the check ends.
//!
//! It makes the scratch folder, is told which children are running, and waits for its input to close.
//! That happens on a normal exit, on Ctrl-C and on `kill -9` alike.

use super::scratch::insist;
use super::system::{self, Family};
use crate::Exit;
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use walkdir::WalkDir;

pub(super) const SCRATCH_PREFIX: &str = "squid-bingo-check-";
const BE_THE_GUARD: &str = "SQUID_BINGO_INTERNAL_GUARD";
/// Inherited by all that a checked program starts, even what leaves its process group.
const MARKER: &str = "SQUID_BINGO_CHECK";

pub struct Guard {
    process: Child,
    pub scratch: PathBuf,
    running: Vec<u32>,
    folders: usize,
}

impl Guard {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.env(BE_THE_GUARD, "1").stdin(Stdio::piped()).stdout(Stdio::piped());
        let process = system::detached(&mut command).spawn();
        let mut process = process.context("cannot start a helper process")?;
        system::adopt_orphans(process.id())?;
        let line = process.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        let scratch = line.context("no scratch folder")??.into();
        Ok(Self { process, scratch, running: Vec::new(), folders: 0 })
    }

    /// A path below the scratch folder that has not been used yet. A program may print it, so it is
    /// numbered with letters. No such path starts with another.
    pub fn new_folder(&mut self) -> PathBuf {
        self.folders += 1;
        let letters = self
            .folders
            .to_string()
            .bytes()
            .map(|digit| char::from(digit - b'0' + b'a'))
            .collect::<String>();
        self.scratch.join(letters + "x")
    }

    pub fn spawn(&mut self, mut command: Command) -> io::Result<Family> {
        // A signal takes this lock for good before it ends the children, so none is started after.
        let _unless_ending = io::stderr().lock();
        command.env(MARKER, &self.scratch);
        let family = Family::start(command)?;
        self.running.push(family.id());
        self.tell();
        Ok(family)
    }

    pub fn end(&mut self, family: Family) {
        self.running.retain(|&id| id != family.id());
        family.end();
        self.tell();
    }

    fn tell(&mut self) {
        let running = Vec::from_iter(self.running.iter().map(u32::to_string)).join(" ");
        if let Some(input) = &mut self.process.stdin {
            _ = input.write_all((running + "\n").as_bytes());
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        system::kill_children(self.process.id());
        // Waiting closes its input first.
        _ = self.process.wait();
    }
}

pub fn is_wanted() -> bool {
    std::env::var_os(BE_THE_GUARD).is_some()
}

pub fn serve() -> Result<Exit> {
    system::outlast_signals()?;
    let scratch = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir();
    let scratch = scratch.context("cannot make a scratch folder")?;
    // As the program will see it: on macOS, the temporary folder is behind a link.
    let path = system::canonical(scratch.path())?;
    crate::output::print(format_args!("{}\n", path.display()))?;
    let running = io::stdin().lines().map_while(Result::ok).last();
    running.unwrap_or_default().split(' ').flat_map(str::parse).for_each(system::kill_group);
    system::kill_marked(&format!("{MARKER}={}", path.display()));
    // The program may have made a folder that cannot be emptied. One that cannot even be listed
    // gives up its own folders only on a later walk.
    _ = insist(|| {
        let entries = WalkDir::new(&path).into_iter().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_dir());
        folders.for_each(|folder| system::make_writable(folder.path()));
        std::fs::remove_dir_all(&path)
    });
    Ok(Exit::Success)
}
