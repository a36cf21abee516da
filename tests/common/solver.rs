//! A solver for the tests of `check`, written apart from the product's simulation.
//!
//! `bug=ID` plants a bug. `file=PATH` and `draws=PATH` say where the game is, if not on standard
//! input. `say=TEXT` is the output, in which `<1>` and `<2>` are the answers, `<log>` is every
//! win, and `<noise>` differs from run to run.

struct Card {
    numbers: Vec<i64>,
    marked: [bool; 25],
}

fn argument(name: &str) -> Option<String> {
    std::env::args().find_map(|word| Some(word.strip_prefix(name)?.strip_prefix('=')?.into()))
}

impl Card {
    fn mark(&mut self, draw: i64) {
        (0..25).for_each(|cell| self.marked[cell] |= self.numbers[cell] == draw);
    }

    fn wins(&self, bug: &str) -> bool {
        let full = |start: usize, step: usize| (0..5).all(|i| self.marked[start + i * step]);
        let stride = if bug == "row-stride" { 1 } else { 5 };
        let columns = if bug == "four-columns" { 4 } else { 5 };
        bug != "columns-only" && (0..5).any(|row| full(row * stride, 1))
            || bug != "rows-only" && (0..columns).any(|column| full(column, 5))
            || bug == "diagonals" && (full(0, 6) || full(4, 4))
    }

    fn score(&self, draw: i64, bug: &str) -> i64 {
        let counts = |&cell: &usize| match bug {
            "sum-of-marked" => self.marked[cell],
            "winning-number-unmarked" => !self.marked[cell] || self.numbers[cell] == draw,
            _ => !self.marked[cell],
        };
        let score = draw * (0..25).filter(counts).map(|cell| self.numbers[cell]).sum::<i64>();
        match bug {
            "overflow-u16" => score % 65536,
            "overflow-i16" => (score + 32768) % 65536 - 32768,
            _ => score,
        }
    }
}

fn play(draws: &[i64], mut cards: Vec<Card>, bug: &str) -> Vec<i64> {
    let mut scores = Vec::new();
    for (turn, &draw) in draws.iter().enumerate() {
        if !["stop-at-winner", "remove-while-iterating"].contains(&bug) {
            cards.iter_mut().for_each(|card| card.mark(draw));
        }
        if bug == "batches-of-five" && turn % 5 != 4 {
            continue;
        }
        let mut index = 0;
        while let Some(card) = cards.get_mut(index) {
            card.mark(draw);
            index += 1;
            if card.wins(bug) {
                scores.push(card.score(draw, bug));
                if bug != "winners-keep-playing" {
                    cards.remove(index - 1);
                }
                match bug {
                    "one-winner-per-draw" | "stop-at-winner" | "waits-for-all" => break,
                    "remove-while-iterating" | "remove-skips-check" | "winners-keep-playing" => {}
                    _ => index -= 1,
                }
            }
        }
        if bug == "last-scored-early" && cards.len() == 1 {
            scores.push(cards[0].score(draw, bug));
            break;
        }
    }
    if bug == "waits-for-all" && !cards.is_empty() {
        scores.truncate(1);
    }
    scores
}

fn main() {
    let bug = argument("bug").unwrap_or_default();
    let read = |path| std::fs::read_to_string(path).unwrap();
    let text =
        argument("file").map_or_else(|| std::io::read_to_string(std::io::stdin()).unwrap(), read);
    let text = argument("draws").map_or(String::new(), |path| read(path) + "\n") + &text;
    match &*bug {
        "needs-no-newline" if text.ends_with('\n') => panic!("an empty row"),
        "needs-single-spaces" if text.contains("  ") || !text.contains('\r') => {
            panic!("an empty cell")
        }
        "needs-lf" if text.contains('\r') => panic!("a carriage return"),
        _ => {}
    }
    let numbers = |text: &str| -> Vec<i64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    };
    let (draws, boards) = text.split_once('\n').unwrap();
    let card = |numbers: &[i64]| Card { numbers: numbers.into(), marked: [false; 25] };
    let mut cards: Vec<Card> = numbers(boards).chunks(25).map(card).collect();
    match &*bug {
        "last-board-dropped" => _ = cards.pop(),
        "zero-as-mark" => cards.iter_mut().for_each(|card| card.mark(0)),
        _ => {}
    }

    let scores = play(&numbers(draws), cards, &bug);
    if bug == "overflow-crash" {
        i16::try_from(scores[0]).unwrap();
    }
    let log: String = scores.iter().map(|score| format!("a board wins with {score}\n")).collect();
    let last = if scores.len() == 1 && bug == "waits-for-all" { None } else { scores.last() };
    let show = |score: Option<&i64>| score.map_or(String::new(), i64::to_string);
    let say = argument("say").unwrap_or("Part 1: <1>\nPart 2: <2>".into());
    let say = say.replace("<1>", &show(scores.first())).replace("<2>", &show(last));
    let say = say.replace("<log>", &log).replace("<noise>", &std::process::id().to_string());
    let (stdout, stderr) = say.split_once("<stderr>").unwrap_or((&say, ""));
    println!("{stdout}");
    eprintln!("{stderr}");
    std::process::exit(argument("exit").map_or(0, |code| code.parse().unwrap()));
}
