//! The time that explaining a wrong program takes, on 100 boards: `cargo bench --bench debugging`.
//!
//! Nothing known fits the answers, so every combination of mistakes is tried.

use squid_bingo::debug::{Check, diagnose, diagnose_both, telling_game};
use squid_bingo::{Game, Generator, Part};
use std::convert::Infallible;
use std::time::Instant;

const SEEDS: u64 = 9;
/// A prime above any score.
const NO_SCORE: i128 = 999_983;

/// Each game counts with its best time of `tries`, which a busy machine spoils least.
fn measure(name: &str, tries: usize, work: impl Fn(u64, &Game)) {
    let time = |seed| {
        let game = Generator::new(seed).game().unwrap();
        let once = |_| {
            let start = Instant::now();
            work(seed, &game);
            start.elapsed().as_secs_f64() * 1000.0
        };
        (0..tries).map(once).fold(f64::INFINITY, f64::min)
    };
    let mut times: Vec<_> = (0..SEEDS).map(time).collect();
    times.sort_by(f64::total_cmp);
    let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{name:<28} {median:>8.1} {most:>8.1}");
}

fn main() {
    println!("{:<28} {:>8} {:>8}", "ms", "median", "most");
    measure("diagnose, one answer", 9, |_, game| {
        assert!(diagnose(game, Part::Two, NO_SCORE).unwrap().causes.is_empty());
    });
    measure("diagnose, both answers", 9, |_, game| {
        let right = game.outcome().score(Part::One).unwrap() as i128;
        assert!(diagnose_both(game, [right, NO_SCORE]).unwrap().causes.is_empty());
    });
    measure("check, an unknown mistake", 1, |seed, _| {
        let too_high = |game: &Game, part| {
            Ok::<_, Infallible>(game.outcome().score(part).map(|score| score as i128 + 1))
        };
        let Ok(failure) = Check::new(seed).run(too_high);
        assert!(failure.unwrap().patterns[0].id() == "no-score");
    });
    measure("a telling game", 1, |seed, _| {
        assert!(diagnose_both(&telling_game(seed), [1, 1]).unwrap().telling);
    });
}
