//! Which numbers in a transcript are taken for the answers.
//!
//! `<1>` and `<2>` stand for the right answers, and `<w1>` and `<w2>` for wrong ones. `<s1>` and
//! `<n1>` are the sum and the number drawn, `<board>` is the first winner's grid, `<cells>` the
//! same on one line with X for a mark, `<log>` is every win, `<wlog>` the same scored wrongly, and
//! `<noise>` differs from run to run.

use super::Question;
use crate::program::session::Session;
use crate::program::{Channel, Ending, Handover, Run, Runner, Way};
use crate::{Game, Generator, Part};
use std::convert::Infallible;

struct Prints<'a>(&'a str, fastrand::Rng);

impl Runner for Prints<'_> {
    type Error = Infallible;

    fn run(&mut self, handover: &Handover) -> Result<Run, Infallible> {
        let text = fill(self.0, &handover.text.parse().unwrap());
        let text = text.replace("<noise>", &self.1.u32(..90_000).to_string());
        let (stdout, stderr) = text.split_once("<stderr>").unwrap_or((&text, ""));
        Ok(Run { stdout: stdout.into(), stderr: stderr.into(), ending: Ending::Exited(0) })
    }
}

fn fill(transcript: &str, game: &Game) -> String {
    let ranking = game.ranking();
    let log = |slip: u128| -> String {
        let score = |win: crate::Win| win.score() + slip * u128::from(win.number().pow(2));
        ranking.wins().map(|win| format!("a board wins with {}\n", score(win))).collect()
    };
    let grid = game.outcome().winner(Part::One).unwrap().to_string();
    let cells = game.outcome().winner(Part::One).unwrap().cells();
    let mark = |cell: &crate::Cell| cell.marked_on.map_or(cell.number.to_string(), |_| "X".into());
    let transcript =
        transcript.replace("<cells>", &Vec::from_iter(cells.iter().map(mark)).join(","));
    let mut text =
        transcript.replace("<log>", &log(0)).replace("<wlog>", &log(1)).replace("<board>", &grid);
    for part in Part::BOTH {
        let win = game.outcome().winner(part).unwrap().win().unwrap();
        let (sum, number) = (win.unmarked_sum(), u64::from(win.number()));
        for (kind, value) in
            [("", sum * number), ("w", (sum + number) * number), ("s", sum), ("n", number)]
        {
            text = text.replace(&format!("<{kind}{part}>"), &value.to_string());
        }
    }
    text
}

/// Learns from five games and reads a sixth. In `answers`, `-` is none, and `?` is no number.
#[track_caller]
fn assert_read(question: Question, transcripts: &[&str], answers: &str) {
    let games: Vec<_> = (1..=6).map(|seed| Generator::new(seed).game().unwrap()).collect();
    let way = Way::by(Channel::StandardInput);
    for transcript in transcripts {
        let mut program = Prints(transcript, fastrand::Rng::with_seed(1));
        let mut session = Session::new(&mut program, question);
        let (Ok(learned), Ok(output)) =
            (session.learn(&way, &games[..5]), session.play(&way, &games[5]));
        let read = learned.read(&games[5], &output).map(|reading| match reading {
            Some(reading) => reading.value.map_or("?".into(), |value| value.to_string()),
            None => "-".into(),
        });
        assert_eq!(
            read.join(" "),
            fill(answers, &games[5]),
            "{:?}",
            &transcript[..transcript.len().min(99)]
        );
    }
}

#[track_caller]
fn assert_read_unaided(transcripts: &[&str], answers: &str) {
    assert_read(Question::default(), transcripts, answers);
}

