//! Compiles a single source file, so that the games do not each pay for that.

use super::copy::ProjectCopy;
use anyhow::{Context, Result, bail};
use regex::Regex;
use squid_bingo::program::{Ending, Handover, Run, is_source};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A file's ending, the names that its compiler goes by, and that one's arguments. The words in angle
/// brackets are filled in. Nothing is optimised, so that an overflow ends as it does for the user.
const COMPILERS: [(&str, &[&str], &str); 7] = [
    ("rs", &["rustc"], "--edition=2021 -Awarnings --crate-name=solver <sources> -o <output>"),
    ("c", &["cc", "gcc", "clang"], "-w <sources> -o <output> -lm"),
    ("cpp", CPP, CPP_ARGUMENTS),
    ("cc", CPP, CPP_ARGUMENTS),
    ("cxx", CPP, CPP_ARGUMENTS),
    ("go", &["go"], "build -o <output> <sources>"),
    ("java", &["javac"], "-nowarn -sourcepath <folder> -d <output> <sources>"),
];
const CPP: &[&str] = &["c++", "g++", "clang++"];
const CPP_ARGUMENTS: &str = "-w -std=gnu++20 <sources> -o <output>";
/// A class file holds each name after its length.
const MAIN_IN_A_CLASS_FILE: &str = "\u{4}main";
/// So many lines of the compiler's first error are shown.
const ERROR_LINES: usize = 7;

pub struct Compiler {
    name: &'static str,
    arguments: &'static str,
    /// The file that the user named comes first.
    sources: Vec<PathBuf>,
    /// How many words of the user's command are sources. The rest are the program's arguments.
    pub named: usize,
    /// The other files of a Go package. They are added only if the sources do not build alone.
    neighbours: Vec<PathBuf>,
    /// The source has the compiler read other files, as `include_str!` does.
    embeds: bool,
}

/// What came of one compilation. Its files go when it does.
pub struct Built {
    folder: PathBuf,
    /// The served files that went into it.
    pub inputs: Vec<(PathBuf, Vec<u8>)>,
    /// The words that start the program, or else what the compiler said.
    pub outcome: Result<Vec<OsString>, Run>,
}

impl Compiler {
    pub fn knows(file: &Path) -> bool {
        row_of(file).is_some()
    }

    /// `None` for a file that needs no compiler.
    pub fn of(words: &[OsString]) -> Result<Option<Self>> {
        let file = Path::new(&words[0]);
        let Some(&(ending, names, arguments)) = row_of(file) else { return Ok(None) };
        let text = text_of(file);
        let name = names.iter().find(|name| which::which(name).is_ok());
        let (mut sources, mut neighbours) = (vec![file.to_owned()], Vec::new());
        match ending {
            "rs" => refuse_a_part_of_a_package(file)?,
            "go" => {
                let is_go = |path: &PathBuf| path.extension() == file.extension();
                sources = words.iter().map(PathBuf::from).take_while(is_go).collect();
                neighbours = rest_of_the_go_package(file);
                neighbours.retain(|neighbour| !sources.contains(neighbour));
            }
            // `java` can run such a file by itself.
            "java" if name.is_none() || has_another_public_class(file, &text) => return Ok(None),
            _ => {}
        }
        let name = name.with_context(|| {
            format!("{} needs {}, which is not installed", file.display(), names[0])
        })?;
        let embeds = sources.iter().chain(&neighbours).any(|source| may_embed(&text_of(source)));
        Ok(Some(Self { name, arguments, named: sources.len(), sources, neighbours, embeds }))
    }

    /// Says whether there was any.
    pub fn add_the_rest_of_the_package(&mut self) -> bool {
        let has_more = !self.neighbours.is_empty();
        self.sources.append(&mut self.neighbours);
        has_more
    }

    /// The served files that the compiler may read. The program is built again when they change.
    pub fn inputs(&self, handover: &Handover) -> Vec<(PathBuf, Vec<u8>)> {
        handover.files.iter().filter(|(path, _)| self.embeds || is_source(path)).cloned().collect()
    }

    pub fn words(&self, folder: &Path, copy: &ProjectCopy) -> Vec<OsString> {
        let mut words = vec![self.name.into()];
        for argument in self.arguments.split(' ') {
            match argument {
                "<sources>" => {
                    words.extend(self.sources.iter().map(|it| copy.argument(it.as_ref())))
                }
                "<folder>" => words.push(copy.place_of(&java_source_root(&self.sources[0])).into()),
                "<output>" => words.push(self.output(folder).into()),
                _ => words.push(argument.into()),
            }
        }
        words
    }

