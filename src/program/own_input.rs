//! What a failing program does with its owner's real input.

use super::examination::Examined;
use super::project::Project;
use super::runner::Runner;
use super::session::Session;
use crate::Part;
use crate::debug::right_answer;
use std::cmp::Ordering;
use std::path::PathBuf;

/// It holds no number, so that no report can give the user's answer away.
pub struct OwnInput {
    /// The file that holds the boards.
    pub path: PathBuf,
    /// Each part that is wrong: too low, too high, or without an answer.
    pub wrong: Vec<(Part, Option<Ordering>)>,
    /// The certain causes give exactly those wrong numbers.
    pub is_explained: bool,
}

pub(super) fn try_it<R: Runner>(
    session: &mut Session<R>,
    project: &Project,
    Examined { verdict, answers }: &Examined,
) -> Result<Option<OwnInput>, R::Error> {
    // A number that is only guessed to be an answer may be none, unless a cause explains it.
    let is_guess = answers.guess.is_some() && verdict.certain_causes().next().is_none();
    if verdict.failure().is_none() || is_guess {
        return Ok(None);
    }
    let Some((way, path, game)) = verdict.way.to_own_game(project) else { return Ok(None) };
    // Where boards tie, more than one answer is right.
    if Part::BOTH.into_iter().any(|part| game.outcome().tied(part) > 0) {
        return Ok(None);
    }
    let answers = answers.values(&game, &*session.play(&way, &game)?);
    let mut own = OwnInput { path, wrong: Vec::new(), is_explained: true };
    for part in verdict.checked_parts() {
        let (got, right) = (answers[part as usize], right_answer(&game, part));
        if got != right {
            own.wrong.push((part, got.map(|_| got.cmp(&right))));
            own.is_explained &= got.is_some_and(|got| {
                verdict.certain_causes().any(|cause| cause.finding(&game, part, got).is_some())
            });
        }
    }
    Ok(Some(own))
}
