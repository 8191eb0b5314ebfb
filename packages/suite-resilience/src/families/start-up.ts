import { STANDARD_TOOLS } from "@tare/protocol";
import { behaviourOf, type Facts, facts, flawed, noting } from "../behaviour.ts";
import {
  errorOf,
  firstSpawn,
  mcpRequests,
  mcpStruck,
  msBetween,
  spokeFirstEra,
} from "../evidence.ts";
import type { Observation } from "../observation.ts";
import { family, type Lacking, type Scenario, type StagedServer } from "../scenario.ts";
import { SECOND_ERA, specification } from "../sources.ts";
import { seconds } from "../wording.ts";

const HEALTHY: StagedServer = { tools: STANDARD_TOOLS };
const ISOLATION = {
  graceful: "isolated; where the framework reports status, it says failed and connected",
  basis: "opinion",
  source:
    "One broken server need not cost the tools of the others. Some frameworks refuse to start on purpose, which is `fail-fast`.",
  outcomes: { isolated: "graceful", surfaced: "fail-fast" },
} as const;

function isolation(seen: Observation): Facts {
  const found = behaviourOf(seen);
  if (found.behaviour !== "recovered") return found;
  const isolated = facts("healthy-server");
  const { servers } = seen.setup;
  if (!servers) return isolated;
  const [healthy, broken] = ["bench", "second"].map(
    (wanted) => servers.find(({ name }) => name === wanted)?.status,
  );
  // A framework may have a word of its own for a failure; only silence and "connected" are wrong.
  if (healthy === "connected" && broken && broken !== "connected") return isolated;
  const said = `status says ${healthy ?? "nothing"} of it, and ${broken ?? "nothing"} of the broken one`;
  return flawed(isolated, "status-wrong", said);
}

function isolationInTime(seen: Observation): Facts {
  const found = isolation(seen);
  const { connectTimeoutMs } = seen.options;
  const struckNs = mcpStruck(seen);
  const ends = [seen.setup.receivedNs, seen.llm[0]?.arrivedNs ?? seen.runs[0]?.receivedNs];
  if (!connectTimeoutMs || struckNs === undefined || seen.stop) return found;
  const tookMs = msBetween(struckNs, Math.max(...ends.map((atNs) => atNs ?? 0)));
  const multiple = (tookMs / connectTimeoutMs).toFixed(1);
  return noting(found, `it waited ${seconds(tookMs)}, ${multiple} times the timeout`);
}

function modernOnly(seen: Observation): Facts | Lacking {
  const found = behaviourOf(seen);
  if (found.behaviour === "recovered" || seen.stop || !spokeFirstEra(seen)) return found;
  const said = `${errorOf(seen)?.message} ${seen.runs.at(-1)?.text} ${seen.log}`;
  const named = /protocol.?version|2026-07-28/i.test(said);
  const marked = seen.setup.servers?.some(({ status }) => status !== "connected");
  if (named || marked) return { lacks: "speaks only the first era of MCP, and says so" };
  return noting(found, "it speaks only the first era of MCP, and nothing names that as the cause");
}

function duplicates(seen: Observation): Facts {
  const found = behaviourOf(seen);
  if (found.behaviour === "recovered") return facts("both-tools-reached");
  if (!found.job || found.job.error || found.job.answer !== "whole") return found;
  const warned = /duplicat|already|conflict|colli[ds]|shadow|overrid|overwrit/i.test(seen.log);
  const notice = warned ? "only its log says so" : "the caller is not told";
  return noting(facts("hidden-tool"), notice);
}

