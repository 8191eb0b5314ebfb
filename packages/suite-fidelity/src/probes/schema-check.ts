/** Judges a schema by the values that it takes and turns away, never by its text. */
import type { CustomTool } from "@tare/mock-mcp";
import { isObject, type Tool } from "@tare/providers";
import { listed } from "@tare/report/text";
import { excerpt } from "../excerpt.ts";
import { jsonOf, speakerFor } from "../fair-model.ts";
import type { Result, Schema, Seen } from "../probe.ts";
import { firstHistory, timesIn } from "../seen.ts";
import { asListed, enforcedSchema, proseOf, shownAs } from "../shown-tool.ts";
import { checkArrival } from "./arrival.ts";
import { withStrictDefault } from "./strict-default.ts";

const MOST_NAMED = 5;

export interface Case {
  /** Completes "it forbids" and "it allows". */
  what: string;
  /** Laid over the probe's call. `undefined` leaves a field out. */
  set: Schema;
}

export interface Cases {
  /** A good value, which the model also sends. */
  call: Schema;
  good?: Case[];
  /** A description that has all of `words` states the rule that the value breaks. */
  bad: (Case & { words: string[] })[];
}

/** One field of a schema, with the definitions that it may refer to. */
export function fieldText(schema: unknown, field: string | undefined): string {
  const { properties, required, $defs, definitions = $defs } = isObject(schema) ? schema : {};
  const own = field !== undefined && isObject(properties) && properties[field];
  if (!own) return excerpt(jsonOf(schema) || "(no schema)");
  const need = Array.isArray(required) && required.includes(field) ? "required" : "optional";
  const referred =
    definitions && jsonOf(own).includes('ref"') ? ` with ${jsonOf(definitions)}` : "";
  return excerpt(`${field} (${need}): ${jsonOf(own)}${referred}`, 0, 360);
}

export function shownIn(seen: Seen, tool: CustomTool): Tool {
  return shownAs(tool, firstHistory(seen).tools) as Tool;
}

export function argumentsOf(call: Schema, { set }: Pick<Case, "set">): Schema {
  const given = Object.entries({ ...call, ...set }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given);
}

function evidenceOf({ tool }: CustomTool, shown: Tool, set: Schema) {
  const [field] = Object.keys(set);
  return {
    sent: fieldText(tool.inputSchema, field),
    received: fieldText(enforcedSchema(shown), field),
  };
}

/** A finding, if the model's schema turns away a value that the server takes. */
export function checkGoodValues(tool: CustomTool, cases: Cases, shown: Tool): Result | undefined {
  const { call, good = [] } = cases;
  const say = speakerFor(shown);
  if (!say) {
    const detail = "The model's schema cannot be read: a `$ref` leads nowhere, or it is malformed.";
    return { verdict: "lost", detail, ...evidenceOf(tool, shown, call) };
  }
  const forbidden = [{ what: `\`${excerpt(jsonOf(call), 0, 100)}\``, set: call }, ...good].find(
    (one) => say(argumentsOf(call, one)) === undefined,
  );
  if (!forbidden) return undefined;
  const detail = `The model's schema forbids ${forbidden.what}, which the server takes.`;
  return { verdict: "changed", detail, ...evidenceOf(tool, shown, forbidden.set) };
}

function whatsOf(cases: Case[]): string {
  const whats = [...new Set(cases.map(({ what }) => what))];
  const more = whats.length > MOST_NAMED ? [`${whats.length - MOST_NAMED} more`] : [];
  return listed([...whats.slice(0, MOST_NAMED), ...more]);
}

/** A finding, if the model's schema takes a value that the server's turns away. */
export function checkBadValues(tool: CustomTool, cases: Cases, shown: Tool): Result | undefined {
  const say = speakerFor(shown);
  const allowed = cases.bad.filter((one) => say?.(argumentsOf(cases.call, one)) !== undefined);
  if (!allowed[0]) return undefined;
  const [prose = "", own = ""] = [shown, asListed(tool)].map((one) => proseOf(one).toLowerCase());
  // A word that the server's own descriptions happen to hold shows nothing.
  const isAdded = (word: string): boolean => timesIn(prose, word) > timesIn(own, word);
  const unstated = allowed.filter(({ words }) => !words.every(isAdded));
  if (unstated[0]) {
    const detail = `The model's schema allows ${whatsOf(unstated)}, which the server's forbids.`;
    return { verdict: "lost", detail, ...evidenceOf(tool, shown, unstated[0].set) };
  }
  const detail = `The model's schema allows ${whatsOf(allowed)}, but a description has the rule.`;
  return { verdict: "described", detail, ...evidenceOf(tool, shown, allowed[0].set) };
}

export function checkSchema(tool: CustomTool, cases: Cases, seen: Seen): Result {
  const { call, good = [], bad } = cases;
  const shown = shownIn(seen, tool);
  const arrival = checkArrival(call, seen);
  const { sent, received } = evidenceOf(tool, shown, call);
  const result = checkGoodValues(tool, cases, shown) ??
    (arrival.verdict === "intact" ? checkBadValues(tool, cases, shown) : arrival) ?? {
      verdict: "intact",
      detail: "The model's schema takes and forbids what the server's does.",
      sent: excerpt(sent, 0, 100),
      received: excerpt(received, 0, 100),
    };
  const values = [call, ...[...good, ...bad].map((one) => argumentsOf(call, one))];
  return withStrictDefault(result, shown, values);
}
