// What a visitor does on the page, and how the page is held against the command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { open } from "./harness.js";

export const read = (path) => readFileSync(path, "utf8");
export const words = (text) => text.trim().split(/\s+/).join(" ");
export const textOf = async (page, selector) => words(await page.innerText(selector));
export const selection = (page, id) =>
  page.$eval(id, (area) => area.value.slice(area.selectionStart, area.selectionEnd));
export const replay = (page) => page.frameLocator("#theatre iframe");
export const MARKUP = "<img src=x onerror=alert(1)>";

export async function visit(where, options = {}) {
  const page = await open(where, options);
  await page.locator("main:not([inert])").waitFor();
  return page;
}

/** The page has each of the command's paragraphs, but for those that name a flag or a way in. */
export function assertSays(shown, printed) {
  const paragraphs = printed.split("\n\n").filter((text) => !/ --|Each game was|standard input/.test(text));
  assert.ok(paragraphs.length > 0 && printed.trim(), printed);
  for (const text of paragraphs) assert.ok(words(shown).includes(words(text)), `${text}\n\nis not in\n\n${shown}`);
}

export async function downloaded(page, button) {
  // The link itself is caught, since not every browser's driver reports a download.
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => Object.assign(window, { blob }) && "";
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.getByRole("button", { name: button }).click();
  return page.evaluate(() => window.blob.text());
}

/** Drops files, which are given as their contents by name. */
export function drop(page, selector, files) {
  const onto = (target, contents) => {
    const event = new Event("drop", { bubbles: true, cancelable: true });
    const files = contents.map(([name, bytes]) => new File([new Uint8Array(bytes)], name));
    target.dispatchEvent(Object.assign(event, { dataTransfer: { files, items: [], types: ["Files"] } }));
  };
  const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  return page.$eval(selector, onto, contents);
}

/** Drops a folder, whose files are given as their contents by path. No driver can drag a real one. */
export async function dropFolder(page, files) {
  const onto = (target, contents) => {
    const entry = (path) => {
      const below = contents.filter(([it]) => it.startsWith(`${path}/`));
      const names = [...new Set(below.map(([it]) => it.slice(path.length + 1).split("/")[0]))];
      const bytes = () => Uint8Array.from(contents.find(([it]) => it === path)[1], (it) => it.charCodeAt(0));
      // As in a browser, a folder gives its entries in batches.
      const readEntries = (give) => give(names.splice(0, 2).map((name) => entry(`${path}/${name}`)));
      const file = (give) => give(new File([bytes()], path));
      return { fullPath: `/${path}`, isFile: below.length === 0, file, createReader: () => ({ readEntries }) };
    };
    const items = [{ webkitGetAsEntry: () => entry("aoc") }];
    const dataTransfer = { items, files: [new File([], "aoc")], types: ["Files"] };
    target.dispatchEvent(Object.assign(new Event("drop", { bubbles: true, cancelable: true }), { dataTransfer }));
  };
  const contents = Object.entries(files).map(([path, text]) => [`aoc/${path}`, Buffer.from(text).toString("latin1")]);
  await page.$eval("#source", onto, contents);
  await page.locator("#added").waitFor();
}
