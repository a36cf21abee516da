// The visitor's files, and which of them is the program. They are kept in memory, byte for byte.

import { byId } from "../../src/report/replay/cells.js";
import { field, fill, keep, kept } from "./fields.js";
import { bytesOf, choosePaths, droppedPaths, readAll, takeDrops, textOf } from "./files.js";
import { guessLanguage, languageOf, RUNNABLE } from "./language.js";
import { likeliest } from "./library.js";

/** Stands for the path of the text that was typed or pasted. */
export const PASTED = "";

/** @type {Map<string, string>} */
const files = new Map(JSON.parse(kept("files") ?? "[]"));
/** The files that were changed in the page. */
const edited = new Set();
const chooser = /** @type {HTMLSelectElement} */ (byId("chosen"));
const languages = /** @type {HTMLSelectElement} */ (byId("language"));
const keptPath = kept("chosen") ?? PASTED;
let chosen = files.has(keptPath) ? keptPath : PASTED;
let pasted = kept("pasted") ?? field("source").value;
/** What the visitor says that the pasted text is in. */
let chosenLanguage = "";

/** The name of the program's language. The page may be unable to run it. */
export const language = () => languages.selectedOptions[0].text;

/** The program's path. A pasted text gets the ending of its language. */
const programPath = () => chosen || `solver${RUNNABLE[language()] ?? ""}`;

/** The files that a check is given, and the program among them. */
export function project() {
  const program = programPath();
  return { program, files: { ...Object.fromEntries(files), [program]: files.get(chosen) ?? bytesOf(pasted) } };
}

/** @param {string} name */
export const besideProgram = (name) => chosen.replace(/[^/]*$/, "") + name;

function showLanguage() {
  languages.disabled = chosen !== PASTED;
  if (!pasted.trim()) chosenLanguage = "";
  const name = languageOf(chosen) ?? (chosenLanguage || guessLanguage(pasted));
  const other = name in RUNNABLE ? [] : [name];
  languages.replaceChildren(...[...Object.keys(RUNNABLE), ...other].map((name) => new Option(name)));
  languages.value = name;
}

/** @param {number} leftOut how many files were too large */
function showFiles(leftOut = 0) {
  const programs = [...files.keys()].filter(languageOf).sort();
  chooser.replaceChildren(new Option("The pasted text", PASTED), ...programs.map((path) => new Option(path)));
  chooser.value = chosen;
  byId("choice").hidden = programs.length === 0;
  byId("added").hidden = files.size + leftOut === 0;
  const names = files.size > 3 || files.size === 0 ? `${files.size} files` : [...files.keys()].join(", ");
  byId("file-names").textContent = `Added ${names}.${leftOut ? ` Left out as too large: ${leftOut}.` : ""}`;
}

/** @param {string} path */
export function choose(path) {
  chosen = path;
  const bytes = files.get(path);
  fill("source", bytes === undefined ? pasted : textOf(bytes));
  chooser.value = path;
}

/**
 * Nothing that was typed is lost: the pasted text stays among the programs to choose from.
 * @param {Promise<[path: string, file: File][]>} found
 */
async function add(found) {
  const { read, leftOut } = await readAll(await found);
  const added = read.map(([path, bytes]) => [path.includes("/") ? path : besideProgram(path), bytes]);
  const changed = added.map(([path]) => path).filter((path) => edited.has(path));
  if (changed.length && !confirm(`Replace ${changed.join(", ")}? You have changed that here.`)) return;
  for (const [path, bytes] of added) {
    files.set(path, bytes);
    edited.delete(path);
  }
  const programs = added.filter(([path]) => languageOf(path));
  const runnable = programs.filter(([path]) => (languageOf(path) ?? "") in RUNNABLE);
  const candidates = Object.fromEntries(runnable.length ? runnable : programs);
  const { program, files: all } = project();
  const isReplaced = chosen in candidates;
  const next = isReplaced ? chosen : likeliest(JSON.stringify({ ...candidates, [program]: all[program] }), program);
  chosen = next ?? chosen;
  showFiles(leftOut);
  choose(chosen);
}

byId("source").addEventListener("input", ({ isTrusted }) => {
  const { value } = field("source");
  if (chosen === PASTED) pasted = value;
  // Only typing changes a file, since the text box has already turned its CRLF into LF.
  else if (isTrusted) {
    files.set(chosen, bytesOf(value));
    edited.add(chosen);
  }
  showLanguage();
});
chooser.oninput = () => choose(chooser.value);
languages.oninput = () => {
  chosenLanguage = languages.value;
};
byId("add-files").onclick = () => add(choosePaths({ multiple: true }));
byId("add-folder").onclick = () => add(choosePaths({ webkitdirectory: true }));
byId("remove-files").onclick = () => {
  if (edited.size && !confirm("Remove the files? You have changed some of them here.")) return;
  files.clear();
  edited.clear();
  choose(PASTED);
  showFiles();
  byId("source").focus();
};
takeDrops(byId("program"), (transfer) => add(droppedPaths(transfer)));
window.addEventListener("pagehide", () => {
  keep("pasted", pasted);
  keep("chosen", chosen);
  keep("files", JSON.stringify([...files]));
});

showFiles();
choose(chosen);
