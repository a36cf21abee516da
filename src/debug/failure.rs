//! How a solver failed its check.

use super::scores::{from_win, scoring};
use super::{Cause, Finding, Lead, Mistake, Pattern, Realism, lead};
use crate::{Board, Game, Part};

/// How a solver failed its [`Check`](super::Check). It prints as a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The smallest game found that shows it.
    pub game: Game,
    /// A part of that game which the solver gets wrong.
    pub part: Part,
    /// Its answer to that part.
    pub got: Option<i128>,
    /// Each known mistake that alone predicts every answer. More than one could not be told apart.
    pub mistakes: Vec<&'static Mistake>,
    /// What was special about each full-size game that failed, as a phrase. Never empty.
    pub aims: Vec<String>,
    /// The parts that were wrong in any of those games.
    pub parts: Vec<Part>,
    /// That of the most realistic game that failed.
    pub realism: Realism,
    /// The sets of known mistakes that predict every answer, to both parts or else to one. Where no
    /// set is certain, these are the single mistakes that experiments prove, if there are any.
    pub causes: Vec<Cause>,
    /// What held across the games, for each wrong part that has no certain cause.
    pub patterns: Vec<Pattern>,
    /// Whose score `got` is. `None` if it is no board's, or could be one by coincidence.
    pub scored: Option<Scored>,
    /// How many test games were played.
    #[cfg_attr(not(feature = "front-end"), expect(dead_code))]
    pub(crate) played: usize,
    /// The solver makes sense of a few boards, and does not need exactly 100.
    #[cfg_attr(not(feature = "front-end"), expect(dead_code))]
    pub(crate) takes_small: bool,
}

/// A board after a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scored {
    /// The board, counted from 1.
    pub board: u64,
    /// The turn, counted from 1.
    pub turn: u32,
}

impl Failure {
    /// What else in the small game the answer equals, where no cause is certain.
    pub fn leads(&self) -> Vec<Lead> {
        let Some(got) = self.got.filter(|_| !self.is_named(self.part)) else { return Vec::new() };
        let mut leads = lead::find(&self.game, self.part, got);
        if self.scored.is_none() {
            leads.retain(|lead| !matches!(lead, Lead::Score { .. } | Lead::OtherBoard { .. }));
        }
        leads
    }

    pub(crate) fn is_named(&self, part: Part) -> bool {
        self.causes.iter().any(|cause| cause.is_proved_in(part))
    }

    /// Where this cause goes astray in the small game. That is told only of a certain cause.
    pub(crate) fn finding_of(&self, cause: &Cause) -> Option<Finding> {
        if cause.certain { cause.finding(&self.game, self.part, self.got?) } else { None }
    }

    pub(crate) fn finding(&self) -> Option<Finding> {
        self.causes.iter().find_map(|cause| self.finding_of(cause))
    }

    /// The board that the solver scores, as it really stands on that turn.
    pub(crate) fn picked(&self) -> Option<Board<'_>> {
        let (board, turn) = match self.finding() {
            Some(finding) => (finding.board, finding.turn),
            None => (self.scored?.board, self.scored?.turn),
        };
        Some(self.game.board(board)?.after(turn))
    }

    /// One answer can equal a score by luck. So unless a certain cause says whose score it is, the
    /// solver must be known to give true scores.
    pub(super) fn whose_score(&self, gives_scores: bool) -> Option<Scored> {
        let got = self.got?;
        let board = match self.picked() {
            Some(board) if board.score().cast_signed() == got => board,
            _ if gives_scores => scoring(&self.game, got).min_by_key(from_win)?,
            _ => return None,
        };
        Some(Scored { board: board.index(), turn: board.turn() })
    }
}
