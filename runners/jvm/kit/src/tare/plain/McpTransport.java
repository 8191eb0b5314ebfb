package tare.plain;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tare.Json;

/** Carries JSON-RPC messages to one MCP server. */
interface McpTransport {
  /** Completes with the server's reply to the request that has this id. */
  CompletableFuture<Json> request(int id, Map<String, Object> message);

  void notify(Map<String, Object> message) throws IOException, InterruptedException;

  void close() throws IOException, InterruptedException;
}
