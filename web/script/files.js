// Gets the files that the visitor drops or picks. Bytes are held as a text with one character for each.

/** No solver needs what is in these. */
const UNWANTED = /(^|\/)(\.[^/]*|node_modules|__pycache__|site-packages|venv|target)(\/|$)/;
const MAX_FILE = 2_000_000;
const MAX_TOTAL = 50_000_000;

/** @param {Uint8Array} bytes */
const asText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
/** @param {string} bytes */
export const asArray = (bytes) => Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
/** @param {string} text */
export const bytesOf = (text) => asText(new TextEncoder().encode(text));
/** @param {File} file */
export const readBytes = async (file) => asText(new Uint8Array(await file.arrayBuffer()));

/** @param {string} bytes */
export function textOf(bytes) {
  // PowerShell saves UTF-16.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes.charCodeAt(0)];
  return new TextDecoder(encoding).decode(asArray(bytes));
}

/**
 * Reads the smallest files first, as long as there is room.
 * @param {[path: string, file: File][]} found
 */
export async function readAll(found) {
  const wanted = found.filter(([path]) => !UNWANTED.test(path)).sort((one, other) => one[1].size - other[1].size);
  /** @type {[path: string, bytes: string][]} */
  const read = [];
  let total = 0;
  for (const [path, file] of wanted) {
    total += file.size;
    if (file.size <= MAX_FILE && total <= MAX_TOTAL) read.push([path, await readBytes(file)]);
  }
  return { read, leftOut: wanted.length - read.length };
}

/**
 * Opens the browser's dialog.
 * @param {{multiple?: boolean, webkitdirectory?: boolean}} kind
 * @returns {Promise<[path: string, file: File][]>}
 */
export function choosePaths(kind = {}) {
  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true, ...kind });
  document.querySelector("body > input")?.remove();
  document.body.append(picker);
  picker.click();
  return new Promise((resolve) => {
    picker.onchange = () => resolve([...(picker.files ?? [])].map((it) => [it.webkitRelativePath || it.name, it]));
  });
}

/**
 * @param {any} entry a file or a folder
 * @returns {Promise<[path: string, file: File][]>}
 */
async function walk(entry) {
  const path = entry.fullPath.slice(1);
  if (UNWANTED.test(path)) return [];
  // An entry that cannot be read, such as a broken link, is passed over.
  if (entry.isFile)
    return new Promise((resolve) =>
      entry.file(
        (/** @type {File} */ file) => resolve([[path, file]]),
        () => resolve([]),
      ),
    );
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    /** @type {unknown[]} */
    const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<[path: string, file: File][]>}
 */
export async function droppedPaths({ items, files }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return [...files].map((file) => [file.name, file]);
  return (await Promise.all(entries.map(walk))).flat();
}

/**
 * Lets files be dropped on the section that holds an element.
 * @param {HTMLElement} element
 * @param {(transfer: DataTransfer, target: EventTarget | null) => void} take
 */
export function takeDrops(element, take) {
  const section = element.closest("section") ?? element;
  section.ondragover = () => section.classList.add("dropping");
  section.ondragleave = () => section.classList.remove("dropping");
  section.ondrop = ({ dataTransfer, target }) => {
    section.classList.remove("dropping");
    if (dataTransfer?.files.length) take(dataTransfer, target);
  };
}

// Or the browser would leave the page to show a dropped file.
window.ondragover = window.ondrop = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
