//! Points absolute paths into the copy, wherever they are written: in a source file, a build's
//! settings, an argument or a variable.

use regex::Regex;
use squid_bingo::program::{Encoding, is_batch_file};
use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub struct Relocation {
    pattern: Regex,
    /// Each spelling of a path, and its place in the copy, spelled likewise.
    moves: HashMap<String, String>,
}

impl Relocation {
    /// Each pair is a path and its place in the copy.
    pub fn new(moves: impl Iterator<Item = (PathBuf, PathBuf)>) -> anyhow::Result<Self> {
        let moves: HashMap<_, _> =
            moves.flat_map(|(from, to)| spellings(&from).into_iter().zip(spellings(&to))).collect();
        let mut paths: Vec<_> = moves.keys().map(|from| regex::escape(from)).collect();
        paths.sort();
        // Not where it is only a part of another path. A compiler's `-I` has no space after it.
        let pattern =
            format!(r"(?:^|[^[:word:]./\\-]|-[IL]|://)({})(?:$|[^[:word:].-])", paths.join("|"));
        Ok(Self { pattern: Regex::new(&pattern)?, moves })
    }

    /// Binary data is left alone, since it would not survive a change of length.
    pub fn apply_to_file<'a>(&self, path: &Path, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        let decoded = Encoding::decode(bytes).filter(|(_, text)| !text.contains('\0'));
        let Some((encoding, text)) = decoded else { return bytes.into() };
        // Python passes over the backslash in "D:\Code", and refuses that in "C:\Users". Only the
        // Command Prompt needs them.
        let has_backslashes = !cfg!(windows) || is_batch_file(path);
        let spell = |to: &str| {
            encoding.fitting(if has_backslashes { to.into() } else { to.replace('\\', "/") })
        };
        match self.apply(&text, spell) {
            Cow::Borrowed(_) => bytes.into(),
            Cow::Owned(text) => encoding.encode(&text).into(),
        }
    }

    pub fn apply_to_word(&self, word: &OsStr) -> OsString {
        word.to_str().map_or(word.into(), |text| (*self.apply(text, str::to_owned)).into())
    }

    fn apply<'a>(&self, text: &'a str, spell: impl Fn(&str) -> String) -> Cow<'a, str> {
        if !self.moves.keys().any(|path| text.contains(path)) {
            return text.into();
        }
        // The character after one path can be the character before the next, so it is searched again.
        let (mut moved, mut done) = (String::new(), 0);
        while let Some(path) = self.pattern.captures_at(text, done).and_then(|found| found.get(1)) {
            moved += &text[done..path.start()];
            moved += &spell(&self.moves[path.as_str()]);
            done = path.end();
        }
        if done == 0 { text.into() } else { (moved + &text[done..]).into() }
    }

    /// For a compiled program, in which nothing may move: each path becomes the one that `relative`
    /// gives for it, made as long as before with more separators.
    pub fn apply_in_place(&self, bytes: &mut [u8], relative: impl Fn(&Path) -> PathBuf) {
        for from in self.moves.keys() {
            let to = Path::new(".").join(relative(Path::new(from)));
            let rest = &to.as_os_str().as_encoded_bytes()[1..];
            let Some(padding) = from.len().checked_sub(1 + rest.len()).filter(|_| to.is_relative())
            else {
                continue;
            };
            let to = [b".", &*b"/".repeat(padding), rest].concat();
            let is_whole =
                |&at: &usize| matches!(bytes.get(at + from.len()), Some(b'/' | b'\\' | 0));
            for at in Vec::from_iter(memchr::memmem::find_iter(bytes, from).filter(is_whole)) {
                bytes[at..at + from.len()].copy_from_slice(&to);
            }
        }
    }
}

/// As it is, and as source code spells a Windows path.
pub fn spellings(path: &Path) -> [String; 4] {
    let path = path.to_string_lossy();
    [r"\", r"\\", "/", "//"].map(|separator| path.replace('\\', separator))
}
