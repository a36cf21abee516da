//! Describes the wrong answers that no certain cause explains.
//!
//! Each statement counts games that were played. It is made only if it holds on most of them, so
//! a fault that fits nothing here gets no story at all. Each statement ends with where to look.

use super::aims::{self, PLAIN_GAMES};
use super::case::Case;
use super::draft::with_only;
use super::hypothesis::{Hypothesis, fitting};
use super::scores::{is_blank, is_score, right_answer, scoring};
use super::trial::{REAL_BOARDS, SMALL, Trial};
use super::{Cause, Lead, Mistake, lead};
use crate::error::count;
use crate::{Board, Line, Part};
use std::fmt;

/// Small games are played until so many have gone wrong, or until the tries run out.
const SMALL_FAILURES: usize = 8;
const SMALL_TRIES: usize = 30;
/// Nothing is said of fewer wrong numbers than this.
const FEWEST_NUMBERS: usize = 5;
/// An aim is blamed only if so many new games of that aim all go wrong.
const REPEATS: usize = 7;
/// Twelve failures are all rows or all columns by chance about once in 2,000 checks.
const FEWEST_OF_A_KIND: usize = 12;
const MOST_OCCASIONS: usize = 2;
/// So many small games are taken apart, to play each of their boards alone.
const GAMES_TAKEN_APART: usize = 3;
const TRIES_TO_TAKE_APART: usize = 10;
/// This is over 400 times the largest score, so a sum that takes too many cells does not get there.
const FAR_TOO_LARGE: i128 = 100_000_000;

pub(crate) const NO_WINNER: &str = "Look at how it marks. It must mark the board itself and not a \
    copy, and compare numbers with numbers and not with text. Then look at its test for a full line.";
pub(crate) const NO_LAST_WINNER: &str = "Look at the test that ends part 2. It must come true \
    when the last board wins, even if several boards have won on one draw.";
pub(crate) const ZERO: &str = "Look for a part that is not written, a result that is never \
    assigned, or a board that is scored after the last draw.";
pub(crate) const TEXT_FOR_NUMBER: &str = "It may be adding or multiplying text, which joins or \
    repeats the digits. Turn the cells and the draws into numbers first.";
const BETWEEN_BOARDS: &str = "Look at what the boards share: a list, a table or a count that one \
    board leaves filled, or overwrites, for the next. Then look at how it removes the winners and \
    chooses among them.";
const LEFT_BEHIND: &str = "Part 1 may leave something behind for part 2: marks, counts or a list. To \
    find out, read the input again before part 2. If part 2 stays wrong, print its turn, board and \
    unmarked sum at each win.";
const PRINTING: &str = "Look at the lines that work out and print the answers.";
const MULTIPLYING: &str = "Look at the number that the sum is multiplied by. It must be the draw on \
    which the board wins. See that no other loop or line overwrites that variable first.";
const ONE_DRAW_LATE: &str = "It may see the win one draw late: mark the whole board first, and then test \
    its lines. Or it may move on to the next draw before it works out the score.";
const SUMMING: &str = "Look at the sum. It must take each unmarked number once, and no marked one.";
const PICKING: &str =
    "Look at which board is handed to the scoring: its index, or the variable that holds it.";
const CHOOSING: &str = "Look at how it chooses among the winners: what it stores for each, and how \
    it sorts or counts them. They must go by the turn on which they win.";
const LATE_ALONE: &str = "It was also given a game of one board, and it scored that board too late. So \
    look at how it finds a board's win. It must try all five rows and all five columns.";
const TIMING: &str =
    "Look at when the board is scored. It must be on the draw that fills its first line.";
const FALSE_WIN: &str = "Look at the test for a full line: which cells it reads, and whether its count \
    or flag starts afresh for each line. Then see that it scores the board that it tested, on that draw.";
const MISSED_WIN: &str = "Look for a full line that its test overlooks, and for a loop that goes on \
    after it has found the winner.";

/// What was seen, and where to look for the reason.
type Statement = (String, String);

/// Something that held across a solver's answers to one part. It prints as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The part.
    pub part: Part,
    id: &'static str,
    pub(crate) text: String,
    /// Where to look for the reason.
    pub(crate) look: String,
}

impl Pattern {
    /// A name for its kind that never changes: `likeness` (which solver gives the same numbers),
    /// `reading` (what they equal), `no-score`, `mix-up`, `constant` or `occasion` (which games go wrong).
    pub fn id(&self) -> &'static str {
        self.id
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.text, self.look)
    }
}

