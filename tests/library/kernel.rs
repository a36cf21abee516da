//! The vector code against the portable reader: at every byte, every read boundary, any threads.

use crate::{MODEST, Pieces, assert_same, oracle, scores, solve_everywhere};
use squid_bingo::{Backend, Error, Game, Generator, Options, Size};

fn game(boards: u64) -> String {
    Generator::new(3).boards(boards).allow_ties(true).game().unwrap().to_string()
}

fn single_spaced(game: &str) -> String {
    game.replace("  ", " ").replace("\n ", "\n")
}

/// Each board under a label, in which `N` stands for its number.
fn labelled(game: &str, label: &str) -> String {
    let mut parts = game.split("\n\n");
    let draws = parts.next().unwrap().to_owned();
    let numbered = |index: u32| label.replace('N', &index.to_string());
    parts
        .zip(97..)
        .fold(draws, |text, (board, index)| text + "\n\n" + &numbered(index) + "\n" + board)
}

/// The two layouts that `padded` takes, and some that are taken as lookalikes.
fn layouts(game: &str) -> [String; 7] {
    let csv = single_spaced(game).replace(' ', ",").replace('\n', "\r\n");
    [
        game.into(),
        game.replace('\n', "\r\n"),
        single_spaced(game),
        csv,
        game.replace('\n', "\n\n"),
        game.replace("\n\n", "\n"),
        labelled(game, "Board N:"),
    ]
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
        // Every lane, the first board, and a last one without its newline.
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
    every_byte_value_agrees(&game(1), 250..292);
}

#[test]
fn numbers_of_any_length_are_read_among_lookalikes() {
    let mut random = fastrand::Rng::with_seed(1);
    for (digits, side) in (1..=10).flat_map(|digits| [(digits, 5), (digits, 7)]) {
        // Longer numbers come in as the game goes on, so that each stencil in turn is outgrown.
        let length = |index: u32| 10u64.pow(1 + index * digits / 90).min(u32::MAX.into());
        let numbers: Vec<_> = (0..90).map(|index| random.u64(..length(index)) as u32).collect();
        let cells = (0..200 * side * side)
            .map(|cell| numbers[random.usize(..=cell / side / side * 89 / 199)]);
        let (cells, mut draws) = (cells.collect(), numbers.clone());
        random.shuffle(&mut draws);
        let game = Game::new(draws, Size::new(side, side).unwrap(), cells).unwrap();
        for backend in Backend::available() {
            let read = Options::new().backend(backend).read_game(game.to_string().as_bytes());
            assert_eq!(read.unwrap(), game, "{digits} digits, {backend:?}");
        }
        let outcome = solve_everywhere(&Options::new(), game.to_string().as_bytes()).unwrap();
        assert_eq!(&outcome, game.outcome());
    }
}

#[test]
fn any_byte_in_an_aligned_board_gives_the_portable_result() {
    for (side, numbers) in [(2, 1_000), (3, 9_000), (2, 900_000)] {
        let generator = Generator::new(1).boards(20).size(Size::new(side, side).unwrap());
        let game = generator.numbers(numbers).allow_ties(true).game().unwrap();
        // Few draws keep the text short. Every number still counts, in the sum of the last winner.
        let cells = Vec::from_iter(game.boards().flat_map(|board| board.numbers()).copied());
        let draws = game.board(5).unwrap().numbers()[..side].to_vec();
        let text = Game::new(draws, game.outcome().size(), cells).unwrap().to_string();
        let mut breaks = text.match_indices("\n\n").map(|(place, _)| place).skip(4);
        every_byte_value_agrees(&text, breaks.next().unwrap()..breaks.next().unwrap() + 2);
    }
}

#[test]
fn wide_boards_of_any_shape_win_on_the_portable_turn() {
    for (rows, columns) in [(6, 6), (15, 15), (16, 16), (3, 17), (40, 7), (33, 33), (1, 48)] {
        let size = Size::new(rows, columns).unwrap();
        let game = Generator::new(2).boards(12).size(size).allow_ties(true).game().unwrap();
        let cells = Vec::from_iter(game.boards().flat_map(|board| board.numbers()).copied());
        // With fewer draws, some boards never win.
        for draws in
            [game.draws(), &game.draws()[..game.outcome().first().unwrap().turn() as usize]]
        {
            let game = Game::new(draws.into(), size, cells.clone()).unwrap();
            for text in [game.to_string(), game.to_string().replace('\n', "\r\n")] {
                let rank = |backend| {
                    Options::new().size(size).backend(backend).rank(text.as_bytes()).unwrap()
                };
                let portable = rank(Backend::PORTABLE);
                assert!(
                    Backend::available().into_iter().all(|it| rank(it).wins().eq(portable.wins())),
                    "{size}"
                );
                assert_eq!(
                    &solve_everywhere(&Options::new().size(size), text.as_bytes()).unwrap(),
                    game.outcome()
                );
            }
        }
    }
}

#[test]
fn spaces_that_change_what_a_label_is_are_noticed() {
    let long = format!("Board{}1", " ".repeat(4096));
    let changes = [
        ("Board 1", &*long),
        ("pleaselogin", "please log in"),
        ("a1b1c1d1", "a 1 b 1 c 1 d 1"),
        ("- 1", "-1"),
        (". . .", "..."),
    ];
    for (label, changed) in changes {
        let text = game(9).replace("\n\n", &format!("\n\n{label}\n"));
        let labels = solve_everywhere(&Options::new(), text.as_bytes()).unwrap().labels();
        assert_eq!(labels.unwrap().count, 9);
        let (before, after) = text.rsplit_once(label).unwrap();
        let text = format!("{before}{changed}{after}");
        assert!(solve_everywhere(&Options::new(), text.as_bytes()).is_err(), "{label}");
    }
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
fn the_file_may_end_at_any_byte() {
    for text in layouts(&game(7)) {
        for cut in 1..text.len() {
            _ = solve_everywhere(&Options::new(), &text.as_bytes()[..cut]);
        }
    }
}

#[test]
fn the_first_read_may_end_at_any_byte_of_the_draws_or_the_first_board() {
    let [puzzle, _, _, csv, ..] = layouts(&game(7));
    for text in [puzzle, csv] {
        let whole = Options::new().backend(Backend::PORTABLE).solve(text.as_bytes());
        for cut in 1..400 {
            let padded = " ".repeat(MODEST - cut) + &text;
            let streamed = squid_bingo::solve_reader(padded.as_bytes());
            assert_same(&streamed, &whole, &format!("cut at {cut}"));
        }
    }
}

#[test]
fn a_later_read_may_end_at_any_byte_of_a_board() {
    let mut random = fastrand::Rng::with_seed(1);
    for text in layouts(&game(20_000)) {
        let whole = Options::new().backend(Backend::PORTABLE).rank(text.as_bytes()).unwrap();
        // These are thousands of reads, and a board has under 100 bytes.
        let streamed = Options::new().rank(Pieces(text.as_bytes(), || random.usize(1..600)));
        assert!(streamed.unwrap().wins().eq(whole.wins()));
        let streamed = squid_bingo::solve_reader(Pieces(text.as_bytes(), || random.usize(1..600)));
        assert_same(&streamed, &squid_bingo::solve(text.as_bytes()), "streamed");
    }
}

#[test]
fn a_large_input_gives_one_result_and_one_first_error_however_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let [puzzle, _, _, csv, double_spaced, unbroken, _] = layouts(&game(90_000));
    for text in [puzzle, csv, double_spaced, unbroken, labelled(&game(60_000), "Board")] {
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
