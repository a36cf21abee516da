//! The edits that move, repeat, add or drop whole lines. They go by indentation.

use super::edits::Candidate;
use super::script::{Replacement, Script, regex};
use std::iter::zip;

/// An assignment is repeated in so many of the loops that follow it.
const NEAREST_LOOPS: usize = 4;

/// The search adds only these imports, because importing another module could run unknown code.
/// The last word of each import is the name that it supplies.
const IMPORTS: [&str; 12] = [
    "import copy",
    "import itertools",
    "import math",
    "import numpy as np",
    "import re",
    "import sys",
    "from collections import defaultdict",
    "from copy import deepcopy",
    "from functools import reduce",
    "from itertools import chain",
    "from pathlib import Path",
    "from typing import List",
];

/// A loop that reads boards stores one, and then starts a new one. The store is repeated after the
/// loop, for the file's last board.
pub fn stored_after_the_loop(script: &Script, code: &[String]) -> Vec<Candidate> {
    let (stores, resets) =
        (regex(r"(?:\.append\(|\.extend\(|\.push\(| << )(.+)"), regex(r"^\s*(\w+) ?= "));
    let mut candidates = Vec::new();
    for index in 0..code.len() {
        let Some(stored) = stores.captures(&code[index]) else { continue };
        let mut next =
            script.statements_after(index).take(3).filter_map(|it| resets.captures(&code[it]));
        if !next.any(|reset| stored[1].contains(&reset[1])) {
            continue;
        }
        for header in script.headers_above(index).into_iter().skip(1) {
            let store = format!("{}{}", script.indent(header), script.lines[index].trim_start());
            candidates.push(vec![followed_by(script, script.end(header), &store)]);
        }
    }
    candidates
}

/// All the objects of a Python class share a list that is made in the class's body. Each such list
/// is made again in `__init__`.
pub fn made_for_each_object(script: &Script, code: &[String]) -> Vec<Candidate> {
    let makes_a_list = regex(r"^\s+\w+ ?= ?(?:[\[{]|\w+\()");
    let mut candidates = Vec::new();
    for init in (0..code.len()).filter(|&index| code[index].contains("def __init__")) {
        let (Some(&class), Some(&first)) =
            (script.headers_above(init).first(), script.body(init).first())
        else {
            continue;
        };
        let mut lines = Vec::new();
        for index in script.body(class) {
            if script.indent(index) == script.indent(init) && makes_a_list.is_match(&code[index]) {
                lines.push(format!("{}self.{}", script.indent(first), script.lines[index].trim()));
            }
        }
        if !lines.is_empty() {
            candidates.push(vec![followed_by(script, init, &lines.join("\n"))]);
        }
    }
    candidates
}

/// A count, a flag or a list gets its first value again, at the start of a later loop or just before it.
pub fn reset_again(script: &Script, code: &[String]) -> Vec<Candidate> {
    let sets =
        regex(r"^\s*(?:let |var )?(([\w.$]+) ?= ?(?:-?\w+|\[[^()]*\].*|\{\}|set\(\));?)\s*$");
    let mut candidates = Vec::new();
    for index in 0..code.len() {
        let Some(found) = sets.captures(&code[index]) else { continue };
        let reset = &script.lines[index][found.get(1).expect("it is not optional").range()];
        let uses_it = |header: &usize| {
            script.is_loop(*header)
                && script.body(*header).iter().any(|&it| code[it].contains(&found[2]))
        };
        let loops = script.statements_after(index).filter(uses_it).take(NEAREST_LOOPS);
        // The innermost goes first, since a reset further out can hide the fault and not mend it.
        for header in Vec::from_iter(loops).into_iter().rev() {
            let (outer, inner) = (script.indent(header), script.indent(script.body(header)[0]));
            candidates.push(vec![followed_by(script, header, &format!("{inner}{reset}"))]);
            if script.statements_after(index).next() != Some(header) {
                candidates
                    .push(vec![(header, format!("{outer}{reset}\n{}", script.lines[header]))]);
            }
        }
    }
    candidates
}

