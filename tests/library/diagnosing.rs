//! The mistakes, and what the answers to one game say of them.

use crate::debugging::STAGES;
use crate::generating::assert_guarantees;
use crate::{EXAMPLE, buggy, oracle};
use squid_bingo::debug::{
    Cause, Finding, JointDiagnosis, Lead, Mistake, diagnose, diagnose_both, telling_game,
};
use squid_bingo::{Game, Generator, Part};

const DOC: &str = include_str!("../../docs/mistakes.md");

/// So the values in the manual are the tests of the simulation, too.
#[test]
fn the_manual_lists_exactly_the_mistakes_with_their_answers_to_the_example() {
    let game: Game = EXAMPLE.parse().unwrap();
    let row = |mistake: &'static Mistake| {
        let [one, two] = Part::BOTH.map(|part| mistake.play(&game, part).unwrap().answer);
        format!("| `{}` | {} | {} | {one}, {two} |", mistake.id(), mistake.does(), mistake.fix())
    };
    let listed: Vec<_> = DOC.lines().filter(|line| line.starts_with("| `")).collect();
    for (index, row) in Mistake::all().iter().map(row).enumerate() {
        let is_listed = listed.get(index) == Some(&&*row);
        assert!(is_listed, "row {} of the table in docs/mistakes.md should be:\n{row}", index + 1);
    }
    assert_eq!(listed.len(), Mistake::all().len());
}

#[test]
fn a_diagnosis_says_where_the_program_goes_astray() {
    let game: Game = EXAMPLE.parse().unwrap();
    let slips = |part, answer| -> Vec<_> {
        let findings = diagnose(&game, part, answer).unwrap().findings;
        findings.iter().map(|f| (f.mistake.id(), f.slip.board, f.slip.turn)).collect()
    };
    assert_eq!(slips(Part::One, 494), [("diagonals", 3, 8)]);
    assert_eq!(
        slips(Part::One, 2192),
        [("last-board-dropped", 3, 12), ("first-board-scored", 3, 12), ("line-missed", 3, 12)]
    );
    assert_eq!(slips(Part::Two, 2576), [("last-scored-early", 2, 14)]);
    assert_eq!(
        slips(Part::Two, 1272),
        [("stop-at-winner", 2, 14), ("remove-while-iterating", 2, 14)]
    );
    assert_eq!(slips(Part::Two, 1924), []);
}

#[test]
fn where_no_mistake_fits_it_looks_further() {
    let game: Game = EXAMPLE.parse().unwrap();
    let leads = |part, answer| diagnose(&game, part, answer).unwrap().leads;
    assert_eq!(leads(Part::Two, 4512)[0], Lead::OtherPart);
    let text = diagnose(&game, Part::Two, 4512).unwrap().to_string();
    assert!(text.contains("4512 is the answer to the other part."), "{text}");
    assert_eq!(leads(Part::One, 188), [Lead::UnmarkedSum]);
    assert_eq!(
        leads(Part::One, 2592).last().unwrap().to_string(),
        "the score of board 3 at turn 14, 2 turns after it won"
    );
    assert!(matches!(leads(Part::One, 188 * 26)[..], [Lead::OtherNumber { turn: 26, .. }]));
    assert_eq!(leads(Part::One, 177 * 24), [Lead::OtherSum]);
    assert_eq!(leads(Part::One, -7), []);
    let long_after = game.board(1).unwrap().after(22).score() as i128;
    assert_eq!(leads(Part::One, long_after), []);
}

#[test]
fn an_answer_to_a_large_game_is_judged_and_not_explained() {
    let large = Generator::new(1).boards(100_001).game().unwrap();
    let right = large.outcome().score(Part::Two).unwrap() as i128;
    let JointDiagnosis { parts: [one, two], .. } = diagnose_both(&large, [-1, right]).unwrap();
    assert!(one.verdict.is_lt() && two.verdict.is_eq() && !one.tried_mistakes);
}

fn answers(game: &Game, bugs: &[&str]) -> [i128; 2] {
    let played = buggy::play(&game.to_string(), bugs);
    [played.scores[0], played.last.unwrap_or(0)].map(i128::from)
}

pub fn ids(causes: &[Cause]) -> Vec<String> {
    let ids = |cause: &Cause| cause.mistakes.iter().map(|it| it.id()).collect::<Vec<_>>().join("+");
    causes.iter().map(ids).collect()
}

