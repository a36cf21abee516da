//! Checks one pasted source file, which the page's Worker runs.

use crate::wording::wording;
use serde::Deserialize;
use serde_json::json;
use squid_bingo::Part;
use squid_bingo::program::{
    self, Channel, Ending, File, Handover, MAX_OUTPUT, NOTEBOOK_RUNNER, Project, Request, Run,
    Runner,
};
use squid_bingo::report::failure::astray;
use squid_bingo::report::verdict::paragraphs;
use std::time::Duration;
use wasm_bindgen::prelude::*;

const INPUT: &str = "input.txt";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{run(task: string): string, progress(played: number): void}")]
    pub type Sandbox;

    #[wasm_bindgen(method, catch)]
    fn run(this: &Sandbox, task: &str) -> Result<String, JsValue>;

    #[wasm_bindgen(method)]
    fn progress(this: &Sandbox, played: u32);
}

#[derive(Deserialize)]
struct Order {
    name: String,
    source: String,
    /// The visitor's own, whose layout the program may rely on. It may be empty.
    input: String,
    part: usize,
    pattern: String,
    strict: bool,
    seconds: f64,
}

#[derive(Deserialize)]
struct Output {
    stdout: String,
    stderr: String,
    ending: Exit,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Exit {
    TimedOut,
    Flooded,
    Status(i32),
}

struct Pasted<'a> {
    order: &'a Order,
    sandbox: &'a Sandbox,
}

impl Runner for Pasted<'_> {
    type Error = JsValue;

    fn run(&mut self, handover: &Handover) -> Result<Run, JsValue> {
        let Order { name, source, seconds, .. } = self.order;
        let served = |wanted: &str| {
            let (_, bytes) = handover.files.iter().find(|(path, _)| path == wanted)?;
            Some(String::from_utf8_lossy(bytes))
        };
        let task = json!({
            "name": name,
            "source": served(name).unwrap_or(source.into()),
            "launcher": name.ends_with(".ipynb").then_some(NOTEBOOK_RUNNER),
            "game": served(INPUT).unwrap_or(handover.text.as_str().into()),
            "arguments": Vec::from_iter((handover.channel == Channel::Argument).then_some(INPUT)),
            "asserts": !handover.skips_assertions,
            "room": MAX_OUTPUT,
        });
        let Output { stdout, stderr, ending } =
            serde_json::from_str(&self.sandbox.run(&task.to_string())?).map_err(JsError::from)?;
        let ending = match ending {
            Exit::TimedOut => Ending::TimedOut(Duration::from_secs_f64(*seconds)),
            Exit::Flooded => Ending::Flooded,
            Exit::Status(status) => Ending::Exited(status),
        };
        Ok(Run { stdout, stderr, ending })
    }

    fn progress(&mut self, played: usize) {
        self.sandbox.progress(played as u32);
    }
}

/// Whatever the sandbox throws ends the check, and is thrown on.
#[wasm_bindgen]
pub fn check(order: &str, sandbox: &Sandbox) -> Result<String, JsValue> {
    let order: Order = serde_json::from_str(order).map_err(JsError::from)?;
    let pattern = Some(&*order.pattern).filter(|text| !text.is_empty()).map(regex::Regex::new);
    let request = Request {
        program: order.name.clone(),
        way: None,
        part: order.part.checked_sub(1).map(|index| Part::BOTH[index]),
        pattern: pattern.transpose().map_err(|error| JsError::new(&error.to_string()))?,
        strict: order.strict,
        // The command's default, so that both play the same games.
        seed: 1,
        suggest: false,
    };
    let source = File::new(order.name.clone().into(), order.source.as_bytes(), true);
    let input = File::new(INPUT.into(), order.input.as_bytes(), false).filter(File::holds_a_game);
    let project = Project::new(source.into_iter().chain(input).collect());
    let mut verdict = program::check(&request, &project, &mut Pasted { order: &order, sandbox })?;
    if verdict.way.paths().all(|path| path == INPUT) {
        verdict.way.channel = Channel::Everywhere;
    }
    let astray = verdict.failure().and_then(astray);
    let verdict = json!({
        "report": paragraphs(&verdict, wording, true),
        "passed": verdict.passed(),
        "game": verdict.failing_game(),
        "astray": astray.map(|(board, turn)| json!({"board": board, "turn": turn})),
    });
    Ok(verdict.to_string())
}
