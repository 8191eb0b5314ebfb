/** What one framework did to one tool, from both ends of its conversation. */
import { isDeepStrictEqual } from "node:util";
import { isObject, type Place, placesIn, type Tool } from "@tare/providers";
import {
  afterCall,
  argumentsOf,
  type Cases,
  checkArrival,
  checkBadValues,
  checkGoodValues,
  type Difference,
  excerpt,
  firstHistory,
  jsonOf,
  mishapOf,
  proseOf,
  type Result,
  type Seen,
  textIn,
  withStrictDefault,
} from "@tare/suite-fidelity/checkers";
import { prefixIn } from "./names.ts";
import { callsTo, type ToolProbe } from "./probes.ts";
import type { Rule } from "./rules.ts";

export interface Finding extends Pick<Result, "detail" | "sent" | "received"> {
  rule: Rule;
}

export interface ToolOutcome {
  findings: Finding[];
  /** Why the tool could not be judged, in whole or in part. */
  gap?: string;
}

type Checked = [Rule, Result | undefined];

/** A server may list a tool with no schema at all. */
function placesOf({ inputSchema }: { inputSchema: unknown }): Place[] {
  return isObject(inputSchema) ? placesIn(inputSchema) : [];
}

function checkName({ tool: { tool } }: ToolProbe, shown: Tool, seen: Seen): Result | undefined {
  if (shown.name === prefixIn(firstHistory(seen).tools) + tool.name) return undefined;
  return { verdict: "changed", detail: `The model knows it as \`${shown.name}\`.` };
}

const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();

/** A definition's own description may fairly give way to that of the field which refers to it. */
function checkDescriptions({ tool: { tool } }: ToolProbe, shown: Tool): Result | undefined {
  const fields = placesOf(tool).filter(({ path }) =>
    /^\/properties\/([^/]+|.*\/properties\/[^/]+)$/.test(path),
  );
  const prose = squeezed(proseOf(shown));
  const missing = [
    { what: "the tool", text: tool.description },
    ...fields.map(({ path, schema }) => ({
      what: `\`${path.split("/").at(-1)}\``,
      text: schema.description,
    })),
  ].filter(({ text }) => typeof text === "string" && !prose.includes(squeezed(text)));
  const [first] = missing;
  if (!first) return undefined;
  const more = missing.length > 1 ? `, and ${missing.length - 1} more` : "";
  const detail = `The description of ${first.what} is missing or altered${more}.`;
  return { verdict: "lost", detail, sent: excerpt(String(first.text)) };
}

/** The server's own default may be filled in, and a time may be spelled another way. */
function harmlessFor({ tool: { tool } }: ToolProbe): (difference: Difference) => boolean {
  const time = (text: string): string => text.replace(/(\.0+)?(Z|\+00:00)$/, "Z");
  const places = placesOf(tool);
  return ({ path, sent, received }) => {
    if (typeof sent === "string" && typeof received === "string") {
      return /^\d{4}-\d\d-\d\dT/.test(sent) && time(sent) === time(received);
    }
    const field = `/properties/${path.split(".").at(-1)}`;
    const isDefault = ({ path: place, schema }: Place): boolean =>
      place.endsWith(field) && isDeepStrictEqual(schema.default, JSON.parse(jsonOf(received)));
    return sent === undefined && places.some(isDefault);
  };
}

function checkCalls(probe: ToolProbe, shown: Tool, seen: Seen): Checked {
  const made = callsTo(shown, probe.examples);
  if (seen.calls.length < made.length) {
    const told = excerpt(textIn(afterCall(seen)));
    const detail = `A valid call never reached the server. The model was told: ${told}`;
    return ["broke", { verdict: "broke", detail }];
  }
  const reached = seen.calls.map((call) => JSON.parse(call).params?.name);
  const other = reached.find((name) => name !== probe.tool.tool.name);
  if (other !== undefined) {
    return ["broke", { verdict: "broke", detail: `A call to it ran \`${other}\` instead.` }];
  }
  const results = made.map(({ args, text }, index) => {
    const own = { ...seen, calls: seen.calls.slice(index === 0 ? 0 : -1) };
    const result = checkArrival(args, own, harmlessFor(probe));
    const isAsWritten = checkArrival(JSON.parse(text), own).verdict === "intact";
    const cause = isAsWritten ? "The schema that the model got makes it send this: " : "";
    return withStrictDefault({ ...result, detail: cause + result.detail }, shown, [args]);
  });
  return ["arguments", results.find(({ verdict }) => verdict !== "intact")];
}

function checkValues({ tool, examples }: ToolProbe, shown: Tool): Checked[] {
  // Starting from a call that the model can make, each finding names the one field at fault.
  const call = callsTo(shown, examples)[0]?.args ?? examples.calls[0];
  if (!call) return [];
  const cases = examples.casesAround(call);
  const judged = (result: Result | undefined, tried: Cases["good"] = []): Result =>
    withStrictDefault(result ?? { verdict: "intact", detail: "" }, shown, [
      call,
      ...tried.map((one) => argumentsOf(call, one)),
    ]);
  return [
    ["narrowed", judged(checkGoodValues(tool, cases, shown), cases.good)],
    ["loosened", judged(checkBadValues(tool, cases, shown), cases.bad)],
  ];
}

function checksOf(probe: ToolProbe, seen: Seen): Checked[] {
  const shown = probe.tool.findIn?.(firstHistory(seen).tools);
  const mishap = mishapOf(probe, seen);
  if (mishap?.verdict === "refused") return [["refused", mishap]];
  if (!shown) return [[seen.run && !seen.run.error ? "dropped" : "broke", mishap]];
  return [
    mishap ? ["broke", mishap] : checkCalls(probe, shown, seen),
    ...checkValues(probe, shown),
    ["description", checkDescriptions(probe, shown)],
    ["renamed", checkName(probe, shown, seen)],
  ];
}

export function outcomeOf(probe: ToolProbe, seen: Seen): ToolOutcome {
  const checks = checksOf(probe, seen);
  const findings = checks.flatMap(([rule, result]): Finding[] => {
    const { verdict = "intact", detail = "", sent, received } = result ?? {};
    return verdict === "intact" || verdict === "described"
      ? []
      : [{ rule, detail, sent, received }];
  });
  const unsure = checks.find(([, result]) => result?.status)?.[1]?.detail;
  return { findings, gap: probe.examples.gap ?? unsure };
}
