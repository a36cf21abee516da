//! Which numbers in an output are taken for the answers.
//!
//! In a transcript, `<1>` and `<2>` are the right answers, and `<w1>` and `<w2>` are wrong ones.
//! `<s1>` and `<n1>` are the sum and the number drawn, `<board>` is the first winner's grid,
//! `<log>` is every win, and `<noise>` differs from run to run.

use crate::{Checked, checked, crashes, prints};
use squid_bingo::program::{Ending, Request, Run};
use squid_bingo::{Game, Part};

fn run(transcript: &str, game: &str, noise: u64) -> Run {
    let Ok(game) = game.parse::<Game>() else { return crashes("there is no game") };
    let ranking = game.ranking();
    let log: String =
        ranking.wins().map(|win| format!("a board wins with {}\n", win.score())).collect();
    let grid = game.outcome().winner(Part::One).unwrap().to_string();
    let mut text = transcript.replace("<log>", &log).replace("<board>", &grid);
    for part in Part::BOTH {
        let win = game.outcome().winner(part).unwrap().win().unwrap();
        let (sum, number) = (win.unmarked_sum(), u64::from(win.number()));
        for (kind, value) in
            [("", sum * number), ("w", (sum + number) * number), ("s", sum), ("n", number)]
        {
            text = text.replace(&format!("<{kind}{part}>"), &value.to_string());
        }
    }
    let text = text.replace("<noise>", &noise.to_string());
    let (stdout, stderr) = text.split_once("<stderr>").unwrap_or((&text, ""));
    Run { stderr: stderr.into(), ..prints(stdout) }
}

fn read(request: Request, name: &str, transcript: &str) -> Checked {
    let mut noise = fastrand::Rng::with_seed(1);
    checked(request, &[(name, b"")], |handover| {
        run(transcript, &handover.text, noise.u64(..90_000))
    })
}

#[track_caller]
fn assert_parts(transcripts: &[&str], parts: &str) {
    let misread = |transcript: &&str| {
        let checked = read(Request::default(), "day4.py", transcript);
        (checked.parts() != parts).then(|| format!("{transcript:?} is {}", checked.parts()))
    };
    assert_eq!(Vec::from_iter(transcripts.iter().filter_map(misread)), [""; 0]);
}

const BOTH_PARTS: &[&str] = &[
    "Part 1: <1>\nPart 2: <2>",
    "Part 1:\n<log><1>\nPart 2:\n<log><2>",
    "<1>\n<2>",
    "(<1>, <2>)",
    "4a: <1>\n4b: <2>",
    "Solution: <1>\nSolution: <2>",
    "--- Part One ---\n<1>\n--- Part Two ---\n<2>",
    "\x1b[1;32mPart 1:\x1b[0m <1> (<noise> ms)\nPart 2: \x1b[33m<2>\x1b[0m (0.<noise>s)",
    "pid <noise><stderr>first <1>, last <2>",
    "<log>Part 1: <1>\nPart 2: <2>\nTime: <noise>",
    "Part 1: 4512\nPart 2: 1924\nPart 1: <1>\nPart 2: <2>",
    "Part 1: <1>\nPart 2: <2>\nPart 1: 4512\nPart 2: 1924",
    "Part 2 = <2>, Part 1 = <1>",
    "Part 1\nBingo at <noise>!\nscore <1>\nPart 2\nBingo at <noise>!\nscore <2>",
    "Part 1: <s1> * <n1> = <1>\nPart 2: <s2> x <n2> = <2>",
    "{\"part1\": <1>.0, \"part2\": <2>.0}",
    "<board>Ganador: <1>\n<board>Perdedor: <2>",
    "np.int64(<1>)\nnp.int64(<2>)",
    "1400\n1429\n1561344\n1848454\n3882564\n3385170\n<1>\n<2>\n5145\n16518\n354564",
    "<1>\nNone\n<2>\nNone",
    "Part 1: <1>\nPart 1 took <noise>\nPart 2: <2>\nPart 2 took <noise>",
    "<Board object at 0x7f<noise>a0> score: <1>\n<Board object at 0x7f<noise>b0> score: <2>",
];

#[test]
fn both_answers_are_found() {
    assert_parts(BOTH_PARTS, "passed passed");
    let only_when_right = [
        "<log>",
        "Part 1\nscore <1>\nPart 2\n<log>",
        "Part 1: <1>\nPart 1: <2>",
        "<1>\nPart 1: None\n<2>\nPart 2: None",
        "sum <s1>, drawn <n1>\nsum <s2>, drawn <n2>",
    ];
    assert_parts(&only_when_right, "passed passed");
}

#[test]
fn wrong_answers_are_found_in_the_same_places() {
    for (part, parts) in [("1", "failed passed"), ("2", "passed failed")] {
        let wrong =
            |transcript: &&str| transcript.replace(&format!("<{part}>"), &format!("<w{part}>"));
        let transcripts: Vec<_> = BOTH_PARTS.iter().map(wrong).collect();
        assert_parts(&Vec::from_iter(transcripts.iter().map(String::as_str)), parts);
    }
}

