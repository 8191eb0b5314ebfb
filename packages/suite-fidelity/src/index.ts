/** The fidelity suite: what a framework does to your data, and to your token bill. */
import { type Suite, usualApis } from "@tare/engine";
import type { FidelityRow } from "@tare/protocol";
import schema from "../../../schemas/fidelity-row.schema.json" with { type: "json" };
import { PROBES, selectProbes } from "./catalogue.ts";
import { compareBills } from "./gate.ts";
import { billChart } from "./report/bill.ts";
import { blocksOf, labelOf } from "./report/blocks.ts";
import { detailsOf, judgeRow } from "./report/cells.ts";
import { checks } from "./report/severity.ts";
import { summarize } from "./report/summary.ts";
import { announce, CONTROL, keyOf, type Settings } from "./rows.ts";
import { EVIDENCE_FOLDER, run } from "./run.ts";
import { passes } from "./verdicts.ts";

export const suite: Suite<FidelityRow, Settings> = {
  name: "fidelity",
  title: "Fidelity",
  schema,
  byDefault: "first",
  folders: [EVIDENCE_FOLDER],
  flags: [
    {
      flags: "--probe <globs>",
      description: "fidelity probes to run, such as args-*",
      verbs: ["bench"],
      list: true,
      selects: true,
    },
    {
      flags: "--max-growth <percent>",
      description: "fail if tokens grew by more, such as 5%",
      verbs: ["bench", "compare"],
      limit: true,
    },
    {
      flags: "--price <amount>",
      description: "your price of a million input tokens, for the token bill",
      verbs: ["report"],
    },
    {
      flags: "--volume <count>",
      description: "your conversations a month, for the token bill",
      verbs: ["report"],
    },
  ],

  settings(flags) {
    const probes = (flags.probe as string[] | undefined) ?? [];
    selectProbes(probes);
    return { probes };
  },
  takes: ({ manifest }) => manifest.kind === "agent",
  apis: usualApis,
  companions: (asked, catalogue) =>
    catalogue
      .filter(({ id }) => id === CONTROL && !asked.some(({ runner }) => runner.id === id))
      .map((runner) => ({ runner, variants: ["mcp"] })),
  announce,
  run,

  keyOf,
  judge: judgeRow,
  compare: compareBills,
  isNeedless: (row, later) =>
    row.fix !== undefined &&
    later.some(
      (one) =>
        one.runner === row.runner &&
        one.variant === row.variant &&
        one.api === row.api &&
        one.probe === row.probe &&
        one.status === "measured" &&
        !one.fix &&
        passes(one),
    ),
  settingsLike(rows) {
    const probes = PROBES.map(({ id }) => id).filter((id) =>
      rows.some(({ probe }) => probe === id),
    );
    return { probes };
  },

  blocks: (rows, _run, flags) => blocksOf(rows, flags),
  details: detailsOf,
  picture: (rows) =>
    billChart(
      rows.filter(({ api }) => api === rows[0]?.api),
      labelOf,
    ),
  checks,
  summarize,
};
