//! Checks a program among the visitor's files.

use crate::runner::{InMemory, Sandbox, as_bytes};
use crate::wording::wording;
use serde::Deserialize;
use serde_json::{Value, json};
use squid_bingo::Part;
use squid_bingo::program::{self, File, Project, Request, Verdict};
use squid_bingo::report::failure::astray;
use squid_bingo::report::verdict::{details, paragraphs};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// By their paths from the top of what the visitor gave.
type Files = BTreeMap<PathBuf, String>;

/// `script/types.d.ts` explains the fields.
#[derive(Deserialize)]
struct Order {
    files: Files,
    program: PathBuf,
    part: usize,
    pattern: String,
    strict: bool,
    suggest: bool,
    seconds: Option<f64>,
}

/// The programs that are likeliest to be meant, apart from the current one and those that it imports.
#[wasm_bindgen]
pub fn likeliest(programs: &str, current: &str) -> Result<Vec<String>, JsError> {
    let mut programs: Files = serde_json::from_str(programs)?;
    for source in project(&programs, Path::new(current), Path::new("")).sources() {
        programs.remove(&source.path);
    }
    let paths = programs.keys().cloned().collect();
    let likeliest = program::likeliest(paths, |path| Some(as_bytes(&programs[path])));
    Ok(likeliest.iter().map(|path| path.display().to_string()).collect())
}

/// Whatever the sandbox throws ends the check, and is thrown on.
#[wasm_bindgen]
pub fn check(order: &str, sandbox: &Sandbox) -> Result<String, JsValue> {
    let order: Order = serde_json::from_str(order).map_err(JsError::from)?;
    let timeout = order.seconds.map(Duration::from_secs_f64);
    let folder = working_folder(&order.program, sandbox, timeout)?;
    let program = path_from(folder, &order.program);
    let pattern = Some(&*order.pattern).filter(|text| !text.is_empty()).map(regex::Regex::new);
    let request = Request {
        program: program.display().to_string(),
        way: None,
        part: order.part.checked_sub(1).map(|index| Part::BOTH[index]),
        pattern: pattern.transpose().map_err(|error| JsError::new(&error.to_string()))?,
        strict: order.strict,
        // The command's default, so that both play the same games.
        seed: 1,
        suggest: order.suggest,
    };
    let project = project(&order.files, &order.program, folder);
    let mut runner = InMemory::new(sandbox, folder, &program, timeout);
    let verdict = program::check(&request, &project, &mut runner)?;
    Ok(to_json(&verdict, &program).to_string())
}

/// Nobody has said where the program is run from. So it is tried in its own folder and those above.
fn working_folder<'a>(
    program: &'a Path,
    sandbox: &Sandbox,
    timeout: Option<Duration>,
) -> Result<&'a Path, JsValue> {
    let own = program.parent().unwrap_or(Path::new(""));
    if own == "" {
        return Ok(own);
    }
    for folder in own.ancestors() {
        let program = path_from(folder, program);
        if program::finds_its_files(&mut InMemory::new(sandbox, folder, &program, timeout))? {
            return Ok(folder);
        }
    }
    Ok(own)
}

fn project(files: &Files, program: &Path, folder: &Path) -> Project {
    let mut paths: Vec<_> = files.keys().collect();
    paths.sort_by_key(|path| (*path != program, path_from(program, path).components().count()));
    let file = |path: &PathBuf| {
        File::new(path_from(folder, path), &as_bytes(&files[path]), path == program)
    };
    Project::new(paths.into_iter().filter_map(file).collect())
}

fn path_from(folder: &Path, path: &Path) -> PathBuf {
    pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.into())
}

fn to_json(verdict: &Verdict, program: &Path) -> Value {
    let edits = verdict.mending.iter().flat_map(|mending| &mending.edits);
    let crash = verdict.crash.iter().chain(&verdict.shown).filter_map(|it| it.line.as_ref());
    let mut lines: Vec<_> = edits.map(|edit| (&edit.file, edit.line)).collect();
    lines.extend(crash.take(1).map(|line| (&line.path, line.number)));
    lines.retain(|(path, _)| *path == program);
    let astray = verdict.failure().and_then(astray);
    json!({
        "program": program,
        "report": paragraphs(verdict, wording, false),
        "details": details(verdict, wording),
        "passed": verdict.passed(),
        "canSuggest": verdict.is_editable && !verdict.wants_edits,
        "lines": Vec::from_iter(lines.iter().map(|(_, line)| line)),
        "game": verdict.failing_game(),
        "astray": astray.map(|(board, turn)| json!({"board": board, "turn": turn})),
    })
}
