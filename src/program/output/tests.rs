//! Which numbers in an output are taken for the answers: one table for each rule.
//! Most rows have the shape of some public solver's output.
//!
//! | In a row | Stands for |
//! |---|---|
//! | `<1>`, `<2>` | The right answers |
//! | `<w1>`, `<w2>` | Wrong answers, with the winning number left in the sum |
//! | `<a1>`, `<a2>` | Wrong answers, with the factors added |
//! | `<s1>`, `<n1>`, `<b1>` | The first winner's unmarked sum, number drawn and board |
//! | `<board>`, `<cells>` | That board as a grid, and on one line with X for a mark |
//! | `<marked>` | The same, with X before each marked number |
//! | `<line>` | "row" or "column", by how it wins |
//! | `<log>`, `<wlog>` | A line for each win, with its right or wrong score |
//! | `<log1>` | The same, with part 1's label on each line |
//! | `<noise>` | A number that differs from run to run |

use super::Question;
use crate::program::session::Session;
use crate::program::{Channel, Ending, Handover, Run, Runner, Way};
use crate::{Game, Generator, Line, Part};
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

fn fill(output: &str, game: &Game) -> String {
    let ranking = game.ranking();
    let log = |slip: u128| -> String {
        let score = |win: crate::Win| win.score() + slip * u128::from(win.number().pow(2));
        ranking.wins().map(|win| format!("a board wins with {}\n", score(win))).collect()
    };
    let first = game.outcome().winner(Part::One).unwrap();
    let mark = |cell: &crate::Cell| cell.marked_on.map_or(cell.number.to_string(), |_| "X".into());
    let quote =
        |cell: &crate::Cell| format!("'{}{}'", cell.marked_on.map_or("", |_| "X"), cell.number);
    let mut text = output
        .replace("<cells>", &Vec::from_iter(first.cells().iter().map(mark)).join(","))
        .replace("<marked>", &Vec::from_iter(first.cells().iter().map(quote)).join(", "))
        .replace("<line>", if matches!(first.lines()[0], Line::Row(_)) { "row" } else { "column" })
        .replace("<log>", &log(0))
        .replace("<wlog>", &log(1))
        .replace("<log1>", &log(0).replace("a board wins with", "score for part 1:"))
        .replace("<board>", &first.to_string());
    for part in Part::BOTH {
        let win = game.outcome().winner(part).unwrap().win().unwrap();
        let (sum, number) = (win.unmarked_sum(), u64::from(win.number()));
        let answers = [("", sum * number), ("w", (sum + number) * number), ("a", sum + number)];
        for (kind, value) in
            answers.into_iter().chain([("s", sum), ("n", number), ("b", win.board())])
        {
            text = text.replace(&format!("<{kind}{part}>"), &value.to_string());
        }
    }
    text
}

