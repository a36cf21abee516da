//! A whole check: the verdict first, and then what else was asked for.

use super::examination::examine;
use super::output::{Question, Transcript};
use super::project::Project;
use super::runner::{Channel, Runner};
use super::session::Session;
use super::verdict::{Conclusion, Verdict};
use super::way::Way;
use super::{mend, notebook, own_input};
use crate::Part;
use crate::debug::simplest_game;
use regex::Regex;

/// What the user has said. The default leaves everything to the check.
#[derive(Clone, Default)]
pub struct Request {
    /// The file or the command, as the user gave it.
    pub program: String,
    pub way: Option<Way>,
    pub part: Option<Part>,
    pub pattern: Option<Regex>,
    pub strict: bool,
    pub seed: u64,
    /// Look for edits that mend the program.
    pub suggest: bool,
}

impl Request {
    pub(super) fn first_way(&self) -> Way {
        self.way.clone().unwrap_or_else(|| Way::by(Channel::StandardInput))
    }

    pub(super) fn question(&self, project: &Project) -> Question<'_> {
        Question { part: self.part, hint: project.hint(), pattern: self.pattern.as_ref() }
    }
}

pub fn check<R: Runner>(
    request: &Request,
    project: &Project,
    runner: &mut R,
) -> Result<Verdict, R::Error> {
    if let Some(why) = notebook::obstacle(project) {
        return Ok(Verdict::new(Conclusion::NotRun(why), request, 0));
    }
    let mut session = Session::new(runner, request.question(project));
    let mut examined = examine(&mut session, request, project)?;
    // Runs at the same time can disturb each other, as through a file outside the project.
    if matches!(examined.verdict.conclusion, Conclusion::Unsteady)
        && session.runner.run_one_at_a_time()
    {
        session.forget();
        examined = examine(&mut session, request, project)?;
    }
    examined.verdict.own_input = own_input::try_it(&mut session, project, &examined)?;
    examined.verdict.is_editable = examined.verdict.has_failing_runs() && mend::has_script(project);
    if request.suggest && examined.verdict.is_editable {
        examined.verdict.mending = Some(mend::search(&mut session, request, project, &examined)?);
    }
    let mut verdict = Verdict { runs: session.runs, ..examined.verdict };
    // The edited program answered the games, so they do reach it. A program that crashes keeps its
    // conclusion, because the report of a crash already says that the program has failed.
    if verdict.is_mended()
        && matches!(verdict.conclusion, Conclusion::Unreached(_))
        && verdict.crashing_run().is_none()
    {
        verdict.conclusion = Conclusion::Unanswered;
        verdict.games.played = verdict.games.played.max(1);
    }
    Ok(verdict)
}

/// Whether the program misses no file and no module, when it is run from where this runner runs it.
pub fn finds_its_files<R: Runner>(runner: &mut R) -> Result<bool, R::Error> {
    let run = runner.run(&Way::by(Channel::StandardInput).handover(&simplest_game(1)))?;
    let transcript = Transcript::new(&run, None);
    Ok(!transcript.misses_a_file() && !transcript.misses_a_module())
}
