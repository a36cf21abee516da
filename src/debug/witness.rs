//! Questions a solver, and keeps track of the mistakes that could explain all it has said.

use super::diagnosis::right_answer;
use super::simulation::simulate;
use super::{Finding, Mistake};
use crate::{Game, Part};

/// One answer for each part under test, in order.
pub(super) type Answers = Vec<Option<i128>>;

type Solver<'a, E> = dyn FnMut(&Game, Part) -> Result<Option<i128>, E> + 'a;

pub(super) struct Witness<'a, E> {
    solver: &'a mut Solver<'a, E>,
    pub parts: &'a [Part],
    /// The mistakes that no answer has ruled out.
    pub suspects: Vec<Suspect>,
}

#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub mistake: &'static Mistake,
    /// It has predicted a wrong answer.
    pub implicated: bool,
}

impl<'a, E> Witness<'a, E> {
    pub fn new(solver: &'a mut Solver<'a, E>, parts: &'a [Part]) -> Self {
        let suspects = Mistake::all().iter().map(|mistake| Suspect { mistake, implicated: false });
        Self { solver, parts, suspects: suspects.collect() }
    }

    pub fn ask(&mut self, game: &Game) -> Result<Answers, E> {
        self.parts.iter().map(|&part| (self.solver)(game, part)).collect()
    }

    pub fn right(&self, game: &Game) -> Answers {
        self.parts.iter().map(|&part| right_answer(game, part)).collect()
    }

    /// What a mistake is sure to answer: nothing, where it finds no winner or waits for one.
    pub fn predict(&self, mistake: &'static Mistake, game: &Game) -> Answers {
        let findings = simulate(mistake, game);
        let sure = |finding: Finding| (!finding.unfinished).then_some(finding.answer);
        self.parts.iter().map(|&part| findings[part as usize].and_then(sure)).collect()
    }

    /// Takes these answers as evidence.
    pub fn weigh(&mut self, game: &Game, answers: &Answers) {
        self.suspects.retain_mut(|suspect| {
            let findings = simulate(suspect.mistake, game);
            self.parts.iter().zip(answers).all(|(&part, &got)| match findings[part as usize] {
                None => true,
                Some(finding) if got == Some(finding.answer) => {
                    suspect.implicated |= got != right_answer(game, part);
                    true
                }
                // Left waiting, a program prints nothing, or a placeholder such as 0 or -1.
                Some(finding) => finding.unfinished && got.is_none_or(|got| got <= 0),
            })
        });
    }

    /// Whether this game's answers are sure to rule out a suspect, or to implicate one.
    pub fn is_telling(&self, game: &Game) -> bool {
        let predictions: Vec<_> =
            self.suspects.iter().map(|s| self.predict(s.mistake, game)).collect();
        let right = self.right(game);
        self.suspects.iter().zip(&predictions).any(|(suspect, prediction)| {
            !suspect.implicated && surely_differ(prediction, &right)
                || predictions.iter().any(|other| surely_differ(prediction, other))
        })
    }

    pub fn culprits(&self) -> Vec<&'static Mistake> {
        self.suspects.iter().filter(|s| s.implicated).map(|s| s.mistake).collect()
    }
}

pub(super) fn surely_differ(these: &Answers, those: &Answers) -> bool {
    these.iter().zip(those).any(|pair| matches!(pair, (Some(this), Some(that)) if this != that))
}
