package tare.plain;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tare.Finish;
import tare.Json;
import tare.Llm;

/** Chat Completions. */
final class ChatApi implements ModelApi {
  private final Http http;
  private final Llm llm;
  private final HttpRequest.Builder request;
  private final List<Object> tools = new ArrayList<>();

  ChatApi(Http http, Llm llm, Iterable<Tool> offered) {
    this.http = http;
    this.llm = llm;
    request =
        HttpRequest.newBuilder(URI.create(llm.baseUrl() + "/chat/completions"))
            .header("Authorization", "Bearer " + llm.apiKey());
    for (Tool tool : offered) {
      var function =
          Map.of(
              "name", tool.name(), "description", tool.description(), "parameters", tool.schema());
      tools.add(Map.of("type", "function", "function", function));
    }
  }

  @Override
  public Reply ask(List<Object> history, Consumer<String> onText)
      throws IOException, InterruptedException {
    var body = new LinkedHashMap<String, Object>();
    body.put("model", llm.model());
    body.put("messages", history);
    if (!tools.isEmpty()) {
      body.put("tools", tools);
    }
    Json choice;
    if (llm.stream()) {
      body.put("stream", true);
      var streamed = new StreamedChoice(onText);
      Http.readEvents(http.open(request.copy(), body).body(), streamed::add);
      choice = streamed.whole();
    } else {
      choice = http.post(request.copy(), body).get("choices").first();
    }
    String reason = choice.get("finish_reason").text();
    if (reason == null) {
      throw new IOException("The model's reply has no finish reason");
    }

    Json message = choice.get("message");
    history.add(message.value());
    var calls = new ArrayList<Call>();
    for (Json call : message.get("tool_calls").items()) {
      Json function = call.get("function");
      String name = function.get("name").text();
      calls.add(new Call(call.get("id").text(), name, function.get("arguments").text()));
    }
    Finish finish = reason.equals("stop") ? Finish.STOP : Finish.TRUNCATED;
    return new Reply(message.get("content").text(), calls, finish);
  }

  @Override
  public Object result(Call call, String output) {
    return Map.of("role", "tool", "tool_call_id", call.id(), "content", output);
  }

  /** Joins a stream's deltas into the choice that a plain reply holds. */
  private static final class StreamedChoice {
    private record PartialCall(String id, String name, StringBuilder arguments) {
      Object whole() {
        var function = Map.of("name", name, "arguments", arguments.toString());
        return Map.of("id", id, "type", "function", "function", function);
      }
    }

    private final Consumer<String> onText;
    private final StringBuilder text = new StringBuilder();
    private final Map<Integer, PartialCall> calls = new TreeMap<>();
    private final Map<String, Object> choice = new LinkedHashMap<>();

    StreamedChoice(Consumer<String> onText) {
      this.onText = onText;
    }

    void add(Json chunk) {
      if (chunk.has("error")) {
        throw new IllegalStateException(Json.write(chunk.get("error").value()));
      }
      Json part = chunk.get("choices").first();
      String content = part.get("delta").get("content").text();
      if (content != null) {
        text.append(content);
        onText.accept(content);
      }
      part.get("delta").get("tool_calls").items().forEach(this::addCall);
      if (part.has("finish_reason")) {
        choice.put("finish_reason", part.get("finish_reason").text());
      }
    }

    private void addCall(Json fragment) {
      Json function = fragment.get("function");
      String id = fragment.get("id").text();
      PartialCall call =
          calls.computeIfAbsent(
              fragment.get("index").integer(0),
              index -> new PartialCall(id, function.get("name").text(), new StringBuilder()));
      if (function.has("arguments")) {
        call.arguments().append(function.get("arguments").text());
      }
    }

    Json whole() {
      var message = new LinkedHashMap<String, Object>();
      message.put("role", "assistant");
      message.put("content", text.isEmpty() ? null : text.toString());
      if (!calls.isEmpty()) {
        message.put("tool_calls", calls.values().stream().map(PartialCall::whole).toList());
      }
      choice.put("message", message);
      return new Json(choice);
    }
  }
}
