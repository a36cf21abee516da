//! Processes and files on Windows.

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use squid_bingo::program::Ending;
use std::fs::Metadata;
use std::io;
use std::os::windows::fs::{MetadataExt, symlink_dir, symlink_file};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const HOW_TO_RUN: &str = "it is no .exe, .cmd or .bat; give the command that you run it with";

const DETACHED_PROCESS: u32 = 0x8;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS: u32 = 0x40_0000;
/// The first hexadecimal digit of a status with which Windows itself ends a process.
const SYSTEM_ERROR: u32 = 0xC;

/// A process and all that it starts, in a Job Object. Windows ends them if the check dies.
pub struct Family(Box<dyn ChildWrapper>);

impl Family {
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        command.spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// That of the first process, once it has ended.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        let code = self.0.inner_mut().try_wait()?.and_then(|status| status.code());
        Ok(code.map(|code| match code.cast_unsigned() {
            status if status >> 28 == SYSTEM_ERROR => Ending::Faulted(status),
            _ => Ending::Exited(code),
        }))
    }

    /// Waits for all of them, since a file that one holds open cannot be replaced.
    pub fn end(mut self) {
        _ = self.0.kill();
    }
}

/// `process-wrap` cannot set the limits of a Job Object.
pub fn limit_memory(_: u32, _: u64) {}

/// With no console, so that neither Ctrl-C nor closing the window ends it.
pub fn detached(command: &mut Command) -> &mut Command {
    command.creation_flags(DETACHED_PROCESS)
}

/// As the Command Prompt finds it: in this folder first, and without its ending.
pub fn find_program(name: &Path) -> Option<PathBuf> {
    let is_program = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default();
        ["exe", "com", "cmd", "bat"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    [&Path::new(".").join(name), name].into_iter().find_map(|name| {
        Some(name.with_file_name(which::which_all(name).ok()?.find(is_program)?.file_name()?))
    })
}

/// Without the `\\?\` that no user writes.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize()?;
    let text = path.to_str().unwrap_or_default();
    Ok(match (text.strip_prefix(r"\\?\UNC\"), text.strip_prefix(r"\\?\")) {
        (Some(shared), _) => format!(r"\\{shared}").into(),
        (_, Some(local)) if Path::new(local).is_absolute() => local.into(),
        _ => path,
    })
}

/// OneDrive keeps only its name on this disk.
pub fn is_in_cloud(metadata: &Metadata) -> bool {
    metadata.file_attributes() & FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS != 0
}

/// A link that cannot be made is missed only by a program that follows it.
pub fn link(target: &Path, place: &Path) {
    _ = if target.is_dir() { symlink_dir(target, place) } else { symlink_file(target, place) };
}

// A job leaves no orphans. No signal reaches a detached process, and any folder can be emptied.
pub fn adopt_orphans(_: u32) -> io::Result<()> {
    Ok(())
}

pub fn outlast_signals() -> io::Result<()> {
    Ok(())
}

pub fn kill_group(_: u32) {}

pub fn kill_children(_: u32) {}

pub fn kill_marked(_: &str) {}

pub fn make_writable(_: &Path) {}
