//! What the check says of a solver whose fault is no known mistake.

use crate::debugging::{assert_named, check, right, with_bugs};
use crate::diagnosing::ids;
use squid_bingo::debug::Check;
use squid_bingo::{Board, Game, Line, Part};
use std::collections::HashSet;
use std::convert::Infallible;

#[test]
fn a_crash_on_some_games_is_described_beside_the_mistake() {
    let solver = |game: &Game, part| {
        let last_number = game.boards().last()?.numbers()[24];
        with_bugs(&["rows-only"], game, part).filter(|_| last_number >= 10)
    };
    let failure = check(Check::new(1).part(Part::One), solver).unwrap();
    assert_named(&failure, &["rows-only"]);
    assert!(failure.mistakes.is_empty(), "it does not explain everything");
    assert!(failure.to_string().contains("one-digit numbers at the two ends"), "{failure}");
}

#[test]
fn what_stops_part_1_is_not_laid_to_part_2() {
    let solver = |game: &Game, part| {
        right(game, part).filter(|_| game.outcome().first().unwrap().board() > 1)
    };
    let text = check(Check::new(1), solver).unwrap().to_string();
    assert!(text.contains("the file's first board wins first"), "{text}");
    assert!(
        text.contains("where part 1 has none either")
            && text.matches("It failed every game").count() == 2,
        "{text}"
    );
}

#[test]
fn a_wrong_multiplier_is_worked_out() {
    let solver = |game: &Game, part| {
        let sum = game.outcome().winner(part)?.unmarked_sum();
        Some(i128::from(sum) * i128::from(game.draws()[0]))
    };
    let failure = check(Check::new(1), solver).unwrap();
    let sentence = format!("so the program may multiply by {}.", failure.game.draws()[0]);
    assert!(failure.to_string().contains(&sentence), "{failure}");
}

#[test]
fn no_pair_of_mistakes_is_guessed_from_an_answer_of_0() {
    let failure = check(Check::new(1), |_, _| Some(0)).unwrap();
    assert!(!failure.causes.is_empty() && !failure.to_string().contains("Perhaps"), "{failure}");
}

#[test]
fn no_story_is_told_of_a_solver_that_always_scores_0() {
    let failure = check(Check::new(1), |game, part| {
        right(game, part).filter(|_| part == Part::One).or(Some(0))
    });
    let failure = failure.unwrap();
    assert_eq!(ids(&failure.causes), ["winners-keep-playing", "winner-marked-afterwards"]);
    let text = failure.to_string();
    assert!(!text.contains("Where") && !text.contains("Mistake"), "{text}");
    assert!(text.contains("It answers 0 on every game") && failure.scored.is_none(), "{text}");
}

#[test]
fn a_solver_without_answers_gets_a_small_game_soon_and_no_cause() {
    let mut runs = 0;
    let Ok(failure) = Check::new(1).part(Part::Two).run(|_, _| {
        runs += 1;
        Ok::<_, Infallible>(None)
    });
    let failure = failure.unwrap();
    assert!(failure.causes.is_empty() && failure.game.outcome().boards() == 2, "{failure}");
    assert!(runs <= 61, "{runs} runs");
}

#[test]
fn a_stray_part_2_after_a_right_part_1_points_to_what_is_left_behind() {
    let solver = |game: &Game, part| Some(right(game, part)? + 10_007 * part as i128);
    let text = check(Check::new(1), solver).unwrap().to_string();
    assert!(text.contains("read the input again"), "{text}");
    let text = check(Check::new(1).part(Part::Two), solver).unwrap().to_string();
    assert!(text.contains("no board's score") && !text.contains("input again"), "{text}");
}

#[test]
fn a_part_2_that_fits_no_description_points_to_what_is_left_behind() {
    // Part 2 scores a board that has won, on a turn that varies from game to game.
    let solver = |game: &Game, part| match part {
        Part::One => right(game, part),
        Part::Two => {
            let board = game.board(1 + u64::from(game.draws()[0]) % game.outcome().boards())?;
            Some(board.after(board.winning_turn()? + game.draws()[1] % 9).score().cast_signed())
        }
    };
    let text = check(Check::new(1), solver).unwrap().to_string();
    assert!(text.contains("and only then goes wrong"), "{text}");
}

