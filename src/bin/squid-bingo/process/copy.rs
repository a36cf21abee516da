//! A private copy of the project, into which test games are written.
//!
//! Each file keeps its whole path, below the copy's own folder, so every relative path still
//! leads where it did. It is a real copy: through a link, a build would bake a test game into the
//! user's own files.

use super::relocation::{Relocation, spellings};
use super::scratch::write_within;
use super::survey::{Kind, MAX_TEXT, Survey, is_installed};
use super::{environment, system};
use crate::stderr;
use anyhow::{Context, Result, ensure};
use squid_bingo::program::{Encoding, Handover, is_source};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

const MAX_BYTES: u64 = 1 << 30;
const MAX_PROGRAM: u64 = 64 << 20;
const MAX_CACHED_FILES: usize = 50_000;
const LOCK_VIOLATION: i32 = 33;
/// Some file systems and build tools tell times no finer than this.
const COARSEST_TIME: Duration = Duration::from_secs(2);

pub struct ProjectCopy<'a> {
    survey: &'a Survey,
    scratch: PathBuf,
    relocation: Relocation,
    /// The folders that only the copy has, and that the relocation leads into.
    absent: Vec<PathBuf>,
    /// What the program's environment has in place of the user's.
    pub variables: Vec<(OsString, OsString)>,
    /// The files that hold a test game.
    served: Vec<PathBuf>,
    made_at: SystemTime,
    /// When the games were written, unless the program is known to build nothing from them.
    served_at: Option<SystemTime>,
}

impl<'a> ProjectCopy<'a> {
    /// It takes the place of any earlier copy.
    pub fn new(scratch: &Path, survey: &'a Survey, first: &Handover) -> Result<Self> {
        _ = fs::remove_dir_all(mirror(scratch, Path::new("")));
        let absent = absent_roots(survey, first);
        let roots = survey.roots.iter().chain(&absent).filter(|root| root.parent().is_some());
        let mut moves = Vec::new();
        for root in roots {
            let place = mirror(scratch, &survey.real(root));
            if let Some(home) = std::env::home_dir()
                && let Ok(from_home) = root.strip_prefix(home)
                && from_home != ""
            {
                moves.push((Path::new("~").join(from_home), place.clone()));
            }
            moves.push((root.clone(), place));
        }
        let relocation = Relocation::new(moves.into_iter())?;
        let mut this = Self {
            survey,
            scratch: scratch.into(),
            relocation,
            absent,
            variables: Vec::new(),
            served: Vec::new(),
            made_at: SystemTime::now(),
            served_at: None,
        };
        this.fill().context("cannot copy the project")?;
        let folder = this.place_of(Path::new("."));
        this.variables =
            environment::for_copy(&this.relocation, &survey.working, &folder, &this.scratch);
        Ok(this)
    }

    /// Small files first, then large ones and caches as far as they fit.
    fn fill(&self) -> Result<()> {
        fs::create_dir_all(self.place_of(Path::new(".")))?;
        let mut entries = Vec::from_iter(&self.survey.entries);
        entries.sort_by_key(|(_, kind)| is_bulky(kind));
        let mut room = MAX_BYTES;
        let mut fits = |bytes: u64| room.checked_sub(bytes).map(|left| room = left).is_some();
        for (path, kind) in entries {
            let place = mirror(&self.scratch, path);
            fs::create_dir_all(place.parent().unwrap_or(&place))?;
            match kind {
                Kind::Folder if path.ends_with(".git") => ["objects", "refs"]
                    .iter()
                    .try_for_each(|name| fs::create_dir_all(place.join(name)))?,
                Kind::Folder => fs::create_dir_all(place)?,
                Kind::Link(target) if is_installed(target) && !self.survey.holds(target) => {
                    system::link(target, &place)
                }
                Kind::Link(target) => system::link(&mirror(&self.scratch, target), &place),
                // What was built in the user's folder may have its path baked in, so must look stale.
                Kind::File(length) => {
                    let time = is_source(path).then_some(self.made_at);
                    let copied =
                        if fits(*length) { self.copy_file(path, time) } else { Err(too_large()) };
                    self.unless_bulky(path, kind, copied)?
                }
                Kind::Cache if self.is_used(path) => {
                    let copied = self.copy_cache(path, &mut fits);
                    self.unless_bulky(path, kind, copied)?
                }
                Kind::Cache => {}
            }
        }
        Ok(())
    }

