//! Which of the user's files make up the project: the nearest first, for as long as there is room.

use super::needed::{Needs, is_hidden};
use super::system;
use crate::stderr;
use anyhow::Result;
use squid_bingo::program::{File, Project, is_batch_file, is_source};
use std::collections::{HashSet, VecDeque};
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

const MAX_ENTRIES: usize = 20_000;
/// A larger file is no source and no game.
pub const MAX_TEXT: u64 = 2 << 20;
const MAX_TEXT_IN_ALL: u64 = 32 << 20;
/// With no repository to go by, a project is taken to reach so many folders up.
const LEVELS_UP: usize = 2;

static HOME: LazyLock<PathBuf> = LazyLock::new(|| real(&env::home_dir().unwrap_or_default()));

pub enum Kind {
    Folder,
    /// Of this length.
    File(u64),
    /// To this real path.
    Link(PathBuf),
    /// A folder of build output or installed packages, which is of use only if whole.
    Cache,
}

pub struct Survey {
    pub working: PathBuf,
    /// The working folder, and what the command names.
    pub anchors: Vec<PathBuf>,
    /// All entries are in or among these, but for the targets of links.
    pub roots: Vec<PathBuf>,
    /// By their real paths.
    pub entries: Vec<(PathBuf, Kind)>,
    seen: HashSet<PathBuf>,
    /// The folders beside this one belong to other people.
    top: Option<PathBuf>,
}

impl Survey {
    /// `fixed` are inputs that the user has named. No folder beside `top` is looked into.
    pub fn new<'a>(
        command: &[OsString],
        fixed: impl Iterator<Item = &'a Path>,
        top: Option<&Path>,
    ) -> Result<(Self, Project)> {
        let working = real(&env::current_dir()?);
        let anchors = vec![working.clone()];
        let mut this = Self {
            working,
            anchors,
            roots: Vec::new(),
            entries: Vec::new(),
            seen: HashSet::new(),
            top: top.map(real),
        };
        // A word may be `--input=PATH`, or a line for a shell.
        let words = command.iter().filter_map(|word| word.to_str());
        let words =
            words.flat_map(|word| word.split([' ', '=', ';', '<']).chain([word])).map(Path::new);
        let is_own = |path: &PathBuf| {
            // A virtual environment's Python is a link elsewhere, but a file on Windows.
            let is_near = path.starts_with(&this.working) && !path.ends_with("Scripts/python.exe");
            path.is_file() && (is_near || !is_installed(path))
        };
        let mut named: Vec<_> = words.clone().map(|word| this.real(word)).filter(is_own).collect();
        named.extend(fixed.map(|path| this.real(path)));
        this.anchors.extend(named.iter().cloned());

        let programs = named.iter().filter(|path| is_source(path));
        let starts = Vec::from_iter(
            programs.filter_map(|path| path.parent()).chain([&*this.working]).map(PathBuf::from),
        );
        named.iter().for_each(|path| this.take(path));
        starts.iter().for_each(|start| this.take(start));
        for start in &starts {
            this.take_up_to(declared_top(start).unwrap_or(start), start);
        }
        // Further up, it is only a guess that the folders belong to the project.
        let certain = this.entries.len();
        for start in &starts {
            this.take_up_to(root_of(start), start);
            this.roots.push(root_of(start).into());
        }
        let around = certain..this.entries.len();
        if this.entries.len() >= MAX_ENTRIES {
            stderr::note(format_args!(
                "the project is large, so only its nearest {MAX_ENTRIES} files and folders are looked at"
            ));
        }
        this.roots.extend(named.iter().cloned());
        let mut project = Project::new(this.texts(&named));
        let program = Path::new(&command[0]);
        if named.contains(&this.real(program)) && this.text(program, true).is_none() {
            project = project.compiled();
        }
        // An absolute path may lead to an input that is kept elsewhere, or into the project by
        // another spelling.
        let given = words.filter(|word| word.is_absolute()).map(PathBuf::from);
        let absolute: Vec<_> = project.quoted_paths().filter(|path| path.is_absolute()).collect();
        for path in absolute.into_iter().chain(given) {
            let real = this.real(&path);
            if !this.holds(&real) {
                let Some(file) = this.text(&path, false).filter(File::holds_a_game) else {
                    continue;
                };
                this.take(&real);
                project.add(file);
            }
            this.roots.push(path.components().collect());
        }
        this.drop_unneeded(around, &project);
        Ok((this, project))
    }

    /// Of the files among these entries, keeps only those that the program may need.
    fn drop_unneeded(&mut self, around: Range<usize>, project: &Project) {
        let needs = Needs::of(project);
        for (index, (path, kind)) in std::mem::take(&mut self.entries).into_iter().enumerate() {
            let is_file_around = around.contains(&index) && matches!(kind, Kind::File(_));
            if !is_file_around || needs.include(&self.name_of(&path)) {
                self.entries.push((path, kind));
            }
        }
    }

    /// A file or a folder with all that is in it.
    fn take(&mut self, top: &Path) {
        self.walk(top, |_| false);
    }

    /// The folders from `start` up to `top`, without what is hidden in them.
    fn take_up_to(&mut self, top: &Path, start: &Path) {
        for folder in start.ancestors().take_while(|folder| folder.starts_with(top)) {
            self.walk(folder, is_hidden);
        }
    }

    /// Level by level, so that the nearest files are the ones that fit.
    fn walk(&mut self, top: &Path, is_left_out: fn(&Path) -> bool) {
        let is_near =
            self.anchors.iter().any(|it| it == top || it.is_file() && it.parent() == Some(top));
        let mut queue = VecDeque::from([top.to_path_buf()]);
        while let Some(path) = queue.pop_front().filter(|_| self.entries.len() < MAX_ENTRIES) {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            // Reading what lies only in the cloud fetches it, and all of OneDrive may be in reach.
            let is_remote = path != top && !is_near && system::is_in_cloud(&metadata);
            if is_remote || !self.seen.insert(path.clone()) {
                continue;
            }
            let kind = if metadata.is_symlink() {
                let target = self.real(&path);
                // A link to a folder above would take in everything.
                queue.extend(
                    (!path.starts_with(&target) && !is_installed(&target)).then(|| target.clone()),
                );
                Kind::Link(target)
            } else if metadata.is_file() {
                Kind::File(metadata.len())
            } else if !metadata.is_dir() || self.is_someone_elses(&path) {
                continue;
            } else if path != top && is_cache(&path) {
                Kind::Cache
            } else {
                queue.extend(children(&path).into_iter().filter(|child| !is_left_out(child)));
                Kind::Folder
            };
            self.entries.push((path, kind));
        }
    }

    fn is_someone_elses(&self, folder: &Path) -> bool {
        self.top.as_ref().is_some_and(|top| !folder.starts_with(top) && !top.starts_with(folder))
    }

    pub fn holds(&self, real: &Path) -> bool {
        self.seen.contains(real)
    }

    fn texts(&self, named: &[PathBuf]) -> Vec<File> {
        let mut room = MAX_TEXT_IN_ALL;
        let text = |(path, kind): &(PathBuf, Kind)| {
            let &Kind::File(length @ ..=MAX_TEXT) = kind else { return None };
            room = room.checked_sub(length)?;
            self.text(path, named.contains(path))
        };
        self.entries.iter().filter_map(text).collect()
    }

    fn text(&self, path: &Path, is_named: bool) -> Option<File> {
        path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_TEXT)?;
        File::new(self.name_of(path), &fs::read(path).ok()?, is_named)
    }

    pub fn real(&self, path: &Path) -> PathBuf {
        real(&self.working.join(path))
    }

    /// A file's one name in the project: its real path from the working folder, if that is near.
    pub fn name_of(&self, path: &Path) -> PathBuf {
        let real = self.real(path);
        let mut above =
            self.working.ancestors().filter(|folder| folder.parent().is_some()).enumerate();
        let from_above = |(up, folder)| {
            Some(
                PathBuf::from_iter(std::iter::repeat_n("..", up))
                    .join(real.strip_prefix(folder).ok()?),
            )
        };
        above.find_map(from_above).unwrap_or(real)
    }
}

