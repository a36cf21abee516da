// The replay page in a real Chromium. SQUID_BINGO names the binary; CHROMIUM, the browser.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = process.env.SQUID_BINGO ?? "../../target/debug/squid-bingo";
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), "replay-"));
const example = "../../examples/example.txt";
const problems = [];

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(problems, []);
});

async function open(game, options = {}, hash = "") {
  const file = join(folder, "page.html");
  assert.notEqual(spawnSync(binary, ["replay", game, "-o", file]).status, 2);
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => problems.push(error));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith("file:") || problems.push(request.url()));
  await page.goto(pathToFileURL(file) + hash);
  return page;
}

const turn = (page) => page.textContent("#turn");

test("buttons, keys and the slider move through the turns", async () => {
  const page = await open(example);
  await page.click("#step");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await page.locator("#drawn .marked").allTextContents(), ["7", "4"]);
  await page.keyboard.press("End");
  await page.click("#back");
  assert.equal(await turn(page), "Turn 26 of 27");
  await page.locator("#slider").fill("12");
  assert.deepEqual(await page.locator("#boards .line").allTextContents(), ["14", "21", "17", "24", "4"]);
  assert.equal(await page.textContent("#won"), "1 of 3 won");
  assert.deepEqual([await page.locator("#chart i").count(), await page.locator("#chart .past").count()], [3, 1]);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator("#boards .line").count(), 0);
});

test("it plays, pauses, and stops at the end", async () => {
  const page = await open(example);
  await page.clock.install();
  await page.keyboard.press("Space");
  await page.clock.runFor(2000);
  await page.click("#play");
  const paused = await turn(page);
  await page.clock.runFor(2000);
  assert.ok(paused !== "Turn 0 of 27" && paused === (await turn(page)));
  await page.click("#play");
  await page.clock.runFor(60000);
  assert.deepEqual([await turn(page), await page.textContent("#play")], ["Turn 27 of 27", "Play"]);
});

test("the winners are called out, and a board shows its working", async () => {
  const page = await open(example, {}, "#turn=3");
  assert.equal(await turn(page), "Turn 3 of 27");
  assert.deepEqual(await page.locator(".callout b").allTextContents(), ["4512", "1924"]);
  await page.locator(".board").first().click();
  assert.equal(await page.textContent("dialog .score"), "137 × 16 = 2192");
  await page.click("#jump");
  assert.equal(await turn(page), "Turn 14 of 27");
});

test("a file's name stays text, and a huge score stays exact", async () => {
  const name = "<!--<script><img src=x onerror=alert(1)>&amp;'\".txt";
  copyFileSync("../inputs/made/score-past-64-bits.txt", join(folder, name));
  const page = await open(join(folder, name));
  assert.ok((await page.textContent("#about")).startsWith(name));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator(".callout b").first().textContent(), "110680464248983781415");
});

test("it fits a phone, follows the colour scheme, and can keep still", async () => {
  const game = join(folder, "game.txt");
  execFileSync(binary, ["generate", "--seed", "7", "-o", game]);
  const page = await open(game, { viewport: { width: 340, height: 700 } }, "#turn=60");
  const style = (selector, name) => page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  assert.equal(await style("#boards .marked:not(.line, .fresh)", "textDecorationLine"), "line-through");
  const light = await style("body", "backgroundColor");
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  assert.notEqual(await style("body", "backgroundColor"), light);
  assert.equal(await style(".cells span", "transitionDuration"), "0s");
});
