// Checking a program in web/dist, held against the command.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { check, closeBrowser, closeTabs, command, file, generated, paste, serve, verdict } from "./harness.js";
import { assertSays, downloaded, drop, dropFolder, MARKUP, read, replay, selection, textOf, visit } from "./visitor.js";

afterEach(closeTabs);
after(closeBrowser);

const { address, requests } = await serve();
const BUGGY = read("../../examples/day4.py");
const PYTHON = BUGGY.replace("for board in boards", "for board in boards[:]");
const NUMPY = `import sys, numpy as np
draws = np.loadtxt(sys.argv[1], delimiter=",", max_rows=1, dtype=int)
boards = np.loadtxt(sys.argv[1], skiprows=1, dtype=int).reshape(-1, 5, 5)
turns = np.argsort(draws)[boards]
wins = np.minimum(turns.max(1).min(1), turns.max(2).min(1))
for board in wins.argmin(), wins.argmax():
    print(boards[board][turns[board] > wins[board]].sum() * draws[wins[board]])
`;
const SOLVE = `function solve(text) {
  const [first, ...blocks] = text.trim().split("\\n\\n");
  const draws = first.split(",").map(Number);
  const five = [0, 1, 2, 3, 4];
  const wins = blocks.map((block) => {
    const turns = block.trim().split(/\\s+/).map((number) => draws.indexOf(+number));
    const line = (start, step) => Math.max(...five.map((i) => turns[start + i * step]));
    const turn = Math.min(...five.flatMap((i) => [line(5 * i, 1), line(i, 5)]));
    return [turn, turns.reduce((sum, at) => sum + (at > turn ? draws[at] : 0), 0) * draws[turn]];
  }).sort((a, b) => a[0] - b[0]);
  console.log({ part1: wins[0][1], part2: wins.at(-1)[1] });
}
`;
const PASSED = /^Passed: both parts.* right/;

test("a Python bug gets the command's verdict, and the replay opens where it goes astray", async () => {
  const page = await visit(address);
  await page.click("#example-program");
  const shown = await verdict(page);
  file("solver.py", BUGGY);
  const game = file("failing.txt", "");
  const { stdout } = command("check", "solver.py");
  assertSays(shown, stdout);
  assert.equal(await page.isVisible("#verdict details .report"), false);
  command("check", "--save", game, "solver.py");
  assert.equal(await downloaded(page, "Download the game"), read(game));
  const [, turn, board] = /Where: on turn (\d+), board (\d+)/.exec(stdout);
  await page.getByRole("button", { name: "Watch where it goes astray" }).click();
  const title = await replay(page).locator("#title:not(:empty)").textContent();
  assert.equal(title, `Board ${board} after turn ${turn}`);
  await page.click("#leave");

  await page.getByRole("button", { name: "Suggest a fix" }).click();
  assert.match(await verdict(page), /for board in list\(boards\)/);
  const line = BUGGY.split("\n").findIndex((text) => text.includes("for board in boards"));
  assert.equal(await page.$eval("#gutter mark", (mark) => [...mark.parentNode.children].indexOf(mark)), line);
  await page.fill("#source", PYTHON);
  assert.match(await textOf(page, "#verdict .stale"), /before your change/);
  assert.equal(await page.locator("#gutter mark").count(), 0);
});

test("right Python passes, with NumPy, with a pasted game and in a notebook", async () => {
  const page = await visit(address);
  assert.match(await check(page, NUMPY), PASSED);
  const pasted = PYTHON.replace(
    'open("input.txt")',
    `__import__("io").StringIO("""${read(generated("--seed", 9))}""")`,
  );
  const fallback = "try:\n    from tqdm import tqdm\nexcept ImportError:\n    tqdm = list\ntqdm([])\n";
  const once = "import builtins\nassert not hasattr(builtins, 'seen')\nbuiltins.seen = 1\n";
  assert.match(await check(page, fallback + once + PYTHON), PASSED);
  const unused = "import matplotlib.pyplot as plt\nfrom icecream import ic\n";
  assert.match(await check(page, unused + pasted), PASSED);
  assert.match(await check(page, `${unused}ic(1)`), /solver.py:3.*No module named 'icecream'/s);
  const cell = (source) => ({ cell_type: "code", source });
  const cells = [cell("%matplotlib inline"), cell(PYTHON.replace(/print.*/g, "")), cell("scores[0], scores[-1]")];
  assert.match(await check(page, JSON.stringify({ cells })), PASSED);
});

test("right JavaScript passes, however it reads", async () => {
  const page = await visit(address);
  for (const reading of [
    'text = require("fs").readFileSync(__dirname + "/4.in").toString(); solve(text)',
    'import { readFile as get } from "node:fs/promises"\nsolve(await get(new URL("in", import.meta.url), "utf8"))',
    `const lines = []; require("readline").createInterface({ input: process.stdin })
      .on("line", (line) => lines.push(line)).on("close", () => { solve(lines.join("\\n")); process.exit(); })`,
  ]) {
    assert.match(await check(page, SOLVE + reading), PASSED, reading);
  }
});

