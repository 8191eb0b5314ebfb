package tare.plain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.function.Consumer;
import tare.Json;

/** JSON over the JDK's HTTP client, which keeps connections alive and sets TCP_NODELAY. */
final class Http {
  // Nothing here blocks inside the client, so its steps need no hand-over to a thread pool.
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run).build();

  Json post(HttpRequest.Builder request, Object body) throws IOException, InterruptedException {
    var response = client.send(withBody(request, body), BodyHandlers.ofByteArray());
    String text = new String(response.body(), UTF_8);
    if (response.statusCode() >= 300) {
      throw refused(response, text);
    }
    return Json.parse(text);
  }

  /** Returns once the headers are in. The caller closes the body. */
  HttpResponse<InputStream> open(HttpRequest.Builder request, Object body)
      throws IOException, InterruptedException {
    var response = client.send(withBody(request, body), BodyHandlers.ofInputStream());
    if (response.statusCode() >= 300) {
      throw refused(response, readAll(response.body()));
    }
    return response;
  }

  void delete(HttpRequest.Builder request) throws IOException, InterruptedException {
    client.send(request.DELETE().build(), BodyHandlers.discarding());
  }

  void close() {
    client.shutdownNow();
  }

  static String readAll(InputStream body) throws IOException {
    try (body) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  /** Parses every server-sent event, and reads to the end so that the connection is kept. */
  static void readEvents(InputStream body, Consumer<Json> onEvent) throws IOException {
    try (var lines = new BufferedReader(new InputStreamReader(body, UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String data = line.startsWith("data:") ? line.substring("data:".length()).strip() : "";
        if (!data.isEmpty() && !data.equals("[DONE]")) {
          onEvent.accept(Json.parse(data));
        }
      }
    }
  }

  private static HttpRequest withBody(HttpRequest.Builder request, Object body) {
    return request
        .header("Content-Type", "application/json")
        .POST(BodyPublishers.ofByteArray(Json.write(body).getBytes(UTF_8)))
        .build();
  }

  private static IOException refused(HttpResponse<?> response, String body) {
    return new IOException("HTTP " + response.statusCode() + ": " + body);
  }
}
