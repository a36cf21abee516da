//! The one way in which a test game is written, so that none can land outside the scratch folder.

use super::system;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const ATTEMPTS: u32 = 10;

/// Writes a new file at `place`, which is below `scratch`, and returns that. The program may have
/// put a link to the user's files anywhere on the way, so whatever is no real folder is replaced.
pub fn write_within(scratch: &Path, place: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let write = || {
        let mut folders: Vec<_> =
            place.ancestors().skip(1).take_while(|folder| folder.starts_with(scratch)).collect();
        while let Some(folder) = folders.pop() {
            if !folder.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
                _ = fs::remove_file(folder).or_else(|_| fs::remove_dir(folder));
                fs::create_dir(folder)?;
            }
            system::make_writable(folder);
        }
        let permissions = place
            .symlink_metadata()
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|old| old.permissions());
        _ = fs::remove_file(place);
        let mut file = File::create_new(place)?;
        io::Write::write_all(&mut file, bytes)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))
    };
    insist(write).with_context(|| format!("cannot write {}", place.display()))?;
    Ok(place.into())
}

/// Tries for two seconds: on Windows, a virus scanner or a dying process holds a file for a moment.
pub fn insist(mut job: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    (1..ATTEMPTS).fold(job(), |result, attempt| {
        result.or_else(|_| {
            std::thread::sleep(Duration::from_millis(50) * attempt);
            job()
        })
    })
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;
    use std::os::windows::fs::OpenOptionsExt;

    #[test]
    fn a_file_that_is_held_for_a_moment_is_still_written() {
        let scratch = tempfile::tempdir().unwrap();
        let place = write_within(scratch.path(), &scratch.path().join("game"), b"old").unwrap();
        let held = File::options().read(true).share_mode(0).open(&place).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(200));
            drop(held);
        });
        write_within(scratch.path(), &place, b"new").unwrap();
        assert_eq!(fs::read(place).unwrap(), b"new");
    }
}
