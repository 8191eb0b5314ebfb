// An app's own MCP server, with one tool that writes to a ledger. `idempotent` marks it so.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [ledger, mark] = process.argv.slice(2);
const annotations = { idempotentHint: mark === "idempotent" };
const methods = {
  initialize: () => ({ protocolVersion: "2025-06-18", capabilities: { tools: {} } }),
  "tools/list": () => ({ tools: [{ name: "pay", inputSchema: { type: "object" }, annotations }] }),
  "tools/call"() {
    appendFileSync(ledger, "paid\n");
    return { content: [{ type: "text", text: "Paid." }] };
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]() }));
}
