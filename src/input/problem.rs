//! The words for everything that can be wrong with an input.

use super::Remarks;
use super::number::BadNumber;
use crate::error::Step::{self, GiveDraws, GiveSize};
use crate::error::count;
use crate::{Error, ErrorKind, Size};

pub(super) enum Problem {
    Empty,
    NoNumbers,
    Binary,
    Html,
    LoginReply,
    NoDrawLine,
    RowTakenForDraws,
    FlatWithoutDraws,
    NoBoards,
    SecondDrawLine,
    UnfinishedDraws,
    Word {
        word: String,
        inside: Option<u64>,
    },
    BadNumber(BadNumber, String),
    Joined,
    LoneWrapper,
    LeftOut,
    Conflict,
    Irregular,
    /// Each holds the line on which the first starts.
    OtherGame(u64),
    OtherBoards(u64),
    NoDraws,
    LostValue,
    LostFirstDraw,
    /// `first_line` is where the expected length was learned, if that is in doubt.
    RowLength {
        found: String,
        expected: usize,
        first_line: Option<u64>,
    },
    RowDoesNotFit {
        found: u64,
        size: Size,
    },
    ShortBoard(Misfit),
    LongRun(Misfit),
    Truncated(Misfit),
    OneNumberRow,
    WideRow,
    EqualRuns {
        rows: u64,
        columns: usize,
    },
    BoardsOnLines {
        width: usize,
    },
    LongNumber,
    LongLabel,
    EndlessPadding,
    EndlessLines,
}

/// A board with the wrong number of lines.
pub(super) struct Misfit {
    pub board: u64,
    pub found: u64,
    pub expected: u64,
    pub width: usize,
    /// The size was taken from the first row, and no board has borne it out yet.
    pub size_unproven: bool,
}

const SAVE_AGAIN: &str = "save the input again from the puzzle's page, logged in, as plain text";

impl Problem {
    pub fn nothing_in(remarks: Remarks) -> Self {
        if remarks.labels.is_some() { Self::NoNumbers } else { Self::Empty }
    }

