//! How a verdict came about: the way in, the lines that were read, and what was allowed for.

use crate::program::{Channel, Conclusion, Cure, Note, Verdict, Way};
use crate::report::{Advice, Wording, printable};

const LISTED_FILES: usize = 3;

/// Completes "The game was ...".
pub fn way_in(way: &Way) -> String {
    match way.channel {
        Channel::StandardInput => "given on standard input".into(),
        Channel::Slot => "in the file that the command names".into(),
        Channel::Argument => "in a file whose path was added to the command".into(),
        Channel::Prompt => "in a file whose path was typed at the prompt".into(),
        Channel::Files => {
            let mut names: Vec<_> = way.paths().map(|path| printable(path.display())).collect();
            if names.len() > LISTED_FILES {
                let more = names.drain(LISTED_FILES - 1..).count();
                names.push(format!("{more} more files"));
            }
            format!("put into {}, in a copy of the project", names.join(" and "))
        }
    }
}

/// Even a pass says what was read, so that a misreading can be seen.
pub fn notes(verdict: &Verdict, wording: Wording, tells_the_way: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if tells_the_way
        && verdict.games.played > 0
        && !matches!(verdict.conclusion, Conclusion::Unreached(_))
    {
        let which = if verdict.games.played == 1 { "The" } else { "Each" };
        notes.push(format!("{which} game was {}.", way_in(&verdict.way)));
    }
    if let (Conclusion::Passed | Conclusion::PartMissing(_), Some(played)) =
        (&verdict.conclusion, &verdict.shown)
    {
        notes.extend(verdict.checked_parts().filter_map(|part| {
            let reading = played.readings[part as usize].as_ref()?;
            let how = if reading.is_product { "multiplied out" } else { "read" };
            let line = printable(reading.line.trim());
            Some(format!("Part {part} was {how} from lines such as \"{line}\"."))
        }));
    }
    notes.extend(verdict.notes.iter().map(|note| match note {
        // A chosen game is handed over as it is.
        Note::NeedsNoFinalNewline if matches!(verdict.conclusion, Conclusion::OneGame(_)) => {
            "The program goes wrong on a file that ends with a newline.".into()
        }
        Note::NeedsLayoutOf(path) if matches!(verdict.conclusion, Conclusion::OneGame(_)) => {
            format!("The program needs a file that is laid out as {} is.", printable(path.display()))
        }
        Note::NeedsNoFinalNewline => "The program goes wrong on the final newline that the site's files have. \
                                      So it was tested without a final newline."
            .into(),
        Note::NeedsLayoutOf(path) => format!(
            "The program fails on the site's layout, so it was tested in that of {}.",
            printable(path.display())
        ),
        Note::NeedsCrlf => "The program needs CRLF line ends, as Windows writes them. The site's files have LF. \
                            So the test games were written with CRLF."
            .into(),
        Note::ReliesOnOwnLayout(Some(what)) => format!(
            "Your file {what}, and the program relies on that. It goes wrong on a file just as the site gives it."
        ),
        Note::ReliesOnOwnLayout(None) => "The program goes wrong on a file just as the site gives it. \
                                          Your own file is laid out in another way, and the program relies on that."
            .into(),
        Note::MadeUp(path) => format!(
            "The check found no game in {}, so it made up that file in its copy.",
            printable(path.display())
        ),
        Note::CuredBy(cure) => cured_by(cure),
        Note::AssertionsSkipped => "An assertion stopped the program, so it was run without them.".into(),
        Note::FailsAfterwards { assertion: true } => "It prints the right answers, then fails an \
                                                      assertion: remove any that asserts your own answer."
            .into(),
        Note::FailsAfterwards { .. } => "It prints the right answers, then exits with an error.".into(),
        Note::PartGuessed(part) => {
            let other = Advice::CheckOnly(part.other());
            format!("Its one answer has no label, and was taken for part {part}. If it is not, {}.", wording(&other))
        }
    }));
    notes
}

/// A wrong program that logs every winner also prints the right scores. So this sentence says only
/// that the output had them, and not that the program was right.
pub fn cured_by(Cure { what, look, games, parts }: &Cure) -> String {
    let answers = match parts[..] {
        [part] => format!("answer to part {part}"),
        _ => "answers to both parts".into(),
    };
    format!(
        "As a test, the check replayed {games} failed games from a file that {what}. Each time, the program's output then had the right {answers}. {look}"
    )
}
