//! What a check of a program found, in words.

mod edits;
mod json;
mod notes;
mod one_game;
mod row;
mod run;
mod wrong;

pub use edits::search_progress;
pub use json::VerdictJson;
pub use row::{head, row};

use super::explanation::failure::{first_clue, fixes, is_small};
use super::failure::{evidence, game_as_given};
use super::paragraph::{Paragraph, Row, fixed, heading, text};
use super::{Advice, BOLD, Wording, paint, printable};
use crate::Part;
use crate::debug::{NO_LAST_WINNER, NO_WINNER, TEXT_FOR_NUMBER, right_answer};
use crate::program::{
    Channel, Conclusion, Doubt, Ending, Played, SourceLine, Status, Uncalled, Verdict,
};
use notes::{cured_by, notes, way_in};
use one_game::{game_does_not_fit, subject};
use run::quote_source;

const STRICT_LAYOUT: &str = "Trim each line, and skip empty ones.";
const EVERY_WAY: &str =
    "Games were offered on standard input, as a path, and in any file where one was found.";
const QUESTION: &str = "If it asks which day or part to run, have it go on without asking.";
const REBUILD: &str = "If the input is compiled in, check a command that builds the program too.";
const CACHE: &str = "If it keeps its answers in a file between runs, turn that off.";
const PRINT: &str = "It must print its answers, not only save or return them.";
const OWN_BUILD: &str =
    "If it needs other files or flags, build it yourself, and check the result.";
const USUAL_COMMAND: &str =
    "If it needs arguments or variables, check the command that you usually run.";

/// The verdict comes first. With `details`, the game and its boards follow the explanation.
pub fn paragraphs(verdict: &Verdict, wording: Wording, details: bool) -> Vec<Paragraph> {
    let (headline, body) = told(verdict, wording);
    let mut opening = vec![heading(headline)];
    if !verdict.program.is_empty() {
        opening.push(fixed(format!("Program: {}", printable(&verdict.program))));
    }
    let mut paragraphs = [vec![opening], body].concat();
    let Some(played) = &verdict.shown else { return paragraphs };
    let report = Report { verdict, played, wording };
    let (evidence, offer) = report.evidence();
    let mut steps = Vec::new();
    if verdict.is_editable && !verdict.wants_edits {
        steps.push(report.advise("To search for a fix", Advice::Suggest));
    }
    if details {
        paragraphs.extend(evidence);
    } else if !evidence.is_empty() {
        steps.push(report.advise(offer, Advice::ShowDetails));
    }
    let has_a_way_on = verdict.certain_causes().next().is_some() || verdict.is_mended();
    if verdict.failure().is_some() && !has_a_way_on {
        steps.push(report.advise("To run the program on that game yourself", Advice::SaveGame));
    }
    // Where the answers are wrong, it is plain that the games got in.
    let tells_the_way = details || verdict.failure().is_none();
    paragraphs.push(notes(verdict, wording, tells_the_way).iter().map(text).collect());
    paragraphs.extend([steps, edits::paragraph(verdict)]);
    paragraphs
}

/// What a report with details adds, for a front end that shows it apart.
pub fn details(verdict: &Verdict, wording: Wording) -> Vec<Paragraph> {
    let Some(played) = &verdict.shown else { return Vec::new() };
    Report { verdict, played, wording }.evidence().0
}

/// The end of a report that is too long for one screen. Edits need none, since they come last.
pub fn closing(verdict: &Verdict, wording: Wording) -> Paragraph {
    let Some(played) = &verdict.shown else { return Vec::new() };
    if verdict.mending.as_ref().is_some_and(|mending| !mending.edits.is_empty()) {
        return Vec::new();
    }
    let mut rows = vec![text("In short:"), heading(headline(verdict, wording))];
    if let Some(line) = &verdict.crash.as_ref().unwrap_or(played).line {
        rows.extend([text("Its error comes from this line:"), quote_source(line)]);
    }
    rows.extend(verdict.failure().into_iter().flat_map(fixes));
    rows.extend(verdict.cure().map(|cure| text(cured_by(cure))));
    let uncured = verdict.failure().filter(|_| !verdict.is_cured());
    if let Some(clue) = uncured.and_then(|it| first_clue(it, verdict.crash.is_some())) {
        rows.push(text(format!("Part {}: {clue}", clue.part)));
    }
    rows
}

/// A headline, and the paragraphs under it.
type Told = (String, Vec<Paragraph>);

fn told(verdict: &Verdict, wording: Wording) -> Told {
    match (&verdict.conclusion, &verdict.shown) {
        (Conclusion::NotRun(why), _) => not_run(why),
        (_, Some(played)) => Report { verdict, played, wording }.conclusion(),
        (_, None) => submits(wording),
    }
}

fn headline(verdict: &Verdict, wording: Wording) -> String {
    told(verdict, wording).0
}

fn not_run(why: &str) -> Told {
    (format!("Not checked: {}.", printable(why)), Vec::new())
}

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

