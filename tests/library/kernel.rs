//! The vector code against the portable reader: at every byte, every read boundary, any threads.

use crate::{MODEST, Pieces, assert_same, oracle, scores, solve_everywhere};
use squid_bingo::{Backend, Error, Generator, Options};

fn game(boards: u64) -> String {
    Generator::new(3).boards(boards).allow_ties(true).game().unwrap().to_string()
}

/// The layouts that the kernel takes, and some that the tokenizer's fast lane takes.
fn layouts(game: &str) -> [String; 5] {
    let single_spaced = game.replace("  ", " ").replace("\n ", "\n");
    let csv = single_spaced.replace(' ', ",").replace('\n', "\r\n");
    [game.into(), game.replace('\n', "\r\n"), single_spaced, csv, game.replace('\n', "\n\n")]
}

#[test]
fn this_processor_has_a_vector_backend_to_test() {
    let available = Backend::available();
    println!("backends tested: {available:?}");
    assert_eq!(available.len() > 1, cfg!(any(target_arch = "x86_64", target_arch = "aarch64")));
}

fn every_byte_value_agrees(text: &str, places: std::ops::Range<usize>) {
    let mut text = text.as_bytes().to_vec();
    for place in places {
        let original = text[place];
        for byte in 0..=u8::MAX {
            text[place] = byte;
            _ = solve_everywhere(&Options::new(), &text);
        }
        text[place] = original;
    }
}

#[test]
fn any_byte_at_any_place_in_a_board_gives_the_portable_result() {
    for text in &layouts(&game(6))[..2] {
        // All four lanes, the first board, and a last one without its newline.
        let text = text.trim_end();
        every_byte_value_agrees(text, text.find('\n').unwrap() - 8..text.len());
    }
}

#[test]
fn any_byte_in_the_draws_or_a_lookalike_gives_the_portable_result() {
    for text in &layouts(&game(6))[2..] {
        every_byte_value_agrees(text, text.len() - 200..text.len() - 100);
    }
    every_byte_value_agrees(&game(1), 0..70);
}

#[test]
fn every_number_in_every_cell_decides_as_in_the_oracle() {
    let text = Generator::new(5).boards(3000).allow_ties(true).game().unwrap().to_string();
    let model = oracle::Game::parse(&text);
    for backend in Backend::available() {
        for diagonals in [false, true] {
            let options = Options::new().backend(backend).diagonals(diagonals);
            let ranking = options.rank(text.as_bytes()).unwrap();
            assert!(ranking.wins().map(crate::as_oracle).eq(model.wins(diagonals)), "{backend:?}");
        }
    }
}

#[test]
fn any_number_of_boards_with_any_ending_gives_the_oracles_answers() {
    for boards in (1..70).chain(250..262).chain([513]) {
        let text = game(boards);
        let answers = oracle::Game::parse(&text).answers();
        for text in layouts(&text) {
            for text in [&text, text.trim_end()] {
                let outcome = solve_everywhere(&Options::new(), text.as_bytes()).unwrap();
                assert_eq!((scores(&outcome), outcome.boards()), (answers, boards));
            }
        }
    }
}

#[test]
fn turns_too_late_for_a_byte_are_still_exact() {
    for repeats in 150..260 {
        let text = "100,".repeat(repeats) + &game(9);
        let outcome = solve_everywhere(&Options::new(), text.as_bytes()).unwrap();
        assert_eq!(scores(&outcome), oracle::Game::parse(&text).answers());
    }
}

#[test]
fn a_read_or_the_file_may_end_at_any_byte() {
    for text in layouts(&game(7)) {
        let whole = Options::new().backend(Backend::PORTABLE).solve(text.as_bytes());
        for cut in 1..text.len() {
            let padded = " ".repeat(MODEST - cut) + &text;
            assert_same(
                &squid_bingo::solve_reader(padded.as_bytes()),
                &whole,
                &format!("cut at {cut}"),
            );
            _ = solve_everywhere(&Options::new(), &text.as_bytes()[..cut]);
        }
    }
}

#[test]
fn a_large_input_gives_one_result_and_one_first_error_however_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let [puzzle, _, _, csv, double_spaced] = layouts(&game(90_000));
    for text in [puzzle, csv, double_spaced] {
        let mut damaged = text.clone().into_bytes();
        let places =
            [text.len() / 2, text.len() - 999].map(|from| from + text[from..].find('7').unwrap());
        places.iter().for_each(|&place| damaged[place] = b'x');

        for (bytes, place) in [(text.as_bytes(), None), (&damaged, Some(places[0]))] {
            let in_order = Options::new().threads(1).backend(Backend::PORTABLE).solve(bytes);
            let line = place.map(|place| text[..place].matches('\n').count() as u64 + 1);
            assert_eq!(in_order.as_ref().err().and_then(|error| error.line()), line);

            std::fs::write(&file, bytes).unwrap();
            for threads in [1, 2, 7] {
                let options = Options::new().threads(threads);
                assert_same(&options.solve(bytes), &in_order, "from memory");
                let place = |error: &Error| (error.kind(), error.line(), error.column());
                let from_file = options.solve_path(&file);
                assert_eq!(from_file.as_ref().map_err(place), in_order.as_ref().map_err(place));
            }
            assert_same(
                &squid_bingo::solve_reader(Pieces(bytes, || 65_521)),
                &in_order,
                "streamed",
            );
            let wide: Vec<u8> =
                [0xFF, 0xFE].into_iter().chain(bytes.iter().flat_map(|&b| [b, 0])).collect();
            assert_same(&squid_bingo::solve(&wide), &in_order, "as UTF-16");
        }
    }
}
