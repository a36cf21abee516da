//! A scratch folder with its own copy of the project, in which one run at a time takes place.

use super::build::{Built, Compiler};
use super::copy::ProjectCopy;
use super::scratch::write_within;
use super::{Launch, Survey, launch};
use anyhow::Result;
use squid_bingo::program::{Channel, Handover};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

pub struct Workplace<'a> {
    pub folder: PathBuf,
    /// Made before the first run.
    pub copy: Option<ProjectCopy<'a>>,
    /// What a source file was last compiled to for this copy.
    pub built: Option<Rc<Built>>,
}

impl<'a> Workplace<'a> {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, copy: None, built: None }
    }

    /// Puts the game in place, and returns the path of its file.
    pub fn serve(&mut self, survey: &'a Survey, handover: &Handover) -> Result<PathBuf> {
        let bytes = handover.encoding.encode(&handover.text);
        let mut game = self.write("game.txt", &bytes)?;
        let copy = match self.copy.take() {
            Some(copy) if copy.can_serve(handover) => copy,
            _ => {
                self.built = None;
                ProjectCopy::new(&self.folder, survey, handover)?
            }
        };
        let copy = self.copy.insert(copy);
        copy.serve(&handover.files)?;
        if let (Channel::Files, Some((path, _))) = (handover.channel, handover.files.first()) {
            game = copy.place_of(path);
        }
        self.write("stdin", &handover.standard_input(&game))?;
        Ok(game)
    }

    /// The command that plays the game which was served.
    pub fn command(&self, launch: &Launch, handover: &Handover, game: PathBuf) -> Result<Command> {
        let mut command = launch.command(&game, self.copy(), self.built.as_deref())?;
        if handover.channel == Channel::Argument {
            command.arg(&game);
        }
        if handover.skips_assertions {
            command.env("PYTHONOPTIMIZE", "1");
        }
        // A file cannot block either side, as a full pipe can.
        command.stdin(File::open(self.folder.join("stdin"))?);
        Ok(command)
    }

    pub fn build_command(&self, compiler: &Compiler, output: &Path) -> Result<Command> {
        fs::create_dir_all(output)?;
        let mut command = launch::in_copy(&compiler.words(output, self.copy()), self.copy())?;
        command.stdin(Stdio::null());
        Ok(command)
    }

    pub fn copy(&self) -> &ProjectCopy<'a> {
        self.copy.as_ref().expect("a game is served before any run")
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        write_within(&self.folder, &self.folder.join(name), bytes)
    }
}

/// The guard would remove it too, but only after the last program of a class.
impl Drop for Workplace<'_> {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.folder);
    }
}
