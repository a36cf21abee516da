//! Describes the wrong answers that no certain cause explains.
//!
//! Each statement counts games that were played. It is made only if it holds on most of them, so
//! a fault that fits nothing here gets no story at all.

use super::aims::{self, PLAIN_GAMES};
use super::case::Case;
use super::hypothesis::{Hypothesis, fitting};
use super::scores::{is_blank, is_score, right_answer};
use super::trial::{REAL_BOARDS, SMALL, Trial};
use super::{Cause, Lead, lead};
use crate::error::count;
use crate::{Board, Part};
use std::fmt;

/// Small games are played until so many have gone wrong, or until the tries run out.
const SMALL_FAILURES: usize = 8;
const SMALL_TRIES: usize = 30;
/// Nothing is said of fewer wrong numbers than this.
const FEWEST_NUMBERS: usize = 5;
/// An aim is blamed only if so many new games of that aim all go wrong.
const REPEATS: usize = 7;
const MOST_OCCASIONS: usize = 2;

/// Something that held across a solver's answers to one part. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The part.
    pub part: Part,
    id: &'static str,
    text: String,
}

impl Pattern {
    /// A name for its kind that never changes: `likeness` (which solver gives the same numbers),
    /// `reading` (what they equal), `no-score`, `mix-up`, `constant` or `occasion` (which games go wrong).
    pub fn id(&self) -> &'static str {
        self.id
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What can be said of one part, the most useful first. `played` is the number of test games.
pub(super) fn describe<E>(
    trial: &mut Trial<E>,
    part: Part,
    causes: &[Cause],
    played: usize,
) -> Result<Vec<Pattern>, E> {
    let pattern = |id, text| Pattern { part, id, text };
    if let Some(answer) = trial.constant(part) {
        let is_named = causes.iter().any(|cause| cause.certain && cause.covers(part));
        let text = format!("It {} on every game.", giving(answer));
        return Ok(if is_named { Vec::new() } else { vec![pattern("constant", text)] });
    }
    if let Some(text) = mix_up(&trial.cases, part) {
        return Ok(vec![pattern("mix-up", text)]);
    }
    let mut patterns = Vec::new();
    if trial.cases.iter().any(|case| is_open(case, part, causes)) {
        let occasions = occasions(trial, part, causes, played)?;
        gather_small_failures(trial, part, causes)?;
        let open = trial.cases.iter().filter(|case| is_open(case, part, causes));
        let numbers: Vec<_> =
            open.filter_map(|case| Some((case, case.wrong_number(part)?))).collect();
        if let Some(text) = likeness(trial, &numbers, part) {
            patterns.push(pattern("likeness", text));
        } else if let Some(text) = reading(&numbers, part) {
            patterns.push(pattern("reading", text));
        } else if let Some(text) = no_score(&numbers) {
            patterns.push(pattern("no-score", text));
        }
        patterns.extend(
            blanks(&trial.cases[..played], part, causes).map(|text| pattern("constant", text)),
        );
        patterns.extend(occasions.into_iter().map(|text| pattern("occasion", text)));
    }
    let stopped = trial.cases[..played].iter().filter(|case| is_stopped_before(case, part)).count();
    if stopped > 0 {
        let games = count(stopped, "test game");
        patterns.push(pattern(
            "constant",
            format!("It gives no answer on {games} where part 1 has none either."),
        ));
    }
    Ok(patterns)
}

/// Whether this part is wrong in a case, for a reason that is not known yet.
fn is_open(case: &Case, part: Part, causes: &[Cause]) -> bool {
    case.is_wrong(part)
        && !is_stopped_before(case, part)
        && !causes.iter().any(|cause| cause.certain && cause.explains(case, part))
}

/// What stops a program in part 1 says nothing about its part 2.
fn is_stopped_before(case: &Case, part: Part) -> bool {
    part == Part::Two && case.answers == [(Part::One, None), (Part::Two, None)]
}

/// Which games go wrong? If few test games did, each of their aims is played again with new boards.
fn occasions<E>(
    trial: &mut Trial<E>,
    part: Part,
    causes: &[Cause],
    played: usize,
) -> Result<Vec<String>, E> {
    let failed: Vec<usize> =
        (0..played).filter(|&index| is_open(&trial.cases[index], part, causes)).collect();
    let mut sentences = Vec::new();
    // Where more games fail, some aim would fail every time by luck.
    if 3 * failed.len() > played {
        return Ok(sentences);
    }
    let aims = aims::all(true);
    'aims: for index in failed.into_iter().filter(|&index| index >= PLAIN_GAMES) {
        for _ in 0..REPEATS {
            let game = aims[index].game(&mut trial.random, REAL_BOARDS);
            if !trial.record(game)?.is_some_and(|case| is_open(case, part, causes)) {
                continue 'aims;
            }
        }
        let (games, what) = (1 + REPEATS, &aims[index].what);
        sentences
            .push(format!("It was given {games} games in which {what}. It got all of them wrong."));
        if sentences.len() == MOST_OCCASIONS {
            break;
        }
    }
    Ok(sentences)
}

