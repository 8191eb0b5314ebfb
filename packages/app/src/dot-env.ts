/** Finds and reads the `.env` files that an app is likely to load. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readText } from "@tare/protocol";
import { parse } from "dotenv";

export type Variables = Record<string, string | undefined>;

const DOT_ENV = /^\.env(\.|$)|\.env$/;
/** No app loads these, and a dummy for each of their keys could change which provider it picks. */
const TEMPLATE = /\.(example|sample|template|dist)(\.|$)/;
const FILE_FLAG = /^(--env-file(-if-exists)?|--dotenv|dotenv_(config_)?path|uv_env_file)$/i;
const WORD = /"([^"]*)"|'([^']*)'|([^\s=;]+)/g;

/** What the app cannot read, it cannot load either. */
function orNothing<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function filesIn(dir: string): string[] {
  const names = orNothing(() => readdirSync(dir).sort());
  return names
    .filter((one) => DOT_ENV.test(one) && !TEMPLATE.test(one))
    .map((one) => join(dir, one));
}

/** Up to the repository's root. Python's loader looks further, until it finds a file. */
function filesFrom(start: string): string[] {
  const files: string[] = [];
  let isPastRoot = false;
  for (let dir = start; ; dir = dirname(dir)) {
    files.unshift(...filesIn(dir));
    isPastRoot ||= existsSync(join(dir, ".git"));
    if (dir === dirname(dir) || (isPastRoot && files.length > 0)) return files;
  }
}

function wordsOf(line: string): string[] {
  return [...line.matchAll(WORD)].map(([, double, single, bare]) => double ?? single ?? bare ?? "");
}

/** Those that a command names, and those beside a script or in a folder that it names. */
function filesOf(words: string[], cwd: string): string[] {
  return words.flatMap((word, index) =>
    orNothing(() => {
      const path = resolve(cwd, word);
      const isFolder = statSync(path).isDirectory();
      const isNamed = FILE_FLAG.test(words[index - 1] ?? "") || DOT_ENV.test(basename(word));
      if (isNamed && !isFolder) return [path];
      return index === 0 ? [] : filesFrom(isFolder ? path : dirname(path));
    }),
  );
}

/** The variables of each file. `commands` are the words of each command that starts the app. */
export function readDotEnvFiles(commands: string[][] = [], cwd = process.cwd()): Variables[] {
  const usesScripts = commands.flat().some((word) => /\b(npm|pnpm|yarn|bun)\b/.test(word));
  const scripts = orNothing<string>(() =>
    usesScripts ? Object.values(JSON.parse(readText(join(cwd, "package.json"))).scripts) : [],
  );
  const lines = [
    ...commands.map((words) => words.flatMap((word) => word.split(/(?<=^[\w-]+)=/))),
    ...[...commands.flat(), ...scripts].map((line) => wordsOf(String(line))),
    ...Object.entries(process.env).flatMap(([name, path = ""]) =>
      FILE_FLAG.test(name) ? [[name, path]] : [],
    ),
  ];
  const files = new Set([...filesFrom(cwd), ...lines.flatMap((words) => filesOf(words, cwd))]);
  return [...files].flatMap((file) =>
    // Reading a named pipe, as some secret managers serve, would block. A byte that is not
    // UTF-8 stops no loader, so it must not stop this one.
    orNothing(() => (statSync(file).isFile() ? [parse(legacyHookDecode(readFileSync(file)))] : [])),
  );
}
