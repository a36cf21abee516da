//! Every `console` example in the README and the docs is run. A line of `...` skips lines.

use crate::{Folder, PROJECT};
use std::path::Path;

#[test]
fn the_console_examples_are_true() {
    let docs =
        Path::new(PROJECT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let has_python = which::which("python3").is_ok();
    let mut commands = 0;
    for page in pages.chain([Path::new(PROJECT).join("README.md")]) {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), Folder::new());
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        // Only Rust is needed to pass the tests.
        let can_run = |block: &&str| {
            has_python || !block.contains("check --suggest") && !block.contains("check day4.py")
        };
        for example in blocks.filter(can_run).flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let printed = folder.sh(&format!("exec 2>&1; {command}")).stdout;
            // Whether a check takes long enough to say so depends on the machine.
            let lines =
                printed.split_inclusive('\n').filter(|line| !line.starts_with("note: still"));
            let printed = String::from_iter(lines);
            snapbox::assert_data_eq!(printed.trim_end(), expected.trim_end());
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} examples were found");
}
