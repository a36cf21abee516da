//! What a check of a program found, in words.

mod json;
mod notes;

pub use json::VerdictJson;

use super::failure::explain;
use super::{Advice, BOLD, Wording, paint, printable, printable_lines};
use crate::Part;
use crate::debug::{BY_EYE, Failure, NO_WINNER, right_answer};
use crate::program::{
    Channel, Conclusion, Ending, MAX_OUTPUT, Note, Played, SourceLine, Status, Tally, Verdict,
};
use notes::{notes, way_in};
use std::time::Duration;

pub fn to_text(verdict: &Verdict, wording: Wording) -> String {
    let (headline, paragraphs) = match (&verdict.conclusion, &verdict.shown) {
        (Conclusion::Submits(line), _) => submits(line, wording),
        (_, Some(played)) => Report { verdict, played, wording }.conclusion(),
        (_, None) => Default::default(),
    };
    let notes = notes(verdict, wording).iter().map(|note| format!("{note}\n")).collect();
    let paragraphs = paragraphs.into_iter().chain([notes]).filter(|text| !text.is_empty());
    paint(BOLD, headline) + "\n" + &paragraphs.map(|text| format!("\n{text}")).collect::<String>()
}

/// A headline, and the paragraphs under it.
type Text = (String, Vec<String>);

fn submits(line: &SourceLine, wording: Wording) -> Text {
    let go_on = wording(&Advice::RunAnyway);
    let why = format!(
        "If so, a check would send dozens of wrong ones, so it was stopped. Take that out first:\n{}\
         If it submits nothing, {go_on}.\n",
        quote_source(line)
    );
    ("Not checked: the program looks as if it submits its answers to the site.".into(), vec![why])
}

struct Report<'a> {
    verdict: &'a Verdict,
    played: &'a Played,
    wording: Wording,
}

