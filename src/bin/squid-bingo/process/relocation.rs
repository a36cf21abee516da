//! Points absolute paths into the copy, wherever they are written: in a source file, a build's
//! settings, an argument or a variable.

use regex::bytes::{Captures, Regex};
use squid_bingo::program::Encoding;
use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub struct Relocation {
    pattern: Regex,
    moves: HashMap<Vec<u8>, String>,
}

impl Relocation {
    /// Each pair is a path and its place in the copy.
    pub fn new(moves: impl Iterator<Item = (PathBuf, PathBuf)>) -> anyhow::Result<Self> {
        let mut moves: Vec<_> =
            moves.flat_map(|(from, to)| spellings(&from).into_iter().zip(spellings(&to))).collect();
        moves.sort();
        let paths: Vec<_> = moves.iter().map(|(from, _)| regex::escape(from)).collect();
        // Not where it is only a part of another path. A compiler's `-I` has no space after it.
        let pattern =
            format!(r"((?-u:^|[^\w./\\-]|-[IL]|://))({})((?-u:$|[^\w.-]))", paths.join("|"));
        let moves = moves.into_iter().map(|(from, to)| (from.into_bytes(), to)).collect();
        Ok(Self { pattern: Regex::new(&pattern)?, moves })
    }

    /// Binary data is left alone, since it would not survive a change of length.
    pub fn apply<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        if bytes.contains(&0) {
            let wide = Encoding::decode(bytes).filter(|(_, text)| !text.contains('\0'));
            return wide.map_or(bytes.into(), |(encoding, text)| {
                encoding.encode(&String::from_utf8_lossy(&self.apply(text.as_bytes()))).into()
            });
        }
        if !self.moves.keys().any(|path| memchr::memmem::find(bytes, path).is_some()) {
            return bytes.into();
        }
        self.pattern.replace_all(bytes, |found: &Captures| {
            [&found[1], self.moves[&found[2]].as_bytes(), &found[3]].concat()
        })
    }

    /// For a compiled program, in which nothing may move: each path becomes the one that `relative`
    /// gives for it, made as long as before with more separators.
    pub fn apply_in_place(&self, bytes: &mut [u8], relative: impl Fn(&Path) -> PathBuf) {
        for from in self.moves.keys() {
            let to = Path::new(".").join(relative(Path::new(&*String::from_utf8_lossy(from))));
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

    pub fn apply_to_word(&self, word: &OsStr) -> OsString {
        let moved = word.to_str().map(|text| self.apply(text.as_bytes()));
        moved.map_or(word.into(), |bytes| String::from_utf8_lossy(&bytes).into_owned().into())
    }
}

/// As it is, and as source code spells a Windows path.
fn spellings(path: &Path) -> [String; 3] {
    let path = path.to_string_lossy();
    [r"\", r"\\", "/"].map(|separator| path.replace('\\', separator))
}
