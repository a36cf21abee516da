//! The [`Runner`] that starts programs. It runs several at once, each in a workplace of its own.

mod build;
mod capture;
mod copy;
mod environment;
pub mod guard;
mod job;
mod launch;
mod needed;
mod proxy;
mod relocation;
mod scratch;
mod survey;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod workplace;

pub use launch::Launch;
pub use survey::Survey;

use crate::output::Progress;
use anyhow::{Context, Result, bail};
use build::Built;
use guard::Guard;
use job::Job;
use proxy::Proxy;
use squid_bingo::program::{Ending, Handover, Run, Runner, Timeouts, VERY_LONG};
use squid_bingo::report::verdict::search_progress;
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};
use workplace::Workplace;

const TELLING_INTERVAL: Duration = Duration::from_secs(30);
/// An edit can make a list grow for ever, and that fills any memory within seconds.
const MEMORY_OF_AN_EDITED_PROGRAM: u64 = 2 << 30;

/// The error that ends a check when the program tries to reach the puzzle's site.
#[derive(Debug)]
pub struct TriedTheSite;

impl std::fmt::Display for TriedTheSite {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the program tried to reach the puzzle's site")
    }
}

/// What the user allows the runs.
pub struct Limits {
    pub timeout: Option<Duration>,
    pub jobs: Option<NonZero<u8>>,
    /// The check goes on if the program tries the site. The site is blocked all the same.
    pub may_try_the_site: bool,
}

pub struct Processes<'a> {
    launch: Launch,
    survey: &'a Survey,
    guard: &'a mut Guard,
    proxy: Proxy,
    may_try_the_site: bool,
    /// The search for edits has begun.
    runs_edits: bool,
    pub runs: u64,
    /// A single run always takes place in the first.
    workplaces: Vec<Workplace<'a>>,
    most_workplaces: usize,
    /// A build that serves every workplace.
    shared_build: Option<Rc<Built>>,
    /// From the start of the first copy to the end of the first run, less any build that is shared.
    setup: Duration,
    setup_started: Instant,
    /// How long the latest run took.
    pace: Option<Duration>,
    timeouts: Timeouts,
    progress: Progress,
    started: Instant,
    last_told: Instant,
}

/// A process that works on one of the games of a batch.
struct Task {
    job: Job,
    game: usize,
    workplace: usize,
    /// Where it compiles the program to, if it does not yet run it.
    builds_into: Option<PathBuf>,
}

/// Games that may be played in any order.
struct Batch<'a> {
    handovers: &'a [Handover],
    waiting: VecDeque<usize>,
    tasks: Vec<Task>,
    runs: Vec<Option<Run>>,
}

impl<'a> Processes<'a> {
    pub fn new(
        launch: Launch,
        survey: &'a Survey,
        guard: &'a mut Guard,
        limits: Limits,
    ) -> Result<Self> {
        let progress = Progress::new("{spinner} run {pos}, {elapsed}: {msg}");
        progress.say("finding the way in".into());
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = limits.jobs.map_or(cores, |jobs| jobs.get().into());
        let proxy = Proxy::start(&guard.scratch);
        Ok(Self {
            launch,
            survey,
            proxy: proxy.context("cannot listen on loopback to block the puzzle's site")?,
            may_try_the_site: limits.may_try_the_site,
            runs_edits: false,
            runs: 0,
            workplaces: vec![Workplace::new(guard.new_folder())],
            most_workplaces: jobs,
            guard,
            shared_build: None,
            setup: Duration::ZERO,
            setup_started: Instant::now(),
            pace: None,
            timeouts: Timeouts::new(limits.timeout, jobs.div_ceil(cores) as u32, true),
            progress,
            started: Instant::now(),
            last_told: Instant::now(),
        })
    }

