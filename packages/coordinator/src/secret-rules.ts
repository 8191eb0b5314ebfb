/** Decides which parts of variables, arguments, URLs and configs are secrets. */
import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";
import { DUMMY_API_KEY } from "./environment.ts";

export interface Secret {
  value: string;
  /** The variable that held it, which can be shown in its place. */
  variable?: string;
}

/**
 * Where a value comes from, which says how likely it is to be a secret when nothing marks it as one:
 * the user's shell, a `.env` file, or a server's own config and headers.
 */
export type Origin = "shell" | "file" | "config";

const PASSWORD_NAME = /(pass|passwd|password|passphrase|pwd|secret|(?<![a-z])(pin|pw))(?![a-z])/;
const KEY_NAME =
  /((key|token|secret|password|credential|cookie)s?|auth|authorization|dsn|signature|(?<![a-z])(sig|jwt|salt|pat))(?![a-z])/;
const SWITCH = /^(true|false|yes|off|none|null|enabled?|disabled?|default|required|optional)$/i;
/** Anything shorter would also match ordinary output. */
const SHORTEST = { password: 3, givenKey: 4, key: 6 };
const UNMARKED: Record<Origin, RegExp | undefined> = {
  shell: undefined,
  file: /^[^\s/]{12,}$/,
  config: /^.{8,}$/s,
};
/** `NAME=VALUE` in a connection string or a query, and `NAME: VALUE` in a header or in JSON. */
const PAIR =
  /(?<![\w.-])([\w.-]+)\\?["']?\s*[=:](?!\/\/)\s*(?=(?:(?:bearer|basic|token) +)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|\\"(.*?)\\"|([^\s;&"'{[]+)))/gi;
const WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function unescaped(text: string): string {
  try {
    return JSON.parse(`"${text}"`);
  } catch {
    return text;
  }
}

const looksGenerated = (word: string): boolean =>
  word.length >= 12 && /[a-z]/i.test(word) && /\d/.test(word);

/** One long word with a digit in it, as keys are, and as paths and package names are not. */
const looksLikeKey = (word: string): boolean => /^[\w=+-]{16,}$/.test(word) && /\d/.test(word);

const isPath = (value: string): boolean =>
  value.split(delimiter).some((part) => isAbsolute(part) && part !== "/" && existsSync(part));

/** The value, if its name says that it is a secret. */
function marked(name: string, value: string, shortestKey = SHORTEST.givenKey): string[] {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  const isPassword = PASSWORD_NAME.test(words);
  const isCount = /tokens|token_(limit|count)/.test(words) && /^\d+$/.test(value);
  if (!(isPassword || KEY_NAME.test(words)) || isCount || SWITCH.test(value)) return [];
  // The word after `Bearer`, each cookie and each key of a list may be repeated alone.
  const alone = /cookie/.test(words)
    ? value.split(";").map((pair) => pair.slice(pair.indexOf("=") + 1))
    : value.split(",").filter((part) => part.length >= SHORTEST.key);
  return [value, value.replace(/^(Bearer|Basic|Token) +/i, ""), ...alone].filter(
    (part) => part.length >= (isPassword ? SHORTEST.password : shortestKey),
  );
}

/** `USER:PASSWORD`, or a token in the user's place. */
function inLogin(login: string): string[] {
  const password = login.replace(/^[^:]*:(?=.)/s, "").replace(/:$/, "");
  const basic = Buffer.from(decoded(login.includes(":") ? login : `${login}:`)).toString("base64");
  const shortest = login.includes(":") ? SHORTEST.password : 12;
  const tokens = login.split(":", 1).filter(looksLikeKey);
  return password.length >= shortest ? [password, decoded(password), basic, ...tokens] : tokens;
}

function inUrl(url: string, origin: Origin): string[] {
  const login = /^[^/]*\/\/([^/]*)@/.exec(url)?.[1] ?? /^[^/]*\/\/([^/:]*:\D.*)@/.exec(url)?.[1];
  const [address = "", query = ""] = url.split("?");
  const unmarked = (value: string): boolean =>
    looksLikeKey(value) || !!UNMARKED[origin]?.test(value);
  return [
    ...(login ? inLogin(login) : []),
    ...address.split("/").slice(3).filter(looksLikeKey),
    ...[...new URLSearchParams(query).values()].filter(unmarked),
  ];
}

/** The secrets inside a longer text: a URL, a connection string, a header or JSON. */
function inText(text: string, origin: Origin): string[] {
  const urls = [...text.matchAll(/(?<![\w+])[\w+]+:\/\/[^\s"']+/g)].map(([url]) => url);
  const paired = [...text.matchAll(PAIR)].flatMap(([, name = "", ...values]) => {
    const value = values.find((one) => one !== undefined) ?? "";
    return [value, decoded(value), unescaped(value)].flatMap((one) => marked(name, one));
  });
  // In a connection string, a value runs to the next semicolon.
  const settings = text
    .split(";")
    .flatMap((part) => marked(/^[\w ]+(?==)/.exec(part)?.[0] ?? "", part.replace(/^.*?=/, "")));
  const bearers = [...text.matchAll(/\bBearer +([^\s"']{8,})/g)].map(([, token = ""]) => token);
  const login = /^(?!npm:|jsr:|mailto:)[\w.-]+:(?!\/\/)\S+(?=@)/.exec(text)?.[0];
  return [
    ...[...urls.flatMap((url) => inUrl(url, origin)), ...paired, ...settings, ...bearers],
    ...(login ? inLogin(login) : []),
  ];
}

function secretsOf(values: string[], variable?: string): Secret[] {
  const distinct = [...new Set(values)].filter((value) => value !== DUMMY_API_KEY);
  return distinct.map((value) => ({ value, variable }));
}

/** Also for headers. A switch such as `1` or `false` holds none. */
export function secretsInVariables(
  variables: Record<string, string | undefined>,
  origin: Origin = "shell",
): Secret[] {
  return Object.entries(variables).flatMap(([name, value = ""]) => {
    const isOfPackage = /^npm_(package_|lifecycle_|config_user_agent)/.test(name);
    if (origin !== "config" && (isOfPackage || isPath(value))) return [];
    const values = [
      ...marked(name, value, origin === "shell" ? SHORTEST.key : SHORTEST.givenKey),
      ...(UNMARKED[origin]?.test(value) ? [value] : []),
      ...value.split(/\s+/).filter(looksGenerated),
      ...inText(value, origin),
    ];
    return secretsOf(values, name);
  });
}

function inWords(words: string[]): string[] {
  return words.flatMap((word, index) => {
    const isJoined = /^-[\w-]+=/.test(word);
    const flag = isJoined ? word.slice(0, word.indexOf("=")) : (words[index - 1] ?? "");
    const value = isJoined ? word.slice(flag.length + 1) : word;
    const isOfFlag = /^-[\w-]+$/.test(flag) && !value.startsWith("--");
    const isLogin = /^(-u|--(proxy-)?user|--login|--auth)$/.test(flag) && value.includes(":");
    const header = /^([\w-]+): *(.*)$/s.exec(value);
    return [
      ...(isOfFlag ? marked(flag, value) : []),
      ...(isLogin ? inLogin(value) : []),
      ...(header ? marked(header[1] ?? "", header[2] ?? "") : []),
      ...value.split(/[\s"']+/).filter((one) => !one.startsWith("-") && looksLikeKey(one)),
      ...inText(word, "config"),
    ];
  });
}

/** Also looks into a word that is a command itself, as after `sh -c`. */
export function secretsInArguments(words: readonly string[]): Secret[] {
  const commands = words.map((word) =>
    [...word.matchAll(WORD)].map(([, double, single, bare]) => double ?? single ?? bare ?? ""),
  );
  return secretsOf([[...words], ...commands.filter(({ length }) => length > 1)].flatMap(inWords));
}
