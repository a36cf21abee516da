// The last step of ./build: one index.html that holds all but Python, and Python in a folder beside it.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const pyodide = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];
const python = [...pyodide.map((name) => `node_modules/pyodide/${name}`), "generated/numpy.whl"];

function bundle(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { bundle: true, minify: true, format: "esm", loader: { ".py": "text" }, write: false };
  return buildSync({ entryPoints: [entry], define, ...options }).outputFiles[0].text;
}

const script = bundle("script/main.js", {
  LIBRARY: gzipSync(readFileSync("generated/library_bg.wasm"), { level: 9 }).toString("base64"),
  WORKER: bundle("script/sandbox/worker.js"),
  PYTHON_FILES: python.map((path) => basename(path)),
});
const page = readFileSync("index.html", "utf8")
  .replace("/* style */", () => bundle("style.css"))
  .replace("/* script */", () => script);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/python", { recursive: true });
writeFileSync("dist/index.html", page);
for (const path of python) copyFileSync(path, `dist/python/${basename(path)}`);
console.log(`web/dist/index.html: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
