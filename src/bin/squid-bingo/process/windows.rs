//! Processes and files on Windows.

use squid_bingo::program::Ending;
use std::io;
use std::os::windows::fs::{symlink_dir, symlink_file};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub fn ending(status: ExitStatus) -> Ending {
    Ending::Exited(status.code().unwrap_or_default())
}

/// Out of the console's group, so that Ctrl-C reaches only the check itself.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

pub fn kill_group(id: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}

/// Without the `\\?\` that no user writes.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize()?;
    Ok(path
        .to_str()
        .and_then(|text| text.strip_prefix(r"\\?\"))
        .map_or(path.clone(), PathBuf::from))
}

/// A link that cannot be made is missed only by a program that follows it.
pub fn link(target: &Path, place: &Path) {
    _ = if target.is_dir() { symlink_dir(target, place) } else { symlink_file(target, place) };
}

// Windows keeps no track of orphans, sends no signals, and lets any folder be emptied.
pub fn adopt_orphans(_: u32) -> io::Result<()> {
    Ok(())
}

pub fn outlast_signals() -> io::Result<()> {
    Ok(())
}

pub fn kill_children(_: u32) {}

pub fn kill_marked(_: &str) {}

pub fn make_writable(_: &Path) {}
