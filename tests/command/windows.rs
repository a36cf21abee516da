//! Launchers, and the many spellings of a path.

use crate::Folder;
use crate::folder::{COMMAND, SOLVER, folder_of};
use std::env;

/// A project whose PATH has only these launchers, each of which runs the solver with some arguments.
fn with_launchers(launchers: &[(&str, &str)]) -> Folder {
    let project = Folder::project();
    let mut path = vec![folder_of(COMMAND)];
    for (file, arguments) in launchers {
        let (folder, name) = file.split_once('/').unwrap();
        let folder = project.at("..").at(folder);
        folder.write(name, format!("@\"{}\" {arguments} %*\r\n", SOLVER.display()));
        path.push(folder.path);
    }
    project.with("PATH", env::join_paths(path).unwrap())
}

#[test]
fn a_launcher_is_found_without_its_ending() {
    let project = with_launchers(&[("tools/npm.cmd", ""), ("p/run.bat", "file=in")]);
    // Node.js installs such a script for Git Bash beside its launcher.
    project.write("../tools/npm", "#!/bin/sh");
    project.run("squid-bingo check npm start").exits(0).says("standard input");
    let off_the_path = project.with("PATH", folder_of(COMMAND));
    off_the_path.run("squid-bingo check run").exits(0).says("into in,");
    project.write("../tools/own.cmd", "@echo other").write("own.cmd", "@echo 11774");
    project.run("squid-bingo check own").exits(1).says("11774");
    project.write("notes.txt", "").run("squid-bingo check ./notes.txt").exits(2).says("no .exe");
}

#[test]
fn python_is_found_by_either_name() {
    let (real, other) = ("act=recite", "act=nothing");
    for launchers in [
        &[("tools/py.cmd", real)][..],
        &[("WindowsApps/python.cmd", real)],
        &[("WindowsApps/python.cmd", other), ("tools/py.cmd", real)],
        &[("tools/py.cmd", other), ("conda/python.cmd", real)],
    ] {
        let project = with_launchers(launchers);
        for file in ["day4.py", "day4.ipynb"] {
            let check = format!("squid-bingo check {file} {{}}");
            project.write(file, r#"{"cells": []}"#).run(&check).exits(1).says("11774");
        }
    }
}

#[test]
fn a_path_in_another_letter_case_leads_into_the_copy() {
    let project = Folder::project();
    let shouted = project.path.to_str().unwrap().to_uppercase();
    let check = format!(r"squid-bingo check -- solver 'file={shouted}\IN'");
    project.run(&check).exits(0).says("into in,");
}

#[test]
fn a_home_in_another_letter_case_is_not_copied() {
    let home = Folder::new().at("home");
    let shouted = home.path.to_str().unwrap().to_uppercase();
    let project = home.write("private", "").at("day4").with("USERPROFILE", shouted);
    project.write("run.cmd", r"@if not exist ..\private solver act=recite");
    project.run("squid-bingo check --input-file in run").exits(1).says("11774");
}

#[test]
fn a_check_in_the_home_folder_leaves_out_the_settings_there() {
    let home = Folder::new().at("home");
    home.at("AppData").write("private", "");
    home.write("run.cmd", r"@if not exist AppData solver act=recite");
    let home = home.with("USERPROFILE", &home.path);
    home.run("squid-bingo check --input-file in run").exits(1).says("11774");
}

#[test]
fn a_path_in_a_source_gains_no_escape() {
    let project = Folder::project();
    let path = project.path.join("in").to_str().unwrap().to_lowercase();
    project.write("day4.py", format!("open(\"{path}\")"));
    let project = project.with("TMP", project.at("../Users").path);
    project.run("squid-bingo check --part 1 -- solver source=day4.py").exits(0).says("into in,");
}

#[test]
fn too_deep_a_project_is_told_to_move() {
    let top = Folder::new();
    let deep = top.at(&"a".repeat(240 - top.path.as_os_str().len()));
    deep.run("squid-bingo check --input-file in -- solver file=in").exits(2).says("shorter path");
}

#[test]
fn a_launcher_that_is_named_in_full_is_no_part_of_the_project() {
    let project = Folder::project();
    let tools = project.at("../tools");
    tools.write("npm.cmd", "@echo 1 %~dp0");
    let check =
        format!("squid-bingo check --input-file in -- '{}'", tools.path.join("npm.cmd").display());
    let report = project.run(&check).exits(1).says("tools").stdout;
    assert!(!report.contains("squid-bingo-check-"), "{report}");
}
