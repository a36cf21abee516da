// Streams that are read, and `readline`.

import { EventEmitter } from "events/";

/**
 * Gives the value of each event of this name, until the emitter closes.
 * @param {EventEmitter} emitter
 * @param {string} name
 */
function iterate(emitter, name) {
  /** @type {unknown[]} */
  const values = [];
  emitter.on(name, (value) => values.push(value));
  const closed = new Promise((resolve, reject) => emitter.on("close", resolve).on("error", reject));
  return (async function* () {
    await closed;
    yield* values;
  })();
}

/** It gives all its bytes as one chunk, once somebody listens. */
export class Readable extends EventEmitter {
  /**
   * @param {() => Bytes} read
   * @param {(callback: () => void) => void} later
   * @param {Machine["lack"]} lack
   * @param {string} [encoding]
   */
  constructor(read, later, lack, encoding) {
    super();
    for (const name of ["pipe", "pause", "setRawMode", "unshift", "map", "forEach", "reduce", "toArray"]) {
      Object.assign(this, { [name]: () => lack(`a stream's ${name} of Node.js`) });
    }
    this.encoding = encoding;
    this.isFlowing = false;
    /** What `read` has yet to give. @type {unknown} */
    this.unread = null;
    this.resume = () => {
      if (!this.isFlowing) later(() => this.flow(read));
      this.isFlowing = true;
      return this;
    };
    this.on("newListener", (name) => (name === "data" || name === "readable") && this.resume());
  }

  /** @param {() => Bytes} read */
  flow(read) {
    let bytes;
    try {
      bytes = read();
    } catch (error) {
      return this.emit("error", error);
    }
    if (bytes.length) this.unread = this.encoding ? bytes.toString(this.encoding) : bytes;
    if (this.unread) this.emit("data", this.unread);
    for (const name of ["readable", "end", "close"]) this.emit(name);
  }

  read() {
    const { unread } = this;
    this.unread = null;
    return unread;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this.encoding = encoding;
    return this;
  }

  close() {}

  destroy() {}

  [Symbol.asyncIterator]() {
    return iterate(this, "data");
  }
}

export class Lines extends EventEmitter {
  /** @param {{input: Readable, output?: {write: Callback}, prompt?: string}} options */
  constructor({ input, output, prompt = "> " }) {
    super();
    this.promptText = prompt;
    this.output = output;
    this.isClosed = false;
    /** Takes the next line in place of the listeners. @type {Callback | undefined} */
    this.asker = undefined;
    input.on("data", (chunk) => this.give(`${chunk}`));
    input.on("end", () => this.close());
    input.on("error", (error) => this.emit("error", error));
  }

  /** @param {string} text */
  give(text) {
    for (const line of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
      const { asker } = this;
      this.asker = undefined;
      if (asker) asker(line);
      else this.emit("line", line);
    }
  }

  /**
   * Without a callback, it is the question of `readline/promises`.
   * @param {string} prompt
   * @param {Callback} [callback]
   */
  question(prompt, callback) {
    this.output?.write(prompt);
    return new Promise((resolve) => {
      this.asker = callback ?? resolve;
    });
  }

  /** @param {string} text */
  setPrompt(text) {
    this.promptText = text;
  }

  prompt() {
    this.output?.write(this.promptText);
  }

  /** As in Node.js, the lines of a chunk that has been read still come. */
  pause() {}

  resume() {}

  close() {
    if (this.isClosed) return;
    this.isClosed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator]() {
    return iterate(this, "line");
  }
}