impl Report<'_> {
    fn conclusion(&self) -> Text {
        match &self.verdict.conclusion {
            Conclusion::PartMissing(part) => self.part_missing(*part),
            Conclusion::Wrong(failure) => self.wrong(failure),
            Conclusion::Layout(what) => (
                format!("Failed: the program goes wrong when its file {what}."),
                vec![self.errors(), self.comparison(), STRICT_LAYOUT.into()],
            ),
            Conclusion::Stopped => self.stopped(),
            Conclusion::Unanswered => self.unanswered(),
            Conclusion::Unreached(line) => self.unreached(line.as_ref()),
            Conclusion::Passed | Conclusion::Submits(_) => {
                let parts = match self.parts_that(Status::Passed)[..] {
                    [part] => format!("part {part} is"),
                    _ => "both parts are".into(),
                };
                let more =
                    self.advise("For what no real input has, such as a win on 0", Advice::BeStrict);
                let more = Vec::from_iter((!self.verdict.is_strict).then_some(more));
                (format!("Passed: {parts} right on {}.", self.all_games()), more)
            }
        }
    }

    fn parts_that(&self, status: Status) -> Vec<Part> {
        Part::BOTH.into_iter().filter(|&part| self.verdict.parts[part as usize] == status).collect()
    }

    fn all_games(&self) -> String {
        format!("all {} test games", self.verdict.games.played)
    }

    fn advise(&self, purpose: &str, advice: Advice) -> String {
        format!("{purpose}, {}.\n", (self.wording)(&advice))
    }

    fn part_missing(&self, missing: Part) -> Text {
        let transcript = &self.played.transcript;
        let right = self.parts_that(Status::Passed).pop();
        let opening = match right {
            Some(part) => format!("Part {part} is right on {}.", self.all_games()),
            None => "Not checked:".into(),
        };
        let alone = right.map(|part| {
            self.advise(&format!("To check part {part} alone"), Advice::CheckOnly(part))
        });
        if transcript.crashed() {
            let headline =
                format!("{opening} The program crashed, with no answer to part {missing}.");
            return (headline, vec![self.errors(), alone.unwrap_or_default()]);
        }
        let point =
            self.advise(&format!("If it does print part {missing}"), Advice::PointAtAnswers);
        let headline = format!("{opening} No answer to part {missing} was printed.");
        // With the other part right, that is all there is to see.
        let output = if right.is_some() { String::new() } else { self.output() };
        (headline, vec![alone.unwrap_or_default() + &point, output])
    }

    fn wrong(&self, failure: &Failure) -> Text {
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
        for (status, words) in
            [(Status::Passed, "is right on all"), (Status::NotPrinted, "was not printed")]
        {
            let parts = self.parts_that(status).into_iter().filter(|_| !is_guess);
            headline.extend(parts.map(|part| format!(" Part {part} {words}.")));
        }
        let further = if failure.patterns.is_empty() { "" } else { FURTHER_GAMES };
        let mut paragraphs = vec![self.errors(), further.into()];
        paragraphs.extend(explain(failure, &self.played.text, self.comparison(), self.wording));
        if self.played.readings[part as usize].is_none() {
            paragraphs.push(self.output());
        }
        (headline, paragraphs)
    }

    fn stopped(&self) -> Text {
        let (what, advice) = match self.played.transcript.ending {
            Ending::TimedOut(limit) => (
                still_running(limit),
                "Does it wait for a winner that never comes, or for a key?\n".to_owned()
                    + &self.advise("If it is only slow", Advice::AllowMoreTime),
            ),
            _ => (flooded(), FLOOD.into()),
        };
        // Until a test game has been played, nothing shows that ours is what it was working on.
        let (opening, keep) = match self.verdict.games.played {
            0 => ("Not checked", String::new()),
            _ => ("Failed", self.advise("To keep the game", Advice::SaveGame)),
        };
        (format!("{opening}: the program {what}."), vec![advice + &keep, self.output()])
    }

    fn unanswered(&self) -> Text {
        let (headline, advice) = match self.played.transcript.crashed() {
            true => (
                "Not checked: the program reads the game, and crashes before it answers.",
                String::new(),
            ),
            false => (
                "Not checked: the program reads the game, and prints no number that looks like an answer.",
                format!("{PRINT}{NO_WINNER}\n")
                    + &self.advise("If its output is unusual", Advice::PointAtAnswers),
            ),
        };
        let Played { game, text, .. } = self.played;
        let [one, two] = Part::BOTH.map(|part| right_answer(game, part).unwrap_or_default());
        let boards = game.outcome().boards();
        let opening =
            format!("That was on a game of {boards} boards, whose answers are {one} and {two}");
        let game = match boards {
            ..=BY_EYE => format!(
                "{opening}. The first five draws fill the top row:\n\n{}",
                printable_lines(text)
            ),
            _ => self.advise(&format!("{opening}. To keep it"), Advice::SaveGame),
        };
        (headline.into(), vec![self.errors(), self.output(), game, advice])
    }

    fn unreached(&self, line: Option<&SourceLine>) -> Text {
        let transcript = &self.played.transcript;
        if transcript.crashed() && !transcript.misses_a_file() {
            let headline = "Not checked: the program crashes, and no game was seen to reach it.";
            let advice = if transcript.asks_a_question() { QUESTION } else { "" };
            return (headline.into(), vec![self.errors() + advice, self.output()]);
        }
        if !transcript.failed() && !transcript.has_numbers() {
            let headline =
                "Not checked: the program prints no number, whatever game it is offered.";
            return (headline.into(), vec![self.output(), PRINT.into()]);
        }
        let way = &self.verdict.way;
        let tried = match way.channel {
            Channel::StandardInput => EVERY_WAY.into(),
            _ => format!("The game was {}.\n", way_in(way)),
        };
        let change = match line {
            Some(line) => format!(
                "If this line takes its input, have it read a file in the project, or standard input:\n{}",
                quote_source(line)
            ),
            None => "Have it read a file in the project, or standard input.\n".into(),
        };
        let rebuild = if way.channel == Channel::Everywhere { "" } else { REBUILD };
        let change = if transcript.asks_a_question() { QUESTION.into() } else { change + rebuild };
        let by_hand = self.advise("To test it by hand instead", Advice::TellingGame);
        let headline = match transcript.misses_a_file() {
            true => "Not checked: the program misses a file, and did not take a game in its place.",
            false => "Not checked: the program's output does not follow the game that it is given.",
        };
        (headline.into(), vec![self.errors(), self.output(), tried + &change + &by_hand])
    }

    fn comparison(&self) -> String {
        let line = |part: Part| {
            let expected = paint(BOLD, right_answer(&self.played.game, part).unwrap_or_default());
            let Some(reading) = &self.played.readings[part as usize] else {
                return format!("Part {part}: expected {expected}, got no answer\n");
            };
            let got = reading.value.map_or("no number".into(), |value| paint(BOLD, value));
            let line = printable(reading.line.trim());
            format!("Part {part}: expected {expected}, got {got}, read from \"{line}\"\n")
        };
        self.verdict.checked_parts().map(line).collect()
    }

    /// The program's own error, and advice if the error calls for any.
    fn errors(&self) -> String {
        let transcript = &self.played.transcript;
        let ending = match transcript.ending {
            Ending::TimedOut(limit) => format!("It {}", still_running(limit)),
            Ending::Flooded => format!("It {}", flooded()),
            _ if !transcript.failed() => return String::new(),
            Ending::Killed(SEGMENTATION_FAULT) => "It was killed by a segmentation fault".into(),
            Ending::Killed(signal) => format!("It was killed by signal {signal}"),
            Ending::Faulted(status) => match FAULTS.iter().find(|(known, _)| *known == status) {
                Some((_, fault)) => format!("Windows ended it for {fault}"),
                None => format!("Windows ended it with error {status:#X}"),
            },
            Ending::Exited(status) => format!("It exited with status {status}"),
        };
        let advice = CRASHES.iter().find(|(signs, _)| transcript.complains_of(signs));
        let stop = if transcript.errors.is_empty() { '.' } else { ':' };
        format!(
            "{ending}{stop}\n{}{}",
            quote(&transcript.errors),
            advice.map_or("", |(_, advice)| advice)
        )
    }

    fn output(&self) -> String {
        match &self.played.transcript.output[..] {
            [] => String::new(),
            lines => format!("The end of its output:\n{}", quote(lines)),
        }
    }
}

