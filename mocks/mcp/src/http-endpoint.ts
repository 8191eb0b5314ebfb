/** Serves one scripted server over streamable HTTP. */
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { Connection, isSilent, type Message, type RequestId } from "./connection.ts";
import { firstEraServer } from "./eras.ts";
import { serveModern } from "./modern-http.ts";
import type { ScriptedServer } from "./scripted-server.ts";

interface Session {
  connection: Connection;
  transport: StreamableHTTPServerTransport;
  expired: boolean;
}

/** The codes that the SDK's own servers use. */
const BAD_REQUEST = -32000;
const SESSION_NOT_FOUND = -32001;

export class HttpEndpoint {
  readonly #server: ScriptedServer;
  readonly #sessions = new Map<string, Session>();
  readonly #sessionless: Connection;

  constructor(server: ScriptedServer) {
    this.#server = server;
    this.#sessionless = new Connection(server, 0);
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    let message: Message = {};
    if (request.method === "POST") {
      try {
        message = JSON.parse(await text(request)) ?? {};
      } catch {
        return refuse(response, 400, ErrorCode.ParseError, "Parse error");
      }
    }
    const modern = this.#server.script.fault === "modern-only";
    const sessionId = request.headers["mcp-session-id"];
    let session = this.#sessions.get(String(sessionId));
    if (!session && !modern && message.method === "initialize") session = await this.#newSession();

    const connection = session?.connection ?? this.#sessionless;
    const fault = connection.receive(message);
    this.#watch(response, connection, message);
    if (isSilent(fault) || this.#server.script.fault === "hangs-on-connect") return;
    if (modern) return serveModern(connection, request, message, response);
    if (fault === "http-500") {
      response.writeHead(500, { "content-type": "text/plain" }).end("Internal Server Error");
      return;
    }
    if (session && fault === "session-expired") session.expired = true;

    if (session && !session.expired) {
      return session.transport.handleRequest(request, response, message);
    }
    if (sessionId !== undefined) {
      return refuse(response, 404, SESSION_NOT_FOUND, "Session not found");
    }
    // 400 is what tells a client of the second era to fall back to `initialize`.
    if (message.method === "server/discover") {
      return refuse(response, 400, ErrorCode.MethodNotFound, "Method not found", message.id);
    }
    refuse(response, 400, BAD_REQUEST, "Bad Request: Mcp-Session-Id header is required");
  }

  async #newSession(): Promise<Session> {
    const id = randomUUID();
    const connection = new Connection(this.#server);
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
      enableJsonResponse: true,
      onsessionclosed: () => {
        connection.record("end");
        this.#sessions.delete(id);
        this.#server.drops.delete(drop);
      },
    });
    const drop = (): void => void transport.close();
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      connection.replying(message as Message);
      return send(message, options);
    };
    await firstEraServer(this.#server).connect(transport);
    const session = { connection, transport, expired: false };
    this.#sessions.set(id, session);
    this.#server.drops.add(drop);
    return session;
  }

  /** Journals a request that the client gives up on. The stream of a GET always ends that way. */
  #watch(response: ServerResponse, connection: Connection, { id, method }: Message): void {
    const drop = (): void => void response.destroy();
    this.#server.drops.add(drop);
    response.on("close", () => {
      this.#server.drops.delete(drop);
      if (id !== undefined && !response.writableEnded) {
        connection.record("dropped", method).requestId = id;
      }
    });
  }
}

export function refuse(
  response: ServerResponse,
  status: number,
  code: number,
  message: string,
  id: RequestId | null = null,
): void {
  response.statusCode = status;
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } }));
}
