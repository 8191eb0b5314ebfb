/** Keeps secrets out of whatever Tare prints or stores, also where a program repeats them. */
import { type Origin, type Secret, secretsInVariables } from "./secret-rules.ts";

export { type Secret, secretsInArguments, secretsInVariables } from "./secret-rules.ts";

/** Stands for a secret that no variable held. */
export const HIDDEN = "[hidden]";

/** A shorter secret is hidden only where it is a whole word. */
const SHORTEST_PART = 6;
/** A longer one is hidden in pieces, which keeps the patterns small. */
const LONGEST_PIECE = 200;
/** The longest that one character gets when it is escaped. */
const LONGEST_ESCAPE = 12;
const ESCAPES: Record<string, string> = {
  " ": "\\+",
  "\n": "\\\\n",
  "\r": "\\\\r",
  "\t": "\\\\t",
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
};

/** What is a secret by its looks, wherever a program got it. The first group stays. */
const SHAPES = [
  /\b()(?:sk-[\w-]{16,}|AIza[\w-]{30,}|gh[pousr]_\w{30,}|xox[a-z]-[\w-]{20,}|eyJ[\w-]{10,}\.[\w-]+\.[\w-]+)/g,
  /(:\/\/[^\s/:@]*:)(?!\$[A-Za-z_])[^\s/]+(?=@)/g,
  /(:\/\/)[^\s/:@$]{16,}(?=[@:][^\s/]*(?<=@))/g,
  /(\bBearer +)[\w.~+/=-]{16,}/g,
  /((?:password|passwd|[;_]pwd|secret|api[_-]?key|(?:access|auth|refresh)[_-]?token|[?&](?:key|token|sig))=)(?!\$[A-Za-z_])[^\s;&"'\\]+/gi,
  /((?:password|secret|api[_-]?key|(?:access|auth|refresh)[_-]?token)\\?["']?: ?\\?["'])(?!\$[A-Za-z_])[^\s"'\\]{6,}(?=\\?["'])/gi,
];

/** One character as it is, or as a URL, JSON or HTML would hold it. */
function patternOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const anyCase = (hex: string): string =>
    hex.replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const bytes = Buffer.from(character).toString("hex").match(/../g) ?? [];
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  const spellings = [
    ESCAPES[character],
    bytes.map((byte) => `%(?:25)?${anyCase(byte)}`).join(""),
    units.map((unit) => `\\\\u${anyCase(unit)}`).join(""),
    `\\\\{0,3}${units.map((unit) => `\\u${unit}`).join("")}`,
  ];
  return `(?:${spellings.filter(Boolean).join("|")})`;
}

function piecesOf(value: string): string[] {
  const base64 = Buffer.from(value).toString("base64").replace(/=+$/, "");
  const parts = [base64, ...value.split(/\r?\n/)].filter(({ length }) => length >= 8);
  return [value, ...parts].flatMap((part) => {
    const characters = [...part];
    const count = Math.ceil(characters.length / LONGEST_PIECE);
    const cut = (index: number): number => Math.round((index * characters.length) / count);
    return Array.from({ length: count }, (_, at) =>
      characters.slice(cut(at), cut(at + 1)).join(""),
    );
  });
}

interface Rule {
  piece: string;
  pattern: RegExp;
  shown: string;
}

/** Longest first, so that no secret is hidden by halves. A piece keeps the name that it got first. */
function rulesFor(secrets: Secret[], before: Rule[] = []): Rule[] {
  const rules = new Map(before.map((rule) => [rule.piece, rule]));
  for (const { value, variable } of secrets) {
    for (const piece of piecesOf(value).filter((one) => one !== "" && !rules.has(one))) {
      const source = [...piece].map(patternOf).join("");
      const word = `(?<![A-Za-z\\d](?<!%..|\\\\[nrt]))${source}(?![A-Za-z\\d])`;
      const pattern = new RegExp(piece.length < SHORTEST_PART ? word : source, "g");
      rules.set(piece, { piece, pattern, shown: variable ? `$${variable}` : HIDDEN });
    }
  }
  return [...rules.values()].sort((a, b) => b.piece.length - a.piece.length);
}

function hiddenBy(rules: Rule[], text: string): string {
  return rules.reduce((left, { pattern, shown }) => left.replace(pattern, () => shown), text);
}

let known: Rule[] = [];

/** From now on, these are hidden in the output of every process. */
export function keepSecrets(secrets: Secret[]): void {
  known = rulesFor(secrets, known);
}

/** From now on, `$NAME` stands for each secret of these variables. */
export function keepSecret(variables: Record<string, string | undefined>, origin?: Origin): void {
  keepSecrets(secretsInVariables(variables, origin));
}

/** How much of a secret a cut can leave behind. */
export function longestSecret(): number {
  return (known[0]?.piece.length ?? 0) * LONGEST_ESCAPE;
}

/** A text, or JSON data, with the kept secrets in its strings hidden, and nothing else changed. */
export function hideSecrets<T>(value: T): T {
  if (known.length === 0) return value;
  if (typeof value === "string") return hiddenBy(known, value) as T;
  if (Array.isArray(value)) return value.map(hideSecrets) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(hideSecrets(Object.entries(value))) as T;
}

/** For the words of a user's program: hides the kept secrets, and whatever looks like one. */
export function withoutSecrets(text: string): string {
  return SHAPES.reduce((left, shape) => left.replace(shape, `$1${HIDDEN}`), hideSecrets(text));
}

/** Like `withoutSecrets`, with more secrets, which are not kept for other processes. */
export function redactorOf(secrets: Secret[]): (text: string) => string {
  const rules = rulesFor(secrets);
  return (text) => withoutSecrets(hiddenBy(rules, text));
}
