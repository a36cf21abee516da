// The Rust library, which knows the game. It lies in the page itself, gzipped, in base64.

import init, * as bindings from "../generated/library.js";
import { asArray } from "./files.js";

/** @param {string} packed */
export const unpack = (packed) =>
  new Response(new Blob([asArray(atob(packed))]).stream().pipeThrough(new DecompressionStream("gzip")));

export const library = await unpack(LIBRARY).arrayBuffer();
await init({ module_or_path: library });

export const { likeliest, tellingGame } = bindings;

/**
 * @template {keyof Results} Name
 * @param {Name} job
 * @param {Entry} entry
 * @returns {{problem: Problem} | Results[Name]}
 */
export const ask = (job, entry, one = "", two = "") => JSON.parse(bindings[job](JSON.stringify(entry), one, two));
