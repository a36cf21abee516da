//! Picks the program for day 4 from among the programs in a folder.

use super::project::{File, Project, is_compiled, is_of_day_four};
use std::path::{Path, PathBuf};

/// Keeps the programs that are equally likely to be meant. The paths lead from the folder.
pub fn likeliest(mut paths: Vec<PathBuf>, read: impl Fn(&Path) -> Option<Vec<u8>>) -> Vec<PathBuf> {
    let has = |path: &Path, word| path.to_string_lossy().to_lowercase().contains(word);
    prefer(&mut paths, |path| !has(path, "test"));
    prefer(&mut paths, is_of_day_four);
    // People keep all their years together.
    prefer(&mut paths, |path| has(path, "2021"));
    let helpers = helpers_among(&paths, read);
    prefer(&mut paths, |path| !helpers.iter().any(|helper| helper == path));
    // This comes last, because a module of helpers is often named for the game.
    prefer(&mut paths, |path| has(path, "bingo") || has(path, "squid"));
    paths
}

/// Keeps only the paths that pass this test, unless none does.
fn prefer(paths: &mut Vec<PathBuf>, test: impl Fn(&Path) -> bool) {
    if paths.iter().any(|path| test(path)) {
        paths.retain(|path| test(path));
    }
}

/// The files that another of them imports, and those that would be compiled and have no `main`.
fn helpers_among(paths: &[PathBuf], read: impl Fn(&Path) -> Option<Vec<u8>>) -> Vec<PathBuf> {
    let mut helpers = Vec::new();
    for path in paths {
        let file = |it: &PathBuf| File::new(it.clone(), &read(it)?, it == path);
        for source in Project::new(paths.iter().filter_map(file).collect()).sources() {
            let lacks_main = is_compiled(&source.path) && !source.text.contains("main(");
            if lacks_main || source.path != *path && !path.ends_with("Cargo.toml") {
                helpers.push(source.path.clone());
            }
        }
    }
    helpers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(files: &[(&str, &str)]) -> Vec<PathBuf> {
        let read = |path: &Path| Some(files.iter().find(|it| path == it.0)?.1.into());
        likeliest(files.iter().map(|it| it.0.into()).collect(), read)
    }

    #[test]
    fn an_imported_file_is_picked_for_the_day_in_its_name_but_not_for_the_game() {
        let files = [("index.js", "require('./lib/bingo')"), ("lib/bingo.js", "")];
        assert_eq!(picked(&files), [Path::new("index.js")]);
        assert_eq!(picked(&[("main.py", "import day4"), ("day4.py", "")]), [Path::new("day4.py")]);
        assert_eq!(picked(&[("sonar.py", ""), ("bingo.py", "")]), [Path::new("bingo.py")]);
    }
}
