//! Why a solver failed its check, and the small game that shows it.

use super::json::{CauseJson, LeadJson, MistakeJson};
use super::text::headed;
use super::{Advice, Wording, grid, printable_lines};
use crate::debug::{Failure, Mistake, cut_short, right_answer};
use serde::Serialize;

/// A game is shown past its last win, since many programs never get to their final draw.
const SPARE_DRAWS: u32 = 2;

/// Paragraphs. `text` is the failing game as the solver was given it, and `answers` is a
/// paragraph on what it answered.
pub fn explain(failure: &Failure, text: &str, answers: String, wording: Wording) -> Vec<String> {
    let mut paragraphs: Vec<_> = failure.explanation().iter().map(headed).collect();
    paragraphs.extend([
        small_game(failure, text, wording),
        answers,
        headed(failure.finishing_order()),
    ]);
    let Failure { game, part, .. } = failure;
    let right = game.outcome().winner(*part).map(grid::draw).unwrap_or_default();
    let picked = failure.picked().map(|board| (board, grid::draw(board)));
    let picked = picked.filter(|(_, grid)| *grid != right).map(|(board, grid)| {
        let heading = match Some(board.score().cast_signed()) == failure.got {
            true => "The program's answer is the score of this board",
            false => "The program scores this board, shown with its true marks",
        };
        format!("\n{heading}:\n{grid}")
    });
    let (picked, legend) = (picked.unwrap_or_default(), grid::legend());
    paragraphs.push(format!("The working for part {part}:\n{right}{picked}  {legend}"));
    paragraphs
}

/// The board and turn at which the solver leaves the right game, or else those that it scores.
pub fn astray(failure: &Failure) -> Option<(u64, u32)> {
    let scored = failure.scored.map(|scored| (scored.board, scored.turn));
    failure.finding().map(|finding| (finding.slip.board, finding.slip.turn)).or(scored)
}

fn small_game(failure: &Failure, text: &str, wording: Wording) -> String {
    let (game, keep) = (&failure.game, wording(&Advice::SaveGame));
    let boards = game.outcome().boards();
    if !failure.is_small() {
        return format!(
            "It fails on a game of {boards} boards, and no smaller one was sure to show the same fault.\nTo keep it, {keep}.\n"
        );
    }
    // Without a pick there is no telling which draws matter, nor whether the layout does.
    let last_win = game.outcome().last().map_or(0, |win| win.turn());
    match failure.picked().map(|picked| picked.turn().max(last_win) + SPARE_DRAWS) {
        Some(turn) if (turn as usize) < game.draws().len() => format!(
            "It fails on this game of {boards} boards, shown up to turn {turn}. For all its draws, {keep}.\n\n{}",
            cut_short(game.clone(), turn)
        ),
        _ => format!("It fails on this game of {boards} boards:\n\n{}", printable_lines(text)),
    }
}

/// The keys of a check's JSON that explain a failure. The default is for a check without one.
#[derive(Default, Serialize)]
pub struct FailureJson {
    mistakes: Vec<MistakeJson>,
    causes: Vec<CauseJson>,
    leads: Vec<LeadJson>,
    pub part: Option<u8>,
    pub expected: Option<i128>,
    got: Option<i128>,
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
