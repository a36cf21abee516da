//! A property: however a solver prints, a right one never fails and a wrong one never passes.

use crate::{checked, prints};
use fastrand::Rng;
use squid_bingo::program::Request;
use squid_bingo::{Game, Part, Win};

/// What a solver makes of a win, as its answer.
type Formula = fn(i128, i128) -> i128;

const RIGHT: Formula = |sum, number| sum * number;
const WRONG: [Formula; 7] = [
    |sum, number| sum + number,
    |sum, _| sum,
    |_, _| 0,
    |sum, _| sum * 24,
    |sum, number| sum / number.max(1),
    |sum, number| (sum + number) * number,
    |sum, number| sum * number % 32768,
];
/// The formulas that give the sum itself, and a number no larger than a draw.
const LIKE_WORKING: [usize; 2] = [1, 4];

const INTROS: [&str; 10] = [
    "",
    "Part {p}: ",
    "part{p}=",
    "== Part {p} ==\n",
    "Score: ",
    "The answer is ",
    "result",
    "Bingo! ",
    "{line} ",
    "Board {board} wins with ",
];
/// `{a}` is the answer, `{s}` the sum and `{n}` the number drawn.
const ANSWERS: [&str; 8] = [
    "{a}",
    "{a} (sum {s}, number {n})",
    "{s} * {n} = {a}",
    "({a}, {board})",
    "{a}.0 in {noise} ms",
    "{a}\nsum {s}\nnumber {n}",
    "[{s}, {n}, {a}]",
    "\x1b[1m{a}\x1b[0m",
];
/// What is printed before each answer. `{right}` and `{log}` are right even in a wrong solver.
const PREAMBLES: [&str; 9] = [
    "",
    "Advent of Code 2021, day 4\n",
    "{grid}",
    "{s}\n{n}\n",
    "Unmarked: {s}\nLast number: {n}\n",
    "example: 4512\n",
    "elapsed {noise}\n",
    "{log}",
    "checking {right}\n",
];

fn output(format: &str, game: &Game, part: Part, formula: Formula, noise: u32) -> String {
    let board = game.outcome().winner(part).unwrap();
    let (sum, number) = (i128::from(board.unmarked_sum()), i128::from(board.just_drawn().unwrap()));
    let log = |win: Win| format!("won: {}\n", win.score());
    let fields = [
        ("{p}", part.to_string()),
        ("{a}", formula(sum, number).to_string()),
        ("{s}", sum.to_string()),
        ("{n}", number.to_string()),
        ("{right}", board.score().to_string()),
        ("{board}", board.index().to_string()),
        ("{line}", board.lines()[0].to_string()),
        ("{grid}", board.to_string()),
        ("{noise}", noise.to_string()),
        ("{log}", game.ranking().wins().map(log).collect()),
    ];
    fields.iter().fold(format.to_owned(), |text, (field, value)| text.replace(field, value))
}

/// The status of each part. A solver prints only the parts that have a formula.
fn statuses(format: &str, formulas: [Option<Formula>; 2]) -> [String; 2] {
    let mut noise = Rng::with_seed(1);
    let checked = checked(Request::default(), &[], |handover| {
        let Ok(game) = handover.text.parse::<Game>() else { return prints("") };
        let printed = Part::BOTH.into_iter().zip(formulas).filter_map(|(part, formula)| {
            Some(output(format, &game, part, formula?, noise.u32(..50_000)))
        });
        prints(printed.collect::<String>())
    });
    ["1", "2"].map(|part| checked.json["parts"][part].as_str().unwrap().into())
}

fn any_format(random: &mut Rng) -> String {
    let pieces = [&PREAMBLES[..], &INTROS, &ANSWERS].map(|pieces| *random.choice(pieces).unwrap());
    pieces.concat() + "\n"
}

/// Set `FORMATS` to try more.
fn rounds(usual: usize) -> usize {
    std::env::var("FORMATS").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn no_right_solver_fails() {
    let mut random = Rng::with_seed(19);
    for _ in 0..rounds(60) {
        let format = any_format(&mut random);
        let formulas =
            *random.choice(&[[Some(RIGHT); 2], [Some(RIGHT), None], [None, Some(RIGHT)]]).unwrap();
        for (status, formula) in statuses(&format, formulas).iter().zip(formulas) {
            // Each of these formats is plain enough to deserve a verdict, too.
            assert!(
                status == "passed" || formula.is_none() && status == "not-printed",
                "{status}: {format:?}"
            );
        }
    }
}

#[test]
fn no_wrong_solver_passes() {
    let mut random = Rng::with_seed(20);
    let mut faults = Vec::new();
    for _ in 0..rounds(40) {
        let (format, wrong) = (any_format(&mut random), random.usize(..WRONG.len()));
        // Where a right score is logged, a sum or a count with no label looks just like working.
        let logs_right = format.contains("{log}") || format.contains("{right}");
        let is_announced =
            ["Part", "part", "Score", "answer", "result"].iter().any(|it| format.contains(it));
        let comes_first =
            !format.contains("[{s}") && !format.contains("{s} *") && !format.contains("==");
        if logs_right && LIKE_WORKING.contains(&wrong) && !(is_announced && comes_first) {
            continue;
        }
        let part = random.usize(..2);
        let mut formulas = [*random.choice(&[None, Some(RIGHT), Some(WRONG[wrong])]).unwrap(); 2];
        formulas[part] = Some(WRONG[wrong]);
        let statuses = statuses(&format, formulas);
        if statuses[part] == "passed" {
            faults.push(format!(
                "formula {wrong} passed part {} {statuses:?} in {format:?}",
                part + 1
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_count_that_runs_down_to_0_is_not_taken_for_the_answer() {
    let countdown = String::from_iter((0..=100).rev().map(|left| format!("{left}\n")));
    let format = format!("{{log}}{countdown}");
    assert_eq!(statuses(&format, [None, Some(RIGHT)]), ["passed", "passed"]);
    // This 0 comes after a 7, so it may be the program's answer.
    let format = format!("{{log}}{}0\n", "7\n".repeat(40));
    assert!(!statuses(&format, [None, Some(RIGHT)]).contains(&"passed".into()));
}
