//! Guesses which file a program reads, from the game-shaped files around it.

use super::layout::{Holds, examine};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MOST_FILES: usize = 5000;
const MOST_SUGGESTIONS: usize = 3;

/// Flags that would serve each likely file, the likeliest first.
pub fn suggestions() -> Vec<String> {
    let here = std::env::current_dir().unwrap_or_default();
    let mut found: Vec<(Holds, PathBuf, usize)> = Vec::new();
    for (up, top) in [".", "..", "../.."].into_iter().enumerate() {
        let searched = up.checked_sub(1).and_then(|below| here.ancestors().nth(below));
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let was_searched =
                entry.depth() == 1 && searched.and_then(Path::file_name) == Some(entry.file_name());
            let is_noise = name.starts_with('.') || ["target", "node_modules"].contains(&&*name);
            entry.depth() == 0 || !was_searched && !is_noise
        };
        let walk = WalkDir::new(top).max_depth(5 - up).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(wanted).flatten().take(MOST_FILES) {
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            found.extend(examine(path).map(|(holds, text)| (holds, path.into(), text.len())));
        }
        // The puzzle's example is shorter than a real input, and less likely to be the one.
        found.sort_by_key(|(_, path, length)| (*length < 2000, path.components().count()));
        let flags: Vec<_> =
            found.iter().filter_map(|(holds, path, _)| flags(*holds, path, &found)).collect();
        if !flags.is_empty() {
            return flags.into_iter().take(MOST_SUGGESTIONS).collect();
        }
    }
    Vec::new()
}

fn flags(holds: Holds, path: &Path, found: &[(Holds, PathBuf, usize)]) -> Option<String> {
    let input = format!("--input-file {}", quoted(path));
    match holds {
        Holds::Game => Some(input),
        Holds::Draws => None,
        Holds::Boards => {
            let beside = found.iter().filter(|(holds, draws, _)| {
                *holds == Holds::Draws && draws.parent() == path.parent()
            });
            let (_, draws, _) = beside.max_by_key(|(_, _, length)| length)?;
            Some(format!("{input} --draws-file {}", quoted(draws)))
        }
    }
}

/// Safe to paste into a shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
