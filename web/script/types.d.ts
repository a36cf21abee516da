// What passes between the page, the library (see ../rust) and the sandbox.

/** A game as it stands in the page's fields. */
type Entry = { input: string; draws?: string; size?: string; diagonals?: boolean };
type Moment = { board?: number; turn: number };
/** Words within a row's `text` may be coloured with ANSI codes. */
type Row = { kind: "heading" | "text" | "detail" | "fixed" | "board"; text: string };
type Paragraph = Row[];
/** A place is a field, a line and a column. */
type Problem = { remark: Paragraph; place: [string, number, number] | null };
type Slip = Required<Moment> & { cells: import("../../src/report/replay/cells.js").Cells; columns: number };

type Results = {
  read: { boards: number; size: string; draws: number; remarks: Paragraph };
  answers: { report: Paragraph[] };
  replay: { html: string };
  diagnose: { report: Paragraph[]; isRight: boolean; slips: Slip[] };
};

/** A check that is asked for. Part 0 is both. */
type Order = {
  name: string;
  source: string;
  input: string;
  part: number;
  pattern: string;
  strict: boolean;
  seconds: number;
};
type Verdict = { report: Paragraph[]; passed: boolean; game: string | null; astray: Moment | null };

/** One run of a program. A launcher is Python that runs the source; `room` is the most that may be printed. */
type Task = {
  name: string;
  source: string;
  launcher: string | null;
  game: string;
  arguments: string[];
  asserts: boolean;
  room: number;
};
type Output = { stdout: string; stderr: string; ending: { status: number } | "flooded" | "timed-out" };

/** To the Worker. `hung` holds the tasks that an earlier Worker never finished. */
type Job = { order: Order; library: ArrayBuffer; python: Record<string, ArrayBuffer> | null; hung: string[] };
/** From the Worker. `running` is the task that has just begun, or null when it has ended. */
type News = { running: string | null } | { progress: string } | { verdict: Verdict } | { error: string };

// Filled in by ../bundle.js.
declare const LIBRARY: string;
declare const WORKER: string;
declare const PYTHON_FILES: string[];
declare module "*.py" {
  const text: string;
  export default text;
}
declare module "*?text" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
