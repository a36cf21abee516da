//! A scratch folder, and commands that are run in it with no shell.

use crate::{PROJECT, Ran};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::sync::LazyLock;
use tempfile::TempDir;

pub const COMMAND: &str = env!("CARGO_BIN_EXE_squid-bingo");

/// The program `solver`, which has any bug on request. Where no `rustc` runs, as under Wine,
/// `TEST_SOLVER` names one that is built already.
pub static SOLVER: LazyLock<PathBuf> = LazyLock::new(|| {
    env::var_os("TEST_SOLVER").map(PathBuf::from).unwrap_or_else(|| {
        let solver = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("solver{EXE_SUFFIX}"));
        let draft = solver.with_file_name(format!("solver-{}{EXE_SUFFIX}", std::process::id()));
        let mut rustc = Command::new("rustc");
        rustc.args(["-O", "--edition=2024", "tests/common/solver.rs", "-o"]).arg(&draft);
        assert!(rustc.current_dir(PROJECT).status().unwrap().success());
        fs::rename(draft, &solver).unwrap();
        solver
    })
});

/// Where Python itself is. The `python3` of a version manager is a script that finds it, and that
/// takes far longer than a test game.
static PYTHONS_FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let mut python = Command::new("python3");
    let output = python.args(["-c", "import sys; print(sys.executable)"]).output().ok()?;
    Some(Path::new(str::from_utf8(&output.stdout).ok()?.trim_end()).parent()?.into())
});

pub fn folder_of(program: impl AsRef<Path>) -> PathBuf {
    program.as_ref().parent().unwrap().into()
}

#[derive(Clone)]
pub struct Folder {
    _scratch: Rc<TempDir>,
    pub path: PathBuf,
    variables: Vec<(&'static str, OsString)>,
    piped: Vec<u8>,
}

impl Folder {
    /// It holds `examples`, `made` and `bad`.
    pub fn new() -> Self {
        let scratch = Rc::new(tempfile::tempdir().unwrap());
        let path = scratch.path().to_owned();
        let this = Self { _scratch: scratch, path, variables: Vec::new(), piped: Vec::new() };
        for from in ["examples", "tests/inputs/made", "tests/inputs/bad"] {
            let to = this.at(from.rsplit('/').next().unwrap()).path;
            for file in Path::new(PROJECT).join(from).read_dir().unwrap().map(Result::unwrap) {
                fs::copy(file.path(), to.join(file.file_name())).unwrap();
            }
        }
        this
    }

    /// A repository named `p`, whose input is `in`.
    pub fn project() -> Self {
        let project = Self::new().at("p");
        project.at(".git");
        project.run("squid-bingo generate --seed 5 -o in").exits(0);
        project
    }

    /// A folder within this one, made if need be.
    pub fn at(&self, name: &str) -> Self {
        let path = self.path.join(name);
        fs::create_dir_all(&path).unwrap();
        Self { path, ..self.clone() }
    }

    /// With this in the environment.
    pub fn with(&self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        let mut this = self.clone();
        this.variables.push((name, value.as_ref().into()));
        this
    }

    /// With this on standard input.
    pub fn piping(&self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { piped: bytes.into(), ..self.clone() }
    }

    /// The words of `line` are split and unquoted as a Unix shell would.
    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut folders = vec![folder_of(COMMAND), folder_of(&*SOLVER)];
        for folder in env::split_paths(&env::var_os("PATH").unwrap()) {
            // Any earlier, and Python's folder could hide the user's choice of another tool.
            if folder.join("python3").exists() {
                folders.extend(PYTHONS_FOLDER.clone());
            }
            folders.push(folder);
        }
        let path = env::join_paths(folders).unwrap();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.path).env("PATH", path);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").envs(self.variables.clone());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.unharmed_by(line, || self.run_unwatched(line))
    }

    /// A property of every test: a check leaves the user's folder as it was, but for `--save`.
    #[track_caller]
    pub fn unharmed_by(&self, line: &str, run: impl FnOnce() -> Ran) -> Ran {
        if !line.contains("squid-bingo check") {
            return run();
        }
        let saved = line.split("--save ").nth(1).and_then(|rest| rest.split(' ').next());
        let saved = saved.map(|name| self.path.join(name)).filter(|path| !path.exists());
        let (before, ran) = (contents(&self.path), run());
        let mut after = contents(&self.path);
        after.retain(|(path, _)| Some(path) != saved.as_ref());
        assert!(after == before, "the check changed the user's folder: {ran:?}");
        ran
    }

    fn run_unwatched(&self, line: &str) -> Ran {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        let (mut stdin, piped) = (child.stdin.take().unwrap(), self.piped.clone());
        std::thread::spawn(move || stdin.write_all(&piped));
        child.wait_with_output().unwrap().into()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path.join(name), bytes).unwrap();
        self
    }

    pub fn make_read_only(&self, name: &str) {
        let mut permissions = self.path.join(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path.join(name), permissions).unwrap();
    }

    /// Sees that this file is the same after `run` as before.
    #[track_caller]
    pub fn keeps(&self, name: &str, run: impl FnOnce() -> Ran) -> Ran {
        let bytes = || fs::read(self.path.join(name)).unwrap();
        let (before, ran) = (bytes(), run());
        assert!(bytes() == before, "{name} was changed: {ran:?}");
        ran
    }
}

/// Every path below a folder, with the first megabyte of each file.
fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut all = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let (path, mut bytes) = (entry.unwrap().into_path(), Vec::new());
        if path.is_file() {
            fs::File::open(&path).unwrap().take(1 << 20).read_to_end(&mut bytes).unwrap();
        }
        all.push((path, bytes));
    }
    all
}