/// What can be said of one part, the most useful first. `played` is the number of test games.
pub(super) fn describe<E>(
    trial: &mut Trial<E>,
    part: Part,
    causes: &[Cause],
    played: usize,
) -> Result<Vec<Pattern>, E> {
    let pattern = |id, (text, look)| Pattern { part, id, text, look };
    let is_named = causes.iter().any(|cause| cause.is_proved_in(part));
    if let Some(answer) = trial.constant(part) {
        let text = giving(answer, part, "every game");
        return Ok(if is_named { Vec::new() } else { vec![pattern("constant", text)] });
    }
    if let Some(text) = mix_up(&trial.cases, part) {
        return Ok(vec![pattern("mix-up", text)]);
    }
    // The other descriptions would tell of the proved mistake's effects, as if they were a further fault's.
    if causes.iter().any(|cause| cause.partial && cause.covers(part)) {
        let text = likeness(trial, &open_numbers(&trial.cases, part, causes), part);
        return Ok(Vec::from_iter(text.map(|text| pattern("likeness", text))));
    }
    let mut patterns = Vec::new();
    if trial.cases.iter().any(|case| is_open(case, part, causes)) {
        let occasions = match kind_of_line(&trial.cases[..played], part) {
            Some(statement) => vec![statement],
            None => occasions(trial, part, causes, played)?,
        };
        gather_small_failures(trial, part, causes)?;
        let numbers = open_numbers(&trial.cases, part, causes);
        let no_score = no_score(&numbers, follows_a_right_part(trial, part));
        if let Some(text) = likeness(trial, &numbers, part) {
            patterns.push(pattern("likeness", text));
        } else if let Some((text, mut look)) = multiple(&numbers, part)
            .or_else(|| reading(&numbers, part))
            .or_else(|| early_or_late(&numbers, part))
        {
            // A program that overlooks the right board's win also ends up with another board.
            if look == CHOOSING && play_boards_alone(trial, part)? == Alone::Late {
                look = LATE_ALONE.into();
            }
            patterns.push(pattern("reading", (text, look)));
        } else if play_boards_alone(trial, part)? == Alone::Right {
            let text = format!(
                "Each board of {GAMES_TAKEN_APART} failing games was also played alone, and then every answer was right. So it can mark, test and sum one board."
            );
            patterns.push(pattern("occasion", (text, BETWEEN_BOARDS.into())));
        } else if let Some(text) = no_score {
            patterns.push(pattern("no-score", text));
        }
        let blanks = blanks(&trial.cases[..played], part, causes, !patterns.is_empty());
        patterns.extend(blanks.map(|text| pattern("constant", text)));
        patterns.extend(occasions.into_iter().map(|text| pattern("occasion", text)));
        if patterns.is_empty() && !is_named && follows_a_right_part(trial, part) {
            let text = "The program gets part 1 right, and only then goes wrong.".into();
            patterns.push(pattern("occasion", (text, LEFT_BEHIND.into())));
        }
    }
    if trial.cases[..played].iter().any(|case| is_stopped_before(case, part)) {
        let text = "It gives no answer where part 1 has none either.".into();
        patterns.push(pattern("constant", (text, "Mend part 1 first.".into())));
    }
    Ok(patterns)
}

/// Whether this part is wrong in a case, for a reason that is not known yet.
fn is_open(case: &Case, part: Part, causes: &[Cause]) -> bool {
    case.is_wrong(part)
        && !is_stopped_before(case, part)
        && !causes.iter().any(|cause| cause.certain && cause.explains(case, part))
}

fn open_numbers<'a>(cases: &'a [Case], part: Part, causes: &[Cause]) -> Vec<(&'a Case, i128)> {
    let open = cases.iter().filter(|case| is_open(case, part, causes));
    open.filter_map(|case| Some((case, case.wrong_number(part)?))).collect()
}

/// What stops a program in part 1 says nothing about its part 2.
fn is_stopped_before(case: &Case, part: Part) -> bool {
    part == Part::Two && case.answers == [(Part::One, None), (Part::Two, None)]
}

