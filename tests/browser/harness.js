// A real browser and the real command. BROWSER is chromium or firefox-esr; SQUID_BINGO names the binary.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const binary = resolve(process.env.SQUID_BINGO ?? "../../target/debug/squid-bingo");
const name = process.env.BROWSER ?? "chromium";
const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
export const isFirefox = name.includes("firefox");
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath }));
const folder = mkdtempSync(join(tmpdir(), "squid-bingo-"));
const problems = [];

export const example = resolve("../../examples/example.txt");

/** Runs the command in a scratch folder. */
export const command = (...words) =>
  spawnSync(binary, words.map(String), { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });

/** Writes a file into that folder. */
export function file(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const generated = (...flags) => file("game.txt", command("generate", ...flags).stdout);

export function replayOf(...words) {
  const { stdout, stderr, status } = command("replay", ...words, "-o", "-");
  assert.notEqual(status, 2, stderr);
  return pathToFileURL(file("replay.html", stdout)).href;
}

/** A tab of its own. Any script error, or request to another origin, fails at `closeTabs`. */
export async function open(address, options = {}) {
  const context = await browser.newContext(options);
  const origin = /^file:|^http:\/\/[^/]+\//.exec(address)[0];
  const isAllowed = (url) => [origin, "data:", "blob:"].some((start) => url.startsWith(start));
  context.on("request", (request) => isAllowed(request.url()) || problems.push(request.url()));
  const page = await context.newPage();
  // Firefox reports a request that was blocked as an error, and one test makes such requests to /leak.
  page.on("pageerror", (error) => /blocked.*\/leak/.test(error) || problems.push(error));
  await page.goto(address);
  return page;
}

export async function closeTabs() {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(problems.splice(0), []);
}

export async function closeBrowser() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/** Serves web/dist from a folder of a plain static host, and notes each path that is asked for. */
export async function serve() {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const path = `../../web/dist/${url.replace("/bingo/", "") || "index.html"}`;
    if (existsSync(path)) response.end(readFileSync(path));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/bingo/`, requests };
}

/**
 * Replaces a box's text at once, as a paste does. `fill` types it in, which on a busy machine can
 * take Chromium half a minute for a whole game.
 */
export const paste = (page, box, text) =>
  page.locator(box).evaluate((element, text) => {
    element.value = text;
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }, text);

/** Pastes a program into the page, and gives the text of its verdict. */
export async function check(page, source) {
  if (source) await paste(page, "#source", source);
  await page.click("#check");
  return verdict(page);
}

export const verdict = (page) => page.locator("#verdict > .report").innerText({ timeout: 300_000 });
