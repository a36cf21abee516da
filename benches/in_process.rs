//! From bytes in memory to both answers: `cargo bench --features bench-peer`.
//!
//! Games take turns, because a branch predictor learns a single one. So do the contestants, so
//! that a busy moment costs them all alike. Every answer is checked against the oracle's.

#[path = "../tests/common/oracle.rs"]
mod oracle;

use squid_bingo::{Backend, Generator, Options, Outcome};
use std::hint::black_box;
use std::time::{Duration, Instant};

const GAMES: u64 = 64;
const ROUNDS: usize = 41;
const SLICE: Duration = Duration::from_millis(10);

type Solver = Box<dyn Fn(&str) -> [u128; 2]>;
type Layout = fn(&str) -> String;

const LAYOUTS: [(&str, Layout); 7] = [
    ("the puzzle's layout", str::to_owned),
    ("no final newline", |game| game.trim_end().into()),
    ("with a BOM", |game| format!("\u{feff}{game}")),
    ("CRLF", |game| game.replace('\n', "\r\n")),
    ("single-spaced", single_spaced),
    ("CSV", |game| single_spaced(game).replace(' ', ",")),
    ("a label on each board", |game| game.replace("\n\n", "\n\nBoard\n")),
];

fn single_spaced(game: &str) -> String {
    game.replace("  ", " ").replace("\n ", "\n")
}

struct Contestant {
    name: String,
    texts: Vec<String>,
    solve: Solver,
    nanoseconds: Vec<f64>,
}

impl Contestant {
    fn time(&mut self, answers: &[[u128; 2]]) {
        let (start, mut games) = (Instant::now(), 0);
        while start.elapsed() < SLICE {
            for (text, answers) in self.texts.iter().zip(answers) {
                assert_eq!((self.solve)(black_box(text)), *answers, "{}", self.name);
            }
            games += self.texts.len();
        }
        self.nanoseconds.push(start.elapsed().as_nanos() as f64 / games as f64);
    }

    fn median(&mut self) -> f64 {
        self.nanoseconds.sort_by(f64::total_cmp);
        self.nanoseconds[self.nanoseconds.len() / 2]
    }
}

fn scores(outcome: &Outcome) -> [u128; 2] {
    [outcome.first().unwrap().score(), outcome.last().unwrap().score()]
}

fn contestants(games: &[String]) -> Vec<Contestant> {
    let mut all = Vec::new();
    let mut add = |name: &str, write: Layout, solve: Solver| {
        let texts = games.iter().map(|game| write(game)).collect();
        all.push(Contestant { name: name.into(), texts, solve, nanoseconds: Vec::new() });
    };
    for backend in Backend::available() {
        for (layout, write) in LAYOUTS {
            let options = Options::new().backend(backend);
            let solve = move |text: &str| scores(&options.solve(text.as_bytes()).unwrap());
            add(&format!("{}, {layout}", backend.name()), write, Box::new(solve));
        }
    }
    #[cfg(feature = "bench-peer")]
    add(
        "the crate advent-of-code",
        |game| game.trim_end().into(),
        Box::new(|text| {
            [1, 2].map(|part| advent_of_code::solve(2021, 4, part, text).unwrap().parse().unwrap())
        }),
    );
    all
}

fn main() {
    let games: Vec<_> =
        (0..GAMES).map(|seed| Generator::new(seed).game().unwrap().to_string()).collect();
    let answers: Vec<_> = games.iter().map(|game| oracle::Game::parse(game).answers()).collect();
    let mut contestants = contestants(&games);
    for _ in 0..ROUNDS {
        contestants.iter_mut().for_each(|contestant| contestant.time(&answers));
    }
    println!("{GAMES} games of 100 boards\n");
    println!("{:32} {:>12} {:>12}", "", "us a game", "times first");
    let ours = contestants[0].median();
    for contestant in &mut contestants {
        let median = contestant.median();
        println!("{:32} {:12.3} {:12.2}", contestant.name, median / 1000.0, median / ours);
    }
}
