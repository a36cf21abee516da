//! Every `console` example in the README and the docs is run. A line of `...` skips lines.

use crate::{Folder, PROJECT};
use std::path::Path;

#[test]
fn the_console_examples_are_true() {
    let docs =
        Path::new(PROJECT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut commands = 0;
    for page in pages.chain([Path::new(PROJECT).join("README.md")]) {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), Folder::new());
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let printed = folder.sh(&format!("exec 2>&1; {command}")).stdout;
            snapbox::assert_data_eq!(printed.trim_end(), expected.trim_end());
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} examples were found");
}
