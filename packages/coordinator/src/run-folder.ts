import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  InputError,
  messageOf,
  type Results,
  type Row,
  type RunInfo,
  readText,
  violation,
} from "@tare/protocol";
import { shortHash, writeAtomically } from "./files.ts";
import { type Packed, unpack } from "./shared-text.ts";
import { writing } from "./storage.ts";

const RESULTS = "results.json";
/** Rows finished since `results.json` was last written. */
const JOURNAL = "rows.jsonl";
export const PLAN_FILE = "plan.json";
const OWNER = "running.pid";

/** The stored run that `file` is a part of, if any. `folders` are those that a run keeps records in. */
export function runHolding(file: string, folders: string[]): string | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const path = realpathSync(file);
  const isRecord = folders.includes(basename(dirname(path)));
  const dir = isRecord ? dirname(dirname(path)) : dirname(path);
  const isPart = isRecord || [RESULTS, JOURNAL, PLAN_FILE, OWNER].includes(basename(path));
  if (isPart && existsSync(join(dir, RESULTS))) return dir;
  try {
    readRun(path);
    return path;
  } catch {
    return undefined;
  }
}

/** The records of an appended file. A last line that a kill cut short never counted. */
export function readRecords<T>(file: string): T[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line, index) => {
    try {
      return JSON.parse(line);
    } catch {
      throw new InputError(`${file}:${index + 1}: damaged: not valid JSON`);
    }
  });
}

/** One suite's rows. A run has no such list if it is older than the suite. */
export function rowsOf<R extends Row = Row>(results: Results, suite: string): R[] {
  return Reflect.get(results, suite) ?? [];
}

function putRow(results: Results, suite: string, row: Row): void {
  const rows = rowsOf(results, suite);
  Reflect.set(results, suite, rows);
  const index = rows.findIndex(({ id }) => id === row.id);
  rows[index < 0 ? rows.length : index] = row;
}

/** Opens a stored run, finished or not, from its folder or its `results.json`. */
export function readRun(path: string): Results {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(path, RESULTS) : path;
  const text = readText(file);
  let stored: Results | Packed;
  try {
    stored = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file}: damaged: not valid JSON (${messageOf(error)})`);
  }
  if (stored?.format > 2) {
    throw new InputError(
      `${file}: format ${stored.format} is newer than this Tare reads (2); upgrade Tare`,
    );
  }
  let results: Results;
  try {
    results = stored?.format === 2 ? unpack(stored) : stored;
  } catch (error) {
    throw new InputError(`${file}: damaged: ${messageOf(error)}`);
  }
  const check = (): void => {
    const broken = violation("results", results);
    if (broken) throw new InputError(`${file}: damaged: ${broken.message}`);
  };
  check();
  if (results.run.complete !== false) return results;
  const journal = join(dirname(file), JOURNAL);
  for (const { suite, row } of readRecords<{ suite: string; row: Row }>(journal)) {
    putRow(results, suite, row);
  }
  check();
  return results;
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A run being written. Whatever has been put survives a kill. */
export class RunFolder {
  readonly dir: string;
  readonly results: Results;
  readonly #appended = new Set<string>();

  /** Throws unless `dir` is free for a new run. */
  static checkFree(dir: string): void {
    if (!existsSync(dir)) return;
    if (!statSync(dir).isDirectory()) throw new InputError(`${dir}: is a file, not a folder`);
    if (readdirSync(dir).length === 0) return;
    const mend = existsSync(join(dir, PLAN_FILE)) ? ", or continue that run with --resume" : "";
    throw new InputError(
      `${dir}: is not empty, and is never overwritten. Name another folder${mend}`,
    );
  }

  /** `suites` names every suite there is: each gets a list of rows, empty or not. */
  static create(dir: string, run: RunInfo, suites: string[]): RunFolder {
    RunFolder.checkFree(dir);
    writing(dir, () => {
      mkdirSync(dir, { recursive: true });
      writeFileSync(join(dir, OWNER), String(process.pid), { flag: "wx" });
    });
    const lists = Object.fromEntries(suites.map((name) => [name, []]));
    return new RunFolder(dir, { format: 1, run, ...lists } as Results);
  }

  static reopen(dir: string): RunFolder {
    const results = readRun(dir);
    const owner = join(dir, OWNER);
    const pid = existsSync(owner) ? Number(readFileSync(owner, "utf8")) : 0;
    if (isAlive(pid)) {
      throw new InputError(
        `${dir}: process ${pid} is still writing this run; if it is not, delete ${OWNER}`,
      );
    }
    writing(owner, () => writeFileSync(owner, String(process.pid)));
    return new RunFolder(dir, results);
  }

  private constructor(dir: string, results: Results) {
    this.dir = dir;
    this.results = results;
    this.save();
  }

  /** The path of a file in the folder, such as `logs/x.log`, with its parent made. */
  file(name: string): string {
    const path = join(this.dir, name);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  append(name: string, record: unknown): void {
    const file = this.file(name);
    if (!this.#appended.has(name) && existsSync(file)) {
      truncateSync(file, readFileSync(file).lastIndexOf(0x0a) + 1);
    }
    this.#appended.add(name);
    writing(file, () => appendFileSync(file, `${JSON.stringify(record)}\n`));
  }

  /** Adds a row, or replaces the one with its id. */
  put({ name: suite, schema }: { name: string; schema: object }, row: Row): void {
    const broken = violation(schema, row);
    if (broken) throw new Error(`the row ${row.id} breaks the results schema: ${broken.message}`);
    putRow(this.results, suite, row);
    this.append(JOURNAL, { suite, row });
  }

  /** Folds the journal into `results.json`. */
  save(): void {
    const broken = violation("results", this.results);
    if (broken) throw new Error(`the results break their schema: ${broken.message}`);
    writeAtomically(join(this.dir, RESULTS), `${JSON.stringify(this.results)}\n`);
    rmSync(join(this.dir, JOURNAL), { force: true });
  }

  release(): void {
    this.save();
    rmSync(join(this.dir, OWNER), { force: true });
  }
}

/** A row id, or any other name, as a file's name. A long one is cut, and stays distinct. */
export function fileNameOf(id: string): string {
  const name = id.replace(/[^\w.=+-]+/g, "_");
  return name.length <= 160 ? name : `${name.slice(0, 60)}-${shortHash(id)}-${name.slice(-80)}`;
}
