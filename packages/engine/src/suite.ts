/** All that the engine, the report and the command line know of a suite. */
import type { Prepared, RunFolder, Runner, Sandbox } from "@tare/coordinator";
import type { Api, Results, Row, RunInfo } from "@tare/protocol";
import type { Block, Cell, Chart, Inputs, Tone } from "@tare/report";
import type { Mocks } from "./mocks.ts";
import type { Plan } from "./plan.ts";
import type { Choice } from "./selection.ts";
import type { Effect, Rating } from "./severity.ts";

/** A selected runner on one model API, ready or not, with the variants that were asked of it. */
export interface Entry {
  /** `pending` where the adapter does not speak `api`. */
  prepared: Prepared;
  variants: string[];
  /** Absent in a suite that has no model. */
  api?: Api;
  /** Why the framework itself has no such API. */
  lacks?: string;
  /** The suite asked for it, and the user did not. */
  companion?: boolean;
  /** On an entry that `--against` added: the one that it is compared with. */
  against?: Entry;
  /** With overrides: the install without them, and what they changed. */
  unswapped?: Prepared;
  moved?: Row["moved"];
  /** On an entry that another is compared with: its own versions of the swapped packages. */
  pinned?: Row["pinned"];
}

export interface Progress {
  /** Starts a phase of `total` units of work. */
  begin(title: string, total: number): void;
  /** Reports finished work. It draws, so it is never called during a timed turn. */
  advance(label: string, units?: number): void;
  /** A line that stays. */
  note(text: string): void;
}

/** One suite's rows in the run folder. On a resumed run it already holds the finished work. */
export interface RowStore<R extends Row> {
  get(id: string): R | undefined;
  /** Adds a row, or replaces the one with its id. It survives a kill. */
  put(row: R): void;
}

export interface Announcement<R extends Row, Settings> {
  plan: Plan & Settings;
  /** Only those that the suite `takes`, once for each of its `apis`. */
  entries: Entry[];
  rows: RowStore<R>;
  machine: string;
}

export interface SuiteContext<R extends Row = Row, Settings = object>
  extends Announcement<R, Settings> {
  folder: RunFolder;
  sandbox: Sandbox;
  /** Starts both mocks at the first call. */
  mocks(): Promise<Mocks>;
  progress: Progress;
}

export interface SuiteFlag {
  /** As the help shows it: `--probe <globs>`. Suites may share one. */
  flags: string;
  description: string;
  verbs: ("bench" | "compare" | "report")[];
  /** Takes a comma list, and may repeat. */
  list?: boolean;
  /** Giving it to `bench` asks for this suite. */
  selects?: boolean;
  /** A percentage by which a later version may be worse. A gate that cannot apply it does not pass. */
  limit?: boolean;
}

/** A verb's flags as typed, by their names in camel case. */
export type Flags = Record<string, unknown>;

/** What a suite says of a measured row. The terminal, the page, JUnit and the gates all use it. */
export interface Judgement {
  word: string;
  /** What the word means, for a reader who has not met it. */
  means?: string;
  /** Higher is worse. A rise is a regression, as is a pass that turns into a failure. */
  rank: number;
  passes: boolean;
  tone: Tone;
  /** What happened, in a line. */
  account: string;
  /** More for JUnit's output, such as the command that reruns it. */
  lines?: string[];
  timeMs?: number;
}

export interface Pair<T> {
  base: T;
  head: T;
}

export interface Comparing<R extends Row> {
  /** The rows that are measured on both sides. */
  pairs: Pair<R>[];
  /** All of the suite's rows in each run. */
  rows: Pair<R[]>;
  runs: Pair<RunInfo>;
  /** Both sides are of one run, by `--against`. */
  together: boolean;
  flags: Flags;
}

/** What a suite adds to the comparison of its judgements. Each string is a sentence. */
export interface Gate {
  regressions?: string[];
  /** What was asked for and could not be checked. The gate does not pass. */
  unchecked?: string[];
  /** What the evidence leaves open. The gate says so, and fails with `--strict`. */
  undecided?: string[];
  /** The flags whose limit it checked on at least one row, by name. */
  applied?: string[];
  blocks?: Block[];
}

/** A suite's part of the first screen, for one language on one API. Maps are by `subjectOf`. */
export interface Summary {
  /** Plain sentences on what the frameworks cost, each outlier with its cause. */
  sentences: string[];
  columns: { title: string; about: string; cells: Map<string, Cell> }[];
  inputs?: Inputs["fields"];
}

