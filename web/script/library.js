// The Rust library, which knows the game. It lies in the page itself, gzipped, in base64.

import init, * as bindings from "../generated/library.js";

const packed = new Blob([Uint8Array.from(atob(LIBRARY), (byte) => byte.charCodeAt(0))]);
export const library = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
await init({ module_or_path: library });

export const { tellingGame } = bindings;

/**
 * @template {keyof Results} Name
 * @param {Name} job
 * @param {Entry} entry
 * @returns {{problem: Problem} | Results[Name]}
 */
export const ask = (job, entry, one = "", two = "") => JSON.parse(bindings[job](JSON.stringify(entry), one, two));
