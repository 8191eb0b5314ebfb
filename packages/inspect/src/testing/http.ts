import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** The origin of a server on loopback, which lasts as long as the test. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const bodyOf = async (request) => Buffer.concat(await request.toArray()).toString();

export const PING = { name: "ping", inputSchema: { type: "object", properties: {} } };

/** A sound MCP server over HTTP, until `spoil` edits an answer: `{status, headers, message}`, or sets its `text`. */
export function mcpHandler(spoil = () => {}, tools = [PING]) {
  return async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(await bodyOf(request));
    const result = structuredClone(
      {
        initialize: {
          protocolVersion: "2025-06-18",
          capabilities: { tools: {} },
          serverInfo: { name: "desk", version: "1" },
        },
        "tools/list": { tools },
        "tools/call": { content: [{ type: "text", text: "pong" }] },
      }[method],
    );
    const answer =
      id === undefined
        ? { status: 202, headers: {} }
        : {
            status: 200,
            headers: { "content-type": "application/json" },
            message: { jsonrpc: "2.0", id, result },
          };
    await spoil(answer, method, params, request);
    response
      .writeHead(answer.status, answer.headers)
      .end(answer.text ?? JSON.stringify(answer.message));
  };
}
