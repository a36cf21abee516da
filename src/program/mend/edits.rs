//! The edits that are tried, the likeliest first. They go by text and indentation, with no parser,
//! so most of them only break the program. The runs sort that out.

use super::script::{Replacement, Script, regex};
use super::{moves, names, syntax};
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
    // Walk a copy of a list, or walk it backwards.
    ("py", r"\bin (enumerate\(.+\)):\s*$", &["in reversed(list($1)):"]),
    ("py", r"^(\s*for .+? in )(.+):", &["${1}list($2):", "${1}reversed($2):"]),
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
    ("js", r#"\.replace(\(["'])"#, &[".replaceAll$1"]),
    ("rb", r"\.split\(", &[".strip$0"]),
    ("js", r#"\.split\(["'](?:\\r\\n)+["']\)"#, &[r".split(/\r?\n/)", r".split(/\r?\n\r?\n/)"]),
    // Add a final blank line, or keep the last item.
    ("py", r"^(\s*for \w+ in )([^:]+|.+\]):", &[r#"$1[*$2, ""]:"#, r#"$1[*$2, "\n"]:"#]),
    ("js", r"\bof (.+)\) \{", &[r#"of [...$1, ""]) {"#]),
    ("py", r":-1\]", &[":]"]),
    // Go on with the loop if the first line is not full.
    ("py", r"^(\s+)return (.*\ball\(.+|.+ == .+)", &["${1}if $2:\n$1    return True"]),
    // Swap two indices.
    ("", r"\[(\w+)\]\[(\w+)\]", &["[$2][$1]"]),
    ("", r"(\[\w+\])\[(\w+)\]\[(\w+)\]", &["$1[$3][$2]"]),
    ("", r"([\[(])([a-z]\w*), ?([a-z]\w*)([\])])", &["$1$3, $2$4"]),
    // Make a new list each time.
    ("py", r"(\w+)\.clear\(\)", &["$1 = []"]),
    ("py", r"^(\s*)def .*\b(\w+) ?= ?(?:\[\]|\{\}|set\(\)).*:\s*$", &["$0\n$1    $2 = $2.copy()"]),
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
    ("js", r"(\.splice\(\w+)\)", &["$1, 1)"]),
    // Take from the other end of a list.
    ("py", r"\.pop\(\)", &[".pop(0)"]),
    ("js", r"\.pop\(\)", &[".shift()"]),
    ("js", r"\.shift\(\)", &[".pop()"]),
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
    ("", r"[-+*]=|=\+", &["=", "+="]),
    ("", r"^(\s{2,}[\w.]+) = ([\w.\[\]()]+;?)$", &["$1 += $2"]),
    // Compare numbers with numbers, and do not take 0 for false.
    ("py", r#"[\w.\[\]()]+\.split\(["'],["']\)"#, &["list(map(int, $0))"]),
    ("py", r"== ?([a-z][\w.\[\]]*)", &["== int($1)", "== str($1)"]),
    ("py", r"(\.append\(|\.add\(|\bif |\] = )([a-z][\w.\[\]]*)(\)| in | not in |$)", &["${1}int($2)$3", "${1}str($2)$3"]),
    ("py", r"(\+= ?|\* ?)([a-z][\w.\[\]]*)(\)*)$", &["${1}int($2)$3"]),
    ("py", r"\.readline\(\)", &["$0.strip()"]),
    ("py", r"^(\s*for \w+ in \w+):", &["$1.split():"]),
    ("py", r"\b((?:if|return|and|or) (?:not )?[\w.\[\]()]+ (?:not )?in [\w.\[\]]+)", &["$1.split()", r#"$1.split(",")"#]),
    ("js", r#"\.split\(["'],["']\)"#, &["$0.map(Number)"]),
    ("js", r"===", &["=="]),
    ("js", r"\+(=?) ([a-z][\w.\[\]]*)", &["+$1 Number($2)"]),
    ("js", r"\.map\(parseInt\)", &[".map(Number)"]),
    ("js", r"\.sort\(\)", &[".sort((a, b) => a - b)"]),
    ("py", r"= (map\(.+\))\s*$", &["= list($1)"]),
    ("py", r"\bif ([\w.\[\]]+):", &["if $1 is not None:", "if $1 is not False:"]),
    ("py", r"\bnot ([\w.\[\]]+)", &["$1 is None"]),
    ("js", r"\bif ?\(([\w.\[\]]+)\)", &["if ($1 != null)"]),
    // Use the right kind of collection, and use it the right way round.
    ("py", r"\{([^:]+ for .+)\}", &["[$1]"]),
    ("py", r"\bset(\([^)])", &["list$1"]),
    ("py", r"\.append\(", &[".extend("]),
    ("py", r"\.extend\(", &[".append("]),
    ("py", r"(\.zeros\w*\(.+)\)", &["$1, dtype=bool)"]),
    ("py", r"^(\s*[\w.]+)\[(.+)\] = \[(.+)\]$", &["$1.setdefault($2, []).append($3)"]),
    ("py", r"([\w.]+)\.(difference|issubset|issuperset)\(([\w.]+)\)", &["set($3).$2($1)"]),
    ("py", r"(set\([\w.]+\)|[a-z][\w.]*) - (set\([\w.]+\)|[a-z][\w.]*)", &["$2 - $1"]),
    ("js", r"([\w.\[\]]+) in ([\w.]+)", &["$2.includes($1)"]),
    // Join two lists, such as the rows and the columns, where only one was taken.
    ("py", r"\b(?:min|max|zip)\((\w+), ?(\w+)\)", &["$1 + $2"]),
    ("py", r"(\bfor \w+ in [\w.]+) (?:and|or) ([\w.]+)", &["$1 + $2"]),
    // Keep a board as it is now.
    ("py", r"(= |\.append\(|, )([a-z][\w.\[\]]*)(\)*)$", &["$1$2.copy()$3", "$1[row[:] for row in $2]$3"]),
    ("py", r"([\w.\[\]]+)\.copy\(\)", &["[row[:] for row in $1]"]),
    ("js", r"(= |\.push\()([a-z][\w.\[\]]*)(\)?;?)$", &["${1}structuredClone($2)$3"]),
    // Use a result that is thrown away, and supply what is missing from a call.
    ("", r"^(\s*)([\w.\[\]]+)(\.(?:replace|strip|trim|filter|map|concat)\()", &["$1$2 = $2$3"]),
    ("", r"^(\s+)([\w.]+\(.*\);?)\s*$", &["${1}return $2"]),
    ("py", r"(\bif [\w.\[\]]+\.\w+):", &["$1():"]),
    ("js", r"(\.reduce\(.+)\)", &["$1, 0)"]),
    // Assign or compare, whichever was meant.
    ("", r"^(\s*[\w.\[\]]+) ===? ", &["$1 = "]),
    ("js", r"(\bif ?\([\w.\[\]]+) = ", &["$1 == "]),
    ("py", r" is ", &[" == "]),
    ("js", r"\.includes\(([\w.\[\]]+)\)", &[" == $1"]),
    // Give a loop a counter of its own.
    ("js", r"\bfor ?\((?:var )?(\w+ ?=|\w+ of )", &["for (let $1"]),
    // Print a result, as a notebook does by itself.
    ("py", r"^[\w.]+(?:, [\w.]+)*(?:\(.*\))?\s*$", &["print($0)"]),
    // Move a bracket.
    ("py", r"\((\w+)\)((?:\[\w+\])+)", &["($1$2)"]),
    ("py", r"([\w.]+)\[\d*:\d*\]\[(\w+)\]", &["[row[$2] for row in $1]"]),
    ("", r"([\w.\[\]]+ ?[-+] ?[\w.\[\]]+)( ?\* ?\w)", &["($1)$2"]),
    // Keep the space before a one-digit number.
    ("py", r"\.strip\(\)", &[".rstrip()"]),
    ("js", r"\.trim\(\)", &[".trimEnd()"]),
    // Check the columns too, and leave marks and repeats out of a sum.
    ("py", r"\bfor (\w+) in ([\w.]+)([:)\]])", &["for $1 in [*$2, *zip(*$2)]$3"]),
    ("py", r"\bsum\(([\w.\[\]]+)\)", &["sum(n for n in $1 if n > 0)", "sum(set($1))"]),
    ("py", r"(\bsum\((\w+) for .+ in \w+)\)", &["$1 if $2 > 0)"]),
    ("", r"\[([a-z]\w*)\]", &["[$1 - 1]", "[$1 + 1]", "[5 * $1]"]),
];

/// `crash` is the index of the line that an error comes from.
pub fn candidates(script: &Script, crash: Option<usize>, is_of_syntax: bool) -> Vec<Candidate> {
    let mut candidates = match is_of_syntax {
        true => crash.map_or(Vec::new(), |index| syntax::candidates(script, index)),
        false => for_a_program_that_starts(script, crash),
    };
    let mut seen = HashSet::new();
    candidates.retain(|candidate| script.allows(candidate) && seen.insert(candidate.clone()));
    candidates
}

fn for_a_program_that_starts(script: &Script, crash: Option<usize>) -> Vec<Candidate> {
    let code = script.code();
    let mut candidates = from_table(script, &code, COMMON_EDITS);
    candidates.extend(moves::stored_after_the_loop(script, &code));
    // Once the last board is read, its final newline often does harm. So both must be mended at once.
    if let Some(trim) = from_table(script, &code, &[TRIM]).first() {
        let others = candidates.iter().filter(|other| other.iter().all(|it| it.0 != trim[0].0));
        candidates.extend(Vec::from_iter(others.map(|other| [&trim[..], other].concat())));
    }
    candidates.extend(crash.map_or(Vec::new(), |it| moves::given_an_import(script, &code, it)));
    candidates.extend(moves::made_for_each_object(script, &code));
    candidates.extend(names::kept_from_a_loop(script, &code));
    candidates.extend(moves::reset_again(script, &code));
    candidates.extend(moves::read_again(script, &code));
    candidates.extend(moves::stopped_by_an_if(script, &code));
    candidates.extend(moves::stopped_by_a_flag(script, &code));
    candidates.extend(other_constants(script, &code));
    candidates.extend(from_table(script, &code, OTHER_EDITS));
    candidates.extend(moves::first_in_a_function(script, &code));
    let lines = (0..code.len()).filter(|&index| !code[index].is_empty());
    candidates.extend(lines.clone().flat_map(|index| moves::moved_or_dropped(script, index)));
    candidates.extend(names::unshadowed(script, &code));
    candidates.extend(names::candidates(script, &code, crash));
    // This comes after the other names, because a first value would hide a misspelling.
    candidates.extend(crash.map_or(Vec::new(), |index| moves::given_a_first_value(script, index)));
    candidates.extend(lines.flat_map(|index| moves::moved_with_its_copy(script, index)));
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
