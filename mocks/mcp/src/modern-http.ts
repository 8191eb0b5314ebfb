/** Answers one HTTP request in revision 2026-07-28, which has no sessions. */
import type { IncomingMessage, ServerResponse } from "node:http";
import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Connection, Message } from "./connection.ts";
import { modernServer } from "./eras.ts";

export async function serveModern(
  connection: Connection,
  request: IncomingMessage,
  message: Message,
  response: ServerResponse,
): Promise<void> {
  const handler = createMcpHandler(() => modernServer(connection.server), { legacy: "reject" });
  response.on("close", () => handler.close());
  const answer = await handler.fetch(
    new Request(`http://${request.headers.host}${request.url}`, {
      method: request.method,
      headers: request.headers as Record<string, string>,
      body: request.method === "POST" ? JSON.stringify(message) : null,
    }),
  );
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  if (answer.headers.get("content-type")?.startsWith("application/json")) {
    const body = await answer.text();
    connection.replying(JSON.parse(body));
    response.end(body);
    return;
  }
  for await (const chunk of answer.body ?? []) response.write(chunk);
  response.end();
}
