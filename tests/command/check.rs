//! `check`, on a separately written solver that has any bug or habit on request.

use crate::{Ran, Shell, run};
use squid_bingo::Game;
use squid_bingo::debug::Mistake;

fn ids(ran: &Ran) -> Vec<String> {
    let json = ran.json();
    json["mistakes"].as_array().unwrap().iter().map(|m| m["id"].as_str().unwrap().into()).collect()
}

fn boards(ran: &Ran) -> u64 {
    ran.json()["game"].as_str().unwrap().parse::<Game>().unwrap().outcome().boards()
}

#[test]
fn each_mistake_is_named_alone_with_a_small_game() {
    for id in Mistake::all().iter().map(Mistake::id) {
        let ran =
            run(&format!("squid-bingo check --json -- solver bug={id} 'say=<1> <2>'")).exits(1);
        assert_eq!(ids(&ran), [id]);
        assert!(boards(&ran) <= 4 && ran.json()["runs"].as_u64().unwrap() <= 400, "{id}");
    }
}

#[test]
fn a_program_left_waiting_on_100_boards_is_explained_on_few() {
    let ran = run("squid-bingo check --json -- solver bug=waits-for-all").exits(1);
    assert_eq!(ids(&ran), ["one-winner-per-draw"]);
}

#[test]
fn other_bugs_get_a_small_game_and_no_name() {
    for (bug, reason) in [("four-columns", "wrong-answer"), ("overflow-crash", "crash")] {
        let shell = Shell::new();
        let ran = shell
            .run(&format!("squid-bingo check --json --save game -- solver bug={bug}"))
            .exits(1);
        assert!(ids(&ran).is_empty() && boards(&ran) <= 4, "{ran:?}");
        assert_eq!(ran.json()["reason"], reason);
        shell.run("cat game").prints(ran.json()["game"].as_str().unwrap());
    }
}

const STYLES: [&str; 16] = [
    "Part 1:\n<log><1>\nPart 2:\n<log><2>",
    "Part 1\nscore <1>\nPart 2\n<log>",
    "<1>\n<2>",
    "(<1>, <2>)",
    "4a: <1>\n4b: <2>",
    "Solution: <1>\nSolution: <2>",
    "--- Part One ---\n<1>\n--- Part Two ---\n<2>",
    "\x1b[1;32mPart 1:\x1b[0m <1> (<noise> ms)\nPart 2: \x1b[33m<2>\x1b[0m (0.<noise>s)",
    "pid <noise><stderr>first <1>, last <2>",
    "<log>Part 1: <1>\nPart 2: <2>\nTime: <noise>",
    "Part 1: 4512\nPart 2: 1924\nPart 1: <1>\nPart 2: <2>",
    "Part 2 = <2>, Part 1 = <1>",
    "Part 1\nBingo at <noise>!\nscore <1>\nPart 2\nBingo at <noise>!\nscore <2>",
    "Part 1: <noise> * 24 = <1>\nPart 2: <noise> * 13 = <2>",
    "{\"part1\": <1>.0, \"part2\": <2>.0}",
    "<log>",
];

#[test]
fn ordinary_output_is_read_unaided() {
    for style in STYLES {
        let right = run(&format!("squid-bingo check --json -- solver 'say={style}'")).exits(0);
        assert!(right.json()["runs"].as_u64().unwrap() <= 100);
        let wrong =
            run(&format!("squid-bingo check --json -- solver bug=sum-of-marked 'say={style}'"));
        assert_eq!(ids(&wrong.exits(1)), ["sum-of-marked"], "{style:?}");
    }
    run("squid-bingo check --part 2 -- solver 'say=<2>'").exits(0);
    run(r"squid-bingo check --pattern 'z(\d+)s' -- solver 'say=z<1>s z<2>s'").exits(0);
}

#[test]
fn a_right_number_in_a_flood_is_no_pass() {
    for style in [
        "<log>Part 1: <1>\nPart 2: 1<2>",
        "<log><1>\n1<2>",
        "First winner: <1>\n<log>Last winner: 1<2>",
        "Part 1: <1>\n<log>Final score: 1<2>",
        "<log>Part 1: board 7 score <1>\nPart 2: board 9 score 1<2>",
        "debug <1> <2>\n<1>\n1<2>",
        "won with <1> and <2>\nAnswer: <1>\nAnswer: 1<2>",
    ] {
        run(&format!("squid-bingo check -- solver 'say={style}'"))
            .exits(1)
            .says("part 2 is wrong")
            .says("read from");
    }
    run("squid-bingo check -- solver 'say=Part 1: <2>\nPart 2: <1>'")
        .exits(1)
        .says("the other part");
}

