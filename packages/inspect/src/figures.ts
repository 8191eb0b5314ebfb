/** What one server's tool list costs the model, and who refuses it. */
import type { SchemaDefect, ServersRow, ThroughResult } from "@tare/protocol";
import type { Tool } from "@tare/suite-servers/client/client";
import { excerpt } from "@tare/suite-servers/excerpt";
import { defectsOf } from "@tare/suite-servers/schema/defects";
import { weigh } from "@tare/suite-servers/weigh";
import type { Listed } from "./capture.ts";
import type { ToolFilter } from "./config/tool-filter.ts";
import { contractOf, storedContract } from "./contract.ts";
import { isDeprecated } from "./deprecation.ts";
import { type Audience, doubtsOf, refusalsOf, titlesOf } from "./refusals.ts";

export interface Through {
  results: ThroughResult[];
  /** Of kind `framework`. */
  defects: SchemaDefect[];
}

export interface Reckoning {
  audience: Audience;
  filter?: ToolFilter;
  /** Leaves out the tools' schemas, which only a stored or printed row needs. */
  isBrief?: boolean;
  count(text: string): Promise<number>;
  redact(text: string): string;
  through?(tools: Tool[], redact: (text: string) => string): Promise<Through>;
}

export function safeDefect(defect: SchemaDefect, redact: Reckoning["redact"]): SchemaDefect {
  return {
    ...defect,
    tool: redact(defect.tool),
    path: redact(defect.path),
    detail: excerpt(redact(defect.detail)),
    error: defect.error && excerpt(redact(defect.error)),
    mend: defect.mend && excerpt(redact(defect.mend)),
  };
}

/** Secrets go before a text is cut, so that none is halved. */
export async function figuresOf(
  { session, listing, startupMs }: Listed,
  { audience, filter, isBrief, count, redact, through }: Reckoning,
): Promise<Partial<ServersRow>> {
  const listed = listing.tools;
  const shown = listed.filter(({ name }) => filter?.shows(name) ?? true);
  const hidden = listed.filter(({ name }) => filter && !filter.shows(name));
  const framed = await through?.(shown, redact);
  const defects = [
    ...refusalsOf({ listed, shown, era: session.era }, audience),
    ...defectsOf(shown),
    ...(framed?.defects ?? []),
  ];
  const weight = await weigh({ ...listing, tools: shown }, count);
  return {
    protocolVersion: redact(session.protocolVersion),
    serverInfo: session.serverInfo && excerpt(redact(session.serverInfo), 100),
    startupMs,
    ...weight,
    instructionTokens: await count(session.instructions ?? ""),
    tokensByEncoding: { o200k_base: weight.tokens },
    hiddenTools: hidden.length > 0 ? hidden.map(({ name }) => redact(name)) : undefined,
    perTool: weight.perTool.map((cost, index) => {
      const tool = shown[index];
      const text = tool?.description;
      const summary = typeof text === "string" ? excerpt(redact(text), 100) : undefined;
      const deprecated = (tool && isDeprecated(tool)) || undefined;
      return { ...cost, name: redact(cost.name), summary, deprecated };
    }),
    defects: defects.map((defect) => safeDefect(defect, redact)),
    warnings: doubtsOf(shown, audience).map((doubt) => excerpt(redact(doubt))),
    contracts: isBrief ? undefined : shown.map((tool) => storedContract(contractOf(tool), redact)),
    through: framed?.results,
    checkedFor: titlesOf(audience),
  };
}
