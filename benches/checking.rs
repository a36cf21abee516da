//! What a check costs beside the program's own time: `cargo bench --bench checking`.
//!
//! The program is this benchmark again, as a right solver with some amount of debug output. It
//! reports its own time, and the rest of the CPU time is the check's. It needs Linux.

#[path = "../tests/common/oracle.rs"]
mod oracle;

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::process::Command;

/// A name, and one run's debug output as so many copies of a line.
const LOGS: [(&str, &str, usize); 5] = [
    ("nothing", "", 0),
    ("50 rows of numbers", "22 13 17 11  0\n", 50),
    ("rows of numbers", "22 13 17 11  0\n", 100_000),
    ("sentences", "draw 17: board 4 has row [8, True, 23] and scores 4512\n", 30_000),
    ("one line", "(4, 17, False), ", 100_000),
];

fn solve(log: usize) {
    let game = fs::read_to_string("input.txt").unwrap();
    let [one, two] = oracle::Game::parse(&game).answers();
    let log = LOGS[log].1.repeat(LOGS[log].2 / 2);
    print!("{log}\nPart 1: {one}\n{log}\nPart 2: {two}\n");
    std::io::stdout().flush().unwrap();
    let nanoseconds = fs::read_to_string("/proc/self/schedstat").unwrap();
    let times = OpenOptions::new().append(true).open(std::env::var("TIMES").unwrap());
    // In one write, since several runs append at once.
    let line = format!("{}\n", nanoseconds.split(' ').next().unwrap());
    times.unwrap().write_all(line.as_bytes()).unwrap();
}

/// Seconds of CPU that this process's finished children have taken, theirs included.
fn children_seconds() -> f64 {
    let status = fs::read_to_string("/proc/self/stat").unwrap();
    let fields = status.rsplit(") ").next().unwrap().split(' ');
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn main() {
    if let Ok(log) = std::env::var("LOG") {
        return solve(log.parse().unwrap());
    }
    let (project, times) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let game = squid_bingo::Generator::new(7).game().unwrap();
    fs::write(project.path().join("input.txt"), game.to_string()).unwrap();
    println!(
        "{:20} {:>5} {:>10} {:>8} {:>11}",
        "debug output", "runs", "MB in all", "CPU, s", "of budget"
    );
    for (index, (name, line, copies)) in LOGS.into_iter().enumerate() {
        fs::write(&times, "").unwrap();
        let mut check = Command::new(env!("CARGO_BIN_EXE_squid-bingo"));
        check.args(["check", "--"]).arg(std::env::current_exe().unwrap()).current_dir(&project);
        let before = children_seconds();
        let output =
            check.env("LOG", index.to_string()).env("TIMES", times.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        let runs = fs::read_to_string(&times).unwrap();
        let theirs: f64 = runs.lines().map(|time| time.parse::<f64>().unwrap() / 1e9).sum();
        let (runs, ours) = (runs.lines().count(), children_seconds() - before - theirs);
        let megabytes = (runs * line.len() * copies) as f64 / 1e6;
        let share = ours / (2.0 + 0.02 * megabytes);
        println!("{name:20} {runs:5} {megabytes:10.1} {ours:8.2} {share:11.2}");
    }
}