#[test]
fn a_fixed_path_is_served_in_a_copy_in_the_files_own_layout() {
    let shell = Shell::new();
    let setup = r"mkdir -p aoc/src aoc/inputs kept; sed 's/^ //; s/  / /g' made/example.txt | awk '{printf $0 ORS}' ORS='\r\n' > kept/4.txt
        ln -s ../../kept/4.txt aoc/inputs/4.txt; ln -s ../../kept aoc/src/build; cp -R kept before";
    shell.run(setup).exits(0);
    let program =
        "sh -c 'touch here build/there; solver bug=needs-single-spaces file=../inputs/4.txt'";
    shell
        .run(&format!("cd aoc/src; squid-bingo check --input-file ../inputs/4.txt -- {program}"))
        .exits(0);
    shell.run("diff -r kept before && ls aoc/src").exits(0).prints("build\n");
    shell.run("squid-bingo check -- solver file={}").exits(0);
}

#[test]
fn a_build_folder_that_is_set_elsewhere_is_not_shared() {
    let setup =
        r#"mkdir -p p/.cargo; cd p; echo 'build.target-dir = "/shared"' > .cargo/config.toml"#;
    let program = r#"sh -c 'test "$CARGO_TARGET_DIR" = "$PWD/target" && solver file=in'"#;
    run(&format!("{setup}; squid-bingo check --input-file in -- {program}")).exits(0);
}

#[test]
fn a_layout_that_cannot_be_imitated_gives_way_to_the_sites() {
    let setup = r"sed 's/[0-9][0-9]*/&.0/g' made/example.txt > in";
    run(&format!("{setup}; squid-bingo check --input-file in -- solver file=in"))
        .exits(0)
        .says("the site's");
}

#[test]
fn doubled_braces_are_no_path() {
    run(r#"squid-bingo check -- sh -c 'test "$0" = "{""}" && solver' '{{}}'"#).exits(0);
}

#[test]
fn split_input_is_served_or_asked_for() {
    let shell = Shell::new();
    shell
        .run("mkdir p; head -1 made/example.txt > p/d; tail -n +3 made/example.txt > p/b")
        .exits(0);
    let check =
        |flags| shell.run(&format!("cd p; squid-bingo check {flags} -- solver file=b draws=d"));
    check("--input-file b --draws-file d").exits(0);
    check("--input-file b").exits(2).says("only boards");
    check("--input-file d").exits(2).says("only draws");
    check("").exits(1).says("not reading our game").says("--input-file b --draws-file d");
}

#[test]
fn too_large_a_folder_is_not_copied() {
    let script = "dd if=/dev/zero of=big bs=1 count=1 seek=2000000000; squid-bingo check --input-file x -- solver";
    run(script).exits(2).says("too large to copy");
}

#[test]
fn habits_that_real_inputs_allow_pass_with_a_note() {
    run("squid-bingo check -- solver bug=needs-no-newline").exits(0).says("without a newline");
    run("squid-bingo check -- solver exit=1 'say=<1> <2><stderr>AssertionError'")
        .exits(0)
        .says("remove");
    run("squid-bingo check -- solver bug=needs-lf").exits(0);
    run("squid-bingo check --strict -- solver bug=needs-lf").exits(1).says("CRLF");
    run("squid-bingo check --strict -- solver").exits(0);
}

#[test]
fn each_way_of_not_answering_has_its_own_report() {
    let cases = [
        ("-- sh -c 'echo boom >&2; exit 3'", "crash", "boom"),
        ("-- sh -c 'echo multiply with overflow >&2; exit 1'", "crash", "a score 32"),
        ("--timeout 0.2 -- sleep 60", "timeout", "still running"),
        ("-- yes", "endless-output", "16 MiB"),
        ("-- echo hello", "no-answer", "no number"),
        ("-- solver 'say=<1>'", "no-answer", "--part 1"),
        (
            "-- solver exit=1 'say=<1><stderr>assert result == 11774'",
            "assertion",
            "remove that line",
        ),
        ("-- echo 11774 4495", "not-reading", "never changes"),
        ("-- solver file=made/example.txt", "not-reading", "--input-file"),
    ];
    for (arguments, reason, advice) in cases {
        run(&format!("squid-bingo check {arguments}")).exits(1).says(advice);
        assert_eq!(run(&format!("squid-bingo check --json {arguments}")).json()["reason"], reason);
    }
    run("squid-bingo check -- 'echo $HOME'").exits(2).says("command not found");
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_the_check() {
    let program =
        "sh -c 'sleep 60 & echo $! >> ids; setsid sleep 60 & echo $! >> ids; touch ready; wait'";
    for (flags, signal) in [("--timeout 0.5", "0"), ("", "TERM"), ("", "KILL")] {
        let shell = Shell::new();
        // The check's standard error stays open, so this returns once its guard is done.
        shell.run(&format!(
            "mkdir tmp; TMPDIR=$PWD/tmp squid-bingo check {flags} -- {program} &
             until [ -e ready ]; do sleep 0.05; done; kill -{signal} $!"
        ));
        let alive = r"sleep 0.2; for id in $(cat ids); do grep -s '^State:\s*[^Z[:space:]]' /proc/$id/status; done; ls tmp";
        shell.run(alive).prints("");
    }
}
