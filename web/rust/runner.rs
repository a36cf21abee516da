//! The [`Runner`] of the page. It hands each run to the sandbox, which keeps the files in memory.

use serde::{Deserialize, Serialize};
use squid_bingo::program::{
    Channel, Ending, Handover, MAX_OUTPUT, NOTEBOOK_RUNNER, Run, Runner, Timeouts,
};
use squid_bingo::report::verdict::search_progress;
use std::path::Path;
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// Where the game lies for a program that is given its path.
const GAME: &str = "/tmp/game.txt";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{run(tasks: string): string, tell(progress: string): void}")]
    pub type Sandbox;

    /// Runs the tasks in order. It leaves out those after the first that takes too long.
    #[wasm_bindgen(method, catch)]
    fn run(this: &Sandbox, tasks: &str) -> Result<String, JsValue>;

    #[wasm_bindgen(method)]
    fn tell(this: &Sandbox, progress: &str);
}

/// Bytes pass through JSON as a text with one character for each.
pub fn as_text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

pub fn as_bytes(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

/// `script/types.d.ts` explains the fields.
#[derive(Serialize)]
struct Task<'a> {
    folder: &'a Path,
    program: &'a Path,
    launcher: Option<&'static str>,
    arguments: Vec<&'static str>,
    stdin: String,
    files: Vec<(&'a Path, String)>,
    afresh: bool,
    asserts: bool,
    seconds: f64,
    room: usize,
}

#[derive(Deserialize)]
struct Output {
    stdout: String,
    stderr: String,
    ending: Exit,
    /// In seconds since the sandbox began.
    started: f64,
    ended: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Exit {
    TimedOut,
    Flooded,
    Status(i32),
}

pub struct InMemory<'a> {
    sandbox: &'a Sandbox,
    /// The working folder, from the top of the visitor's files.
    folder: &'a Path,
    /// From the working folder.
    program: &'a Path,
    timeouts: Timeouts,
    afresh: bool,
    /// When the latest run ended. A check that is begun again must see the same times.
    clock: Duration,
}

impl<'a> InMemory<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        folder: &'a Path,
        program: &'a Path,
        timeout: Option<Duration>,
    ) -> Self {
        let timeouts = Timeouts::new(timeout, 1, false);
        Self { sandbox, folder, program, timeouts, afresh: true, clock: Duration::ZERO }
    }

    fn task<'h>(&mut self, handover: &'h Handover) -> Task<'h>
    where
        'a: 'h,
    {
        let game = handover.encoding.encode(&handover.text);
        let files = handover.files.iter().map(|(path, bytes)| (path.as_path(), as_text(bytes)));
        let is_notebook = self.program.extension().is_some_and(|ending| ending == "ipynb");
        Task {
            folder: self.folder,
            program: self.program,
            launcher: is_notebook.then_some(NOTEBOOK_RUNNER),
            arguments: Vec::from_iter((handover.channel == Channel::Argument).then_some(GAME)),
            stdin: as_text(&handover.standard_input(Path::new(GAME))),
            files: files.chain([(Path::new(GAME), as_text(&game))]).collect(),
            afresh: std::mem::take(&mut self.afresh),
            asserts: !handover.skips_assertions,
            seconds: self.timeouts.for_run(handover, true).as_secs_f64(),
            room: MAX_OUTPUT,
        }
    }

    fn note(&mut self, handover: &Handover, task: &Task, output: Output) -> Run {
        let ending = match output.ending {
            Exit::TimedOut => Ending::TimedOut(Duration::from_secs_f64(task.seconds)),
            Exit::Flooded => Ending::Flooded,
            Exit::Status(status) => Ending::Exited(status),
        };
        self.clock = Duration::from_secs_f64(output.ended);
        let took = self.clock.saturating_sub(Duration::from_secs_f64(output.started));
        self.timeouts.learn(handover, ending, took);
        Run { stdout: output.stdout, stderr: output.stderr, ending }
    }
}

impl Runner for InMemory<'_> {
    type Error = JsValue;

    fn run(&mut self, handover: &Handover) -> Result<Run, JsValue> {
        Ok(self.run_all(std::slice::from_ref(handover))?.remove(0))
    }

    fn run_all(&mut self, handovers: &[Handover]) -> Result<Vec<Run>, JsValue> {
        let mut runs = Vec::new();
        // After a hang, the runs that are left get less time.
        while runs.len() < handovers.len() {
            let waiting = &handovers[runs.len()..];
            let tasks = Vec::from_iter(waiting.iter().map(|handover| self.task(handover)));
            let outputs =
                self.sandbox.run(&serde_json::to_string(&tasks).map_err(JsError::from)?)?;
            let outputs: Vec<Output> = serde_json::from_str(&outputs).map_err(JsError::from)?;
            for ((handover, task), output) in waiting.iter().zip(&tasks).zip(outputs) {
                runs.push(self.note(handover, task, output));
            }
        }
        Ok(runs)
    }

    fn start_afresh(&mut self) {
        self.afresh = true;
    }

    fn progress(&mut self, played: usize) {
        self.timeouts.is_playing = true;
        self.sandbox.tell(&format!("playing test game {}", played + 1));
    }

    fn searching(&mut self, tried: usize, all: usize) {
        self.sandbox.tell(&search_progress(tried, all));
    }

    fn clock(&self) -> Duration {
        self.clock
    }
}
