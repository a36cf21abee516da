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

/** A check that is asked for. Bytes are a text with one character for each, here and in a task. */
type Order = {
  /** The bytes of each file, by its path from the top of what the visitor gave. */
  files: Record<string, string>;
  program: string;
  /** 0 is both. */
  part: number;
  pattern: string;
  strict: boolean;
  suggest: boolean;
  /** For one run. Without it, the limits are the command's. */
  seconds: number | null;
};
type Verdict = {
  /** As the report names it. */
  program: string;
  report: Paragraph[];
  details: Paragraph[];
  passed: boolean;
  canSuggest: boolean;
  /** The program's lines that have an edit or an error. */
  lines: number[];
  game: string | null;
  astray: Moment | null;
};

/** One run of a program. */
type Task = {
  /** The working folder. The other paths lead from it. */
  folder: string;
  program: string;
  /** Python that runs the program, if that is a notebook. */
  launcher: string | null;
  arguments: string[];
  stdin: string;
  /** The files to write before the run. */
  files: [path: string, bytes: string][];
  /** Whether to forget first what earlier runs have written. */
  afresh: boolean;
  asserts: boolean;
  seconds: number;
  /** The most that may be printed. */
  room: number;
};
/** `lacks` names what the program needs and the page has not. */
type Output = {
  stdout: string;
  stderr: string;
  ending: { status: number } | { lacks: string } | "flooded" | "timed-out";
};
type TimedOutput = Output & { started: number; ended: number };

/** To the Worker. */
type Job = { order: Order; library: ArrayBuffer; python: Record<string, ArrayBuffer> | null };
/** From the Worker. `seconds` is the limit of the run that has just begun. */
type News = { progress: string; seconds: number } | { verdict: Verdict } | { error: string };

// biome-ignore lint/suspicious/noExplicitAny: the functions of Node.js take values of many types
type Callback = (...values: any[]) => any;
type Bytes = import("buffer/").Buffer;
/** What the stand-ins for Node.js may ask of one run. */
type Machine = {
  task: Task;
  files: Map<string, Bytes>;
  exit(status: number): never;
  lack(what: string): never;
  requireFrom(path: string): unknown;
  /** The run is not over before its promises have settled. */
  expectPromises(): void;
  /** Each turn of a loop calls this. It throws once the run has ended or is out of time. */
  tick(): void;
  write(stream: "stdout" | "stderr", text: string): void;
  crash(error: unknown): void;
};

// Filled in by ../bundle.js.
declare const LIBRARY: string;
declare const WORKER: string;
declare const PYTHON_FILES: string[];
declare const NODE_NAMES: Record<string, Record<string, boolean>>;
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
