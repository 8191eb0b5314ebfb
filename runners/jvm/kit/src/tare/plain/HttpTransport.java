package tare.plain;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tare.Json;
import tare.Server;

/** Streamable HTTP: each message is a POST, answered with JSON or with an event stream. */
final class HttpTransport implements McpTransport {
  private final Http http;
  private final URI uri;
  private volatile String session;
  private volatile String protocolVersion;

  HttpTransport(Http http, Server.Http server) {
    this.http = http;
    uri = URI.create(server.url());
  }

  @Override
  public CompletableFuture<Json> request(int id, Map<String, Object> message) {
    var reply = new CompletableFuture<Json>();
    Thread.startVirtualThread(
        () -> {
          try {
            exchange(message, reply);
          } catch (IOException | InterruptedException | RuntimeException e) {
            reply.completeExceptionally(e);
          }
        });
    return reply;
  }

  @Override
  public void notify(Map<String, Object> message) throws IOException, InterruptedException {
    Http.readAll(http.open(newRequest(), message).body());
  }

  @Override
  public void close() throws IOException, InterruptedException {
    if (session != null) {
      http.delete(newRequest());
    }
  }

  private void exchange(Map<String, Object> message, CompletableFuture<Json> reply)
      throws IOException, InterruptedException {
    var response = http.open(newRequest(), message);
    response.headers().firstValue("Mcp-Session-Id").ifPresent(id -> session = id);
    if (response.headers().firstValue("Content-Type").orElse("").startsWith("text/event-stream")) {
      Http.readEvents(response.body(), event -> deliver(event, reply));
    } else {
      deliver(Json.parse(Http.readAll(response.body())), reply);
    }
    if (!reply.isDone()) {
      throw new IOException("The MCP server sent no reply");
    }
  }

  private void deliver(Json message, CompletableFuture<Json> reply) {
    if (protocolVersion == null) {
      protocolVersion = message.get("result").get("protocolVersion").text();
    }
    if (!message.has("method")) {
      reply.complete(message);
    }
  }

  private HttpRequest.Builder newRequest() {
    var request =
        HttpRequest.newBuilder(uri).header("Accept", "application/json, text/event-stream");
    if (session != null) {
      request.header("Mcp-Session-Id", session);
    }
    if (protocolVersion != null) {
      request.header("MCP-Protocol-Version", protocolVersion);
    }
    return request;
  }
}
