//! `check FILE` on a source that must be compiled.

use crate::{Folder, PROJECT};

/// Each starts the test solver, which reads standard input.
const SOURCES: [(&str, &str, &str); 4] = [
    ("cc", "day4.c", "#include <stdlib.h>\nint main(void) { return system(\"solver\"); }"),
    ("c++", "day4.cpp", "#include <cstdlib>\nint main() { return std::system(\"solver\"); }"),
    (
        "javac",
        "Day4.java",
        "package aoc;\nclass Helper {}\npublic class Day4 { public static void main(String[] a) throws Exception {
            new ProcessBuilder(\"solver\").inheritIO().start().waitFor(); } }",
    ),
    ("go", "main.go", "package main\nfunc main() { solve() }"),
];
const GO_HELPER: &str = "package main\nimport (\"os\"; \"os/exec\")
func solve() { c := exec.Command(\"solver\"); c.Stdin, c.Stdout = os.Stdin, os.Stdout; c.Run() }";

#[test]
fn each_language_is_built_and_a_compilers_error_is_called_that() {
    for (compiler, name, source) in SOURCES {
        if which::which(compiler).is_err() && std::env::var_os("ALL_CLIENTS").is_none() {
            continue;
        }
        let project = Folder::project();
        project.write("helper.go", GO_HELPER).write("part2.go", "package main\nfunc main() {}");
        project.write("old.go", "//go:build ignore\npackage main\nfunc solve() {}");
        project.write(name, source).run(&format!("squid-bingo check {name} --part 1")).exits(0);
        project.write(name, source.replacen("main(", "main((", 1));
        project
            .run(&format!("squid-bingo check {name}"))
            .exits(1)
            .says("does not compile")
            .says(&format!("{name}:"));
    }
}

/// The report on this Rust source, and how often it was compiled.
fn builds_of(source: &str, flags: &str) -> (String, usize) {
    let project = Folder::project();
    let (tools, rustc) = (project.at("../tools"), which::which("rustc").unwrap());
    tools.write("rustc", format!("#!/bin/sh\necho >> $0.log; exec '{}' \"$@\"", rustc.display()));
    tools.sh("chmod +x rustc").exits(0);
    project.write("day4.rs", source.replace("<project>", &project.path.to_string_lossy()));
    let check = format!("PATH='{}':$PATH squid-bingo check {flags} day4.rs", tools.path.display());
    (project.sh(&check).stdout, tools.read("rustc.log").len())
}

fn rust_reading(text: &str) -> String {
    let oracle = std::fs::read_to_string(format!("{PROJECT}/tests/common/oracle.rs")).unwrap();
    format!("{oracle}\nfn main() {{ println!(\"{{:?}}\", Game::parse(&{text}).answers()) }}")
}

#[test]
fn a_file_is_compiled_once_unless_its_copy_or_its_game_is_compiled_in() {
    let reads = |path| rust_reading(&format!("std::fs::read_to_string({path:?}).unwrap()"));
    let (report, builds) = builds_of(&reads("in"), "--jobs 4");
    assert!(report.starts_with("Passed") && builds == 1, "{builds}: {report}");
    let (report, builds) = builds_of(&reads("<project>/in"), "--jobs 2");
    assert!(report.starts_with("Passed") && builds <= 2, "{builds}: {report}");
    let absent = "std::fs::read_to_string(\"/no/such/4.txt\").unwrap_or_else(|_| panic!(\"open /no/{}/4.txt: no such file\", \"such\"))";
    let (report, _) = builds_of(&rust_reading(absent), "--part 1");
    assert!(report.starts_with("Passed"), "{report}");
    let (report, builds) = builds_of(&rust_reading("include_str!(\"in\")"), "--game in");
    assert!(report.starts_with("Passed") && builds > 10, "{builds}: {report}");
}

#[test]
fn a_file_of_a_cargo_project_gets_the_command_for_that() {
    let project = Folder::project();
    project.write("Cargo.toml", "").at("src/bin").write("day04.rs", "");
    project
        .run("squid-bingo check src/bin/day04.rs")
        .exits(2)
        .says("check -- cargo run --bin day04");
}
