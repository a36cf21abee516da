//! The report on a program that was given one chosen game. That may be the user's real input, so
//! the right answers are shown only on request.

use super::{Report, Told};
use crate::Part;
use crate::debug::{diagnose, diagnose_both};
use crate::program::Status;
use crate::report::explanation::diagnosis::paragraphs;
use crate::report::paragraph::{Paragraph, text};
use crate::report::{Advice, grid, printable};

impl Report<'_> {
    pub(super) fn one_game(&self, name: &str) -> Told {
        let name = printable(name);
        let [right, wrong, missing] =
            [Status::Passed, Status::Failed, Status::NotPrinted].map(|it| self.parts_that(it));
        if self.verdict.passed() {
            let caution = text("One game proves little. The full check plays many more.");
            return (format!("Passed: {} right on {name}.", subject(&right)), vec![vec![caution]]);
        }
        let mut sentences = Vec::new();
        let (transcript, is_silent) =
            (&self.played.transcript, wrong.iter().any(|&it| self.played.answer(it).is_none()));
        if is_silent && transcript.crashed() {
            sentences.push(format!("Failed: the program crashes on {name}."));
        } else if is_silent && transcript.was_stopped() {
            sentences.push(format!("Failed: the program does not finish on {name}."));
        } else if !wrong.is_empty() {
            sentences.push(format!("Failed: {} wrong on {name}.", subject(&wrong)));
        }
        sentences.extend(right.iter().map(|part| format!("Part {part} is right on {name}.")));
        sentences.extend(missing.iter().map(|part| format!("No answer to part {part} was found.")));
        let mut body = vec![self.errors()];
        body.extend(self.diagnosis(&wrong));
        if is_silent {
            body.push(self.output());
        }
        if !wrong.is_empty() {
            body.push(vec![text("The check without a chosen game can say more about the cause.")]);
        }
        if let (&[part], []) = (&right[..], &wrong[..]) {
            body.push(vec![
                self.advise(&format!("To check part {part} alone"), Advice::CheckOnly(part)),
            ]);
        }
        (sentences.join(" "), body)
    }

    fn diagnosis(&self, wrong: &[Part]) -> Vec<Paragraph> {
        let game = &self.played.game;
        let answers = wrong.iter().filter_map(|&part| Some((part, self.played.answer(part)?)));
        let told = match answers.collect::<Vec<_>>()[..] {
            [(part, answer)] => {
                diagnose(game, part, answer).map(|it| (it.causes.clone(), vec![it]))
            }
            [(_, one), (_, two)] => {
                diagnose_both(game, [one, two]).map(|it| (it.causes, it.parts.into()))
            }
            _ => return Vec::new(),
        };
        let Ok((causes, mut parts)) = told else { return Vec::new() };
        // What else a wrong answer equals can give a right one away.
        parts.iter_mut().for_each(|diagnosis| diagnosis.leads.clear());
        paragraphs(&parts, &causes, false)
    }

    pub(super) fn right_answers(&self) -> Vec<Paragraph> {
        let winners = self.parts_that(Status::Failed).into_iter().filter_map(|part| {
            let title = format!("The right answer to part {part} comes from this board:");
            Some(grid::titled(&title, self.played.game.outcome().winner(part)?))
        });
        winners.chain([grid::legend()]).collect()
    }
}

pub(super) fn game_does_not_fit(name: &str) -> Told {
    let why = "The program keeps its game in a source file, or in two files. Only 5x5 boards can be written there.";
    (
        format!("Not checked: {} cannot be given to the program.", printable(name)),
        vec![vec![text(why)]],
    )
}

/// "both parts are", or "part 1 is".
pub(super) fn subject(parts: &[Part]) -> String {
    match parts {
        [part] => format!("part {part} is"),
        _ => "both parts are".into(),
    }
}
