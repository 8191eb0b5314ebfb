import { machineText } from "@tare/engine";
import type { Versus } from "@tare/protocol";
import type { Block } from "@tare/report";
import { left, right, tableOf } from "@tare/report";
import { figure } from "@tare/report/text";
import { extent, max } from "d3-array";
import type { Attempt, Calibration } from "../analysis/calibration.ts";

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const ratio = ({ ratio, low, high }: Versus): string =>
  `${ratio.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;

function calibrationSummary({ attempts, addedShare, roundNoise }: Calibration): string[] {
  const widest = max(attempts, ({ widestNet }) => widestNet);
  const [least = 0, most = 0] = extent(attempts, ({ seconds }) => Math.round(seconds));
  const slowed = extent(attempts, (attempt) => attempt.slowed?.ratio);
  const reads = [...new Set(slowed.map((one) => one?.toFixed(2)))].join(" to ");
  const tally = (holds: (attempt: Attempt) => boolean): string =>
    `${attempts.filter(holds).length} of ${attempts.length}`;
  return [
    `Twins called faster or slower: ${tally(({ twin }) => twin.verdict === "faster" || twin.verdict === "slower")}.`,
    `Twins within 3% of each other: ${tally(({ twin }) => Math.abs(twin.ratio - 1) <= 0.03)}.`,
    ...(attempts[0]?.slowed
      ? [
          `${Math.round(addedShare * 100)}% added work called slower: ${tally(({ slowed }) => slowed?.verdict === "slower")}. It read ${reads} times as long.`,
        ]
      : []),
    `One round's ratio between twins is off by ${percent(roundNoise)} (root mean square).`,
    ...(widest === undefined
      ? []
      : [`The widest interval of a net cost is ${percent(widest)} each way.`]),
    `An attempt took ${least === most ? most : `${least} to ${most}`} s.`,
  ];
}

export function methodBlocks({ methodChecks }: Calibration): Block[] {
  if (methodChecks.length === 0) return [];
  return [
    tableOf(methodChecks, [
      left("runner", ({ id }) => id),
      right("short turns over long", ({ overLongTurns }) => ratio(overLongTurns)),
      right("over alone", ({ overAlone }) => ratio(overAlone)),
      right("ms in the group", ({ groupMs }) => figure(groupMs)),
      right("ms alone, steady", ({ steadyMs }) => figure(steadyMs)),
      right("CPU over long", ({ cpuOverLongTurns }) => cpuOverLongTurns?.toFixed(2) ?? ""),
      right("CPU deferred", ({ deferredShare }) =>
        deferredShare === null ? "" : percent(deferredShare),
      ),
    ]),
    {
      kind: "paragraph",
      tone: "dim",
      text: "Taking turns favours nobody as far as the ratios of a column agree. CPU deferred is the share of a runner's CPU time that falls between its short turns, off its clock.",
    },
  ];
}

function attemptTable({ attempts }: Calibration): Block {
  return tableOf(attempts, [
    right("attempt", (attempt) => String(attempts.indexOf(attempt) + 1)),
    right("twin", ({ twin }) => ratio(twin)),
    left("verdict", ({ twin }) => twin.verdict),
    right("with added work", ({ slowed }) => (slowed ? ratio(slowed) : "-")),
    left("verdict", ({ slowed }) => slowed?.verdict ?? "-"),
    right("seconds", ({ seconds }) => seconds.toFixed(0)),
  ]);
}

/** The counts, and what the calibrated preset detects. */
export function briefBlocks(calibration: Calibration): Block[] {
  const own = calibration.resolutions.filter(({ preset }) => preset === calibration.preset);
  const detects = own.map(
    ({ preset, share }) => `The ${preset} preset detects ${percent(share)}, 9 times in 10.`,
  );
  return [{ kind: "list", items: [...calibrationSummary(calibration), ...detects] }];
}

export function findingBlocks(calibration: Calibration): Block[] {
  const { machine, preset, resolutions, floorsUs, tooBusy } = calibration;
  return [
    {
      kind: "list",
      items: [
        ...calibrationSummary(calibration),
        `Floors: ${figure(floorsUs.llm)} µs a model request, ${figure(floorsUs.mcp)} µs a tool call through the relay.`,
      ],
    },
    tableOf(resolutions, [
      left("preset", (one) => one.preset),
      right("rounds", ({ rounds }) => String(rounds)),
      right("detects, 9 times in 10", ({ share }) => percent(share)),
    ]),
    {
      kind: "paragraph",
      tone: "dim",
      text: `Estimated from the noise of ${preset} rounds: a shorter preset's are taken as noisier, and a longer one's as the same. The smoke preset gives no verdicts.`,
    },
    { kind: "paragraph", tone: "dim", text: machineText(machine) },
    ...(tooBusy
      ? [
          {
            kind: "paragraph",
            tone: "warn",
            text: "The machine was too busy to trust: other programs were working.",
          } as const,
        ]
      : []),
  ];
}

export function calibrationBlocks(calibration: Calibration): Block[] {
  const { runner, company, preset } = calibration;
  const beside = company.length > 0 ? `, beside ${company.join(", ")}` : "";
  return [
    { kind: "heading", level: 2, text: `${runner} against itself, preset ${preset}${beside}` },
    attemptTable(calibration),
    ...findingBlocks(calibration),
    ...methodBlocks(calibration),
  ];
}
