//! Finds the program that each path of `--each` stands for.

use crate::process::Launch;
use anyhow::{Result, bail};
use squid_bingo::program::likeliest;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// So many programs are named where it is unclear which is meant.
const MOST_NAMED: usize = 3;

/// One program among several.
pub struct Entry {
    /// As the user would name it.
    pub name: PathBuf,
    pub working: PathBuf,
    pub command: Vec<OsString>,
    /// The largest folder around it that holds none of the other paths. A lone path is its own top.
    pub top: PathBuf,
}

/// A shell makes several files of one name from `*/day4.py`. None is meant as another's argument.
pub fn are_namesakes(words: &[OsString]) -> bool {
    let [first, second, ..] = words else { return false };
    let [first, second] = [first, second].map(Path::new);
    Launch::is_for_a_source(first) && first.file_name() == second.file_name()
}

/// The shells of Windows leave a `*` to the program.
pub fn expanded(words: &[OsString]) -> Vec<OsString> {
    let mut all = Vec::new();
    for word in words {
        let pattern = word.to_str().filter(|word| word.contains('*'));
        let paths = pattern.and_then(|it| glob::glob(it).ok()).into_iter().flatten().flatten();
        let paths: Vec<_> = paths.map(OsString::from).collect();
        all.extend(if paths.is_empty() { vec![word.clone()] } else { paths });
    }
    all
}

/// `all` are the paths that the user gave, and `path` is one of them.
pub fn entry(path: &Path, all: &[OsString]) -> Result<Entry> {
    let name = match path {
        _ if path.is_dir() => program_in(path)?,
        _ if path.is_file() => path.to_owned(),
        _ => bail!("there is no such file or folder"),
    };
    let file = std::path::absolute(&name)?;
    let working = file.parent().unwrap_or(&file).to_owned();
    let command = match file.file_name().unwrap_or_default() {
        name if name == "Cargo.toml" => ["cargo", "run", "--quiet"].map(OsString::from).into(),
        name if Launch::is_for_a_source(&file) => vec![name.into()],
        name => vec![Path::new(".").join(name).into()],
    };
    let others = all.iter().filter(|other| *other != path).map(std::path::absolute);
    let others: Vec<PathBuf> = others.collect::<Result<_, _>>()?;
    let is_own = |folder: &&Path| !others.iter().any(|other| other.starts_with(folder));
    let top = match working.ancestors().take_while(is_own).last() {
        Some(top) if !others.is_empty() => top.into(),
        _ if path.is_dir() => std::path::absolute(path)?,
        _ => working.clone(),
    };
    Ok(Entry { name, top, working, command })
}

fn program_in(folder: &Path) -> Result<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_users_own);
    let mut programs: Vec<PathBuf> = entries.flatten().map(DirEntry::into_path).collect();
    programs.retain(|path| match path.extension().is_some_and(|ending| ending == "rs") {
        true => !path.ancestors().any(|above| above.join("Cargo.toml").is_file()),
        false => path.ends_with("Cargo.toml") || Launch::is_for_a_source(path),
    });
    let below = programs.iter().filter_map(|path| Some(path.strip_prefix(folder).ok()?.into()));
    let programs = likeliest(below.collect(), |path| std::fs::read(folder.join(path)).ok());
    match programs.len() {
        0 => bail!("the folder holds no program"),
        1 => Ok(folder.join(&programs[0])),
        all => {
            let names = programs.iter().take(MOST_NAMED).map(|path| path.to_string_lossy());
            bail!(
                "{all} programs could be meant, such as {}; give each as a path of its own",
                Vec::from_iter(names).join(", ")
            )
        }
    }
}

fn is_users_own(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_installed = ["node_modules", "target", "venv", "__MACOSX"].contains(&&*name);
    entry.depth() == 0 || !name.starts_with('.') && !is_installed
}
