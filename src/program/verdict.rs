//! What a check of a program found.

use super::Request;
use super::mend::Mending;
use super::output::{Doubt, Reading, Transcript};
use super::own_input::OwnInput;
use super::project::{SourceLine, Uncalled};
use super::way::Way;
use crate::debug::{Cause, Failure, right_answer};
use crate::{Game, Part};
use std::path::PathBuf;
use std::rc::Rc;

pub struct Verdict {
    pub program: String,
    pub conclusion: Conclusion,
    /// The way that reached the program, or else the one that the report is about.
    pub way: Way,
    /// The game that shows the conclusion. There is none if the check was ended early.
    pub shown: Option<Played>,
    /// One of the games that went wrong, if the program crashed on any of them.
    pub crash: Option<Played>,
    pub parts: [Status; 2],
    pub games: Tally,
    pub notes: Vec<Note>,
    pub runs: u64,
    pub seed: u64,
    pub is_strict: bool,
    pub own_input: Option<OwnInput>,
    /// A search for edits is possible.
    pub is_editable: bool,
    pub wants_edits: bool,
    pub mending: Option<Mending>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    pub played: usize,
    pub right: usize,
}

pub enum Conclusion {
    Passed,
    /// It never prints this part. The other is right, if that was asked for.
    PartMissing(Part),
    Wrong(Box<Failure>),
    /// It goes wrong where its file has this trait.
    Layout(&'static str),
    /// The user's input has CRLF line ends, and the program reads only one without.
    TripsOverCrlf,
    /// It hung, or printed without end.
    Stopped,
    /// It reads the game, and crashes or prints nothing like an answer.
    Unanswered,
    /// Its output follows the game, but the answers in it cannot be told.
    Unclear(Doubt),
    /// It failed the game that is shown, and got the same game right when it was run again.
    Unsteady,
    /// It answers a new game only once the files that it wrote are gone.
    Remembers,
    /// No game was seen to reach it. The line is where it seems to take its input.
    Unreached(Option<SourceLine>),
    /// It prints no number, and never calls its own solving functions.
    OnlyDefines(Uncalled),
    /// It tried to reach the puzzle's site, which ended the check.
    Submits,
    /// It was given only the game of this name. The parts say how it did.
    OneGame(String),
    /// The game of this name would have to be written into a source, and is not 5x5.
    GameDoesNotFit(String),
    /// No program could be found or started, for this reason.
    NotRun(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed,
    NotPrinted,
    NotChecked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    NeedsNoFinalNewline,
    NeedsLayoutOf(PathBuf),
    /// The user has no input, and the program reads only one with CRLF line ends.
    NeedsCrlf,
    /// It is right in the layout of the user's own file, and not in the site's. It may be known
    /// which trait of the file it needs.
    ReliesOnOwnLayout(Option<&'static str>),
    AssertionsSkipped,
    CuredBy(Cure),
    /// This file is missing, or holds no game whose layout can be imitated.
    MadeUp(PathBuf),
    /// It prints the right answers, and then fails.
    FailsAfterwards {
        assertion: bool,
    },
    /// Its one answer was taken for this part on weak evidence.
    PartGuessed(Part),
}

/// A change to the input file after which the program prints right answers to games that it failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cure {
    /// Completes "a file that ...".
    pub what: &'static str,
    /// Where to look for the reason.
    pub look: &'static str,
    /// The number of failed games that were replayed.
    pub games: usize,
    /// The parts whose right answers appeared only with the change.
    pub parts: Vec<Part>,
}

/// One game, as the program was given it and answered it.
#[derive(Clone)]
pub struct Played {
    pub game: Game,
    pub text: String,
    pub transcript: Rc<Transcript>,
    pub readings: [Option<Reading>; 2],
    /// Where the program's error says that it failed.
    pub line: Option<SourceLine>,
}

impl Played {
    pub fn answer(&self, part: Part) -> Option<i128> {
        self.readings[part as usize].as_ref()?.value
    }

    pub fn is_right(&self, part: Part) -> bool {
        self.answer(part) == right_answer(&self.game, part)
    }
}

impl Verdict {
    /// With no game played.
    pub fn new(conclusion: Conclusion, request: &Request, runs: u64) -> Self {
        Self {
            program: request.program.clone(),
            conclusion,
            way: request.first_way(),
            shown: None,
            crash: None,
            parts: [Status::NotChecked; 2],
            games: Tally::default(),
            notes: Vec::new(),
            runs,
            seed: request.seed,
            is_strict: request.strict,
            own_input: None,
            is_editable: false,
            wants_edits: request.suggest,
            mending: None,
        }
    }

    pub fn passed(&self) -> bool {
        let is_fine = |status: &Status| matches!(status, Status::Passed | Status::NotChecked);
        match self.conclusion {
            Conclusion::OneGame(_) => self.parts.iter().all(is_fine),
            _ => matches!(self.conclusion, Conclusion::Passed),
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Conclusion::Wrong(failure) = &self.conclusion { Some(failure) } else { None }
    }

    pub fn certain_causes(&self) -> impl Iterator<Item = &Cause> {
        self.failure().into_iter().flat_map(|it| &it.causes).filter(|cause| cause.certain)
    }

    pub(crate) fn is_mended(&self) -> bool {
        self.mending.as_ref().is_some_and(|mending| mending.is_mended)
    }

    pub(crate) fn cure(&self) -> Option<&Cure> {
        self.notes
            .iter()
            .find_map(|note| if let Note::CuredBy(it) = note { Some(it) } else { None })
    }

    /// Whether a cure accounts for each part that is wrong. It then says more than any clue.
    pub(crate) fn is_cured(&self) -> bool {
        let wrong = self.failure().map_or(&[][..], |failure| &failure.parts);
        self.cure().is_some_and(|cure| wrong.iter().all(|part| cure.parts.contains(part)))
    }

    /// Whether the program runs, and ends without a right answer to some part.
    pub(super) fn has_failing_runs(&self) -> bool {
        use Conclusion::*;
        match self.conclusion {
            Wrong(_) | Unanswered | PartMissing(_) => true,
            Unreached(_) => self.shown.as_ref().is_some_and(|it| it.transcript.fails_to_score()),
            _ => false,
        }
    }

    /// The failure, unless the program's lone answer was taken for part 1 without a reason. An answer
    /// is taken for part 2 only with some reason, such as the file's name.
    pub(super) fn failure_of_known_parts(&self) -> Option<&Failure> {
        if self.notes.contains(&Note::PartGuessed(Part::One)) { None } else { self.failure() }
    }

    /// The run that crashed, if any did.
    pub(crate) fn crashing_run(&self) -> Option<&Played> {
        self.crash.as_ref().or(self.shown.as_ref()).filter(|it| it.transcript.failed())
    }

    pub(super) fn crashing_line(&self) -> Option<&SourceLine> {
        self.crashing_run()?.line.as_ref()
    }

    pub(super) fn has_a_syntax_error(&self) -> bool {
        self.shown.as_ref().is_some_and(|played| played.transcript.has_a_syntax_error())
    }

    /// Whether the check had to change the program's input, or its assertions, to get on.
    pub(super) fn has_workaround(&self) -> bool {
        use Note::*;
        self.notes
            .iter()
            .any(|it| matches!(it, NeedsNoFinalNewline | NeedsLayoutOf(_) | AssertionsSkipped))
    }

    pub fn checked_parts(&self) -> impl Iterator<Item = Part> {
        let is_checked =
            |part: &Part| matches!(self.parts[*part as usize], Status::Passed | Status::Failed);
        Part::BOTH.into_iter().filter(is_checked)
    }

    /// A game that the program was seen to fail on.
    pub fn failing_game(&self) -> Option<&str> {
        use Conclusion::*;
        let has_one = matches!(self.conclusion, Wrong(_) | Layout(_) | Stopped | Unanswered)
            && self.games.played > 0;
        Some(&self.shown.as_ref().filter(|_| has_one)?.text)
    }
}
