//! The edits that put one of the program's own names in the place of another.

use super::edits::Candidate;
use super::script::{Script, regex};
use regex::Regex;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// A name is replaced by so many of the nearest others.
const NEAREST_NAMES: usize = 8;
/// They stand before a name that is set, and are none themselves.
const KEYWORDS: &str = "if elif while for in and or return let const var my self this";

/// A name is replaced by one of its own kind, unless it is misspelt.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Variable,
    Function,
    Field,
    /// As in `cell["x"]`.
    Key,
}

/// A name, or a number that could stand for a variable.
struct Use<'a> {
    line: usize,
    place: Range<usize>,
    word: &'a str,
    kind: Kind,
    /// The line that opens the outermost function around it.
    function: Option<usize>,
}

/// All the nearest names are tried before any second nearest. On the line of a crash, a name may
/// also be one that the program never defines.
pub fn candidates(script: &Script, code: &[String], crash: Option<usize>) -> Vec<Candidate> {
    let (defined, uses) = (defined(code), uses(script, code));
    let is_own = |it: &Use| it.kind == Kind::Key || defined.contains(it.word);
    let (writes, mut ranked) = (script.may_write_files(), Vec::new());
    for this in &uses {
        let is_a_number = this.word.parse().is_ok_and(|it: u8| it > 5);
        // A function's own line only names its parameters.
        if this.function == Some(this.line)
            || !(is_own(this) || is_a_number || crash == Some(this.line))
        {
            continue;
        }
        // A call to another function could overwrite the file that this call only reads.
        // Away from the line of a crash, it could also just skip the code that crashes.
        if this.kind == Kind::Function && (writes || crash.is_some_and(|line| line != this.line)) {
            continue;
        }
        let is_in_scope = |it: &Use| {
            it.kind != Kind::Variable || it.function.is_none() || it.function == this.function
        };
        let is_misspelt = |it: &Use| !is_own(this) && are_spelt_alike(it.word, this.word);
        let mut others: Vec<&Use> = uses
            .iter()
            .filter(|it| is_own(it) && (it.kind == this.kind && is_in_scope(it) || is_misspelt(it)))
            .collect();
        // A name that is set further down is seldom meant.
        others.sort_by_key(|it| {
            (
                !is_misspelt(it),
                it.line.abs_diff(this.line) * if it.line > this.line { 3 } else { 1 },
            )
        });
        let mut seen = HashSet::from([this.word]);
        let names = others.iter().map(|other| other.word).filter(|name| seen.insert(name));
        for (rank, name) in names.take(NEAREST_NAMES).enumerate() {
            ranked.push((rank, renamed(script, &[this], name)));
            // A call that crashes may lack its last argument.
            if crash == Some(this.line) && code[this.line][this.place.end..].starts_with(')') {
                ranked.push((rank, renamed(script, &[this], &format!("{}, {name}", this.word))));
            }
            // Both sides of a comparison may read the wrong field.
            if matches!(this.kind, Kind::Field | Kind::Key) {
                let is_alike =
                    |it: &&Use| (it.line, it.word, it.kind) == (this.line, this.word, this.kind);
                ranked.push((
                    rank,
                    renamed(script, &Vec::from_iter(uses.iter().filter(is_alike)), name),
                ));
            }
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Whether three letters or more are the same, and half of all. They are counted from the two ends.
fn are_spelt_alike(one: &str, other: &str) -> bool {
    let start = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let end = one.bytes().rev().zip(other.bytes().rev()).take_while(|(a, b)| a == b).count();
    let same = (start + end).min(one.len()).min(other.len());
    same > 2 && 2 * same >= one.len().max(other.len())
}

/// A variable that hides a function of the same name gets another name.
pub fn unshadowed(script: &Script, code: &[String]) -> Vec<Candidate> {
    let (defined, uses) = (defined(code), uses(script, code));
    let mut candidates = Vec::new();
    for call in uses.iter().filter(|it| it.kind == Kind::Function && defined.contains(it.word)) {
        let hiding = uses.iter().filter(|it| it.kind == Kind::Variable && it.word == call.word);
        candidates.push(renamed(script, &Vec::from_iter(hiding), &format!("my_{}", call.word)));
    }
    candidates.retain(|candidate| !candidate.is_empty());
    candidates
}

/// A Python loop that overwrites a variable from above gets a variable of its own.
pub fn kept_from_a_loop(script: &Script, code: &[String]) -> Vec<Candidate> {
    let uses = uses(script, code);
    let mut candidates = Vec::new();
    for this in uses.iter().filter(|it| code[it.line][..it.place.start].trim() == "for") {
        let is_alike = |it: &&Use| (it.word, it.kind) == (this.word, Kind::Variable);
        let mut above = uses.iter().filter(is_alike).filter(|it| it.line < this.line);
        if above.any(|it| it.function == this.function) {
            let body = script.body(this.line);
            let mut own = vec![this];
            own.extend(uses.iter().filter(is_alike).filter(|it| body.contains(&it.line)));
            candidates.push(renamed(script, &own, &format!("other_{}", this.word)));
        }
    }
    candidates
}

/// The uses are in the order of the file.
fn renamed(script: &Script, uses: &[&Use], name: &str) -> Candidate {
    let mut candidate = Vec::new();
    for uses in uses.chunk_by(|one, other| one.line == other.line) {
        let mut line = script.lines[uses[0].line].clone();
        for this in uses.iter().rev() {
            line.replace_range(this.place.clone(), name);
        }
        candidate.push((uses[0].line, line));
    }
    candidate
}

fn uses<'a>(script: &'a Script, code: &[String]) -> Vec<Use<'a>> {
    let (opens_a_function, key) = (regex(r"\b(def|function|sub)\b"), regex(r#"\[["'](\w+)["']\]"#));
    let mut uses = Vec::new();
    for (line, text) in code.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let around = [line].into_iter().chain(script.headers_above(line));
        let function = around.rev().find(|&it| opens_a_function.is_match(&code[it]));
        let keys = key.captures_iter(&script.lines[line]).filter_map(|found| found.get(1));
        let keys = keys.map(|key| (key.range(), Kind::Key));
        for (place, kind) in words(text).chain(keys) {
            let word = &script.lines[line][place.clone()];
            uses.push(Use { line, place, word, kind, function });
        }
    }
    uses
}

/// The names that are assigned, that a loop sets, or that a function or its parameters have.
fn defined(code: &[String]) -> HashSet<&str> {
    let binding = regex(
        r"([\w$, ]+?) ?[-+]?=[^=]|\bfor ([\w, ()]+?) (?:in|of) |\b(?:def|function)( ?\w*\([^)]*)\)|\(([\w, ]+)\) =>|[{,] *(\w+): ",
    );
    let mut defined = HashSet::new();
    for found in code.iter().flat_map(|line| binding.captures_iter(line)) {
        for names in found.iter().skip(1).flatten().map(|names| names.as_str()) {
            defined.extend(words(names).map(|(place, _)| &names[place]));
        }
    }
    defined.retain(|name| KEYWORDS.split(' ').all(|keyword| keyword != *name));
    defined
}

fn words(text: &str) -> impl Iterator<Item = (Range<usize>, Kind)> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"\$?\b\w+"));
    WORD.find_iter(text).map(|word| {
        let kind = if text[word.end()..].starts_with('(') {
            Kind::Function
        } else if text[..word.start()].ends_with('.') {
            Kind::Field
        } else {
            Kind::Variable
        };
        (word.range(), kind)
    })
}
