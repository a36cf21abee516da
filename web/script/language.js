// Tells a program's language. The page shows the result, and the visitor can correct a guess.

/** The languages that the page runs, and the ending that a pasted text gets. @type {Record<string, string>} */
export const RUNNABLE = { Python: ".py", JavaScript: ".js", "Jupyter notebook": ".ipynb" };

/** A language, its files' endings, and a line that no other language has. @type {[string, RegExp, RegExp?][]} */
const LANGUAGES = [
  ["Python", /\.py$/],
  ["JavaScript", /\.[cm]?js$/],
  ["Jupyter notebook", /\.ipynb$/, /^\s*\{[\s\S]*"cell_type"/],
  ["C or C++", /\.(c|cc|cpp)$/, /^#include *[<"]/m],
  ["C#", /\.cs$/, /^using System\b|\bConsole\.Write/m],
  ["Go", /\.go$/, /^func \w+\(/m],
  ["Java", /\.java$/, /\bSystem\.out\.print/],
  ["Kotlin", /\.kts?$/, /^fun \w+\(/m],
  ["Perl", /\.pl$/, /^\s*my [$@%]\w+/m],
  ["PHP", /\.php$/, /^<\?php/m],
  ["Ruby", /\.rb$/, /\.each\w* (do|\{) *\|/],
  ["Rust", /\.rs$/, /^\s*(pub )?fn \w+[(<]/m],
  ["TypeScript", /\.ts$/, /^\s*(const|let|function) [^=\n/]*: (number|string)\b/m],
];

const PYTHON_LINE = /^\s*((def|class|for|while|if|elif|else|with)\b.*:\s*$|from [\w.]+ import |print\()/gm;
const JAVASCRIPT_LINE = /console\.\w+\(|require\(["']|^\s*(const|let|var) [\w$[\]{}, ]+=|[;{]\s*$/gm;

/**
 * Undefined if the file is no program.
 * @param {string} path
 */
export const languageOf = (path) => LANGUAGES.find(([, ending]) => ending.test(path))?.[0];

/** @param {string} source */
export function guessLanguage(source) {
  const count = (/** @type {RegExp} */ line) => source.match(line)?.length ?? 0;
  const sure = LANGUAGES.find(([, , sign]) => sign?.test(source));
  return sure?.[0] ?? (count(JAVASCRIPT_LINE) > count(PYTHON_LINE) ? "JavaScript" : "Python");
}
