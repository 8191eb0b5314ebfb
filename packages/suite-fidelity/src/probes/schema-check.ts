/** Judges a schema by the values that it takes and turns away, never by its text. */
import type { CustomTool } from "@tare/mock-mcp";
import { isObject, type Tool } from "@tare/providers";
import { listed } from "@tare/report/text";
import { excerpt } from "../excerpt.ts";
import { jsonOf, speakerFor } from "../fair-model.ts";
import type { Result, Schema, Seen } from "../probe.ts";
import { firstHistory } from "../seen.ts";
import { enforcedSchema, proseOf, shownAs } from "../shown-tool.ts";
import { checkArrival } from "./arrival.ts";
import { withStrictDefault } from "./strict-default.ts";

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

function argumentsOf(call: Schema, { set }: Case): Schema {
  const given = Object.entries({ ...call, ...set }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given);
}

export function checkSchema(tool: CustomTool, cases: Cases, seen: Seen): Result {
  const { call, good = [], bad } = cases;
  const values = [call, ...[...good, ...bad].map((one) => argumentsOf(call, one))];
  return withStrictDefault(checkCases(tool, cases, seen), shownIn(seen, tool), values);
}

function checkCases(tool: CustomTool, { call, good = [], bad }: Cases, seen: Seen): Result {
  const shown = shownIn(seen, tool);
  const evidence = ({ set }: Pick<Case, "set">) => {
    const [field] = Object.keys(set);
    return {
      sent: fieldText(tool.tool.inputSchema, field),
      received: fieldText(enforcedSchema(shown), field),
    };
  };
  const say = speakerFor(shown);
  if (!say) {
    const detail = "The model's schema cannot be read: a `$ref` leads nowhere, or it is malformed.";
    return { verdict: "lost", detail, ...evidence({ set: call }) };
  }
  const allows = (one: Case): boolean => say(argumentsOf(call, one)) !== undefined;
  const forbidden = [{ what: `\`${excerpt(jsonOf(call), 0, 100)}\``, set: call }, ...good].find(
    (one) => !allows(one),
  );
  if (forbidden) {
    const detail = `The model's schema forbids ${forbidden.what}, which the server takes.`;
    return { verdict: "changed", detail, ...evidence(forbidden) };
  }

  const arrival = checkArrival(call, seen);
  if (arrival.verdict !== "intact") return arrival;
  const prose = proseOf(shown).toLowerCase();
  const allowed = bad.filter(allows);
  const unstated = allowed.filter(({ words }) => !words.every((word) => prose.includes(word)));
  const whats = (cases: Case[]): string => listed(cases.map(({ what }) => what));
  if (unstated[0]) {
    const detail = `The model's schema allows ${whats(unstated)}, which the server's forbids.`;
    return { verdict: "lost", detail, ...evidence(unstated[0]) };
  }
  if (allowed[0]) {
    const detail = `The model's schema allows ${whats(allowed)}, but a description has the rule.`;
    return { verdict: "described", detail, ...evidence(allowed[0]) };
  }
  const { sent, received } = evidence({ set: call });
  return {
    verdict: "intact",
    detail: "The model's schema takes and forbids what the server's does.",
    sent: excerpt(sent, 0, 100),
    received: excerpt(received, 0, 100),
  };
}