fn only_defines(Uncalled { names, is_python }: &Uncalled) -> Told {
    let mut rows = vec![text("Add these lines at its end:")];
    let (read, print) = match is_python {
        true => (r#"open("input.txt").read()"#, "print"),
        false => {
            (r#"process.getBuiltinModule("fs").readFileSync("input.txt", "utf8")"#, "console.log")
        }
    };
    rows.extend(names.iter().map(|name| fixed(format!("  {print}(\"{name}:\", {name}({read}))"))));
    rows.push(text(
        "They pass the input as one text. If a function expects a list of lines, split it.",
    ));
    ("Not checked: the program defines its functions, but never calls them.".into(), vec![rows])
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
                vec![self.errors(), self.wrong_answers(), vec![text(STRICT_LAYOUT)]],
            ),
            Conclusion::TripsOverCrlf => self.trips_over_crlf(),
            Conclusion::Stopped => self.stopped(),
            Conclusion::Unanswered => self.unanswered(),
            Conclusion::Unclear(doubt) => self.unclear(*doubt),
            Conclusion::Unsteady => self.unsteady(),
            Conclusion::Remembers => self.remembers(),
            Conclusion::Unreached(line) => self.unreached(line.as_ref()),
            Conclusion::OnlyDefines(uncalled) => only_defines(uncalled),
            Conclusion::OneGame(name) => self.one_game(name),
            Conclusion::GameDoesNotFit(name) => game_does_not_fit(name),
            Conclusion::NotRun(why) => not_run(why),
        }
    }

    /// The details, if there are any, and the words that offer them.
    fn evidence(&self) -> (Vec<Paragraph>, &'static str) {
        let Played { game, text: given, .. } = self.played;
        let offer = "To see the boards";
        match &self.verdict.conclusion {
            Conclusion::Wrong(failure) => {
                ([evidence(failure, given, self.wording), vec![self.output()]].concat(), offer)
            }
            Conclusion::Unanswered if is_small(game) => {
                let opening = text("This is the game. Its first five draws fill the top row:");
                ([vec![vec![opening]], game_as_given(given)].concat(), offer)
            }
            Conclusion::OneGame(_) if self.verdict.parts.contains(&Status::Failed) => {
                (self.right_answers(), "To see the right answers")
            }
            _ => (Vec::new(), offer),
        }
    }

    fn passed(&self) -> Told {
        let parts = subject(&self.parts_that(Status::Passed));
        let mut more = Vec::new();
        if !self.verdict.is_strict {
            more.push(
                self.advise("To also try odd games that no real input is like", Advice::BeStrict),
            );
        }
        (
            format!("Passed: {parts} right on all {} test games.", self.verdict.games.played),
            vec![self.errors(), more],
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
        if right == Some(Part::One) {
            advice.push(text(format!(
                "If part 2 is written, the program may never get to its answer. {NO_LAST_WINNER}"
            )));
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
        if self.played.transcript.misses_a_module() {
            return self.never_starts();
        }
        let mut body = vec![self.errors(), self.output()];
        let game = &self.played.game;
        let [one, two] = Part::BOTH.map(|part| right_answer(game, part).unwrap_or_default());
        let boards = game.outcome().boards();
        let mut example = vec![text(format!(
            "That was on a test game of {boards} boards, whose answers are {one} and {two}."
        ))];
        if !is_small(game) {
            example.push(self.advise("To keep it", Advice::SaveGame));
        }
        body.push(example);
        if self.played.transcript.crashed() {
            return ("Failed: the program crashes before it gives any answer.".into(), body);
        }
        if self.played.transcript.finds_no_winner() {
            body.push(vec![text(NO_WINNER)]);
            return ("Failed: the program finds no winner.".into(), body);
        }
        // An edit or a cure has brought right answers, so the check could have read them.
        let is_proved = self.verdict.is_mended() || self.verdict.is_cured();
        if self.played.transcript.has_a_huge_number() {
            body.push(vec![text(format!(
                "One number is far too large for a score. {TEXT_FOR_NUMBER}"
            ))]);
        } else if !is_proved {
            let unusual = self.advise("If its output is unusual", Advice::PointAtAnswers);
            body.push(vec![text(PRINT), perhaps_no_winner(), unusual]);
        }
        let headline = match is_proved {
            true => "Failed: the program prints no right answer.",
            false => {
                "Not checked: the program reads the game, but I found no answer in its output."
            }
        };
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
        if self.played.transcript.crashed() {
            let headline =
                "Failed: the program crashes, and I could not tell which numbers are answers.";
            return (headline.into(), vec![self.errors(), self.output()]);
        }
        let headline = "Not checked: I could not tell which numbers are the answers.";
        (headline.into(), vec![advice, self.errors(), self.output()])
    }

    fn unsteady(&self) -> Told {
        let transcript = &self.played.transcript;
        let (first, advice) = if transcript.was_stopped() {
            ("did not finish", self.advise("If the computer was only busy", Advice::AllowMoreTime))
        } else {
            let advice = "Look for what differs from run to run: random numbers, threads, the order of a set, or memory that is never set.";
            (if transcript.crashed() { "crashed" } else { "went wrong" }, text(advice))
        };
        let story = text(format!(
            "It {first} on one game. When it was run again on the same game, it was right."
        ));
        let headline = "Not checked: the program does not give the same result each time.";
        (headline.into(), vec![vec![story, advice], self.errors(), self.output()])
    }

    fn trips_over_crlf(&self) -> Told {
        let story = "Your input has Windows line ends: \\r\\n. The program's answers follow the game only if they are \\n.";
        let fix = "Remove each \\r from the text before you split it, and check again.";
        let headline = "Failed: the program cannot read the CRLF line ends of your input.";
        (headline.into(), vec![vec![text(story), text(fix)], self.errors(), self.output()])
    }

    fn remembers(&self) -> Told {
        let story = "It answered a new game only when the files that it had written were gone.";
        let headline = "Not checked: the program repeats the answers of an earlier run.";
        (headline.into(), vec![vec![text(story), text(CACHE)]])
    }

    fn unreached(&self, line: Option<&SourceLine>) -> Told {
        let transcript = &self.played.transcript;
        if transcript.crashed() && !transcript.misses_a_file() {
            return self.never_starts();
        }
        if transcript.fails_to_score() {
            return self.scoreless(line);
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
            if transcript.failed() {
                advice.push(self.advise("If a file that it misses does exist", Advice::SupplyFile));
            } else {
                advice.extend([text(REBUILD), text(CACHE)]);
            }
        }
        advice.push(self.advise("To test it by hand instead", Advice::TellingGame));
        let headline = match transcript.misses_a_file() {
            true => "Not checked: the program misses a file, and did not take a game in its place.",
            false => "Not checked: the program's output does not follow the game that it is given.",
        };
        (headline.into(), vec![self.errors(), self.output(), advice])
    }

    /// It ends well and prints no score, whatever it is given.
    fn scoreless(&self, line: Option<&SourceLine>) -> Told {
        let mut advice =
            vec![perhaps_no_winner(), text(PRINT), text("It may also be that no game reached it.")];
        if self.verdict.way.channel == Channel::StandardInput {
            advice.extend(where_to_read(line));
        }
        let headline = "Not checked: the program prints no score on any game that it was offered.";
        (headline.into(), vec![self.output(), advice])
    }

    /// It crashes in the same way, whatever it is given.
    fn never_starts(&self) -> Told {
        let (transcript, mut errors) = (&self.played.transcript, self.errors());
        let headline = if transcript.ending == Ending::NotCompiled {
            errors.push(text(OWN_BUILD));
            "Failed: the program does not compile.".into()
        } else if transcript.has_a_syntax_error() {
            let line = self.played.line.as_ref().map(|line| format!(" on line {}", line.number));
            format!("Failed: the program has a syntax error{}.", line.unwrap_or_default())
        } else if transcript.complains_of(&["could not compile", "compilation failed"]) {
            "Failed: the program does not compile.".into()
        } else if transcript.misses_a_module() {
            "Not checked: the program needs a module that cannot be found.".into()
        } else if transcript.asks_a_question() {
            errors.push(text(QUESTION));
            "Not checked: the program asks a question that the check cannot answer.".into()
        } else if transcript.complains_of(&["usage"]) {
            errors.push(text(USUAL_COMMAND));
            "Not checked: the program wants other arguments.".into()
        } else {
            errors.push(text(USUAL_COMMAND));
            "Failed: the program crashes on each game that it was offered.".into()
        };
        (headline, vec![errors, self.output()])
    }

    fn wrong_answers(&self) -> Paragraph {
        let wrong = self.parts_that(Status::Failed).into_iter();
        wrong.flat_map(|part| self.answer_to(part, "On one test game")).collect()
    }

    /// The right answer, and the line from which the program's was read.
    fn answer_to(&self, part: Part, opening: &str) -> Paragraph {
        let right = paint(BOLD, right_answer(&self.played.game, part).unwrap_or_default());
        let printed = match &self.played.readings[part as usize] {
            None => "The program gave no answer.".into(),
            Some(reading) => {
                let line = printable(reading.line.trim());
                match reading.value {
                    Some(got) if line == got.to_string() => {
                        format!("The program printed {}.", paint(BOLD, got))
                    }
                    Some(got) => {
                        format!("The program gave {}, in the line \"{line}\".", paint(BOLD, got))
                    }
                    None => format!("The program printed \"{line}\"."),
                }
            }
        };
        vec![text(format!("{opening}, part {part} should be {right}.")), text(printed)]
    }

    fn parts_that(&self, status: Status) -> Vec<Part> {
        Part::BOTH.into_iter().filter(|&part| self.verdict.parts[part as usize] == status).collect()
    }

    fn advise(&self, purpose: &str, advice: Advice) -> Row {
        text(format!("{purpose}, {}.", (self.wording)(&advice)))
    }

    fn errors(&self) -> Paragraph {
        self.errors_of(self.played)
    }

    fn errors_of(&self, played: &Played) -> Paragraph {
        run::errors(played, self.wording)
    }

    fn output(&self) -> Paragraph {
        run::output(&self.played.transcript)
    }
}

fn perhaps_no_winner() -> Row {
    text(format!("Perhaps it finds no winner. {NO_WINNER}"))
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
