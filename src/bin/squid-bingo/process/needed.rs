//! Which files from around the working folder a program plausibly needs.
//! The rest may be anything that its owner keeps, so it is not copied.

use squid_bingo::program::{Project, is_source};
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Hidden names that say how to build or run a program, or that hold what it runs on.
const SETTINGS: &str = ".git .cargo .mvn .gradle .venv .yarn .pnp.cjs .babelrc .swcrc .nvmrc \
    .python-version .ruby-version .tool-versions";
const BUILD_FILES: &str = "makefile cmakelists.txt rust-toolchain tsconfig.json deno.json";
/// The endings of other build files, and of compiled code.
const BUILD_ENDINGS: &str =
    "toml gradle csproj fsproj sln props cabal sbt mk class jar dll so dylib";

fn is_among(name: Option<&OsStr>, names: &str) -> bool {
    names.split_whitespace().any(|known| name.is_some_and(|name| name.eq_ignore_ascii_case(known)))
}

/// Whether a file or folder is hidden, and is no build's setting. Such a one is not even read.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") && !is_among(Some(name), SETTINGS)
}

pub struct Needs {
    /// The files that are scripts or hold a game, by their names in the project.
    known: HashSet<PathBuf>,
    /// The names in the paths of the program's source, and the files that variables point to.
    mentioned: HashSet<OsString>,
}

impl Needs {
    pub fn of(project: &Project) -> Self {
        let known =
            project.files.iter().filter(|it| it.text.starts_with("#!") || it.holds_a_game());
        let mut mentioned = HashSet::new();
        for path in project.quoted_paths() {
            // The folders in an absolute path only lead to the project.
            let names = path.iter().rev().take(if path.is_absolute() { 2 } else { usize::MAX });
            mentioned.extend(names.filter(|&name| name != "..").map(OsString::from));
        }
        for (_, value) in std::env::vars_os() {
            let path = Path::new(&value);
            mentioned.extend(path.file_name().filter(|_| path.is_file()).map(OsString::from));
        }
        Self { known: known.map(|file| file.path.clone()).collect(), mentioned }
    }

    /// `name` is the file's path from the working folder.
    pub fn include(&self, name: &Path) -> bool {
        // `require("../config")` leaves out the ending, and `f"../data/{day}.txt"` the whole name.
        let spellings =
            [name.file_name(), name.file_stem(), name.parent().and_then(Path::file_name)];
        is_source(name)
            || is_among(name.file_name(), BUILD_FILES)
            || is_among(name.extension(), BUILD_ENDINGS)
            || name.iter().any(|part| is_among(Some(part), SETTINGS))
            || self.known.contains(name)
            || spellings.into_iter().flatten().any(|it| self.mentioned.contains(it))
    }
}
