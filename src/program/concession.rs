//! What a program may rightly rely on, and a check does not at first provide.

use super::project::Project;
use super::runner::{Channel, Runner};
use super::session::Session;
use super::verdict::Note;
use super::way::Way;
use crate::{Game, Part};

/// A way like this one by which the program does better on a game that it fails.
pub fn concede<R: Runner>(
    session: &mut Session<R>,
    project: &Project,
    way: &Way,
    game: &Game,
    is_first_game: bool,
) -> Result<Option<(Way, Note)>, R::Error> {
    let mut concessions = Vec::new();
    // An assertion of its owner's answer fails on every game. One that fails later has found a bug.
    if is_first_game && session.play(way, game)?.failed_assertion() {
        concessions.push((Way { skips_assertions: true, ..way.clone() }, Note::AssertionsSkipped));
    }
    let own = Way::through_all(project, false).own_input();
    // Going wrong now and then on the very ending of the user's own file is a bug.
    let is_a_bug =
        !is_first_game && own.as_ref().is_some_and(|own| own.template.write(game).ends_with('\n'));
    if !is_a_bug && (way.channel != Channel::Files || way.made_up().next().is_some()) {
        concessions.push((way.rewritten(|text| text.trim_end().into()), Note::NeedsNoFinalNewline));
    }
    if way.channel != Channel::Files
        && let Some(own) = own
    {
        concessions.push((way.imitating(&own), Note::NeedsLayoutOf(own.path)));
    }
    // What was learned of the output may have come from crashes, so any number in it will do.
    let mut merit = |way: &Way| {
        let transcript = session.play(way, game)?;
        let asked = Part::BOTH.into_iter().filter(|&part| session.question.asks_for(part));
        let right = asked.filter(|&part| transcript.holds_answer(game, part)).count();
        Ok((!transcript.was_stopped(), right, !transcript.failed()))
    };
    for (other, note) in concessions {
        if merit(&other)? > merit(way)? {
            return Ok(Some((other, note)));
        }
    }
    Ok(None)
}