    /// The program may do without a large file or a cache, so the check goes on if one does not fit.
    fn unless_bulky(&self, path: &Path, kind: &Kind, copied: io::Result<()>) -> Result<()> {
        let Err(error) = copied else { return Ok(()) };
        let (name, place) = (self.survey.name_of(path), mirror(&self.scratch, path));
        ensure!(is_bulky(kind), "{}: {error}", name.display());
        _ = fs::remove_file(&place).or_else(|_| fs::remove_dir_all(&place));
        stderr::note(format_args!("{} is left out of the project's copy: {error}", name.display()));
        Ok(())
    }

    /// Another day's build output is not.
    fn is_used(&self, cache: &Path) -> bool {
        self.survey.anchors.iter().any(|anchor| anchor.starts_with(cache.parent().unwrap_or(cache)))
    }

    fn copy_cache(&self, cache: &Path, fits: &mut impl FnMut(u64) -> bool) -> io::Result<()> {
        let entries: Vec<_> =
            WalkDir::new(cache).into_iter().flatten().take(MAX_CACHED_FILES).collect();
        let bytes = entries.iter().filter_map(|entry| Some(entry.metadata().ok()?.len())).sum();
        if entries.len() == MAX_CACHED_FILES || !fits(bytes) {
            return Err(too_large());
        }
        for entry in entries {
            let (path, place) = (entry.path(), mirror(&self.scratch, entry.path()));
            match entry.file_type() {
                kind if kind.is_dir() => fs::create_dir_all(place)?,
                kind if kind.is_file() => self.copy_file(path, None)?,
                _ => {
                    let target = fs::read_link(path).unwrap_or_default();
                    system::link(self.relocation.apply_to_word(target.as_ref()).as_ref(), &place)
                }
            }
        }
        Ok(())
    }

    /// Build tools go by the times, so a copy keeps its own unless it is given one.
    fn copy_file(&self, path: &Path, time: Option<SystemTime>) -> io::Result<()> {
        let Ok(mut original) = File::open(path) else { return Ok(()) };
        let (metadata, place) = (original.metadata()?, mirror(&self.scratch, path));
        _ = fs::remove_file(&place);
        let mut copy = File::create_new(place)?;
        // Windows refuses to read what an editor has locked, and would refuse the program too.
        let read = || fs::read(path).unwrap_or_default();
        if self.is_compiled_program(path, &metadata) {
            let mut bytes = read();
            self.relocation.apply_in_place(&mut bytes, |path| self.survey.name_of(path));
            io::Write::write_all(&mut copy, &bytes)?;
        } else if metadata.len() <= MAX_TEXT {
            io::Write::write_all(&mut copy, &self.relocation.apply_to_file(path, &read()))?;
        } else {
            let is_locked =
                |error: &io::Error| cfg!(windows) && error.raw_os_error() == Some(LOCK_VIOLATION);
            io::copy(&mut original, &mut copy)
                .or_else(|error| is_locked(&error).then_some(0).ok_or(error))?;
        }
        copy.set_modified(time.unwrap_or(metadata.modified()?))?;
        if cfg!(unix) { copy.set_permissions(metadata.permissions()) } else { Ok(()) }
    }

    /// One that can be edited: macOS would refuse to run it afterwards.
    fn is_compiled_program(&self, path: &Path, metadata: &fs::Metadata) -> bool {
        let is_binary = || fs::read(path).is_ok_and(|bytes| Encoding::decode(&bytes).is_none());
        let is_named =
            self.survey.anchors.iter().any(|anchor| anchor == path) && !cfg!(target_os = "macos");
        metadata.len() <= MAX_PROGRAM
            && (is_named || path.extension() == Some("class".as_ref()))
            && is_binary()
    }

