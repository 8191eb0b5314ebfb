package tare.plain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import tare.Json;

/** The least of MCP that a tool loop needs: initialize, list once, call. */
final class McpClient {
  private static final Map<String, Object> INITIALIZE =
      Map.ofEntries(
          Map.entry("protocolVersion", "2025-11-25"),
          Map.entry("capabilities", Map.of()),
          Map.entry("clientInfo", Map.of("name", "tare-baseline", "version", "1")));

  private final McpTransport transport;
  private final AtomicInteger ids = new AtomicInteger();

  McpClient(McpTransport transport) {
    this.transport = transport;
  }

  List<Tool> connect() throws IOException, InterruptedException, ExecutionException {
    request(ids.incrementAndGet(), "initialize", INITIALIZE).get();
    transport.notify(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
    var tools = new ArrayList<Tool>();
    String cursor = null;
    do {
      Object params = cursor == null ? Map.of() : Map.of("cursor", cursor);
      Json page = request(ids.incrementAndGet(), "tools/list", params).get();
      for (Json tool : page.get("tools").items()) {
        String name = tool.get("name").text();
        String description = Objects.requireNonNullElse(tool.get("description").text(), "");
        var schema = tool.get("inputSchema").fields();
        tools.add(new Tool(name, description, schema, arguments -> call(name, arguments)));
      }
      cursor = page.get("nextCursor").text();
    } while (cursor != null);
    return tools;
  }

  void close() throws IOException, InterruptedException {
    transport.close();
  }

  private CompletableFuture<String> call(String name, Map<String, Object> arguments) {
    int id = ids.incrementAndGet();
    CompletableFuture<String> output =
        request(id, "tools/call", Map.of("name", name, "arguments", arguments))
            .thenApply(McpClient::textOf);
    output.whenComplete(
        (text, thrown) -> {
          if (output.isCancelled()) {
            cancel(id);
          }
        });
    return output;
  }

  private void cancel(int id) {
    var params = Map.of("requestId", id);
    try {
      transport.notify(
          Map.of("jsonrpc", "2.0", "method", "notifications/cancelled", "params", params));
    } catch (IOException | InterruptedException e) {
      System.err.println("Could not tell the MCP server of a cancelled call: " + e);
    }
  }

  private CompletableFuture<Json> request(int id, String method, Object params) {
    return transport
        .request(id, Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params))
        .thenApply(McpClient::resultOf);
  }

  private static Json resultOf(Json reply) {
    if (reply.has("error")) {
      throw new IllegalStateException("MCP error: " + Json.write(reply.get("error").value()));
    }
    return reply.get("result");
  }

  private static String textOf(Json result) {
    var texts = new ArrayList<String>();
    for (Json part : result.get("content").items()) {
      if (part.has("text")) {
        texts.add(part.get("text").text());
      }
    }
    return String.join("\n", texts);
  }
}
