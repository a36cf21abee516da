//! The edits that are tried, the likeliest first. They go by text and indentation, with no parser,
//! so most of them only break the program. The runs sort that out.

use super::names;
use super::script::{Replacement, Script, regex};
use regex::Regex;
use std::collections::HashSet;

/// One edit to try: the lines that it replaces.
pub type Candidate = Vec<Replacement>;

/// A language ("" for all), a pattern, and what a match may become.
type Row = (&'static str, &'static str, &'static [&'static str]);

const TRIM: Row = ("py", r"\.read(_text)?\(\)", &["$0.strip()"]);

/// These mend the most programs, so they go before every other kind of edit.
#[rustfmt::skip]
const COMMON_EDITS: &[Row] = &[
    // Walk a copy of a list.
    ("py", r"\bin (enumerate\(.+\)):\s*$", &["in reversed(list($1)):"]),
    ("py", r"^(\s*for .+? in )(.+):", &["${1}list($2):"]),
    ("py", r"\bin (range\(len\(.+\)\)):", &["in reversed($1):"]),
    ("js", r"\bof ([\w.]+)\)", &["of [...$1])"]),
    ("js", r"([\w.]+)\.forEach\(", &["[...$1].forEach("]),
    ("js", r"\.splice\((\w+), ?1\)", &[".splice($1--, 1)"]),
    ("rb", r"\.each\b", &[".dup.each"]),
    // Trim the input, and split it at any run of spaces.
    TRIM,
    ("py", r#"\.split\(["'] ["']\)"#, &[".split()"]),
    ("py", r"\.split\([^)]", &[".strip()$0"]),
    ("js", r#"\.split\(["'] ["']\)"#, &[r".trim().split(/\s+/)"]),
    ("js", r"\.split\(", &[".trim()$0"]),
    ("rb", r"\.split\(", &[".strip$0"]),
    // Add a final blank line, or keep the last item.
    ("py", r"^(\s*for \w+ in )([^:]+|.+\]):", &[r#"$1[*$2, ""]:"#, r#"$1[*$2, "\n"]:"#]),
    ("js", r"\bof (.+)\) \{", &[r#"of [...$1, ""]) {"#]),
    ("py", r":-1\]", &[":]"]),
    // Go on with the loop if the first line is not full.
    ("py", r"^(\s+)return (.*\ball\(.+|.+ == .+)", &["${1}if $2:\n$1    return True"]),
    // Swap two indices.
    ("", r"\[(\w+)\]\[(\w+)\]", &["[$2][$1]"]),
    ("", r"([\[(])([a-z]\w*), ?([a-z]\w*)([\])])", &["$1$3, $2$4"]),
    // Make a new list each time.
    ("py", r"(\w+)\.clear\(\)", &["$1 = []"]),
    ("js", r"(\w+)\.length = 0", &["$1 = []"]),
    ("py", r"\[(\[[^\[\]]+\](?: ?\* ?\w+)?)\] ?\* ?(\w+)", &["[$1 for _ in range($2)]"]),
    ("js", r"(?:new )?Array\((\w+)\)\.fill\((\[.*\]|.+\))\)", &["Array.from({ length: $1 }, () => $2)"]),
];

#[rustfmt::skip]
const OTHER_EDITS: &[Row] = &[
    // Add or take away one.
    ("", r"\[-1\]", &["[0]"]),
    ("", r"([\w)\]]) ?[-+] ?1\b", &["$1"]),
    ("", r"\blen\([\w.]+\)|\.length\b", &["$0 - 1", "$0 + 1"]),
    ("py", r"(\[\d*:|range\()([a-z]\w*)([\])])", &["$1$2 + 1$3"]),
    ("js", r"(slice\(0, ?\w+)\)", &["$1 + 1)"]),
    // Change an operator or a keyword.
    ("py", r"^(\s*)if\b", &["${1}elif"]),
    ("py", r"\belif\b", &["if"]),
    ("js", r"\belse if\b", &["if"]),
    ("js", r"(for ?\(.+) in ", &["$1 of "]),
    ("", r"\bbreak\b", &["continue"]),
    ("", r"\bcontinue\b", &["break"]),
    ("", r"([^<])<([^=<])", &["$1<=$2", "$1>$2"]),
    ("", r"([^>=-])>([^=>])", &["$1>=$2", "$1<$2"]),
    ("", r"<=", &["<"]),
    ("", r">=", &[">"]),
    ("", r"!=", &["=="]),
    ("", r"===?", &[">=", "<=", "!="]),
    ("", r"\band\b", &["or"]),
    ("", r"\bor\b", &["and"]),
    ("", r"&&", &["||"]),
    ("", r"\|\|", &["&&"]),
    ("", r"\bany\b", &["all"]),
    ("", r"\ball\b", &["any"]),
    ("js", r"\.some\b", &[".every"]),
    ("js", r"\.every\b", &[".some"]),
    ("", r"\bmin\b", &["max"]),
    ("", r"\bmax\b", &["min"]),
    ("", r"\bnot ", &[""]),
    ("py", r"(\bif [\w.\[\]]+) in\b", &["$1 not in", "$1 =="]),
    ("py", r"\bif ", &["if not "]),
    ("js", r"!([\w(])", &["$1"]),
    ("js", r"\bif ?\((\w)", &["if (!$1"]),
    ("py", r"\bTrue\b", &["False"]),
    ("py", r"\bFalse\b", &["True"]),
    ("", r"\btrue\b", &["false"]),
    ("", r"\bfalse\b", &["true"]),
    ("", r"([\w)\]] ?)\+( ?[\w(])", &["$1*$2", "$1-$2"]),
    ("", r"([\w)\]] ?)-( ?[\w(])", &["$1+$2"]),
    ("py", r" / ", &[" // "]),
    ("", r"[-+*]=", &["=", "+="]),
    ("", r"^(\s{2,}[\w.]+) = ([\w.\[\]()]+;?)$", &["$1 += $2"]),
    // Compare numbers with numbers, and do not take 0 for false.
    ("py", r#"[\w.\[\]()]+\.split\(["'],["']\)"#, &["list(map(int, $0))"]),
    ("py", r"== ?([a-z][\w.\[\]]*)", &["== int($1)", "== str($1)"]),
    ("js", r#"\.split\(["'],["']\)"#, &["$0.map(Number)"]),
    ("js", r"\.map\(parseInt\)", &[".map(Number)"]),
    ("py", r"\bif ([\w.\[\]]+):", &["if $1 is not None:"]),
    ("py", r"\bnot ([\w.\[\]]+)", &["$1 is None"]),
    // Keep the space before a one-digit number.
    ("py", r"\.strip\(\)", &[".rstrip()"]),
    ("js", r"\.trim\(\)", &[".trimEnd()"]),
    // Check the columns too, and leave marks and repeats out of a sum.
    ("py", r"\bfor (\w+) in ([\w.]+)([:)\]])", &["for $1 in [*$2, *zip(*$2)]$3"]),
    ("py", r"\bsum\(([\w.\[\]]+)\)", &["sum(n for n in $1 if n > 0)", "sum(set($1))"]),
    ("py", r"(\bsum\((\w+) for .+ in \w+)\)", &["$1 if $2 > 0)"]),
    ("", r"\[([a-z]\w*)\]", &["[$1 - 1]", "[$1 + 1]"]),
];

pub fn candidates(script: &Script) -> Vec<Candidate> {
    let code = script.code();
    let mut candidates = from_table(script, &code, COMMON_EDITS);
    candidates.extend(stored_after_the_loop(script, &code));
    // Once the last board is read, its final newline often does harm. So both must be mended at once.
    if let Some(trim) = from_table(script, &code, &[TRIM]).first() {
        let others = candidates.iter().filter(|other| other.iter().all(|it| it.0 != trim[0].0));
        candidates.extend(Vec::from_iter(others.map(|other| [&trim[..], other].concat())));
    }
    candidates.extend(other_constants(script, &code));
    for index in (0..code.len()).filter(|&index| !code[index].is_empty()) {
        candidates.extend(moved_or_dropped(script, index));
    }
    candidates.extend(from_table(script, &code, OTHER_EDITS));
    candidates.extend(names::candidates(script, &code));

    let mut seen = HashSet::new();
    candidates.retain(|candidate| script.allows(candidate) && seen.insert(candidate.clone()));
    candidates
}

fn from_table(script: &Script, code: &[String], rows: &[Row]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (_, pattern, forms) in rows.iter().filter(|row| ["", script.language].contains(&row.0)) {
        let pattern = regex(pattern);
        for form in *forms {
            candidates.extend(replacing(script, code, &pattern, |found| {
                let mut new = String::new();
                found.expand(form, &mut new);
                Some(new)
            }));
        }
    }
    candidates
}

/// One candidate for each match in the code. A fault is often pasted, so there is one more for
/// each text that is matched several times, which replaces it everywhere.
fn replacing(
    script: &Script,
    code: &[String],
    pattern: &Regex,
    new_text: impl Fn(&regex::Captures) -> Option<String>,
) -> Vec<Candidate> {
    let (mut candidates, mut alike) = (Vec::new(), Vec::<(&str, Candidate)>::new());
    for (index, line) in script.lines.iter().enumerate() {
        if code[index].is_empty() {
            continue;
        }
        for found in pattern.captures_iter(line) {
            let whole = found.get_match();
            let is_code = code[index].as_bytes()[whole.start()] == line.as_bytes()[whole.start()];
            let Some(new) = new_text(&found).filter(|_| is_code) else { continue };
            let edited = format!("{}{new}{}", &line[..whole.start()], &line[whole.end()..]);
            candidates.push(vec![(index, edited.clone())]);
            match alike.iter_mut().find(|(text, _)| *text == whole.as_str()) {
                Some((_, all)) if all.iter().all(|it| it.0 != index) => all.push((index, edited)),
                Some(_) => {}
                None => alike.push((whole.as_str(), vec![(index, edited)])),
            }
        }
    }
    candidates.extend(alike.into_iter().map(|(_, all)| all));
    candidates
}

/// Each small constant becomes a size of the board that is near it, or its neighbours.
fn other_constants(script: &Script, code: &[String]) -> Vec<Candidate> {
    let changes: [fn(u32) -> Option<u32>; 4] = [
        |number| [5, 25].into_iter().find(|size| number.abs_diff(*size) <= size / 5),
        |number| number.checked_sub(1),
        |number| Some(number + 1),
        |number| (number < 20).then_some(0),
    ];
    // A step is left alone: a count that runs twice as fast can hide a fault, and mends none.
    let pattern = regex(r"[-+]= ?1\b|\b\d{1,3}\b");
    let mut candidates = Vec::new();
    for change in changes {
        candidates.extend(replacing(script, code, &pattern, |found| {
            Some(change(found[0].parse().ok()?)?.to_string())
        }));
    }
    candidates
}

/// A loop that reads boards stores one, and then starts a new one. The store is repeated after the
/// loop, for the file's last board.
fn stored_after_the_loop(script: &Script, code: &[String]) -> Vec<Candidate> {
    let (stores, resets) = (regex(r"(?:\.append\(|\.push\(| << )(.+)"), regex(r"^\s*(\w+) ?= "));
    let mut candidates = Vec::new();
    for index in 0..code.len() {
        let Some(stored) = stores.captures(&code[index]) else { continue };
        let mut next =
            script.statements_after(index).take(3).filter_map(|it| resets.captures(&code[it]));
        if !next.any(|reset| stored[1].contains(&reset[1])) {
            continue;
        }
        for header in script.headers_above(index).into_iter().skip(1) {
            let Some(end) = script.closer(header).or(script.body(header).pop()) else { continue };
            let (indent, store) = (script.indent(header), script.lines[index].trim_start());
            candidates.push(vec![(end, format!("{}\n{indent}{store}", script.lines[end]))]);
        }
    }
    candidates
}

/// This line is dropped, or it moves into or out of a block, or it changes places with the next.
fn moved_or_dropped(script: &Script, index: usize) -> Vec<Candidate> {
    let (indent, body) = (script.indent(index), script.body(index));
    let at = |index: usize, indent: &str| format!("{indent}{}", script.lines[index].trim_start());
    let dropped = |index| (index, String::new());
    if let Some(&first) = body.first() {
        // Either the whole block goes, or only its head, so that a loop's body runs once.
        let frame: Vec<_> = [index].into_iter().chain(script.closer(index)).map(dropped).collect();
        let inner = script.indent(first);
        let unwrapped = body.iter().map(|&it| (it, script.lines[it].replacen(inner, indent, 1)));
        return vec![
            frame.iter().cloned().chain(unwrapped).collect(),
            frame.iter().cloned().chain(body.iter().copied().map(dropped)).collect(),
        ];
    }
    let mut candidates = vec![vec![dropped(index)]];
    if let Some(next) = script.statements_after(index).next() {
        candidates.push(match script.body(next).first() {
            Some(&first) => {
                let inside = format!("{}\n{}", script.lines[next], at(index, script.indent(first)));
                vec![dropped(index), (next, inside)]
            }
            None => vec![(index, at(next, indent)), (next, at(index, script.indent(next)))],
        });
    }
    for header in script.headers_above(index).into_iter().take(2) {
        let (outer, head) = (script.indent(header), &script.lines[header]);
        candidates.push(vec![(header, format!("{}\n{head}", at(index, outer))), dropped(index)]);
        if script.language == "py" && script.body(header).last() == Some(&index) {
            candidates.push(vec![(index, at(index, outer))]);
        }
    }
    let previous = (0..index).rfind(|&it| script.statements_after(it).next() == Some(index));
    if let Some(previous) = previous.filter(|_| script.language == "py") {
        let deeper = [previous].into_iter().chain(script.headers_above(previous));
        let deeper = deeper.map(|it| script.indent(it)).filter(|it| it.len() > indent.len());
        candidates.extend(deeper.map(|deeper| vec![(index, at(index, deeper))]));
    }
    candidates
}
