// Times the page and the replay, and checks what they show. Prints the median and range of each.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { check, closeBrowser, closeTabs, generated, open, replayOf, serve } from "./harness.js";

const ROUNDS = 5;
const { address } = await serve();

/** `round` gives milliseconds. Each has a tab of its own, with nothing cached. */
async function measure(name, round) {
  const times = [];
  for (let index = 0; index < ROUNDS; index++) {
    times.push(Math.round(await round()));
    await closeTabs();
  }
  times.sort((a, b) => a - b);
  console.log(`${name}: ${times[ROUNDS >> 1]} ms (${times[0]} to ${times.at(-1)})`);
}

await measure("From navigation to the example read", async () => {
  const page = await open(address);
  await page.waitForFunction(() => !document.querySelector("main").inert);
  const [reading, time] = await page.evaluate(() => {
    document.querySelector("#example-input").click();
    return [document.querySelector("#reading").textContent, performance.now()];
  });
  assert.match(reading, /^Read 3 boards/);
  return time;
});

await measure("A right Python solver passed, with Python's start", async () => {
  const page = await open(address);
  await page.locator("main:not([inert])").waitFor();
  await page.fill("#source", readFileSync("../../examples/day4.py", "utf8").replace("in boards:", "in boards[:]:"));
  const start = performance.now();
  assert.match(await check(page), /^Passed: both/);
  return performance.now() - start;
});

/** From the first turn to the last, until that is painted. */
async function jump() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await frame();
  const start = performance.now();
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
  await frame();
  return [performance.now() - start, document.querySelectorAll("#boards .cells > * > :not(.marked)").length];
}

for (const flags of ["--boards 2000", "--boards 10000", "--size 15", "--size 15 --boards 900"]) {
  const replay = replayOf(generated("--seed", 3, ...flags.split(" ")));
  await measure(`A jump in the replay of ${flags}`, async () => {
    const page = await open(replay);
    await page.locator("#boards .cells").first().waitFor();
    const [time, unmarked] = await page.evaluate(jump);
    assert.equal(unmarked, 0);
    return time;
  });
}
await closeBrowser();
