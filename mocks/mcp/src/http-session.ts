/**
 * One session of streamable HTTP, as a transport for the SDK's server. The SDK's own transport
 * keeps a few kilobytes for each JSON reply, until the session ends, and costs more a call.
 */
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import type { Connection, Message, RequestId } from "./connection.ts";

/** The code with which the SDK's servers refuse a request at the HTTP level. */
export const BAD_REQUEST = -32000;

const JSON_TYPE = "application/json";
const STREAM_TYPE = "text/event-stream";

export class HttpSession implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly sessionId: string = randomUUID();
  readonly connection: Connection;
  expired = false;
  readonly #waiting = new Map<RequestId | undefined, ServerResponse>();
  readonly #streams = new Set<ServerResponse>();

  constructor(connection: Connection) {
    this.connection = connection;
  }

  serve({ method, headers }: IncomingMessage, message: Message, response: ServerResponse): void {
    const version = headers["mcp-protocol-version"];
    const negotiated = version !== undefined && message.method !== "initialize";
    if (negotiated && !SUPPORTED_PROTOCOL_VERSIONS.includes(String(version))) {
      refuse(response, 400, BAD_REQUEST, `Bad Request: Unsupported protocol version: ${version}`);
    } else if (method === "GET") {
      // The stream for a server's own messages, of which the stub has none.
      response.writeHead(200, { "content-type": STREAM_TYPE }).flushHeaders();
      this.#streams.add(response.on("close", () => this.#streams.delete(response)));
    } else if (method === "DELETE") {
      this.connection.record("end");
      void this.close();
      response.end();
    } else if (method !== "POST") {
      refuse(
        response.setHeader("allow", "GET, POST, DELETE"),
        405,
        BAD_REQUEST,
        "Method not allowed",
      );
    } else if (!headers.accept?.includes(JSON_TYPE) || !headers.accept.includes(STREAM_TYPE)) {
      const reason = `Not Acceptable: Client must accept both ${JSON_TYPE} and ${STREAM_TYPE}`;
      refuse(response, 406, BAD_REQUEST, reason);
    } else {
      this.#post(message, response);
    }
  }

  #post(message: Message, response: ServerResponse): void {
    const { id, method } = message;
    if (isJSONRPCRequest(message)) {
      this.#waiting.set(id, response);
    } else if ((id === undefined) !== (method === undefined)) {
      // A notification, or a reply.
      response.statusCode = 202;
      response.end();
    } else {
      refuse(response, 400, ErrorCode.InvalidRequest, "Invalid Request");
      return;
    }
    this.onmessage?.(message as JSONRPCMessage);
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    const { id } = message as Message;
    const response = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (!response || response.destroyed) return;
    const body = JSON.stringify(message);
    response.writeHead(200, {
      "content-type": JSON_TYPE,
      "content-length": Buffer.byteLength(body),
      "mcp-session-id": this.sessionId,
    });
    this.connection.replying(message as Message);
    response.end(body);
  }

  async close(): Promise<void> {
    for (const stream of this.#streams) stream.end();
    this.onclose?.();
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
