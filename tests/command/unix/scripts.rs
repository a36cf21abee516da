//! `check` on shell scripts, builds, links and signals.

use crate::{Folder, Ran};

/// Runs `setup` and then `check` in a [`Folder::project`].
fn in_project(setup: &str, check: &str) -> Ran {
    let project = Folder::project();
    project.sh(setup).exits(0);
    project.sh(check)
}

#[test]
fn a_fixed_path_is_served_in_a_copy_in_the_files_own_layout() {
    let folder = Folder::new();
    let setup = r"mkdir -p aoc/src aoc/inputs kept; sed 's/^ //; s/  / /g' made/example.txt | awk '{printf $0 ORS}' ORS='\r\n' > kept/4.txt
        ln -s ../../kept/4.txt aoc/inputs/4.txt; ln -s ../../kept aoc/src/build; cp -R kept before";
    folder.sh(setup).exits(0);
    let program =
        "sh -c 'touch here build/there; solver bug=needs-single-spaces file=../inputs/4.txt'";
    folder
        .sh(&format!("cd aoc/src; squid-bingo check --input-file ../inputs/4.txt -- {program}"))
        .exits(0);
    folder.sh("diff -r kept before && ls aoc/src").exits(0).prints("build\n");
    folder.sh("squid-bingo check -- solver file={}").exits(0);
}

#[test]
fn the_copy_holds_the_whole_project_and_its_absolute_paths() {
    let setup = r#"mkdir -p 2021/04 lib; echo "solver file='$PWD/in'" > lib/solve.sh"#;
    in_project(setup, "cd 2021/04; squid-bingo check -- sh ../../lib/solve.sh")
        .exits(0)
        .says("../../in,");
    let elsewhere = r#"cp in ../download; ln -s download ../link; echo "solver file='${PWD%/p}/link'" > day4.sh"#;
    in_project(elsewhere, "squid-bingo check -- sh day4.sh").exits(0).says("../download,");
    let wide = r#"echo "solver file='$PWD/in'" | iconv -t UTF-16 > day4.ps1"#;
    in_project(wide, "squid-bingo check -- sh -c 'iconv -f UTF-16 day4.ps1 | sh'").exits(0);
    let foreign = r#"echo "cat '/no/such/home/4.txt' >/dev/null 2>&1 || { echo 'open /no/such/'home'/4.txt: no such file' >&2; exit 1; }
        solver file='/no/such/home/4.txt'" > day4.sh"#;
    in_project(foreign, "squid-bingo check -- sh day4.sh").exits(0);
}

#[test]
fn a_path_through_a_link_leads_into_the_copy() {
    let setup = r#"ln -s p ../link; echo "cd '${PWD%/p}/link/'; solver file=in" > moves.sh
        echo 'solver file=$(dirname $0)/in' > beside.sh"#;
    in_project(setup, "squid-bingo check -- sh moves.sh").exits(0);
    in_project(setup, "squid-bingo check -- sh ${PWD%/p}/link/beside.sh").exits(0);
}

#[test]
fn an_error_names_the_users_own_folder_though_the_scratch_is_behind_a_link() {
    let program = r#"sh -c 'echo "in $(pwd -P)" >&2; false'"#;
    let check = format!(
        r#"TMPDIR=$PWD/../link squid-bingo check --input-file in -- {program} | grep -x "  | in $(pwd -P)""#
    );
    in_project("mkdir ../scratch; ln -s scratch ../link", &check).exits(0);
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
    in_project(setup, "squid-bingo check -- sh -c 'test ! -e big && solver file=i\\n'")
        .exits(0)
        .says("big is left out");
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
    in_project(setup, "squid-bingo check -- sh make.sh").exits(0);
}

#[test]
fn a_build_folder_that_is_set_elsewhere_is_not_shared() {
    let setup = r#"mkdir .cargo; echo 'build.target-dir = "/shared"' > .cargo/config.toml"#;
    let program = r#"sh -c 'test "$CARGO_TARGET_DIR" = "$PWD/target" && solver file=in'"#;
    in_project(setup, &format!("squid-bingo check --input-file in -- {program}")).exits(0);
}

