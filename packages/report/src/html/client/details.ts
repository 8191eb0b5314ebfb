/** All that is known of one row, in a dialog. */
import type { OverheadRow, Results, Row } from "@tare/protocol";
import { pairsOf } from "../../resilience-cells.ts";
import { machineText } from "../../sections/run.ts";
import { count, figure, overrideText, pointLabel, runnerLabel, withMargin } from "../../text.ts";
import { type Child, codeBlock, el, facts } from "./dom.ts";
import { cellDetails } from "./resilience.ts";
import { wrongProbes } from "./servers.ts";

function overheadDetails(row: OverheadRow): Child {
  if (row.status !== "measured") return undefined;
  return facts([
    [
      "Workload",
      `${pointLabel(row)}, ${row.api} API${row.defaultApi ? ` (its default is ${row.defaultApi})` : ""}`,
    ],
    [
      "Time, ms",
      `p50 ${withMargin(row.p50Ms, row.p50IntervalMs)}, mean ${figure(row.meanMs)}, first run ${figure(row.firstRunMs)}`,
    ],
    [
      "Measured",
      `${count(row.runs)} runs in ${row.rounds} rounds${row.unfinished ? ", then interrupted" : ""}`,
    ],
    [
      "Each run",
      `${count(row.llmRequests)} model requests of ${figure(row.requestBytes)} bytes in all, with ${row.tools} tools; ${count(row.mcpRequests)} MCP requests`,
    ],
    [
      "Servers spawned",
      `${count(row.serversAtSetup)} at setup and ${count(row.serversPerRun)} a run; each is a relay, with no real server's start-up`,
    ],
    ...(row.flags ?? []).map(({ name, detail }): [string, Child] => [`* ${name}`, detail]),
  ]);
}

function provenance(row: Row, { run, sources }: Results): Child {
  const machine = run.machines.find(({ id }) => id === row.machine);
  const files = Object.entries(sources?.[row.adapterHash] ?? {});
  const isAddress = /^https?:\/\//.test(row.recipe ?? "");
  return [
    el("h3", {}, "What was measured"),
    facts([
      ["Note", row.note],
      ["Swapped", overrideText(row)],
      [
        "Versions",
        Object.entries(row.versions)
          .map((pair) => pair.join(" "))
          .join(", "),
      ],
      ["Runtime", [row.runtime, row.settings].filter(Boolean).join(" ")],
      ["Machine", machine && machineText(machine)],
      [
        "Recipe",
        isAddress ? el("a", { href: row.recipe, rel: "noreferrer" }, row.recipe) : row.recipe,
      ],
      ["Adapter", `${row.source ?? row.runner}, hash ${row.adapterHash}`],
    ]),
    files.map(([name, text]) =>
      el("details", {}, el("summary", {}, `Source: ${name}`), codeBlock(text)),
    ),
  ];
}

export function detailsOf(
  id: string,
  results: Results,
): { title: string; content: Child } | undefined {
  const hasId = (row: Row): boolean => row.id === id;
  const [overhead, server] = [results.overhead.find(hasId), results.servers.find(hasId)];
  const pair = pairsOf(results.resilience).find(({ row }) => hasId(row));
  const row = overhead ?? server ?? pair?.row;
  return (
    row && {
      title: `${runnerLabel(row)}: ${pair?.row.scenario ?? row.variant}`,
      content: [
        !pair && row.reason && el("p", {}, el("strong", {}, row.status), `: ${row.reason}`),
        overhead && overheadDetails(overhead),
        server && wrongProbes(server),
        pair && cellDetails(pair),
        provenance(row, results),
      ],
    }
  );
}
