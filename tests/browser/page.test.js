// The page of web/dist, held against the command.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { check, closeBrowser, closeTabs, command, example, file, generated, open, serve } from "./harness.js";

afterEach(closeTabs);
after(closeBrowser);

const { address, requests } = await serve();
const read = (path) => readFileSync(path, "utf8");
const words = (text) => text.trim().split(/\s+/).join(" ");
const textOf = async (page, selector) => words(await page.innerText(selector));
const selection = (page, id) => page.$eval(id, (area) => area.value.slice(area.selectionStart, area.selectionEnd));
const replay = (page) => page.frameLocator("#theatre iframe");
const MARKUP = "<img src=x onerror=alert(1)>";

async function visit(where = address, options = {}) {
  const page = await open(where, options);
  await page.locator("main:not([inert])").waitFor();
  return page;
}

/** The page has each of the command's paragraphs, but for those that name a flag or a way in. */
function assertSays(shown, printed) {
  const paragraphs = printed.split("\n\n").filter((text) => !/ --|Each game was|standard input/.test(text));
  assert.ok(paragraphs.length > 0 && printed.trim(), printed);
  for (const text of paragraphs) assert.ok(words(shown).includes(words(text)), `${text}\n\nis not in\n\n${shown}`);
}

async function downloaded(page, button) {
  // The link itself is caught, since not every browser's driver reports a download.
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => Object.assign(window, { blob }) && "";
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.getByRole("button", { name: button }).click();
  return page.evaluate(() => window.blob.text());
}

test("inputs are read as the command reads them, and the answers wait until they are asked for", async () => {
  const page = await visit();
  for (const name of ["utf-16.txt", "inside-a-program.py", "spreadsheet.csv", "score-past-64-bits.txt"]) {
    const path = file(name, readFileSync(`../inputs/made/${name}`));
    await page.fill("#input", "");
    await drop(page, "#input", name, path);
    await page.locator("#reading .report").waitFor();
    const answers = command(path).stdout.trim().split("\n");
    assert.ok(!(await textOf(page, "body")).includes(answers[0].slice("Part 1: ".length)));
    await page.click("#reveal");
    for (const answer of answers) assert.ok((await textOf(page, "#answers")).includes(answer), name);
  }
  await page.fill("#input", "1 2 3\n4 5 6\n");
  await page.locator("summary").first().click();
  await page.fill("#draws", "3,6");
  await page.fill("#size", "2x3");
  await page.click("#reveal");
  assert.match(await textOf(page, "#answers"), /Part 1: 72 /);
});

function drop(page, selector, name, path) {
  const onto = (target, [name, bytes]) => {
    const event = new Event("drop", { bubbles: true, cancelable: true });
    const files = [new File([new Uint8Array(bytes)], name)];
    target.dispatchEvent(Object.assign(event, { dataTransfer: { files, types: ["Files"] } }));
  };
  return page.$eval(selector, onto, [name, [...readFileSync(path)]]);
}

test("an error points at its place, and markup in an input stays text", async () => {
  const page = await visit();
  const text = read(example).replace("20 11 10", `2O ${MARKUP} 10`);
  await page.fill("#input", text);
  assertSays(
    await page.innerText("#reading"),
    command(file("input", text) && "input")
      .stderr.replace("-->", "\n\n --\n\n")
      .replace(/input:\d+:\d+/, ""),
  );
  assert.equal(await page.locator("img").count(), 0);
  await page.getByRole("button", { name: "Take me there" }).click();
  assert.equal(await selection(page, "#input"), "2O");
});

test("a wrong answer is diagnosed, with its board, and the telling game takes over", async () => {
  const page = await visit();
  await page.click("#example-answers");
  assertSays(await page.innerText("#own-diagnosis"), command("diagnose", example, 4512, 2192).stdout);
  assert.ok(!(await textOf(page, "body")).includes("1924"));
  assert.equal(await page.locator("figure .winning").count(), 5);
  await page.fill("#own-1", "");
  await page.fill("#own-2", "1,080");
  await page.keyboard.press("Enter");
  assertSays(await page.innerText("#own-diagnosis"), command("diagnose", example, 1080, "--part", 2).stdout);

  const telling = file("telling.txt", await downloaded(page, "Download it"));
  assert.equal(read(telling), command("generate", "--telling").stdout);
  const order = command("rank", telling, "--json").stdout.match(/"score": ?\d+/g);
  const [first, lastButOne] = [order[0], order.at(-2)].map((score) => score.replace(/\D/g, ""));
  await page.fill("#telling-1", first);
  await page.fill("#telling-2", lastButOne);
  await page.keyboard.press("Enter");
  assert.match(await page.innerText("#telling-diagnosis"), /next-to-last-scored/);
  assertSays(await page.innerText("#telling-diagnosis"), command("diagnose", telling, first, lastButOne).stdout);
});

