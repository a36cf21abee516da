//! How a game reaches a program, and what is said when none does.

mod layouts;

use crate::{Checked, checked, crashes, hangs, prints};
use squid_bingo::program::{Channel, Ending, Handover, Request, Run};
use squid_bingo::{Game, Generator, Part};

const EXAMPLE: &str = include_str!("../../examples/example.txt");

fn own_game() -> String {
    Generator::new(77).game().unwrap().to_string()
}

fn solves(text: &[u8]) -> Run {
    match squid_bingo::solve(text) {
        Ok(outcome) => {
            let [one, two] = Part::BOTH.map(|part| outcome.score(part).unwrap());
            prints(format!("Part 1: {one}\nPart 2: {two}\n"))
        }
        Err(error) => crashes(error.to_string()),
    }
}

/// With each answer three times too large.
fn spoiled(run: Run) -> Run {
    let tripled = |line: &str| {
        let (label, answer) = line.split_once(": ").unwrap();
        format!("{label}: {}\n", 3 * answer.parse::<u64>().unwrap())
    };
    prints(run.stdout.lines().map(tripled).collect::<String>())
}

/// The program is given a way to open its files, as they are during that run.
fn in_project(
    files: &[(&str, &[u8])],
    program: impl Fn(&dyn Fn(&str) -> Vec<u8>, &Handover) -> Run,
) -> Checked {
    checked(Request::default(), files, |handover| {
        let open = |path: &str| {
            let served =
                handover.files.iter().map(|(path, bytes)| (path.to_str().unwrap(), &bytes[..]));
            served
                .chain(files.iter().copied())
                .find(|file| file.0 == path)
                .unwrap_or_default()
                .1
                .to_vec()
        };
        program(&open, handover)
    })
}

#[test]
fn of_many_files_the_one_that_is_read_is_named_and_the_example_left_alone() {
    let game = own_game();
    let files = [
        ("a.py", &b""[..]),
        ("a", game.as_bytes()),
        ("b", game.as_bytes()),
        ("ex", EXAMPLE.as_bytes()),
    ];
    let checked = in_project(&files, |open, _| {
        assert_eq!(open("ex"), EXAMPLE.as_bytes());
        solves(&open("b"))
    });
    checked.passes().says("put into b, in a copy");
    in_project(&files, |open, _| solves(&open("ex"))).passes().says("put into ex,");
}

#[test]
fn among_many_inputs_only_those_that_are_read_are_named() {
    let game = own_game();
    let (draws, boards) = game.split_once('\n').unwrap();
    let names: Vec<_> = (10..30).map(|name| format!("{name}/in")).collect();
    let mut files =
        vec![("a.py", &b""[..]), ("x/draws", draws.as_bytes()), ("x/other", boards.as_bytes())];
    files.extend(names.iter().map(|name| (&**name, game.as_bytes())));
    files.push(("y/boards", boards.as_bytes()));
    in_project(&files, |open, _| solves(&open("27/in"))).passes().says("put into 27/in, in");
    in_project(&files, |open, _| solves(&[open("x/draws"), open("y/boards")].join(&b'\n')))
        .passes()
        .says("put into x/draws and y/boards, in");
}