/// Which games go wrong? If few test games did, each of their aims is played again with new boards.
fn occasions<E>(
    trial: &mut Trial<E>,
    part: Part,
    causes: &[Cause],
    played: usize,
) -> Result<Vec<Statement>, E> {
    let mut failed: Vec<usize> =
        (0..played).filter(|&index| is_open(&trial.cases[index], part, causes)).collect();
    let mut sentences = Vec::new();
    // Where more games fail, some aim would fail every time by luck.
    if 3 * failed.len() > played {
        return Ok(sentences);
    }
    let aims = aims::all(true);
    failed.retain(|&index| index >= PLAIN_GAMES);
    failed.dedup_by_key(|index| &aims[*index].what);
    'aims: for index in failed {
        for _ in 0..REPEATS {
            let game = aims[index].game(&mut trial.random, REAL_BOARDS);
            if !trial.record(game)?.is_some_and(|case| is_open(case, part, causes)) {
                continue 'aims;
            }
        }
        let (what, look) = (&aims[index].what, aims[index].look);
        sentences.push((
            format!("It failed every game that it was given in which {what}."),
            look.into(),
        ));
        if sentences.len() == MOST_OCCASIONS {
            break;
        }
    }
    Ok(sentences)
}

/// Whether only wins by a row go wrong, or only wins by a column.
fn kind_of_line(cases: &[Case], part: Part) -> Option<Statement> {
    let is_column = |line: &Line| matches!(line, Line::Column(_));
    for (by_column, kind, other) in [(false, "row", "column"), (true, "column", "row")] {
        let (these, others): (Vec<&Case>, _) = cases.iter().partition(|case| {
            let winner = case.game.outcome().winner(part);
            winner.is_some_and(|it| it.lines().iter().all(|line| is_column(line) == by_column))
        });
        let wrong = these.iter().filter(|case| case.is_wrong(part)).count();
        if wrong >= FEWEST_OF_A_KIND && others.iter().all(|case| !case.is_wrong(part)) {
            return Some((
                format!(
                    "On the test games, it goes wrong only where a {kind} wins, and never where a {other} does."
                ),
                format!(
                    "Look at the test for a full {kind}: which cells it reads, and which {kind}s it tries."
                ),
            ));
        }
    }
    None
}

/// On a small game, a number is seldom a score by luck. The shrinking also starts from these.
fn gather_small_failures<E>(trial: &mut Trial<E>, part: Part, causes: &[Cause]) -> Result<(), E> {
    for round in 0..SMALL_TRIES {
        let failures =
            trial.cases.iter().filter(|it| it.boards() == SMALL && is_open(it, part, causes));
        if !trial.takes_small || failures.count() >= SMALL_FAILURES {
            break;
        }
        let aim = &trial.aims[round / 2 % trial.aims.len()];
        let game = match round % 2 {
            0 => aim.short_game(&mut trial.random, SMALL),
            _ => aim.game(&mut trial.random, SMALL),
        };
        trial.record(game)?;
    }
    Ok(())
}

/// How a solver does on a game of one board.
#[derive(PartialEq)]
enum Alone {
    Right,
    /// It gave the board's score on a turn after its win.
    Late,
    Unclear,
}

/// Takes some failing small games apart, and plays each of their boards alone with the same draws.
/// If all of those come right, the fault needs more than one board.
fn play_boards_alone<E>(trial: &mut Trial<E>, part: Part) -> Result<Alone, E> {
    let mut taken_apart = 0;
    for round in 0..TRIES_TO_TAKE_APART {
        let game = trial.deal(round, SMALL);
        let Some(failing) = trial.ask(game)?.filter(|case| case.is_wrong(part)) else { continue };
        for board in failing.game.boards() {
            match trial.ask(with_only(&failing.game, &[board.index()]))? {
                Some(alone) if !alone.is_wrong(part) => {}
                Some(alone) if is_late(&alone, part) => return Ok(Alone::Late),
                _ => return Ok(Alone::Unclear),
            }
        }
        taken_apart += 1;
        if taken_apart == GAMES_TAKEN_APART {
            return Ok(Alone::Right);
        }
    }
    Ok(Alone::Unclear)
}

/// Whether the wrong answer to a game of one board is a score from after that board's win.
fn is_late(alone: &Case, part: Part) -> bool {
    let got = alone.wrong_number(part);
    got.is_some_and(|got| scoring(&alone.game, got).any(|board| !board.lines().is_empty()))
}

/// One part's answer in the other's place.
fn mix_up(cases: &[Case], part: Part) -> Option<Statement> {
    let is_swapped = cases.iter().all(|case| {
        Part::BOTH.into_iter().all(|it| case.got(it) == right_answer(&case.game, it.other()))
    });
    let is_repeated =
        cases.iter().all(|case| !is_blank(case.got(part)) && case.got(part) == case.got(Part::One));
    if is_swapped {
        Some(("Its two answers are swapped, on every game.".into(), PRINTING.into()))
    } else if part == Part::Two && is_repeated {
        let look = match cases.iter().any(|case| case.is_wrong(Part::One)) {
            true => "Mend part 1 first.",
            false => {
                "Look at what happens after the first win. Part 2 must play on, and keep the latest winner."
            }
        };
        Some(("It repeats its answer to part 1, on every game.".into(), look.into()))
    } else {
        None
    }
}