    /// If not, the paths in the program's source must be pointed into a new copy.
    pub fn can_serve(&self, handover: &Handover) -> bool {
        absent_roots(self.survey, handover).iter().all(|root| self.absent.contains(root))
    }

    /// Puts these contents into these files, and the user's own back into those served before.
    pub fn serve(&mut self, files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
        if files.is_empty() && self.served.is_empty() {
            // Whatever this run builds must look older than a game that is put into a file later.
            self.served_at = Some(self.made_at);
            return Ok(());
        }
        let paths: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
        let before = std::mem::replace(&mut self.served, paths);
        let builds = self.age_new_files() > before.len() || before != self.served;
        for path in before.iter().filter(|path| !self.served.contains(path)) {
            self.write(path, &fs::read(self.survey.real(path)).unwrap_or_default())?;
        }
        let places = files.iter().map(|(path, bytes)| self.write(path, bytes));
        let first = places.collect::<Result<Vec<_>>>()?.into_iter().next();
        self.served_at =
            first.filter(|_| builds).and_then(|place| place.metadata().ok()?.modified().ok());
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let bytes = self.relocation.apply_to_file(path, bytes);
        write_within(&self.scratch, &self.place_of(path), &bytes)
    }

    /// Moves all that was written since the last game back in time, so that the next game is newer
    /// than anything built from that one, however coarse the clock. Returns how many files moved.
    fn age_new_files(&self) -> usize {
        let Some(since) = self.served_at else { return 0 };
        let files = WalkDir::new(&self.scratch).min_depth(2).into_iter().flatten();
        let age = |entry: walkdir::DirEntry| {
            let modified = entry.metadata().ok()?.modified().ok().filter(|&time| time >= since)?;
            let file = File::options().read(true).write(cfg!(windows)).open(entry.path()).ok()?;
            file.set_modified(modified - COARSEST_TIME).ok()
        };
        files.filter(|entry| entry.file_type().is_file()).filter_map(age).count()
    }

    /// Where a path of the user's is in the copy.
    pub fn place_of(&self, path: &Path) -> PathBuf {
        mirror(&self.scratch, &self.survey.real(path))
    }

    /// With the copy's paths turned back into the user's.
    pub fn as_original(&self, text: &str) -> String {
        let top = self.survey.working.ancestors().last().unwrap_or(Path::new(""));
        let [place, top] = [&*self.place_of(top).join(""), top].map(spellings);
        place.iter().zip(top).fold(text.into(), |text, (place, top)| text.replace(place, &top))
    }

    /// An argument that, in the copy, names the same files: their copies if they have any.
    pub fn argument(&self, argument: &OsStr) -> OsString {
        let path = Path::new(argument);
        match path.is_file() && !self.place_of(Path::new(".")).join(path).exists() {
            true => self.survey.working.join(path).into(),
            false => self.relocation.apply_to_word(argument),
        }
    }
}

fn is_bulky(kind: &Kind) -> bool {
    matches!(kind, Kind::Cache) || matches!(kind, &Kind::File(length) if length > MAX_TEXT)
}

fn too_large() -> io::Error {
    io::Error::other("it is too large")
}

/// A program may want a path outside the project that exists only on its author's machine.
/// This gives the topmost part of each such path that does not exist.
fn absent_roots(survey: &Survey, handover: &Handover) -> Vec<PathBuf> {
    let paths = handover.files.iter().map(|(path, _)| survey.real(path));
    let outside = paths.filter(|path| !survey.roots.iter().any(|root| path.starts_with(root)));
    outside
        .filter_map(|path| Some(path.ancestors().take_while(|it| !it.exists()).last()?.into()))
        .collect()
}

fn mirror(scratch: &Path, real: &Path) -> PathBuf {
    let names = real.components().filter_map(|component| match component {
        Component::Prefix(drive) => {
            Some(drive.as_os_str().to_string_lossy().replace([':', '\\', '?'], "").into())
        }
        Component::Normal(name) => Some(name.to_owned()),
        _ => None,
    });
    scratch.join("copy").join(PathBuf::from_iter(names))
}