const SEGMENTATION_FAULT: i32 = 11;
const FAULTS: [(u32, &str); 4] = [
    (0xC000_0005, "an access violation"),
    (0xC000_0094, "a division by zero"),
    (0xC000_00FD, "a stack overflow"),
    (0xC000_0135, "a missing DLL"),
];
const STRICT_LAYOUT: &str = "Trim each line, and skip empty ones.\n";
const FLOOD: &str = "Look for an endless loop, or turn its debug output off.\n";
const EVERY_WAY: &str =
    "Games were offered on standard input, as a path, and in any file where one was found.\n";
const QUESTION: &str = "If it asks which day or part to run, have it go on without asking.\n";
const REBUILD: &str = "If the input is compiled in, check a command that builds the program too.\n";
const PRINT: &str = "It must print its answers, not only save or return them.\n";
const FURTHER_GAMES: &str = "More games were played to find the cause, and are counted below.\n";

/// Words in an error, and the advice that they call for.
const CRASHES: [(&[&str], &str); 3] = [
    (
        &["assert"],
        "If it asserts the answer to your own input, remove that line: no other game gives it.\n",
    ),
    (&["with overflow", "overflowexception"], "A sum needs 16 bits, and a score 32.\n"),
    (
        &["base 10: ''", "kind: empty", "input string: \"\"", "parsing \"\""],
        "It took empty text for a number. Single digits are padded, and blank lines part the boards.\n",
    ),
];

fn still_running(limit: Duration) -> String {
    format!("was still running after {:.1} s", limit.as_secs_f64())
}

fn flooded() -> String {
    format!("printed more than {} MiB", MAX_OUTPUT >> 20)
}

fn quote(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  | {}\n", printable(line))).collect()
}

fn quote_source(SourceLine { path, number, text }: &SourceLine) -> String {
    format!("  {}:{number}: {}\n", printable(path.display()), printable(text))
}
