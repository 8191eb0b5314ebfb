/** The MCP stub's two listeners and its trials, started in this process. */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, createServer as createSocketServer } from "node:net";
import { join } from "node:path";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import type { Server } from "@tare/protocol";
import { HttpEndpoint } from "./http-endpoint.ts";
import { refuse } from "./http-session.ts";
import { serveProcess } from "./processes.ts";
import type { McpControl, McpEntry } from "./script.ts";
import { ScriptedServer } from "./scripted-server.ts";
import { warm } from "./warm.ts";

export interface MockMcpOptions {
  /** relay.ts and stub.ts, bundled so that Node runs them as they are. */
  relayFile: string;
  stubFile: string;
  /** A folder with a short path, for the unix socket. */
  socketDir: string;
}

export interface MockMcp {
  control: McpControl;
  close(): Promise<void>;
}

interface Trial {
  journal: McpEntry[];
  serverIds: string[];
}

/** A runner may wait long for its turn, and must not pay for a new connection then. */
const KEEP_ALIVE_MS = 3_600_000;
/** macOS allows the fewest, and a longer path is cut without a word. */
const MAX_SOCKET_PATH_BYTES = 103;

export async function startMockMcp(options: MockMcpOptions): Promise<MockMcp> {
  const trials = new Map<string, Trial>();
  const servers = new Map<string, ScriptedServer>();
  const endpoints = new Map<string, HttpEndpoint>();

  const socketPath = join(options.socketDir, `mcp-${randomBytes(3).toString("hex")}.sock`);
  if (Buffer.byteLength(socketPath) > MAX_SOCKET_PATH_BYTES) {
    throw new Error(`the path ${socketPath} is too long for a unix socket`);
  }
  const sockets = createSocketServer((socket) => serveProcess(socket, servers));
  await once(sockets.listen(socketPath), "listening");

  const http = createHttpServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    const endpoint = endpoints.get(/^\/s\/(\w+)\/mcp\/?(\?|$)/.exec(request.url ?? "")?.[1] ?? "");
    if (endpoint) endpoint.serve(request, response).catch(() => response.destroy());
    else refuse(response, 404, ErrorCode.InvalidRequest, `No MCP server at ${request.url}`);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const { port } = http.address() as AddressInfo;

  function publish(id: string, server: ScriptedServer): Server {
    const { name, transport } = server.script;
    servers.set(id, server);
    if (transport === "http") {
      endpoints.set(id, new HttpEndpoint(server));
      return { name, url: `http://127.0.0.1:${port}/s/${id}/mcp` };
    }
    const file = transport === "relay" ? options.relayFile : options.stubFile;
    return { name, command: process.execPath, args: [file, socketPath, id], env: {} };
  }

  function journalOf(name: string): McpEntry[] {
    const trial = trials.get(name);
    if (!trial) throw new Error(`the MCP stub has no open trial "${name}"`);
    return trial.journal;
  }

  const control: McpControl = {
    open(name, scripts) {
      if (trials.has(name)) throw new Error(`the MCP stub already has a trial "${name}"`);
      const journal: McpEntry[] = [];
      const opened = scripts.map((script) => ({
        id: randomBytes(6).toString("hex"),
        server: new ScriptedServer(script, journal),
      }));
      trials.set(name, { journal, serverIds: opened.map(({ id }) => id) });
      return opened.map(({ id, server }) => publish(id, server));
    },
    drain: (name) => journalOf(name).splice(0),
    peek: (name) => journalOf(name).map((entry) => ({ ...entry })),
    close(name) {
      for (const id of trials.get(name)?.serverIds ?? []) {
        servers.get(id)?.close();
        servers.delete(id);
        endpoints.delete(id);
      }
      trials.delete(name);
    },
    warm: () => warm(control),
  };

  return {
    control,
    async close() {
      for (const name of trials.keys()) control.close(name);
      const closed = [http, sockets].map((listener) => once(listener.close(), "close"));
      http.closeAllConnections();
      await Promise.all(closed);
    },
  };
}
