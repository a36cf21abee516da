//! Checks a program on one game that the user has chosen, of any size.

use super::check::Request;
use super::examination::{Examined, survey};
use super::notebook;
use super::project::Project;
use super::runner::Runner;
use super::session::Session;
use super::verdict::{Conclusion, Note, Played, Status, Tally, Verdict};
use crate::{Game, Part};

pub struct ChosenGame {
    pub name: String,
    /// The file as it is, since its layout may be what matters.
    pub bytes: Vec<u8>,
    /// Some board wins it.
    pub game: Game,
}

pub fn check_game<R: Runner>(
    request: &Request,
    project: &Project,
    runner: &mut R,
    ChosenGame { name, bytes, game }: &ChosenGame,
) -> Result<Verdict, R::Error> {
    if let Some(why) = notebook::obstacle(project) {
        return Ok(Verdict::new(Conclusion::NotRun(why), request, 0));
    }
    let mut session = Session::new(runner, request.question(project));
    let Examined { mut verdict, answers } = survey(&mut session, request, project)?;
    if !verdict.passed() {
        return Ok(verdict);
    }
    let Some(handover) = verdict.way.handover_of_file(bytes, game) else {
        return Ok(Verdict { conclusion: Conclusion::GameDoesNotFit(name.clone()), ..verdict });
    };
    let transcript = session.hand_over(&handover, 0)?;
    let readings = answers.read(game, &transcript);
    let line = project.failing_line(&verdict.way, &transcript);
    let played = Played { game: game.clone(), text: String::new(), transcript, readings, line };
    for part in session.question.parts() {
        verdict.parts[part as usize] = if is_a_winners_score(&played, part) {
            Status::Passed
        } else if answers.has(part) {
            Status::Failed
        } else {
            Status::NotPrinted
        };
    }
    verdict.notes.extend(answers.guess.filter(|_| request.part.is_none()).map(Note::PartGuessed));
    let games = Tally { played: 1, right: usize::from(!verdict.parts.contains(&Status::Failed)) };
    let (conclusion, runs) = (Conclusion::OneGame(name.clone()), session.runs);
    Ok(Verdict { conclusion, shown: Some(played), games, runs, ..verdict })
}

/// In a large game many boards win on the same turn, and the puzzle does not say which one counts.
fn is_a_winners_score(played: &Played, part: Part) -> bool {
    let turn = played.game.outcome().winner(part).map(|board| board.turn());
    let mut winners = played.game.boards().filter(|board| board.winning_turn() == turn);
    winners.any(|board| Some(board.score().cast_signed()) == played.answer(part))
}
