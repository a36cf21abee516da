// The page's library on WebAssembly's vector instructions, held against its portable reader.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { answers, initSync, read } from "../../web/generated/library.js";
import { closeBrowser, command } from "./harness.js";

after(closeBrowser);
initSync({ module: readFileSync("../../web/generated/library_bg.wasm") });

const game = (...flags) => command("generate", "--seed", 3, ...flags).stdout;
const singleSpaced = (text) => text.replace(/ +/g, " ").replaceAll("\n ", "\n");
const layouts = (text) => [
  text,
  text.replaceAll("\n", "\r\n"),
  singleSpaced(text),
  singleSpaced(text).replaceAll(" ", ","),
  text.replaceAll("\n\n", "\n\nBoard 1\n"),
];

/** What both backends make of an entry. */
function agreed(entry) {
  const [vector, portable] = ["simd128", "portable"].map((backend) =>
    [read, answers].map((job) => job(JSON.stringify({ ...entry, backend }))).join(),
  );
  assert.equal(vector, portable, entry.input);
  return vector;
}

test("whole games give the portable answers", () => {
  const counts = [2, 15, 16, 17, 63, 64, 65, 100, 300].map((boards) => ["--boards", boards]);
  for (const flags of [...counts, ["--size", 15], ["--numbers", 20_000]]) {
    for (const input of layouts(game(...flags))) {
      for (const diagonals of [false, true]) assert.match(agreed({ input, diagonals }), /Part 2: \d/);
    }
  }
});

test("any character in the draws or the last board gives the portable result", () => {
  const characters = [...Array(128).keys(), 0xa0, 0xb0].map((code) => String.fromCharCode(code));
  for (const [layout, text] of layouts(game("--boards", 4)).slice(0, 3).entries()) {
    const places = [...Array(82).keys()].map((back) => text.length - 1 - back);
    for (const place of layout === 0 ? [...places, 0, 1, 2, 63, 64] : places) {
      for (const character of characters) agreed({ input: text.slice(0, place) + character + text.slice(place + 1) });
    }
  }
});
