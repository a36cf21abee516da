// The page's stand-ins for Node.js, held against the real one.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { NODE_NAMES } from "../../web/node-names.js";
import { closeBrowser, file, open } from "./harness.js";

after(closeBrowser);

const { buildSync } = createRequire(new URL("../../web/", import.meta.url))("esbuild");
const script = buildSync({
  entryPoints: ["../../web/script/sandbox/javascript.js"],
  define: { NODE_NAMES: JSON.stringify(NODE_NAMES) },
  bundle: true,
  globalName: "sandbox",
  write: false,
}).outputFiles[0].text;
const page = await open(pathToFileURL(file("empty.html", "")).href);
await page.addScriptTag({ content: script });

const STDIN = "1,2\n\n3 4\n";
const FILES = {
  "in.txt": "a\r\nb\n\nc",
  "twice.cjs": "module.exports = (x) => 2 * x; console.log(require.main === module);",
  "lib.mjs":
    "export default function half(x) { return x / 2 }\nexport let count = 0; export const bump = () => count++;",
  "all.mjs": 'export * from "./lib.mjs"; export { default as half } from "./lib.mjs"; export default class {}',
  "misspelt.mjs": 'import { cuont } from "./lib.mjs";',
  "data.json": '{"draws": [7, 4]}',
};
const PROGRAMS = {
  "once.js": `const lines = require("readline").createInterface({ input: process.stdin });
    lines.once("line", (line) => console.log("first", line)).on("line", console.log).on("close", () => console.log("."));`,
  "guard.mjs": `import { fileURLToPath, pathToFileURL } from "node:url";
    console.log(process.argv[1] === fileURLToPath(import.meta.url), pathToFileURL(process.argv[1]).href === import.meta.url);`,
  "promises.mjs": `import * as readline from "node:readline/promises"; import { createReadStream } from "fs";
    for await (const line of readline.createInterface({ input: createReadStream("in.txt") })) console.log([line]);`,
  "question.mjs": `import { createInterface } from "readline/promises";
    const lines = createInterface({ input: process.stdin, output: process.stdout });
    console.log(await lines.question("File? ")); lines.close();`,
  "require.mjs": `import { createRequire } from "module"; const require = createRequire(import.meta.url);
    console.log(require("./data.json").draws, require("./twice.cjs")(2));`,
  "default.mjs": `export default function main() { console.log(half(8), bump(), count, Object.keys(all).sort()) }
    import half, { bump, count } from "./lib.mjs"; import * as all from "./all.mjs"; main();`,
  "files.js": `const fs = require("fs"), path = require("path"), { promisify } = require("util");
    console.log(fs.existsSync("none"), fs.readFileSync(path.join(__dirname, "in.txt")).length, require.main === module);
    fs.readFile("none", (error) => { console.log(error.code); promisify(fs.readFile)("in.txt", "utf8").then(console.log) });`,
  "chunks.js": `let text = ""; process.stdin.setEncoding("utf8"); process.stdin.resume();
    process.stdin.on("data", (chunk) => (text += chunk)).on("end", () => process.stdout.write(text));`,
  "order.js": `setTimeout(() => console.log(4), 20); setTimeout(() => console.log(3)); process.nextTick(() => console.log(2));
    process.on("exit", () => console.log(5)); console.log(1); process.exitCode = 3;`,
  "format.js": `console.log("%s: %d", "Part 1", 5, { sum: 1n, seen: new Set([1]), rows: [[1, [2, [3]]]] }, [, -0, "a"]);
    console.log(Array.from({ length: 30 }, (_, index) => index), new Map([[1, class Board {}]]));`,
  "twice.js": `const read = () => require("fs").readFileSync(0, "utf8"); console.log([read(), read()]);`,
  "prompt.js": `const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
    lines.setPrompt("? "); lines.prompt(); lines.on("line", (line) => console.log(line.length));`,
  "imports.mjs": `for (const name of ["./twice", "./misspelt.mjs"]) await import(name).catch((it) => console.log(it.name));`,
  "throws.js": `console.log(1); require("assert").strictEqual(1, 2); console.log(2);`,
  "rejects.js": `(async () => { await null; console.log(1); throw new Error("late") })();`,
  "labels.js": `outer: for (const a of [1, 2]) for (let b = 0; ; b++) if (b > a) continue outer; else console.log(a, b);
    if (false) while (true); else console.log("else"); x = 3; do x--; while (x); console.log(x);`,
};

for (const [program, source] of Object.entries(PROGRAMS)) {
  test(`${program} runs as it does in Node.js`, async () => {
    const files = Object.entries({ ...FILES, [program]: source }).map(([name, text]) => [file(name, text), text]);
    const folder = dirname(files[0][0]);
    const real = spawnSync(process.execPath, [program], { cwd: folder, input: STDIN, encoding: "utf8" });
    assert.notEqual(real.stdout, "", real.stderr);
    const task = {
      folder,
      program,
      files,
      stdin: STDIN,
      arguments: [],
      afresh: true,
      asserts: true,
      seconds: 9,
      room: 1e6,
    };
    const { stdout, ending } = await page.evaluate((task) => window.sandbox.runJavaScript(task), task);
    assert.deepEqual([stdout, ending], [real.stdout, { status: real.status }]);
  });
}
