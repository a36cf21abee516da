//! `show`, `rank`, `generate`, `replay`, `diagnose` and `completions`.

use crate::{EXAMPLE, Folder, generated, run};
use serde_json::json;
use std::io::Read;

#[test]
fn show_draws_any_board_after_any_turn() {
    Folder::new()
        .piping(EXAMPLE)
        .run("squid-bingo show --board 2 --turn 5")
        .exits(0)
        .says("   19    8  ( 7)  25   23\n   20  *11*  10   24  ( 4)\n")
        .says("board 2 after turn 5; it will win on turn 15")
        .says("288 x 11 = 3168");
    run("squid-bingo show made/example.txt --board 4").exits(2).says("1 to 3");
    run("squid-bingo show made/example.txt --turn 28").exits(2).says("to 27");
}

#[test]
fn colour_adds_nothing_but_colour() {
    let plain = run("squid-bingo show made/example.txt").stdout;
    let coloured =
        Folder::new().with("CLICOLOR_FORCE", "1").run("squid-bingo show made/example.txt").stdout;
    let stripped: String =
        coloured.split('\x1b').skip(1).map(|part| part.split_once('m').unwrap().1).collect();
    assert_eq!(stripped, plain);
}

#[test]
fn rank_shows_ties_and_puts_boards_that_never_win_last() {
    let folder = Folder::new().piping("1,2\n\n5 6\n7 8\n\n1 2\n3 4\n\n2 9\n1 9");
    let rank = |flags| folder.run(&format!("squid-bingo rank {flags}"));
    rank("--csv").prints(
        "place,board,turn,number,unmarked_sum,score\n1,2,2,2,7,14\n2,3,2,2,18,36\n,1,,,,\n",
    );
    rank("").says("36  tie of 2\n    -      1  never wins\n");
    assert_eq!(
        rank("--json --top 1").json(),
        json!([{"place": 1, "board": 2, "turn": 2, "number": 2, "unmarked_sum": 7, "score": 14}])
    );
    assert_eq!(
        rank("--json").json()[2],
        json!({"place": null, "board": 1, "turn": null, "number": null, "unmarked_sum": null, "score": null})
    );
    run("squid-bingo rank made/score-past-64-bits.txt --csv").says(",110680464248983781415\n");
}

#[test]
fn generate_prints_a_seed_that_makes_the_same_game() {
    let first = run("squid-bingo generate").exits(0);
    let seed = first.stderr.split(' ').nth(2).unwrap();
    let folder = Folder::new();
    folder.run(&format!("squid-bingo generate --seed {seed} -o game")).exits(0);
    assert_eq!(folder.read("game"), first.stdout);
}

#[test]
fn an_output_appears_whole_or_not_at_all() {
    let out = Folder::new().at("out");
    out.write("game", "old");
    out.keeps("game", || out.run("squid-bingo generate --numbers 3 -o game"))
        .exits(2)
        .says("25 different numbers");
    out.run("squid-bingo generate --boards 1000 -o game").exits(0);
    assert_eq!(out.run("squid-bingo game --json").json()["boards"], 1000);
    out.make_read_only("game");
    out.keeps("game", || out.run("squid-bingo generate -o game")).exits(2).says("read-only");
    assert_eq!(out.path.read_dir().unwrap().count(), 1);
}

#[test]
fn an_output_that_is_killed_part_way_leaves_what_was_there() {
    let out = Folder::new();
    let mut generate =
        out.write("game", "old").command("squid-bingo generate --boards 1e9 -o game");
    let mut generate = generate.spawn().unwrap();
    // It names its seed just before it starts to write.
    generate.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    let ended = generate.try_wait().unwrap();
    generate.kill().unwrap();
    generate.wait().unwrap();
    assert_eq!((ended, &*out.read("game")), (None, "old"));
}

#[test]
fn an_output_may_be_thrown_away() {
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    run(&format!("squid-bingo generate -o {nowhere}")).exits(0).prints("");
    run(&format!("squid-bingo replay made/example.txt -o {nowhere}")).exits(0).prints("");
}

