//! Processes and files on Unix. Only Linux can find a process that has left its group.

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use squid_bingo::program::Ending;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::{fs, io, thread};

pub const HOW_TO_RUN: &str =
    "put ./ before a program in this folder, and see that it is executable";

const SIGNALS: [i32; 3] = [SIGHUP, SIGINT, SIGTERM];

/// A process and its group.
pub struct Family(Child);

impl Family {
    pub fn start(mut command: Command) -> io::Result<Self> {
        detached(&mut command).spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// That of the first process, once it has ended.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        let exited = |status: ExitStatus| Ending::Exited(status.code().unwrap_or_default());
        Ok(self.0.try_wait()?.map(|status| status.signal().map_or(exited(status), Ending::Killed)))
    }

    pub fn end(mut self) {
        kill_group(self.id());
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Limits what a process may allocate, and each process that it goes on to start.
#[cfg(target_os = "linux")]
pub fn limit_memory(id: u32, bytes: u64) {
    use rustix::process::{Resource, Rlimit, prlimit};
    let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
    // This fails only if the process has ended, or already has a lower limit.
    _ = Pid::from_raw(id.cast_signed()).map(|id| prlimit(Some(id), Resource::Data, limit));
}

/// Only Linux can set the limits of another process.
#[cfg(not(target_os = "linux"))]
pub fn limit_memory(_: u32, _: u64) {}

/// Out of the terminal's group, so that Ctrl-C reaches only the check itself.
pub fn detached(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

pub fn kill_group(id: u32) {
    _ = Pid::from_raw(id.cast_signed()).map(|group| kill_process_group(group, Signal::KILL));
}

/// Makes this process the parent of whatever a program leaves behind, and has a signal end those
/// first. `spared` is left to clean up.
pub fn adopt_orphans(spared: u32) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    let mut signals = signal_hook::iterator::Signals::new(SIGNALS)?;
    let end = move || {
        let Some(signal) = signals.forever().next() else { return };
        // Held for good: the killed program must be neither reported as having crashed, nor run again.
        let _silence = (io::stdout().lock(), io::stderr().lock());
        kill_children(spared);
        _ = signal_hook::low_level::emulate_default_handler(signal);
    };
    thread::Builder::new().spawn(end).map(drop)
}

pub fn outlast_signals() -> io::Result<()> {
    SIGNALS.iter().try_for_each(|&signal| {
        signal_hook::flag::register(signal, std::sync::Arc::<AtomicBool>::default()).map(drop)
    })
}

pub fn kill_children(spared: u32) {
    let [own, spared] = [std::process::id(), spared].map(|id| id.to_string());
    kill_all(|process| {
        let status = fs::read_to_string(process.join("stat")).unwrap_or_default();
        let mut fields = status.rsplit(") ").next().unwrap_or_default().split(' ');
        fields.next() != Some("Z") && fields.next() == Some(&own) && !process.ends_with(&spared)
    });
}

/// Kills every process that has this `NAME=value` in its environment.
pub fn kill_marked(variable: &str) {
    kill_all(|process| {
        let variables = fs::read(process.join("environ")).unwrap_or_default();
        variables.split(|&byte| byte == 0).any(|one| one == variable.as_bytes())
    });
}

/// In sweeps, since a process that dies hands its children on.
fn kill_all(is_wanted: impl Fn(&Path) -> bool) {
    for _ in 0..100 {
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
        let kill = |entry: fs::DirEntry| {
            let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            is_wanted(&entry.path()).then(|| kill_process(id, Signal::KILL).ok())?
        };
        if processes.filter_map(kill).count() == 0 {
            return;
        }
        thread::sleep(std::time::Duration::from_millis(5));
    }
}

pub fn find_program(name: &Path) -> Option<PathBuf> {
    which::which(name).is_ok().then(|| name.into())
}

pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// iCloud keeps only its name on this disk.
#[cfg(target_os = "macos")]
pub fn is_in_cloud(metadata: &fs::Metadata) -> bool {
    const SF_DATALESS: u32 = 0x4000_0000;
    std::os::macos::fs::MetadataExt::st_flags(metadata) & SF_DATALESS != 0
}

#[cfg(not(target_os = "macos"))]
pub fn is_in_cloud(_: &fs::Metadata) -> bool {
    false
}

/// A link that cannot be made is missed only by a program that follows it.
pub fn link(target: &Path, place: &Path) {
    _ = std::os::unix::fs::symlink(target, place);
}

pub fn make_writable(folder: &Path) {
    _ = fs::set_permissions(folder, fs::Permissions::from_mode(0o700));
}
