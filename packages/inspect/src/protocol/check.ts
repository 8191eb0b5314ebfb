/** Judges what a channel saw against the specification of the revision that was spoken. */
import type { SchemaDefect } from "@tare/protocol";
import type { Observation, Observer } from "@tare/suite-servers/client/channel";
import { isObject } from "@tare/suite-servers/json";
import type { Audience } from "../refusals.ts";
import { WHOLE_LIST } from "../totals.ts";
import {
  type Exchange,
  type Fault,
  FIRST_ERA_REVISIONS,
  PROTOCOL_RULES,
  type ProtocolRule,
} from "./rules.ts";

export const SPECIFICATION = "https://modelcontextprotocol.io/specification";
const HANDSHAKES: unknown[] = ["initialize", "server/discover"];
const DROPPERS = { strict: ["mcp", "mcp-http"], sdk: ["mcp", "mcp-http", "mcp-typescript"] };

/** Every reply is kept. Of the rest the first of each kind says it all, and a server may send millions. */
export function recorder(seen: Observation[]): Observer {
  return (one) => {
    if (one.kind === "reply" || !seen.some(({ kind }) => kind === one.kind)) seen.push(one);
  };
}

function exchangeOf(seen: Observation[]): Exchange & { revision: string } {
  const replies = seen.filter((one) => one.kind === "reply");
  const opening = replies.find(
    ({ request, message }) => HANDSHAKES.includes(request.method) && isObject(message.result),
  );
  const handshake = isObject(opening?.message.result) ? opening.message.result : undefined;
  if (opening?.request.method === "server/discover")
    return { era: "second", revision: "2026-07-28", handshake };
  const spoken = FIRST_ERA_REVISIONS.find((one) => one === handshake?.protocolVersion);
  // Streamable HTTP came after the oldest revision, which has no page on it.
  const isTooOld = spoken === FIRST_ERA_REVISIONS[0] && opening?.http !== undefined;
  return { era: "first", revision: (isTooOld ? undefined : spoken) ?? "2025-11-25", handshake };
}

/** Defects of kind `protocol`, and a refusal by each client that is known to give up on one. */
export function protocolDefects(all: Observation[], { clients }: Audience): SchemaDefect[] {
  const exchange = exchangeOf(all);
  const { era, revision } = exchange;
  // A server may turn down the other era's handshake in any way that it likes.
  const seen = all.filter(
    (one) =>
      one.kind !== "reply" ||
      !HANDSHAKES.includes(one.request.method) ||
      one.message.result === exchange.handshake,
  );
  const defectsOf = (
    rule: ProtocolRule,
    { detail, tool = WHOLE_LIST, drops }: Fault,
  ): SchemaDefect[] => {
    const page = typeof rule.source === "string" ? rule.source : rule.source[era];
    const source = URL.canParse(page) ? page : `${SPECIFICATION}/${revision}/${page}`;
    const found = { tool, path: "", detail, rule: rule.id, source, mend: rule.fix };
    // What version 1 of the SDK does says nothing of an era that it does not speak.
    const known = drops && era === "first" ? DROPPERS[drops] : [];
    const droppers = rule.isSdkOnly ? known.filter((id) => !DROPPERS.strict.includes(id)) : known;
    return [
      ...(rule.isSdkOnly ? [] : [{ ...found, kind: "protocol" } as const]),
      ...clients
        .filter(({ id }) => droppers.includes(id))
        .map(({ title }) => ({ ...found, kind: "refused", provider: title }) as const),
    ];
  };
  return PROTOCOL_RULES.flatMap((rule) => {
    const faults = seen.flatMap((one) => rule.check(one, exchange));
    // Each page of a long list repeats a fault, with another id at most.
    const keyOf = ({ tool, detail }: Fault): string => `${tool} ${detail.replace(/\d+/g, "")}`;
    return [...new Map(faults.map((one) => [keyOf(one), one])).values()].flatMap((one) =>
      defectsOf(rule, one),
    );
  });
}
