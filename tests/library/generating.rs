//! Generated games keep their guarantees, and a seed keeps its game.

use crate::oracle;
use squid_bingo::{ErrorKind, Generator, Size};
use std::collections::HashSet;

fn text(generator: &Generator) -> String {
    let mut text = Vec::new();
    generator.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Returns the turns of the first and last win, and the most boards that share a number.
#[track_caller]
pub fn assert_guarantees(game: &oracle::Game) -> (u32, u32, usize) {
    let mut sorted = game.draws.clone();
    sorted.sort_unstable();
    assert!(sorted.into_iter().eq(0..game.draws.len() as u32));
    let mut sharing = vec![0; game.draws.len()];
    for board in game.boards.iter().map(|board| board.concat()) {
        assert_eq!(HashSet::<&u32>::from_iter(&board).len(), board.len());
        board.iter().for_each(|&number| sharing[number as usize] += 1);
    }
    let wins = game.wins(false);
    assert_eq!(wins.len(), game.boards.len());
    let turns = [wins[0].turn, wins[wins.len() - 1].turn];
    for turn in turns {
        assert_eq!(wins.iter().filter(|win| win.turn == turn).count(), 1);
        assert_ne!(game.draws[turn as usize - 1], 0);
    }
    (turns[0], turns[1], sharing.into_iter().max().unwrap())
}

#[test]
fn a_default_game_is_like_a_real_input() {
    for seed in 0..300 {
        let text = text(&Generator::new(seed));
        let (first, last, sharing) = assert_guarantees(&oracle::Game::parse(&text));
        assert!((12..=34).contains(&first) && (80..=92).contains(&last) && sharing <= 40);
        assert_eq!(text.len(), 7890);
    }
}

#[test]
fn every_small_request_is_met_or_refused() {
    let mut refused = Vec::new();
    for (rows, columns) in (1..5).flat_map(|rows| (1..5).map(move |columns| (rows, columns))) {
        for (spare, boards) in (0..4).flat_map(|spare| [1, 2, 3, 50].map(|boards| (spare, boards)))
        {
            let size = Size::new(rows, columns).unwrap();
            let numbers = size.cells() as u32 + spare;
            for seed in 0..5 {
                let generator = Generator::new(seed).size(size).numbers(numbers).boards(boards);
                match generator.game() {
                    Ok(game) => {
                        assert_eq!(game.to_string(), text(&generator));
                        assert_guarantees(&oracle::Game::parse(&game.to_string()));
                    }
                    Err(_) => refused.push((size.to_string(), spare, boards)),
                }
            }
        }
    }
    // Only boards of one row or column, and 2x2 on four numbers, have too few turns to win on.
    assert!(
        refused.iter().all(|(size, spare, _)| size.contains('1') && *spare < 2 || size == "2x2")
    );
    assert!(refused.contains(&("2x2".into(), 0, 3)) && !refused.contains(&("2x2".into(), 0, 2)));
}

#[test]
fn many_boards_still_have_one_first_and_one_last() {
    assert_guarantees(&oracle::Game::parse(&text(&Generator::new(1).boards(20_000))));
}

#[test]
fn impossible_requests_write_nothing() {
    let new = || Generator::new(1);
    for generator in [new().boards(0), new().numbers(24), new().numbers(u32::MAX)] {
        let mut written = Vec::new();
        assert!(generator.write(&mut written).is_err() && written.is_empty());
    }
    assert_eq!(new().boards(u64::MAX).game().unwrap_err().kind(), ErrorKind::Limit);
}

/// These values are a promise to users. If this fails, mend the generator, not the test.
#[test]
fn a_seed_gives_the_same_bytes_for_ever() {
    let fnv = |generator: Generator| {
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        text(&generator).bytes().fold(0xcbf2_9ce4_8422_2325, step)
    };
    let hashes = [
        Generator::new(1),
        Generator::new(u64::MAX).boards(1000),
        Generator::new(2).allow_ties(true),
        Generator::new(3).size(Size::new(3, 7).unwrap()).numbers(1000).boards(5),
        Generator::new(4).size(Size::new(1, 30).unwrap()).numbers(32),
    ]
    .map(fnv);
    assert_eq!(
        hashes,
        [
            7063720760438719509,
            15594369284100209151,
            347300873832106842,
            7818055070058340010,
            14415822394839388094
        ]
    );
}
