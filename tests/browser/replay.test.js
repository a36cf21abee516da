// The page that `replay` writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { closeBrowser, closeTabs, command, example, file, generated, isFirefox, open, replayOf } from "./harness.js";

afterEach(closeTabs);
after(closeBrowser);

const made = (name) => file(name, readFileSync(`../inputs/made/${name}`));
const turn = (page) => page.textContent("#turn");
const texts = (page, selector) => page.locator(selector).allTextContents();
const hash = (page) => page.evaluate(() => location.hash);
const phone = { viewport: { width: 390, height: 700 } };

test("buttons, keys and the slider move through the turns", async () => {
  const page = await open(replayOf(example));
  await page.click("#step");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, "#drawn li"), ["7", "4"]);
  await page.keyboard.press("End");
  await page.click("#back");
  assert.equal(await turn(page), "Turn 26 of 27");
  await page.locator("#slider").fill("12");
  assert.deepEqual(await texts(page, "#boards .line"), ["14", "21", "17", "24", "4"]);
  assert.equal(await page.textContent("#won"), "1 of 3 won");
  assert.deepEqual([await page.locator("#chart i").count(), await page.locator("#chart .past").count()], [3, 1]);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator("#boards .line").count(), 0);
});

test("space presses the button that has the focus, or else plays, and play stops at the end", async () => {
  const page = await open(`${replayOf(example)}#turn=22`);
  await page.click("#back");
  await page.keyboard.press("Space");
  assert.deepEqual([await turn(page), await page.textContent("#play")], ["Turn 20 of 27", "Play"]);
  await page.click("h1");
  await page.keyboard.press("Space");
  await page.getByText(/Turn 2[1-7]/).waitFor();
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Play");
  await page.click("#play");
  await page.getByText("Turn 27 of 27").waitFor();
  assert.deepEqual([await page.textContent("#play"), await hash(page)], ["Play", "#turn=27"]);
});

