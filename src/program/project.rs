//! The files around a program, and what can be told from reading them.

use super::encoding::Encoding;
use super::output::{Transcript, part_in_name};
use super::template::Template;
use super::way::Way;
use crate::Part;
use crate::input::{Places, is_example, places_in};
use regex::Regex;
use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

const SCRIPTS: &str = "py ipynb js mjs cjs ts mts rb groovy clj fsx ex exs erl php pl raku lua r jl awk tcl lisp rkt scm m";
const SHELL_SCRIPTS: &str = "sh ps1 cmd bat";
const COMPILED: &str =
    "rs go c h cc cpp cxx hpp java kt kts scala cs fs vb hs ml nim zig swift dart cr d pas f90";

pub fn is_source(path: &Path) -> bool {
    [SCRIPTS, SHELL_SCRIPTS, COMPILED].iter().any(|endings| ends_in(path, endings))
}

pub(super) fn is_compiled(path: &Path) -> bool {
    ends_in(path, COMPILED)
}

pub fn is_batch_file(path: &Path) -> bool {
    ends_in(path, "cmd bat")
}

fn ends_in(path: &Path, endings: &str) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings.split_whitespace().any(|known| ending.eq_ignore_ascii_case(known))
}

/// A text file of the user's.
pub struct File {
    /// From the working folder, or absolute.
    pub path: PathBuf,
    pub text: String,
    /// The command names it.
    pub is_named: bool,
    pub(super) encoding: Encoding,
    games: OnceLock<Vec<Places>>,
}

/// A line of the program's source.
#[derive(Clone, Debug)]
pub struct SourceLine {
    pub path: PathBuf,
    pub number: usize,
    pub text: String,
}

/// Functions that a program defines, and would have to call to print its answers.
pub struct Uncalled {
    pub names: Vec<String>,
    pub is_python: bool,
}

impl File {
    /// `None` if it is not text.
    pub fn new(path: PathBuf, bytes: &[u8], is_named: bool) -> Option<Self> {
        let (encoding, text) = Encoding::decode(bytes)?;
        Some(Self { path, text, is_named, encoding, games: OnceLock::new() })
    }

    fn games(&self) -> &[Places] {
        self.games.get_or_init(|| places_in(&self.text))
    }

    pub fn holds_a_game(&self) -> bool {
        !self.games().is_empty()
    }

    /// With its games taken out, but for the puzzle's example unless that is wanted.
    pub(super) fn template(&self, takes_example: bool) -> Option<Template> {
        let read = |places: &[Range<usize>]| -> Vec<u32> {
            places.iter().filter_map(|place| self.text[place.clone()].parse().ok()).collect()
        };
        let is_taken =
            |game: &&Places| takes_example || !is_example(&read(&game.draws), &read(&game.cells));
        Template::new(&self.text, self.games().iter().filter(is_taken)).filter(|t| !t.garbles())
    }

    /// Counted from 1.
    pub(super) fn line(&self, number: usize) -> Option<SourceLine> {
        let start =
            self.text.split_inclusive('\n').take(number.checked_sub(1)?).map(str::len).sum();
        Some(self.line_at(start)).filter(|line| line.number == number)
    }

    fn line_at(&self, offset: usize) -> SourceLine {
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let text = self.text[start..].lines().next().unwrap_or_default().trim();
        let number = 1 + self.text[..start].matches('\n').count();
        SourceLine { path: self.path.clone(), number, text: super::output::clipped(text) }
    }

    /// The first line with a match that is no comment.
    fn find(&self, pattern: &Regex) -> Option<SourceLine> {
        let starts: &[_] = match is_batch_file(&self.path) {
            true => &["::", "REM ", "rem "],
            false => &["#", "//", "--", "*", "\"#"],
        };
        let is_comment =
            |line: &SourceLine| starts.iter().any(|start| line.text.starts_with(start));
        pattern
            .find_iter(&self.text)
            .map(|found| self.line_at(found.start()))
            .find(|l| !is_comment(l))
    }
}

#[derive(Default)]
pub struct Project {
    /// The nearest to the program first.
    pub files: Vec<File>,
    /// Indices of the files that the program is made of, as far as can be told.
    sources: Vec<usize>,
}

impl Project {
    pub fn new(files: Vec<File>) -> Self {
        let is_code = |file: &File| is_source(&file.path) || file.text.starts_with("#!");
        let all: Vec<_> = (0..files.len()).filter(|&index| is_code(&files[index])).collect();
        let mut sources: Vec<_> =
            (0..files.len()).filter(|&i| files[i].is_named && all.contains(&i)).collect();
        let is_wrapper = |&index: &usize| {
            !is_source(&files[index].path) || ends_in(&files[index].path, SHELL_SCRIPTS)
        };
        if sources.iter().all(is_wrapper) {
            // A shell script, a build tool or a binary may run anything in the working folder.
            let is_inside = |&index: &usize| {
                files[index].path.is_relative() && !files[index].path.starts_with("..")
            };
            sources
                .extend(all.into_iter().filter(is_inside).filter(|&index| !files[index].is_named));
            sources.sort_by_key(|&index| {
                (!files[index].is_named, !is_of_day_four(&files[index].path))
            });
            return Self { files, sources };
        }
        let mut next = 0;
        while let Some(&importer) = sources.get(next) {
            let words = imported_words(&files[importer].text);
            let is_new = |index: &&usize| {
                !sources.contains(index) && is_module(&files[**index].path, &words)
            };
            sources.extend(Vec::<usize>::from_iter(all.iter().filter(is_new).copied()));
            next += 1;
        }
        Self { files, sources }
    }