/// An absolute path's one spelling, whether or not its end exists: with no link or short name in
/// it, and in the disk's own letter case.
fn real(path: &Path) -> PathBuf {
    let split = |start| Some((system::canonical(start).ok()?, path.strip_prefix(start).ok()?));
    let (mut real, rest) = path.ancestors().find_map(split).unwrap_or((PathBuf::new(), path));
    for component in rest.components() {
        match component {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(component),
        }
    }
    real
}

/// `start` and the folders above it, short of one that holds all of a user's things.
fn folders_above(start: &Path) -> impl Iterator<Item = &Path> {
    let shared = [HOME.clone(), real(&env::temp_dir())];
    let ancestors = start.ancestors().filter(|folder| folder.parent().is_some());
    ancestors.take_while(move |folder| !shared.iter().any(|it| it.starts_with(folder)))
}

/// The repository, or else the highest folder with a manifest.
fn declared_top(start: &Path) -> Option<&Path> {
    let manifests =
        ["go.mod", "package.json", "Cargo.toml", "pyproject.toml", "pom.xml", "Gemfile"];
    let with_manifest =
        folders_above(start).filter(|it| manifests.iter().any(|name| it.join(name).exists()));
    folders_above(start).find(|folder| folder.join(".git").exists()).or(with_manifest.last())
}

/// Programs import from above their own folder, even where nothing marks the project's top.
fn root_of(start: &Path) -> &Path {
    let guess = folders_above(start).take(1 + LEVELS_UP).last().unwrap_or(start);
    match declared_top(start) {
        Some(top) if top.join(".git").exists() || guess.starts_with(top) => top,
        _ => guess,
    }
}

/// A program such as an interpreter, which may work only where it stands.
pub fn is_installed(path: &Path) -> bool {
    let folder = path.parent().unwrap_or(path);
    let is_for_windows = is_batch_file(path) || path.extension() == Some("exe".as_ref());
    path.is_file() && (is_for_windows || folder.ends_with("bin") && !is_source(path))
}

fn is_cache(folder: &Path) -> bool {
    folder.ends_with("node_modules")
        || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| folder.join(mark).exists())
}

fn children(folder: &Path) -> Vec<PathBuf> {
    // Of a repository's history, only enough for `git` to find the project's top.
    if folder.ends_with(".git") {
        return vec![folder.join("HEAD")];
    }
    let is_home = *HOME == folder;
    let is_wanted = |name: &str| {
        name != "__pycache__"
            && !name.starts_with(super::guard::SCRATCH_PREFIX)
            && !(is_home && (name.starts_with('.') || ["AppData", "Library"].contains(&name)))
    };
    // What cannot be read here could not be read by the program either.
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