/// On a small game, a number is seldom a score by luck. The shrinking also starts from these.
fn gather_small_failures<E>(trial: &mut Trial<E>, part: Part, causes: &[Cause]) -> Result<(), E> {
    for round in 0..SMALL_TRIES {
        let failures =
            trial.cases.iter().filter(|it| it.boards() == SMALL && is_open(it, part, causes));
        if !trial.takes_small || failures.count() >= SMALL_FAILURES {
            break;
        }
        let aim = &trial.aims[round / 2 % trial.aims.len()];
        let game = match round % 2 {
            0 => aim.short_game(&mut trial.random, SMALL),
            _ => aim.game(&mut trial.random, SMALL),
        };
        trial.record(game)?;
    }
    Ok(())
}

/// One part's answer in the other's place.
fn mix_up(cases: &[Case], part: Part) -> Option<String> {
    let is_swapped = cases.iter().all(|case| {
        Part::BOTH.into_iter().all(|it| case.got(it) == right_answer(&case.game, it.other()))
    });
    let is_repeated =
        cases.iter().all(|case| !is_blank(case.got(part)) && case.got(part) == case.got(Part::One));
    if is_swapped {
        Some("Its two answers are swapped, on every game.".into())
    } else if part == Part::Two && is_repeated {
        Some("It repeats its answer to part 1, on every game.".into())
    } else {
        None
    }
}

/// Which edited model gives these numbers? This is the search for a cause again, with the rare
/// mistakes too. If no model gives all the numbers, one that gives two thirds will do.
fn likeness<E>(trial: &Trial<E>, numbers: &[(&Case, i128)], part: Part) -> Option<String> {
    // A model that would spoil a part which is always right is a far-fetched story.
    let (cases, mut parts) = (&trial.cases, trial.parts.to_vec());
    parts.retain(|&it| it == part || cases.iter().all(|case| !case.is_wrong(it)));
    let hits = |hypothesis: &Hypothesis| {
        numbers.iter().filter(|&&(case, _)| hypothesis.allows(case, part)).count()
    };
    for most_misses in [0, numbers.len() / 3] {
        let mut hypotheses = fitting(cases, &parts, most_misses, |it| it.len() <= 2);
        hypotheses.retain(|it| hits(it) >= FEWEST_NUMBERS && it.is_proved(cases, &[part]));
        if let Some(best) = hypotheses.iter().min_by_key(|it| numbers.len() - hits(it)) {
            let mut phrases = Vec::new();
            for mistake in best.mistakes() {
                phrases.push(match mistake.has_id() {
                    true => format!("{} ({})", mistake.phrase(), mistake.id()),
                    false => mistake.phrase().into(),
                });
            }
            let (numbers, does) =
                (share(hits(best), numbers.len()), phrases.join(", and that also "));
            return Some(format!("{numbers} would also come from a program that {does}."));
        }
    }
    None
}

