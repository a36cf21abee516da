//! How a solver failed its check, in words.

use super::cause::{self, MOST_CAUSES};
use super::{ZERO, listed};
use crate::debug::{Failure, Realism, is_blank, is_score, right_answer};
use crate::error::count;
use crate::report::paragraph::{self, Paragraph, Row, detail, fixed, heading, plain, text};
use crate::{Board, Game, Part};
use std::fmt::{self, Display};

pub const NO_WINNER: &str = "If it finds no winner, see that it marks the board itself and not a \
    copy, and that it compares numbers with numbers and not with text.";

/// Whether a game has few enough boards to print.
pub fn is_small(game: &Game) -> bool {
    game.outcome().boards() <= 6
}

/// What is known of the fault: certain causes, then descriptions, then possible causes.
pub fn paragraphs(failure: &Failure) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    for cause in failure.causes.iter().filter(|cause| cause.certain) {
        paragraphs.push(cause::paragraph(cause, failure.finding_of(cause)));
    }
    for &part in &failure.parts {
        paragraphs.push(description(failure, part));
    }
    for cause in failure.causes.iter().filter(|cause| !cause.certain).take(MOST_CAUSES) {
        paragraphs.push(cause::paragraph(cause, None));
    }
    paragraphs.push(match failure.realism {
        Realism::Real => Vec::new(),
        Realism::Extreme => {
            vec![text("Only extreme games fail: real inputs are unlikely to show this.")]
        }
        Realism::Strict => vec![text("Only strict games fail: real inputs never show this.")],
    });
    paragraphs
}

fn description(failure: &Failure, part: Part) -> Paragraph {
    let patterns = failure.patterns.iter().filter(|pattern| pattern.part == part);
    let mut rows: Paragraph = patterns.map(detail).collect();
    let title = match failure.causes.iter().filter(|cause| cause.covers(part)).count() {
        _ if failure.is_named(part) && rows.is_empty() => return rows,
        _ if failure.is_named(part) => format!("Part {part} also goes wrong in another way."),
        0 => format!("No known mistake predicts all of its answers to part {part}."),
        1 => format!("Too few games show the cause in part {part} to be sure of it."),
        _ => format!("No game told apart the possible causes in part {part}."),
    };
    rows.insert(0, heading(title));
    if part == failure.part && !failure.is_named(part) {
        if failure.got == Some(0) {
            rows.push(detail(ZERO));
        }
        if part == Part::One && is_blank(failure.got) && failure.aims.len() == failure.played {
            rows.push(detail(NO_WINNER));
        }
    }
    rows
}

/// The finishing order, with the right pick and the solver's side by side. Of a large game it has
/// only those two.
pub fn finishing_order(failure: &Failure) -> Paragraph {
    let Failure { game, part, got, .. } = failure;
    let (right, picked) = (game.outcome().winner(*part), failure.picked());
    let mut boards = Vec::from_iter(right.into_iter().chain(picked));
    if is_small(game) {
        boards.extend(game.boards().filter(|board| board.win().is_some()));
    }
    boards.sort_by_key(|&board| moment(board));
    boards.dedup_by_key(|&mut board| moment(board));

    let mut rows = vec![
        heading(format!("The finishing order, and the picks for part {part}:")),
        table_row([&"Turn", &"Draw", &"Board", &"Score", &"Right", &"Program", &"State"]),
    ];
    for board in boards {
        let [right, got] =
            [(right, right_answer(game, *part)), (picked, *got)].map(|pick| match pick {
                (Some(pick), Some(answer)) if moment(pick) == moment(board) => answer.to_string(),
                _ => String::new(),
            });
        let (turn, draw, index) =
            (board.turn(), board.just_drawn().unwrap_or_default(), board.index());
        rows.push(table_row([&turn, &draw, &index, &board.score(), &right, &got, &state(board)]));
    }
    if let Some(got) = *got
        && got != 0
        && picked.is_none()
        && !is_score(game, got)
    {
        rows.push(detail(format!("The program's {got} is no board's score at any turn.")));
    }
    rows
}

fn moment(board: Board) -> (u32, u64) {
    (board.turn(), board.index())
}

fn table_row([turn, draw, board, score, right, got, state]: [&dyn Display; 7]) -> Row {
    fixed(format!("  {turn:>4}  {draw:>4}  {board:>5}  {score:>6}  {right:>6}  {got:>7}  {state}"))
}

fn state(board: Board) -> String {
    match board.winning_turn() {
        Some(turn) if turn == board.turn() => format!("wins by {}", listed(board.lines())),
        Some(turn) if turn < board.turn() => {
            format!("won {} ago", count(board.turn() - turn, "turn"))
        }
        _ => "has not won".into(),
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, part) = (&self.game, self.part);
        let [expected, got] = [right_answer(game, part), self.got]
            .map(|answer| answer.map_or("no answer".into(), |answer| answer.to_string()));
        let (games, boards) =
            (count(self.aims.len(), "test game"), count(game.outcome().boards(), "board"));
        let mut report = vec![vec![heading(format!("The solver is wrong on {games}."))]];
        report.extend(paragraphs(self));
        report.push(vec![text(format!("It fails on this game of {boards}:"))]);
        report.extend(paragraph::game(game.to_string().lines()));
        report.push(vec![text(format!("Part {part}: expected {expected}, got {got}"))]);
        report.push(finishing_order(self));
        f.write_str(&plain(&report))
    }
}
