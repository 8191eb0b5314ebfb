/** A user's script of replies: reading it, the tools that it names, and what a run left unused. */
import { type LlmEntry, patternOf } from "@tare/mock-llm";
import { InputError, messageOf, type ScriptedReply, violation } from "@tare/protocol";
import { checkLossless, parseJson, placeOfValue, readText } from "@tare/protocol/user-file";
import type { NamedTool } from "./named-tools.ts";

type Path = (string | number)[];

export interface Script {
  replies: ScriptedReply[];
  /** Where the user wrote the reply at this position. */
  placeOf(position: number): string;
}

const KINDS = ["text", "json", "call"] as const;

/** What the schema does not say, or would say in words that nobody could act on. */
function flawIn(reply: ScriptedReply): [Path, string] | undefined {
  const kinds = KINDS.filter((kind) => reply[kind] !== undefined);
  if (kinds.length !== 1) {
    const found = kinds.length > 0 ? `, not ${kinds.join(" and ")}` : "";
    return [[], `a reply needs one of text, json and call${found}`];
  }
  if (reply.via !== undefined && reply.json?.constructor !== Object)
    return [["via"], "via sends json as a tool's arguments, so it needs json that is an object"];
  for (const [key, source] of Object.entries(reply.when ?? {})) {
    try {
      patternOf(source);
    } catch (error) {
      return [["when", key], `when.${key}: ${messageOf(error)}`];
    }
  }
  return undefined;
}

function checked(replies: ScriptedReply[], placeOf: (path: Path) => string): Script {
  for (const [position, reply] of replies.entries()) {
    const [path, message] = flawIn(reply) ?? [];
    if (path) throw new InputError(`${placeOf(["replies", position, ...path])}: ${message}`);
  }
  return { replies, placeOf: (position) => placeOf(["replies", position]) };
}

export function readScript(file: string): Script {
  const text = readText(file);
  const { replies } = parseJson<Script>(text, file, "script");
  checkLossless(text, file);
  return checked(replies, (path) => placeOfValue(text, file, path));
}

/** Takes `startMock`'s option, where a pattern may be a `RegExp`. */
export function scriptOf(given: unknown): Script {
  const plain = (_key: string, value: unknown): unknown =>
    value instanceof RegExp ? (value.ignoreCase ? "(?i)" : "") + value.source : value;
  const script = JSON.parse(JSON.stringify({ replies: given }, plain));
  const broken = violation("script", script);
  if (broken) throw new InputError(broken.message);
  return checked(script.replies, (path) => path.slice(0, 2).join("."));
}

/** `named`, and each other tool that the script calls, with the arguments of its first call. */
export function withScripted(named: NamedTool[], script: Script | undefined): NamedTool[] {
  const all = [...named];
  for (const [name, args] of script?.replies.flatMap(({ call = {} }) => Object.entries(call)) ??
    []) {
    if (!all.some((tool) => tool.name === name))
      all.push({ name, arguments: JSON.stringify(args) });
  }
  return all;
}

function whyUnused({ when, call = {}, via }: ScriptedReply, offered: Set<string>): string {
  const missing = [...Object.keys(call), ...(via ? [via] : [])].find((name) => !offered.has(name));
  if (missing) return `the app never offered the tool ${missing}`;
  if (when) return "no request matched its `when` without matching an earlier reply's";
  return "no conversation got that far. Each starts at the first step, so give a separate call's reply a `when`";
}

/** A sentence for each reply that was due to none of these requests. */
export function unusedReplies(
  script: Script | undefined,
  entries: Pick<LlmEntry, "scripted" | "toolNames">[],
): string[] {
  if (!script) return [];
  const used = new Set(entries.map(({ scripted }) => scripted));
  const offered = new Set(entries.flatMap(({ toolNames = [] }) => toolNames));
  return script.replies.flatMap((reply, position) =>
    used.has(position)
      ? []
      : `${script.placeOf(position)}: this reply was never used: ${whyUnused(reply, offered)}`,
  );
}