/// Part 1 may use up what was read for both parts. So a call whose result was stored is made again,
/// before each later statement of its block that uses the result.
pub fn read_again(script: &Script, code: &[String]) -> Vec<Candidate> {
    let stores = regex(r"^\s*(?:let |var )?((?:\w+, ?)*(\w+) ?= ?\w+\(.*\);?)\s*$");
    let mut candidates = Vec::new();
    for index in 0..code.len() {
        let Some(found) = stores.captures(&code[index]) else { continue };
        let call = &script.lines[index][found.get(1).expect("it is not optional").range()];
        let indent = script.indent(index);
        let block =
            script.statements_after(index).take_while(|&it| script.indent(it).starts_with(indent));
        let users = block.filter(|&it| script.indent(it) == indent && code[it].contains(&found[2]));
        // Nothing has changed the result before its first use.
        for user in users.skip(1) {
            candidates.push(vec![(user, format!("{indent}{call}\n{}", script.lines[user]))]);
        }
    }
    candidates
}

/// Adds a first line to a Python function. That line is `global x` if the function assigns to `x`,
/// or `x.clear()` if the function adds items to `x`.
pub fn first_in_a_function(script: &Script, code: &[String]) -> Vec<Candidate> {
    let changes = regex(r"^\s+(\w+)(?: ?[-+]?= |(\.append|\.add)\()");
    let mut candidates = Vec::new();
    for def in (0..code.len()).filter(|&index| code[index].trim_start().starts_with("def ")) {
        let body = script.body(def);
        for found in body.iter().filter_map(|&index| changes.captures(&code[index])) {
            let (indent, name) = (script.indent(body[0]), &found[1]);
            let first = match found.get(2) {
                Some(_) => format!("{indent}{name}.clear()"),
                None => format!("{indent}global {name}"),
            };
            candidates.push(vec![followed_by(script, def, &first)]);
        }
    }
    candidates
}

/// This line adds to a list or a count that may not exist yet. That variable gets a first value just
/// before the line, or before one of the blocks around it.
pub fn given_a_first_value(script: &Script, index: usize) -> Vec<Candidate> {
    let adds = regex(r"^\s*(\w+)(?:\.append\(|\.push\(|\[.+\] ?= | ?\+=)");
    let Some(found) = adds.captures(&script.lines[index]) else { return Vec::new() };
    let keyword = if script.language == "js" { "let " } else { "" };
    let mut candidates = Vec::new();
    for place in script.headers_above(index).into_iter().rev().chain([index]) {
        let (indent, line) = (script.indent(place), &script.lines[place]);
        for value in ["[]", "0", "{}"] {
            let new = format!("{indent}{keyword}{} = {value}\n{line}", &found[1]);
            candidates.push(vec![(place, new)]);
        }
    }
    candidates
}

/// If this line of Python uses a name from `IMPORTS`, that import goes before the file's first statement.
pub fn given_an_import(script: &Script, code: &[String], index: usize) -> Vec<Candidate> {
    let first = code.iter().position(|line| !line.is_empty());
    let Some(first) = first.filter(|_| script.language == "py") else { return Vec::new() };
    let words = Vec::from_iter(regex(r"\w+").find_iter(&code[index]).map(|word| word.as_str()));
    IMPORTS
        .iter()
        .filter(|import| import.rsplit(' ').next().is_some_and(|name| words.contains(&name)))
        .map(|import| vec![(first, format!("{import}\n{}", script.lines[first]))])
        .collect()
}

/// A loop stops at the end of an `if` in it.
pub fn stopped_by_an_if(script: &Script, code: &[String]) -> Vec<Candidate> {
    let asks = regex(r"^\W*(?:if|elif|else)\b");
    let mut candidates = Vec::new();
    for index in (0..code.len()).filter(|&index| asks.is_match(&code[index])) {
        let body = script.body(index);
        if let Some(&last) = body.last()
            && !script.loops_above(index).is_empty()
        {
            let stop = format!("{}break", script.indent(body[0]));
            candidates.push(vec![followed_by(script, last, &stop)]);
        }
    }
    candidates
}

