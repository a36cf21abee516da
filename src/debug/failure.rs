//! How a solver failed its check, and that in words.

use super::cause::{MOST_CAUSES, listed};
use super::scores::{from_win, right_answer, scoring};
use super::{Cause, Finding, Lead, Mistake, Pattern, Realism, lead};
use crate::error::count;
use crate::{Board, Game, Part};
use std::fmt;

/// The most boards that are listed.
pub(crate) const BY_EYE: u64 = 6;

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
    /// The sets of known mistakes that predict every answer, to both parts or else to one.
    pub causes: Vec<Cause>,
    /// What held across the games, for each wrong part that has no certain cause.
    pub patterns: Vec<Pattern>,
    /// Whose score `got` is, if it is any board's at any turn.
    pub scored: Option<Scored>,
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
        // Among so few boards, a win that comes too early is worth telling however early it is.
        let early =
            self.picked().filter(|it| leads.is_empty() && self.is_small() && it.win().is_none());
        leads.extend(early.map(Lead::score_of));
        leads
    }

    fn is_named(&self, part: Part) -> bool {
        self.causes.iter().any(|cause| cause.certain && cause.covers(part))
    }

    /// The story of the small game. Only a certain cause has one.
    fn finding_of(&self, cause: &Cause) -> Option<Finding> {
        cause.finding(&self.game, self.part, self.got.filter(|_| cause.certain)?)
    }

    pub(crate) fn finding(&self) -> Option<Finding> {
        self.causes.iter().find_map(|cause| self.finding_of(cause))
    }

    /// The board that a certain cause scores, as it really stands on that turn.
    fn picked_by_cause(&self) -> Option<Board<'_>> {
        let finding = self.finding()?;
        Some(self.game.board(finding.board)?.after(finding.turn))
    }

    pub(super) fn whose_score(&self) -> Option<Scored> {
        let got = self.got?;
        let by_cause = self.picked_by_cause().filter(|board| board.score().cast_signed() == got);
        let board = by_cause.or_else(|| scoring(&self.game, got).min_by_key(from_win))?;
        Some(Scored { board: board.index(), turn: board.turn() })
    }

    /// The board that the solver scores, or whose score its answer equals.
    pub(crate) fn picked(&self) -> Option<Board<'_>> {
        let scored = self.scored.and_then(|it| Some(self.game.board(it.board)?.after(it.turn)));
        self.picked_by_cause().or(scored)
    }

    /// What is known of the fault, in paragraphs that each start with a heading.
    pub(crate) fn explanation(&self) -> Vec<String> {
        let paragraph = |cause: &Cause| cause.paragraph(self.finding_of(cause));
        let (certain, doubtful): (Vec<_>, Vec<_>) = self.causes.iter().partition(|it| it.certain);
        let mut paragraphs: Vec<_> = certain.into_iter().map(paragraph).collect();
        let is_open =
            |&&part: &&Part| !self.is_named(part) || self.patterns.iter().any(|it| it.part == part);
        paragraphs.extend(self.parts.iter().filter(is_open).map(|&part| self.description(part)));
        paragraphs.extend(doubtful.into_iter().take(MOST_CAUSES).map(paragraph));
        paragraphs.extend(match self.realism {
            Realism::Real => None,
            Realism::Extreme => {
                Some("Only extreme games fail: real inputs are unlikely to show this.\n".into())
            }
            Realism::Strict => {
                Some("Only strict games fail: real inputs never show this.\n".into())
            }
        });
        paragraphs
    }

    fn description(&self, part: Part) -> String {
        let mut text = match self.causes.iter().filter(|cause| cause.covers(part)).count() {
            _ if self.is_named(part) => {
                format!("Leaving aside the games of part {part} that this explains:\n")
            }
            0 => format!("No known mistake predicts all of its answers to part {part}.\n"),
            1 => format!("Too few games show the cause in part {part} to be sure of it.\n"),
            _ => format!("No game told apart the possible causes in part {part}.\n"),
        };
        let patterns = self.patterns.iter().filter(|pattern| pattern.part == part);
        let mut remarks: Vec<_> = patterns.map(Pattern::to_string).collect();
        let leads = if part == self.part { self.leads() } else { Vec::new() };
        if remarks.is_empty() {
            let rare = self.aims.iter().filter(|_| self.aims.len() <= 4 && self.parts.len() == 1);
            remarks.extend(rare.map(|aim| format!("It failed a game in which {aim}.")));
            let lead = leads.first().filter(|&&lead| lead != Lead::Zero);
            remarks
                .extend(lead.map(|lead| format!("In the game below, its answer equals {lead}.")));
        }
        remarks.extend(leads.contains(&Lead::Zero).then(|| ZERO.into()));
        text.extend(remarks.iter().map(|remark| format!("  {remark}\n")));
        text
    }

    /// Whether the game is small enough to print.
    pub(crate) fn is_small(&self) -> bool {
        self.game.outcome().boards() <= BY_EYE
    }

    /// The finishing order, with the right pick and the solver's side by side. Of a large game it
    /// has only those two.
    pub(crate) fn finishing_order(&self) -> String {
        let moment = |board: Board| (board.turn(), board.index());
        let (right, picked) = (self.game.outcome().winner(self.part), self.picked());
        let winners = self.game.boards().filter(|board| self.is_small() && board.win().is_some());
        let mut rows: Vec<Board> = winners.chain(right).chain(picked).collect();
        rows.sort_by_key(|&board| moment(board));
        rows.dedup_by_key(|&mut board| moment(board));

        let row = |[turn, draw, board, state, score, right, got]: [&dyn fmt::Display; 7]| {
            let row = format!(
                "  {turn:>4}  {draw:>4}  {board:>5}  {score:>6}  {right:>6}  {got:>7}  {state}"
            );
            row.trim_end().to_owned() + "\n"
        };
        let mut text = format!("The finishing order, and the picks for part {}:\n", self.part);
        text += &row([&"Turn", &"Draw", &"Board", &"State", &"Score", &"Right", &"Program"]);
        for board in rows {
            let state = match board.winning_turn() {
                Some(turn) if turn == board.turn() => {
                    format!("wins by {}", listed(board.lines(), "and"))
                }
                Some(turn) if turn < board.turn() => {
                    format!("won {} ago", count(from_win(&board), "turn"))
                }
                _ => "has not won".into(),
            };
            let answer = |pick: Option<Board>, answer: Option<i128>| {
                let answer = answer.filter(|_| pick.map(moment) == Some(moment(board)));
                answer.map(|answer| answer.to_string()).unwrap_or_default()
            };
            let (right, got) =
                (answer(right, right_answer(&self.game, self.part)), answer(picked, self.got));
            let draw = board.just_drawn().unwrap_or_default();
            text +=
                &row([&board.turn(), &draw, &board.index(), &state, &board.score(), &right, &got]);
        }
        if let Some(got) = self.got.filter(|&got| got != 0 && picked.is_none()) {
            text += &format!("  The program's {got} is no board's score at any turn.\n");
        }
        text
    }
}

pub(super) const ZERO: &str = "0 most often comes from a part that is not written, a result that is \
    never assigned, or a board scored after the last draw.";

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, part) = (&self.game, self.part);
        writeln!(f, "The solver is wrong on {}.\n", count(self.aims.len(), "test game"))?;
        self.explanation().iter().try_for_each(|paragraph| writeln!(f, "{paragraph}"))?;
        writeln!(
            f,
            "It fails on this game of {}:\n\n{game}",
            count(game.outcome().boards(), "board")
        )?;
        let [expected, got] = [right_answer(game, part), self.got]
            .map(|answer| answer.map_or("no answer".into(), |answer| answer.to_string()));
        write!(f, "Part {part}: expected {expected}, got {got}\n\n{}", self.finishing_order())
    }
}
