//! The command line that starts the user's program.

use super::build::{Built, Compiler};
use super::copy::ProjectCopy;
use super::system;
use anyhow::{Context, Result, bail, ensure};
use squid_bingo::program::NOTEBOOK_RUNNER;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// The longest working folder on Windows.
const LONGEST_FOLDER: usize = 258;

const PYTHON: &[&str] =
    if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };

/// A file's ending, the names that its interpreter goes by, and that one's own arguments.
const INTERPRETERS: [(&str, &[&str], &[&str]); 9] = [
    ("py", PYTHON, &[]),
    ("ipynb", PYTHON, &["-c", "exec(__import__('os').environ['SQUID_BINGO_NOTEBOOK'])"]),
    ("js", &["node", "nodejs"], &[]),
    ("mjs", &["node", "nodejs"], &[]),
    ("cjs", &["node", "nodejs"], &[]),
    ("rb", &["ruby"], &[]),
    ("pl", &["perl"], &[]),
    ("php", &["php"], &[]),
    ("java", &["java"], &[]),
];

pub struct Launch {
    /// For a source file that is built first.
    pub(super) compiler: Option<Compiler>,
    /// The interpreter with its own arguments, if the user named only a file.
    interpreter: Vec<OsString>,
    /// As the user gave them, but for what the system lets one leave out of a program's name.
    words: Vec<OsString>,
}

impl Launch {
    pub fn new(words: &[OsString]) -> Result<Self> {
        let file = Path::new(&words[0]);
        let (mut interpreter, mut words) = (Vec::new(), words.to_vec());
        let compiler = Compiler::of(&words)?;
        if compiler.is_some() {
            return Ok(Self { compiler, interpreter, words });
        }
        if let Some((names, arguments)) = interpreter_of(file) {
            let found = names.iter().filter_map(|name| Some((name, which::which(name).ok()?)));
            // Windows comes with a `python` there that may only point to its Store.
            let best = found.min_by_key(|(_, path)| path.iter().any(|part| part == "WindowsApps"));
            let (name, path) = best.with_context(|| {
                format!("{} needs {}, which is not installed", file.display(), names[0])
            })?;
            let direct = if names == PYTHON { python_behind_shim(&path) } else { None };
            interpreter.push(direct.unwrap_or_else(|| name.into()));
            interpreter.extend(arguments.iter().map(OsString::from));
        } else if let Some(program) = system::find_program(file) {
            words[0] = program.into();
        } else {
            let name = file.display();
            match file.exists() {
                true if squid_bingo::program::is_source(file) => {
                    bail!(
                        "{name} cannot be run by itself: build it if need be, and check the command that you run"
                    )
                }
                true => bail!("cannot run {name}: {}", system::HOW_TO_RUN),
                false if file.extension().is_some() && words.len() == 1 => {
                    bail!("no such file: {name}")
                }
                false => bail!(
                    "command not found: {name} (no shell is used: give each word as its own argument)"
                ),
            }
        }
        Ok(Self { compiler, interpreter, words })
    }

    /// Whether this is a source file that a check knows how to run.
    pub fn is_for_a_source(file: &Path) -> bool {
        row_of(file).is_some() || Self::is_compiled(file)
    }

    /// It is no command, so flags after it are not meant for it.
    pub fn cannot_run_by_itself(file: &Path) -> bool {
        interpreter_of(file).is_some() || Self::is_compiled(file)
    }

    pub fn is_compiled(file: &Path) -> bool {
        Compiler::knows(file)
    }

    pub fn words(&self) -> &[OsString] {
        &self.words
    }

    pub fn name(&self) -> impl std::fmt::Display {
        self.words[0].display()
    }

    pub fn has_slot(&self) -> bool {
        self.words.iter().any(|word| around_slots(&word.to_string_lossy()).len() > 1)
    }