#[test]
fn one_number_is_only_a_clue() {
    let game: Game = EXAMPLE.parse().unwrap();
    let diagnosis = diagnose(&game, Part::Two, 2192).unwrap();
    let possible = ["next-to-last-scored", "winners-keep-playing", "first-board-scored"];
    assert_eq!(ids(&diagnosis.causes), possible);
    assert!(!diagnosis.causes[0].certain);
    let text = diagnosis.to_string();
    assert!(
        text.contains("Perhaps: next-to-last-scored") && !text.contains("The program"),
        "{text}"
    );
}

#[test]
fn what_leaves_part_1_right_is_the_likelier_cause_in_part_2() {
    let (diagonals, next_to_last) = (["diagonals"], ["next-to-last-scored"]);
    let mut games = (0..).map(|seed| Generator::new(seed).game().unwrap());
    let game = games.find(|game| {
        let [one, other] = [answers(game, &diagonals), answers(game, &next_to_last)];
        one[0] != other[0] && one[1] == other[1]
    });
    let game = game.unwrap();
    let given = answers(&game, &next_to_last);
    let alone = ids(&diagnose(&game, Part::Two, given[1]).unwrap().causes);
    assert!(alone[0] == next_to_last[0] && alone.contains(&"diagonals".into()), "{alone:?}");
}

#[test]
fn two_answers_are_tried_with_pairs_and_then_apart() {
    let game = telling_game(0);
    let pair = diagnose_both(&game, answers(&game, &["rows-only", "sum-of-marked"])).unwrap();
    assert_eq!(ids(&pair.causes)[0], "rows-only+sum-of-marked");
    let [one, two] =
        [answers(&game, &["sum-of-marked"])[0], answers(&game, &["last-scored-early"])[1]];
    let apart = diagnose_both(&game, [one, two]).unwrap().causes;
    assert_eq!(ids(&apart), ["sum-of-marked", "last-scored-early"]);
    assert_eq!([apart[0].part, apart[1].part], Part::BOTH.map(Some));
}

#[test]
fn a_rare_mistake_is_offered_where_no_common_one_fits() {
    let game = Generator::new(1).game().unwrap();
    let diagnosis = diagnose_both(&game, answers(&game, &["sum-of-board"])).unwrap();
    assert_eq!(ids(&diagnosis.causes), ["sum-of-board"]);
}

#[test]
fn an_answer_of_0_gets_one_short_explanation() {
    let text = diagnose(&Generator::new(1).game().unwrap(), Part::Two, 0).unwrap().to_string();
    assert!(text.lines().count() == 3 && text.contains("not written"), "{text}");
}

#[test]
fn a_telling_game_is_fair_and_tells_every_common_mistake_from_the_rest() {
    let always_zero = ["one-winner-per-draw", "winners-keep-playing", "winner-marked-afterwards"];
    for seed in 0..2 {
        let game = telling_game(seed);
        let (.., sharing) = assert_guarantees(&oracle::Game::parse(&game.to_string()));
        assert!(sharing <= 40 && game.outcome().boards() == 100);
        for id in STAGES.concat().into_iter().filter(|&id| id != "late-first-check") {
            let diagnosis = diagnose_both(&game, answers(&game, &[id])).unwrap();
            let expected = if always_zero.contains(&id) { &always_zero[..] } else { &[id] };
            assert_eq!(ids(&diagnosis.causes), expected, "seed {seed}");
            assert!(diagnosis.telling);
        }
    }
}

/// The manual gives these figures.
#[test]
fn the_default_telling_game_shows_all_but_four_rare_mistakes() {
    let (game, common) = (telling_game(0), STAGES.concat());
    let (mut hidden, mut named_alone, mut shared) = (Vec::new(), 0, 0);
    for id in Mistake::all().iter().map(Mistake::id).filter(|id| !common.contains(id)) {
        let wrong = answers(&game, &[id]);
        if wrong == answers(&game, &[]) {
            hidden.push(id);
        } else if ids(&diagnose_both(&game, wrong).unwrap().causes) == [id] {
            named_alone += 1;
        } else {
            shared += 1;
        }
    }
    let listed =
        ["first-board-dropped", "rows-seen-late", "win-on-zero-overlooked", "sum-misses-column"];
    assert_eq!((&hidden[..], named_alone, shared), (&listed[..], 19, 5));
}

#[test]
fn only_the_true_winner_is_said_to_win_rightly() {
    let game = Generator::new(1).game().unwrap();
    for (mistake, part) in Mistake::all().iter().flat_map(|it| Part::BOTH.map(|part| (it, part))) {
        let Some(Finding { slip, .. }) = mistake.play(&game, part) else { continue };
        let is_the_winner = game.outcome().winner(part).unwrap().index() == slip.board;
        assert!(is_the_winner || !slip.to_string().contains("rightly"), "{mistake:?}: {slip}");
    }
}
