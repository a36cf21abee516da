//! Every public item of the releases so far, with its type. This file only has to compile.
//! `.ci/run` also builds it against the latest release, so it cannot be edited to fit a change.
//! Add the new items to it after each release.
#![allow(missing_docs)]

use squid_bingo::debug::{
    Cause, Check, Diagnosis, Failure, Finding, JointDiagnosis, Lead, Mistake, Pattern, Realism,
    Scored, Slip, assert_solves, diagnose, diagnose_both, telling_game,
};
use squid_bingo::*;
use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Empty};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

type Read<T> = Result<T, Error>;

macro_rules! implement {
    ($($kind:ty),+ : $($traits:tt)+) => {{
        fn implements<T: $($traits)+>() {}
        $(implements::<$kind>();)+
    }};
}

pub fn traits() {
    implement!(Backend, Board, Cell, DrawsFile, ErrorKind, Game, Generator, Labels, Line, Options,
        Outcome, Part, Play, Ranking, Size, Warning, Win, Check, Diagnosis, Failure, Finding, Lead,
        &Mistake, Realism, Slip, Cause, JointDiagnosis, Pattern, Scored:
        Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implement!(Backend, Board, Finding: Copy);
    implement!(Cell, Labels, Warning, Lead, Realism, Scored, Slip: Copy + Eq);
    implement!(ErrorKind, Line, Part, Size, Win: Copy + Eq + Hash);
    implement!(DrawsFile, Game, Outcome, Cause, Mistake, Pattern: Eq);
    implement!(Diagnosis, Failure, JointDiagnosis, Pattern: Display);
    implement!(Board, Game, Line, Part, Size, Warning, Lead, Slip: Display);
    implement!(Game, Size: FromStr<Err = Error>);
    implement!(Backend, Options: Default);
    implement!(Error: std::error::Error + From<io::Error> + Send + Sync + Unpin);
}

pub fn solving(options: Options, draws: DrawsFile) {
    let _: [Read<Outcome>; 3] = [solve(b""), solve_reader(io::empty()), solve_path("")];
    let _: [Read<Outcome>; 4] = [
        options.solve(b""),
        options.solve_reader(io::empty()),
        options.solve_path(""),
        options.for_each_board(io::empty(), |_: Board| ()),
    ];
    let _: [Read<Ranking>; 2] = [options.rank(io::empty()), options.rank_top(io::empty(), 1u64)];
    let _: [Read<Game>; 2] =
        [options.read_game(io::empty()), options.read_game_up_to(io::empty(), 1usize)];
    let options = Options::new().size(Size::PUZZLE).diagonals(true).draws(vec![1u32]);
    let _: Options = options.threads(1usize).backend(Backend::PORTABLE);
    let _: (&str, Vec<Backend>, &'static str) =
        (Backend::VARIABLE, Backend::available(), Backend::PORTABLE.name());
    let _: fn(Empty) -> Read<DrawsFile> = DrawsFile::read;
    let _: (Vec<u32>, Option<Labels>, Option<u64>) =
        (draws.numbers, draws.labels, draws.empty_cell);
}

pub fn errors(error: &Error) {
    use ErrorKind::*;
    let _: (ErrorKind, &str, Option<&str>) = (error.kind(), error.message(), error.help());
    let _: ([Option<u64>; 2], Option<(&str, &str)>) =
        ([error.line(), error.column()], error.excerpt());
    let _ = [Io, Empty, Binary, Html, LoginReply, NoDraws, NoBoards, SecondDraws, UnfinishedDraws];
    let _ = [NotANumber, OutOfRange, LostValue, RowLength, BoardLength, Truncated, SizeInDoubt];
    let _ = [Limit, TooManyBoards, Impossible];
}

pub fn outcomes(outcome: &Outcome, ranking: &Ranking, win: Win, labels: Labels, part: Part) {
    let (Part::One | Part::Two, [_, _]) = (part, Part::BOTH);
    let _: [Option<Win>; 3] = [outcome.first(), outcome.last(), ranking.wins().next()];
    let _: (Option<u128>, Option<Board>) = (outcome.score(part), outcome.winner(part));
    let _: [u64; 4] =
        [outcome.tied(part), outcome.boards(), outcome.never_win(), ranking.tied(win)];
    let _: (Size, &[u32], Option<Labels>) = (outcome.size(), outcome.draws(), outcome.labels());
    let _: (Option<u64>, &Outcome) = (ranking.never_winners().next(), ranking.outcome());
    let _: [u64; 4] = [win.board(), win.unmarked_sum(), labels.count, labels.first_line];
    let _: (u32, u32, u128) = (win.turn(), win.number(), win.score());
    let warnings: Vec<Warning> = outcome.warnings();
    let _: (u32, u64) = match warnings[0] {
        Warning::RepeatedDraw { number, turn, .. } => (number + turn, 0),
        Warning::RepeatedOnBoard { number, board, .. } => (number, board),
        Warning::NeverDrawn { number, board, .. } => (number, board),
        Warning::OddRow { line, .. } => (0, line),
        Warning::CountingRow | Warning::NarrowLastRow | Warning::OneDrawShort => (0, 0),
        _ => return,
    };
}

pub fn games(game: &Game, board: Board, cell: Cell, size: Size, line: Line) {
    let _: fn(Vec<u32>, Size, Vec<u32>) -> Read<Game> = Game::new;
    let _: (&Outcome, &[u32], Ranking) = (game.outcome(), game.draws(), game.ranking());
    let mut play: Play = game.play();
    let _: [Option<Board>; 3] = [game.board(1u64), game.boards().next(), play.board(1u64)];
    let _: &[Win] = play.mark(1u32);
    let _: (u32, &[Win]) = (play.turn(), play.wins());
    let _: (u64, Size, &[u32], u32) = (board.index(), board.size(), board.numbers(), board.turn());
    let _: (Board, u64, u128) = (board.after(1u32), board.unmarked_sum(), board.score());
    let _: [Option<u32>; 3] = [board.just_drawn(), board.winning_turn(), cell.marked_on];
    let _: (Option<Win>, Vec<Line>, Vec<Cell>) = (board.win(), board.lines(), board.cells());
    let _: (u32, bool) = (cell.number, cell.on_line);
    let _: fn(usize, usize) -> Read<Size> = Size::new;
    let (Line::Row(index) | Line::Column(index) | Line::Diagonal(index)) = line;
    let _: [usize; 4] = [size.rows(), size.columns(), size.cells(), index];
}

pub fn generating() {
    let generator =
        Generator::new(1u64).boards(1u64).size(Size::PUZZLE).numbers(1u32).allow_ties(true);
    let _: (Read<()>, Read<Game>) = (generator.validate(), generator.game());
    let _: io::Result<()> = generator.write(io::sink());
}

pub fn diagnosing(game: &Game, diagnosis: Diagnosis, finding: Finding, lead: Lead) {
    let _: fn(&Game, Part, i128) -> Read<Diagnosis> = diagnose;
    let Diagnosis { right, verdict, findings, tried_mistakes, leads, .. } = diagnosis;
    let _: (u128, Ordering, bool) = (right, verdict, tried_mistakes);
    let _: (Vec<Finding>, Vec<Lead>) = (findings, leads);
    let Finding { mistake, answer, board, turn, slip, .. } = finding;
    let _: (&'static Mistake, i128, u64, u32) = (mistake, answer, board, turn);
    let _: (Slip, u64, u32) = (slip, slip.board, slip.turn);
    let _: (&'static [Mistake], Option<Finding>) = (Mistake::all(), mistake.play(game, Part::One));
    let _: [&'static str; 4] = [mistake.id(), mistake.does(), mistake.fix(), lead.id()];
    let _: (u64, u32, Option<u32>) = match lead {
        Lead::OtherPart | Lead::UnmarkedSum | Lead::OtherSum | Lead::Zero => (0, 0, None),
        Lead::OtherBoard { board, .. } => (board, 0, None),
        Lead::OtherNumber { turn, .. } => (0, turn, None),
        Lead::Score { board, turn, wins_on, .. } => (board, turn, wins_on),
        _ => return,
    };
}

pub fn checking(failure: Failure) {
    let games = Check::new(1u64).part(Part::One).strict(true).games();
    let _: (usize, Option<Game>) = (games.len(), games.last());
    let solver = |_: &Game, _: Part| Ok(Some(1i128));
    let _: Result<Option<Failure>, u8> = Check::new(1).run::<u8>(solver);
    let Failure { game, part, got, mistakes, aims, parts, realism, .. } = failure;
    let _: (Game, Part, Option<i128>, Vec<&'static Mistake>) = (game, part, got, mistakes);
    let _: (Vec<String>, Vec<Part>) = (aims, parts);
    let _ = [realism, Realism::Real, Realism::Extreme, Realism::Strict];
}

pub fn diagnosing_both(diagnosis: Diagnosis, joint: JointDiagnosis, cause: Cause) {
    let _: fn(&Game, [i128; 2]) -> Read<JointDiagnosis> = diagnose_both;
    let _: fn(u64) -> Game = telling_game;
    let _: (Part, i128, Vec<Cause>) = (diagnosis.part, diagnosis.answer, diagnosis.causes);
    let _: ([Diagnosis; 2], Vec<Cause>, bool) = (joint.parts, joint.causes, joint.telling);
    let Cause { mistakes, certain, part, missed_lines, .. } = cause;
    let _: (Vec<&'static Mistake>, bool) = (mistakes, certain);
    let _: (Option<Part>, Vec<Line>) = (part, missed_lines);
}

pub fn explaining(failure: Failure, pattern: Pattern, scored: Scored) {
    let _: Vec<Lead> = failure.leads();
    let Failure { causes, patterns, scored: picked, .. } = failure;
    let _: (Vec<Cause>, Vec<Pattern>, Option<Scored>) = (causes, patterns, picked);
    let _: (Part, &'static str) = (pattern.part, pattern.id());
    let _: (u64, u32) = (scored.board, scored.turn);
    assert_solves(Part::One, |text: &str| text.len());
    assert_solves::<String>(Part::Two, str::to_owned);
}
