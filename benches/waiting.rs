//! How long a user waits for `check`: `BASELINE=path/to/squid-bingo cargo bench --bench waiting`.
//!
//! It needs Python, Java and Rust. `BASELINE` names another build of the command, which gets the
//! Java program too. Every verdict is checked.

use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const OURS: &str = env!("CARGO_BIN_EXE_squid-bingo");
const PYTHON: &str = include_str!("solver.py");
const JAVA: &str = include_str!("Day4.java");
const RUST: &str = include_str!("../examples/day4.rs");

/// A name, and an edit to one line of the Python program. The search comes to names last.
const FAULTS: [(&str, &str, &str); 5] = [
    ("walks its list", "boards[:]", "boards"),
    ("swapped indices", "[row][column]", "[column][row]"),
    ("wrong constant", "total = 0", "total = 1"),
    ("wrong operator", "row() or", "row() and"),
    ("wrong name", "unmarked * number", "unmarked * turn"),
];

/// The seconds that a command takes, and what it prints.
fn timed(project: &Path, program: &str, arguments: &[&str]) -> (f64, Vec<u8>) {
    let start = Instant::now();
    let output = Command::new(program).args(arguments).current_dir(project).output().unwrap();
    (start.elapsed().as_secs_f64(), output.stdout)
}

fn checked(project: &Path, command: &str, arguments: &[&str]) -> (f64, Value) {
    let (seconds, stdout) = timed(project, command, &[&["check", "--json"], arguments].concat());
    (seconds, serde_json::from_slice(&stdout).unwrap())
}

fn seconds_to_name_the_mistake(project: &Path, command: &str, arguments: &[&str]) -> f64 {
    let (seconds, json) = checked(project, command, arguments);
    assert_eq!(json["mistakes"][0]["id"], "remove-skips-check");
    seconds
}

fn compare(what: &str, seconds: f64, measure: &str, its_seconds: f64) {
    println!(
        "{what}: {seconds:.1} s, or {:.2} times {measure} ({its_seconds:.2} s)",
        seconds / its_seconds
    );
}

fn slow_python(project: &Path) {
    fs::write(project.join("day4.py"), format!("{PYTHON}sum(range(20_000_000))")).unwrap();
    let one_run = |_| timed(project, "python3", &["day4.py"]).0;
    // The machine's speed drifts, so single runs are timed on both sides of the check.
    let before = [0; 10].map(one_run);
    let (seconds, json) = checked(project, OURS, &["day4.py"]);
    let runs = [before, [0; 10].map(one_run)].concat();
    assert_eq!(json["passed"], true);
    compare("A right Python program", seconds, "one run", runs.iter().sum::<f64>() / 20.0);
}

fn endless_loop(project: &Path) {
    fs::write(project.join("day4.py"), "while True: pass").unwrap();
    let (seconds, json) = checked(project, OURS, &["--timeout=2", "day4.py"]);
    assert_eq!(json["reason"], "timeout");
    compare("An endless loop", seconds, "the timeout", 2.0);
}

fn java(project: &Path, baseline: &str) {
    fs::write(project.join("Day4.java"), JAVA).unwrap();
    let [ours, theirs] =
        [OURS, baseline].map(|it| seconds_to_name_the_mistake(project, it, &["Day4.java"]));
    compare("A buggy Java file", ours, "the baseline", theirs);
}

fn rust(project: &Path) {
    fs::write(project.join("day4.rs"), RUST).unwrap();
    let ours = seconds_to_name_the_mistake(project, OURS, &["day4.rs"]);
    let (build, _) = timed(project, "rustc", &["--edition=2021", "day4.rs"]);
    let runs = seconds_to_name_the_mistake(project, OURS, &["--", "./day4"]);
    compare("A buggy Rust file", ours, "one build and a check of the binary", build + runs);
}

fn edits(project: &Path) {
    for (name, old, new) in FAULTS {
        fs::write(project.join("day4.py"), PYTHON.replacen(old, new, 1)).unwrap();
        let (plain, _) = checked(project, OURS, &["day4.py"]);
        let (seconds, json) = checked(project, OURS, &["--suggest", "day4.py"]);
        assert_eq!(json["mended"], true, "{name}");
        compare(&format!("--suggest, {name}"), seconds, "the check alone", plain);
    }
}

fn main() {
    let baseline = std::env::var("BASELINE").expect("BASELINE names another build of the command");
    let folder = tempfile::tempdir().unwrap();
    let (project, game) = (folder.path(), squid_bingo::Generator::new(7).game().unwrap());
    fs::write(project.join("input.txt"), game.to_string()).unwrap();
    slow_python(project);
    endless_loop(project);
    edits(project);
    rust(project);
    java(project, &baseline);
}