#[test]
fn what_is_presented_outranks_a_right_number_that_is_only_mentioned() {
    let transcripts = [
        "<log>Part 1: <1>\nPart 2: 1<2>",
        "<log><1>\n1<2>",
        "First winner: <1>\n<log>Last winner: 1<2>",
        "Part 1: <1>\n<log>Final score: 1<2>",
        "<log>Part 1: board 7 score <1>\nPart 2: board 9 score 1<2>",
        "debug <1> <2>\n<1>\n1<2>",
        "won with <1> and <2>\nAnswer: <1>\nAnswer: 1<2>",
        "<log>Part 1: <1>\nPart 2: 0",
        "<board>Part 1: <1>\n<board>Part 2: NaN\n<board>",
        "<1>\n0",
        "Part 1: <1>\nPart 2: <1>",
        "Part 1: <1>\nPart 2: <s2>",
    ];
    assert_parts(&transcripts, "passed failed");
    assert_parts(&["Part 1: <2>\nPart 2: <1>"], "failed failed");
}

#[test]
fn a_part_that_is_not_printed_is_not_blamed() {
    let first = [
        "<1>",
        "<board>Final score: <1>",
        "Final score: <1>\n<board>",
        "<1>\nNone",
        "<1>\n<1>",
        "<1>\n<noise>",
        "sum <s1>\ndrawn <n1>\n<1>",
        "Part 1: <1>\nPart 2: to do",
        "4512\n1924\n<1>",
    ];
    assert_parts(&first, "passed not-printed");
    assert_parts(
        &["Final score: <s2> x <n2> = <2>", "<s2>\n<n2>\n<2>", "<s2> <n2>"],
        "not-printed passed",
    );
    assert_parts(&["<w1>", "<board>Score: <w1>", "Part 1: <2>"], "failed not-printed");
    assert_parts(&["<w2>", "<board>won <w2>\n<board>"], "not-printed failed");
    read(Request::default(), "day4.py", "<1>").because("no-answer").says("No answer to part 2");
}

#[test]
fn the_user_and_the_programs_name_say_which_part_a_lone_answer_is() {
    assert_eq!(read(Request::default(), "part2.py", "Part 1: <2>").parts(), "not-printed passed");
    assert_eq!(read(Request::default(), "part2.py", "<1>").parts(), "passed not-printed");
    let second = |transcript| {
        read(Request { part: Some(Part::Two), ..Request::default() }, "a.py", transcript)
    };
    second("<2>").passes();
    second("<w1>\n<2>").passes();
    assert_eq!(second("<1>").parts(), "not-checked failed");
    assert_eq!(second("Part 1: <1>").parts(), "not-checked not-printed");
    read(Request::default(), "day4.py", "0").says("has no label");
}

#[test]
fn a_pattern_overrules_all_else() {
    let request = || Request { pattern: Some(r"z(\d+)s".parse().unwrap()), ..Request::default() };
    read(request(), "a.py", "z<1>s z<2>s").passes();
    assert_eq!(read(request(), "a.py", "Part 2: <2> z<1>s z<w2>s").parts(), "passed failed");
}

#[test]
fn an_answer_in_the_middle_of_megabytes_is_found() {
    let noise = "[17, 4, 93, 51, 8] 4711\n".repeat(50_000);
    read(Request::default(), "a.py", &format!("{noise}Part 1: <1>\n{noise}Part 2: <2>")).passes();
}

#[test]
fn a_part_that_is_answered_only_on_few_boards_is_found_there() {
    let checked = checked(Request::default(), &[], |handover| {
        let is_small = handover.text.len() < 7000;
        run(if is_small { "first <1>\nlast <2>" } else { "first <1>" }, &handover.text, 0)
    });
    assert_eq!(checked.because("no-answer").parts(), "passed failed");
}

#[test]
fn a_crash_is_no_wrong_answer() {
    for transcript in ["<1>\n<2>", "<log>"] {
        let checked = checked(Request::default(), &[], |handover| {
            let run = run(transcript, &handover.text, 0);
            if !run.stdout.trim_end().ends_with('2') {
                return run;
            }
            let first = run.stdout.lines().next().unwrap().into();
            Run { stdout: first, ending: Ending::Killed(11), ..run }
        });
        checked.because("crash").says("segmentation fault");
        assert_eq!(checked.parts(), "passed failed");
    }
}

#[test]
fn a_bad_ending_after_the_answers_is_no_failure() {
    let ends = |transcript| {
        let program = |text: &str| Run { ending: Ending::Exited(1), ..run(transcript, text, 0) };
        checked(Request::default(), &[], |handover| program(&handover.text))
    };
    ends("<1> <2><stderr>AssertionError").passes().says("remove");
    ends("<1>\nPress Enter to close<stderr>EOFError").because("no-answer");
    ends("<1>").because("no-answer");
    ends("<1><stderr>IndexError").because("crash").says("Part 1 is right").says("IndexError");
}
