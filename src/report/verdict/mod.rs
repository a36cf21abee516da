//! What a check of a program found, in words.

mod json;
mod notes;
mod run;

pub use json::VerdictJson;

use super::explanation::failure::{NO_WINNER, is_small};
use super::failure::{explain, game_as_given};
use super::paragraph::{Paragraph, Row, fixed, heading, text};
use super::{Advice, BOLD, Wording, paint, printable};
use crate::Part;
use crate::debug::{Failure, right_answer};
use crate::program::{
    Channel, Conclusion, Doubt, Ending, Note, Played, SourceLine, Status, Tally, Verdict,
};
use notes::{notes, way_in};

const STRICT_LAYOUT: &str = "Trim each line, and skip empty ones.";
const EVERY_WAY: &str =
    "Games were offered on standard input, as a path, and in any file where one was found.";
const QUESTION: &str = "If it asks which day or part to run, have it go on without asking.";
const REBUILD: &str = "If the input is compiled in, check a command that builds the program too.";
const NOT_COPIED: &str =
    "If a file that it misses does exist, run the check from a folder that holds that file too.";
const CACHE: &str = "If it keeps its answers in a file between runs, turn that off.";
const PRINT: &str = "It must print its answers, not only save or return them.";
const FURTHER_GAMES: &str = "More games were played to find the cause, and are counted below.";

pub fn paragraphs(verdict: &Verdict, wording: Wording) -> Vec<Paragraph> {
    let (headline, body) = match &verdict.shown {
        Some(played) => Report { verdict, played, wording }.conclusion(),
        None => submits(wording),
    };
    let notes = notes(verdict, wording).iter().map(text).collect();
    [vec![vec![heading(headline)]], body, vec![notes]].concat()
}

/// A headline, and the paragraphs under it.
type Told = (String, Vec<Paragraph>);

fn submits(wording: Wording) -> Told {
    let why = vec![
        text(
            "The request was blocked. If it submits answers, a check would send dozens of wrong ones.",
        ),
        text("Take out the line that submits an answer or downloads the input."),
        text(format!("To go on with the site still blocked, {}.", wording(&Advice::RunAnyway))),
    ];
    ("Not checked: the program tried to reach the puzzle's site.".into(), vec![why])
}

struct Report<'a> {
    verdict: &'a Verdict,
    played: &'a Played,
    wording: Wording,
}

