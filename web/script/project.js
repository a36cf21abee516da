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
/** The files that were changed in the page. They are kept apart, since all the files may not fit. */
const edited = new Map(JSON.parse(kept("edited") ?? "[]"));
for (const [path, bytes] of edited) files.set(path, bytes);
const chooser = /** @type {HTMLSelectElement} */ (byId("chosen"));
const languages = /** @type {HTMLSelectElement} */ (byId("language"));
const keptPath = kept("chosen") ?? PASTED;
let chosen = files.has(keptPath) ? keptPath : PASTED;
let pasted = kept("pasted") ?? field("source").value;
/** What the visitor says that the pasted text is in. */
let chosenLanguage = "";

/** The name of the program's language. The page may be unable to run it. */
export const language = () => languages.selectedOptions[0].text;

/** The program's path. A pasted text gets the ending of its language, and a name that no file has. */
function programPath() {
  let path = chosen || `solver${RUNNABLE[language()] ?? ""}`;
  while (!chosen && files.has(path)) path = `pasted_${path}`;
  return path;
}

function keepFiles() {
  keep("edited", JSON.stringify([...edited]));
  keep("files", JSON.stringify([...files]));
}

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
  keep("chosen", path);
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
  keepFiles();
  showFiles(leftOut);
  choose(programAmong(added.map(([path]) => path)));
}

/**
 * The likeliest of these new files to be the program, or else the current one.
 * @param {string[]} paths
 */
function programAmong(paths) {
  if (paths.includes(chosen)) return chosen;
  const { program, files: all } = project();
  const programs = Object.fromEntries([...paths.filter(languageOf), program].map((path) => [path, all[path]]));
  const likely = likeliest(JSON.stringify(programs), program);
  return likely.find((path) => (languageOf(path) ?? "") in RUNNABLE) ?? likely[0] ?? chosen;
}

byId("source").addEventListener("input", ({ isTrusted }) => {
  const { value } = field("source");
  if (chosen === PASTED) {
    pasted = value;
    keep("pasted", pasted);
  } else if (isTrusted) {
    // Only typing changes a file, since the text box has already turned its CRLF into LF.
    for (const map of [files, edited]) map.set(chosen, bytesOf(value));
    keep("edited", JSON.stringify([...edited]));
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
  keepFiles();
  choose(PASTED);
  showFiles();
  byId("source").focus();
};
takeDrops(byId("program"), (transfer) => add(droppedPaths(transfer)));

showFiles();
choose(chosen);
