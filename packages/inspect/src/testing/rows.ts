import type { ServersRow } from "@tare/protocol";

/** The row of an inspected server whose tools cost so many tokens each. */
export function inspectedRow(
  name: string,
  costs: Record<string, number>,
  rest: Partial<ServersRow> = {},
): ServersRow {
  const perTool = Object.entries(costs).map(([tool, tokens]) => ({
    name: tool,
    tokens,
    descriptionTokens: 0,
    removableTokens: 0,
  }));
  return {
    id: `inspect/${name}:default`,
    runner: `inspect/${name}`,
    title: name,
    variant: "default",
    machine: "m",
    status: "measured",
    versions: {},
    adapterHash: "",
    tools: perTool.length,
    tokens: perTool.reduce((sum, { tokens }) => sum + tokens, 0),
    perTool,
    contracts: perTool.map(({ name }) => ({ name, inputSchema: { type: "object" } })),
    checkedFor: ["A", "B"],
    ...rest,
  };
}

export function refusedBy(...providers: string[]): Partial<ServersRow> {
  const found = { tool: "t", kind: "refused", path: "/x", detail: "no", mend: "Mend." } as const;
  return {
    defects: providers.map((provider) => ({ ...found, provider, source: "https://a.test" })),
  };
}

export const FAILED: Partial<ServersRow> = {
  status: "failed",
  reason: "the server exited",
  tools: undefined,
  tokens: undefined,
};