    fn work_through(&mut self, batch: &mut Batch) -> Result<()> {
        loop {
            while let Some(workplace) = self.free_workplace(batch)
                && let Some(game) = batch.waiting.pop_front()
            {
                self.begin(batch, game, workplace)?;
            }
            let Some(youngest) = batch.tasks.last() else { return Ok(()) };
            let pause = youngest.job.started.elapsed() / 16;
            std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(20)));
            self.progress.advance(0);
            for index in (0..batch.tasks.len()).rev() {
                if let Some(ending) = batch.tasks[index].job.ending()? {
                    let task = batch.tasks.remove(index);
                    self.finish(batch, task, ending)?;
                }
            }
            // The verdict stands, whatever an edited program tries. The site stays blocked.
            if self.proxy.site_was_tried() && !self.may_try_the_site && !self.runs_edits {
                bail!(TriedTheSite);
            }
        }
    }

    /// A new workplace needs a copy and perhaps a build, so one is opened only if that pays.
    fn free_workplace(&mut self, batch: &Batch) -> Option<usize> {
        let open = self.workplaces.len();
        let free = (0..open).find(|&index| batch.tasks.iter().all(|it| it.workplace != index));
        let (pace, waiting) = (self.pace.unwrap_or_default(), batch.waiting.len() as u32);
        let (work_left, cost) = (pace * waiting / open as u32, self.setup.saturating_sub(pace));
        if free.is_some() || open == self.most_workplaces || work_left <= cost {
            return free;
        }
        self.workplaces.push(Workplace::new(self.guard.new_folder()));
        Some(open)
    }

    /// Starts the program on a game, or first the compiler if the program is not built for it.
    fn begin(&mut self, batch: &mut Batch, game: usize, workplace: usize) -> Result<()> {
        let (handover, place) = (&batch.handovers[game], &mut self.workplaces[workplace]);
        // In a new copy, the source's paths lead elsewhere.
        if place.copy.as_ref().is_some_and(|copy| !copy.can_serve(handover)) {
            self.shared_build = None;
        }
        let path = place.serve(self.survey, handover)?;
        let mut builds_into = None;
        if let Some(compiler) = &self.launch.compiler {
            let inputs = compiler.inputs(handover);
            let mut builds = place.built.iter().chain(&self.shared_build);
            place.built = builds.find(|built| built.inputs == inputs).cloned();
            match place.built.as_ref().map(|built| &built.outcome) {
                None => builds_into = Some(self.guard.new_folder()),
                Some(Err(refusal)) => {
                    batch.runs[game] = Some(refusal.clone());
                    return Ok(());
                }
                Some(Ok(_)) => {}
            }
        }
        let timeout = match builds_into {
            Some(_) => VERY_LONG,
            None => self.timeouts.for_run(handover, batch.handovers.len() == 1),
        };
        let mut command = match (&self.launch.compiler, &builds_into) {
            (Some(compiler), Some(output)) => place.build_command(compiler, output)?,
            _ => place.command(&self.launch, handover, path)?,
        };
        self.proxy.steer(&mut command);
        let job = Job::start(self.guard, command, timeout)
            .with_context(|| format!("cannot run {}", self.launch.name()))?;
        if self.runs_edits {
            job.limit_memory(MEMORY_OF_AN_EDITED_PROGRAM);
        }
        self.runs += u64::from(builds_into.is_none());
        batch.tasks.push(Task { job, game, workplace, builds_into });
        Ok(())
    }

    fn finish(&mut self, batch: &mut Batch, task: Task, ending: Ending) -> Result<()> {
        let Task { job, game, workplace, builds_into } = task;
        let (handover, place) = (&batch.handovers[game], &mut self.workplaces[workplace]);
        let took = job.started.elapsed();
        let mut run = job.finish(self.guard, ending)?;
        // A traceback should name the user's own files.
        run.stderr = place.copy().as_original(&proxy::without_javas_notice(&run.stderr));
        if let (Some(compiler), Some(folder)) = (&mut self.launch.compiler, builds_into) {
            let built = Rc::new(compiler.built(handover, folder, run));
            if built.outcome.is_err() && compiler.add_the_rest_of_the_package() {
                return self.begin(batch, game, workplace);
            }
            if self.runs == 0 && built.is_independent_of(&place.folder) {
                self.shared_build = Some(built.clone());
                self.setup_started += took;
            }
            place.built = Some(built);
            return self.begin(batch, game, workplace);
        }
        if self.pace.replace(took).is_none() {
            self.setup = self.setup_started.elapsed();
        }
        self.timeouts.learn(handover, run.ending, took);
        self.progress.advance(1);
        batch.runs[game] = Some(run);
        Ok(())
    }

    fn show_progress(&mut self, news: String) {
        // Where no spinner can be seen, a slow check must not look dead.
        if !io::stderr().is_terminal() && self.last_told.elapsed() > TELLING_INTERVAL {
            crate::stderr::note(format_args!("still checking: {news}"));
            self.last_told = Instant::now();
        }
        self.progress.say(news);
    }
}

impl Runner for Processes<'_> {
    type Error = anyhow::Error;

    fn run(&mut self, handover: &Handover) -> Result<Run> {
        Ok(self.run_all(std::slice::from_ref(handover))?.remove(0))
    }

    fn run_all(&mut self, handovers: &[Handover]) -> Result<Vec<Run>> {
        let (waiting, runs) = ((0..handovers.len()).collect(), vec![None; handovers.len()]);
        let mut batch = Batch { handovers, waiting, tasks: Vec::new(), runs };
        let result = self.work_through(&mut batch);
        for task in batch.tasks {
            task.job.abandon(self.guard);
        }
        result.map(|()| batch.runs.into_iter().flatten().collect())
    }

    fn run_one_at_a_time(&mut self) -> bool {
        self.most_workplaces = 1;
        !self.workplaces.split_off(1).is_empty()
    }

    fn start_afresh(&mut self) {
        self.workplaces.iter_mut().for_each(|workplace| workplace.copy = None);
    }

    fn progress(&mut self, played: usize) {
        self.timeouts.is_playing = true;
        self.show_progress(format!("playing test game {}", played + 1));
    }

    fn searching(&mut self, tried: usize, all: usize) {
        self.runs_edits = true;
        self.show_progress(search_progress(tried, all));
    }

    fn clock(&self) -> Duration {
        self.started.elapsed()
    }
}
