//! A source file that can be edited line by line, and what in it must be left alone.

use super::Edit;
use crate::program::{File, SourceLine};
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// A line with more numbers is a part of a pasted game.
const MOST_NUMBERS: usize = 12;

/// What deletes files, renames them or starts processes.
static HARMFUL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?x) \b(?: os | fs | File ) \. (?: remove | delete | rename | replace | exec | spawn )
        | \bFileUtils\. | \bshutil\. | \bsubprocess\. | child_process | \brenameSync
        | (?: \b(?: unlink | rmdir | rmtree | rm | system | [pP]open | fork | spawn | shell_exec | passthru | proc_open )
            | (?: ^ | [^.\w] ) (?: exec | rename ) ) (?:Sync)? (?: \s* \( | \s+ ["'$] )
        | \bfrom\ (?: subprocess | shutil ) | \bfrom\ os\ import .* (?: remove | \* ) | \bimport\ (?: subprocess | shutil )\ as"#,
    )
});

static WRITES: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"["'][wa]b?\+?["']|write_|writeFile|appendFile|\.save"#));

/// A path that is built from the home folder leads out of the program's copy.
static HOME: LazyLock<Regex> = LazyLock::new(|| regex(r"\.home\b|expanduser|homedir|\bHOME\b"));

/// A call that is not indented and has only fixed arguments. No edit elsewhere can change what it does.
static FIXED_CALL: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"^[\w.]+\((?:[\s,\[\]"']|\w+=True|\w+=False)*\);?\s*$"#));

/// A quoted path, the arguments of a call that takes one, or a line that stores one. No path starts
/// with `)`, as the code between two strings does in `strip(" ").split(" ")`.
static PATH: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?ix) ["'`] (?: [^"'`\s)] [^"'`\s]* )? (?: / | \.[a-z] ) [^"'`\s]* ["'`]
        | (?: open | path[\w.]* | chdir | file\w* | dir\w* | loadtxt | resolve | require ) \( [^()]* (?: \([^()]*\) [^()]* )* \)
        | argv \[ [^\]]* \]
        | \w* (?: path | file_?name | dir | folder ) \w* \s* = [^=] .*"#,
    )
});

pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}

/// The new text for one line, which is counted from 0. It may be several lines, or empty for none.
pub type Replacement = (usize, String);

#[derive(Clone)]
pub struct Script<'a> {
    pub file: &'a File,
    /// The file's usual ending, such as `py`.
    pub language: &'static str,
    /// One for each of the user's lines, so that an edit changes no line's number.
    pub lines: Vec<String>,
    /// A line's index, and a mistake that its edit is proved to remove.
    pub removals: Vec<(usize, &'static str)>,
}

impl<'a> Script<'a> {
    /// `None` for a language that needs a build, since each edit would need another.
    pub fn new(file: &'a File) -> Option<Self> {
        let language = match &*file.path.extension()?.to_str()?.to_lowercase() {
            "py" => "py",
            "js" | "mjs" | "cjs" => "js",
            "rb" => "rb",
            "pl" => "pl",
            "php" => "php",
            _ => return None,
        };
        Some(Self {
            file,
            language,
            lines: file.text.lines().map(String::from).collect(),
            removals: Vec::new(),
        })
    }

    pub fn with(&self, replacements: &[Replacement]) -> Self {
        let mut edited = self.clone();
        for (index, new) in replacements {
            edited.lines[*index].clone_from(new);
        }
        edited
    }

    /// Which of the user's lines is this line of the edited file? `None` if it is of another file.
    pub fn index_of(&self, line: &SourceLine) -> Option<usize> {
        let indices = self.lines.iter().enumerate();
        let mut indices = indices.flat_map(|(index, it)| it.split('\n').map(move |_| index));
        indices.nth(line.number.checked_sub(1)?).filter(|_| line.path == self.file.path)
    }

    /// The replacements that would undo the edits, one for each changed line.
    pub fn originals(&self) -> Vec<Replacement> {
        let old = self.file.text.lines().map(String::from).enumerate();
        old.filter(|(index, old)| *old != self.lines[*index]).collect()
    }