/// Which board, turn and formula give these numbers? Each number's leads are put into words that
/// could fit other games too. The words that fit three quarters of the numbers are told.
fn reading(numbers: &[(&Case, i128)], part: Part) -> Option<String> {
    for in_words in [in_exact_words, in_rough_words] {
        let mut words_of_each: Vec<Vec<String>> = Vec::new();
        for &(case, got) in numbers {
            let winner = case.game.outcome().winner(part)?;
            let leads = lead::find(&case.game, part, got).into_iter();
            words_of_each.push(leads.filter_map(|lead| in_words(lead, winner, got)).collect());
        }
        for words in words_of_each.iter().flatten() {
            let hits = words_of_each.iter().filter(|each| each.contains(words)).count();
            if hits >= FEWEST_NUMBERS && 4 * hits >= 3 * numbers.len() {
                return Some(format!("{} equal {words}.", share(hits, numbers.len())));
            }
        }
    }
    None
}

fn in_exact_words(lead: Lead, winner: Board, got: i128) -> Option<String> {
    Some(match lead {
        Lead::OtherPart | Lead::UnmarkedSum => lead.to_string(),
        Lead::OtherNumber { turn } => match i64::from(turn) - i64::from(winner.turn()) {
            -1 => "the right unmarked sum times the number drawn one turn before".into(),
            1 => "the right unmarked sum times the number drawn one turn later".into(),
            _ => {
                format!("the right unmarked sum times {}", got / i128::from(winner.unmarked_sum()))
            }
        },
        Lead::OtherBoard { board } => format!("the score of board {board} on the right turn"),
        _ => return None,
    })
}

fn in_rough_words(lead: Lead, winner: Board, got: i128) -> Option<String> {
    let words = match lead {
        Lead::OtherNumber { .. } => "the right unmarked sum times a wrong number",
        Lead::OtherSum if got > winner.score().cast_signed() => {
            "the right number drawn times a sum that is too large"
        }
        Lead::OtherSum => "the right number drawn times a sum that is too small",
        Lead::Score { board, turn, .. } if board == winner.index() => match turn < winner.turn() {
            true => "the score of the right board, before it has won",
            false => "the score of the right board, after further draws",
        },
        Lead::Score { .. } => "the score of a wrong board, within one turn of its own win",
        _ => return None,
    };
    Some(words.into())
}

fn no_score(numbers: &[(&Case, i128)]) -> Option<String> {
    let strays = numbers.iter().filter(|&&(case, got)| !is_score(&case.game, got)).count();
    if strays < FEWEST_NUMBERS || 2 * strays <= numbers.len() {
        return None;
    }
    Some(format!(
        "{} are no board's score at any turn. Look at how it reads, marks and sums a board.",
        share(strays, numbers.len())
    ))
}

/// On how many test games it gives no answer, or a stand-in such as 0.
fn blanks(cases: &[Case], part: Part, causes: &[Cause]) -> Option<String> {
    let open = cases.iter().filter(|case| is_open(case, part, causes));
    let answers: Vec<_> = open.map(|case| case.got(part)).collect();
    let times = |got| answers.iter().filter(|&&it| it == got).count();
    let got = answers.iter().copied().filter(|&got| is_blank(got)).max_by_key(|&got| times(got))?;
    // Now and then, any wrong board scores 0.
    if got.is_some() && 5 * times(got) < answers.len() {
        return None;
    }
    Some(format!("It {} on {}.", giving(got), count(times(got), "test game")))
}

fn giving(answer: Option<i128>) -> String {
    answer.map_or("gives no answer".into(), |answer| format!("answers {answer}"))
}

/// "All 9 of its wrong numbers", or "7 of its 9 wrong numbers".
fn share(some: usize, all: usize) -> String {
    match some == all {
        true => format!("All {all} of its wrong numbers"),
        false => format!("{some} of its {all} wrong numbers"),
    }
}
