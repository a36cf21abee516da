//! The [`Runner`] that starts programs.

mod capture;
mod copy;
mod environment;
pub mod guard;
mod launch;
mod needed;
mod proxy;
mod relocation;
mod scratch;
mod survey;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use launch::Launch;
pub use survey::Survey;

use crate::output::Progress;
use anyhow::{Context, Result, bail};
use capture::Capture;
use copy::ProjectCopy;
use guard::Guard;
use proxy::Proxy;
use scratch::write_within;
use squid_bingo::program::{Channel, Ending, Handover, Run, Runner, SEARCH_TIME};
use std::fs::File;
use std::io::{self, IsTerminal};
use std::process::Command;
use std::time::{Duration, Instant};
use system::Family;

/// For a run that may have to build the program.
const FIRST_TIMEOUT: Duration = Duration::from_secs(60);
const LEAST_TIMEOUT: Duration = Duration::from_secs(10);
/// A program that has hung on one game will hang on many.
const AFTER_A_HANG: Duration = Duration::from_millis(500);
/// A game of more bytes than this is no test game, and earlier runs say nothing of its time.
const LARGE_GAME: usize = 100_000;
const LARGE_GAME_TIMEOUT: Duration = Duration::from_secs(600);
/// A run may take so many times as long as the slowest so far.
const PATIENCE: u32 = 4;
const TELLING_INTERVAL: Duration = Duration::from_secs(30);
/// For a program that waits for the key after each draw.
const ENTER_KEYS: usize = 500;

/// The error that ends a check when the program tries to reach the puzzle's site.
#[derive(Debug)]
pub struct TriedTheSite;

impl std::fmt::Display for TriedTheSite {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the program tried to reach the puzzle's site")
    }
}

pub struct Processes<'a> {
    launch: Launch,
    survey: &'a Survey,
    guard: Guard,
    proxy: Proxy,
    /// The check goes on if the program tries the site. The site is blocked all the same.
    pub may_try_the_site: bool,
    pub runs: u64,
    /// Made before the first run. Every run takes place in it.
    copy: Option<ProjectCopy<'a>>,
    progress: Progress,
    timeout: Option<Duration>,
    slowest: Duration,
    least_timeout: Duration,
    /// The way in is found, so `slowest` includes a whole game.
    is_playing: bool,
    may_build: bool,
    started: Instant,
    last_told: Instant,
}

impl<'a> Processes<'a> {
    pub fn new(launch: Launch, survey: &'a Survey, timeout: Option<Duration>) -> Result<Self> {
        let progress = Progress::new("{spinner} run {pos}, {elapsed}: {msg}");
        progress.say("finding the way in".into());
        let guard = Guard::start()?;
        Ok(Self {
            launch,
            survey,
            guard,
            proxy: Proxy::start()
                .context("cannot listen on loopback to block the puzzle's site")?,
            may_try_the_site: false,
            runs: 0,
            copy: None,
            progress,
            timeout,
            slowest: Duration::ZERO,
            least_timeout: LEAST_TIMEOUT,
            is_playing: false,
            may_build: true,
            started: Instant::now(),
            last_told: Instant::now(),
        })
    }