test("a program may rely on the layout of the input that was pasted", async () => {
  const page = await visit(address);
  await paste(page, "#input", read(generated("--seed", 9)).replaceAll("\n\n", "\n\n\n"));
  const reading = 'solve(require("fs").readFileSync("in", "utf8"))';
  assert.match(await check(page, SOLVE.replace('"\\n\\n"', '"\\n\\n\\n"') + reading), PASSED);
});

test("a traceback points at the pasted line, and what a program prints stays text", async () => {
  const page = await visit(address);
  for (const [source, line] of [
    [`x = 1\nraise ValueError("${MARKUP}")\n`, `raise ValueError("${MARKUP}")`],
    [`let x = 1;\nx.y.z("${MARKUP}");\nx++;\n`, `x.y.z("${MARKUP}");`],
    [`let x = 1;\nlet = = "${MARKUP}";\nx++;\n`, `let = = "${MARKUP}";`],
  ]) {
    assert.ok((await check(page, source)).includes(MARKUP), source);
    await page.locator("#verdict .link").first().click();
    assert.equal(await selection(page, "#source"), line);
  }
  assert.equal(await page.locator("img").count(), 0);
});

test("an endless loop ends in a report, and can be stopped before that", async () => {
  const page = await visit(address);
  await page.fill("#source", "while (true) {} console.log(1)");
  await page.click("#check");
  await page.getByText("Run 1").waitFor();
  await page.click("#stop");
  assert.deepEqual([await textOf(page, "#verdict"), await page.locator("iframe").count()], ["Stopped.", 0]);
  await page.click("#program summary");
  await page.fill("#seconds", "1");
  assert.match(await check(page), /still running after 1.0 s/);
  assert.match(await check(page, "while True: pass"), /still running after 1.0 s/);
});

test("a program cannot reach even the page's own host", async () => {
  const page = await visit(address);
  const source = `const url = "${address}leak";
    const tries = [() => fetch(url), () => import(url), () => indexedDB.open("leak")];
    const results = await Promise.allSettled(tries.map(async (attempt) => attempt()));`;
  const synchronous = `let how = "sent";
    try { const request = new XMLHttpRequest(); request.open("GET", "${address}leak", false); request.send(); }
    catch { how = "refused"; }
    console.log(how);`;
  assert.match(await check(page, `${synchronous}\n${source}`), /\| refused/);
  assert.ok(!requests.some((path) => path.includes("leak")));
});

test("index.html alone, from disk, does all but Python, and fits a phone", async () => {
  const alone = file("index.html", readFileSync("../../web/dist/index.html"));
  assert.ok(statSync(alone).size < 1_500_000);
  const page = await visit(pathToFileURL(alone).href, { viewport: { width: 390, height: 700 } });
  await page.click("#example-answers");
  assert.match(await textOf(page, "#own-diagnosis"), /next-to-last-scored/);
  assert.match(await check(page, PYTHON), /cannot load Python/);
  const skipsLast = SOLVE.replace("at(-1)", "at(-2)");
  assert.match(await check(page, `${skipsLast}solve(require("fs").readFileSync(0, "utf8"))`), /next-to-last-scored/);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  await page.click("#example-replay");
  await replay(page).locator("#step").click();
  assert.equal(await replay(page).locator("#turn").textContent(), "Turn 1 of 27");
});

const READ = 'solve(require("fs").readFileSync("input.txt", "utf8"))';
const OWN = read(generated("--seed", 9));

test("a folder is checked with its helpers and its data, from the folder that it runs in", async () => {
  const page = await visit(address);
  await dropFolder(page, {
    "2021/day03.py": "print(3)",
    "2021/day04.py": `from lib.tools.reading import data\n${PYTHON.replace('open("input.txt")', "data(4)")}`,
    "2021/lib/tools/reading.py": 'def data(day):\n    return open(f"inputs/{day}.txt")\n',
    "inputs/3.txt": "0101\n",
    "inputs/4.txt": OWN,
    ".git/day04.py": "",
  });
  assert.deepEqual(
    [await page.inputValue("#chosen"), await textOf(page, "#file-names")],
    ["aoc/2021/day04.py", "Added 5 files."],
  );
  assert.match(await check(page), PASSED);
  await page.reload();
  await page.locator("main:not([inert])").waitFor();
  assert.equal(await page.inputValue("#chosen"), "aoc/2021/day04.py");
});

test("a helper can be added beside pasted code, and a dropped program leaves that code alone", async () => {
  const page = await visit(address);
  const typed = `const { solve } = require("./bingo");\n${READ}`;
  assert.match(await check(page, typed), /Add files/);
  await drop(page, "#source", { "bingo.js": `${SOLVE}module.exports = { solve };` });
  await page.locator("#verdict .stale").waitFor();
  assert.match(await check(page), PASSED);
  await drop(page, "#source", { "other.py": "print(1)" });
  await page.getByText("other.py.").waitFor();
  assert.deepEqual([await page.inputValue("#source"), await page.inputValue("#language")], ["print(1)", "Python"]);
  await page.selectOption("#chosen", "");
  assert.equal(await page.inputValue("#source"), typed);
});

