// The input, the diagnosis and the replay in web/dist, held against the command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { closeBrowser, closeTabs, command, example, file, generated, open, serve } from "./harness.js";
import { assertSays, downloaded, drop, MARKUP, read, replay, selection, textOf, visit } from "./visitor.js";

afterEach(closeTabs);
after(closeBrowser);

const { address, requests } = await serve();

test("inputs are read as the command reads them, and the answers wait until they are asked for", async () => {
  const page = await visit(address);
  for (const name of ["utf-16.txt", "inside-a-program.py", "spreadsheet.csv", "score-past-64-bits.txt"]) {
    const path = file(name, readFileSync(`../inputs/made/${name}`));
    await page.fill("#input", "");
    await drop(page, "#input", { [name]: readFileSync(path) });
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

test("an error points at its place, and markup in an input stays text", async () => {
  const page = await visit(address);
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
  const page = await visit(address);
  await page.click("#example-answers");
  assertSays(await page.innerText("#own-diagnosis"), command("diagnose", example, 4512, 2192).stdout);
  assert.ok(!(await textOf(page, "body")).includes("1924"));
  // Two mistakes give 2192, and each shows a board with one full row.
  assert.equal(await page.locator("figure .winning").count(), 2 * 5);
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
  const page = await visit(address);
  const text = read(generated("--seed", 5));
  await page.fill("#input", text);
  await page.fill("#own-2", "77");
  await page.click("#watch");
  await replay(page).locator("#step").click();
  await replay(page).locator(".board").nth(1).click();
  await page.reload();
  assert.equal(await replay(page).locator("#title:not(:empty)").textContent(), "Board 2 after turn 1");
  assert.equal(await page.evaluate(() => location.href), address);
  const saved = await downloaded(page, "Download this replay");
  const written = command("replay", "-o", "-", "game.txt").stdout.replace('"game.txt"', "null");
  assert.equal(saved.replace(/ data-moment="[^"]*"/, ""), written);
  const opened = await open(pathToFileURL(file("saved.html", saved)).href);
  assert.equal(await opened.textContent("#title"), "Board 2 after turn 1");
  await page.click("#leave");
  await page.locator("#theatre").waitFor({ state: "hidden" });
  assert.deepEqual([await page.inputValue("#input"), await page.inputValue("#own-2")], [text, "77"]);
  assert.deepEqual(await page.evaluate(() => [location.hash, localStorage.length, document.cookie]), ["", 0, ""]);
  assert.ok(!requests.some((path) => path.includes("python")));
});

test("the telling game is there on an empty page, and one part is enough", async () => {
  const page = await visit(address);
  await page.getByText("No input, or still unsure?").click();
  await page.fill("#telling-1", "0");
  await page.keyboard.press("Enter");
  const telling = file("telling.txt", command("generate", "--telling").stdout);
  assertSays(await page.innerText("#telling-diagnosis"), command("diagnose", telling, 0, "--part", 1).stdout);
  await page.fill("#telling-2", "0");
  assert.match(await textOf(page, "#telling-diagnosis .stale"), /typed before/);
});

test("an answer may be typed as it was printed, and 0 draws no board that the text passes over", async () => {
  const page = await visit(address);
  await page.locator("summary").first().click();
  await page.check("#diagonals");
  await page.click("#example-input");
  assert.equal(await page.isChecked("#diagonals"), false);
  await page.fill("#own-1", "Part 1: 4512");
  await page.fill("#own-2", "1924.00");
  await page.keyboard.press("Enter");
  await page.locator("#own-diagnosis .good").waitFor();
  await page.fill("#own-2", "0");
  await page.keyboard.press("Enter");
  assertSays(await page.innerText("#own-diagnosis"), command("diagnose", example, 4512, 0).stdout);
  assert.equal(await page.locator("figure").count(), 0);
});

test("the example's replay is the puzzle's, and Escape leaves it once no board is open", async () => {
  const page = await visit(address);
  await page.click("#example-replay");
  await replay(page).locator(".callout").first().click();
  assert.equal(await replay(page).locator("#result").textContent(), "188 × 24 = 4512");
  await page.keyboard.press("Escape");
  await replay(page).locator("#working").waitFor({ state: "hidden" });
  assert.ok(await page.isVisible("#theatre"));
  await page.keyboard.press("Escape");
  await page.locator("#theatre").waitFor({ state: "hidden" });
});

test("a dropped input replaces a typed one only if the visitor agrees", async () => {
  const page = await visit(address);
  await page.fill("#input", "1,2,3");
  await page.evaluate(
    () => Object.assign(window, { confirm: (question) => !Object.assign(window, { question }) }) && 0,
  );
  await drop(page, "#input", { "day4.txt": read(example) });
  assert.match(await page.evaluate(() => window.question), /Replace .* day4.txt/);
  assert.equal(await page.inputValue("#input"), "1,2,3");
});

test("the licences of what the page ships lie beside it", () => {
  const licences = read("../../web/dist/LICENCES.txt");
  const signs = [
    "Mozilla Public License",
    "PYTHON SOFTWARE FOUNDATION",
    "NumPy Developers",
    "==== acorn",
    "==== regex",
  ];
  for (const sign of signs) assert.ok(licences.includes(sign), sign);
});
