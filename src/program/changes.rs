//! One experiment: change how the game is handed over, run the program again, and compare.
//!
//! A change that helps shows what a program relies on. A change that harms shows what breaks it.

use super::output::Transcript;
use super::project::Project;
use super::runner::{Channel, Runner};
use super::session::Session;
use super::verdict::{Cure, Note};
use super::way::Way;
use crate::{Game, Part};
use regex::Regex;
use std::cmp::Ordering;

/// A way in that differs from the usual one in one respect.
pub struct Change {
    pub way: Way,
    /// What the report says if the change makes a difference.
    pub note: Note,
}

/// What a program may rightly rely on, and a check does not provide at first.
/// `fails_at_once` says that it goes wrong on the first game, and not just now and then.
pub fn workarounds(project: &Project, way: &Way, game: &Game, fails_at_once: bool) -> Vec<Change> {
    let own_input = Way::through_all(project, false).own_input();
    let mut changes = Vec::new();
    // Going wrong now and then on a final newline is a bug, unless the user's own file has none.
    let is_a_bug = !fails_at_once
        && own_input.as_ref().is_none_or(|it| it.template.write(game).ends_with('\n'));
    if !is_a_bug && (way.channel != Channel::Files || way.made_up().next().is_some()) {
        let way = way.rewritten(|text| text.trim_end().into());
        changes.push(Change { way, note: Note::NeedsNoFinalNewline });
    }
    if fails_at_once && own_input.is_none() {
        changes.push(Change { way: way.rewritten(with_crlf), note: Note::NeedsCrlf });
    }
    if way.channel != Channel::Files
        && let Some(own) = own_input
    {
        changes.push(Change { way: way.imitating(&own), note: Note::NeedsLayoutOf(own.path) });
    }
    changes
}

pub fn without_assertions(way: &Way) -> Change {
    Change { way: Way { skips_assertions: true, ..way.clone() }, note: Note::AssertionsSkipped }
}

type Rewrite = fn(&str) -> String;

/// The ways in which a file can end. The words complete "its file ...".
pub const FILE_ENDINGS: [(&str, Rewrite); 4] = [
    ("ends with one newline", |text| format!("{}\n", text.trim_end())),
    ("lacks the final newline", |text| text.trim_end().into()),
    ("ends with a blank line", |text| format!("{}\n\n", text.trim_end())),
    ("has CRLF line ends", with_crlf),
];

pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn with_crlf(text: &str) -> String {
    with_lf(text).replace('\n', "\r\n")
}

/// The changes to a file that may cure a program which misreads it, each with where to look.
fn cures() -> Vec<((&'static str, Rewrite), &'static str)> {
    let [endings @ .., crlf] = FILE_ENDINGS;
    let mut cures = Vec::from(endings.map(|it| (it, "Look at how it reads the end of the file.")));
    cures.push((
        crlf,
        r"Look at where it cuts the input into lines. The site's lines end in \n, and not in \r\n.",
    ));
    cures.push((("has LF line ends", with_lf), "Look at where it cuts the input into lines."));
    cures.push((
        ("has 07 in place of 7", with_two_digits),
        "So it mishandles one-digit numbers, which have an extra space before them. Take a row whose first number has one digit, and print it after it is cut into numbers. Look for an empty item, a space or a shifted digit. It is safest to split the trimmed row at any run of spaces, and not at fixed places.",
    ));
    cures
}

fn with_two_digits(text: &str) -> String {
    let unpadded = text.replace("  ", " ").replace("\n ", "\n");
    Regex::new(r"\b\d\b").expect("a fixed pattern").replace_all(&unpadded, "0$0").into()
}

/// How well one run went. It can be told before the answers have been found in the output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    has_finished: bool,
    /// How many of the right answers are printed anywhere.
    right_answers: usize,
    has_ended_well: bool,
}

impl Merit {
    pub fn of(transcript: &Transcript, game: &Game, parts: &[Part]) -> Self {
        Self {
            has_finished: !transcript.was_stopped(),
            right_answers: parts
                .iter()
                .filter(|&&part| transcript.holds_answer(game, part))
                .count(),
            has_ended_well: !transcript.failed(),
        }
    }
}

impl<R: Runner> Session<'_, R> {
    /// The first of these changes by which the program does better on all of these games.
    pub fn first_that_helps(
        &mut self,
        usual: &Way,
        changes: Vec<Change>,
        games: &[Game],
    ) -> Result<Option<Change>, R::Error> {
        for change in changes {
            if self.helps(usual, &change.way, games)? {
                log::debug!("a change helps: {:?}", change.note);
                return Ok(Some(change));
            }
        }
        Ok(None)
    }

    /// A note on the first change to the file that makes a wrong part right on all of these games.
    pub fn cure(&mut self, usual: &Way, games: &[Game]) -> Result<Option<Note>, R::Error> {
        for ((what, rewrite), look) in cures() {
            let changed = usual.rewritten(rewrite);
            if !self.helps(usual, &changed, games)? {
                continue;
            }
            let were_right = self.right_parts(usual, games)?;
            let mut parts = self.right_parts(&changed, games)?;
            parts.retain(|part| !were_right.contains(part));
            if !parts.is_empty() {
                return Ok(Some(Note::CuredBy(Cure { what, look, games: games.len(), parts })));
            }
        }
        Ok(None)
    }

    fn helps(&mut self, usual: &Way, changed: &Way, games: &[Game]) -> Result<bool, R::Error> {
        for game in games {
            if !self.differs(usual, changed, game, Ordering::Greater)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The parts whose right answer is printed on each of these games.
    fn right_parts(&mut self, way: &Way, games: &[Game]) -> Result<Vec<Part>, R::Error> {
        let mut parts = self.question.parts();
        for (game, transcript) in games.iter().zip(self.play_all(way, games)?) {
            parts.retain(|&part| transcript.holds_answer(game, part));
        }
        Ok(parts)
    }

    /// The first of these games on which the program does worse by the changed way.
    pub fn first_harmed<'a>(
        &mut self,
        usual: &Way,
        changed: &Way,
        games: &'a [Game],
    ) -> Result<Option<&'a Game>, R::Error> {
        for game in games {
            if self.differs(usual, changed, game, Ordering::Less)? {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    /// A note, if the program goes wrong on these games in the site's layout. To say what it relies
    /// on, the site's file is then given each of the other endings.
    pub fn reliance_on_layout(
        &mut self,
        usual: &Way,
        games: &[Game],
    ) -> Result<Option<Note>, R::Error> {
        let site = usual.in_site_layout();
        let Some(game) = self.first_harmed(usual, &site, games)? else { return Ok(None) };
        for (what, rewrite) in FILE_ENDINGS {
            if self.differs(&site, &site.rewritten(rewrite), game, Ordering::Greater)? {
                return Ok(Some(Note::ReliesOnOwnLayout(Some(what))));
            }
        }
        Ok(Some(Note::ReliesOnOwnLayout(None)))
    }

    /// One run can fail by chance, so the difference must show twice.
    fn differs(
        &mut self,
        usual: &Way,
        changed: &Way,
        game: &Game,
        difference: Ordering,
    ) -> Result<bool, R::Error> {
        let parts = self.question.parts();
        let best = Merit { has_finished: true, right_answers: parts.len(), has_ended_well: true };
        for attempt in 0..2 {
            let before = Merit::of(&*self.hand_over(&usual.handover(game), attempt)?, game, &parts);
            if before == best && difference == Ordering::Greater {
                return Ok(false);
            }
            let after =
                Merit::of(&*self.hand_over(&changed.handover(game), attempt)?, game, &parts);
            if after.cmp(&before) != difference {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