    /// Puts the game in place, and returns the command that will find it.
    fn prepare(&mut self, handover: &Handover) -> Result<Command> {
        let scratch = &self.guard.scratch;
        let bytes = handover.encoding.encode(&handover.text);
        let mut game = write_within(scratch, &scratch.join("game.txt"), &bytes)?;
        let copy = match self.copy.take() {
            Some(copy) if copy.can_serve(handover) => copy,
            _ => {
                // A new copy must be built anew, unless the program hangs anyway.
                self.may_build |= !self.slowest.is_zero();
                ProjectCopy::new(scratch, self.survey, handover)?
            }
        };
        let copy = self.copy.insert(copy);
        copy.serve(&handover.files)?;
        if let (Channel::Files, Some((path, _))) = (handover.channel, handover.files.first()) {
            game = copy.place_of(path);
        }
        let mut command = self.launch.command(&game, copy)?;
        if handover.channel == Channel::Argument {
            command.arg(&game);
        }
        self.proxy.steer(&mut command);
        if handover.skips_assertions {
            command.env("PYTHONOPTIMIZE", "1");
        }
        let prelude = write_within(
            scratch,
            &scratch.join("prelude.cjs"),
            self.proxy.node_prelude().as_bytes(),
        )?;
        let options = std::env::var("NODE_OPTIONS").unwrap_or_default();
        let prelude = prelude.to_string_lossy().replace('\\', r"\\").replace('"', r#"\""#);
        command.env("NODE_OPTIONS", format!(r#"{options} --require "{prelude}""#));
        let typed = match handover.channel {
            Channel::StandardInput => bytes,
            Channel::Prompt => (game.display().to_string() + &"\n".repeat(ENTER_KEYS)).into(),
            _ => b"\n".repeat(ENTER_KEYS),
        };
        // A file cannot block either side, as a full pipe can.
        command.stdin(File::open(write_within(scratch, &scratch.join("stdin"), &typed)?)?);
        Ok(command)
    }

    fn tell(&mut self, news: String) {
        // Where no spinner can be seen, a slow check must not look dead.
        if !io::stderr().is_terminal() && self.last_told.elapsed() > TELLING_INTERVAL {
            crate::stderr::note(format_args!("still checking: {news}"));
            self.last_told = Instant::now();
        }
        self.progress.say(news);
    }

    fn start(&mut self, handover: &Handover, [stdout, stderr]: [&Capture; 2]) -> Result<Family> {
        let mut command = self.prepare(handover)?;
        command.stdout(stdout.inlet()?).stderr(stderr.inlet()?);
        self.guard.spawn(command).with_context(|| format!("cannot run {}", self.launch.name()))
    }

    fn timeout_for(&mut self, handover: &Handover) -> Duration {
        let mut least =
            if std::mem::take(&mut self.may_build) { FIRST_TIMEOUT } else { self.least_timeout };
        if handover.text.len() > LARGE_GAME {
            least = LARGE_GAME_TIMEOUT;
        }
        // Until a program has hung once, a long run is more likely a busy machine.
        let patience = if self.least_timeout == AFTER_A_HANG { PATIENCE } else { 3 * PATIENCE };
        handover.limit.or(self.timeout).unwrap_or(least.max(patience * self.slowest))
    }

    fn wait(
        &mut self,
        family: &mut Family,
        captures: [&Capture; 2],
        timeout: Duration,
    ) -> Result<Ending> {
        let start = Instant::now();
        loop {
            let ending = family.ending()?;
            if self.proxy.site_was_tried() && !self.may_try_the_site {
                bail!(TriedTheSite);
            } else if let Some(ending) = ending {
                self.slowest = self.slowest.max(start.elapsed());
                return Ok(ending);
            } else if captures.iter().any(|capture| capture.is_flooded()) {
                return Ok(Ending::Flooded);
            } else if start.elapsed() > timeout {
                return Ok(Ending::TimedOut(timeout));
            }
            self.progress.advance(0);
            let pause = start.elapsed() / 8;
            std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(50)));
        }
    }
}

impl Runner for Processes<'_> {
    type Error = anyhow::Error;

    fn run(&mut self, handover: &Handover) -> Result<Run> {
        let (stdout, stderr) = (Capture::start()?, Capture::start()?);
        // On Windows a start can fail for a moment, as when a virus scanner holds the new copy.
        let mut family = self
            .start(handover, [&stdout, &stderr])
            .or_else(|_| self.start(handover, [&stdout, &stderr]))?;
        self.runs += 1;
        self.progress.advance(1);
        let timeout = self.timeout_for(handover);
        let ending = self.wait(&mut family, [&stdout, &stderr], timeout);
        self.guard.end(family);
        let ending = ending?;
        if matches!(ending, Ending::TimedOut(_)) && self.is_playing && handover.limit.is_none() {
            self.least_timeout = AFTER_A_HANG;
        }
        Ok(match (stdout.finish()?, stderr.finish()?) {
            (Some(stdout), Some(stderr)) => {
                let stderr = proxy::without_javas_notice(&stderr);
                // A traceback should name the user's own files.
                let stderr = self.copy.iter().fold(stderr, |text, copy| copy.as_original(&text));
                Run { stdout, stderr, ending }
            }
            _ => Run { stdout: String::new(), stderr: String::new(), ending: Ending::Flooded },
        })
    }

    fn start_afresh(&mut self) {
        self.copy = None;
    }

    fn progress(&mut self, played: usize) {
        self.is_playing = true;
        self.tell(format!("test game {played}"));
    }

    fn searching(&mut self, tried: usize, all: usize) {
        // The verdict stands, whatever an edited program tries. The site stays blocked.
        self.may_try_the_site = true;
        let seconds = SEARCH_TIME.as_secs();
        self.tell(format!("trying edit {tried} of {all}, for {seconds} s at most"));
    }

    fn clock(&self) -> Duration {
        self.started.elapsed()
    }
}
