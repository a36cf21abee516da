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
    let mut add = |name: &str, write: fn(&str) -> String, solve| {
        let texts = games.iter().map(|game| write(game)).collect();
        all.push(Contestant { name: name.into(), texts, solve, nanoseconds: Vec::new() });
    };
    let solve =
        || -> Solver { Box::new(|text| scores(&squid_bingo::solve(text.as_bytes()).unwrap())) };
    add("solve", str::to_owned, solve());
    add("  no final newline", |game| game.trim_end().into(), solve());
    add("  with a BOM", |game| format!("\u{feff}{game}"), solve());
    add("  CRLF", |game| game.replace('\n', "\r\n"), solve());
    add("  single-spaced", |game| game.replace("  ", " ").replace("\n ", "\n"), solve());
    add("  a label on each board", |game| game.replace("\n\n", "\n\nBoard\n"), solve());
    for backend in Backend::available().into_iter().skip(1) {
        let options = Options::new().backend(backend);
        let solve = move |text: &str| scores(&options.solve(text.as_bytes()).unwrap());
        add(&format!("  backend {}", backend.name()), str::to_owned, Box::new(solve));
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
    println!("{GAMES} games of 100 boards, backend {}\n", Backend::default().name());
    println!("{:28} {:>12} {:>12}", "", "us a game", "times solve");
    let ours = contestants[0].median();
    for contestant in &mut contestants {
        let median = contestant.median();
        println!("{:28} {:12.3} {:12.2}", contestant.name, median / 1000.0, median / ours);
    }
}