    pub fn edits(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, old) in self.originals() {
            let removals = self.removals.iter().filter(|(line, _)| *line == index);
            let (new, removes) = (self.lines[index].clone(), removals.map(|&(_, id)| id).collect());
            edits.push(Edit { file: self.file.path.clone(), line: index + 1, old, new, removes });
        }
        edits
    }

    /// The whole file, with the user's line ends.
    pub fn text(&self) -> String {
        let newline = if self.file.text.contains("\r\n") { "\r\n" } else { "\n" };
        (self.lines.join("\n") + "\n").replace('\n', newline)
    }

    /// Each line with its comments and plain strings blanked out, and with its length kept.
    /// A line with no letter left, or with a pasted game, is empty.
    pub fn code(&self) -> Vec<String> {
        // An edited line may hold several, so a NUL stands for the end of each.
        let mut text = String::from_iter(self.lines.iter().map(|it| it.replace('\0', " ") + "\0"));
        for range in self.prose(&text) {
            let blank = |byte| if byte == 0 { '\0' } else { ' ' };
            let blanks: String = text[range.clone()].bytes().map(blank).collect();
            text.replace_range(range, &blanks);
        }
        let mut code: Vec<String> = text.split_terminator('\0').map(String::from).collect();
        for line in &mut code {
            let numbers = line.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
            if !line.contains(char::is_alphabetic) || numbers.count() > MOST_NUMBERS {
                line.clear();
            }
        }
        code
    }

    /// The comments, and the insides of the strings that hold no code.
    fn prose(&self, text: &str) -> Vec<Range<usize>> {
        let comment = match self.language {
            "js" | "php" => r"//[^\x00]*|/\*.*?\*/",
            _ => r"#[^\x00]*",
        };
        let strings = r#"""".*?"""|'''.*?'''|`[^`]*`|"(?:\\.|[^"\x00])*"|'(?:\\.|[^'\x00])*'"#;
        let mut ranges = Vec::new();
        for found in regex(&format!("({comment})|{strings}")).captures_iter(text) {
            let whole = found.get_match();
            if found.get(1).is_some() {
                ranges.push(whole.range());
            } else if !whole.as_str().contains(['{', '$']) {
                ranges.push(whole.start() + 1..whole.end() - 1);
            }
        }
        ranges
    }

    fn is_harmful(&self, index: usize) -> bool {
        let line = &self.lines[index];
        let runs_a_shell = !["js", "py"].contains(&self.language) && line.contains('`');
        self.is_statement(index) && (HARMFUL.is_match(line) || runs_a_shell)
    }

    /// A harmful line that an edit elsewhere could set off, or could aim at something else.
    pub fn risk(&self) -> Option<SourceLine> {
        let (code, leaves_the_copy) = (self.code(), HOME.is_match(&self.file.text));
        let is_risky = |&index: &usize| {
            let writes = self.is_statement(index) && WRITES.is_match(&self.lines[index]);
            let is_harmful = self.is_harmful(index) || writes && leaves_the_copy;
            is_harmful && !FIXED_CALL.is_match(&code[index])
        };
        self.file.line((0..code.len()).find(is_risky)? + 1)
    }

    /// How often a name is followed by an opening bracket.
    pub fn calls(&self) -> usize {
        let bytes = self.lines.iter().flat_map(|line| line.as_bytes().windows(2));
        bytes.filter(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'(').count()
    }

    pub fn may_write_files(&self) -> bool {
        WRITES.is_match(&self.file.text)
    }

    /// Whether these replacements change something, and leave each path and harmful line as it is.
    pub fn allows(&self, replacements: &[Replacement]) -> bool {
        replacements.iter().all(|(index, new)| {
            let [old_paths, new_paths] =
                [&self.lines[*index], new].map(|line| PATH.find_iter(line));
            *new != self.lines[*index]
                && !self.is_harmful(*index)
                && !HARMFUL.is_match(new)
                && old_paths.map(|it| it.as_str()).eq(new_paths.map(|it| it.as_str()))
        })
    }

    pub fn indent(&self, index: usize) -> &str {
        let line = &self.lines[index];
        &line[..line.len() - line.trim_start().len()]
    }

    /// The lines after this one that are more than blanks or a comment.
    pub fn statements_after(&self, index: usize) -> impl Iterator<Item = usize> {
        (index + 1..self.lines.len()).filter(|&later| self.is_statement(later))
    }

    fn is_statement(&self, index: usize) -> bool {
        let line = self.lines[index].trim_start();
        !line.is_empty() && !line.starts_with('#') && !line.starts_with("//")
    }

    /// The lines that are indented under this one.
    pub fn body(&self, index: usize) -> Vec<usize> {
        let is_deeper = |later: &usize| self.indent(*later).len() > self.indent(index).len();
        self.statements_after(index).take_while(is_deeper).collect()
    }

    /// The line that closes the block under this one, in a language that has such lines.
    pub fn closer(&self, index: usize) -> Option<usize> {
        let next = self.statements_after(*self.body(index).last()?).next()?;
        ["}", "};", "});", "})", "end"].contains(&self.lines[next].trim()).then_some(next)
    }

    /// The last line of the statement that starts on this one.
    pub fn end(&self, index: usize) -> usize {
        self.closer(index).or(self.body(index).pop()).unwrap_or(index)
    }

    pub fn is_loop(&self, index: usize) -> bool {
        let first_word = self.lines[index].trim_start().split([' ', '(']).next();
        matches!(first_word, Some("for" | "foreach" | "while")) && !self.body(index).is_empty()
    }

    pub fn loops_above(&self, index: usize) -> Vec<usize> {
        self.headers_above(index).into_iter().filter(|&header| self.is_loop(header)).collect()
    }

    /// The lines that open the blocks around this one, the innermost first.
    pub fn headers_above(&self, index: usize) -> Vec<usize> {
        let (mut headers, mut depth) = (Vec::new(), self.indent(index).len());
        for above in (0..index).rev().filter(|&above| self.is_statement(above)) {
            if self.indent(above).len() < depth {
                depth = self.indent(above).len();
                headers.push(above);
            }
        }
        headers
    }
}