/// Each row is an output and what is read from it. `-` is no answer, and `?` is "I could not tell".
/// The places are learned from twelve games, and then read from a thirteenth.
#[track_caller]
fn assert_read_when(question: Question, rows: &[(&str, &str)]) {
    let games: Vec<_> = (0..13).map(|seed| Generator::new(seed).game().unwrap()).collect();
    let (unseen, games) = games.split_first().unwrap();
    let way = Way::by(Channel::StandardInput);
    let mut misread = Vec::new();
    for &(output, expected) in rows {
        let mut program = Prints(output, fastrand::Rng::with_seed(1));
        let mut session = Session::new(&mut program, question);
        let (Ok(answers), Ok(transcript)) =
            (session.learn(&way, games), session.play(&way, unseen));
        let values = answers.values(unseen, &transcript);
        let read = match answers.doubt {
            Some(_) => "?".into(),
            None => values.map(|value| value.map_or("-".into(), |it| it.to_string())).join(" "),
        };
        if read != fill(expected, unseen) {
            misread.push(format!("{:?} gave {read}, not {expected}", super::clipped(output)));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[track_caller]
fn assert_read(rows: &[(&str, &str)]) {
    assert_read_when(Question::default(), rows);
}

/// Each output is read alike whichever of its two answers are right.
#[track_caller]
fn assert_both_read(outputs: &[&str]) {
    for [one, two] in [["<1>", "<2>"], ["<w1>", "<2>"], ["<1>", "<w2>"], ["<w1>", "<w2>"]] {
        let expected = format!("{one} {two}");
        let outputs = outputs.iter().map(|text| text.replace("<1>", one).replace("<2>", two));
        let outputs: Vec<_> = outputs.collect();
        assert_read(&Vec::from_iter(outputs.iter().map(|text| (&**text, &*expected))));
    }
}

#[test]
fn timings_fixed_numbers_and_small_numbers_are_set_aside() {
    assert_both_read(&[
        "\x1b[1;32mPart 1:\x1b[0m <1> (<noise> ms)\nPart 2: \x1b[33m<2>\x1b[0m (0.<noise>s)",
        "Part 1: <1>\nPart 1 took <noise>\nPart 2: <2>\nPart 2 took <noise>",
        "pid <noise><stderr>first <1>, last <2>",
        "<Board object at 0x7f<noise>a0> <1>\n<Board object at 0x7f<noise>b0> <2>",
        "Part 1: 4512\nPart 2: 1924\nPart 1: <1>\nPart 2: <2>",
        "Part 1: <1>\nPart 2: <2>\nPart 1: 4512\nPart 2: 1924",
        "1400\n1429\n1561344\n1848454\n3882564\n3385170\n<1>\n<2>\n5145\n16518\n354564",
        "day  part 1  part 2\n----\nday 04  <1>  <2>",
        "<board>Ganador: <1>\n<board>Perdedor: <2>",
        "<1>\nNone\n<2>\nNone",
        "<1>\nPart 1: None\n<2>\nPart 2: None",
    ]);
    assert_read(&[
        ("<1>\n<noise>", "<1> -"),
        ("4512\n1924\n<1>", "<1> -"),
        ("Part 1: <1>\nPart 2: to do", "<1> -"),
        ("<noise>", "- -"),
        ("<board>", "- -"),
        ("4512 1924", "- -"),
        ("Snapshots: 0 total", "- -"),
    ]);
}

#[test]
fn rule_1_takes_the_number_after_a_label() {
    assert_both_read(&[
        "Part 1: <1>\nPart 2: <2>",
        "Part1:<1>\nPart2:<2>",
        "4a: <1>\n4b: <2>",
        "Answer one = <1>\nAnswer two = <2>",
        "Answer 2: <2>\nAnswer 1: <1>",
        "Day 04 Part 1 Answer is: <1>\nDay 04 Part 2 Answer is: <2>",
        "Part 2 = <2>, Part 1 = <1>",
        "{\"part1\": <1>.0, \"part2\": <2>.0}",
        "Part 1: <s1> * <n1> = <1>\nPart 2: <s2> x <n2> = <2>",
        "<log>Part 1: <1>\nPart 2: <2>\nTime: <noise>",
        "Part 1: <1>\nPart 1: <2>",
    ]);
    let noise = "[17, 4, 93, 51, 8] 4711\n".repeat(20_000);
    assert_read(&[
        (&format!("{noise}Part 1: <1>\n{noise}Part 2: <2>"), "<1> <2>"),
        ("<log>Part 1: <1>\nPart 2: 0", "<1> 0"),
        ("Part 1: <1>\nPart 2: <1>", "<1> <1>"),
        ("Part 1: <1>\nPart 2: <s2>", "<1> <s2>"),
        ("Part 1: <2>", "<2> -"),
    ]);
}

#[test]
fn rule_2_takes_the_number_after_a_score_word() {
    assert_both_read(&[
        "Solution: <1>\nSolution: <2>",
        "Result 1: <1>, result 2: <2>",
        "result<1>\nresult<2>",
        "Part 1\nBingo at <noise>!\nscore <1>\nPart 2\nBingo at <noise>!\nscore <2>",
        "<log>Part 1: board <b1> score <1>\nPart 2: board <b2> score <2>",
        "Board score: <s1>\nFinal score: <1>\nBoard score: <s2>\nFinal score: <2>",
        "sum is <s1> and product is <1>\nsum is <s2> and product is <2>",
        "Part 1: <1>\n<log>Final score: <2>",
    ]);
    assert_read(&[
        ("Score: <a1> (sum <s1>, number <n1>)\nScore: <a2> (sum <s2>, number <n2>)", "<a1> <a2>"),
        ("Unmarked: <s1>\nLast number: <n1>\nScore: 0\nUnmarked: <s2>\nScore: 0", "0 0"),
        ("<board>Final score: <w1>", "<w1> -"),
        ("Final score: <1>\n<board>", "<1> -"),
        ("Final score: <s2> x <n2> = <2>", "- <2>"),
        ("Score: <s1>, number <n1>", "<s1> -"),
    ]);
}

#[test]
fn rule_3_takes_a_number_that_is_alone_or_as_large_as_a_score() {
    assert_both_read(&[
        "<1>\n<2>",
        "(<1>, <2>)",
        "--- Part One ---\n<1>\n--- Part Two ---\n<2>",
        "Day 4, part 1 and part 2\n<1>\n<2>",
        "<s1>\n<n1>\n<1>\n<s2>\n<n2>\n<2>",
        "<s1> <1>\n<s2> <2>",
        "Part 1:\n<s1>\n<n1>\n<1>\nPart 2:\n<s2>\n<n2>\n<2>",
        "Part 1:\n<log><1>\nPart 2:\n<log><2>",
        "First winner: <1>\n<log>Last winner: <2>",
        "<line> <1>\ncolumn <2>",
        "np.int64(<1>)\nnp.int64(<2>)",
        "[([<marked>], <1>)]\n[([<marked>], <2>)]",
        "score! <s1> <n1>\n<1>\nscore! <s2> <n2>\n<2>",
        "(['X<n1>', '7'], <1>)\n(['X<n2>', '9'], <2>)",
        "First bingo {cells: <cells>, total: <1>}\nLast bingo {cells: <cells>, total: <2>}",
        "<stderr>[day4.rs:65:5] wins.first() = Some(\n  <1>,\n)\n[day4.rs:66:5] wins.last() = Some(\n  <2>,\n)",
    ]);
    assert_read(&[
        ("<log><1>\n<w2>", "<1> <w2>"),
        ("<log><a1>\n<a2>", "<a1> <a2>"),
        ("<1>\n0", "<1> 0"),
        ("<1>\n<1>", "<1> -"),
        ("<w1>", "<w1> -"),
        ("<board>won <w2>\n<board>", "- <w2>"),
        ("-1", "-1 -"),
    ]);
}

#[test]
fn rule_4_takes_the_ends_of_a_log() {
    assert_read(&[
        ("<log>", "<1> <2>"),
        ("<wlog>", "<w1> <w2>"),
        ("<log1>", "<1> -"),
        ("<log>a board wins with 0", "<1> -"),
        ("a board wins with 0\n<log>", "<1> <2>"),
        ("Part 1: <1>\n<log>", "<1> <2>"),
        ("Part 1\nscore <1>\nPart 2\n<wlog>", "<1> <w2>"),
        ("<1>\n<wlog>", "<1> <w2>"),
        ("<log>Bingo <w2>", "<1> <w2>"),
        ("<log>Bingo <w1>", "<w1> -"),
    ]);
}

#[test]
fn rule_5_takes_any_other_number_and_multiplies_only_where_no_product_is_printed() {
    assert_read(&[
        ("got <a1> from <s1> and <n1>", "<a1> -"),
        ("<s1>\n<s2>", "<s1> <s2>"),
        ("0\n0\nPart 1: the bingo number is 0", "0 -"),
        ("sum <s1>, drawn <n1>\nsum <s2>, drawn <n2>", "<1> <2>"),
        ("Part 1: <s1> <n1>\nPart 2: <s2> <n2>", "<1> <2>"),
        ("<board>board <b2> has <s2> left after <n2>", "- <2>"),
        ("sum <s1>, drawn <n1>, total 0", "?"),
        ("sum <s1>, drawn <n1>, total <s1>", "?"),
        ("sum <s1>, drawn <n1>, score 7", "?"),
    ]);
}

#[test]
fn where_the_rules_leave_a_doubt_nothing_is_judged() {
    assert_read(&[
        ("debug <1> <2>\n<1>\n<w2>", "?"),
        ("debug <1>\n<a1>", "?"),
        ("drawn <n1>\nunmarked <s1>\nunmarked <a2>", "?"),
        ("won with <1>\nAnswer: <w1>", "?"),
        ("<log>Bingo! 0", "?"),
        ("won with <1>\nScore: <n1>", "?"),
        ("<log>Part 2: None", "?"),
        ("<log>Last board: <s2>", "?"),
        ("score <1>\nAnswer: <n1>", "?"),
        ("got <1>\nPart 1: 4512", "?"),
        ("<1> (part 1)\n<2> (part 2)", "?"),
        ("Part 1: <2>\nPart 2: <1>", "?"),
        ("Part 1 (<noise> nanos): <1>", "?"),
        ("debug <1>\nPart 1: <a1>", "?"),
        ("<2>\n<1>", "?"),
        ("Part 1:-<1>\nPart 2:-<2>", "?"),
        ("part1<1>\npart2<2>", "?"),
    ]);
}

#[test]
fn the_user_and_the_programs_name_say_which_part_a_lone_answer_is() {
    let named = |part| Question { hint: Some(part), ..Question::default() };
    assert_read_when(
        named(Part::Two),
        &[("Part 1: <2>", "- <2>"), ("<1>", "<1> -"), ("-1", "- -1")],
    );
    assert_read_when(named(Part::One), &[("<wlog>", "<w1> -")]);
    let asked = Question { part: Some(Part::Two), ..Question::default() };
    assert_read_when(asked, &[("<log>a board wins with 0", "<1> 0")]);
    assert_read_when(
        asked,
        &[("<w1>\n<2>", "<w1> <2>"), ("<1>", "- <1>"), ("Part 1: <1>", "<1> -")],
    );
}

#[test]
fn a_pattern_overrules_all_else() {
    let pattern = r"z(\d+)s".parse().unwrap();
    let question = Question { pattern: Some(&pattern), ..Question::default() };
    assert_read_when(question, &[("Part 2: <2> z<1>s z<w2>s", "<1> <w2>"), ("z<2>s", "- <2>")]);
}

#[test]
fn a_number_is_read_as_people_write_it() {
    let text = "4,512 4.512 4512.0 -7 (-7) 3-4 7,4,512 0.512 1.5 12ms 1.250 s 0x7f3a 2nd";
    let values: Vec<_> =
        super::scan::numbers(text, false).iter().filter_map(|it| it.value).collect();
    assert_eq!(values, [4512, 4512, 4512, -7, -7, 3, 4, 7, 4, 512]);
}
