//! The rules of the game, on every way of playing it.

use crate::games::{random_game, random_size, site_layout};
use crate::{EXAMPLE, as_oracle, scores, solve_everywhere};
use fastrand::Rng;
use squid_bingo::{ErrorKind, Game, Line, Options, Part, Size, Warning};

#[test]
fn the_example_has_its_published_answers() {
    let outcome = squid_bingo::solve_reader(EXAMPLE.as_bytes()).unwrap();
    assert_eq!(scores(&outcome), [4512, 1924]);
    assert_eq!(outcome.winner(Part::One).unwrap().lines(), [Line::Row(1)]);
    assert_eq!(outcome.winner(Part::Two).unwrap().lines(), [Line::Column(3)]);
}

#[test]
fn solving_ranking_and_playing_agree_with_the_oracle() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let size = random_size(rng);
        let diagonals = size.rows() == size.columns() && rng.bool();
        let model = random_game(rng, size);
        let (text, wins) = (site_layout(&model), model.wins(diagonals));
        let options = Options::new().size(size).diagonals(diagonals);

        let outcome = solve_everywhere(&options, text.as_bytes()).unwrap();
        let on_turn = |turn| wins.iter().filter(|win| win.turn == turn).count() as u64;
        for (part, win) in [(Part::One, wins.first()), (Part::Two, wins.last())] {
            let found = outcome.winner(part).and_then(|board| board.win());
            assert_eq!(found.map(as_oracle).as_ref(), win, "seed {seed}");
            assert_eq!(
                outcome.tied(part),
                win.map_or(0, |win| on_turn(win.turn) - 1),
                "seed {seed}"
            );
        }
        let never: Vec<u64> =
            (1..=outcome.boards()).filter(|&b| wins.iter().all(|w| w.board != b)).collect();
        assert_eq!(outcome.never_win(), never.len() as u64, "seed {seed}");

        for top in [u64::MAX, rng.u64(..12)] {
            let ranking = options.rank_top(text.as_bytes(), top).unwrap();
            let listed = top as usize;
            assert!(
                ranking.wins().map(as_oracle).eq(wins.iter().copied().take(listed)),
                "seed {seed}"
            );
            let room = listed.saturating_sub(wins.len());
            assert!(ranking.never_winners().eq(never.iter().copied().take(room)), "seed {seed}");
            assert!(
                ranking.wins().all(|win| ranking.tied(win) == on_turn(win.turn()) - 1),
                "seed {seed}"
            );
            assert_eq!(ranking.outcome(), &outcome, "seed {seed}");
        }

        let game = options.read_game(text.as_bytes()).unwrap();
        let mut play = game.play();
        let played: Vec<_> =
            model.draws.iter().flat_map(|&number| play.mark(number).to_vec()).collect();
        assert!(played.iter().copied().map(as_oracle).eq(wins), "seed {seed}");
        assert!(game.ranking().wins().eq(played), "seed {seed}");
    }
}

#[test]
fn a_board_shows_its_marks_at_any_turn() {
    let game: Game = EXAMPLE.parse().unwrap();
    let board = game.board(3).unwrap();
    assert!(board.to_string().starts_with("[14][21][17][24][ 4]\n 10  16  15 [ 9] 19 \n"));
    assert_eq!(board.cells().iter().filter(|cell| cell.on_line).count(), 5);
    assert_eq!((board.after(11).win(), board.after(11).lines()), (None, vec![]));
    assert_eq!((board.after(0).unmarked_sum(), board.after(0).score()), (325, 0));
    assert_eq!((board.after(99).turn(), board.after(99).win()), (27, board.win()));
    assert!(game.board(0).is_none() && game.board(4).is_none() && game.board(u64::MAX).is_none());
}

#[test]
fn impossible_games_are_refused() {
    let kind = |draws, cells| Game::new(draws, Size::PUZZLE, cells).unwrap_err().kind();
    assert_eq!(kind(vec![], vec![0; 25]), ErrorKind::NoDraws);
    assert_eq!(kind(vec![1], vec![0; 24]), ErrorKind::BoardLength);
    let oblong = Options::new().size(Size::new(1, 2).unwrap()).diagonals(true);
    assert_eq!(oblong.solve(b"1\n1 2").unwrap_err().kind(), ErrorKind::Impossible);
    assert_eq!(Size::new(usize::MAX, 2).unwrap_err().kind(), ErrorKind::Limit);
    let read =
        |most| Options::new().read_game_up_to(EXAMPLE.as_bytes(), most).map_err(|e| e.kind());
    assert_eq!((read(75).is_ok(), read(74)), (true, Err(ErrorKind::TooManyBoards)));
}

#[test]
fn likely_accidents_get_warnings() {
    let warnings =
        |text: &str| solve_everywhere(&Options::new(), text.as_bytes()).unwrap().warnings();
    assert_eq!(warnings(EXAMPLE), []);
    assert_eq!(warnings(EXAMPLE.trim_end()), []);
    let repeated = warnings(&format!("4,{EXAMPLE}"));
    assert!(matches!(repeated[..], [Warning::RepeatedDraw { number: 4, turn: 3, .. }]));
    let twice = warnings(&EXAMPLE.replace("22 13", "13 13"));
    assert!(matches!(twice[..], [Warning::RepeatedOnBoard { number: 13, board: 1, .. }]));
    let undrawn = warnings(&EXAMPLE.replace(",26,", ","));
    assert!(matches!(undrawn[..], [Warning::NeverDrawn { number: 26, board: 3, .. }]));
    let header = warnings(&EXAMPLE.replace("22 13 17 11  0", "0 1 2 3 4"));
    assert_eq!(header[0], Warning::CountingRow);
    let cut = EXAMPLE.replace(" 3  7\n", " 3 1");
    assert_eq!(warnings(&cut), [Warning::NarrowLastRow]);
    assert_eq!(warnings(&cut.replace("  ", " ")), []);
}
