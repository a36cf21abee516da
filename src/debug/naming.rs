//! Names the mistakes of a solver that can be run.
//!
//! The search gives the hypotheses that fit the answers so far. The solver is then asked about new
//! games on which those would differ. A cause is certain only if it alone survives, and each of its
//! mistakes is proved.

use super::Cause;
use super::case::Case;
use super::draft::cut_soon_after;
use super::hypothesis::{Hypothesis, PROOFS, fitting};
use super::model::Model;
use super::scores::is_blank;
use super::trial::{REAL_BOARDS, SMALL, Trial};
use crate::{Game, Part};

const MOST_NEW_GAMES: usize = 12;
/// Further hypotheses wait until some of these are ruled out.
const COMPARED_AT_ONCE: usize = 8;

/// One set of mistakes for the whole program if there is one, or else one for each wrong part.
pub(super) fn causes<E>(trial: &mut Trial<E>, wrong: &[Part]) -> Result<Vec<Cause>, E> {
    let together = causes_of(trial, None)?;
    if together.iter().any(|cause| cause.certain) || trial.parts.len() == 1 {
        return Ok(together);
    }
    let mut apart = Vec::new();
    for &part in wrong {
        apart.extend(causes_of(trial, Some(part))?);
    }
    let is_better = apart.iter().any(|cause| cause.certain) || together.is_empty();
    Ok(if is_better { apart } else { together })
}

fn causes_of<E>(trial: &mut Trial<E>, only: Option<Part>) -> Result<Vec<Cause>, E> {
    let parts = only.map_or(trial.parts.to_vec(), |part| vec![part]);
    if parts.iter().any(|&part| trial.constant(part) == Some(None)) {
        return Ok(Vec::new());
    }
    let mut naming = Naming { hypotheses: Vec::new(), cases: trial.cases.clone(), parts };
    naming.search();
    naming.ask_whole_games(trial)?;
    naming.ask_games_cut_short(trial)?;

    let Naming { mut hypotheses, cases, parts } = naming;
    // Every hypothesis allows a missing answer, so each mistake must show in some real one.
    hypotheses.retain(|it| {
        it.mended().all(|mended| it.evidence(mended, &cases, &parts).next().is_some())
    });
    // Of two that give the same numbers, the better one also says why the other answers are missing.
    if hypotheses.iter().any(|it| it.explains_all(&cases, &parts)) {
        hypotheses.retain(|it| it.explains_all(&cases, &parts));
    }
    let mut causes = Cause::of(&hypotheses, only);
    if let [cause] = &mut causes[..] {
        cause.certain = hypotheses.iter().any(|it| it.is_proved(&cases, &parts));
    }
    Ok(causes)
}

struct Naming {
    parts: Vec<Part>,
    cases: Vec<Case>,
    hypotheses: Vec<Hypothesis>,
}

impl Naming {
    fn search(&mut self) {
        self.hypotheses =
            fitting(&self.cases, &self.parts, 0, |it| it.len() <= 2 || it.is_common());
        self.log();
    }

    fn ask_whole_games<E>(&mut self, trial: &mut Trial<E>) -> Result<(), E> {
        for _ in 0..MOST_NEW_GAMES {
            let Some(game) = self.game_for_a_doubt(trial, |game| game) else { break };
            let Some(case) = trial.record(game)? else { break };
            self.add(case.clone());
            if self.hypotheses.is_empty() {
                self.search();
            }
        }
        Ok(())
    }

    /// Several mistakes score a board after the final draw, when nothing is unmarked, and so all
    /// give 0. They differ only where the draws stop early. A solver need not take such a game, so
    /// its answers count only if a hypothesis predicts them.
    fn ask_games_cut_short<E>(&mut self, trial: &mut Trial<E>) -> Result<(), E> {
        for _ in 0..2 * PROOFS {
            let Some(game) = self.game_for_a_doubt(trial, cut_after_the_last_win) else { break };
            let Some(case) = trial.ask(game)? else { break };
            let is_predicted = self.hypotheses.iter().any(|hypothesis| {
                case.answers.iter().filter(|(part, _)| self.parts.contains(part)).all(
                    |&(part, got)| {
                        !is_blank(got) && hypothesis.model.predict(&case.game, part).gives(got)
                    },
                )
            });
            if is_predicted {
                self.add(case);
            }
        }
        Ok(())
    }

    fn add(&mut self, case: Case) {
        self.hypotheses.retain(|it| self.parts.iter().all(|&part| it.allows(&case, part)));
        self.cases.push(case);
        self.log();
    }

    fn log(&self) {
        let mistakes = Vec::from_iter(self.hypotheses.iter().map(Hypothesis::mistakes));
        log::debug!(
            "after {} games, these fit part {:?}: {mistakes:?}",
            self.cases.len(),
            self.parts
        );
    }

    /// Pairs of models that the answers have not told apart yet. The first is a hypothesis. The
    /// second is a rival, or the same hypothesis without a mistake that is not proved.
    fn doubts(&self) -> Vec<(Model, Model)> {
        let compared = &self.hypotheses[..self.hypotheses.len().min(COMPARED_AT_ONCE)];
        let mut doubts = Vec::new();
        for hypothesis in compared {
            for rival in compared {
                if rival.model != hypothesis.model {
                    doubts.push((hypothesis.model, rival.model));
                }
            }
            for mended in hypothesis.mended() {
                if !hypothesis.is_proved_against(mended, &self.cases, &self.parts) {
                    doubts.push((hypothesis.model, mended));
                }
            }
        }
        doubts
    }

    /// A game that settles some doubt. It is found by simulation, which costs no run.
    fn game_for_a_doubt<E>(&self, trial: &mut Trial<E>, shape: fn(Game) -> Game) -> Option<Game> {
        let doubts = self.doubts();
        if doubts.is_empty() {
            return None;
        }
        // Small games cost less, and a program that is left waiting on 100 boards finishes them.
        let (boards, tries) = if trial.takes_small { (SMALL, 2000) } else { (REAL_BOARDS, 60) };
        let mut games = (0..tries).map(|round| shape(trial.deal(round, boards)));
        games.find(|game| doubts.iter().any(|doubt| self.settles(game, doubt)))
    }

    /// Whether the first model gives a number for this game, and the second does not give the same.
    fn settles(&self, game: &Game, (one, other): &(Model, Model)) -> bool {
        self.parts.iter().any(|&part| {
            let prediction = one.predict(game, part);
            !prediction.waiting
                && !is_blank(prediction.answers.first().copied())
                && prediction.answers != other.predict(game, part).answers
        })
    }
}

fn cut_after_the_last_win(game: Game) -> Game {
    let turn = game.outcome().last().map_or(0, |win| win.turn());
    cut_soon_after(game, turn)
}
