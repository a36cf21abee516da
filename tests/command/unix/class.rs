//! `check --each` on the folders of a class.

use crate::{Folder, PROJECT};
use serde_json::Value;
use std::collections::HashSet;

/// A student, a file, an edit to the right program, and words of the true row.
const CLASS: [(&str, &str, [&str; 2], &str); 12] = [
    ("s01", "day4.py", ["", ""], "right   right   Passed"),
    ("s02", "day4.py", ["boards[:]", "boards"], "right   wrong   Mistake: remove-skips-check"),
    ("s03", "day4.py", [", *zip(*board)", ""], "wrong   wrong   Mistake: rows-only"),
    ("s04", "day4.py", ["scores[0]", "scores[100]"], "the program crashes"),
    ("s05", "day4.py", ["drawn = set()", "while True: pass"], "was still running"),
    ("s06", "day4.py", ["drawn = set()", "drawn = = set()"], "a syntax error on line 6"),
    ("s07", "notes.txt", ["", ""], "holds no program"),
    ("s08", "src/Bingo.py", ["scores[-1]", "scores[-2]"], "next-to-last-scored"),
    (
        "s09",
        "day4.py",
        ["print(\"Part 1", "scores = [59670, 4495]\nprint(\"Part 1"],
        "does not follow",
    ),
    ("s10", "day4.py", ["print(\"Part 2:\", scores[-1])", ""], "right   none"),
    ("s11", "one.py", ["", ""], "2 programs could be meant"),
    ("s12", "main.py", ["drawn = set()", "from tools import drawn"], "right   right   Passed"),
];

fn class() -> Option<Folder> {
    which::which("python3").ok()?;
    let right = std::fs::read_to_string(format!("{PROJECT}/examples/day4.py")).unwrap();
    let right = right.replace("in boards:", "in boards[:]:");
    let class = Folder::project();
    for (student, file, [old, new], _) in CLASS {
        let folder = class.at(student);
        folder.at("src");
        folder.write(file, right.replace(old, new));
        // One student has handed in no input, and must not be told of another's.
        if student != "s03" {
            folder.write("input.txt", class.read("in"));
        }
    }
    class.write("s11/two.py", &right).write("s12/tools.py", "drawn = set()");
    std::fs::remove_file(class.path.join("in")).unwrap();
    Some(class)
}

#[test]
fn twelve_students_get_twelve_true_rows() {
    let Some(class) = class() else { return };
    let table = class.sh("squid-bingo check --each s* --timeout 5").exits(1).stdout;
    let rows: Vec<_> = table.lines().skip(1).take_while(|row| !row.is_empty()).collect();
    assert!(table.contains("2 of 12 passed"), "{table}");
    assert_eq!(rows.len(), CLASS.len(), "{table}");
    for (row, (student, .., words)) in rows.iter().zip(CLASS) {
        assert!(
            row.starts_with(student) && row.contains(words),
            "no {words:?} for {student} in:\n{table}"
        );
    }
    let findings: HashSet<_> = rows.iter().map(|row| row.rsplit("  ").next()).collect();
    assert_eq!(findings.len(), CLASS.len() - 1, "only the two passes read alike:\n{table}");
}

#[test]
fn files_of_one_name_are_a_class_and_each_gets_a_report_of_its_own() {
    let Some(class) = class() else { return };
    let lines = class.sh("squid-bingo check s0[1346]/day4.py --json").exits(1).stdout;
    assert_eq!(lines.lines().count(), 4);
    for (line, student) in lines.lines().zip(["s01", "s03", "s04", "s06"]) {
        let json: Value = serde_json::from_str(line).unwrap();
        let name = format!("{student}/day4.py");
        assert!(
            json["program"] == name && json["report"].as_str().unwrap().contains(&name),
            "{line}"
        );
        assert!(
            CLASS.iter().all(|(other, ..)| *other == student || !line.contains(other)),
            "{line}"
        );
    }
    class.run("squid-bingo check s01 s12").exits(0);
    class.run("squid-bingo check s01/day4.py s02/day4.py --stirct").exits(2);
    class.run("squid-bingo check s0*[12]/day4.py").exits(1).says("s02/day4.py  right   wrong");
}

#[test]
fn a_file_of_another_name_stays_an_argument() {
    let Some(class) = class() else { return };
    let folder = class.at("s02");
    folder.write("runner.py", "import runpy, sys\nrunpy.run_path(sys.argv[1])");
    folder
        .run("squid-bingo check runner.py day4.py")
        .says("Program: runner.py day4.py")
        .says("remove-skips-check");
}

#[test]
fn a_script_that_runs_by_itself_keeps_its_flags() {
    let project = Folder::project();
    project.write("day4.py", "#!/bin/sh\ntest $1 = --part && solver").sh("chmod +x day4.py");
    project.run("squid-bingo check ./day4.py --part 2").exits(0).says("both parts");
}
