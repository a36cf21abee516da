//! Which files from around the working folder a program plausibly needs.
//! The rest may be anything that its owner keeps, so it is not copied.

use squid_bingo::program::{Project, is_source};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Hidden names that say how to build or run a program, or that hold what it runs on.
const SETTINGS: &str = ".git .cargo .mvn .gradle .venv .yarn .pnp.cjs .babelrc .swcrc .nvmrc \
    .python-version .ruby-version .tool-versions";
const MANIFESTS: &str = "package.json deno.json composer.json pom.xml makefile cmakelists.txt \
    gemfile rust-toolchain setup.cfg stack.yaml package.yaml dune dune-project";
/// The endings of other manifests, and of compiled code.
const ENDINGS: &str = "toml lock mod sum work gradle properties csproj fsproj sln props cabal sbt \
    edn cmake mk class jar dll so dylib";

fn is_among(name: Option<&OsStr>, names: &str) -> bool {
    names.split_whitespace().any(|known| name.is_some_and(|name| name.eq_ignore_ascii_case(known)))
}

/// Such a file or folder is not even read.
pub fn is_private(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") && !is_among(Some(name), SETTINGS)
}

pub struct Needs {
    /// The files that are scripts or hold a game, by their names in the project.
    known: HashSet<PathBuf>,
    /// The last part of each path that the program's source has in quotes.
    quoted: HashSet<PathBuf>,
}

impl Needs {
    pub fn of(project: &Project) -> Self {
        let known =
            project.files.iter().filter(|it| it.text.starts_with("#!") || it.holds_a_game());
        let quoted = project.quoted_paths().filter_map(|path| Some(path.file_name()?.into()));
        Self { known: known.map(|file| file.path.clone()).collect(), quoted: quoted.collect() }
    }

    /// `name` is the file's path from the working folder.
    pub fn include(&self, name: &Path) -> bool {
        let text = name.to_string_lossy().to_lowercase();
        // A program that runs every day's puzzle reads the other days' inputs too.
        let is_input = text.contains("input");
        let is_manifest = is_among(name.file_name(), MANIFESTS)
            || is_among(name.extension(), ENDINGS)
            || text.contains("tsconfig")
            || name.iter().any(|part| is_among(Some(part), SETTINGS));
        is_source(name)
            || is_manifest
            || is_input
            || self.known.contains(name)
            || name.file_name().is_some_and(|file| self.quoted.contains(Path::new(file)))
    }
}
