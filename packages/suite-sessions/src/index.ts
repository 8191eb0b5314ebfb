/** The sessions suite: what a framework does to a conversation of several turns. */
import { type Suite, usualApis } from "@tare/engine";
import type { SessionsRow } from "@tare/protocol";
import schema from "../../../schemas/sessions-row.schema.json" with { type: "json" };
import { CHECKS, selectChecks } from "./checks.ts";
import { blocksOf } from "./report/blocks.ts";
import { checks, detailsOf, judgeRow } from "./report/cells.ts";
import {
  announce,
  hasSessionFeatures,
  isReference,
  keyOf,
  type Settings,
  undeclared,
} from "./rows.ts";
import { EVIDENCE_FOLDER, run } from "./run.ts";
import { passes } from "./verdicts.ts";

export const suite: Suite<SessionsRow, Settings> = {
  name: "sessions",
  title: "Sessions",
  schema,
  usesSessions: true,
  folders: [EVIDENCE_FOLDER],
  flags: [
    {
      flags: "--check <globs>",
      description: "sessions checks to run, such as abort-*",
      verbs: ["bench"],
      list: true,
      selects: true,
    },
  ],

  settings(flags) {
    const globs = (flags.check as string[] | undefined) ?? [];
    selectChecks(globs);
    return { checks: globs };
  },
  // A loop of Tare's own that keeps no history is no framework's gap.
  takes: (runner) =>
    runner.manifest.kind === "agent" && (hasSessionFeatures(runner) || !isReference(runner)),
  cannotRun: (runner) =>
    runner.manifest.blocked ?? (hasSessionFeatures(runner) ? undefined : undeclared("sessions")),
  apis: usualApis,
  announce,
  run,

  keyOf,
  judge: judgeRow,
  isNeedless: (row, later) =>
    row.fix !== undefined &&
    later.some(
      (one) =>
        (["runner", "variant", "api", "check"] as const).every((key) => one[key] === row[key]) &&
        one.status === "measured" &&
        !one.fix &&
        passes(one),
    ),
  settingsLike: (rows) => ({
    checks: CHECKS.map(({ id }) => id).filter((id) => rows.some(({ check }) => check === id)),
  }),

  blocks: blocksOf,
  details: detailsOf,
  checks,
};
