//! `solve`, and how every command reports its input.

use crate::{EXAMPLE, Folder, Ran, generated, run, utf_16};
use serde_json::json;

const ANSWERS: &str = "Part 1: 4512\nPart 2: 1924\n";

#[test]
fn the_example_is_solved_however_it_was_saved() {
    let folder = Folder::new();
    let names = "example.txt double-spaced.txt utf-16.txt no-blank-lines.txt indented.txt \
        from-a-web-page.txt wrapped-draws.txt labels.txt spreadsheet.csv";
    for name in names.split(' ') {
        folder.run(&format!("squid-bingo made/{name}")).exits(0).prints(ANSWERS);
        folder
            .piping(std::fs::read(folder.path.join("made").join(name)).unwrap())
            .run("squid-bingo solve -")
            .exits(0)
            .prints(ANSWERS);
    }
    folder
        .with("SQUID_BINGO_BACKEND", "portable")
        .piping(EXAMPLE)
        .run("squid-bingo")
        .prints(ANSWERS);
    let (draws, boards) = EXAMPLE.split_once("\n\n").unwrap();
    folder.write("d", draws).piping(boards).run("squid-bingo --draws d").prints(ANSWERS);
}

#[test]
fn every_command_reads_utf_16() {
    let (plain, wide) = (Folder::new(), Folder::new());
    let (draws, boards) = EXAMPLE.split_once("\n\n").unwrap();
    let pasted = plain.read("made/inside-a-program.py");
    for (name, text) in [("game", EXAMPLE), ("draws", draws), ("boards", boards), ("py", &pasted)] {
        plain.write(name, text);
        wide.write(name, utf_16(text));
    }
    for arguments in [
        "boards --draws draws",
        "py",
        "show game",
        "rank game",
        "replay game -o -",
        "diagnose game 4512 1924",
    ] {
        let [plain, wide] =
            [&plain, &wide].map(|folder| folder.run(&format!("squid-bingo {arguments}")));
        wide.exits(0).prints(&plain.stdout);
    }
}

#[test]
fn a_game_in_a_program_is_read_with_a_note() {
    let folder = Folder::new();
    let (other, example) = ("Part 1: 28060\nPart 2: 54999\n", "; this is the puzzle's example\n");
    let cases = [
        ("in-a-template-string.js", ANSWERS, "from line 1 and the boards from lines 3-19"),
        ("in-two-variables.py", ANSWERS, example),
        ("with-escapes.js", ANSWERS, "from line 1 and the boards from lines 3-5"),
        ("one-line.json", ANSWERS, "from line 1 and the boards from line 1"),
        ("one-draw-a-line.py", ANSWERS, "skipped a label on line 1"),
        ("inside-a-program.py", other, "from line 4 and the boards from lines 6-28"),
        ("beside-the-example.js", other, "lines 23-45 of made/beside-the-example.js\n"),
    ];
    for (name, answers, note) in cases {
        folder.run(&format!("squid-bingo made/{name}")).exits(0).prints(answers).says(note);
    }
    folder
        .run("squid-bingo bad/boards-only.json --draws made/inside-a-program.py")
        .prints(other)
        .says("read the draws from line 4 of");
}

