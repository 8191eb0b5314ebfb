/** The least of an MCP client: initialize, list the tools once, call them. */
import { spawn } from "node:child_process";
import type { HttpServer, Server, StdioServer } from "../adapter.ts";
import { Endpoint, readEvents, readText } from "./http.ts";
import { splitLines } from "./lines.ts";
import type { CallableTool, ToolDescription } from "./model.ts";

const PROTOCOL_VERSION = "2025-11-25";

interface Message {
  jsonrpc: "2.0";
  id?: number;
  method?: string;
  params?: object;
  result?: unknown;
  error?: { message: string };
}

interface Transport {
  /** Resolves with the reply to a request, and with nothing for a notification. */
  send(message: Message, signal?: AbortSignal): Promise<Message | undefined>;
  agreeOn?(protocolVersion: string): void;
  close(): unknown;
}

export interface Connection {
  tools: CallableTool[];
  close(): unknown;
}

export async function connect(server: Server): Promise<Connection> {
  const transport = "url" in server ? httpTransport(server) : stdioTransport(server);
  let lastId = 0;

  async function request<T>(method: string, params: object, signal?: AbortSignal): Promise<T> {
    const reply = await transport.send({ jsonrpc: "2.0", id: ++lastId, method, params }, signal);
    if (!reply?.result) throw new Error(`${server.name}: ${reply?.error?.message ?? "no reply"}`);
    return reply.result as T;
  }

  const { protocolVersion } = await request<{ protocolVersion: string }>("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    capabilities: {},
    clientInfo: { name: "tare-baseline", version: "1.0.0" },
  });
  transport.agreeOn?.(protocolVersion);
  await transport.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  const listed = await request<{ tools: ToolDescription[] }>("tools/list", {});

  const tools = listed.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
    async call(args: unknown, signal: AbortSignal) {
      type Result = { content: { text?: string }[] };
      const result = await request<Result>("tools/call", { name, arguments: args }, signal);
      return result.content.map((part) => part.text ?? "").join("\n");
    },
  }));
  return { tools, close: transport.close };
}

function stdioTransport({ name, command, args, env }: StdioServer): Transport {
  const child = spawn(command, args, {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const waiting = new Map<number | undefined, (reply: Message) => void>();
  let failure: Error | undefined;
  const fail = (error: Error): void => {
    failure ??= error;
    for (const settle of waiting.values()) settle({ jsonrpc: "2.0", error: failure });
  };
  const ended = new Promise((resolve) => child.on("close", resolve));
  child.on("error", fail).on("close", () => fail(new Error(`the server ${name} exited`)));
  child.stdin.on("error", fail);
  child.stdout.setEncoding("utf8").on(
    "data",
    splitLines((line) => {
      const message: Message = JSON.parse(line);
      if (!message.method) waiting.get(message.id)?.(message);
    }),
  );

  const send: Transport["send"] = (message, signal) =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      signal?.throwIfAborted();
      child.stdin.write(`${JSON.stringify(message)}\n`);
      const { id } = message;
      if (id === undefined) return resolve(undefined);
      const onAbort = (): void => {
        waiting.delete(id);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", onAbort);
      waiting.set(id, (reply) => {
        waiting.delete(id);
        signal?.removeEventListener("abort", onAbort);
        resolve(reply);
      });
    });

  return {
    send,
    close() {
      child.stdin.end();
      return ended;
    },
  };
}

function httpTransport({ url }: HttpServer): Transport {
  const endpoint = new Endpoint(url, { accept: "application/json, text/event-stream" });
  return {
    async send(message, signal) {
      const response = await endpoint.post(message, signal);
      const session = response.headers["mcp-session-id"];
      if (session) endpoint.headers["mcp-session-id"] = String(session);
      if (!response.headers["content-type"]?.startsWith("text/event-stream")) {
        const body = await readText(response);
        return message.id === undefined ? undefined : JSON.parse(body);
      }
      let reply: Message | undefined;
      await readEvents<Message>(response, (event) => {
        if (!event.method && event.id === message.id) reply = event;
      });
      return reply;
    },
    agreeOn(protocolVersion) {
      endpoint.headers["mcp-protocol-version"] = protocolVersion;
    },
    close: () => endpoint.close(),
  };
}
