//! What happened in one run: what the program printed, and how it ended.

use crate::program::{Ending, MAX_OUTPUT, Played, SourceLine, Transcript};
use crate::report::paragraph::{Paragraph, Row, fixed, text};
use crate::report::{Advice, Wording, printable};

const SEGMENTATION_FAULT: i32 = 11;
const WINDOWS_FAULTS: [(u32, &str); 4] = [
    (0xC000_0005, "an access violation"),
    (0xC000_0094, "a division by zero"),
    (0xC000_00FD, "a stack overflow"),
    (0xC000_0135, "a missing DLL"),
];

/// Words in an error, and the advice that they call for.
const CRASHES: [(&[&str], &str); 7] = [
    (
        &["<<<<<<< "],
        "Git writes this marker at a merge conflict. Two versions of your code follow it. Keep one, and delete the three marker lines.",
    ),
    (
        &["assertion"],
        "If it asserts the answer to your own input, remove that line: no other game gives it.",
    ),
    (&["with overflow", "overflowexception"], "A sum needs 16 bits, and a score 32."),
    (
        &["base 10: ''", "kind: empty", "input string: \"\"", "parsing \"\""],
        "It took empty text for a number. Single digits are padded, and blank lines part the boards.",
    ),
    (
        &["unboundlocal"],
        "If that variable is set outside the function, declare it `global`. If a win sets it, no board has won.",
    ),
    (
        &["nonetype", "`none` value", "empty sequence", "pop from empty"],
        "If the missing value is a winner, the draws ran out first. Look at how it marks, and when it stops.",
    ),
    (
        &["pop index out of range", "x not in list"],
        "Removing a board shifts the later boards down. So remove the highest index first, and remove no board twice.",
    ),
];

/// How a run ended. The words complete "The program ...".
pub fn ending(ending: Ending) -> String {
    match ending {
        Ending::TimedOut(limit) => format!("was still running after {:.1} s", limit.as_secs_f64()),
        Ending::Flooded => format!("printed more than {} MiB", MAX_OUTPUT >> 20),
        Ending::Killed(SEGMENTATION_FAULT) => "was killed by a segmentation fault".into(),
        Ending::Killed(signal) => format!("was killed by signal {signal}"),
        Ending::Faulted(status) => {
            match WINDOWS_FAULTS.iter().find(|(known, _)| *known == status) {
                Some((_, fault)) => format!("was ended by Windows for {fault}"),
                None => format!("was ended by Windows with error {status:#X}"),
            }
        }
        Ending::NotCompiled => "did not compile".into(),
        Ending::Exited(status) => format!("exited with status {status}"),
    }
}

/// The program's own error, and advice if the error calls for any.
pub fn errors(Played { transcript, line, .. }: &Played, wording: Wording) -> Paragraph {
    if !transcript.failed() && !transcript.was_stopped() {
        return Vec::new();
    }
    let mut rows = match line {
        Some(line) if transcript.crashed() => {
            let mut rows = vec![text("The error comes from this line:"), quote_source(line)];
            rows.extend(quote(&message(transcript, line)));
            rows
        }
        _ => {
            let stop = if transcript.errors.is_empty() { '.' } else { ':' };
            let opening = text(format!("It {}{stop}", ending(transcript.ending)));
            [opening].into_iter().chain(quote(&transcript.errors)).collect()
        }
    };
    if let Some((_, advice)) = CRASHES.iter().find(|(signs, _)| transcript.complains_of(signs)) {
        rows.push(text(advice));
    } else if transcript.complains_of(&["no module named 'aocd"]) {
        rows.push(text(
            "Take out the lines that use aocd, print the answers, and read the input so:",
        ));
        rows.push(fixed(r#"  data = open("input.txt").read().rstrip("\n")"#));
    } else if transcript.misses_a_module() {
        rows.push(text(format!("To supply the module, {}.", wording(&Advice::SupplyModule))));
    }
    rows
}

/// An error without its traceback, whose lines are indented.
fn message(transcript: &Transcript, source: &SourceLine) -> Vec<String> {
    let is_trace = |line: &str| {
        line.starts_with([' ', '\t', '^'])
            || line == source.text
            || line.ends_with(&format!(":{}", source.number))
            || ["Traceback ", "note: ", "Node.js v"].iter().any(|start| line.starts_with(start))
    };
    transcript.errors.iter().filter(|line| !is_trace(line)).cloned().collect()
}

pub fn quote_source(SourceLine { path, number, text }: &SourceLine) -> Row {
    fixed(format!("  {}:{number}: {}", printable(path.display()), printable(text)))
}

pub fn output(transcript: &Transcript) -> Paragraph {
    if transcript.output.is_empty() {
        return Vec::new();
    }
    [text("The end of its output:")].into_iter().chain(quote(&transcript.output)).collect()
}

fn quote(lines: &[String]) -> impl Iterator<Item = Row> {
    lines.iter().map(|line| fixed(format!("  | {}", printable(line))))
}