#[test]
fn an_unknown_mistake_is_described() {
    fn winner(game: &Game, part: Part) -> Board<'_> {
        game.outcome().winner(part).unwrap()
    }
    type Solver = fn(&Game, Part) -> Option<i128>;
    let solvers: [(Solver, &str); 8] = [
        (|game, part| Some(2 * right(game, part)?), "are exactly 2 times the right ones."),
        (
            |game, part| {
                Some(winner(game, part).after(winner(game, part).turn() - 1).score() as i128)
            },
            "equal the score of the right board, before it has won.",
        ),
        (
            |game, _| Some(game.ranking().wins().nth(2)?.score() as i128),
            "equal the winning score of another board.",
        ),
        (
            |game, part| {
                let (win, corner) = (winner(game, part).win()?, winner(game, part).cells()[24]);
                let lost =
                    if corner.marked_on.is_none() { corner.number * win.number() } else { 0 };
                Some(win.score() as i128 - i128::from(lost))
            },
            "equal the winning draw multiplied by a sum that is too small.",
        ),
        (
            |game, part| {
                Some(i128::from(winner(game, part).unmarked_sum()) * i128::from(game.draws()[2]))
            },
            "equal the right unmarked sum times a wrong number.",
        ),
        (|game, part| right(game, Part::BOTH[1 - part as usize]), "Its two answers are swapped"),
        (
            |game, part| Some(game.board(2)?.after(winner(game, part).turn()).score() as i128),
            "equal the score of board 2 on the right turn.",
        ),
        (
            |game, part| right(game, part).filter(|_| winner(game, part).lines().len() == 1),
            "given in which each winner completes a row and a column at once.",
        ),
    ];
    for (solver, description) in solvers {
        let failure = check(Check::new(1), solver).unwrap();
        let text = failure.to_string();
        assert!(failure.causes.is_empty() && text.contains(description), "{text}");
        assert!(!text.contains("and that also"), "one fault is told as several: {text}");
        if let Some(scored) = failure.scored {
            let board = failure.game.board(scored.board).unwrap().after(scored.turn);
            assert_eq!(Some(board.score() as i128), failure.got);
        }
    }
}

#[test]
fn a_fault_that_is_not_listed_does_not_hide_the_others() {
    let spoiled_at_times = |game: &Game, part| {
        Some(with_bugs(&["last-scored-early"], game, part)? + i128::from(game.draws()[0] < 15))
    };
    let failure = check(Check::new(1).part(Part::Two), spoiled_at_times).unwrap();
    assert_eq!(failure.patterns[0].id(), "likeness", "{failure}");
    assert!(failure.to_string().contains("(last-scored-early)."), "{failure}");
}

#[test]
fn a_solver_that_takes_a_score_of_0_for_no_win_is_caught() {
    let solver = |game: &Game, _| {
        let seen = game.boards().map(|it| it.after(it.turn() + u32::from(it.score() == 0)));
        Some(seen.max_by_key(|board| board.turn())?.score() as i128)
    };
    let failure = check(Check::new(1).part(Part::Two), solver).unwrap();
    assert_named(&failure, &["win-on-zero-overlooked"]);
}

#[test]
fn a_board_whose_score_is_given_by_coincidence_is_not_shown() {
    for seed in 0..6 {
        let times_24 =
            |game: &Game, part| Some(i128::from(game.outcome().winner(part)?.unmarked_sum()) * 24);
        assert_eq!(check(Check::new(seed).part(Part::One), times_24).unwrap().scored, None);
    }
}

