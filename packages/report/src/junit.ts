/** A run as JUnit XML: one test case for each row of each suite. */
import type { ResilienceRow, Results, Row, ServersRow } from "@tare/protocol";
import { sum } from "d3-array";
import { XMLBuilder } from "fast-xml-parser";
import { accountOf } from "./resilience-cells.ts";
import { figure, inert } from "./text.ts";

interface Case {
  row: Row;
  /** Absent for a case that passes. */
  result?: { kind: "failure" | "error" | "skipped"; type: string; message: string };
  lines: (string | undefined | false)[];
  timeMs?: number;
}

/** A clear error and a wait within a documented limit may be what a framework means to do. */
const PASSING = new Set(["graceful", "fail-fast", "waiting"]);

/** XML 1.0 has no way to write these, escaped or not. */
function xmlText(text: string): string {
  return inert(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

function unmeasured({ status, reason = status }: Row): Case["result"] {
  if (status === "measured") return undefined;
  const kind = status === "failed" || status === "invalid" ? "error" : "skipped";
  return { kind, type: status, message: reason };
}

function resilienceCase(row: ResilienceRow): Case {
  const { outcome, timeline = [], fix, rerun } = row;
  const message = `${outcome}: ${accountOf(row)}`;
  const fails = outcome !== undefined && !PASSING.has(outcome);
  return {
    row,
    result: fails ? { kind: "failure", type: outcome, message } : unmeasured(row),
    timeMs: row.elapsedMs,
    lines: [
      outcome && message,
      fix && `Tuned with: ${fix.join("; ")}`,
      rerun && `Rerun: ${rerun}`,
      ...(fails ? timeline.map(({ atMs, source, text }) => `${atMs} ms ${source}: ${text}`) : []),
    ],
  };
}

function serversCase(row: ServersRow): Case {
  const { tools, tokens, probes, schemaWrong = 0, serverWrong = 0 } = row;
  const message = `of ${probes} probes, the schema gets ${schemaWrong} wrong and the server ${serverWrong}`;
  const fails = row.status === "measured" && schemaWrong + serverWrong > 0;
  return {
    row,
    result: fails ? { kind: "failure", type: "probes", message } : unmeasured(row),
    lines: [row.status === "measured" && `${tools} tools, ${tokens} tokens`],
  };
}

function totals(cases: Case[]): Record<string, number | string> {
  const count = (kind: string): number =>
    cases.filter(({ result }) => result?.kind === kind).length;
  return {
    "@tests": cases.length,
    "@failures": count("failure"),
    "@errors": count("error"),
    "@skipped": count("skipped"),
    "@time": (sum(cases, ({ timeMs }) => timeMs) / 1000).toFixed(3),
  };
}

function caseElement(suite: string, { row, result, lines, timeMs = 0 }: Case): object {
  const output = lines.flatMap((line) => (line ? xmlText(line) : [])).join("\n");
  const type = result?.kind === "skipped" ? {} : { "@type": result?.type };
  return {
    "@classname": xmlText(`${suite}.${row.runner}`),
    "@name": xmlText(row.id),
    "@time": (timeMs / 1000).toFixed(3),
    ...(result && { [result.kind]: { "@message": xmlText(result.message), ...type } }),
    ...(output !== "" && { "system-out": output }),
  };
}

export function renderJunit({ overhead, resilience, servers }: Results): string {
  const suites: Record<string, Case[]> = {
    overhead: overhead.map((row) => ({
      row,
      result: unmeasured(row),
      lines: [
        row.status === "measured" && `p50 ${figure(row.p50Ms)} ms, net ${figure(row.netMs)} ms`,
      ],
    })),
    resilience: resilience.map(resilienceCase),
    servers: servers.map(serversCase),
  };
  const testsuite = Object.entries(suites)
    .filter(([, cases]) => cases.length > 0)
    .map(([name, cases]) => ({
      "@name": name,
      ...totals(cases),
      testcase: cases.map((one) => caseElement(name, one)),
    }));
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const testsuites = { "@name": "tare", ...totals(Object.values(suites).flat()), testsuite };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites })}`;
}
