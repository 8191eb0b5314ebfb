package tare.plain;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import tare.Finish;
import tare.Json;
import tare.Llm;

/** The Responses API, with the whole history sent each time. */
final class ResponsesApi implements ModelApi {
  private final Http http;
  private final Llm llm;
  private final HttpRequest.Builder request;
  private final List<Object> tools = new ArrayList<>();

  ResponsesApi(Http http, Llm llm, Iterable<Tool> offered) {
    this.http = http;
    this.llm = llm;
    request =
        HttpRequest.newBuilder(URI.create(llm.baseUrl() + "/responses"))
            .header("Authorization", "Bearer " + llm.apiKey());
    for (Tool tool : offered) {
      tools.add(
          Map.ofEntries(
              Map.entry("type", "function"),
              Map.entry("name", tool.name()),
              Map.entry("description", tool.description()),
              Map.entry("parameters", tool.schema()),
              Map.entry("strict", false)));
    }
  }

  @Override
  public Reply ask(List<Object> history, Consumer<String> onText)
      throws IOException, InterruptedException {
    var body =
        Map.of("model", llm.model(), "input", history, "tools", tools, "stream", llm.stream());
    Json response = llm.stream() ? stream(body, onText) : http.post(request.copy(), body);
    if (response.has("error")) {
      throw new IOException(Json.write(response.get("error").value()));
    }

    var text = new StringBuilder();
    var calls = new ArrayList<Call>();
    for (Json item : response.get("output").items()) {
      history.add(item.value());
      if ("function_call".equals(item.get("type").text())) {
        String name = item.get("name").text();
        calls.add(new Call(item.get("call_id").text(), name, item.get("arguments").text()));
      }
      for (Json part : item.get("content").items()) {
        if ("output_text".equals(part.get("type").text())) {
          text.append(part.get("text").text());
        }
      }
    }
    boolean completed = "completed".equals(response.get("status").text());
    return new Reply(text.toString(), calls, completed ? Finish.STOP : Finish.TRUNCATED);
  }

  @Override
  public Object result(Call call, String output) {
    return Map.of("type", "function_call_output", "call_id", call.id(), "output", output);
  }

  /** A stream's last event holds the whole response. */
  private Json stream(Object body, Consumer<String> onText)
      throws IOException, InterruptedException {
    var whole = new AtomicReference<Json>();
    Http.readEvents(
        http.open(request.copy(), body).body(),
        event -> {
          switch (String.valueOf(event.get("type").text())) {
            case "response.output_text.delta" -> onText.accept(event.get("delta").text());
            case "response.completed", "response.incomplete", "response.failed" ->
                whole.set(event.get("response"));
            case "error" -> throw new IllegalStateException(Json.write(event.value()));
            default -> {}
          }
        });
    if (whole.get() == null) {
      throw new IOException("The stream ended before the response did");
    }
    return whole.get();
  }
}