#[test]
fn both_answers_are_found_whether_right_or_wrong() {
    let transcripts = [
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
        "(['X<n1>', '7'], <1>)\n(['X<n2>', '9'], <2>)",
        "First bingo {cells: <cells>, total: <1>}\nLast bingo {cells: <cells>, total: <2>}",
        "np.int64(<1>)\nnp.int64(<2>)",
        "1400\n1429\n1561344\n1848454\n3882564\n3385170\n<1>\n<2>\n5145\n16518\n354564",
        "<1>\nNone\n<2>\nNone",
        "Part 1: <1>\nPart 1 took <noise>\nPart 2: <2>\nPart 2 took <noise>",
        "<Board object at 0x7f<noise>a0> score: <1>\n<Board object at 0x7f<noise>b0> score: <2>",
    ];
    for [one, two] in [["<1>", "<2>"], ["<w1>", "<2>"], ["<1>", "<w2>"], ["<w1>", "<w2>"]] {
        let changed = transcripts.map(|text| text.replace("<1>", one).replace("<2>", two));
        assert_read_unaided(&changed.each_ref().map(String::as_str), &format!("{one} {two}"));
    }
}

#[test]
fn right_answers_are_found_however_they_are_shown() {
    let transcripts = [
        "<log>",
        "Part 1\nscore <1>\nPart 2\n<log>",
        "Part 1: <1>\nPart 1: <2>",
        "<1>\nPart 1: None\n<2>\nPart 2: None",
        "sum <s1>, drawn <n1>\nsum <s2>, drawn <n2>",
    ];
    assert_read_unaided(&transcripts, "<1> <2>");
    let noise = "[17, 4, 93, 51, 8] 4711\n".repeat(50_000);
    assert_read_unaided(&[&format!("{noise}Part 1: <1>\n{noise}Part 2: <2>")], "<1> <2>");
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
    ];
    assert_read_unaided(&transcripts, "<1> 1<2>");
    assert_read_unaided(&["<log>Part 1: <1>\nPart 2: 0", "<1>\n0"], "<1> 0");
    assert_read_unaided(&["<board>Part 1: <1>\n<board>Part 2: NaN\n<board>"], "<1> ?");
    assert_read_unaided(&["Part 1: <1>\nPart 2: <1>"], "<1> <1>");
    assert_read_unaided(&["Part 1: <1>\nPart 2: <s2>"], "<1> <s2>");
    assert_read_unaided(&["Part 1: <2>\nPart 2: <1>"], "<2> <1>");
}

#[test]
fn nothing_is_taken_for_a_part_that_is_not_printed() {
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
    assert_read_unaided(&first, "<1> -");
    assert_read_unaided(
        &["Final score: <s2> x <n2> = <2>", "<s2>\n<n2>\n<2>", "<s2> <n2>"],
        "- <2>",
    );
    assert_read_unaided(&["<w1>", "<board>Score: <w1>"], "<w1> -");
    assert_read_unaided(&["-1"], "-1 -");
    assert_read_unaided(&["Part 1: <2>"], "<2> -");
    assert_read_unaided(&["<w2>", "<board>won <w2>\n<board>"], "- <w2>");
    assert_read_unaided(&["<noise>", "<board>", "4512 1924", "Snapshots: 0 total"], "- -");
}

#[test]
fn the_user_and_the_programs_name_say_which_part_a_lone_answer_is() {
    let named = |part| Question { hint: Some(part), ..Question::default() };
    assert_read(named(Part::Two), &["Part 1: <2>"], "- <2>");
    assert_read(named(Part::Two), &["<1>"], "<1> -");
    assert_read(named(Part::One), &["<wlog>"], "<w1> -");
    assert_read(Question::default(), &["<wlog>"], "<w1> <w2>");
    let asked = Question { part: Some(Part::Two), ..Question::default() };
    assert_read(asked, &["<w1>\n<2>"], "<w1> <2>");
    assert_read(asked, &["<1>"], "- <1>");
    assert_read(asked, &["Part 1: <1>"], "<1> -");
}

#[test]
fn a_pattern_overrules_all_else() {
    let pattern = r"z(\d+)s".parse().unwrap();
    let question = Question { pattern: Some(&pattern), ..Question::default() };
    assert_read(question, &["Part 2: <2> z<1>s z<w2>s"], "<1> <w2>");
    assert_read(question, &["z<2>s"], "- <2>");
}
