//! What an edit has to achieve, and whether a check shows that it has.

use crate::debug::{Cause, Mistake, right_answer};
use crate::program::examination::Examined;
use crate::program::{Conclusion, Status, Transcript, Verdict};
use crate::{Game, Part};

/// A program that prints only one part is mended once an edit has made that part right.
pub fn is_mended(original: &Verdict, edited: &Verdict) -> bool {
    let Conclusion::PartMissing(missing) = edited.conclusion else { return edited.passed() };
    let has_ended_well = edited.shown.as_ref().is_some_and(|played| !played.transcript.failed());
    has_ended_well && original.parts[missing.other() as usize] != Status::Passed
}

#[derive(Clone, Copy)]
pub enum Goal<'a> {
    Right(Part),
    /// The answers are those of this cause without this one of its mistakes.
    Without(&'a Cause, &'static Mistake),
}

impl Goal<'_> {
    pub fn is_met(self, before: &Examined, game: &Game, transcript: &Transcript) -> bool {
        let answers = before.answers.values(game, transcript);
        let is_right = |part: Part| match answers[part as usize] {
            // It is not known where a program would print an answer that it has never printed.
            None => !transcript.was_stopped() && transcript.holds_answer(game, part),
            answer => answer == right_answer(game, part),
        };
        let mut checked = before.verdict.checked_parts();
        match self {
            Self::Right(part) => is_right(part),
            Self::Without(cause, mistake) => checked.all(|part| {
                !cause.covers(part)
                    || cause.explains_without(mistake, game, part, answers[part as usize])
            }),
        }
    }
}

pub fn goals<'a>(examined: &'a Examined, asked: &[Part]) -> Vec<Goal<'a>> {
    let mut goals = Vec::new();
    if let Some(failure) = examined.verdict.failure_of_known_parts() {
        goals.extend(failure.parts.iter().copied().map(Goal::Right));
        for cause in examined.verdict.certain_causes().filter(|it| it.mistakes.len() > 1) {
            goals.extend(cause.mistakes.iter().map(|mistake| Goal::Without(cause, mistake)));
        }
    } else if examined.verdict.has_failing_runs() {
        let is_open = |part: &&Part| examined.verdict.parts[**part as usize] != Status::Passed;
        goals.extend(asked.iter().filter(is_open).copied().map(Goal::Right));
    }
    goals
}

/// Whether the whole check agrees that the goal is met, and that nothing has got worse.
pub fn is_progress(goal: Goal, before: &Examined, after: &Examined) -> bool {
    let is_met = match goal {
        Goal::Right(part) => after.verdict.parts[part as usize] == Status::Passed,
        Goal::Without(_, mistake) => {
            !after.verdict.certain_causes().any(|it| it.mistakes.contains(&mistake))
        }
    };
    is_met && is_no_worse(before, after)
}

/// Whether an edited program starts, and gets a part wrong that was right on all the test games.
pub fn spoils_a_part(before: &Examined, game: &Game, transcript: &Transcript) -> bool {
    let is_spoilt = |part: Part| {
        before.verdict.parts[part as usize] == Status::Passed
            && !Goal::Right(part).is_met(before, game, transcript)
    };
    !transcript.has_a_syntax_error() && Part::BOTH.into_iter().any(is_spoilt)
}

pub fn is_no_worse(before: &Examined, after: &Examined) -> bool {
    let is_kept = |part: Part| match [before, after].map(|it| it.verdict.parts[part as usize]) {
        [Status::Passed, now] => now == Status::Passed,
        [Status::Failed, Status::NotPrinted] => before.verdict.failure_of_known_parts().is_none(),
        [Status::Failed, now] => now != Status::NotChecked,
        _ => true,
    };
    Part::BOTH.into_iter().all(is_kept) && !after.verdict.has_workaround()
}

/// The named mistakes that are proved to be gone.
pub fn removed(goal: Goal, before: &Examined, after: &Examined) -> Vec<&'static Mistake> {
    let is_gone = |cause: &&Cause| {
        let mut parts = before.verdict.checked_parts().filter(|&part| cause.covers(part));
        parts.all(|part| after.verdict.parts[part as usize] == Status::Passed)
    };
    let gone = before.verdict.certain_causes().filter(is_gone);
    let mut mistakes: Vec<_> = gone.flat_map(|cause| cause.mistakes.clone()).collect();
    if let Goal::Without(_, mistake) = goal
        && !mistakes.contains(&mistake)
    {
        mistakes.push(mistake);
    }
    mistakes
}
