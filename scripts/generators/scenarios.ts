import { APIS, type Api } from "@tare/protocol";
import { ALL_SCENARIOS } from "@tare/suite-resilience/catalogue";
import { DEFAULT_POLICY } from "@tare/suite-resilience/policy";
import { groundsOf } from "@tare/suite-resilience/providers";
import { type Grounds, type Scenario, unplayable } from "@tare/suite-resilience/scenario";
import type { GeneratedFile } from "./index.ts";

const INTRODUCTION = `<!-- Generated from the catalogue by \`pnpm generate\`. Do not edit. -->

# Resilience scenarios

Each scenario is one fault, and the ideal answer to it, which earns \`graceful\`.
[How a result is judged](resilience.md) explains the words, and [the built-in policy](default-policy.json)
has every rule. Ids are stable, and \`R1\` to \`R8\` are accepted in their place.

The **basis** says who asks for the ideal: \`spec\` is the MCP specification, \`provider\` the model's
provider, and \`opinion\` only Tare. What only MCP 2026-07-28 asks is an \`opinion\` for a client of an
earlier revision; the outcome is the same for both.`;

const code = (text: string): string => `\`${text}\``;
const said = ({ basis, source }: Grounds): string => `${code(basis)}. ${source}`;

/** A line for each thing that providers say, with the APIs that it holds on. */
function byApi(scenario: Scenario): string[] {
  const apisOf = new Map<string, Api[]>();
  for (const api of APIS) {
    const grounds = groundsOf(scenario, api);
    const text = unplayable(scenario, api) ? "not applicable." : grounds && said(grounds);
    if (text) apisOf.set(text, [...(apisOf.get(text) ?? []), api]);
  }
  return [...apisOf].map(([text, apis]) => `- On ${apis.join(", ")}: ${text}`);
}

function basisOf(scenario: Scenario): string {
  const own = APIS.some((api) => !unplayable(scenario, api) && !groundsOf(scenario, api));
  return own ? said(scenario) : scenario.source;
}

/** What several scenarios share is given at the first, and linked from the others. */
function twinOf(scenario: Scenario, read: (one: Scenario) => string): string | undefined {
  const { id } = ALL_SCENARIOS.find((one) => read(one) === read(scenario)) ?? scenario;
  return id === scenario.id ? undefined : `as [${id}](#${id}).`;
}

function entry(scenario: Scenario): string {
  const { id, alias, stimulus, graceful, tunes } = scenario;
  const lines = byApi(scenario);
  const citesSources = lines.some((line) => line.includes("]("));
  const twin = citesSources && twinOf(scenario, (one) => byApi(one).join());
  const paragraph = [
    `**Fault${alias ? ` ${code(alias)}` : ""}:** ${stimulus}.`,
    `**Ideal:** ${graceful}.`,
    ...(tunes.length > 0 ? [`**Tuned:** ${tunes.map(code).join(", ")}.`] : []),
    `**Basis:** ${twinOf(scenario, basisOf) ?? basisOf(scenario)}`,
    ...(twin ? [`On each API, ${twin}`] : []),
  ];
  const parts = [`### ${id}`, paragraph.join("\n"), twin ? "" : lines.join("\n")];
  return parts.filter(Boolean).join("\n\n");
}

export async function generate(): Promise<GeneratedFile[]> {
  const sections = [...new Set(ALL_SCENARIOS.map(({ family }) => family))].flatMap((name) => [
    `## ${name}`,
    ...ALL_SCENARIOS.filter(({ family }) => family === name).map(entry),
  ]);
  return [
    { path: "docs/scenarios.md", text: `${[INTRODUCTION, ...sections].join("\n\n")}\n` },
    { path: "docs/default-policy.json", text: `${JSON.stringify(DEFAULT_POLICY, null, 2)}\n` },
  ];
}