/// Which known mistakes give most of these numbers? This is the search for a cause again, but two
/// thirds of the numbers will do.
fn likeness<E>(trial: &Trial<E>, numbers: &[(&Case, i128)], part: Part) -> Option<Statement> {
    // A model that would spoil a part which is always right is a far-fetched story.
    let (cases, mut parts) = (&trial.cases, trial.parts.to_vec());
    parts.retain(|&it| it == part || cases.iter().all(|case| !case.is_wrong(it)));
    let hits = |hypothesis: &Hypothesis| {
        numbers.iter().filter(|&&(case, _)| hypothesis.allows(case, part)).count()
    };
    let mut hypotheses = fitting(cases, &parts, numbers.len() / 3, |it| it.len() <= 2);
    hypotheses.retain(|it| hits(it) >= FEWEST_NUMBERS && it.is_proved(cases, &[part]));
    let best = hypotheses.iter().min_by_key(|it| numbers.len() - hits(it))?;

    let mistakes = best.mistakes();
    let phrases = mistakes.iter().map(|it| format!("{} ({})", it.phrase(), it.id()));
    let does = Vec::from_iter(phrases).join(", and that also ");
    let fixes = Vec::from_iter(mistakes.into_iter().map(Mistake::fix)).join(" ");
    let numbers = share(hits(best), numbers.len());
    Some((format!("{numbers} would also come from a program that {does}."), fixes))
}

fn multiple(numbers: &[(&Case, i128)], part: Part) -> Option<Statement> {
    let are_all = |times: &i128| {
        numbers
            .iter()
            .all(|&(case, got)| right_answer(&case.game, part).map(|it| it * times) == Some(got))
    };
    let times = (2..=25).find(are_all).filter(|_| numbers.len() >= FEWEST_NUMBERS)?;
    let look = "Look at the sum. It may take each number more than once, as when it adds up both the rows and the columns.";
    Some((format!("All its wrong answers are exactly {times} times the right ones."), look.into()))
}

/// Which board, turn and formula give these numbers? Each number's leads are put into words that
/// could fit other games too. The words that fit three quarters of the numbers are told.
fn reading(numbers: &[(&Case, i128)], part: Part) -> Option<Statement> {
    for in_words in [in_exact_words, in_rough_words] {
        let mut words_of_each: Vec<Vec<(String, &str)>> = Vec::new();
        for &(case, got) in numbers {
            let winner = case.game.outcome().winner(part)?;
            let leads = lead::find(&case.game, part, got).into_iter();
            words_of_each.push(leads.filter_map(|lead| in_words(lead, winner, got)).collect());
        }
        for words in words_of_each.iter().flatten() {
            let hits = words_of_each.iter().filter(|each| each.contains(words)).count();
            if are_enough(hits, numbers.len()) {
                let (numbers, (what, look)) = (share(hits, numbers.len()), words);
                return Some((format!("{numbers} equal {what}."), (*look).into()));
            }
        }
    }
    None
}

