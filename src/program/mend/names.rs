//! The edits that put one variable in the place of another.

use super::edits::Candidate;
use super::script::{Script, regex};
use regex::{Match, Regex};
use std::collections::HashSet;
use std::sync::LazyLock;

/// A name is replaced by so many of the nearest others.
const NEAREST_NAMES: usize = 8;
/// They stand before a name that is set, and are none themselves.
const KEYWORDS: &str = "if elif while for in and or return let const var my self";

/// A variable, or a number that could stand for one.
struct Use<'a> {
    line: usize,
    word: Match<'a>,
    /// The line that opens the outermost function around it.
    function: Option<usize>,
}

/// All the nearest names are tried before any second nearest.
pub fn candidates(script: &Script, code: &[String]) -> Vec<Candidate> {
    let (variables, opens_a_function) = (variables(code), regex(r"\b(def|function|sub)\b"));
    let mut uses = Vec::new();
    for (line, text) in code.iter().enumerate() {
        let around = [line].into_iter().chain(script.headers_above(line));
        let function = around.rev().find(|&it| opens_a_function.is_match(&code[it]));
        for word in words(text) {
            if variables.contains(word.as_str()) || word.as_str().parse().is_ok_and(|it: u8| it > 5)
            {
                uses.push(Use { line, word, function });
            }
        }
    }
    let mut ranked = Vec::new();
    // A function's own line only names its parameters.
    for this in uses.iter().filter(|it| it.function != Some(it.line)) {
        let is_in_scope =
            |other: &&Use| other.function.is_none() || other.function == this.function;
        let mut others: Vec<&Use> = uses.iter().filter(is_in_scope).collect();
        // A name that is set further down is seldom meant.
        others.sort_by_key(|it| {
            it.line.abs_diff(this.line) * if it.line > this.line { 3 } else { 1 }
        });
        let mut seen = HashSet::from([this.word.as_str()]);
        let names = others.iter().map(|other| other.word.as_str());
        let names = names.filter(|name| variables.contains(name) && seen.insert(name));
        for (rank, name) in names.take(NEAREST_NAMES).enumerate() {
            let mut new = script.lines[this.line].clone();
            new.replace_range(this.word.range(), name);
            ranked.push((rank, vec![(this.line, new)]));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The names that are assigned, that a loop sets, or that are parameters.
fn variables(code: &[String]) -> HashSet<&str> {
    let binding = regex(
        r"([\w$, ]+?) ?[-+]?=[^=]|\bfor ([\w, ()]+?) (?:in|of) |\b(?:def|function) ?\w*\(([^)]*)\)|\(([\w, ]+)\) =>",
    );
    let mut variables = HashSet::new();
    for found in code.iter().flat_map(|line| binding.captures_iter(line)) {
        let bound = found.iter().skip(1).flatten().flat_map(|names| words(names.as_str()));
        variables.extend(bound.map(|word| word.as_str()));
    }
    variables.retain(|name| KEYWORDS.split(' ').all(|keyword| keyword != *name));
    variables
}

/// Without attributes and the names of calls.
fn words(text: &str) -> impl Iterator<Item = Match<'_>> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"\.?\$?\b\w+\(?"));
    WORD.find_iter(text).filter(|word| !word.as_str().contains(['.', '(']))
}
