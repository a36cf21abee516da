//! `check` on real processes and files. What needs neither is in `tests/program`.

use crate::{EXAMPLE, Folder, run, utf_16};
use squid_bingo::program::Encoding;
use std::fs::File;
use std::time::{Duration, Instant};

#[test]
fn a_mistake_is_named_and_its_small_game_saved() {
    let folder = Folder::new();
    let ran = folder.run("squid-bingo check --json --save game -- solver bug=rows-only").exits(1);
    let json = ran.json();
    assert_eq!(json["mistakes"][0]["id"], "rows-only");
    assert!(json["games"]["right"].as_u64() < json["games"]["played"].as_u64());
    assert_eq!(json["game"], folder.read("game"));
    assert!(folder.read("game").parse::<squid_bingo::Game>().unwrap().outcome().boards() <= 4);
}

#[test]
fn the_decisions_are_logged_on_request() {
    assert_eq!(run("squid-bingo check -- solver").exits(0).stderr, "");
    let log = run("squid-bingo check --verbose -- solver bug=diagonals").exits(1).stderr;
    for decision in ["the way in is StandardInput", "for part 2, from \"Part 2: ", "[[diagonals]]"]
    {
        assert!(log.contains(decision), "no {decision:?} in:\n{log}");
    }
}

#[test]
fn saving_loses_nothing() {
    let project = Folder::project();
    let check = |arguments| project.run(&format!("squid-bingo check {arguments}"));
    check("--save in -- solver act=nothing").exits(1);
    check("--save in --input-file in -- solver file=in").exits(2);
    assert_eq!(check("--json --save - -- solver bug=diagonals").json()["passed"], false);
}

#[test]
fn each_way_in_is_found() {
    let project = Folder::project();
    let cases = [
        ("", "standard input"),
        ("file={}", "the command names"),
        ("file=in", " in,"),
        ("file=<last>", "added to the command"),
    ];
    for (arguments, way) in cases {
        let check = format!("squid-bingo check -- solver {arguments}");
        project.run(&check).exits(0).says(way);
    }
}

#[test]
fn what_a_program_writes_stays_in_the_copy_by_every_way_in() {
    // A program that never answers is tried by every way in.
    for slot in ["", "{}"] {
        let check = format!("squid-bingo check -- solver writes=in act=nothing {slot}");
        Folder::project().run(&check).exits(1).says("hello");
    }
}

#[test]
fn from_around_the_working_folder_only_what_a_program_may_need_is_copied() {
    let top = Folder::new().at("documents");
    let needed = [
        "aoc/day4/.env",
        "aoc/day4/notes.txt",
        "aoc/tools.py",
        "aoc/Makefile",
        "aoc/.cargo/config",
        "aoc/data/3.txt",
        "table.csv",
    ];
    let private =
        ["taxes.txt", "aoc/.env", ".ssh/key", "work/.secret/tool.py", "work/accounts.json"];
    for path in needed.iter().chain(&private) {
        top.at(path.rsplit_once('/').map_or(".", |(folder, _)| folder));
        top.write(path, "text");
    }
    top.run("squid-bingo generate -o aoc/game").exits(0);
    top.write("aoc/day4/day4.py", "load('../../table'); open(f'../data/{day}.txt')");
    let [needed, private] =
        [&needed[..], &private].map(|paths| format!("../../{}", paths.join(",../../")));
    let solver = format!("solver sees={needed},../game lacks={private}");
    top.at("aoc/day4").run(&format!("squid-bingo check --part 1 -- {solver}")).exits(0);

    top.at(".git");
    let solver = "solver sees=../../taxes.txt lacks=../.env,../../.ssh act=recite {}";
    top.at("aoc/day4").run(&format!("squid-bingo check -- {solver}")).says("11774");
}

#[test]
fn a_path_in_a_source_of_an_older_encoding_leads_into_the_copy() {
    let project = Folder::project().at("../énigme");
    project.run("squid-bingo generate -o in").exits(0);
    let source = format!("open(\"{}\")", project.path.join("in").display()).replace('\\', "//");
    project.write("day4.py", Vec::from_iter(source.chars().map(|letter| letter as u8)));
    project.run("squid-bingo check -- solver source=day4.py").exits(0);
}

#[test]
fn a_letter_that_a_source_cannot_hold_does_not_break_it() {
    // This letter's low byte is a quotation mark.
    let fitting = Encoding::Bytes.fitting("Т".into());
    assert_eq!(Encoding::Bytes.encode(&fitting), "Т".as_bytes());
}

