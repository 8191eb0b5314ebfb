/** The MCP stub as an app meets it: one command and one URL. */
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { newScratchDir, programFile } from "@tare/coordinator";
import { shellWord } from "@tare/engine";
import type { McpEntry, McpFault } from "@tare/mock-mcp";
import { startMockMcp } from "@tare/mock-mcp/server";
import { STANDARD_TOOLS } from "@tare/protocol";
import type { Evidence } from "@tare/suite-resilience/evidence";
import type { Stage } from "@tare/suite-resilience/scenario";
import { mcpScriptOf } from "@tare/suite-resilience/staging";
import { breaksStub } from "./cast.ts";

export type Transport = "stdio" | "http";

export const STUB_VARIABLES = { stdio: "TARE_MCP_COMMAND", http: "TARE_MCP_URL" } as const;
export const TRANSPORTS: Transport[] = ["stdio", "http"];

export interface Stub {
  env: { TARE_MCP_COMMAND: string; TARE_MCP_URL: string };
  /** A scratch folder, which goes when it closes. */
  dir: string;
  /** Absent where nothing listens. */
  port?: number;
  journals(): Record<Transport, McpEntry[]>;
  close(): Promise<void>;
}

const OF_A_PROCESS: (McpFault | undefined)[] = [
  "ignores-discover",
  "dies-mid-call",
  "stdout-noise",
  "stderr-flood",
  "stubborn",
];

/** The transports on which the stage's fault can be met. */
export function transportsOf({ servers = [] }: Stage): Transport[] {
  const { transport, absent, fault } = servers.at(-1) ?? {};
  if (transport) return [transport];
  return absent || OF_A_PROCESS.includes(fault) ? ["stdio"] : TRANSPORTS;
}

async function closedPort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function startStub(stage: Stage, keys: Evidence["keys"]): Promise<Stub> {
  const [stubFile, dir] = await Promise.all([programFile("stub"), newScratchDir()]);
  const mock = await startMockMcp({ relayFile: stubFile, stubFile, socketDir: dir });
  const healthy = { tools: stage.tools ?? STANDARD_TOOLS };
  const [first = healthy, second] = stage.servers ?? [];

  const open = (transport: Transport) => {
    const isSecond = second && (breaksStub(stage) || transport === "http");
    const struck = transportsOf(stage).includes(transport);
    const name = struck && isSecond ? "second" : "bench";
    const staged = !struck ? healthy : isSecond ? second : first;
    const script = mcpScriptOf({ ...staged, transport }, name, keys);
    return mock.control.open(transport, "absent" in staged ? [] : [script])[0];
  };
  const [program, service] = [open("stdio"), open("http")];
  // One word with no arguments suits every client, whether or not the app splits it.
  const command = join(dir, "mcp-server");
  if (program && "command" in program) {
    const words = [program.command, ...program.args].map(shellWord).join(" ");
    writeFileSync(command, `#!/bin/sh\nexec ${words}\n`, { mode: 0o755 });
  }
  const url = service && "url" in service ? service.url : undefined;

  let last: ReturnType<Stub["journals"]> | undefined;
  const journals: Stub["journals"] = () =>
    last ?? { stdio: mock.control.peek("stdio"), http: mock.control.peek("http") };
  return {
    env: {
      TARE_MCP_COMMAND: command,
      TARE_MCP_URL: url ?? `http://127.0.0.1:${await closedPort()}/mcp`,
    },
    dir,
    port: url ? Number(new URL(url).port) : undefined,
    journals,
    async close() {
      if (last) return;
      last = journals();
      await mock.close();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
