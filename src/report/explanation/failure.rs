//! How a solver failed its check, in words.

use super::cause::{self, MOST_CAUSES};
use super::listed;
use crate::debug::{Failure, Lead, Pattern, Realism, is_score, right_answer};
use crate::error::count;
use crate::report::paragraph::{self, Paragraph, Row, detail, fixed, heading, plain, text};
use crate::{Board, Game, Part};
use std::fmt::{self, Display};

const FURTHER_FAULT: &str =
    "There may be a further fault. Fix what is named above, and check again.";
/// Where to look when nothing is known of a fault.
const COMPARE: &str = "Print the turn, the board and the unmarked sum at each win of the test game. \
    If a turn is wrong, look at the marking and at the test for a full line. If only the sum is \
    wrong, look at the summing.";

/// Whether a game has few enough boards to print.
pub fn is_small(game: &Game) -> bool {
    game.outcome().boards() <= 6
}

/// The certain causes, and a caution if real inputs are unlikely to show the fault.
pub fn causes(failure: &Failure) -> Vec<Paragraph> {
    let certain = failure.causes.iter().filter(|cause| cause.certain);
    let caution = match failure.realism {
        Realism::Real => Vec::new(),
        Realism::Extreme => {
            vec![text("Only extreme games fail: real inputs are unlikely to show this.")]
        }
        Realism::Strict => vec![text("Only strict games fail: real inputs never show this.")],
    };
    certain.map(cause::paragraph).chain([caution]).collect()
}

/// What is known of the rest of the fault: descriptions, and then possible causes.
pub fn clues(failure: &Failure, has_crashed: bool) -> Vec<Paragraph> {
    let described: Vec<_> =
        failure.parts.iter().map(|&part| (part, description(failure, part, has_crashed))).collect();
    let mut paragraphs = Vec::new();
    if failure.causes.iter().any(|cause| cause.partial) {
        paragraphs.push(vec![text(FURTHER_FAULT)]);
    }
    match &described[..] {
        [(_, one), (_, two)] if one == two && !one.is_empty() => {
            paragraphs.push(titled(failure, Part::One, "both parts", one));
        }
        _ => {
            for (part, rows) in described.iter().filter(|(_, rows)| !rows.is_empty()) {
                paragraphs.push(titled(failure, *part, &format!("part {part}"), rows));
            }
        }
    }
    // Three mistakes together fit too much to be worth a guess. So do two, if the answer is 0.
    let most = if failure.got == Some(0) { 1 } else { 2 };
    let possible = failure.causes.iter().filter(|it| !it.certain && it.mistakes.len() <= most);
    paragraphs.extend(possible.take(MOST_CAUSES).map(cause::paragraph));
    paragraphs
}

/// Each pattern, and where to look for its reason.
fn description(failure: &Failure, part: Part, has_crashed: bool) -> Vec<String> {
    let mut rows = Vec::new();
    for pattern in patterns(failure, has_crashed).filter(|pattern| pattern.part == part) {
        rows.retain(|row| *row != pattern.look);
        rows.extend([pattern.text.clone(), pattern.look.clone()]);
    }
    if rows.is_empty() && !has_crashed && !failure.is_named(part) {
        rows.push(COMPARE.into());
    }
    rows
}

/// The error of a crash says more than a count of the missing answers.
fn patterns(failure: &Failure, has_crashed: bool) -> impl Iterator<Item = &Pattern> {
    failure.patterns.iter().filter(move |pattern| !has_crashed || pattern.id() != "constant")
}

fn titled(failure: &Failure, part: Part, name: &str, rows: &[String]) -> Paragraph {
    let title = match failure.is_named(part) {
        true => format!("Clues to a further fault in {name}:"),
        false => format!("Clues to the fault in {name}:"),
    };
    [heading(title)].into_iter().chain(rows.iter().map(detail)).collect()
}

/// Each certain cause, with only its fix.
#[cfg(feature = "front-end")]
pub fn fixes(failure: &Failure) -> Paragraph {
    let mut rows = Vec::new();
    for cause in failure.causes.iter().filter(|cause| cause.certain) {
        rows.push(cause::title(cause));
        rows.extend(cause.mistakes.iter().map(|mistake| cause::fix(mistake)));
    }
    rows
}

