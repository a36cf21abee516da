//! Checks of programs that are only pretended, so that no process is needed.

mod edits;
mod endings;
mod formats;
mod ways;

use serde_json::Value;
use squid_bingo::program::{Ending, File, Handover, Project, Request, Run, Runner, Verdict, check};
use squid_bingo::report::for_terminal;
use squid_bingo::report::verdict::{VerdictJson, paragraphs};
use std::convert::Infallible;
use std::time::Duration;

struct Pretend<F>(F);

impl<F: FnMut(&Handover) -> Run> Runner for Pretend<F> {
    type Error = Infallible;

    fn run(&mut self, handover: &Handover) -> Result<Run, Infallible> {
        Ok(self.0(handover))
    }
}

struct Checked {
    verdict: Verdict,
    json: Value,
    text: String,
}

/// The command names the first of the files.
fn checked(
    request: Request,
    files: &[(&str, &[u8])],
    program: impl FnMut(&Handover) -> Run,
) -> Checked {
    let file =
        |(index, (path, bytes)): (usize, &(&str, &[u8]))| File::new(path.into(), bytes, index == 0);
    let project = Project::new(files.iter().enumerate().filter_map(file).collect());
    let Ok(verdict) = check(&request, &project, &mut Pretend(program));
    let wording = |_: &_| "take a step".into();
    let json = serde_json::to_value(VerdictJson::new(&verdict, wording, false)).unwrap();
    let most_runs = if verdict.passed() { 150 } else { 400 };
    assert!(verdict.runs <= most_runs || request.suggest, "{} runs", verdict.runs);
    Checked { text: for_terminal(&paragraphs(&verdict, wording, true)), json, verdict }
}

impl Checked {
    /// Such as "passed not-printed".
    fn parts(&self) -> String {
        ["1", "2"].map(|part| self.json["parts"][part].as_str().unwrap()).join(" ")
    }

    #[track_caller]
    fn says(&self, phrase: &str) -> &Self {
        assert!(self.text.contains(phrase), "no {phrase:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    fn because(&self, reason: &str) -> &Self {
        assert_eq!(self.json["reason"], reason, "{}", self.text);
        self
    }

    #[track_caller]
    fn passes(&self) -> &Self {
        assert!(self.verdict.passed(), "{}", self.text);
        self
    }
}

fn prints(stdout: impl Into<String>) -> Run {
    Run { stdout: stdout.into(), stderr: String::new(), ending: Ending::Exited(0) }
}

fn crashes(stderr: impl Into<String>) -> Run {
    Run { stdout: String::new(), stderr: stderr.into(), ending: Ending::Exited(1) }
}

fn hangs() -> Run {
    Run { ending: Ending::TimedOut(Duration::from_secs(10)), ..prints("") }
}