test("what was typed, and the replay's place, outlast a reload and are kept nowhere else", async () => {
  const page = await visit();
  const text = read(generated("--seed", 5));
  await page.fill("#input", text);
  await page.fill("#own-2", "77");
  await page.click("#watch");
  await replay(page).locator("#step").click();
  await replay(page).locator(".board").nth(1).click();
  await page.reload();
  assert.equal(await replay(page).locator("#title:not(:empty)").textContent(), "Board 2 after turn 1");
  assert.equal(await page.evaluate(() => location.href), `${address}#turn=1&board=2`);
  assert.equal(
    await downloaded(page, "Download this replay"),
    command("replay", "-o", "-", "game.txt").stdout.replace('"game.txt"', "null"),
  );
  await page.click("#leave");
  await page.locator("#theatre").waitFor({ state: "hidden" });
  assert.deepEqual([await page.inputValue("#input"), await page.inputValue("#own-2")], [text, "77"]);
  assert.deepEqual(await page.evaluate(() => [location.hash, localStorage.length, document.cookie]), ["", 0, ""]);
  assert.ok(!requests.some((path) => path.includes("python")));
});

const BUGGY = read("../../web/examples/solver.py");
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
const PASSED = /^Passed: both parts are right/;

test("a Python bug gets the command's verdict, and the replay opens where it goes astray", async () => {
  const page = await visit();
  await page.click("#example-program");
  const shown = await page.locator("#verdict .report").innerText({ timeout: 300_000 });
  file("solver.py", BUGGY);
  const game = file("failing.txt", "");
  const { stdout } = command("check", "solver.py");
  assertSays(shown, stdout);
  command("check", "--save", game, "solver.py");
  assert.equal(await downloaded(page, "Download the game"), read(game));
  const [, turn, board] = /Where: on turn (\d+), board (\d+)/.exec(stdout);
  await page.getByRole("button", { name: "Watch where it goes astray" }).click();
  const title = await replay(page).locator("#title:not(:empty)").textContent();
  assert.equal(title, `Board ${board} after turn ${turn}`);
});

test("right Python passes, with NumPy, with a pasted game and in a notebook", async () => {
  const page = await visit();
  assert.match(await check(page, NUMPY), PASSED);
  const pasted = PYTHON.replace(
    'open("input.txt")',
    `__import__("io").StringIO("""${read(generated("--seed", 9))}""")`,
  );
  const unused = "import matplotlib.pyplot as plt\nfrom icecream import ic\n";
  assert.match(await check(page, unused + pasted), PASSED);
  assert.match(await check(page, `${unused}ic(1)`), /line 3.*No module named 'icecream'/s);
  const cell = (source) => ({ cell_type: "code", source });
  const cells = [cell("%matplotlib inline"), cell(PYTHON.replace(/print.*/g, "")), cell("scores[0], scores[-1]")];
  await drop(page, "#source", "day4.ipynb", file("day4.ipynb", JSON.stringify({ cells })));
  await page.waitForFunction(() => document.querySelector("#source").dataset.file);
  assert.match(await check(page), PASSED);
});

test("right JavaScript passes, however it reads", async () => {
  const page = await visit();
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
  const page = await visit();
  await page.fill("#input", read(generated("--seed", 9)).replaceAll("\n\n", "\n\n\n"));
  const reading = 'solve(require("fs").readFileSync("in", "utf8"))';
  assert.match(await check(page, SOLVE.replace('"\\n\\n"', '"\\n\\n\\n"') + reading), PASSED);
});

test("a traceback points at the pasted line, and what a program prints stays text", async () => {
  const page = await visit();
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
  const page = await visit();
  await page.fill("#source", "while (true) {} console.log(1)");
  await page.click("#check");
  await page.getByText("Run 1").waitFor();
  await page.click("#stop");
  assert.deepEqual([await textOf(page, "#verdict"), await page.locator("iframe").count()], ["Stopped.", 0]);
  await page.locator("summary").last().click();
  await page.$eval("#seconds", (field) => field.stepDown(9));
  assert.match(await check(page, "while True: pass"), /still running after 1.0 s/);
});

test("a program cannot reach even the page's own host", async () => {
  const page = await visit();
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
  assert.equal(await page.evaluate(() => location.hash), "#turn=41");
});