#[test]
fn a_fault_that_one_kind_of_game_shows_is_blamed_on_that_kind_alone() {
    let fails_early = |game: &Game, part| {
        right(game, part).filter(|_| game.outcome().first().unwrap().turn() > 5)
    };
    let failure = check(Check::new(1).part(Part::One), fails_early).unwrap();
    let occasions = failure.patterns.iter().filter(|it| it.id() == "occasion");
    let occasions: Vec<_> = occasions.map(ToString::to_string).collect();
    assert!(occasions.len() == 1 && occasions[0].contains("the earliest"), "{failure}");
}

#[test]
fn a_fault_in_the_columns_alone_is_blamed_on_them_and_called_late() {
    // It sees a full column two or three draws late, which no model does.
    let solver = |game: &Game, _| {
        let seen = game.boards().map(|board| match board.lines()[..] {
            [Line::Column(number)] => board.after(board.turn() + 2 + number as u32 % 2),
            _ => board,
        });
        Some(seen.min_by_key(|board| board.turn())?.score() as i128)
    };
    let text = check(Check::new(1).part(Part::One), solver).unwrap().to_string();
    assert!(text.contains("only where a column wins"), "{text}");
    assert!(text.contains("after further draws"), "{text}");
}

#[test]
fn scores_from_long_after_the_win_are_called_late() {
    let solver = |game: &Game, part| {
        let winner = game.outcome().winner(part)?;
        Some(winner.after(winner.turn() + 9).score() as i128)
    };
    let text = check(Check::new(1).part(Part::One), solver).unwrap().to_string();
    assert!(text.contains("from a later turn than the right one"), "{text}");
}

#[test]
fn scores_of_boards_without_a_full_line_are_called_that() {
    let solver = |game: &Game, part| {
        let turn = game.outcome().winner(part)?.turn() / 2;
        Some(game.board(2)?.after(turn).score() as i128)
    };
    let text = check(Check::new(1).part(Part::One), solver).unwrap().to_string();
    assert!(text.contains("a board that has no full line yet"), "{text}");
}

#[test]
fn nothing_is_read_into_noise() {
    let noise = |game: &Game, part| {
        let mut random = fastrand::Rng::with_seed(right(game, part)? as u64);
        Some(random.i128(1..100) * random.i128(200..1000))
    };
    let failure = check(Check::new(1), noise).unwrap();
    assert!(
        failure.causes.is_empty() && failure.patterns.iter().all(|it| it.id() == "no-score"),
        "{failure}"
    );
}

#[test]
fn mistakes_that_are_not_listed_are_caught_shown_small_and_not_named() {
    fn without(game: &Game, ignored: impl Fn(&Board) -> bool, part: Part) -> Option<i128> {
        let mut boards: Vec<_> = game.boards().filter(|board| !ignored(board)).collect();
        boards.sort_by_key(|board| board.turn());
        Some(if part == Part::One { boards.first() } else { boards.last() }?.score() as i128)
    }
    let solvers: [fn(&Game, Part) -> Option<i128>; 5] = [
        |game, part| Some(right(game, part)? + 1),
        |game, part| without(game, |board| board.index() % 2 == 1, part),
        |game, part| without(game, |board| board.lines() == [Line::Column(5)], part),
        |game, part| without(game, |board| board.lines().len() == 2, part),
        // It is one turn late whenever neighbours have just won together.
        |game, part| {
            let winner = game.outcome().winner(part)?;
            let turns: Vec<_> = game.boards().map(|board| board.turn() + 1).collect();
            let late = turns.windows(2).any(|pair| pair == [winner.turn(); 2]);
            Some(winner.after(winner.turn() + u32::from(late)).score() as i128 + i128::from(late))
        },
    ];
    for (index, solver) in solvers.into_iter().enumerate() {
        let failure = check(Check::new(1), solver).unwrap();
        assert!(
            failure.mistakes.is_empty() && failure.game.outcome().boards() <= 4,
            "solver {index}"
        );
        assert_ne!(solver(&failure.game, failure.part), right(&failure.game, failure.part));
    }
}