impl Report<'_> {
    fn conclusion(&self) -> Told {
        match &self.verdict.conclusion {
            Conclusion::Passed => self.passed(),
            Conclusion::Submits => submits(self.wording),
            Conclusion::PartMissing(part) => self.part_missing(*part),
            Conclusion::Wrong(failure) => self.wrong(failure),
            Conclusion::Layout(what) => (
                format!("Failed: the program goes wrong when its file {what}."),
                vec![self.errors(), self.comparison(), vec![text(STRICT_LAYOUT)]],
            ),
            Conclusion::Stopped => self.stopped(),
            Conclusion::Unanswered => self.unanswered(),
            Conclusion::Unclear(doubt) => self.unclear(*doubt),
            Conclusion::Unsteady => self.unsteady(),
            Conclusion::Remembers => self.remembers(),
            Conclusion::Unreached(line) => self.unreached(line.as_ref()),
        }
    }

    fn passed(&self) -> Told {
        let parts = match self.parts_that(Status::Passed)[..] {
            [part] => format!("part {part} is"),
            _ => "both parts are".into(),
        };
        let mut more = Vec::new();
        if !self.verdict.is_strict {
            more.push(
                self.advise("For what no real input has, such as a win on 0", Advice::BeStrict),
            );
        }
        (
            format!("Passed: {parts} right on all {} test games.", self.verdict.games.played),
            vec![more],
        )
    }

    fn part_missing(&self, missing: Part) -> Told {
        let right = self.parts_that(Status::Passed).pop();
        let mut opening = "Not checked:".to_owned();
        let mut advice = Vec::new();
        if let Some(part) = right {
            opening =
                format!("Part {part} is right on all {} test games.", self.verdict.games.played);
            advice
                .push(self.advise(&format!("To check part {part} alone"), Advice::CheckOnly(part)));
        }
        if self.played.transcript.crashed() {
            let headline =
                format!("{opening} The program crashed, with no answer to part {missing}.");
            return (headline, vec![self.errors(), advice]);
        }
        advice
            .push(self.advise(&format!("If it does print part {missing}"), Advice::PointAtAnswers));
        // With the other part right, that is all there is to see.
        let output = if right.is_some() { Vec::new() } else { self.output() };
        (
            format!("{opening} No answer to part {missing} was found in its output."),
            vec![advice, output],
        )
    }

    fn wrong(&self, failure: &Failure) -> Told {
        let Tally { played, right } = self.verdict.games;
        let games = format!("{} of {played} test games", played - right);
        let (transcript, part) = (&self.played.transcript, failure.part);
        let is_guess = self.verdict.notes.contains(&Note::PartGuessed(part));
        let mut headline = match (failure.got, &failure.parts[..]) {
            (None, _) if transcript.failed() => {
                format!("Failed: the program crashes, and gets {games} wrong.")
            }
            (None, _) if transcript.was_stopped() => {
                format!("Failed: the program does not finish, and gets {games} wrong.")
            }
            _ if is_guess => {
                format!("Failed: its one answer, if that is to part {part}, is wrong on {games}.")
            }
            (_, [part]) => format!("Failed: part {part} is wrong on {games}."),
            _ => format!("Failed: both parts go wrong, on {games} in all."),
        };
        if !is_guess {
            for part in self.parts_that(Status::Passed) {
                headline += &format!(" Part {part} is right on all.");
            }
            for part in self.parts_that(Status::NotPrinted) {
                headline += &format!(" No answer to part {part} was found.");
            }
        }
        let mut body = vec![self.errors()];
        if !failure.patterns.is_empty() {
            body.push(vec![text(FURTHER_GAMES)]);
        }
        body.extend(explain(failure, &self.played.text, self.comparison(), self.wording));
        if self.played.readings[part as usize].is_none() {
            body.push(self.output());
        }
        (headline, body)
    }

    fn stopped(&self) -> Told {
        let ending = self.played.transcript.ending;
        let mut advice = match ending {
            Ending::TimedOut(_) => vec![
                text("Does it wait for a winner that never comes, or for a key?"),
                self.advise("If it is only slow", Advice::AllowMoreTime),
            ],
            _ => vec![text("Look for an endless loop, or turn its debug output off.")],
        };
        // Until a test game has been played, nothing shows that ours is what it was working on.
        let mut opening = "Not checked";
        if self.verdict.games.played > 0 {
            opening = "Failed";
            advice.push(self.advise("To keep the game", Advice::SaveGame));
        }
        (format!("{opening}: the program {}.", run::ending(ending)), vec![advice, self.output()])
    }

    fn unanswered(&self) -> Told {
        let mut body = vec![self.errors(), self.output()];
        let game = &self.played.game;
        let [one, two] = Part::BOTH.map(|part| right_answer(game, part).unwrap_or_default());
        let boards = game.outcome().boards();
        let opening =
            format!("That was on a game of {boards} boards, whose answers are {one} and {two}");
        if is_small(game) {
            body.push(vec![text(format!("{opening}. The first five draws fill the top row:"))]);
            body.extend(game_as_given(&self.played.text));
        } else {
            body.push(vec![self.advise(&format!("{opening}. To keep it"), Advice::SaveGame)]);
        }
        if self.played.transcript.crashed() {
            return (
                "Not checked: the program reads the game, and crashes before it answers.".into(),
                body,
            );
        }
        let unusual = self.advise("If its output is unusual", Advice::PointAtAnswers);
        body.push(vec![text(PRINT), text(NO_WINNER), unusual]);
        let headline = "Not checked: the program reads the game, and prints no number that looks like an answer.";
        (headline.into(), body)
    }

    fn unclear(&self, doubt: Doubt) -> Told {
        let why = match doubt {
            Doubt::AnotherNumber => {
                "The output has more than one number that could be meant.".into()
            }
            Doubt::RightOneIsPrinted(part) => format!(
                "The output has the digits of the right answer to part {part}. But the number that looks like the answer is another one."
            ),
        };
        let advice = vec![
            text(why),
            text("Print each answer on a line of its own, such as \"Part 1: 4512\"."),
            self.advise("Or, to point at the answers", Advice::PointAtAnswers),
        ];
        (
            "Not checked: I could not tell which numbers are the answers.".into(),
            vec![advice, self.errors(), self.output()],
        )
    }

    fn unsteady(&self) -> Told {
        let transcript = &self.played.transcript;
        let (first, advice) = if transcript.was_stopped() {
            ("did not finish", self.advise("If the computer was only busy", Advice::AllowMoreTime))
        } else {
            let advice = "Look for what differs from run to run: random numbers, threads, the order of a set, or memory that is never set.";
            (if transcript.failed() { "crashed" } else { "went wrong" }, text(advice))
        };
        let story = text(format!(
            "It {first} on one game. When it was run again on the same game, it was right."
        ));
        let headline = "Not checked: the program does not give the same result each time.";
        (headline.into(), vec![vec![story, advice], self.errors(), self.output()])
    }

    fn remembers(&self) -> Told {
        let story = "It answered a new game only when the files that it had written were gone.";
        let headline = "Not checked: the program repeats the answers of an earlier run.";
        (headline.into(), vec![vec![text(story), text(CACHE)]])
    }

    fn unreached(&self, line: Option<&SourceLine>) -> Told {
        let transcript = &self.played.transcript;
        if transcript.crashed() && !transcript.misses_a_file() {
            let mut errors = self.errors();
            if transcript.asks_a_question() {
                errors.push(text(QUESTION));
            }
            let headline = "Not checked: the program crashes, and no game was seen to reach it.";
            return (headline.into(), vec![errors, self.output()]);
        }
        if !transcript.failed() && !transcript.has_numbers() {
            let headline =
                "Not checked: the program prints no number, whatever game it is offered.";
            return (headline.into(), vec![self.output(), vec![text(PRINT)]]);
        }
        let way = &self.verdict.way;
        let mut advice = vec![match way.channel {
            Channel::StandardInput => text(EVERY_WAY),
            _ => text(format!("The game was {}.", way_in(way))),
        }];
        if transcript.asks_a_question() {
            advice.push(text(QUESTION));
        } else {
            advice.extend(where_to_read(line));
            if way.channel != Channel::Everywhere {
                advice.push(text(REBUILD));
                advice.push(text(if transcript.failed() { NOT_COPIED } else { CACHE }));
            }
        }
        advice.push(self.advise("To test it by hand instead", Advice::TellingGame));
        let headline = match transcript.misses_a_file() {
            true => "Not checked: the program misses a file, and did not take a game in its place.",
            false => "Not checked: the program's output does not follow the game that it is given.",
        };
        (headline.into(), vec![self.errors(), self.output(), advice])
    }

    fn comparison(&self) -> Paragraph {
        let mut rows = Vec::new();
        for part in self.verdict.checked_parts() {
            let expected = paint(BOLD, right_answer(&self.played.game, part).unwrap_or_default());
            let got = match &self.played.readings[part as usize] {
                Some(reading) => {
                    let got = reading.value.map_or("no number".into(), |value| paint(BOLD, value));
                    format!("{got}, read from \"{}\"", printable(reading.line.trim()))
                }
                None => "no answer".into(),
            };
            rows.push(text(format!("Part {part}: expected {expected}, got {got}")));
        }
        rows
    }

    fn parts_that(&self, status: Status) -> Vec<Part> {
        Part::BOTH.into_iter().filter(|&part| self.verdict.parts[part as usize] == status).collect()
    }

    fn advise(&self, purpose: &str, advice: Advice) -> Row {
        text(format!("{purpose}, {}.", (self.wording)(&advice)))
    }

    fn errors(&self) -> Paragraph {
        run::errors(&self.played.transcript, self.wording)
    }

    fn output(&self) -> Paragraph {
        run::output(&self.played.transcript)
    }
}

fn where_to_read(line: Option<&SourceLine>) -> Paragraph {
    match line {
        Some(line) => vec![
            text(
                "If this line takes its input, have it read a file in the project, or standard input:",
            ),
            quote_source(line),
        ],
        None => vec![text("Have it read a file in the project, or standard input.")],
    }
}

fn quote_source(SourceLine { path, number, text }: &SourceLine) -> Row {
    fixed(format!("  {}:{number}: {}", printable(path.display()), printable(text)))
}
