/** Keeps what was given to a server out of what is printed, even where the server repeats it. */
import type { Target } from "./target.ts";

export const HIDDEN = "[hidden]";

const SECRET_NAME = /key|token|secret|pass|auth|credential|cookie/i;

/** Hiding every `1` or `true` would leave no message readable. */
const SHORTEST_SECRET = 4;
/** A value that nothing marks as a secret is hidden from this length. */
const SHORTEST_SUSPECT = 8;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** One long word with a digit in it, as keys are, and as paths and package names are not. */
function looksLikeKey(word: string): boolean {
  return /^[\w=+-]{16,}$/.test(word) && /\d/.test(word);
}

function named(name: string, value: string): string[] {
  if (!SECRET_NAME.test(name)) return value.length >= SHORTEST_SUSPECT ? [value] : [];
  // The word after `Bearer`, and each cookie, may be repeated alone.
  const credential = value.replace(/^(Bearer|Basic|Token) +/i, "");
  const cookies = /cookie/i.test(name) ? value.split(";").map((pair) => pair.split("=")[1]) : [];
  return [value, credential, ...cookies.filter((cookie) => cookie !== undefined)];
}

function inUrl(text: string): string[] {
  if (!text.includes("://") || !URL.canParse(text)) return [];
  const { username, password, searchParams, pathname } = new URL(text);
  const basic = Buffer.from(`${decoded(username)}:${decoded(password)}`).toString("base64");
  return [
    ...(username || password ? [basic, password || username, decoded(password || username)] : []),
    ...[...searchParams].flatMap(([name, value]) => named(name, value)),
    ...pathname.split("/").filter(looksLikeKey),
  ];
}

function inArguments(args: string[]): string[] {
  return args.flatMap((word, index) => {
    const before = args[index - 1] ?? "";
    const [, name = "", value = ""] = /^([\w-]+)(?:=|:(?!\/\/) *)(.*)$/s.exec(word) ?? [];
    return [
      ...(/^-[\w-]+$/.test(before) && SECRET_NAME.test(before) ? named(before, word) : []),
      ...(SECRET_NAME.test(name) ? named(name, value) : []),
      ...[word, value].filter((text) => !text.startsWith("-") && looksLikeKey(text)),
      ...[word, value].flatMap(inUrl),
    ];
  });
}

function secretsOf(target: Target, environment: NodeJS.ProcessEnv): string[] {
  if ("problem" in target) return [];
  const given = "url" in target ? target.headers : (target.env ?? {});
  return [
    ...("url" in target
      ? inUrl(target.url.href)
      : inArguments(target.command.flatMap((word, at) => (at === 0 ? word.split(" ") : word)))),
    ...(target.substituted ?? []).flatMap((value) => named("", value)),
    ...Object.entries(given).flatMap(([name, value = ""]) => [
      ...named(name, value),
      ...inUrl(value),
    ]),
    ...Object.entries(environment).flatMap(([name, value = ""]) => [
      // A switch such as `AUTH_ENABLED=false` is no secret.
      ...(SECRET_NAME.test(name) && value.length >= 6 ? named(name, value) : []),
      ...(value.includes("@") ? inUrl(value) : []),
    ]),
  ];
}

export function redactor(target: Target, environment: NodeJS.ProcessEnv): (text: string) => string {
  const spellings = secretsOf(target, environment)
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      new URLSearchParams({ "": secret }).toString().slice(1),
      ...secret.split(/\r?\n/).filter((line) => line.length >= SHORTEST_SUSPECT),
    ]);
  if (spellings.length === 0) return (text) => text;
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(
    longestFirst.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"),
    "g",
  );
  return (text) => text.replace(pattern, HIDDEN);
}
