/** Who refuses the inspected tools, why, and what mends it. */
import type { SchemaDefect, ServersRow } from "@tare/protocol";
import { type Block, type Cell, heading, legend } from "@tare/report/blocks";
import { left, right, tableOf } from "@tare/report/columns";
import { count } from "@tare/report/text";
import { defectText, notShown, placeOf, some } from "@tare/suite-servers/report/wording";
import { CLIENT_RULES } from "../client-rules.ts";
import { PROTOCOL_RULES } from "../protocol/rules.ts";
import { type FindingClass, findingsOf, nameOf, WHOLE_LIST } from "../totals.ts";

/** `--json` has them all. */
const SHOWN_CAUSES = 30;
const SHOWN_DEFECTS = 50;

/** Among several servers, a tool goes by its server's name too. */
function foundIn(rows: ServersRow[], wanted: FindingClass): SchemaDefect[] {
  return rows.flatMap((row) =>
    findingsOf(row, wanted).map((defect) =>
      rows.length > 1 && defect.tool !== WHOLE_LIST
        ? { ...defect, tool: `${nameOf(row)}/${defect.tool}` }
        : defect,
    ),
  );
}

type Group = [SchemaDefect, ...SchemaDefect[]];

function grouped(defects: SchemaDefect[], keyOf: (defect: SchemaDefect) => unknown[]): Group[] {
  const groups = new Map<string, Group>();
  for (const defect of defects) {
    const key = JSON.stringify(keyOf(defect));
    if (!groups.get(key)?.push(defect)) groups.set(key, [defect]);
  }
  return [...groups.values()];
}

const isOfExchange = ({ rule }: SchemaDefect): boolean =>
  PROTOCOL_RULES.some(({ id }) => id === rule);

function culpritOf(defect: SchemaDefect): string {
  if (defect.tool !== WHOLE_LIST) return defect.tool;
  return isOfExchange(defect) ? `a protocol fault (${defect.rule})` : "the number of tools";
}

/** One line for each provider and client whose rules were applied. */
export function verdictBlocks(rows: ServersRow[]): Block[] {
  const measured = rows.filter(({ status }) => status === "measured");
  if (!measured.some(({ tools, defects }) => tools || defects?.length)) {
    return [{ kind: "paragraph", tone: "warn", text: "No tools, so nothing was checked." }];
  }
  const refusals = foundIn(rows, "refused");
  const breaksProtocol = measured.some(({ defects }) =>
    defects?.some(({ kind }) => kind === "protocol"),
  );
  const unchecked = rows.filter(({ status }) => status !== "measured").map(nameOf);
  const items = [...new Set(measured.flatMap(({ checkedFor = [] }) => checkedFor))].map(
    (title): Cell => {
      const culprits = refusals.filter(({ provider }) => provider === title).map(culpritOf);
      if (culprits.length > 0)
        return { text: `${title}: refused, for ${some(culprits)}`, tone: "bad" };
      if (breaksProtocol && CLIENT_RULES.some((client) => client.title === title)) {
        return {
          text: `${title}: may drop the connection, since a server breaks the protocol`,
          tone: "warn",
        };
      }
      const isPartial =
        unchecked.length > 0 || measured.some(({ checkedFor }) => !checkedFor?.includes(title));
      return isPartial
        ? { text: `${title}: accepted, of the servers that were checked`, tone: "warn" }
        : { text: `${title}: accepted`, tone: "good" };
    },
  );
  return items.length > 0 ? [{ kind: "list", items }] : [];
}

export function refusalBlocks(rows: ServersRow[]): Block[] {
  const withProtocol = new Set(
    foundIn(rows, "defects")
      .map(({ rule }) => rule)
      .filter(Boolean),
  );
  const refusals = foundIn(rows, "refused").filter(({ rule }) => !withProtocol.has(rule));
  const causes = grouped(refusals, ({ rule, mend }) => [rule, mend]);
  if (causes.length === 0) return [];
  // A provider that refuses much must not crowd out one that refuses a single thing.
  const crowd = new Map<unknown, number>();
  for (const [{ provider }] of causes) crowd.set(provider, (crowd.get(provider) ?? 0) + 1);
  causes.sort(([a], [b]) => (crowd.get(a.provider) ?? 0) - (crowd.get(b.provider) ?? 0));
  const blocks = causes.slice(0, SHOWN_CAUSES).flatMap((group): Block[] => {
    const [{ detail, error, mend, source, models }] = group;
    const providers = some(group.map(({ provider = "" }) => provider));
    const places = group.map((one) => (one.tool === WHOLE_LIST ? "the whole list" : placeOf(one)));
    return [
      {
        kind: "paragraph",
        tone: "bad",
        text: `${providers}${models ? ` (${models})` : ""}: ${detail}`,
      },
      {
        kind: "list",
        items: [
          `Where: ${some(places, 5)}`,
          ...(error ? [`Error: ${error}`] : []),
          `Fix: ${mend}`,
          { text: `Source: ${source}`, href: source },
        ],
      },
    ];
  });
  return [
    heading("What is refused, and how to fix it"),
    ...blocks,
    ...notShown(causes.length, SHOWN_CAUSES, "other cause"),
    legend(
      "A provider refuses the whole request, where a client passes the tools on unchanged. Some " +
        "clients rewrite names and schemas first. --for picks the providers and clients to check.",
    ),
  ];
}

function optInBlocks(defects: SchemaDefect[], title: string, note: string): Block[] {
  if (defects.length === 0) return [];
  const causes = grouped(defects, ({ provider, detail }) => [provider, detail]);
  return [
    heading(title),
    tableOf(causes.slice(0, SHOWN_CAUSES), [
      left("provider", ([first]) => first.provider ?? ""),
      left("construct", ([first]) => first.detail),
      right("tools", (group) => count(new Set(group.map(({ tool }) => tool)).size)),
      left("first in", ([first]) => placeOf(first)),
    ]),
    ...notShown(causes.length, SHOWN_CAUSES, "other construct"),
    legend(`${note} --json has an edit for each.`),
    {
      kind: "list",
      items: [...new Set(defects.map(({ provider, source }) => `${provider}: ${source}`))],
    },
  ];
}

export function strictBlocks(rows: ServersRow[]): Block[] {
  return [
    ...optInBlocks(
      foundIn(rows, "strict"),
      "What strict mode also refuses",
      "Strict mode applies only to a client that asks for it.",
    ),
    ...optInBlocks(
      foundIn(rows, "legacy"),
      "What Gemini's older `parameters` field also refuses",
      "Clients that use this field usually rewrite schemas first. To fail on these, add --for gemini-parameters.",
    ),
  ];
}

export function defectBlocks(rows: ServersRow[]): Block[] {
  const defects = foundIn(rows, "defects").filter(
    ({ kind }) => kind !== "protocol" && kind !== "result",
  );
  const isAlone = rows.every((row) => findingsOf(row, "refused").length === 0);
  const title = heading(isAlone ? "Schema defects" : "Other schema defects");
  if (defects.length === 0)
    return isAlone ? [title, { kind: "paragraph", text: "None found." }] : [];
  return [
    title,
    { kind: "list", items: defects.slice(0, SHOWN_DEFECTS).map(defectText) },
    ...notShown(defects.length, SHOWN_DEFECTS, "other defect"),
  ];
}
