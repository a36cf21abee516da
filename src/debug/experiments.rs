//! Proves single mistakes in a solver whose answers no combination of known mistakes gives.
//!
//! Each experiment looks at one stage of the solver's work: which lines can win, which boards take
//! part, or how a board is scored. A fault in another stage can spoil an experiment, which then
//! finds nothing.

use super::case::Case;
use super::hypothesis::{Hypothesis, PROOFS, common_factor};
use super::model::{Model, RIGHT};
use super::moment::{Moment, turns_of};
use super::planting::{Plant, Planting};
use super::scores::{is_blank, is_score, right_answer};
use super::trial::{REAL_BOARDS, Trial};
use super::{Cause, Mistake};
use crate::{Game, Line, Part, Size};
use std::collections::HashSet;

const FIRST: usize = 0;
const LAST: usize = REAL_BOARDS - 1;
/// A solver that looks at this board, and not at the last, stops exactly one board short.
const NEXT_TO_LAST: usize = LAST - 1;
/// A wrong way of scoring must give this many answers that are no true score.
const STRAY_ANSWERS: usize = 12;

/// A mistake, and the model that has it in the form that was seen.
type Found = (&'static Mistake, Model);

/// One cause for each mistake that is proved in one of these parts.
pub(super) fn causes<E>(trial: &mut Trial<E>, parts: &[Part]) -> Result<Vec<Cause>, E> {
    let mut plantings = Vec::from_iter((0..PROOFS).map(|_| Planting::new(&mut trial.random)));
    let mut causes: Vec<Cause> = Vec::new();
    for &part in parts {
        let mut found = in_every_planting(trial, part, &mut plantings)?;
        found.extend(wrong_scoring(&trial.cases, part));
        found.retain(|(_, model)| !is_refuted(model, &trial.cases, part));
        for (mistake, model) in found {
            match causes.iter_mut().find(|cause| cause.model == model) {
                Some(in_the_other_part) => in_the_other_part.part = None,
                None => {
                    let part = (trial.parts.len() > 1).then_some(part);
                    causes.push(Cause::new(vec![mistake], model, part));
                }
            }
        }
    }
    for cause in &mut causes {
        cause.certain = true;
        cause.partial = !cause.explains_all(&trial.cases);
    }
    Ok(causes)
}

/// Whether the solver is right on over a tenth of the full-size games that the mistake would spoil.
/// Two faults can cancel each other out, but seldom on so many boards.
fn is_refuted(model: &Model, cases: &[Case], part: Part) -> bool {
    let is_spoilt = |game| !model.predict(game, part).gives(right_answer(game, part));
    let spoilt = cases.iter().filter(|case| case.boards() == REAL_BOARDS && is_spoilt(&case.game));
    let (wrong, right): (Vec<&Case>, _) = spoilt.partition(|case| case.is_wrong(part));
    10 * right.len() > wrong.len() + right.len()
}

fn in_every_planting<E>(
    trial: &mut Trial<E>,
    part: Part,
    plantings: &mut [Planting],
) -> Result<Vec<Found>, E> {
    let mut found = Vec::new();
    for (round, planting) in plantings.iter_mut().enumerate() {
        let now = Experiment { trial, planting, part }.run()?;
        if round == 0 {
            found = now;
        } else {
            found.retain(|it| now.contains(it));
        }
        if found.is_empty() {
            break;
        }
    }
    Ok(found)
}

struct Experiment<'a, 't, E> {
    trial: &'a mut Trial<'t, E>,
    planting: &'a mut Planting,
    part: Part,
}

impl<E> Experiment<'_, '_, E> {
    fn run(&mut self) -> Result<Vec<Found>, E> {
        if let Some(lines) = self.winning_lines()? {
            let mut found = wrong_lines(&lines);
            if self.ignores_the_last_board(&lines)? {
                found.push(usual("last-board-dropped"));
            }
            return Ok(found);
        }
        for (index, id) in [(FIRST, "first-board-scored"), (LAST, "last-board-scored")] {
            let lines = [None, Some(Line::Row(1)), Some(Line::Column(1))];
            if self.is_always(true, index, &lines)?
                && self.is_always(false, NEXT_TO_LAST, &lines)?
                && self.heeds(index, &lines)?
            {
                return Ok(vec![usual(id)]);
            }
        }
        Ok(Vec::new())
    }

    /// The lines that the solver takes for a win. `None` unless it tells a board with
    /// some full line from a board with none.
    fn winning_lines(&mut self) -> Result<Option<Vec<Line>>, E> {
        let scores_a_winner = self.part == Part::One;
        if self.is_scored(NEXT_TO_LAST, None)? != Some(!scores_a_winner) {
            return Ok(None);
        }
        let mut lines = Vec::new();
        for line in Size::PUZZLE.lines(true) {
            match self.is_scored(NEXT_TO_LAST, Some(line))? {
                Some(is_scored) if is_scored == scores_a_winner => lines.push(line),
                Some(_) => {}
                None => return Ok(None),
            }
        }
        Ok(if lines.is_empty() { None } else { Some(lines) })
    }

    /// Whether each planted board that the solver scores elsewhere goes unscored at the file's end.
    fn ignores_the_last_board(&mut self, winning_lines: &[Line]) -> Result<bool, E> {
        let lines = match self.part {
            Part::One => winning_lines.iter().copied().map(Some).collect(),
            Part::Two => vec![None],
        };
        self.is_always(false, LAST, &lines)
    }

    /// Whether it matters to the answer which line is full. If every board counts as a winner from
    /// the start, the first or the last one is scored too, but the fault is in the test for a line.
    fn heeds(&mut self, index: usize, lines: &[Option<Line>]) -> Result<bool, E> {
        let mut answers = HashSet::new();
        for &line in lines {
            answers.insert(self.planting.answer(
                self.trial,
                self.part,
                Plant { index, line },
                0,
            )?);
        }
        Ok(answers.len() > 1)
    }

    /// Whether the planted board is scored, or is not, whichever of these lines is full.
    fn is_always(&mut self, scored: bool, index: usize, lines: &[Option<Line>]) -> Result<bool, E> {
        for &line in lines {
            if self.is_scored(index, line)? != Some(scored) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_scored(&mut self, index: usize, line: Option<Line>) -> Result<Option<bool>, E> {
        let is_scored = self.planting.is_scored(self.trial, self.part, Plant { index, line })?;
        log::debug!("part {} scores board {index} with {line:?} full: {is_scored:?}", self.part);
        Ok(is_scored)
    }
}

fn wrong_lines(winning: &[Line]) -> Vec<Found> {
    let (mut rows, mut columns, mut diagonals) = (0, 0, 0);
    for line in winning {
        match line {
            Line::Row(number) => rows |= 1 << (number - 1),
            Line::Column(number) => columns |= 1 << (number - 1),
            Line::Diagonal(number) => diagonals |= 1 << (number - 1),
        }
    }
    let missed = match (rows, columns) {
        (0b11111, 0b11111) => None,
        (0b11111, 0) => Some("rows-only"),
        (0, 0b11111) => Some("columns-only"),
        _ => Some("line-missed"),
    };
    let mut found = Vec::new();
    if let Some(id) = missed {
        found.push((Mistake::with_id(id), Model { rows, columns, ..RIGHT }));
    }
    if diagonals != 0 {
        found.push((Mistake::with_id("diagonals"), Model { diagonals, ..RIGHT }));
    }
    found
}

fn usual(id: &str) -> Found {
    let mistake = Mistake::with_id(id);
    (mistake, mistake.model())
}

/// The one wrong way of scoring that gives each of the solver's answers, for some board on some turn.
/// It does not matter how the solver came to choose that board.
fn wrong_scoring(cases: &[Case], part: Part) -> Option<Found> {
    let mut answers = Vec::new();
    for case in cases.iter().filter(|case| !is_blank(case.got(part))) {
        answers.push((&case.game, case.got(part)?));
    }
    if answers.iter().filter(|&&(game, got)| !is_score(game, got)).count() < STRAY_ANSWERS {
        return None;
    }
    let (mut found, factor) = (Vec::new(), common_factor(cases, &[part]));
    for mut hypothesis in Hypothesis::singles() {
        hypothesis.set_fixed_factor(factor);
        let model = hypothesis.model;
        if model.differs_only_in_scoring() && gives_all(&model, &answers) {
            found.push((hypothesis.mistakes()[0], model));
        }
    }
    if found.len() == 1 { found.pop() } else { None }
}

/// Whether the model's formula gives every answer, and not by luck. A formula with small results gives
/// almost any small number on some board. So each answer plus one is tried too, and most must fail.
fn gives_all(model: &Model, answers: &[(&Game, i128)]) -> bool {
    let by_luck =
        answers.iter().filter(|&&(game, got)| can_score(model, game, got.wrapping_add(1)));
    answers.iter().all(|&(game, got)| can_score(model, game, got))
        && 2 * by_luck.count() < answers.len()
}

fn can_score(model: &Model, game: &Game, answer: i128) -> bool {
    (0..game.outcome().boards() as usize).any(|index| {
        let marked_on = turns_of(game, index);
        let mut turns = 1..=game.draws().len() as u32;
        turns.any(|turn| model.score(&Moment::new(game, (index, turn), &marked_on)) == answer)
    })
}