/// A loop stops once a flag that it sets is true.
pub fn stopped_by_a_flag(script: &Script, code: &[String]) -> Vec<Candidate> {
    let sets = regex(r"^\s*(\w+) ?= ?(?:True|true|.+\))");
    let mut candidates = Vec::new();
    for (index, line) in code.iter().enumerate() {
        let Some(flag) = sets.captures(line) else { continue };
        for header in script.loops_above(index) {
            let (flag, body) = (&flag[1], script.body(header));
            let indent = script.indent(body[0]);
            let stop = match script.language {
                "py" => format!("{indent}if {flag}:\n{indent}    break"),
                _ => format!("{indent}if ({flag}) break;"),
            };
            candidates.push(vec![followed_by(script, body[body.len() - 1], &stop)]);
        }
    }
    candidates
}

/// The statement that starts on this line is dropped, or it moves into or out of a block, or it
/// changes places with the next.
pub fn moved_or_dropped(script: &Script, index: usize) -> Vec<Candidate> {
    // A whole definition stays where it is, because moving it can hide a fault inside it.
    if ["def ", "class ", "function "].iter().any(|it| script.lines[index].trim().starts_with(it)) {
        return Vec::new();
    }
    let (indent, body) = (script.indent(index), script.body(index));
    let dropped = |index| (index, String::new());
    let own: Vec<usize> =
        [index].into_iter().chain(body.clone()).chain(script.closer(index)).collect();
    let all_dropped: Candidate = own.iter().copied().map(dropped).collect();
    let shifted = |to: &str| -> Candidate {
        own.iter().map(|&it| (it, script.lines[it].replacen(indent, to, 1))).collect()
    };
    let text = |to: &str| Vec::from_iter(shifted(to).into_iter().map(|(_, line)| line)).join("\n");
    let moved = |place: Replacement| [&all_dropped[..], &[place]].concat();

    let mut candidates = vec![all_dropped.clone()];
    if let Some(&first) = body.first() {
        // Only the head goes, so that a loop's body runs once.
        let frame = [index].into_iter().chain(script.closer(index)).map(dropped);
        let inner = script.indent(first);
        let unwrapped = body.iter().map(|&it| (it, script.lines[it].replacen(inner, indent, 1)));
        candidates.push(frame.chain(unwrapped).collect());
    }
    let next = script.statements_after(script.end(index)).next();
    if let Some(next) = next.filter(|&next| script.indent(next) == indent) {
        candidates.push(moved(followed_by(script, script.end(next), &text(indent))));
        if let Some(&first) = script.body(next).first() {
            candidates.push(moved(followed_by(script, next, &text(script.indent(first)))));
        }
    }
    for header in script.headers_above(index).into_iter().take(2) {
        let outer = script.indent(header);
        candidates.push(moved((header, format!("{}\n{}", text(outer), script.lines[header]))));
        candidates.push(match script.end(header) == script.end(index) {
            true => shifted(outer),
            false => moved(followed_by(script, script.end(header), &text(outer))),
        });
    }
    let previous = (0..index).rfind(|&it| script.statements_after(it).next() == Some(index));
    if let Some(previous) = previous.filter(|_| script.language == "py") {
        let deeper = [previous].into_iter().chain(script.headers_above(previous));
        let deeper = deeper.map(|it| script.indent(it)).filter(|it| it.len() > indent.len());
        candidates.extend(deeper.map(shifted));
    }
    candidates
}

/// People paste the test for rows to test the columns, with its fault. So each move is also made
/// on a statement and on its next copy at once.
pub fn moved_with_its_copy(script: &Script, index: usize) -> Vec<Candidate> {
    let is_a_copy = |&it: &usize| script.lines[it].trim_end() == script.lines[index].trim_end();
    let Some(copy) = script.statements_after(script.end(index)).find(is_a_copy) else {
        return Vec::new();
    };
    let mut candidates = Vec::new();
    for (one, other) in zip(moved_or_dropped(script, index), moved_or_dropped(script, copy)) {
        if one.iter().all(|(line, _)| other.iter().all(|it| it.0 != *line)) {
            candidates.push([one, other].concat());
        }
    }
    candidates
}

fn followed_by(script: &Script, index: usize, lines: &str) -> Replacement {
    (index, format!("{}\n{lines}", script.lines[index]))
}