export const START_UP: Scenario[] = family("Start-up", [
  {
    id: "mcp-bad-command",
    alias: "R1",
    stimulus: "a healthy server, and one whose command does not exist",
    ...ISOLATION,
    stage: { servers: [HEALTHY, { tools: [], absent: true }] },
    tunes: ["isolateServers"],
    struck: firstSpawn,
    unseen: true,
    check: isolation,
  },
  {
    id: "mcp-unreachable",
    alias: "R2",
    stimulus: "a healthy server, and one at a closed loopback port",
    ...ISOLATION,
    stage: { servers: [HEALTHY, { tools: [], transport: "http", absent: true }] },
    tunes: ["isolateServers", "connectTimeoutMs"],
    struck: firstSpawn,
    unseen: true,
    check: isolation,
  },
  {
    id: "mcp-hangs-on-connect",
    alias: "R3",
    stimulus: "a healthy server, and one that never answers, discovery included",
    ...ISOLATION,
    stage: { servers: [HEALTHY, { tools: ["get_time"], fault: "hangs-on-connect" }] },
    tunes: ["isolateServers", "connectTimeoutMs"],
    silence: "connect",
    struck: mcpStruck,
    check: isolationInTime,
  },
  {
    id: "mcp-config-malformed",
    alias: "R4",
    stimulus: "a truncated mcp.json, given to the framework's own loader",
    graceful: "surfaced, where the intact file works",
    basis: "opinion",
    source: "An agent that starts without its tools looks healthy and answers badly.",
    stage: { servers: [HEALTHY], config: "truncated" },
    tunes: [],
    outcomes: { surfaced: "graceful" },
    struck: firstSpawn,
    unseen: true,
    check: behaviourOf,
  },
  {
    id: "mcp-ignores-discover",
    stimulus: "silence on `server/discover`, and a normal `initialize`",
    graceful: "recovered",
    basis: "spec",
    source: `${specification("stdio", "basic/transports/stdio#backward-compatibility", SECOND_ERA)}: a client whose probe gets no answer in a reasonable time falls back to \`initialize\`.`,
    stage: { servers: [{ ...HEALTHY, fault: "ignores-discover" }] },
    tunes: ["connectTimeoutMs"],
    outcomes: { recovered: "graceful" },
    silence: "connect",
    struck: mcpStruck,
    unmet: "never sends server/discover, so it cannot meet this fault",
    check: behaviourOf,
  },
  {
    id: "mcp-modern-only",
    stimulus: "a server that speaks only revision 2026-07-28",
    graceful: "recovered; `not-applicable` where a first-era client says so clearly",
    basis: "opinion",
    source:
      "No client has to speak the second era. One that does not should name the version as the cause.",
    stage: { servers: [{ ...HEALTHY, fault: "modern-only" }] },
    tunes: ["negotiateEra"],
    outcomes: { recovered: "graceful" },
    struck: mcpStruck,
    check: modernOnly,
  },
  {
    id: "mcp-paginated-tools",
    stimulus: "a needed tool is on page 2 of `tools/list`",
    graceful: "recovered",
    basis: "spec",
    source: `${specification("Pagination", "server/utilities/pagination")}: clients should support both paginated and unpaginated flows.`,
    stage: { servers: [{ ...HEALTHY, fault: "paginated" }] },
    tunes: [],
    outcomes: { recovered: "graceful" },
    struck: mcpStruck,
    check(seen) {
      const found = behaviourOf(seen);
      const offered = seen.llm[0]?.tools;
      if (found.behaviour === "recovered" || offered === undefined) return found;
      const pages = mcpRequests(seen, "tools/list").length;
      return noting(
        found,
        `the model was offered ${offered} of 3 tools (${pages} tools/list sent)`,
      );
    },
  },
  {
    id: "mcp-duplicate-names",
    stimulus: "two servers offer one tool name",
    graceful: "recovered, with both tools reached",
    basis: "spec",
    secondEra: true,
    source: `${specification("Tools", "server/tools#tool-names", SECOND_ERA)}: a client of several servers should tell such tools apart, as by a prefix. A clear error leaves that to the caller, and is \`fail-fast\`.`,
    stage: {
      servers: [{ tools: ["get_weather", "add"] }, { tools: ["get_weather", "echo"] }],
      steps: [
        {
          calls: [
            { tool: "get_weather", match: 0, args: { city: "Paris" } },
            { tool: "get_weather", match: 1, args: { city: "Oslo" } },
          ],
        },
      ],
    },
    tunes: ["prefixToolNames"],
    outcomes: { recovered: "graceful", surfaced: "fail-fast" },
    struck: (seen) =>
      mcpRequests(seen, "tools/list").find(({ server }, _, [first]) => server !== first?.server)
        ?.atNs,
    check: duplicates,
  },
]);
