//! One running process, and its output.

use super::capture::Capture;
use super::guard::Guard;
use super::system::{self, Family};
use squid_bingo::program::{Ending, Run};
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

pub struct Job {
    family: Family,
    /// Standard output and standard error.
    captures: [Capture; 2],
    pub started: Instant,
    timeout: Duration,
}

impl Job {
    pub fn start(guard: &mut Guard, mut command: Command, timeout: Duration) -> io::Result<Self> {
        let captures = [Capture::start()?, Capture::start()?];
        command.stdout(captures[0].inlet()?).stderr(captures[1].inlet()?);
        Ok(Self { family: guard.spawn(command)?, captures, started: Instant::now(), timeout })
    }

    pub fn limit_memory(&self, bytes: u64) {
        system::limit_memory(self.family.id(), bytes);
    }

    /// `None` while it runs within its limits.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        Ok(if let Some(ending) = self.family.ending()? {
            Some(ending)
        } else if self.captures.iter().any(Capture::is_flooded) {
            Some(Ending::Flooded)
        } else {
            (self.started.elapsed() > self.timeout).then_some(Ending::TimedOut(self.timeout))
        })
    }

    pub fn abandon(self, guard: &mut Guard) {
        guard.end(self.family);
    }

    pub fn finish(self, guard: &mut Guard, ending: Ending) -> io::Result<Run> {
        guard.end(self.family);
        let [stdout, stderr] = self.captures;
        Ok(match (stdout.finish()?, stderr.finish()?) {
            (Some(stdout), Some(stderr)) => Run { stdout, stderr, ending },
            _ => Run { stdout: String::new(), stderr: String::new(), ending: Ending::Flooded },
        })
    }
}
