//! What running in a copy costs, beside another build of the command:
//! `BASELINE=path/to/squid-bingo cargo bench --bench copying`.
//!
//! Both check the same right program on standard input: once as a binary, and once under
//! `cargo run` with a warm build folder.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const TRIES: usize = 5;
const MANIFEST: &str = "[package]\nname = \"day4\"\nedition = \"2024\"\n[workspace]\n";
const MAIN: &str = r#"mod oracle;
fn main() {
    let game = oracle::Game::parse(&std::io::read_to_string(std::io::stdin()).unwrap());
    println!("{:?}", game.answers());
}"#;

/// The seconds that a command takes. It must succeed, so a check must pass.
fn seconds(project: &Path, program: &str, arguments: &[&str]) -> f64 {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(project).env_remove("CARGO_TARGET_DIR");
    let start = Instant::now();
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    start.elapsed().as_secs_f64()
}

fn main() {
    let baseline = std::env::var("BASELINE").expect("BASELINE names another build of the command");
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path();
    fs::create_dir(project.join("src")).unwrap();
    fs::write(project.join("Cargo.toml"), MANIFEST).unwrap();
    fs::write(project.join("src/main.rs"), MAIN).unwrap();
    fs::write(project.join("src/oracle.rs"), include_str!("../tests/common/oracle.rs")).unwrap();
    seconds(project, "cargo", &["build"]);

    println!("{:20} {:>11} {:>8} {:>6}", "program", "baseline, s", "this, s", "ratio");
    for program in [&["target/debug/day4"][..], &["cargo", "run", "-q"]] {
        let arguments = [&["check", "--"], program].concat();
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..TRIES {
            times[0].push(seconds(project, &baseline, &arguments));
            times[1].push(seconds(project, env!("CARGO_BIN_EXE_squid-bingo"), &arguments));
        }
        let [before, now] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[TRIES / 2]
        });
        println!("{:20} {before:11.2} {now:8.2} {:6.2}", program.join(" "), now / before);
    }
}
