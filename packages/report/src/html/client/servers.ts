import type { ProbeResult, Results, ServersRow } from "@tare/protocol";
import { serversBlocks } from "../../sections/servers.ts";
import { runnerLabel } from "../../text.ts";
import { tokenChart } from "./charts.ts";
import { type Child, el } from "./dom.ts";
import { filtered } from "./state.ts";
import { blocksView, rowLink, table, unmeasuredList } from "./table.ts";

export function wrongProbes({ wrongProbes: probes = [] }: ServersRow): Child {
  const side = (name: "schema" | "server") => ({
    title: name,
    cell: (probe: ProbeResult) =>
      probe[name] === probe.expected
        ? probe[name]
        : el("strong", { class: "bad" }, `${probe[name]} (wrong)`),
  });
  return (
    probes.length > 0 && [
      el("h3", {}, "Wrong probes"),
      table("probes", probes, [
        { title: "probe", value: ({ id }) => id, cell: ({ id }) => id },
        { title: "should", cell: ({ expected }) => expected },
        side("schema"),
        side("server"),
        {
          title: "arguments, and what was said",
          cell: (probe) =>
            el(
              "div",
              { class: "prose" },
              el("code", {}, JSON.stringify(probe.arguments)),
              " ",
              probe.serverSaid ?? probe.schemaSaid,
            ),
        },
      ]),
    ]
  );
}

export function serversView(results: Results): Child {
  const rows = filtered(results.servers);
  const servers = rows
    .filter(({ status }) => status === "measured")
    .sort((a, b) => (a.tokens ?? 0) - (b.tokens ?? 0));
  const link = (row: ServersRow): HTMLElement =>
    el(
      "li",
      {},
      rowLink(row, `${runnerLabel(row)} ${row.variant}`),
      Boolean(row.wrongProbes?.length) && ` (${row.wrongProbes?.length} wrong)`,
    );
  return [
    el("h2", {}, "What an MCP server costs the model"),
    servers.length === 0
      ? el(
          "p",
          {},
          "No server was measured in this view. ",
          el("code", {}, "tare bench --suite servers"),
          " weighs them.",
        )
      : [
          tokenChart(servers),
          el("h3", {}, "Each server's source and wrong probes"),
          el("ul", { class: "legend" }, servers.map(link)),
          blocksView("servers", serversBlocks({ ...results, servers })),
        ],
    unmeasuredList(rows),
  ];
}
