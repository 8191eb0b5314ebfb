/** The resilience suite: how a framework fails. */
import { isBaseline } from "@tare/coordinator";
import type { Suite } from "@tare/engine";
import { oneOf, type ResilienceRow } from "@tare/protocol";
import schema from "../../../schemas/resilience-row.schema.json" with { type: "json" };
import { selectScenarios } from "./catalogue.ts";
import { cellsOf, defaultApiOf, keyOf, openingRow, PROFILES, type Settings } from "./cells.ts";
import { compareRuns, isNeedless } from "./gate.ts";
import { Matrix } from "./matrix.ts";
import { readPolicy, rejudge } from "./policy.ts";
import { resilienceBlocks } from "./report/blocks.ts";
import { detailBlocks } from "./report/details.ts";
import { isOfServers } from "./report/pairs.ts";
import { checks } from "./report/severity.ts";
import { judgeRow } from "./verdict.ts";

export const suite: Suite<ResilienceRow, Settings> = {
  name: "resilience",
  title: "Resilience",
  schema,
  folders: ["evidence"],
  flags: [
    {
      flags: "--scenario <globs>",
      description: "resilience scenarios, such as 'llm-*' or R5",
      verbs: ["bench"],
      list: true,
      selects: true,
    },
    {
      flags: "--profile <profiles>",
      description: "default, or tuned: with recommended settings",
      verbs: ["bench"],
      list: true,
      selects: true,
    },
    {
      flags: "--policy <file>",
      description: "judge resilience results by this policy",
      verbs: ["bench", "report", "compare"],
      selects: true,
    },
    {
      flags: "--max-growth <percent>",
      description: "fail if tokens grew by more, such as 5%",
      verbs: ["compare"],
      limit: true,
    },
  ],

  settings(flags) {
    const {
      scenario = [],
      profile = [],
      policy,
    } = flags as { scenario?: string[]; profile?: string[]; policy?: string };
    selectScenarios(scenario);
    return {
      scenarios: scenario,
      profiles: profile.map((name) => oneOf("profile", name, PROFILES)),
      policy: policy === undefined ? undefined : readPolicy(policy),
    };
  },
  settingsLike: (rows) => ({
    scenarios: [...new Set(rows.map((row) => row.scenario))],
    profiles: ["default"],
  }),
  record: ({ policy }) => ({ policy }),
  takes: (runner) =>
    runner.manifest.kind === "agent" && !isBaseline(runner) && !runner.manifest.reference,
  apis: (runner, { apis }) => (apis.length > 0 ? apis : [defaultApiOf(runner)]),

  announce({ plan, entries, rows, machine }) {
    for (const cell of cellsOf(plan, entries)) {
      const row = openingRow(cell, plan, machine);
      if (!rows.get(row.id)) rows.put(row);
    }
  },
  run: (context) => new Matrix(context).run(),

  keyOf,
  holdsOnEveryApi: isOfServers,
  judge: judgeRow,
  revise: (results, { policy }) =>
    typeof policy === "string" ? rejudge(results, readPolicy(policy)) : results,
  compare: compareRuns,
  isNeedless,

  blocks: resilienceBlocks,
  details: detailBlocks,
  checks,
};