/// What a number equals, and where to look.
type Words = Option<(String, &'static str)>;

fn in_exact_words(lead: Lead, winner: Board, got: i128) -> Words {
    Some(match lead {
        Lead::OtherPart => (lead.to_string(), PRINTING),
        Lead::UnmarkedSum => (lead.to_string(), MULTIPLYING),
        Lead::OtherNumber { turn } => {
            let (factor, look) = match i64::from(turn) - i64::from(winner.turn()) {
                -1 => ("the number drawn one turn before".into(), MULTIPLYING),
                1 => ("the number drawn one turn later".into(), ONE_DRAW_LATE),
                _ => ((got / i128::from(winner.unmarked_sum())).to_string(), MULTIPLYING),
            };
            (format!("the right unmarked sum times {factor}"), look)
        }
        Lead::OtherBoard { board } => {
            (format!("the score of board {board} on the right turn"), PICKING)
        }
        _ => return None,
    })
}

fn in_rough_words(lead: Lead, winner: Board, got: i128) -> Words {
    let (words, look) = match lead {
        Lead::OtherNumber { .. } => ("the right unmarked sum times a wrong number", MULTIPLYING),
        Lead::OtherSum if got > winner.score().cast_signed() => {
            ("the winning draw multiplied by a sum that is too large", SUMMING)
        }
        Lead::OtherSum => ("the winning draw multiplied by a sum that is too small", SUMMING),
        Lead::Score { board, turn, .. } if board == winner.index() => match turn < winner.turn() {
            true => ("the score of the right board, before it has won", TIMING),
            false => ("the score of the right board, after further draws", TIMING),
        },
        Lead::Score { turn, wins_on, .. } if wins_on == Some(turn) => {
            ("the winning score of another board", CHOOSING)
        }
        Lead::Score { .. } => (
            "the score of another board, one turn before or after that board's win",
            "Look at how it chooses the winner: the variables that remember it, and the test that ends its loop.",
        ),
        _ => return None,
    };
    Some((words.into(), look))
}

/// Whether it sees wins that are not there, or overlooks those that are.
fn early_or_late(numbers: &[(&Case, i128)], part: Part) -> Option<Statement> {
    let (mut small, mut early, mut late) = (0, 0, 0);
    for &(case, got) in numbers.iter().filter(|(case, _)| case.boards() <= SMALL) {
        small += 1;
        let [scored] = Vec::from_iter(scoring(&case.game, got))[..] else { continue };
        if scored.lines().is_empty() {
            early += 1;
        } else if scored.turn() > case.game.outcome().winner(part)?.turn() {
            late += 1;
        }
    }
    let (hits, what, look) = match early > late {
        true => (early, "of a board that has no full line yet", FALSE_WIN),
        false => (late, "from a later turn than the right one", MISSED_WIN),
    };
    let text = format!("{} to small games are scores {what}.", share(hits, small));
    are_enough(hits, small).then(|| (text, look.into()))
}

fn follows_a_right_part<E>(trial: &Trial<E>, part: Part) -> bool {
    part == Part::Two
        && trial.parts.contains(&Part::One)
        && !trial.cases.iter().any(|case| case.is_wrong(Part::One))
}

fn no_score(numbers: &[(&Case, i128)], follows_a_right_part: bool) -> Option<Statement> {
    let strays = numbers.iter().filter(|&&(case, got)| !is_score(&case.game, got)).count();
    if strays < FEWEST_NUMBERS || 2 * strays <= numbers.len() {
        return None;
    }
    let text = format!("{} are no board's score on any turn.", share(strays, numbers.len()));
    let look = if 2 * numbers.iter().filter(|&&(_, got)| got > FAR_TOO_LARGE).count() > strays {
        TEXT_FOR_NUMBER
    } else if follows_a_right_part {
        LEFT_BEHIND
    } else {
        "So it uses wrong draws, or it reads, marks or sums a board wrongly. To see which, print each draw, the board that it scores, and that board's unmarked numbers. Compare those numbers with the test game's board."
    };
    Some((text, look.into()))
}

/// On how many test games it gives no answer, or a stand-in such as 0.
fn blanks(cases: &[Case], part: Part, causes: &[Cause], is_described: bool) -> Option<Statement> {
    let open = cases.iter().filter(|case| is_open(case, part, causes));
    let answers: Vec<_> = open.map(|case| case.got(part)).collect();
    let times = |got| answers.iter().filter(|&&it| it == got).count();
    let got = answers.iter().copied().filter(|&got| is_blank(got)).max_by_key(|&got| times(got))?;
    // Any fault gives 0 now and then. If the fault is already described, a 0 is worth telling
    // only when it is at least half of the wrong answers.
    let is_occasional = times(got) < answers.len().div_ceil(if is_described { 2 } else { 5 });
    if got.is_some() && is_occasional {
        return None;
    }
    Some(giving(got, part, &count(times(got), "test game")))
}

fn giving(answer: Option<i128>, part: Part, games: &str) -> Statement {
    let look = match (answer, part) {
        (Some(0), Part::Two) => ZERO,
        (_, Part::One) if is_blank(answer) => NO_WINNER,
        (_, Part::Two) if is_blank(answer) => NO_LAST_WINNER,
        _ => PRINTING,
    };
    let does = answer.map_or("gives no answer".into(), |answer| format!("answers {answer}"));
    (format!("It {does} on {games}."), look.into())
}

/// Whether a statement fits enough of the wrong numbers to be made.
fn are_enough(hits: usize, all: usize) -> bool {
    hits >= FEWEST_NUMBERS && 4 * hits >= 3 * all
}

/// The numbers include those of further games, so a count would not match that of the test games.
fn share(some: usize, all: usize) -> &'static str {
    if some == all { "All its wrong answers" } else { "Most of its wrong answers" }
}