#[test]
fn a_file_is_imitated_byte_for_byte() {
    type Layout = fn(&str) -> Vec<u8>;
    let layouts: [Layout; 8] = [
        |text| text.trim_end().into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace("\n ", "\n").into(),
        |text| text.replace("\n ", "\n").replace("  ", " ").replace(' ', ",").into(),
        |text| text.replace("\n\n", "\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| [b"# caf\xe9\n", text.as_bytes()].concat(),
        |text| {
            text.split("\n\n")
                .zip(1..)
                .map(|(part, n)| format!("{part}\n\nBoard {n}:\n"))
                .collect::<String>()
                .trim_end_matches("\nBoard 101:\n")
                .into()
        },
    ];
    for layout in layouts {
        let checked = in_project(&[("a.py", b""), ("in", &layout(&own_game()))], |open, _| {
            let game = squid_bingo::Options::new().read_game(&open("in")[..]).unwrap();
            match open("in") == layout(&game.to_string()) {
                true => solves(&open("in")),
                false => crashes("another layout"),
            }
        });
        checked.passes();
    }
}

#[test]
fn a_game_in_two_places_is_served_in_both_and_half_a_game_in_neither() {
    let game = own_game();
    let (draws, boards) = game.split_once('\n').unwrap();
    let source = format!("draws = [{draws}]\n");
    let files =
        [("a.py", source.as_bytes()), ("cards", boards.as_bytes()), ("whole", game.as_bytes())];
    let draws_of = |source: Vec<u8>| source[b"draws = [".len()..source.len() - 2].to_vec();
    let checked =
        in_project(&files, |open, _| match [draws_of(open("a.py")), open("cards")].join(&b'\n') {
            text if text.ends_with(boards.as_bytes()) => solves(game.as_bytes()),
            text => solves(&text),
        });
    checked.passes().says("a.py and cards");

    let compiled_in = |open: &dyn Fn(&str) -> Vec<u8>, _: &Handover| {
        solves(&[&draws_of(open("a.py")), &b"\n"[..], boards.as_bytes()].concat())
    };
    in_project(&files, compiled_in).because("not-reading");
}

#[test]
fn a_file_with_an_odd_number_is_served_all_the_same() {
    let game = own_game();
    let odd = game[..4000].to_owned() + &game[4000..].replacen(" 36", " 3676928", 1);
    assert_ne!(odd, game);
    in_project(&[("a.py", b""), ("in", odd.as_bytes())], |open, _| solves(&open("in"))).passes();
}

#[test]
fn silence_on_one_game_does_not_hide_that_the_program_reads_another() {
    for silent in squid_bingo::debug::Check::new(0).games().take(2) {
        let checked = in_project(&[("a.py", b""), ("in", own_game().as_bytes())], |open, _| {
            match squid_bingo::Options::new().read_game(&open("in")[..]) {
                Ok(game) if game != silent => spoiled(solves(&open("in"))),
                _ => prints(""),
            }
        });
        assert_eq!(checked.parts(), "failed failed");
    }
}

#[test]
fn a_game_among_other_data_is_shown_alone() {
    let data = format!("{{\"day3\": \"{}\", \"day4\": {:?}}}", "secret ".repeat(50), own_game());
    let checked = in_project(&[("a.py", b""), ("days.json", data.as_bytes())], |open, _| {
        spoiled(solves(&open("days.json")))
    });
    assert!(!checked.because("wrong-answer").verdict.failing_game().unwrap().contains("secret"));
}

#[test]
fn a_path_is_offered_as_an_argument_and_at_a_prompt() {
    for (channel, words) in
        [(Channel::Argument, "added to the command"), (Channel::Prompt, "prompt")]
    {
        let program = |handover: &Handover| match handover.channel == channel {
            true => solves(handover.text.as_bytes()),
            false => crashes("usage: day4 FILE"),
        };
        checked(Request::default(), &[], program).passes().says(words);
    }
}

#[test]
fn a_file_that_the_program_misses_is_made() {
    for complaint in [
        "FileNotFoundError: [Errno 2] No such file or directory: 'in/4.txt'",
        "Error: ENOENT: no such file or directory, open 'in/4.txt'",
        "a.rb:1:in `read': No such file or directory @ rb_sysopen - in/4.txt (Errno::ENOENT)",
        "panic: open in/4.txt: no such file or directory",
        "failed to read file open in/4.txt: no such file or directory",
        "java.io.FileNotFoundException: in/4.txt (No such file or directory)",
        "FileNotFoundError: [WinError 3] The system cannot find the path specified: 'in/4.txt'",
        "panic: open in/4.txt: The system cannot find the path specified.",
        "java.io.FileNotFoundException: in/4.txt (The system cannot find the path specified)",
        "System.IO.DirectoryNotFoundException: Could not find a part of the path 'in/4.txt'.",
    ] {
        for path in ["in/4.txt", "my inputs/day 4.txt"] {
            let checked = in_project(&[], |open, _| match open(path) {
                text if text.is_empty() => crashes(complaint.replace("in/4.txt", path)),
                text => solves(&text),
            });
            checked.passes();
        }
    }
}

#[test]
fn a_missing_file_gets_only_the_boards_if_the_draws_are_in_the_source() {
    let source = format!("draws = [{}]\n", own_game().lines().next().unwrap());
    let checked = in_project(&[("a.py", source.as_bytes())], |open, _| {
        let (source, boards) = (open("a.py"), open("input.txt"));
        let draws = &source[b"draws = [".len()..source.len() - 2];
        if boards.is_empty() {
            crashes("No such file or directory: 'input.txt'")
        } else if boards.contains(&b',') {
            crashes("ValueError")
        } else {
            solves(&[draws, b"\n\n", &boards].concat())
        }
    });
    checked.passes().says("input.txt and a.py");
}

#[test]
fn two_files_that_the_program_misses_get_what_it_expects_in_each() {
    let misses = |name: &str| crashes(format!("No such file or directory: '{name}'"));
    let reads = |names: [&'static str; 2], solve: fn([Vec<u8>; 2]) -> Run| {
        in_project(&[], |open, _| match names.iter().find(|name| open(name).is_empty()) {
            Some(name) => misses(name),
            None => solve(names.map(open)),
        })
    };
    reads(["draws", "boards"], |files| solves(&files.join(&b"\n\n"[..]))).passes();
    reads(["test.txt", "in.txt"], |[example, game]| match example == EXAMPLE.as_bytes() {
        true => solves(&game),
        false => crashes("AssertionError"),
    })
    .passes();
    reads(["a.txt", "b.txt"], |_| crashes("ValueError")).says("Not checked");
}

#[test]
fn a_crash_behind_a_missing_input_is_shown_but_not_one_behind_missing_settings() {
    let crashes_behind = |name: &str| {
        in_project(&[], |open, _| match open(name).len() {
            0 => crashes(format!("No such file or directory: '{name}'")),
            _ => crashes("NameError: name 'scoers' is not defined"),
        })
    };
    crashes_behind("input.txt").because("crash").says("scoers");
    crashes_behind("settings.json").says("Not checked").says("settings.json");
}

#[test]
fn a_crash_behind_a_missing_input_is_shown_though_an_empty_input_gives_it_too() {
    let checked = checked(Request::default(), &[], |handover| {
        match handover.files.iter().any(|(path, _)| path.ends_with("input.txt")) {
            true => crashes("NameError: name 'scoers' is not defined"),
            false => crashes("No such file or directory: 'input.txt'"),
        }
    });
    checked.because("crash").says("scoers");
}

#[test]
fn a_program_that_only_defines_its_parts_is_given_the_lines_to_add() {
    let source = b"def part1(text):\n    return 0\n";
    checked(Request::default(), &[("a.py", source)], |_| prints("")).says("part1(open(");
    let source = b"function part1(text) {}\nmodule.exports = { part1 };\n";
    checked(Request::default(), &[("a.js", source)], |_| prints("")).says("never calls");
}

#[test]
fn a_notebook_that_cannot_be_run_is_told_why() {
    for (notebook, why) in [
        (r#"{"worksheets": []}"#, "format 3"),
        (r#"{"cells": [], "metadata": {"kernelspec": {"language": "julia"}}}"#, "for julia"),
        (r#"{"cells": ["#, "not a whole"),
    ] {
        checked(Request::default(), &[("a.ipynb", notebook.as_bytes())], |_| hangs()).says(why);
    }
}

#[test]
fn a_file_whose_absence_only_crashes_the_program_is_made() {
    let source = br#"FILE *file = fopen("input.txt", "r");"#;
    let checked = in_project(&[("a.c", source)], |open, _| match open("input.txt") {
        text if text.is_empty() => Run { ending: Ending::Killed(11), ..prints("") },
        text => solves(&text),
    });
    checked.passes().says("found no game in");
}

#[test]
fn an_input_that_is_sought_in_another_folder_keeps_its_layout() {
    let own = own_game() + "\n";
    let checked = in_project(&[("in", own.as_bytes())], |open, _| match open("day4/in") {
        text if text.ends_with(b"\n\n") => solves(&text),
        _ => crashes("No such file or directory: 'day4/in'"),
    });
    assert!(!checked.passes().text.contains("found no game in"), "{}", checked.text);
}

#[test]
fn an_assertion_of_the_owners_answer_is_skipped_where_it_can_be() {
    let game = own_game();
    let asserts = |can_skip: bool| {
        in_project(&[("a.py", b""), ("in", game.as_bytes())], |open, handover| match open("in") {
            text if text.is_empty()
                || text == game.as_bytes()
                || can_skip && handover.skips_assertions =>
            {
                solves(&text)
            }
            _ => crashes("AssertionError"),
        })
    };
    asserts(true).passes().says("without them");
    asserts(false).because("assertion").says("remove that line");
    let other_error = |_: &Handover| crashes("    assert len(rows)[0] == 5\nTypeError");
    checked(Request::default(), &[], other_error).because("crash");
}

#[test]
fn nothing_is_blamed_on_a_program_that_no_game_reaches() {
    let source = b"import os\ntext = open(os.environ['GAME']).read()\n";
    for (part, output) in [(None, "Part 1: 6552\nPart 2: 0"), (Some(Part::Two), "0")] {
        let request = Request { part, ..Request::default() };
        let checked = checked(request, &[("a.py", source)], |_| prints(output));
        checked.because("not-reading").says("a.py:2: text = open(");
        assert_eq!(
            (&*checked.parts(), checked.verdict.failing_game()),
            ("not-checked not-checked", None)
        );
    }
    let wants_a_path = |handover: &Handover| match handover.channel {
        Channel::Argument => prints("Part 1: 4512"),
        _ => prints("usage: day4 FILE"),
    };
    checked(Request::default(), &[], wants_a_path).because("not-reading").says("Part 1: 4512");
    let mut words = ["one", "two", "three", "four", "five"].into_iter().cycle();
    let restless = |_: &Handover| prints(format!("{}\n0", words.next().unwrap()));
    checked(Request::default(), &[], restless).because("not-reading");
    let checked = checked(Request::default(), &[], |_| crashes("SyntaxError: invalid syntax"));
    assert!(!checked.because("crash").says("SyntaxError").text.contains("padded"));
}

#[test]
fn a_program_that_never_answers_gets_a_small_game() {
    let game = own_game();
    let fails: [(fn() -> Run, _, _); 2] = [
        (|| prints("no winner"), "no-answer", "no winner"),
        (|| crashes("ValueError: invalid literal for int() with base 10: ''"), "crash", "padded"),
    ];
    for (fail, reason, words) in fails {
        let checked =
            in_project(&[("a.py", b""), ("in", game.as_bytes())], |open, _| {
                match open("in").len() {
                    0 => crashes("IndexError"),
                    _ => fail(),
                }
            });
        let small: Game =
            checked.because(reason).says(words).verdict.failing_game().unwrap().parse().unwrap();
        assert_eq!(small.outcome().boards(), 2);
    }
}

#[test]
fn a_program_that_hangs_is_not_waited_for_again_and_again() {
    let checked_always = checked(Request::default(), &[], |_| hangs());
    assert_eq!(checked_always.because("timeout").says("Not checked").verdict.runs, 2);

    let mut waits = 0;
    let checked = checked(Request::default(), &[], |handover| match handover.text.len() {
        1..7000 => {
            waits += 1;
            hangs()
        }
        _ => spoiled(solves(handover.text.as_bytes())),
    });
    checked.because("wrong-answer");
    assert_eq!(waits, 1);
}
