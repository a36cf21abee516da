//! `check` on real processes and files. What needs neither is in `tests/program`.

use crate::{Shell, run};

#[test]
fn a_mistake_is_named_and_its_small_game_saved() {
    let shell = Shell::new();
    let ran = shell.run("squid-bingo check --json --save game -- solver bug=rows-only").exits(1);
    let json = ran.json();
    assert_eq!(json["mistakes"][0]["id"], "rows-only");
    assert!(json["games"]["right"].as_u64() < json["games"]["played"].as_u64());
    let saved = shell.run("cat game").prints(json["game"].as_str().unwrap());
    assert!(saved.stdout.parse::<squid_bingo::Game>().unwrap().outcome().boards() <= 4);
}

#[test]
fn saving_loses_nothing() {
    let shell = Shell::new();
    shell.run("mkdir p; cd p; squid-bingo generate --seed 5 | tee in > ../before").exits(0);
    let check = |arguments| shell.run(&format!("cd p; squid-bingo check {arguments}"));
    check("--save in -- echo 7").exits(1);
    check("--save in -- sh -c 'cat i? | solver bug=diagonals'").exits(1).says("in is an input");
    check("--save in --input-file in -- solver file=in").exits(2);
    shell.run("cmp p/in before").exits(0);
    assert_eq!(check("--json --save - -- solver bug=diagonals").json()["passed"], false);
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

/// Runs `setup` and then `check` in a repository whose input is `in`, and sees that it is intact.
fn in_project(setup: &str, check: &str) -> crate::Ran {
    let shell = Shell::new();
    let game = "mkdir -p p/.git; cd p; squid-bingo generate --seed 5 | tee in > ../before";
    shell.run(&format!("{game}; {setup}")).exits(0);
    let ran = shell.run(&format!("cd p; {check}"));
    shell.run("cmp p/in before").exits(0);
    ran
}

#[test]
fn the_copy_holds_the_whole_project_and_its_absolute_paths() {
    let setup = r#"mkdir -p 2021/04 lib; echo "solver file='$PWD/in'" > lib/solve.sh"#;
    in_project(setup, "cd 2021/04; squid-bingo check -- sh ../../lib/solve.sh")
        .exits(0)
        .says("../../in,");
    let elsewhere = r#"cp in ../download; ln -s download ../link; echo "solver file='${PWD%/p}/link'" > day4.sh"#;
    in_project(elsewhere, "squid-bingo check -- sh day4.sh").exits(0).says("../download,");
    let foreign = r#"echo "cat '/no/such/home/4.txt' >/dev/null 2>&1 || { echo 'open /no/such/'home'/4.txt: no such file' >&2; exit 1; }
        solver file='/no/such/home/4.txt'" > day4.sh"#;
    in_project(foreign, "squid-bingo check -- sh day4.sh").exits(0);
}

#[test]
fn a_link_that_the_program_makes_is_not_written_through() {
    // The path is put together at run time, so it cannot be pointed into the copy.
    let relink = r#"rm -rf data; ln -s "$TOP/p" data; solver file=data/in"#;
    let check =
        format!("TOP=$(dirname $PWD) squid-bingo check --input-file data/in -- sh -c '{relink}'");
    in_project("mkdir data; cp in data", &check).exits(1).says("does not follow");
}

#[test]
fn too_large_a_project_is_copied_in_part() {
    let setup = "dd if=/dev/zero of=big bs=1 count=1 seek=2000000000";
    in_project(setup, "squid-bingo check -- sh -c 'test ! -e big && solver file=i\\n'").exits(0);
}

#[test]
fn a_build_cache_does_not_hide_the_game() {
    let setup = r#"mkdir src; printf '[package]\nname = "day4"\nedition = "2021"\n[workspace]' > Cargo.toml
        echo 'fn main() { println!("file={}/in", env!("CARGO_MANIFEST_DIR")) }' > src/main.rs
        unset CARGO_TARGET_DIR; cargo build -q"#;
    let check =
        "unset CARGO_TARGET_DIR; squid-bingo check --part 1 -- sh -c 'solver $(cargo run -q)'";
    in_project(setup, check).exits(0);
    if cfg!(target_os = "linux") {
        in_project(setup, "squid-bingo check -- sh -c 'solver $( target/debug/day4 )'").exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_that_goes_by_whole_seconds_sees_each_game() {
    let setup = r#"echo 'step() { [ -e $2 ] && [ $(stat -c %Y $1) -le $(stat -c %Y $2) ] || cp $1 $2; }
        step in object; step object binary; solver file=binary' > make.sh"#;
    in_project(setup, "squid-bingo check --input-file in -- sh make.sh").exits(0);
}

#[test]
fn a_build_folder_that_is_set_elsewhere_is_not_shared() {
    let setup = r#"mkdir .cargo; echo 'build.target-dir = "/shared"' > .cargo/config.toml"#;
    let program = r#"sh -c 'test "$CARGO_TARGET_DIR" = "$PWD/target" && solver file=in'"#;
    in_project(setup, &format!("squid-bingo check --input-file in -- {program}")).exits(0);
}

#[test]
fn a_layout_that_cannot_be_imitated_gives_way_to_the_sites() {
    let setup = r"sed 's/[0-9][0-9]*/&.0/g' made/example.txt > in";
    run(&format!("{setup}; squid-bingo check --input-file in -- solver file=in"))
        .exits(0)
        .says("the site's");
}

#[test]
fn a_script_that_submits_stops_only_a_program_that_may_run_it() {
    let setup = r#"echo 'submit(answer)' > send.py; cp "$(command -v solver)" day4
        printf '#!/bin/sh\n./day4 file=in || python3 send.py' > run; chmod +x run"#;
    in_project(setup, "squid-bingo check ./day4 file=in").exits(0);
    in_project(setup, "squid-bingo check ./run").exits(1).says("send.py:1: submit(answer)");
    in_project(setup, "squid-bingo check --never-submits ./run").exits(0);
}

#[test]
fn doubled_braces_are_no_path() {
    run(r#"squid-bingo check -- sh -c 'test "$0" = "{""}" && solver' '{{}}'"#).exits(0);
}

#[test]
fn split_input_is_served_or_asked_for() {
    let split = r#"printf %s "$(head -1 in)" > d; tail -n +3 in > b"#;
    let check = |flags| {
        let solver = "solver file=b draws=d bug=diagonals";
        in_project(split, &format!("squid-bingo check --json {flags} -- {solver}"))
    };
    check("--input-file b").exits(2).says("only boards");
    check("--input-file d").exits(2).says("only draws");
    let json = check("--input-file b --draws-file d").exits(1).json();
    let shown: squid_bingo::Game = json["game"].as_str().unwrap().parse().unwrap();
    assert_eq!((shown.draws().len(), &json["mistakes"][0]["id"]), (100, &"diagonals".into()));
}

#[test]
fn strictness_adds_other_layouts() {
    run("squid-bingo check -- solver bug=needs-lf").exits(0);
    run("squid-bingo check --strict -- solver bug=needs-lf").exits(1).says("CRLF");
    run("squid-bingo check --strict -- solver").exits(0);
}

#[test]
fn output_survives_the_reopening_of_its_stream() {
    run("squid-bingo check -- sh -c 'solver; echo done > /dev/stdout'").exits(0);
}

#[test]
fn each_way_of_ending_has_its_own_reason() {
    let cases = [
        ("-- sh -c 'echo boom >&2; exit 3'", "crash"),
        ("-- sh -c 'kill -SEGV $$'", "crash"),
        ("--timeout 0.2 -- sleep 60", "timeout"),
        ("-- yes", "endless-output"),
        ("-- sh -c 'echo hello'", "no-answer"),
        ("-- sh -c 'echo 11774 4495'", "not-reading"),
    ];
    for (arguments, reason) in cases {
        let json =
            in_project(":", &format!("squid-bingo check --json {arguments}")).exits(1).json();
        assert_eq!(json["reason"], reason, "{arguments}");
    }
    run("squid-bingo check -- 'echo $HOME'").exits(2).says("command not found");
    run("squid-bingo check day4.py").exits(2).says("no such file");
    run("squid-bingo check examples/day4.rs").exits(2).says("build it");
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_the_check() {
    let guard = r#"$(grep -ls "TMPDIR=$PWD/tmp" /proc/*/environ | xargs grep -ls INTERNAL_GUARD | cut -d/ -f3)"#;
    let endings = [
        ("--timeout 0.5", "env -i", "-0 $!".into()),
        ("", "env -i", format!("-TERM {guard} $!")),
        ("", "", "-KILL $!".into()),
    ];
    for (flags, bare, signal) in endings {
        let shell = Shell::new();
        let program = format!(
            "sleep 60 & echo $! >> ids; setsid {bare} sleep 60 & echo $! >> ids
             mkdir -p $SQUID_BINGO_CHECK/a/b; chmod 0 $SQUID_BINGO_CHECK/a; touch ready; wait"
        );
        // The check's standard error stays open, so this returns once its guard is done.
        shell.run(&format!(
            "mkdir tmp; TMPDIR=$PWD/tmp squid-bingo check {flags} -- sh -c '{program}' {{}} &
             until [ -e ready ]; do sleep 0.05; done; kill {signal}"
        ));
        let alive = r"sleep 0.2; for id in $(cat ids); do grep -s '^State:\s*[^Z[:space:]]' /proc/$id/status; done; ls tmp";
        shell.run(alive).prints("");
    }
}