#[test]
fn a_read_only_file_in_utf_16_is_imitated() {
    let project = Folder::project();
    project.write("in", utf_16(&project.read("in"))).make_read_only("in");
    for path in ["in", "<last>", "{}"] {
        let check = format!("squid-bingo check -- solver encoding=utf-16 file={path}");
        project.run(&check).exits(0);
    }
    let buggy = "solver encoding=utf-16 bug=rows-only";
    project
        .run(&format!("squid-bingo check --details --save game -- {buggy} file=in"))
        .exits(1)
        .says("file that --save wrote")
        .says("make your program open game in place of in");
    assert!(std::fs::read(project.path.join("game")).unwrap().starts_with(&utf_16("")));
}

#[test]
fn a_layout_that_cannot_be_imitated_gives_way_to_the_sites() {
    let folder = Folder::new();
    let numbers = regex::Regex::new("[0-9]+").unwrap();
    folder.write("in", &*numbers.replace_all(EXAMPLE, "$0.0"));
    folder
        .run("squid-bingo check --input-file in -- solver file=in")
        .exits(0)
        .says("made up that file");
}

#[test]
fn doubled_braces_are_no_path() {
    run("squid-bingo check -- solver 'say=<1> <2> {{}}'")
        .exits(0)
        .says(" {}")
        .says("standard input");
}

#[test]
fn split_input_is_served_or_asked_for() {
    let project = Folder::project();
    let game = project.read("in");
    let (draws, boards) = game.split_once("\n\n").unwrap();
    project.write("d", draws).write("b", boards);
    let check = |flags| {
        let solver = "solver file=b draws=d bug=diagonals";
        project.run(&format!("squid-bingo check --json {flags} -- {solver}"))
    };
    check("--input-file b").exits(2).says("only boards");
    check("--input-file d").exits(2).says("only draws");
    let json = check("--input-file b --draws-file d").exits(1).json();
    let shown: squid_bingo::Game = json["game"].as_str().unwrap().parse().unwrap();
    assert_eq!((shown.draws().len(), &json["mistakes"][0]["id"]), (100, &"diagonals".into()));
}

#[test]
fn strictness_adds_other_layouts() {
    run("squid-bingo check -- solver bug=needs-lf").exits(0).says("add --strict");
    run("squid-bingo check --strict -- solver bug=needs-lf").exits(1).says("CRLF");
    run("squid-bingo check --strict -- solver").exits(0);
}

#[test]
fn each_way_of_ending_has_its_own_reason() {
    let cases = [
        ("-- solver 'say=<stderr>boom' exit=3", "crash"),
        ("-- solver act=abort", "crash"),
        ("--timeout 0.2 -- solver act=hang", "timeout"),
        ("-- solver act=flood", "endless-output"),
        ("-- solver act=nothing", "no-answer"),
        ("-- solver act=recite", "not-reading"),
    ];
    for (arguments, reason) in cases {
        let json =
            Folder::project().run(&format!("squid-bingo check --json {arguments}")).exits(1).json();
        assert_eq!(json["reason"], reason, "{arguments}");
    }
    run("squid-bingo check -- solver act=abort {}").exits(1).says("the program crashes");
    run("squid-bingo check -- 'echo $HOME'").exits(2).says("command not found");
    run("squid-bingo check day4.py").exits(2).says("no such file");
    run("squid-bingo examples/day4.rs").exits(2).says("squid-bingo check");
    let folder = Folder::new();
    folder.write("day4.kt", "").run("squid-bingo check day4.kt").exits(2).says("build it");
}

#[test]
fn a_grandchild_is_ended_however_the_check_ends() {
    let project = Folder::project();
    let scratch = project.at("../scratch").path;
    let project = project.with("TMPDIR", &scratch).with("TMP", &scratch);
    let lock = File::create(project.path.join("../held.lock")).unwrap();
    let is_left = || lock.try_lock().map(|()| lock.unlock()).is_err();
    let solver = format!("solver 'leave={}' {{}}", project.path.with_file_name("held").display());

    project.run(&format!("squid-bingo check -- {solver} act=nothing")).exits(1).says("hello");
    assert!(!is_left());

    let mut check =
        project.command(&format!("squid-bingo check -- {solver} act=hang")).spawn().unwrap();
    wait_until(is_left);
    check.kill().unwrap();
    check.wait().unwrap();
    wait_until(|| !is_left() && scratch.read_dir().unwrap().count() == 0);
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(20));
    }
}