    /// For a program that is a binary, to which no script around it belongs.
    pub fn compiled(mut self) -> Self {
        self.sources
            .retain(|&index| self.files[index].is_named || is_compiled(&self.files[index].path));
        self
    }

    pub fn add(&mut self, file: File) {
        self.files.push(file);
    }

    pub(super) fn file(&self, path: &Path) -> Option<&File> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn sources(&self) -> impl Iterator<Item = &File> {
        self.sources.iter().map(|&index| &self.files[index])
    }

    /// Whether the command or the program's source names a file like this one.
    pub fn mentions(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let quoted = ['"', '\'', '`'].map(|quote| format!("{name}{quote}"));
        self.file(path).is_some_and(|file| file.is_named)
            || self.sources().any(|source| {
                source.path == path || quoted.iter().any(|name| source.text.contains(name))
            })
    }

    /// The source cut at every quotation mark. Among those pieces are the paths that it names.
    pub fn quoted_paths(&self) -> impl Iterator<Item = PathBuf> {
        let quoted = self.sources().flat_map(|source| source.text.split(['"', '\'', '`']));
        quoted.map(|text| PathBuf::from(text.trim_end_matches('\\').replace(r"\\", r"\")))
    }

    /// The part that the program's name speaks of.
    pub(super) fn hint(&self) -> Option<Part> {
        part_in_name(&self.sources().find(|file| file.is_named)?.path.to_string_lossy())
    }

    /// The innermost line of the user's own that a failed run's error names.
    pub(super) fn failing_line(&self, way: &Way, transcript: &Transcript) -> Option<SourceLine> {
        transcript.frames.iter().filter(|_| transcript.failed()).find_map(|(path, number)| {
            let is_meant = |file: &&File| {
                let own: PathBuf = file.path.iter().skip_while(|part| *part == "..").collect();
                path.ends_with(&own) || own.ends_with(path)
            };
            let [file] = Vec::from_iter(self.sources().filter(is_meant))[..] else { return None };
            // A test game in a source moves the lines below it.
            let first_cell = file.games().iter().find_map(|game| game.cells.first());
            let is_moved = way.paths().any(|path| path == file.path)
                && first_cell.is_some_and(|cell| file.line_at(cell.start).number < *number);
            file.line(*number).filter(|_| !is_moved)
        })
    }

    /// The functions of a Python or JavaScript program that seem to solve a part from one argument,
    /// and that nothing calls.
    pub(super) fn uncalled_solvers(&self) -> Option<Uncalled> {
        static SOLVER: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?mix-u) ^(?:export\ )? (?:def|function|const)\ (\w*(?:part|solve)\w*)
                (?:\ =\ )? \( \w+ (?::\ \w+)? \)";
            Regex::new(pattern).expect("a fixed pattern")
        });
        let is_script = |file: &&File| file.is_named && ends_in(&file.path, "py js mjs cjs");
        let file = self.sources().find(is_script)?;
        let names = SOLVER.captures_iter(&file.text).map(|found| found[1].to_owned());
        // A list of exports names a function, and does not call it.
        let code = file.text.split("module.exports").next()?.split("export {").next()?;
        let names: Vec<_> = names.filter(|name| code.matches(name).count() == 1).collect();
        (!names.is_empty()).then(|| Uncalled { names, is_python: ends_in(&file.path, "py") })
    }

    /// The line that most likely takes the program's input.
    pub(super) fn reading_line(&self) -> Option<SourceLine> {
        static READS: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?i-u)\b(?:f?open|read_?file\w*|read_?lines|read_?(?:to_string|text|all\w+)|loadtxt|ifstream|include_(?:str|bytes)|new File\w*)\b";
            Regex::new(pattern).expect("a fixed pattern")
        });
        // Among several days or a build's many files, only one that is plainly day 4's will do.
        let is_likely =
            |file: &&File| file.is_named || self.sources.len() == 1 || is_of_day_four(&file.path);
        let is_test = |file: &&File| file.path.to_string_lossy().to_lowercase().contains("test");
        self.sources().filter(is_likely).filter(|file| !is_test(file)).find_map(|file| {
            let pasted =
                file.games().iter().flat_map(|game| game.draws.first().or(game.cells.first()));
            file.find(&READS).or(pasted.last().map(|place| file.line_at(place.start)))
        })
    }
}

/// Other days have inputs of the same name.
pub(super) fn is_near(path: &Path) -> bool {
    path.components().count() == 1 || is_of_day_four(path)
}

pub(super) fn is_of_day_four(path: &Path) -> bool {
    let path = path.to_string_lossy().to_lowercase();
    let mut numbers = path.split(|c: char| !c.is_ascii_digit());
    numbers.any(|number| number.trim_start_matches('0') == "4") || path.contains("four")
}

/// The words on the lines that bring in other files.
fn imported_words(text: &str) -> HashSet<&str> {
    let verbs =
        ["import", "require", "include", "load", "source", "python", "node", "use ", "mod "];
    let lines = text.lines().filter(|line| verbs.iter().any(|verb| line.contains(verb)));
    lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))).collect()
}

fn is_module(path: &Path, words: &HashSet<&str>) -> bool {
    let name = match path.file_stem().and_then(|stem| stem.to_str()) {
        Some("__init__" | "index" | "mod") => path.parent().and_then(Path::file_name),
        _ => path.file_stem(),
    };
    name.and_then(|name| name.to_str()).is_some_and(|name| words.contains(name))
}