    pub fn into_error(self) -> Error {
        use ErrorKind as Kind;
        match self {
            Self::Empty => Error::new(Kind::Empty, "the input is empty")
                .with_help("expected a line of drawn numbers, then the boards"),
            Self::NoNumbers => Error::new(Kind::NoDraws, "no line starts with a number")
                .with_help("expected a line of drawn numbers, then the boards"),
            Self::Binary => Error::new(Kind::Binary, "this is binary data, not text")
                .with_help("unpack it, or save it as UTF-8 text; UTF-16 needs its byte order mark"),
            Self::Html => {
                Error::new(Kind::Html, "this is an HTML page, not a game").with_help(SAVE_AGAIN)
            }
            Self::LoginReply => {
                Error::new(Kind::LoginReply, "this is the site's request to log in, not a game")
                    .with_help(SAVE_AGAIN)
            }
            Self::NoDrawLine => {
                Error::new(Kind::NoDraws, "no draw line: this looks like the first row of a board")
                    .with_steps("put the draws on the first line, or ", [GiveDraws])
            }
            Self::RowTakenForDraws => Error::new(
                Kind::UnfinishedDraws,
                "a board is one row short, and this line was read as more draws",
            )
            .with_help("if it is a row, delete the comma that ends the line above"),
            Self::FlatWithoutDraws => Error::new(
                Kind::NoDraws,
                "there may be no draw line: this line is as long as the next",
            )
            .with_steps("keep the draws apart from the boards, and ", [GiveDraws]),
            Self::NoBoards => Error::new(Kind::NoBoards, "there are draws but no boards")
                .with_steps("if the boards are in another file, read that one and ", [GiveDraws]),
            Self::SecondDrawLine => {
                Error::new(Kind::SecondDraws, "a second draw line, where a row was expected")
                    .with_help(
                        "a file holds one game: if one was pasted after another, delete either",
                    )
            }
            Self::UnfinishedDraws => {
                Error::new(Kind::UnfinishedDraws, "the wrapped draws stop after a comma")
                    .with_help("restore the draws that follow, or delete this comma if none do")
            }
            Self::Word { word, inside } => {
                let error =
                    Error::new(Kind::NotANumber, format!("expected a number, found {word}"));
                error.with_help(match inside {
                    Some(board) => {
                        format!("labels go between boards, and this is in board {board}")
                    }
                    None => "correct it, or delete it if it is no part of the game".into(),
                })
            }
            Self::BadNumber(why, word) => {
                let fault = match why {
                    BadNumber::Negative => "negative",
                    BadNumber::TooLarge => "too large",
                    BadNumber::Fraction | BadNumber::Word => "not a whole number",
                };
                Error::new(Kind::OutOfRange, format!("{word} is {fault}"))
                    .with_help("expected a whole number from 0 to 4294967295")
            }
            Self::Joined => {
                Error::new(Kind::NotANumber, "a quote or an invisible character splits this number")
                    .with_help("delete it, or put a space or a comma here if these are two numbers")
            }
            Self::LoneWrapper => {
                Error::new(Kind::NotANumber, "a lone bracket or quote stands among the numbers")
                    .with_help("it may have replaced a digit: restore that, or delete it")
            }
            Self::LeftOut => Error::new(Kind::Truncated, "part of the game was left out here")
                .with_help("copy the whole game, and not a shortened print of it"),
            Self::Conflict => Error::new(Kind::NotANumber, "this is a merge conflict")
                .with_help("keep one side of it, and delete the markers"),
            Self::Irregular => {
                Error::new(Kind::NotANumber, "the game's numbers break their pattern here")
                    .with_help("look for a typo, or a number that is lost or extra")
            }
            Self::OtherGame(line) => Error::new(
                Kind::SecondDraws,
                format!("there are two games: one's draws are on line {line}, the other's here"),
            )
            .with_help("copy the one that you mean to a file of its own"),
            Self::OtherBoards(line) => Error::new(
                Kind::BoardLength,
                format!("these boards are set apart from those that start on line {line}"),
            )
            .with_help("if they are all one game, write them alike; if not, delete the others"),
            Self::NoDraws => Error::new(Kind::NoDraws, "no draws were found for these boards")
                .with_steps("if the draws are elsewhere, ", [GiveDraws]),
            Self::LostValue => Error::new(Kind::LostValue, "an empty field: a number is missing")
                .with_help("restore the number, or delete one of the separators"),
            Self::LostFirstDraw => {
                Error::new(Kind::LostValue, "an empty field before this draw: one may be missing")
                    .with_help("restore the first draw, or delete the separator before this one")
            }
            Self::RowLength { found, expected, first_line } => Error::new(
                Kind::RowLength,
                format!("expected {} in this row, found {found}", count(expected, "number")),
            )
            .with_help(match first_line {
                Some(line) => format!(
                    "the first row, on line {line}, sets the length: mend either. If that line \
                     holds draws, it belongs with the other draws"
                ),
                None => "restore the lost number, or delete the extra one".into(),
            }),
            Self::RowDoesNotFit { found, size } => Error::new(
                Kind::RowLength,
                format!("a line of {} does not fit boards of {size}", count(found, "number")),
            )
            .with_help(
                "a line holds one row, one number, or whole boards; check it, and the size given",
            ),
            Self::ShortBoard(misfit) => {
                let Misfit { board, expected, .. } = misfit;
                let message = format!("board {board} has {}, expected {expected}", misfit.lines());
                misfit.error(Kind::BoardLength, message, "restore what it has lost")
            }
            Self::LongRun(misfit) => {
                let Misfit { board, expected, .. } = misfit;
                let message = format!(
                    "board {board} starts {} without a blank line, and a board has {expected}",
                    misfit.lines()
                );
                misfit.error(Kind::BoardLength, message, "delete the extra, or restore the lost")
            }
            Self::Truncated(misfit) => {
                let Misfit { board, expected, .. } = misfit;
                let message = format!(
                    "the last board is truncated: board {board} has {}, expected {expected}",
                    misfit.lines()
                );
                misfit.error(Kind::Truncated, message, "the end, or a line above, was lost")
            }
            Self::OneNumberRow => {
                Error::new(Kind::SizeInDoubt, "one number on a line does not tell the boards' size")
                    .with_steps(
                        "for a cell a line, or a draw a line, ",
                        [GiveSize(Size::PUZZLE.to_string()), GiveDraws],
                    )
            }
            Self::WideRow => Error::new(
                Kind::Limit,
                "a square board with this row is past the limit of 1,000,000 cells",
            )
            .with_steps(
                "if the line holds the puzzle's boards, ",
                [GiveSize(Size::PUZZLE.to_string())],
            ),
            Self::EqualRuns { rows, columns } => Error::new(
                Kind::SizeInDoubt,
                format!(
                    "these may be boards of {rows}x{columns}, or {columns}x{columns} in pieces"
                ),
            )
            .with_steps(
                "if boards stand side by side, put them one below the other; otherwise ",
                [give_size(rows as usize, columns), give_size(columns, columns)]
                    .into_iter()
                    .flatten(),
            ),
            Self::BoardsOnLines { width } => Error::new(
                Kind::SizeInDoubt,
                format!("a line of {width} numbers may be a row, or a whole board"),
            )
            .with_steps(
                "to say which, ",
                [width, width.isqrt()].into_iter().flat_map(|n| give_size(n, n)),
            ),
            Self::LongNumber => Error::new(Kind::Limit, "a number is past the limit of 64 bytes")
                .with_help("separate numbers with spaces or commas"),
            Self::LongLabel => Error::new(Kind::Limit, "a label is past the limit of 4,096 bytes")
                .with_help("delete this line, if the file is a game at all"),
            Self::EndlessPadding => {
                Error::new(Kind::Limit, "past the limit of 1,000,000 separators in a row")
            }
            Self::EndlessLines => {
                Error::new(Kind::Limit, "past the limit of 2,000,000 lines without a number")
            }
        }
    }
}

fn give_size(rows: usize, columns: usize) -> Option<Step> {
    Size::new(rows, columns).ok().map(|size| GiveSize(size.to_string()))
}

impl Misfit {
    fn lines(&self) -> String {
        count(self.found, if self.width == 1 { "number" } else { "row" })
    }

    fn error(&self, kind: ErrorKind, message: String, mend: &str) -> Error {
        let Self { found, width, .. } = *self;
        let side = width.isqrt();
        let (or, step) = if side >= 3 && side * side == width {
            ("or, if each line is a whole board,", give_size(side, side))
        } else {
            ("or remove any header row or index column; or", give_size(found as usize, width))
        };
        match step.filter(|_| self.size_unproven) {
            Some(step) => Error::new(kind, message).with_steps(&format!("{mend}; {or} "), [step]),
            None => Error::new(kind, message).with_help(mend),
        }
    }
}