test("a file may have the pasted text's name, and a change to a file is not lost without a question", async () => {
  const page = await visit(address);
  await drop(page, "#source", { "solver.py": "print(1)" });
  await page.locator("#added").waitFor();
  assert.equal(await page.inputValue("#source"), "print(1)");
  await page.press("#source", "x");
  const changed = await page.inputValue("#source");
  await page.reload();
  await page.locator("main:not([inert])").waitFor();
  await page.evaluate(() => {
    window.questions = [];
    window.confirm = (question) => !window.questions.push(question);
  });
  await page.click("#remove-files");
  await drop(page, "#source", { "solver.py": "print(2)" });
  await page.waitForFunction(() => window.questions.length === 2);
  assert.equal(await page.inputValue("#source"), changed);
});

test("a lone program may read two files, test itself on the example, or rely on CRLF", async () => {
  const page = await visit(address);
  const get = 'const get = (name) => require("fs").readFileSync(name, "utf8");\n';
  assert.match(await check(page, `${SOLVE}${get}solve(get("draws").trim() + "\\n\\n" + get("boards"))`), PASSED);
  const selfTest = 'if (!get("test.txt").startsWith("7,4,9")) throw new Error("wrong example");\n';
  assert.match(await check(page, SOLVE + get + selfTest + READ), PASSED);
  await drop(page, "#input", { "day4.txt": OWN.replaceAll("\n", "\r\n") });
  await page.locator("#reading .good").waitFor();
  assert.match(await check(page, SOLVE.replace('"\\n\\n"', '"\\r\\n\\r\\n"') + READ), PASSED);
});

test("another day in a notebook neither gets the game nor hides an error in day 4", async () => {
  const page = await visit(address);
  const cells = [
    ["markdown", "# Day 3"],
    ["code", 'rate = int(open("day3.txt").readline(), 2)'],
    ["markdown", "# Day 4"],
    ["code", PYTHON.replace(/print.*/g, "")],
    ["code", "print(scoers[0], scores[-1])"],
    ["markdown", "# Day 5"],
    ["code", 'open("day5.txt")'],
  ].map(([cell_type, source]) => ({ cell_type, source }));
  const shown = await check(page, JSON.stringify({ cells }));
  assert.match(shown, /NameError/);
  assert.doesNotMatch(shown, /ValueError|day3/);
});

test("a program that cannot run alone is told which lines to add", async () => {
  const page = await visit(address);
  assert.match(await check(page, "def part1(text):\n    return 0\n"), /print\(.*part1\(open/);
  for (const use of ["data.split()", "len(data)", "re.findall('1', data)"]) {
    assert.match(await check(page, `import re\nfrom aocd import data\nprint(${use})\n`), /data = open\(/);
  }
});

test("the final newline is a bug without any input, as it is for the command", async () => {
  const page = await visit(address);
  const source = `const [first, ...blocks] = require("fs").readFileSync("input.txt", "utf8").split("\\n\\n");
    const boards = blocks.map((block) => block.split("\\n").map((row) => row.trim().split(/ +/).map(Number)));
    const [drawn, scores] = [new Set(), new Map()];
    for (const number of first.split(",").map(Number)) {
      drawn.add(number);
      for (const rows of boards.filter((rows) => !scores.has(rows))) {
        const columns = rows[0].map((_, place) => rows.map((row) => row[place]));
        if (![...rows.slice(0, 5), ...columns].some((line) => line.every((cell) => drawn.has(cell)))) continue;
        scores.set(rows, number * rows.flat().reduce((sum, cell) => sum + (drawn.has(cell) ? 0 : cell), 0));
      }
    }
    console.log([...scores.values()][0], [...scores.values()].at(-1));`;
  const shown = await check(page, source);
  assert.match(shown, /^Failed.*last-board-loses-columns/s);
  assertSays(shown, command("check", file("solver.js", source) && "solver.js").stdout.split("\n\n")[0]);
});

test("the language is shown and can be changed, and one that cannot be run is named", async () => {
  const page = await visit(address);
  await page.fill("#source", `"""Part 2:\nlet the giant squid win.\n"""\n${PYTHON}`);
  assert.equal(await page.inputValue("#language"), "Python");
  assert.match(await check(page, "fn main() {\n    let x = 1;\n}\n"), /cannot run Rust/);
  await page.selectOption("#language", "JavaScript");
  assert.match(await check(page), /syntax error/);
});

test("one run does not affect the next, and what the page lacks is not blamed on the program", async () => {
  const page = await visit(address);
  const extension = 'Object.defineProperty(Array.prototype, "last", { value() { return this.at(-1); } });\n';
  assert.match(await check(page, extension + SOLVE.replace("at(-1)", "last()") + READ), PASSED);
  assert.match(await check(page, `require("crypto").randomUUID();\n${SOLVE}${READ}`), /page lacks crypto.randomUUID/);
});

test("a Python that cannot start is reported", async () => {
  const page = await visit(address);
  await page.evaluate(() => {
    const { fetch } = window;
    window.fetch = async (url) => (url.endsWith(".wasm") ? new Response("broken") : fetch(url));
  });
  assert.match(await check(page, PYTHON), /Python could not start/);
});
