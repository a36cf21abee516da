// Runs a program as Node.js would, with the stand-ins in node/.

import { Buffer } from "buffer/";
import paths from "path-browserify";
import { modules } from "./modules.js";
import { standIns } from "./node/index.js";
import { remember } from "./realm.js";

/** Thrown to leave a program that has ended. */
const ENDED = Symbol("ended");
/** The clock is read once in so many turns of a loop. */
const READ_CLOCK_EVERY = 1024;
const pause = () => new Promise((resolve) => setTimeout(resolve));

/** What a program writes lasts into its next run, as on a disk. @type {Machine["files"]} */
const files = new Map();
/** @type {() => void} */
let restore;

/**
 * Only a program that may wait for a promise gives one.
 * @param {Task} task
 * @returns {Output | Promise<Output>}
 */
export function runJavaScript(task) {
  if (task.afresh) files.clear();
  for (const [path, bytes] of task.files) files.set(path, Buffer.from(bytes, "latin1"));
  const printed = { stdout: "", stderr: "" };
  const deadline = performance.now() + 1000 * task.seconds;
  /** @type {Output["ending"] | undefined} */
  let ending;
  let [ticks, waits] = [0, false];

  /** @type {(how: Output["ending"]) => never} */
  const end = (how) => {
    ending ??= how;
    throw ENDED;
  };
  /** @type {Machine} */
  const machine = {
    task,
    files,
    exit: (status) => end({ status }),
    lack: (what) => end({ lacks: what }),
    requireFrom: (path) => program.requireFrom(path),
    expectPromises() {
      waits = true;
    },
    tick() {
      if (ending || (++ticks % READ_CLOCK_EVERY === 0 && performance.now() > deadline)) end("timed-out");
    },
    write(stream, text) {
      if (ending) throw ENDED;
      printed[stream] += text;
      if (printed[stream].length > task.room) end("flooded");
    },
    crash(error) {
      if (!ending) printed.stderr += program.describe(error);
      ending ??= { status: 1 };
    },
  };
  const node = standIns(machine);
  const program = modules(machine, node);

  /**
   * Says whether there was anything to do.
   * @param {(() => void) | undefined} callback
   */
  const step = (callback) => {
    if (!callback || ending) return false;
    try {
      if (performance.now() > deadline) end("timed-out");
      callback();
      node.loop.runTicks();
    } catch (error) {
      machine.crash(error);
    }
    return true;
  };
  const finish = () => {
    step(node.globals.process.exit);
    restore();
    return { ...printed, ending: ending ?? { status: 0 } };
  };
  const waitForPromises = async () => {
    do await pause();
    while (step(node.loop.next()));
    // A rejection is reported a moment late.
    await pause();
    return finish();
  };

  restore ??= remember();
  self.onunhandledrejection = (event) => {
    event.preventDefault();
    machine.crash(event.reason);
  };
  step(() => program.load(paths.resolve(task.folder, task.program)));
  while (!waits && step(node.loop.next()));
  return waits ? waitForPromises() : finish();
}