/// The most useful pattern of a part whose fault has no name.
#[cfg(feature = "front-end")]
pub fn first_clue(failure: &Failure, has_crashed: bool) -> Option<&Pattern> {
    patterns(failure, has_crashed).find(|pattern| !failure.is_named(pattern.part))
}

/// Where the solver leaves the small game, or else what is known of its answer.
pub fn astray(failure: &Failure) -> Paragraph {
    if let Some(finding) = failure.finding() {
        return cause::moment(finding);
    }
    let (Some(got), Some(winner)) = (failure.got, failure.game.outcome().winner(failure.part))
    else {
        return Vec::new();
    };
    let mut rows = vec![detail(format!(
        "Board {} wins on turn {}. Its unmarked sum is {}, and the draw is {}.",
        winner.index(),
        winner.turn(),
        winner.unmarked_sum(),
        winner.just_drawn().unwrap_or_default()
    ))];
    if let Some(board) = failure.picked() {
        let (index, turn, state) = (board.index(), board.turn(), state(board));
        rows.push(detail(format!(
            "{got} is the score of board {index} on turn {turn}, when it {state}."
        )));
    } else if failure.leads().contains(&Lead::OtherSum) {
        let draw = i128::from(winner.just_drawn().unwrap_or(1));
        rows.push(detail(format!(
            "{got} is {0} x {draw}, so the program's sum may be {0}.",
            got / draw
        )));
    } else if failure.leads().iter().any(|lead| matches!(lead, Lead::OtherNumber { .. })) {
        let sum = i128::from(winner.unmarked_sum());
        rows.push(detail(format!(
            "{got} is {sum} x {0}, so the program may multiply by {0}.",
            got / sum
        )));
    } else if got != 0 && !is_score(&failure.game, got) {
        rows.push(detail(format!("{got} is no board's score on any turn.")));
    }
    rows
}

/// The finishing order, with the right pick and the solver's pointed out. Of a large game it has
/// only those two.
pub fn finishing_order(failure: &Failure) -> Paragraph {
    let Failure { game, part, .. } = failure;
    let (right, picked) = (game.outcome().winner(*part), failure.picked());
    let mut boards = Vec::from_iter(right.into_iter().chain(picked));
    if is_small(game) {
        boards.extend(game.boards().filter(|board| board.win().is_some()));
    }
    boards.sort_by_key(|&board| moment(board));
    boards.dedup_by_key(|&mut board| moment(board));

    let mut rows = vec![
        heading("The finishing order:"),
        table_row([&"Turn", &"Draw", &"Board", &"Score", &"The board"]),
    ];
    for board in boards {
        let is_this = |pick: Option<Board>| pick.map(moment) == Some(moment(board));
        let mut state = state(board);
        if is_this(right) {
            state += &format!("  <- part {part}");
        }
        if is_this(picked) {
            state += "  <- the program's pick";
        }
        let (turn, draw) = (board.turn(), board.just_drawn().unwrap_or_default());
        rows.push(table_row([&turn, &draw, &board.index(), &board.score(), &state]));
    }
    rows
}

fn moment(board: Board) -> (u32, u64) {
    (board.turn(), board.index())
}

fn table_row([turn, draw, board, score, state]: [&dyn Display; 5]) -> Row {
    fixed(format!("  {turn:>4}  {draw:>4}  {board:>5}  {score:>6}  {state}"))
}

/// Completes "The board ...".
fn state(board: Board) -> String {
    match board.winning_turn() {
        Some(turn) if turn == board.turn() => format!("wins by {}", listed(board.lines())),
        Some(turn) if turn < board.turn() => {
            format!("has already won, {} before", count(board.turn() - turn, "turn"))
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
        report.extend(causes(self));
        report.extend(clues(self, false));
        report.push(vec![text(format!("It fails on this game of {boards}:"))]);
        report.extend(paragraph::game(game.to_string().lines()));
        let answers = text(format!("Part {part} should be {expected}. The solver gave {got}."));
        report.push([vec![answers], astray(self)].concat());
        report.push(finishing_order(self));
        f.write_str(&plain(&report))
    }
}