#[test]
fn a_solver_that_files_winners_by_score_is_caught() {
    let solver = |game: &Game, part| {
        let mut seen = HashSet::new();
        let ranking = game.ranking();
        let mut scores = ranking.wins().map(|win| win.score() as i128).filter(|&s| seen.insert(s));
        if part == Part::One { scores.next() } else { scores.last() }
    };
    let failure = check(Check::new(1), solver).unwrap();
    assert!(failure.game.outcome().boards() <= 4);
}

#[test]
fn the_last_board_is_not_said_to_be_scored_early_where_no_board_ever_leaves() {
    // Winners keep playing, and it gives the last score above 0 of a board that holds the final draw.
    let solver = |game: &Game, _| {
        let [.., before, last] = game.draws() else { return None };
        Some(i128::from(before * last))
    };
    let failure = check(Check::new(1).part(Part::Two), solver).unwrap();
    assert!(!failure.to_string().contains("last-scored-early"), "{failure}");
}

#[test]
fn two_mistakes_that_rule_each_other_out_are_not_named_together() {
    // Walking backwards is a form of `stop-at-winner`, which this solver does not have.
    let solver = |game: &Game, part| {
        let text = game.to_string();
        let mut blocks = Vec::from_iter(text.trim_end().split("\n\n"));
        blocks[1..].reverse();
        with_bugs(&["remove-while-iterating"], &blocks.join("\n\n").parse().ok()?, part)
    };
    let failure = check(Check::new(1), solver).unwrap();
    assert!(!ids(&failure.causes).concat().contains('+'), "{failure}");
}

#[test]
fn a_sum_outside_the_winning_line_may_leave_out_either_of_two_full_lines() {
    let solver = |game: &Game, part| {
        let winner = game.outcome().winner(part)?;
        let is_outside = |place: &usize| match winner.lines().last() {
            Some(Line::Row(row)) => place / 5 + 1 != *row,
            Some(Line::Column(column)) => place % 5 + 1 != *column,
            _ => true,
        };
        let sum: u32 = (0..25).filter(is_outside).map(|place| winner.numbers()[place]).sum();
        Some(i128::from(sum * winner.just_drawn()?))
    };
    assert_named(&check(Check::new(1), solver).unwrap(), &["sum-outside-line"]);
}

#[test]
fn a_fault_that_needs_several_boards_is_told_from_one_that_does_not() {
    let text = |extra: fn(u64) -> u64| {
        let solver = |game: &Game, part| {
            Some(right(game, part)? + 10_007 * i128::from(extra(game.outcome().boards())))
        };
        check(Check::new(1).part(Part::One), solver).unwrap().to_string()
    };
    assert!(text(|boards| boards - 1).contains("Look at what the boards share"));
    assert!(!text(|boards| boards).contains("played alone"));
}

#[test]
fn a_sum_of_texts_is_suspected_where_the_answers_are_huge() {
    let solver = |game: &Game, part| format!("{0}{0}1", right(game, part)?).parse().ok();
    let text = check(Check::new(1), solver).unwrap().to_string();
    assert!(text.contains("joins or repeats the digits"), "{text}");
}

#[test]
fn an_overlooked_win_is_told_from_a_wrong_choice_of_winner() {
    let text = |solver: fn(&Game, Part) -> Option<i128>| {
        check(Check::new(1).part(Part::One), solver).unwrap().to_string()
    };
    // It sees a board's win 40 turns late if the board's first number is odd.
    let overlooks = text(|game, _| {
        let turn = |board: &Board| Some(board.winning_turn()? + 40 * (board.numbers()[0] % 2));
        let board = game.boards().min_by_key(turn)?;
        Some(board.after(turn(&board)?).score().cast_signed())
    });
    assert!(overlooks.contains("also given a game of one board"), "{overlooks}");
    let chooses = text(|game, _| {
        let board = game.boards().min_by_key(|board| board.numbers()[0])?;
        Some(board.after(board.winning_turn()?).score().cast_signed())
    });
    assert!(chooses.contains("how it chooses among the winners"), "{chooses}");
}