/** A row as the result of one check. */
export interface Check extends Rating {
  id: string;
  /** Only on a row that was run with recommended settings: those, as the framework spells them. */
  settings?: string[];
}

/** What a row that does not pass shows of its framework. */
export interface Failure {
  /** Follows the framework's name in a sentence: "hangs on a stream that stalls". */
  does: string;
  /** Where this result is milder than the worst that its check can have, as a clear error is. */
  effect?: Effect;
}

/**
 * How a suite's rows enter the one tally, from which the engine makes every count of findings, the
 * recommendations, the headlines and each framework's page.
 */
export interface Checks<R extends Row> {
  /** Heads the count in the first table, such as "failures mishandled". */
  column: string;
  /** What that column counts, for a reader who has never seen the manual. */
  about: string;
  /** Whatever the row's status. Nothing for a row that gets no verdict, or is not a framework's. */
  of(row: R): Check | undefined;
  /** Called for measured rows that do not pass. Default: "fails on" the title, at its full effect. */
  failure?(row: R, check: Check): Failure;
}

export interface Suite<R extends Row = Row, Settings = object> {
  /** Its key in `results.json`, and its name for `--suite`. */
  name: string;
  title: string;
  /** The JSON Schema of a row. */
  schema: object;
  flags?: SuiteFlag[];
  /** Runs without `--suite`: `always`, or only in the `first` command, which selects nothing. */
  byDefault?: "always" | "first";
  /** It times its runners, so their installs are made as fast as a deployed one. */
  timed?: boolean;
  /** Its runs carry a `session`, so their installs hold the manifest's `sessionPackages`. */
  usesSessions?: boolean;
  /** The folders of a run that it writes into, which `merge` carries along. */
  folders?: string[];

  /** Its part of the plan, checked before anything is installed. Throws `InputError`. */
  settings?(flags: Flags): Settings;
  /** What the run must record of those settings, since its verdicts depend on it. */
  record?(plan: Plan & Settings): Partial<RunInfo>;
  takes(runner: Runner): boolean;
  /** Why nothing of it can be run, as its manifest tells. It gets its rows without an install. */
  cannotRun?(runner: Runner): string | undefined;
  /** The model APIs to run `runner` on. `plan.apis` is empty unless `--api` was given. */
  apis?(runner: Runner, plan: Plan & Settings): Api[];
  /** Runners that it needs beside those asked for, such as baselines. */
  companions?(asked: Choice[], catalogue: Runner[]): Choice[];
  /** Puts a row for everything asked for that has none yet, so that none vanishes. */
  announce(context: Announcement<R, Settings>): void;
  /**
   * An interruption ends the process wherever it is, so a suite puts each row as it completes, and
   * skips what is already there.
   */
  run(context: SuiteContext<R, Settings>): Promise<void>;

  /** What tells a row from the others of its runner and variant: the `parts` of `baseRow`. */
  keyOf(row: R): string[];
  /** It was run on one API, and its verdict counts for all, so no choice of an API hides it. */
  holdsOnEveryApi?(row: R): boolean;
  /** Called for measured rows only. */
  judge(row: R, run: RunInfo): Judgement;
  /** The stored run as the flags of `report` or `compare` ask to see it. */
  revise?(results: Results, flags: Flags): Results;
  compare?(comparing: Comparing<R>): Gate;
  /** Whether a later run loses nothing by having no such row. */
  isNeedless?(row: R, later: R[]): boolean;
  /** A row that every shard measures for the others' sake. `merge` keeps the first. */
  isReference?(row: R): boolean;
  /** One shard's rows, made to stand without its references. */
  forMerge?(rows: R[]): R[];
  /** The settings that would give a missing shard rows like these. */
  settingsLike?(rows: R[]): Settings;

  /** Its section of the report, under its title. The engine adds the rows that were not measured. */
  blocks(rows: R[], run: RunInfo, flags: Flags): Block[];
  /** All that is known of one row. The engine adds versions, source and machine. */
  details?(row: R, rows: R[]): Block[];
  /** Fields for the CSV, in place of lists of records, which it leaves out. */
  csvFields?(row: R): object;
  /** The one chart that stands for these rows, as in a README. */
  picture?(rows: R[]): Chart | undefined;
  checks?: Checks<R>;
  /** `rows` are of one language, on every API, with the references. Nothing if none of them bears on `api`. */
  summarize?(rows: R[], api: Api, run: RunInfo): Summary | undefined;
}