/** A board as `show` draws it, and its unmarked sum. */
function shown(flags, board, turn) {
  const [grid, rest] = command("show", ...flags, "--board", board, "--turn", turn).stdout.split("  board");
  const cells = grid.slice(grid.indexOf("\n")).matchAll(/([([*]?) *(\d+)\S?/g);
  return [[...cells].map(([, sign, number]) => sign + number), /: (\d+)/.exec(rest)[1]];
}

function drawn(index) {
  const signs = { fresh: "*", line: "[", marked: "(" };
  const sign = (cell) => signs[Object.keys(signs).find((name) => cell.classList.contains(name))] ?? "";
  const cells = (within) => [...document.querySelectorAll(`${within} [role=cell]`)].map((c) => sign(c) + c.textContent);
  const sum = /\d+/.exec(document.querySelector("#result").textContent)[0];
  return { card: cells(`[data-board="${index}"]`), working: [cells("#grid"), sum] };
}

test("every board agrees with `show` on every turn", async () => {
  for (const flags of [[example, "--diagonals"], [made("twice-on-a-board.txt")]]) {
    const { boards, draws } = JSON.parse(command(...flags, "--json").stdout);
    for (let board = 1; board <= boards; board++) {
      const page = await open(`${replayOf(...flags)}#board=${board}`);
      await page.locator("#boards .cells").first().waitFor();
      for (let turn = 0; turn <= draws; turn++) {
        const working = shown(flags, board, turn);
        assert.deepEqual(await page.evaluate(drawn, board), { card: working[0], working });
        await page.keyboard.press("ArrowRight");
      }
    }
  }
});

test("a board's win is one step away, and the address follows", async () => {
  const address = replayOf(example);
  const page = await open(`${address}#turn=3`);
  assert.deepEqual(await texts(page, ".callout b"), ["4512", "1924"]);
  await page.locator(".board").first().click();
  assert.equal(await hash(page), "#turn=3&board=1");
  await page.click("#jump");
  await page.reload();
  assert.deepEqual([await turn(page), await page.textContent("#result")], ["Turn 14 of 27", "137 × 16 = 2192"]);
  assert.equal(await page.locator("#grid .winning").first().getAttribute("aria-label"), "21, marked, on a full line");
  if (!isFirefox) {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.click("dialog .copy");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${address}#turn=14&board=1`);
  }
  await page.mouse.click(5, 5);
  assert.deepEqual([await page.isVisible("dialog"), await hash(page)], [false, "#turn=14"]);
});

test("a board is found by its number, and is left in sight below the deck", async () => {
  const page = await open(`${replayOf(generated("--seed", 3, "--boards", 2000))}#turn=60`);
  for (const index of ["1500", "700"]) {
    await page.fill("#wanted", index);
    await page.keyboard.press("Enter");
    assert.equal(await page.textContent("#title"), `Board ${index} after turn 60`);
    await page.keyboard.press("Escape");
    await page.locator(`[data-board="${index}"]:focus .cells`).waitFor();
    const [card, deck] = [await page.locator(":focus").boundingBox(), await page.locator("#deck").boundingBox()];
    assert.ok(card.y >= deck.y + deck.height && card.y + card.height <= page.viewportSize().height);
  }
  assert.ok((await page.locator("#boards .cells").count()) < 200);
});

test("all boards are one stop for the Tab key, and up and down go between them", async () => {
  const page = await open(replayOf(generated("--seed", 3)));
  await page.locator(".board").nth(49).focus();
  await page.keyboard.press("ArrowDown");
  await page.locator('[data-board="51"]:focus').waitFor();
  await page.keyboard.press("Shift+Tab");
  await page.locator("#tools .copy:focus").waitFor();
});

test("ties, diagonals and boards that never win are mentioned", async () => {
  const game = file("odd.txt", "1,4\n\n1 2\n3 4\n\n4 1\n5 6\n\n7 8\n9 1\n");
  const page = await open(`${replayOf(game, "--diagonals")}#board=1`);
  assert.match(await page.textContent("#about"), /diagonals win too · 1 board never wins$/);
  assert.match(await page.textContent("#callouts"), /earliest of 2 tied.*latest of 2 tied/);
  assert.match(await page.textContent("#fate"), /will win on turn 2 .* tied with 1 other board\./);
});

test("a file's name stays text, and a huge score stays exact", async () => {
  const name = "<!--<script><img src=x onerror=alert(1)>&amp;'\".txt";
  const page = await open(replayOf(file(name, readFileSync(made("score-past-64-bits.txt")))));
  assert.ok((await page.textContent("#about")).startsWith(name));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator(".callout b").first().textContent(), "110680464248983781415");
});

test("a phone shows a board at once, with room for its numbers and for fingers", async () => {
  const page = await open(`${replayOf(generated("--seed", 7, "--size", 15))}#turn=500`, phone);
  await page.locator("#boards .cells").first().waitFor();
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  assert.ok((await page.locator(".board").first().boundingBox()).y < 450);
  assert.ok(await page.$$eval("[role=cell]", (cells) => cells.every((cell) => cell.scrollWidth <= cell.clientWidth)));
  for (const control of ["#back", "#play", "#slider"]) {
    const { width, height } = await page.locator(control).boundingBox();
    assert.ok(width >= 44 && height >= 44, control);
  }
  const newest = await page.locator("#drawn li").last().boundingBox();
  assert.ok(newest.x > 0 && newest.x < 390);
  await page.locator(".board").first().click();
  assert.equal(await page.$eval("dialog", (dialog) => dialog.scrollTop), 0);
});

test("it follows the colour scheme, and marks by more than colour", { skip: isFirefox }, async () => {
  const page = await open(`${replayOf(example)}#turn=5`);
  const style = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, name) => getComputedStyle(element)[name], name);
  assert.equal(await style("#boards .marked:not(.fresh)", "textDecorationLine"), "line-through");
  const light = await style("body", "backgroundColor");
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await style("body", "backgroundColor"), light);
});
