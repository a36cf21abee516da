//! A private copy of the user's folder, for a program that reads its game from a fixed path.
//!
//! It is a real copy. Through a link, a build would bake a test game into the user's own files.

use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

const MAX_BYTES: u64 = 1 << 30;
const MAX_FILES: usize = 50_000;

pub struct Copy {
    working: PathBuf,
    /// The smallest folder that holds the working directory and the fixed paths.
    original: PathBuf,
    copy: PathBuf,
}

/// What stands at some place in the copy.
enum Item {
    Folder,
    File(PathBuf),
    /// A link within the folder, which leads to this place in the copy.
    Link(PathBuf),
}

impl Copy {
    pub fn new<'a>(scratch: &Path, fixed: impl Iterator<Item = &'a Path>) -> Result<Self> {
        let working = env::current_dir()?;
        let mut original = working.clone();
        for path in fixed {
            let path = tidy(&working.join(path));
            while !path.parent().unwrap_or(&path).starts_with(&original) && original.pop() {}
        }
        // Under its own name, which some build tools take for the project's.
        let copy = scratch.join("copy").join(original.file_name().unwrap_or_default());
        let this = Self { working, original, copy };
        let mut items = Vec::new();
        this.list(&this.original, &this.copy, scratch, &mut items, &mut 0)?;
        for (place, item) in items {
            item.put(&place).with_context(|| format!("cannot copy to {}", place.display()))?;
        }
        Ok(this)
    }

    /// Where a path of the user's is in the copy.
    pub fn place_of(&self, path: &Path) -> Option<PathBuf> {
        let path = tidy(&self.working.join(path));
        Some(tidy(&self.copy.join(path.strip_prefix(&self.original).ok()?)))
    }

    /// An argument that, run in the copy, names the same file: its copy if it has one.
    pub fn argument(&self, argument: &OsStr) -> OsString {
        let flag = argument.to_str().filter(|text| text.starts_with('-'));
        if let Some((flag, value)) = flag.and_then(|text| text.split_once('=')) {
            return [flag.as_ref(), &*self.argument(value.as_ref())].join(OsStr::new("="));
        }
        let path = Path::new(argument);
        match self.place_of(path) {
            Some(place) if path.is_absolute() => place.into(),
            None if path.is_relative() && path.exists() => self.working.join(path).into(),
            _ => argument.into(),
        }
    }

    /// Lists first, so that too large a folder is refused before anything is copied.
    fn list(
        &self,
        from: &Path,
        to: &Path,
        scratch: &Path,
        items: &mut Vec<(PathBuf, Item)>,
        bytes: &mut u64,
    ) -> Result<()> {
        let wanted =
            |entry: &walkdir::DirEntry| entry.file_name() != ".git" && entry.path() != scratch;
        // What cannot be read here could not be read by the program either.
        for entry in WalkDir::new(from).into_iter().filter_entry(wanted).flatten() {
            let place =
                to.components().chain(entry.path().strip_prefix(from)?.components()).collect();
            let Ok(target) = fs::metadata(entry.path()) else { continue };
            let link = entry.path_is_symlink().then(|| entry.path().canonicalize().ok()).flatten();
            match link.as_ref().map(|link| (link, self.place_of(link))) {
                Some((_, Some(inside))) if cfg!(unix) => items.push((place, Item::Link(inside))),
                // A link to a folder above itself would be followed for ever.
                Some((link, _)) if from.starts_with(link) || entry.path().starts_with(link) => {}
                Some((link, _)) if target.is_dir() => {
                    self.list(link, &place, scratch, items, bytes)?
                }
                _ if target.is_dir() => items.push((place, Item::Folder)),
                _ if target.is_file() && File::open(entry.path()).is_ok() => {
                    *bytes += target.len();
                    items.push((place, Item::File(entry.into_path())));
                }
                _ => {}
            }
            ensure!(
                *bytes <= MAX_BYTES && items.len() <= MAX_FILES && to.as_os_str().len() < 2000,
                "{} is too large to copy (the limit is 1 GiB and 50,000 files); clear its build \
                 output, or put the program and its input in a smaller folder",
                self.original.display()
            );
        }
        Ok(())
    }
}

impl Item {
    fn put(self, place: &Path) -> std::io::Result<()> {
        match self {
            Self::Folder => fs::create_dir_all(place),
            Self::File(from) => {
                fs::copy(&from, place)?;
                // Build tools go by the times. If one cannot be set, the cost is a rebuild.
                let modified = from.metadata()?.modified()?;
                _ = File::options()
                    .read(true)
                    .write(cfg!(windows))
                    .open(place)?
                    .set_modified(modified);
                Ok(())
            }
            #[cfg(unix)]
            Self::Link(target) => std::os::unix::fs::symlink(target, place),
            #[cfg(not(unix))]
            Self::Link(target) => fs::copy(target, place).map(drop),
        }
    }
}

/// Whether Cargo is set to build in a folder of the user's that the copy would share.
pub fn cargo_builds_elsewhere() -> bool {
    let variables = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"];
    let working = env::current_dir().unwrap_or_default();
    let homes = working
        .ancestors()
        .map(PathBuf::from)
        .chain(env::home_dir())
        .map(|home| home.join(".cargo"));
    let homes = homes.chain(env::var_os("CARGO_HOME").map(PathBuf::from));
    let settings = homes.flat_map(|home| ["config.toml", "config"].map(|name| home.join(name)));
    let mut settings = settings.filter_map(|path| fs::read_to_string(path).ok());
    variables.iter().any(|name| env::var_os(name).is_some())
        || settings.any(|text| text.contains("target-dir") || text.contains("build-dir"))
}

/// Resolves `..` by the names alone: in the copy, no link leads outside.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = tidy.pop(),
            _ => tidy.push(component),
        }
    }
    tidy
}
