//! Names the mistakes of a solver that can be run: suspects what fits its answers, then asks about
//! games that isolate each doubt.

use super::Cause;
use super::case::Case;
use super::draft::cut_short;
use super::inquiry::{Inquiry, REAL_BOARDS, SMALL};
use super::model::Model;
use super::scores::is_blank;
use super::suspect::{Suspect, fitting};
use crate::{Game, Part};

/// A mistake is certain once so many games have answers that only it accounts for.
const PROOFS: usize = 3;
const TELLING_RUNS: usize = 12;
/// The rest wait until some of these are cleared.
const SUSPECTS_AT_ONCE: usize = 8;

/// One set of mistakes for the whole program if there is one, or else one for each wrong part.
pub(super) fn causes<E>(inquiry: &mut Inquiry<E>, wrong: &[Part]) -> Result<Vec<Cause>, E> {
    let is_settled = |causes: &[Cause]| causes.iter().any(|cause| cause.certain);
    let together = causes_of(inquiry, None)?;
    if is_settled(&together) || inquiry.parts.len() == 1 {
        return Ok(together);
    }
    let mut apart = Vec::new();
    for &part in wrong {
        apart.extend(causes_of(inquiry, Some(part))?);
    }
    Ok(if is_settled(&apart) || together.is_empty() { apart } else { together })
}

fn causes_of<E>(inquiry: &mut Inquiry<E>, only: Option<Part>) -> Result<Vec<Cause>, E> {
    let parts = only.map_or(inquiry.parts.to_vec(), |part| vec![part]);
    if parts.iter().any(|&part| inquiry.constant(part) == Some(None)) {
        return Ok(Vec::new());
    }
    let mut naming = Naming { suspects: Vec::new(), cases: inquiry.cases.clone(), parts };
    naming.suspects = fitting(&naming.cases, &naming.parts, |_| true);
    naming.ask_fair_games(inquiry)?;
    naming.ask_games_cut_short(inquiry)?;

    let Naming { mut suspects, cases, parts } = naming;
    // That a program gives no answer is no evidence for any one reason.
    suspects.retain(|suspect| fewest_proofs(suspect, &cases, &parts, |got| got.is_some()) > 0);
    let is_proven = |suspect| fewest_proofs(suspect, &cases, &parts, is_number) >= PROOFS;
    let mut causes = Cause::of(&suspects, only);
    if let [cause] = &mut causes[..] {
        cause.certain = suspects.iter().any(is_proven);
    }
    Ok(causes)
}

struct Naming {
    parts: Vec<Part>,
    cases: Vec<Case>,
    suspects: Vec<Suspect>,
}

impl Naming {
    fn ask_fair_games<E>(&mut self, inquiry: &mut Inquiry<E>) -> Result<(), E> {
        for _ in 0..TELLING_RUNS {
            let Some(game) = self.game_for_a_doubt(inquiry, |game| game) else { break };
            let case = inquiry.ask(game)?;
            inquiry.cases.push(case.clone());
            self.weigh(case);
            if self.suspects.is_empty() {
                self.suspects = fitting(&self.cases, &self.parts, |_| true);
            }
        }
        Ok(())
    }

    /// Whatever is scored after the last draw comes to 0, unless the draws stop early. A solver
    /// need not take such a game, so its answers count only where a suspect predicts them.
    fn ask_games_cut_short<E>(&mut self, inquiry: &mut Inquiry<E>) -> Result<(), E> {
        let cut = |game: Game| {
            let turn = game.outcome().last().map_or(0, |win| win.turn());
            cut_short(game, turn + 2)
        };
        for _ in 0..2 * PROOFS {
            let Some(game) = self.game_for_a_doubt(inquiry, cut) else { break };
            let case = inquiry.ask(game)?;
            let predicts = |suspect: &Suspect| {
                let gives = |&part| suspect.model.predict(&case.game, part).gives(case.got(part));
                self.parts.iter().all(|part| is_number(case.got(*part)) && gives(part))
            };
            if self.suspects.iter().any(predicts) {
                self.weigh(case);
            }
        }
        Ok(())
    }

    fn weigh(&mut self, case: Case) {
        self.suspects.retain(|suspect| self.parts.iter().all(|&part| suspect.allows(&case, part)));
        self.cases.push(case);
    }

    /// Pairs of models that the answers have not yet parted: two suspects, or a suspect and what is
    /// left of it without one mistake.
    fn doubts(&self) -> Vec<(Model, Model)> {
        let suspects = || self.suspects.iter().take(SUSPECTS_AT_ONCE);
        let mut doubts = Vec::new();
        for suspect @ Suspect { model, .. } in suspects() {
            let rivals = suspects().map(|rival| rival.model).filter(|rival| rival != model);
            let is_open = |mended: &Model| {
                proofs(model, mended, &self.cases, &self.parts, is_number) < PROOFS
            };
            doubts.extend(rivals.chain(suspect.mended().filter(is_open)).map(|it| (*model, it)));
        }
        doubts
    }

    /// A game on which, for some doubt, the first model gives a number and the second another.
    fn game_for_a_doubt<E>(
        &self,
        inquiry: &mut Inquiry<E>,
        shape: fn(Game) -> Game,
    ) -> Option<Game> {
        let doubts = self.doubts();
        // Small games cost less, and a program that is left waiting on 100 boards finishes them.
        let (boards, tries) = if inquiry.takes_small { (SMALL, 2000) } else { (REAL_BOARDS, 60) };
        let tells = |game: &Game| {
            let differ = |(one, other): &(Model, Model)| {
                self.parts.iter().any(|&part| {
                    let one = one.predict(game, part);
                    !one.waiting
                        && is_number(one.answers.first().copied())
                        && one.answers != other.predict(game, part).answers
                })
            };
            doubts.iter().any(differ)
        };
        let rounds = 0..if doubts.is_empty() { 0 } else { tries };
        rounds.map(|round| shape(inquiry.deal(round, boards))).find(tells)
    }
}

fn is_number(answer: Option<i128>) -> bool {
    !is_blank(answer)
}

type Counts = fn(Option<i128>) -> bool;

/// The games with an answer that counts, which the model gives and would not once mended.
fn proofs(model: &Model, mended: &Model, cases: &[Case], parts: &[Part], counts: Counts) -> usize {
    let proves = |case: &&Case| {
        parts.iter().any(|&part| {
            let gives = |model: &Model| model.predict(&case.game, part).gives(case.got(part));
            counts(case.got(part)) && !gives(mended) && gives(model)
        })
    };
    cases.iter().filter(proves).take(PROOFS).count()
}

fn fewest_proofs(suspect: &Suspect, cases: &[Case], parts: &[Part], counts: Counts) -> usize {
    let each = suspect.mended().map(|mended| proofs(&suspect.model, &mended, cases, parts, counts));
    each.min().unwrap_or(0)
}
