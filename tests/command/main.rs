//! The real binary, driven from a shell in a scratch folder.
#![cfg(unix)]

mod check;
mod commands;
mod manual;
mod solve;

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use tempfile::TempDir;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The folder of the program `solver`, which has any bug on request.
static SOLVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    let draft = folder.join(format!("solver-{}", std::process::id()));
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition=2024", "tests/common/solver.rs", "-o"]).arg(&draft);
    assert!(rustc.current_dir(PROJECT).status().unwrap().success());
    std::fs::rename(draft, folder.join("solver")).unwrap();
    folder
});

/// A scratch folder that holds `examples`, `made` and `bad`.
struct Shell(TempDir);

#[derive(Debug)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.run(r#"cp -R "$PROJECT/examples" "$PROJECT"/tests/inputs/* ."#).exits(0);
        shell
    }

    fn run(&self, script: &str) -> Ran {
        let ours = Path::new(env!("CARGO_BIN_EXE_squid-bingo")).parent().unwrap();
        let path =
            format!("{}:{}:{}", ours.display(), SOLVER.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&self.0).env("PATH", path).env("PROJECT", PROJECT);
        let output = shell
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }
}

fn run(script: &str) -> Ran {
    Shell::new().run(script)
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
