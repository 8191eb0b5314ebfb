package tare.plain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import tare.Json;
import tare.Server;

/** A child process that speaks one JSON-RPC message a line. */
final class StdioTransport implements McpTransport {
  private static final int EXIT_GRACE_SECONDS = 2;

  private final Process process;
  private final Map<Integer, CompletableFuture<Json>> pending = new ConcurrentHashMap<>();
  private volatile Exception lost;

  StdioTransport(Server.Stdio server) throws IOException {
    var builder = new ProcessBuilder(server.commandLine());
    builder.environment().putAll(server.env());
    process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Thread.ofPlatform().daemon().start(this::readReplies);
  }

  @Override
  public CompletableFuture<Json> request(int id, Map<String, Object> message) {
    var reply = new CompletableFuture<Json>();
    pending.put(id, reply);
    try {
      notify(message);
    } catch (IOException e) {
      reply.completeExceptionally(e);
    }
    if (lost != null) {
      reply.completeExceptionally(lost);
    }
    return reply;
  }

  @Override
  public void notify(Map<String, Object> message) throws IOException {
    var input = process.getOutputStream();
    input.write(Json.write(message).concat("\n").getBytes(UTF_8));
    input.flush();
  }

  /** The specification's order: close the input, then SIGTERM, then SIGKILL. */
  @Override
  public void close() throws IOException, InterruptedException {
    process.getOutputStream().close();
    if (!process.waitFor(EXIT_GRACE_SECONDS, TimeUnit.SECONDS)) {
      process.destroy();
      if (!process.waitFor(EXIT_GRACE_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly().waitFor();
      }
    }
  }

  private void readReplies() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Json message = Json.parse(line);
        var reply = message.has("method") ? null : pending.remove(message.get("id").integer(-1));
        if (reply != null) {
          reply.complete(message);
        }
      }
      lost = new IOException("The MCP server closed its output");
    } catch (IOException | IllegalArgumentException e) {
      lost = e;
    }
    pending.values().forEach(reply -> reply.completeExceptionally(lost));
  }
}