#[test]
fn replay_never_overwrites_its_input() {
    let folder = Folder::new();
    folder.write("a", EXAMPLE);
    std::fs::hard_link(folder.path.join("a"), folder.path.join("hard")).unwrap();
    for arguments in ["a -o a", "a -o hard", "-o ./a", "made/ties.txt --draws a -o a"] {
        let mut replay = folder.command(&format!("squid-bingo replay {arguments}"));
        replay.stdin(std::fs::File::open(folder.path.join("a")).unwrap());
        folder.keeps("a", || replay.output().unwrap().into()).exits(2).says("is an input");
    }
}

#[test]
fn replay_refuses_a_large_game_and_suggests_show() {
    let replay = |boards| generated(boards).run("squid-bingo replay -o -");
    replay("10000").exits(0).says("<!DOCTYPE html>");
    replay("10001").exits(2).says("squid-bingo show");
}

#[test]
fn diagnose_keeps_the_right_answer_to_itself() {
    let folder = Folder::new();
    for answer in ["494", "188", "1924", "1780", "-5", "5088"] {
        for flags in ["", "--json"] {
            let diagnose =
                format!("squid-bingo diagnose made/example.txt {answer} --part 1 {flags}");
            assert!(!folder.run(&diagnose).exits(1).stdout.contains("4512"));
            folder.run(&format!("{diagnose} --reveal")).says("4512");
        }
    }
}

#[test]
fn diagnose_takes_an_answer_as_it_was_printed() {
    run("squid-bingo diagnose made/example.txt 'Part 1: 4512' 1924.00").exits(0);
    run("squid-bingo diagnose made/example.txt 4512.5 1924").exits(2);
}

#[test]
fn diagnose_names_all_that_fit_or_says_that_none_does() {
    let diagnose = |arguments| run(&format!("squid-bingo diagnose made/example.txt {arguments}"));
    let json = diagnose("1924 --part 2 --json").exits(0).json();
    assert_eq!((&json["correct"], &json["mistakes"]), (&json!(true), &json!([])));
    assert_eq!(diagnose("494 --part 1 --json").json()["mistakes"][0]["id"], "diagonals");
    diagnose("1272 --part 2")
        .says("too low")
        .says("stop-at-winner")
        .says("2 mistakes")
        .says("--telling")
        .says("check");
    diagnose("188 --part 1").says("not multiplied").says("coincidence");
    diagnose("99999 --part 1").says("too high").says("No known mistake gives 99999");
    diagnose("1080 --part 2 --diagonals").says("were not tried");
}

#[test]
fn a_game_too_large_to_keep_is_still_judged() {
    let folder = Folder::new();
    folder.run("squid-bingo generate --boards 100001 -o large").exits(0);
    let right = folder.run("squid-bingo large --part 2").exits(0).stdout;
    folder.run(&format!("squid-bingo diagnose large {right} --part 2")).exits(0).says("is right");
    folder.run("squid-bingo diagnose large -1 --part 2").exits(1).says("too low");
}

#[test]
fn both_answers_to_the_telling_game_name_the_mistake() {
    let folder = Folder::new();
    folder.run("squid-bingo generate --telling -o t").exits(0);
    let diagnose = |bug: &str, flags: &str| {
        let answers = folder.run(&format!("solver bug={bug} file=t 'say=<1> <2>'")).stdout;
        folder.run(&format!("squid-bingo diagnose t {answers} {flags}"))
    };
    let json = diagnose("remove-skips-check", "--json").exits(1).json();
    assert_eq!(json["causes"].as_array().unwrap().len(), 1);
    assert_eq!(json["causes"][0]["mistakes"], json!(["remove-skips-check"]));
    assert_eq!(
        (&json["causes"][0]["certain"], &json["answers"][0]["verdict"]),
        (&json!(false), &json!("right"))
    );
    assert!(!diagnose("rows-only", "").says("Perhaps: rows-only").stdout.contains("--telling"));
    diagnose("none", "").exits(0).says("right for part 2");
    folder.run("squid-bingo diagnose t 5").exits(2).says("--part");
    folder.run("squid-bingo generate --telling --boards 3").exits(2);
}

#[test]
fn every_command_has_examples_and_completions() {
    let completions = run("squid-bingo completions bash").exits(0).stdout;
    for command in
        ["solve", "show", "rank", "replay", "generate", "diagnose", "check", "completions"]
    {
        run(&format!("squid-bingo {command} --help")).exits(0).says("Examples:");
        assert!(completions.contains(command));
    }
    run("squid-bingo check -h").says("submits answers");
}
