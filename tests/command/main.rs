//! The real binary, run in a scratch folder.

mod check;
mod commands;
mod folder;
mod json;
mod report;
mod site;
mod solve;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use folder::Folder;
use serde_json::Value;
use std::process::Output;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const EXAMPLE: &str = include_str!("../../examples/example.txt");

fn run(line: &str) -> Ran {
    Folder::new().run(line)
}

/// A folder that pipes in a game of so many boards.
fn generated(boards: &str) -> Folder {
    let folder = Folder::new();
    folder.piping(folder.run(&format!("squid-bingo generate --boards {boards}")).exits(0).stdout)
}

/// As Windows PowerShell's `>` writes it.
fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}")
        .replace('\n', "\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[derive(Debug)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        assert!(code != 2 || self.stdout.is_empty(), "an error, and yet: {}", self.stdout);
        self
    }

    #[track_caller]
    fn prints(self, stdout: &str) -> Self {
        assert_eq!(self.stdout, stdout, "{}", self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    fn says(self, phrase: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(phrase), "no {phrase:?} in:\n{all}");
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
