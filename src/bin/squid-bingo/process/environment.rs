//! The variables that would lead a program out of the copy, and back to the user's own files.

use super::relocation::Relocation;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// What the program gets in their place. `folder` is the copy of `working`, below `scratch`.
pub fn for_copy(
    relocation: &Relocation,
    working: &Path,
    folder: &Path,
    scratch: &Path,
) -> Vec<(OsString, OsString)> {
    let moved = |path: PathBuf| {
        let place = PathBuf::from(relocation.apply_to_word(path.as_ref()));
        // What was left out of the copy, such as a large virtual environment, is used where it is.
        if path.exists() && !place.exists() { path } else { place }
    };
    let mut variables = Vec::new();
    for (name, value) in env::vars_os() {
        if name != "PWD" && name != "HOME" && relocation.apply_to_word(&value) != value {
            variables.extend(
                env::join_paths(env::split_paths(&value).map(moved)).map(|value| (name, value)),
            );
        }
    }
    // A package that is installed as editable would be imported from the user's own folder.
    let is_package =
        |top: &&Path| ["pyproject.toml", "setup.py"].iter().any(|name| top.join(name).exists());
    if let Some(top) = folder.ancestors().take_while(|top| *top != scratch).find(is_package) {
        let own = env::var_os("PYTHONPATH").unwrap_or_default();
        let own = env::split_paths(&own).filter(|path| path != "").map(moved);
        let paths = env::join_paths(own.chain([top.join("src"), top.into()]));
        variables.extend(paths.map(|paths| ("PYTHONPATH".into(), paths)));
    }
    if cargo_builds_elsewhere(working) {
        let names = ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"];
        variables.extend(names.map(|name| (name.into(), folder.join("target").into())));
    }
    variables
}

/// Whether Cargo is set to build in a folder of the user's that the copy would share.
fn cargo_builds_elsewhere(working: &Path) -> bool {
    let variables = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"];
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