#[test]
fn node_is_given_a_path_in_its_own_quoting() {
    let folder = Folder::new();
    let folder = folder.with("TMPDIR", folder.at("e\u{301} \"a\"").path);
    // Node.js does not start if it cannot find the file that its options name.
    if which::which("node").is_ok() {
        folder.sh("squid-bingo check -- node -p '`started ${6 * 7}`'").says("started 42");
    }
}

#[test]
fn output_survives_the_reopening_of_its_stream() {
    Folder::new().sh("squid-bingo check -- sh -c 'solver; echo done > /dev/stdout'").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_the_check() {
    let guard = r#"$(grep -ls "TMPDIR=$top/tmp" /proc/*/environ | xargs grep -ls INTERNAL_GUARD | cut -d/ -f3)"#;
    let endings = [
        ("--timeout 0.5", "env -i", "-0 $!".into()),
        ("", "env -i", format!("-TERM {guard} $!")),
        ("", "", "-KILL $!".into()),
    ];
    for (flags, bare, signal) in endings {
        let folder = Folder::new();
        let program = format!(
            "cd $HOME; sleep 60 & echo $! >> ids; setsid {bare} sleep 60 & echo $! >> ids
             mkdir -p $SQUID_BINGO_CHECK/a/b; chmod 0 $SQUID_BINGO_CHECK/a; touch ready; wait"
        );
        // The check's standard error stays open, so this returns once its guard is done.
        folder.at("tmp");
        folder.at("p/.git");
        folder.at("p").sh(&format!(
            "cd ..; top=$PWD; cd p; HOME=$top TMPDIR=$top/tmp squid-bingo check {flags} -- sh -c '{program}' {{}} &
             until [ -e ../ready ]; do sleep 0.05; done; kill {signal}"
        ));
        let alive = r"sleep 0.2; for id in $(cat ids); do grep -s '^State:\s*[^Z[:space:]]' /proc/$id/status; done; ls tmp";
        folder.sh(alive).prints("");
    }
}

#[test]
fn saving_spares_an_input_that_only_the_check_finds() {
    in_project(":", "squid-bingo check --save in -- sh -c 'cat i? | solver bug=diagonals'")
        .exits(1)
        .says("in is an input");
}

#[test]
fn a_program_on_standard_input_writes_only_into_the_copy() {
    in_project(":", "squid-bingo check -- sh -c 'cat > in; solver file=in'").exits(0);
    in_project(":", "squid-bingo check -- sh -c 'cp $0 in; solver file=in' {}").exits(0);
}

#[test]
fn a_verdict_is_the_same_for_any_number_of_jobs() {
    let project = Folder::project();
    let check = |jobs| {
        project
            .run(&format!(
                "squid-bingo check --json --jobs {jobs} -- solver file=in bug=lines-counted"
            ))
            .stdout
    };
    assert_eq!(check(1), check(5));
}

#[test]
fn runs_overlap_only_if_jobs_allow_and_a_clash_is_not_blamed() {
    // The lock lies outside the copy, so a second run at the same time finds it taken.
    let setup = "echo 'mkdir $OUT/lock || { touch $OUT/clash; exit 3; }; sleep 0.02; solver; rmdir $OUT/lock' > day4.sh";
    let check = |jobs| {
        format!(
            "export OUT=$(mktemp -d); squid-bingo check --jobs {jobs} -- sh day4.sh >&2 && ls $OUT; rm -r $OUT"
        )
    };
    in_project(setup, &check(1)).says("Passed").prints("");
    in_project(setup, &check(3)).says("Passed").prints("clash\n");
}

#[test]
fn a_program_that_caches_its_answers_is_told_that() {
    for input in ["", "file=in"] {
        let program = format!("sh -c 'test -e cache || solver {input} > cache; cat cache'");
        in_project(":", &format!("squid-bingo check -- {program}; test ! -e cache"))
            .exits(0)
            .says("repeats the answers of an earlier run");
    }
}

#[test]
fn a_notebook_cell_that_raises_does_not_take_the_next_cells_answer() {
    let cells = [
        "import subprocess\none, two = map(int, subprocess.getoutput('solver file=in \"say=<1> <2>\"').split())",
        "one if one % 3 else [][0]",
        "two + 1",
    ];
    let cells = cells.map(|source| serde_json::json!({"cell_type": "code", "source": source}));
    let project = Folder::project();
    project.write("day4.ipynb", serde_json::json!({ "cells": cells }).to_string());
    if which::which("python3").is_ok() {
        let ran = project.run("squid-bingo check day4.ipynb").exits(1);
        ran.says("The program gave no answer").says("IndexError");
    }
}

#[test]
fn a_notebook_may_use_what_jupyter_adds_to_python() {
    let cells = [
        "%%writefile helper.py\nimport subprocess\ndef solve(text):\n    return subprocess.run(['solver'], input=text, text=True, capture_output=True).stdout",
        "# Day 4\nget_ipython().run_line_magic('matplotlib', 'inline')\nlines = !cat in",
        "# same trick as day 3\nimport asyncio, helper\nawait asyncio.sleep(0)",
        "answers = %time helper.solve('\\n'.join(lines))\nprint(answers)",
    ];
    let mut cells =
        cells.map(|source| serde_json::json!({"cell_type": "code", "source": source})).to_vec();
    cells.insert(
        2,
        serde_json::json!({"cell_type": "markdown", "source": "## Part 2, as on day 3"}),
    );
    let project = Folder::project();
    project.write("day4.ipynb", serde_json::json!({ "cells": cells }).to_string());
    if which::which("python3").is_ok() {
        project.run("squid-bingo check day4.ipynb").exits(0);
    }
}

#[test]
fn two_paths_with_one_space_between_them_both_lead_into_the_copy() {
    let setup = r#"echo "set -- $PWD $PWD/in; solver file=\$2" > day4.sh"#;
    in_project(setup, "squid-bingo check -- sh day4.sh").exits(0);
}

#[test]
fn a_large_file_that_does_not_fit_on_the_disk_is_left_out_and_named() {
    let setup = "dd if=/dev/zero of=film bs=1000000 count=5";
    let check = "trap '' XFSZ; ulimit -f 2000; squid-bingo check -- solver file=in";
    in_project(setup, check).exits(0).says("film is left out");
}

#[test]
fn a_path_in_a_variable_or_from_home_leads_into_the_copy() {
    let setup = "echo 'echo spoiled > $ANSWERS; echo spoiled > ~/p/in; solver' > day4.sh";
    in_project(setup, "HOME=$(dirname $(pwd -P)) ANSWERS=$PWD/new squid-bingo check -- sh day4.sh")
        .exits(0);
}

#[test]
fn a_version_managers_python_is_started_only_once() {
    let project = Folder::project();
    let setup = r#"cp ../examples/day4.py .; cp in input.txt; mkdir ../shims
        printf '#!/bin/sh\necho started >> "$0.log"\nexec "%s" "$@"\n' "$(command -v python3)" > ../shims/python3
        chmod +x ../shims/python3"#;
    project.sh(setup).exits(0);
    project.sh("PATH=${PWD%/p}/shims:$PATH squid-bingo check --part 1 day4.py").exits(0);
    assert_eq!(project.read("../shims/python3.log"), "started\n");
}

#[test]
#[cfg(target_os = "linux")]
fn an_edited_program_has_a_limit_on_its_memory() {
    if which::which("python3").is_err() {
        return;
    }
    let project = Folder::project();
    // With the edit that mends it, the program goes on only once it has the limit.
    let guard = r#"import resource
has_the_edit = "in list(" + "boards)" in open(__file__).read()
while has_the_edit and resource.getrlimit(resource.RLIMIT_DATA)[0] != 2 << 30: pass
"#;
    project.write("day4.py", guard.to_owned() + &project.read("../examples/day4.py"));
    project.run("squid-bingo check day4.py --suggest").says("+     for board in list(boards):");
}