    fn output(&self, folder: &Path) -> PathBuf {
        match self.name {
            "javac" => folder.into(),
            _ => folder.join("solver").with_extension(std::env::consts::EXE_EXTENSION),
        }
    }

    pub fn built(&self, handover: &Handover, folder: PathBuf, run: Run) -> Built {
        let outcome = match run.ending {
            Ending::Exited(0) if self.name == "javac" => Ok(self.java_words(&folder)),
            Ending::Exited(0) => Ok(vec![self.output(&folder).into()]),
            _ => {
                let lines = run.stderr.lines().chain(run.stdout.lines());
                let stderr = Vec::from_iter(lines.take(ERROR_LINES)).join("\n");
                Err(Run { stdout: String::new(), stderr, ending: Ending::NotCompiled })
            }
        };
        Built { folder, inputs: self.inputs(handover), outcome }
    }

    /// Starts the class that has a `main`. If several have, it is the one named like the file.
    fn java_words(&self, folder: &Path) -> Vec<OsString> {
        let has_main = |class: &PathBuf| text_of(class).contains(MAIN_IN_A_CLASS_FILE);
        let classes = files_in(folder).filter(has_main);
        let class = classes.min_by_key(|class| class.file_stem() != self.sources[0].file_stem());
        let class = class.as_ref().and_then(|class| class.strip_prefix(folder).ok());
        let name = class.unwrap_or(&self.sources[0]).with_extension("");
        let mut class_path = OsString::from(folder);
        class_path.push(if cfg!(windows) { ";" } else { ":" });
        class_path.push(std::env::var_os("CLASSPATH").unwrap_or(".".into()));
        let name = name.to_string_lossy().replace(['/', '\\'], ".");
        vec!["java".into(), "-cp".into(), class_path, name.into()]
    }
}

impl Built {
    /// Whether it can serve another copy of the project: no path in it leads into this workplace.
    pub fn is_independent_of(&self, workplace: &Path) -> bool {
        let spellings = super::relocation::spellings(workplace);
        let leads_there = |text: String| spellings.iter().any(|path| text.contains(path));
        !files_in(&self.folder).any(|file| leads_there(text_of(&file)))
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.folder);
    }
}

fn row_of(file: &Path) -> Option<&'static (&'static str, &'static [&'static str], &'static str)> {
    let ending = file.extension().filter(|_| file.is_file())?;
    COMPILERS.iter().find(|(known, ..)| ending.eq_ignore_ascii_case(known))
}

/// Whether a source has the compiler read a file, or brings in a module or header that might.
fn may_embed(text: &str) -> bool {
    regex(r#"include(_str|_bytes)?!|\bmod \w+;|go:embed|#\s*embed|#\s*include\s*""#).is_match(text)
}

/// Only Cargo knows its dependencies and its edition.
fn refuse_a_part_of_a_package(file: &Path) -> Result<()> {
    let path = std::path::absolute(file)?;
    let is_package = |folder: &&Path| folder.join("Cargo.toml").is_file();
    let Some(package) = path.ancestors().find(is_package) else { return Ok(()) };
    let name = file.file_stem().unwrap_or_default().display();
    let target = match path.parent() {
        Some(folder) if folder.ends_with("src/bin") => format!(" --bin {name}"),
        Some(folder) if folder.ends_with("examples") => format!(" --example {name}"),
        _ => String::new(),
    };
    bail!(
        "{} is a part of a Cargo project: in {}, run `squid-bingo check -- cargo run{target}`",
        file.display(),
        package.display()
    )
}

/// A neighbour with a `main` of its own is another program, such as the other part.
fn rest_of_the_go_package(file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.file_name());
    let is_helper = |path: &PathBuf| {
        let name = path.to_string_lossy();
        name.ends_with(".go") && !name.ends_with("_test.go") && {
            let text = text_of(path);
            text.contains("package main")
                && !text.contains("func main(")
                && !text.contains("//go:build")
        }
    };
    names.map(|name| file.with_file_name(name)).filter(is_helper).collect()
}

/// The folder in which the folders of its package start.
fn java_source_root(file: &Path) -> PathBuf {
    let text = text_of(file);
    let package = regex(r"(?m)^package ([\w.]+);").captures(&text);
    let depth = package.map_or(0, |found| found[1].split('.').count());
    file.with_file_name(".").join(PathBuf::from_iter(std::iter::repeat_n("..", depth)))
}

/// `javac` insists that a public class is named like its file.
fn has_another_public_class(file: &Path, text: &str) -> bool {
    let public = regex(r"\bpublic (?:final |abstract )*(?:class|record|enum|interface) (\w+)");
    public.captures_iter(text).any(|found| file.file_stem().is_none_or(|stem| stem != &found[1]))
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}
