//! Errors as data: what went wrong, where, and how to mend it.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a game could not be read, built or examined.
///
/// ```
/// use squid_bingo::ErrorKind;
///
/// let error = squid_bingo::solve(b"1,2,3\n\n1 2\n3 x\n").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::NotANumber);
/// assert_eq!((error.line(), error.column()), (Some(4), Some(3)));
/// assert_eq!(error.excerpt(), Some(("3 ", "x")));
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    steps: Option<(String, Vec<Step>)>,
    path: Option<PathBuf>,
    place: Option<(u64, u64)>,
    excerpt: Option<(String, String)>,
    cause: Option<io::Error>,
}

/// A way out of an error that each front end offers in its own words.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    GiveDraws,
    /// The size as a user types it, such as `5x5`.
    GiveSize(String),
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be opened or read.
    Io,
    /// The input is empty, or only white space.
    Empty,
    /// The input is not text.
    Binary,
    /// The input is a web page.
    Html,
    /// The input is the puzzle site's request to log in.
    LoginReply,
    /// There is no draw line.
    NoDraws,
    /// There are no boards.
    NoBoards,
    /// A second draw line stands among the boards.
    SecondDraws,
    /// Wrapped draws end in a comma.
    UnfinishedDraws,
    /// A word stands where a number should.
    NotANumber,
    /// A number is negative, a fraction, or above 4,294,967,295.
    OutOfRange,
    /// A field between separators is empty.
    LostValue,
    /// A row holds too few or too many numbers.
    RowLength,
    /// A board has too few or too many rows.
    BoardLength,
    /// The input ends inside a board.
    Truncated,
    /// The size of the boards cannot be told from the input.
    SizeInDoubt,
    /// The input or the request is past a documented limit.
    Limit,
    /// The game is larger than [`Options::read_game_up_to`](crate::Options::read_game_up_to) allows.
    TooManyBoards,
    /// What was asked for cannot be done, whatever the input's layout.
    Impossible,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            help: None,
            steps: None,
            path: None,
            place: None,
            excerpt: None,
            cause: None,
        }))
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Help that ends in a choice of steps. `lead` says when or why to take one.
    pub(crate) fn with_steps(mut self, lead: &str, steps: impl IntoIterator<Item = Step>) -> Self {
        self.0.steps = Some((lead.into(), steps.into_iter().collect()));
        self.0.help = self.help_in_words_of(|step| match step {
            Step::GiveDraws => "give the draws separately".into(),
            Step::GiveSize(size) => format!("give the size as {size}"),
        });
        self
    }

    pub(crate) fn help_in_words_of(&self, word: impl Fn(Step) -> String) -> Option<String> {
        let Some((lead, steps)) = &self.0.steps else { return self.0.help.clone() };
        Some(lead.clone() + &Vec::from_iter(steps.iter().cloned().map(word)).join(" or "))
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.into());
        self
    }

    pub(crate) fn at(mut self, line: u64, column: u64, excerpt: Option<(String, String)>) -> Self {
        self.0.place = Some((line, column));
        self.0.excerpt = excerpt;
        self
    }

    /// The cause, for a program to match on.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause in words, without its place. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line of the input, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(|(line, _)| line)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.map(|(_, column)| column)
    }

    /// The line's text before the column and from it on, each clipped if long.
    /// It is the input's own text, and may hold control characters.
    pub fn excerpt(&self) -> Option<(&str, &str)> {
        let (before, after) = self.0.excerpt.as_ref()?;
        Some((before, after))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.0.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some((line, column)) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.cause.as_ref()?)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let message = match cause.kind() {
            io::ErrorKind::IsADirectory => "this is a directory, not a file".into(),
            io::ErrorKind::NotFound => "no such file".into(),
            _ => format!("cannot read: {cause}"),
        };
        let mut error = Self::new(ErrorKind::Io, message);
        error.0.cause = Some(cause);
        error
    }
}

/// "1 row", "2 rows".
pub(crate) fn count(amount: impl fmt::Display, noun: &str) -> String {
    let amount = amount.to_string();
    format!("{amount} {noun}{}", if amount == "1" { "" } else { "s" })
}
