//! What the answers to one game say of the program that gave them. They are only ever a clue.

use super::case::Case;
use super::hypothesis::{Hypothesis, fitting};
use super::model::{Model, RIGHT};
use super::scores::right_answer;
use super::{Cause, Finding, Lead, lead, telling};
use crate::{Error, ErrorKind, Game, Outcome, Part};
use std::cmp::Ordering;

/// Boards times draws: the steps of one simulation.
const MAX_STEPS: u64 = 10_000_000;
/// There are ten times as many pairs of mistakes as single ones.
const MAX_STEPS_FOR_PAIRS: u64 = MAX_STEPS / 10;

/// The explanations of an answer. It prints as a report, which keeps the right answer to itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The right answer.
    pub right: u128,
    /// How the given answer compares with it: `Greater` is too high.
    pub verdict: Ordering,
    /// Every common mistake that alone gives exactly that wrong answer, or else every rare one.
    pub findings: Vec<Finding>,
    /// Whether the known mistakes were tried. They need 5x5 boards without diagonals, and boards
    /// times draws must be at most 10,000,000.
    pub tried_mistakes: bool,
    /// What else the answer equals, if no single mistake fits, or if it is 0 or the other part's
    /// answer. Any of these can be coincidence.
    pub leads: Vec<Lead>,
    /// The part that was answered.
    pub part: Part,
    /// The answer that was given.
    pub answer: i128,
    /// The single mistakes that give it, or else the pairs, the likeliest first. None is certain.
    pub causes: Vec<Cause>,
}

/// The explanations of both answers to one game. It prints as a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JointDiagnosis {
    /// Each answer, weighed alone.
    pub parts: [Diagnosis; 2],
    /// What gives both answers, or else what gives each wrong one. None is certain.
    pub causes: Vec<Cause>,
    /// Whether wrong answers to this game tell the common mistakes apart, as on a
    /// [`telling_game`](super::telling_game).
    pub telling: bool,
}

/// Explains an answer to one part of a game.
///
/// Fails if nobody wins. If boards times draws is more than 10,000,000, it only says whether the
/// answer is right, too high or too low.
///
/// ```
/// use squid_bingo::{Game, Part, debug::diagnose};
///
/// let game: Game = std::fs::read_to_string("examples/example.txt")?.parse()?;
/// let diagnosis = diagnose(&game, Part::One, 494)?;
/// assert!(diagnosis.verdict.is_lt());
/// assert_eq!(diagnosis.findings[0].mistake.id(), "diagonals");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(game: &Game, part: Part, answer: i128) -> Result<Diagnosis, Error> {
    let bare = Diagnosis::bare(game.outcome(), part, answer)?;
    if steps(game) > MAX_STEPS {
        return Ok(bare);
    }
    let causes = causes(game, &[(part, answer)]);
    let singles = causes.iter().filter(|cause| cause.mistakes.len() == 1);
    let findings: Vec<_> = singles.filter_map(|cause| cause.finding(game, part, answer)).collect();
    let mut leads = if bare.verdict.is_ne() { lead::find(game, part, answer) } else { Vec::new() };
    // These numbers have likelier reasons than any mistake that gives them.
    let is_plain = |lead: &Lead| matches!(lead, Lead::Zero | Lead::OtherPart | Lead::UnmarkedSum);
    leads.retain(|lead| findings.is_empty() || is_plain(lead));
    Ok(Diagnosis { findings, tried_mistakes: Model::can_play(game), leads, causes, ..bare })
}

impl Diagnosis {
    /// Only compares the answer with the right one, which needs no boards in memory.
    pub(crate) fn bare(outcome: &Outcome, part: Part, answer: i128) -> Result<Self, Error> {
        let Some(right) = outcome.score(part) else {
            return Err(Error::new(ErrorKind::Impossible, "nobody wins, so no answer is right"));
        };
        Ok(Self {
            right,
            verdict: answer.cmp(&right.cast_signed()),
            findings: Vec::new(),
            tried_mistakes: false,
            leads: Vec::new(),
            part,
            answer,
            causes: Vec::new(),
        })
    }
}

/// Explains the answers to part 1 and part 2 of a game together. Fails as [`diagnose`] does.
///
/// ```
/// use squid_bingo::{Game, debug::diagnose_both};
///
/// let game: Game = std::fs::read_to_string("examples/example.txt")?.parse()?;
/// let diagnosis = diagnose_both(&game, [3288, 2288])?;
/// assert_eq!(diagnosis.causes[0].mistakes[0].id(), "sum-of-marked");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose_both(game: &Game, [one, two]: [i128; 2]) -> Result<JointDiagnosis, Error> {
    let parts = [diagnose(game, Part::One, one)?, diagnose(game, Part::Two, two)?];
    let mut causes = causes(game, &[(Part::One, one), (Part::Two, two)]);
    // Part 2 may well have code of its own, and 0 adds nothing to what part 1 says.
    if causes.is_empty() || two == 0 && parts[0].verdict.is_ne() {
        let apart = parts.iter().flat_map(|it| it.causes.iter().map(|cause| (cause, it.part)));
        causes = apart.map(|(cause, part)| Cause { part: Some(part), ..cause.clone() }).collect();
    }
    let telling = telling::is_telling(game);
    Ok(JointDiagnosis { parts, causes, telling })
}

fn steps(game: &Game) -> u64 {
    game.outcome().boards().saturating_mul(game.draws().len() as u64)
}

fn causes(game: &Game, answers: &[(Part, i128)]) -> Vec<Cause> {
    let is_right = |&(part, answer): &(Part, i128)| Some(answer) == right_answer(game, part);
    if !Model::can_play(game) || steps(game) > MAX_STEPS || answers.iter().all(is_right) {
        return Vec::new();
    }
    let case = Case {
        game: game.clone(),
        answers: answers.iter().map(|&(part, it)| (part, Some(it))).collect(),
    };
    let parts: Vec<_> = answers.iter().map(|&(part, _)| part).collect();
    // Among so many more combinations, one or two numbers would fit some by luck.
    let tries_pairs = steps(game) <= MAX_STEPS_FOR_PAIRS;
    let mut hypotheses = fitting(&[case], &parts, 0, |hypothesis| match hypothesis.len() {
        1 => true,
        2 => hypothesis.is_common() && hypothesis.is_usual() && tries_pairs,
        _ => false,
    });
    let predict = |hypothesis: &Hypothesis, part| hypothesis.model.predict(game, part);
    hypotheses
        .retain(|it| answers.iter().all(|&(part, answer)| predict(it, part).gives(Some(answer))));
    // Nearly every mistake has some unusual form that gives 0.
    if answers.iter().all(|answer| answer.1 == 0 || is_right(answer)) {
        hypotheses.retain(Hypothesis::is_usual);
    }
    if hypotheses.iter().any(Hypothesis::is_common) {
        hypotheses.retain(Hypothesis::is_common);
    }

    // Part 1 has most likely been passed, unless it is in question.
    let one_is_right = answers.iter().all(|answer| answer.0 == Part::Two || is_right(answer));
    hypotheses.sort_by_cached_key(|it| {
        let spoils_one = !predict(it, Part::One).gives(right_answer(game, Part::One));
        let could_spoil_one = it.model.in_part(Part::One) != RIGHT;
        (one_is_right && spoils_one, !it.is_usual(), one_is_right && could_spoil_one)
    });
    Cause::of(&hypotheses, None)
}