    pub(super) fn command(
        &self,
        game: &Path,
        copy: &ProjectCopy,
        built: Option<&Built>,
    ) -> Result<Command> {
        let given = self.words.iter().map(|word| {
            let word = copy.argument(word);
            word.to_str().map_or(word.clone(), |text| {
                around_slots(text).join(&game.to_string_lossy()).into()
            })
        });
        let words: Vec<_> = match (built.map(|built| &built.outcome), &self.compiler) {
            (Some(Ok(program)), Some(compiler)) => {
                program.iter().cloned().chain(given.skip(compiler.named)).collect()
            }
            _ => self.interpreter.iter().cloned().chain(given).collect(),
        };
        in_copy(&words, copy)
    }
}

/// A version manager such as pyenv has a script in `shims` that finds the Python for this folder.
/// That takes several times as long as a test game, so it is asked only once.
fn python_behind_shim(python: &Path) -> Option<OsString> {
    if !python.parent()?.ends_with("shims") {
        return None;
    }
    let output = Command::new(python).args(["-c", "import sys; print(sys.executable)"]).output();
    let output = output.ok()?;
    let path = Path::new(str::from_utf8(&output.stdout).ok()?.trim_end());
    path.is_file().then(|| path.into())
}

/// A command that runs in the copy's working folder.
pub(super) fn in_copy(words: &[OsString], copy: &ProjectCopy) -> Result<Command> {
    let folder = copy.place_of(Path::new("."));
    ensure!(
        !cfg!(windows) || folder.to_string_lossy().encode_utf16().count() <= LONGEST_FOLDER,
        "Windows starts no program in a folder as deep as the project's copy: move the project to a shorter path"
    );
    let name = Path::new(&words[0]);
    let mut command = match name.components().count() {
        // Windows would look beside our own program first, and only for an .exe.
        1 if cfg!(windows) => Command::new(which::which(name)?),
        1 => Command::new(name),
        // Systems differ on which folder a relative program is looked for in.
        _ => Command::new(folder.join(name)),
    };
    command.args(&words[1..]).current_dir(&folder).env("PWD", &folder);
    // Or Python would refuse to print an emoji into a pipe, and would wait at each plot.
    command.env("PYTHONIOENCODING", "utf-8").env("MPLBACKEND", "Agg");
    // Python takes a module of the same length and second for the one that it has compiled.
    // A game in a module would then never change.
    command.env("PYTHONDONTWRITEBYTECODE", "1");
    // Importing numpy would start a busy thread for each core, which slows the runs beside it.
    command.env("OPENBLAS_NUM_THREADS", "1");
    // No argument can hold a line break where `python` is a batch file.
    command.env("SQUID_BINGO_NOTEBOOK", NOTEBOOK_RUNNER);
    // Its frames would crowd out the message.
    command.env("RUST_BACKTRACE", "0");
    command.envs(copy.variables.iter().map(|(name, value)| (name, value)));
    Ok(command)
}

/// For a source file that cannot be run by itself.
fn interpreter_of(file: &Path) -> Option<(&[&str], &[&str])> {
    let (names, arguments) = row_of(file)?;
    let names_its_own = || std::fs::read(file).is_ok_and(|bytes| bytes.starts_with(b"#!"));
    (!(cfg!(unix) && which::which(file).is_ok() && names_its_own())).then_some((names, arguments))
}

fn row_of(file: &Path) -> Option<(&[&str], &[&str])> {
    let ending = file.extension().filter(|_| file.is_file())?;
    let row = INTERPRETERS.iter().find(|(known, ..)| ending.eq_ignore_ascii_case(known));
    row.map(|&(_, names, arguments)| (names, arguments))
}

/// The pieces of an argument between its `{}` slots. `{{}}` is a plain `{}`.
fn around_slots(argument: &str) -> Vec<String> {
    // No argument can hold a NUL.
    argument.replace("{{}}", "\0").split("{}").map(|piece| piece.replace('\0', "{}")).collect()
}