#[test]
fn the_rules_hold_at_their_edges() {
    let folder = Folder::new();
    let cases = [
        ("example.txt --diagonals", "494", "1924", None),
        ("labels.txt", "4512", "1924", Some("skipped 4 labels")),
        ("ties.txt", "140", "1086", Some("2 boards tie for last")),
        ("wins-on-zero.txt", "0", "39", Some("board 1 holds 8 (line 4), which is never drawn")),
        ("twice-on-a-board.txt", "280", "150", Some("board 1 holds 9 twice")),
        (
            "score-past-64-bits.txt",
            "110680464248983781415",
            "77309411103",
            Some("2 boards of 3x3, 6 draws"),
        ),
        ("3x5.txt --size 3x5", "1456", "1430", None),
    ];
    for (arguments, one, two, remark) in cases {
        let ran = folder.run(&format!("squid-bingo made/{arguments}")).exits(0);
        assert!(remark.map_or(ran.stderr.is_empty(), |said| ran.stderr.contains(said)), "{ran:?}");
        ran.prints(&format!("Part 1: {one}\nPart 2: {two}\n"));
    }
    folder
        .run("squid-bingo made/score-past-64-bits.txt --json")
        .says(r#""score":110680464248983781415,"#);
    folder
        .piping("1,2\n1 2\n3 4\n\n5 6\n7 8")
        .run("squid-bingo --part 2")
        .prints("14\n")
        .says("1 board never wins");
}

#[test]
fn json_has_the_documented_keys() {
    let first = json!({"board": 3, "turn": 12, "number": 24, "unmarked_sum": 188, "score": 4512,
        "lines": [{"kind": "row", "index": 1}], "tied": 0});
    let last = json!({"board": 2, "turn": 15, "number": 13, "unmarked_sum": 148, "score": 1924,
        "lines": [{"kind": "column", "index": 3}], "tied": 0});
    assert_eq!(
        run("squid-bingo made/example.txt --json").exits(0).json(),
        json!({"boards": 3, "rows": 5, "columns": 5, "draws": 27, "never_win": 0, "first": first, "last": last})
    );
}

#[test]
fn nobody_winning_is_a_verdict_and_not_an_error() {
    let folder = Folder::new().piping("9\n1 2\n3 4");
    folder.run("squid-bingo").exits(1).prints("").says("nobody wins");
    assert!(folder.run("squid-bingo --json").exits(1).json()["first"].is_null());
}

#[test]
fn bad_files_are_refused_by_every_command() {
    let folder = Folder::new();
    let cases = [
        ("bad/empty.txt", "is empty"),
        ("bad/draws-only.txt", "no boards"),
        ("bad/lost-row.txt", "lost-row.txt:12:15"),
        ("bad/lost-number.txt", "lost-number.txt:11:12"),
        ("bad/letter-for-digit.txt", ":12:1"),
        ("bad/negative.txt", ":6:7"),
        ("bad/lost-draw.txt", ":1:2"),
        ("bad/too-large.txt", ":3:4"),
        ("bad/truncated.txt", "board 3 has 3 rows"),
        ("bad/login-reply.txt", "log in"),
        ("bad/web-page.html", "HTML"),
        ("bad/flat-without-draws.txt --size 5", "--draws"),
        ("bad/lone-bracket.txt", ":12:2"),
        ("bad/lone-quote.txt", ":12:2"),
        ("bad/board-in-bold.md", ":15:1"),
        ("bad/boards-left-out.txt", ":9:1"),
        ("bad/merge-conflict.txt", ":9:1"),
        ("bad/boards-only.json", "--draws"),
        ("bad/typo-in-a-string.js", ":15:1"),
        ("bad/two-games.js", "two-games.js:27:14"),
        ("made/3x5.txt", "--size 3x5"),
        ("made/example.txt --draws bad/negative.txt", "negative.txt:6:7"),
        ("missing", "missing: no such file"),
        ("made", "made: this is a directory"),
    ];
    for (arguments, cause) in cases {
        for command in
            ["solve FILE", "show FILE", "rank FILE", "replay FILE -o x", "diagnose FILE 1 --part 1"]
        {
            folder
                .run(&format!("squid-bingo {}", command.replace("FILE", arguments)))
                .exits(2)
                .says(cause);
        }
    }
    assert!(!folder.path.join("x").exists());
    folder
        .with("SQUID_BINGO_BACKEND", "abacus")
        .run("squid-bingo made/example.txt")
        .exits(2)
        .says("portable");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let cases =
        [("generate --seed 1 --boards 99999999", 0), ("diagnose made/example.txt 1 --part 1", 1)];
    let folder = Folder::new();
    for (arguments, code) in cases {
        let (_, closed) = std::io::pipe().unwrap();
        let output = folder.command(&format!("squid-bingo {arguments}")).stdout(closed).output();
        assert_eq!(Ran::from(output.unwrap()).exits(code).stderr, "");
    }
}

#[test]
fn a_mistyped_or_misplaced_command_is_not_taken_for_a_file() {
    let folder = Folder::new();
    let cases = [
        ("sovle made/example.txt", "did you mean `solve`?"),
        ("shwo made/example.txt --board 2", "did you mean `show`?"),
        ("--diagonals show made/example.txt", "`show` is a command, and goes before any flag"),
        ("solve.txt", "solve.txt: no such file"),
    ];
    for (arguments, advice) in cases {
        let ran = folder.run(&format!("squid-bingo {arguments}")).exits(2).says(advice);
        assert_eq!(ran.stderr.lines().count(), 1, "{ran:?}");
    }
    folder.write("shwo", EXAMPLE).run("squid-bingo shwo").prints(ANSWERS);
}

#[test]
fn several_files_get_a_line_each() {
    let folder = Folder::new();
    folder.write("a", EXAMPLE).write("b", folder.read("made/ties.txt")).write("c", "9\n1 2\n3 4");
    let both = "a: 4512 1924\nb: 140 1086\n";
    folder.run("squid-bingo a b").exits(0).prints(both).says("In b:\n");
    folder.run("squid-bingo solve c a --part 2").exits(1).prints("c: nobody wins\na: 1924\n");
    let with_a_bad_one = folder.run("squid-bingo a bad/negative.txt b").prints(both);
    assert_eq!(with_a_bad_one.says("negative.txt:6:7").says("1 of the 3 files").code, 2);
    let lines = folder.run("squid-bingo a b --json").stdout;
    let second: serde_json::Value = lines.lines().nth(1).unwrap().parse().unwrap();
    assert_eq!((&second["file"], &second["last"]["score"]), (&json!("b"), &json!(1086)));
}

#[test]
fn counts_may_be_written_short() {
    for count in ["1e3", "1_000"] {
        assert_eq!(generated(count).run("squid-bingo --json").json()["boards"], 1000);
    }
    run("squid-bingo generate --boards 1e30").exits(2).says("expected a whole number");
}

#[test]
fn a_wrong_number_on_any_board_is_warned_of_with_its_line() {
    let folder = Folder::new();
    let game = squid_bingo::Generator::new(1).game().unwrap().to_string();
    let lines = Vec::from_iter(game.lines());
    for line in [3, 36, 303, 601] {
        let (row, tail) = (&lines[line - 1][..12], lines[line - 1][..2].trim());
        for (number, warning) in [("455", "455"), (tail, "twice")] {
            let mut changed = lines.clone();
            let row = format!("{row}{number:>2}");
            changed[line - 1] = &row;
            folder.write("in", changed.join("\r\n") + "\r\n");
            folder.run("squid-bingo in").exits(0).says(&format!("{warning} (line {line})"));
        }
    }
    let joined = game.replacen(',', "", 1);
    folder.write("in", &joined);
    let draw = joined.split(',').next().unwrap();
    folder.run("squid-bingo in").says(&format!("the draw {draw} looks like two draws"));
}

#[test]
fn the_example_under_labels_is_said_to_be_the_example() {
    let folder = Folder::new();
    folder.write("day4.py", format!("text = \"\"\"\n{}", crate::EXAMPLE));
    folder.run("squid-bingo day4.py").exits(0).says("the puzzle's example");
}
