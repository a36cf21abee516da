//! The report on a program whose answers are wrong on some test games.

use super::one_game::subject;
use super::{Report, Told};
use crate::Part;
use crate::debug::Failure;
use crate::error::count;
use crate::program::{Note, OwnInput, Status, Tally};
use crate::report::explanation::failure::{astray, causes, clues, first_clue};
use crate::report::explanation::listed;
use crate::report::paragraph::{Paragraph, text};
use crate::report::printable;
use std::cmp::Ordering;

impl Report<'_> {
    pub(super) fn wrong(&self, failure: &Failure) -> Told {
        let mut body = vec![match &self.verdict.crash {
            Some(crash) => self.errors_of(crash),
            None => self.errors(),
        }];
        body.extend(causes(failure));
        let has_crashed = self.verdict.crash.is_some();
        if self.verdict.is_mended() {
            // The edit shows where the fault is. What was seen still helps to understand the edit.
            let seen = first_clue(failure, has_crashed);
            body.extend(seen.map(|it| vec![text(format!("Part {}: {}", it.part, it.text))]));
        } else if !self.verdict.is_cured() {
            body.extend(clues(failure, has_crashed));
        }
        let boards = count(failure.game.outcome().boards(), "board");
        let mut example = self.answer_to(failure.part, &format!("On a test game of {boards}"));
        example.extend(astray(failure));
        body.push(example);
        if self.played.readings[failure.part as usize].is_none() && !has_crashed {
            body.push(self.output());
        }
        body.extend(self.verdict.own_input.as_ref().map(|own| self.own_input(own)));
        (self.headline(failure), body)
    }

    fn headline(&self, failure: &Failure) -> String {
        let Tally { played, right } = self.verdict.games;
        let games = match right {
            0 => format!("all {played} test games"),
            _ => format!("{} of {played} test games", played - right),
        };
        let (transcript, part) = (&self.played.transcript, failure.part);
        if self.verdict.notes.contains(&Note::PartGuessed(part)) {
            return format!(
                "Failed: its one answer, if that is to part {part}, is wrong on {games}."
            );
        }
        let mut headline = match (failure.got, &failure.parts[..]) {
            (None, _) if transcript.crashed() => {
                format!("Failed: the program crashes, and gets {games} wrong.")
            }
            (None, _) if transcript.was_stopped() => {
                format!("Failed: the program does not finish, and gets {games} wrong.")
            }
            (None, _) if transcript.finds_no_winner() => {
                format!("Failed: the program misses a winner, and gets {games} wrong.")
            }
            (_, [part]) => format!("Failed: part {part} is wrong on {games}."),
            _ => format!("Failed: both parts have wrong answers. It fails {games}."),
        };
        for part in self.parts_that(Status::Passed) {
            headline += &format!(" Part {part} is right on all.");
        }
        for part in self.parts_that(Status::NotPrinted) {
            headline += &format!(" No answer to part {part} was found.");
        }
        headline
    }

    fn own_input(&self, own: &OwnInput) -> Paragraph {
        let name = printable(own.path.display());
        if own.wrong.is_empty() {
            let parts = subject(&Vec::from_iter(self.verdict.checked_parts()));
            return vec![text(format!(
                "Your own {name} does not show the fault: {parts} right there."
            ))];
        }
        let effects = match own.wrong[..] {
            [(_, None), (_, None)] => "it gives no answer".into(),
            [(_, Some(one)), (_, Some(two))] if one == two => {
                format!("both parts come out too {}", if one.is_lt() { "low" } else { "high" })
            }
            _ => listed(own.wrong.iter().map(|&(part, ordering)| effect(part, ordering))),
        };
        let mut sentences = format!("On your own {name}, {effects}.");
        if own.is_explained {
            let causes = self.verdict.certain_causes();
            let causes =
                causes.filter(|cause| own.wrong.iter().any(|&(part, _)| cause.covers(part)));
            let subject = match causes.flat_map(|cause| &cause.mistakes).count() {
                1 => "The mistake gives",
                _ => "The mistakes give",
            };
            let numbers = if own.wrong.len() == 1 { "that number" } else { "those numbers" };
            sentences += &format!(" {subject} exactly {numbers}.");
        }
        vec![text(sentences)]
    }
}

fn effect(part: Part, ordering: Option<Ordering>) -> String {
    match ordering {
        Some(Ordering::Less) => format!("part {part} comes out too low"),
        Some(_) => format!("part {part} comes out too high"),
        None => format!("part {part} gets no answer"),
    }
}
