//! Everything said on standard error: errors, warnings and notes.

use crate::wording;
use squid_bingo::program::is_source;
use squid_bingo::report::paragraph::Paragraph;
use squid_bingo::report::{Advice, for_terminal, remarks};
use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;

/// An error of the library's, and the input that it is about.
#[derive(Debug)]
pub struct InputError {
    pub name: String,
    pub error: squid_bingo::Error,
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.error.message())
    }
}

impl std::error::Error for InputError {}

pub fn say(remark: Paragraph) {
    // There is nowhere left to report a failure to report.
    _ = anstream::stderr().write_all(for_terminal(&[remark]).as_bytes());
}

pub fn note(text: impl Display) {
    say(vec![remarks::note(text)]);
}

pub fn error(error: &anyhow::Error) {
    if let Some(InputError { name, error }) = error.downcast_ref() {
        say(remarks::input_error(name, error, wording));
        if is_source(name.as_ref()) && Path::new(name).is_file() {
            note(format_args!("to test a program, {}", wording(&Advice::CheckProgram)));
        }
        return;
    }
    let mut rows = vec![remarks::error(format_args!("{error:#}"))];
    rows.extend(error.downcast_ref().and_then(|error| remarks::help(error, wording)));
    say(rows);
}
