// The last step of ./build: one index.html that holds all but Python, and Python in a folder beside it.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { licences } from "./licences.js";
import { NODE_NAMES } from "./node-names.js";

const pyodide = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];
const python = [...pyodide.map((name) => `node_modules/pyodide/${name}`), "generated/numpy.whl"];

/** The files that have gone into a bundle. */
const bundled = [];

function bundle(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { bundle: true, minify: true, format: "esm", loader: { ".py": "text" }, write: false };
  const { outputFiles, metafile } = buildSync({ entryPoints: [entry], define, metafile: true, ...options });
  bundled.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

const packed = (content) => gzipSync(content, { level: 9 }).toString("base64");

const script = bundle("script/main.js", {
  LIBRARY: packed(readFileSync("generated/library_bg.wasm")),
  WORKER: packed(bundle("script/sandbox/worker.js", { NODE_NAMES })),
  PYTHON_FILES: python.map((path) => basename(path)),
});
const page = readFileSync("index.html", "utf8")
  .replace("/* style */", () => bundle("style.css"))
  .replace("/* script */", () => script);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/python", { recursive: true });
writeFileSync("dist/index.html", page);
writeFileSync("dist/LICENCES.txt", licences(bundled));
for (const path of python) copyFileSync(path, `dist/python/${basename(path)}`);
console.log(`web/dist/index.html: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
