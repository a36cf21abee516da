//! What needs a Unix shell.

mod builds;
mod class;
mod manual;
mod scripts;
mod streams;

use crate::{Folder, Ran};

impl Folder {
    pub fn sh(&self, script: &str) -> Ran {
        self.unharmed_by(script, || self.command("sh -c").arg(script).output().unwrap().into())
    }
}
