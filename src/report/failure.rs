//! The small game on which a solver fails, and the JSON of its failure.

use super::explanation::failure::{finishing_order, is_small};
use super::json::{CauseJson, LeadJson, MistakeJson};
use super::paragraph::{self, Paragraph, text};
use super::{Advice, Wording, grid, printable};
use crate::debug::{Failure, Mistake, cut_soon_after, right_answer};
use serde::Serialize;

/// The small game, its finishing order and its boards. `given` is the game as the solver got it.
pub fn evidence(failure: &Failure, given: &str, wording: Wording) -> Vec<Paragraph> {
    [small_game(failure, given, wording), vec![finishing_order(failure)], working(failure)].concat()
}

/// The right board, and the board that the solver scores if that looks any different.
fn working(failure: &Failure) -> Vec<Paragraph> {
    let Some(right) = failure.game.outcome().winner(failure.part) else { return Vec::new() };
    let mut grids = vec![grid::titled(&format!("The working for part {}:", failure.part), right)];
    if let Some(picked) = failure.picked()
        && (picked.index(), picked.turn()) != (right.index(), right.turn())
    {
        let title = match Some(picked.score().cast_signed()) == failure.got {
            true => "The program's answer is the score of this board:",
            false => "The program scores this board, shown with its true marks:",
        };
        grids.push(grid::titled(title, picked));
    }
    grids.push(grid::legend());
    grids
}

/// The board and turn at which the solver leaves the right game, or else those that it scores.
pub fn astray(failure: &Failure) -> Option<(u64, u32)> {
    let scored = failure.scored.map(|scored| (scored.board, scored.turn));
    failure.finding().map(|finding| (finding.slip.board, finding.slip.turn)).or(scored)
}

fn small_game(failure: &Failure, given: &str, wording: Wording) -> Vec<Paragraph> {
    let (game, keep) = (&failure.game, wording(&Advice::SaveGame));
    let boards = game.outcome().boards();
    if !is_small(game) {
        return vec![vec![
            text(format!(
                "It fails on a game of {boards} boards, and no smaller one was sure to show the same fault."
            )),
            text(format!("To keep it, {keep}.")),
        ]];
    }
    // Without a pick there is no telling which draws matter, nor whether the layout does.
    let last_win = game.outcome().last().map_or(0, |win| win.turn());
    let cut = failure.picked().map(|it| cut_soon_after(game.clone(), it.turn().max(last_win)));
    let (opening, shown) = match cut {
        Some(cut) if cut != *game => (
            format!(
                "It fails on this game of {boards} boards, shown up to turn {}. For all its draws, {keep}.",
                cut.draws().len()
            ),
            cut.to_string(),
        ),
        _ => (format!("It fails on this game of {boards} boards:"), given.into()),
    };
    [vec![vec![text(opening)]], game_as_given(&shown)].concat()
}

/// The text can hold words from the user's own file.
pub(super) fn game_as_given(given: &str) -> Vec<Paragraph> {
    let lines: Vec<_> = given.trim_end().lines().map(printable).collect();
    paragraph::game(lines.iter().map(String::as_str))
}

/// The keys of a check's JSON that explain a failure. The default is for a check without one.
#[derive(Default, Serialize)]
pub struct FailureJson {
    mistakes: Vec<MistakeJson>,
    causes: Vec<CauseJson>,
    leads: Vec<LeadJson>,
    pub part: Option<u8>,
    pub expected: Option<i128>,
    pub got: Option<i128>,
    scored: Option<ScoredJson>,
}

#[derive(Serialize)]
struct ScoredJson {
    board: u64,
    turn: u32,
}

impl FailureJson {
    pub fn new(failure: &Failure) -> Self {
        let Failure { game, part, got, mistakes, causes, patterns, scored, .. } = failure;
        let finding = failure.finding();
        let mistake = |mistake: &&'static Mistake| MistakeJson::new(mistake, finding);
        let patterns = patterns.iter().map(|it| LeadJson::new(it.id(), it.part, it));
        let leads = failure.leads().into_iter().map(|lead| LeadJson::new(lead.id(), *part, lead));
        Self {
            mistakes: mistakes.iter().map(mistake).collect(),
            causes: causes.iter().map(CauseJson::new).collect(),
            leads: patterns.chain(leads).collect(),
            part: Some(part.number()),
            expected: right_answer(game, *part),
            got: *got,
            scored: scored.map(|it| ScoredJson { board: it.board, turn: it.turn }),
        }
    }
}
