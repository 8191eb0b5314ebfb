package runner;

import io.github.muthuishere.toolnexus.Json;
import io.github.muthuishere.toolnexus.LlmClient;
import io.github.muthuishere.toolnexus.NativeTool;
import io.github.muthuishere.toolnexus.Tool;
import io.github.muthuishere.toolnexus.Toolkit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tare.Agent;
import tare.Answer;
import tare.Finish;
import tare.Kit;
import tare.Server;
import tare.Setup;

public final class Main {
  public static void main(String[] args) {
    Kit.serve(Main::setUp);
  }

  private static Agent setUp(Setup setup) throws IOException {
    var sources = new Toolkit.Options().builtins(false);
    if (!setup.servers().isEmpty()) {
      sources.mcpConfig(Map.of("mcpServers", servers(setup)));
    }
    if (setup.configFile().isPresent()) {
      sources.mcpConfig(load(setup.configFile().get()));
    }
    setup.skillsDir().ifPresent(dir -> sources.skillsDir(dir.toString()));
    sources.extraTools(setup.tools().stream().map(Main::wrap).toList());
    Toolkit toolkit = Toolkit.create(sources);

    var settings =
        new LlmClient.Options()
            .baseUrl(setup.llm().baseUrl())
            .style("openai")
            .model(setup.llm().model())
            .apiKey(setup.llm().apiKey());
    setup.options().requestTimeout().ifPresent(timeout -> settings.timeoutMs(timeout.toMillis()));
    setup.options().maxRetries().ifPresent(settings::retries);
    setup.options().maxSteps().ifPresent(settings::maxTurns);
    LlmClient client = LlmClient.create(settings);

    Agent.Conversation conversation =
        run -> {
          if (setup.llm().stream()) {
            return answer(client.ask(run.prompt(), toolkit, null, run::onText));
          }
          var cancel = new LlmClient.CancelToken();
          run.onAbort(cancel::cancel);
          return answer(client.run(run.prompt(), toolkit, null, cancel));
        };
    return new Agent(conversation, toolkit::close).withServerStatus(toolkit.mcpStatus());
  }

  private static Answer answer(LlmClient.RunResult result) {
    return switch (result.status) {
      case "done" -> new Answer(result.text, Finish.STOP);
      case "incomplete" -> new Answer(result.text, Finish.STEP_LIMIT);
      default -> new Answer(result.text);
    };
  }

  private static Tool wrap(tare.NativeTool tool) {
    return NativeTool.of(tool.name(), tool.description(), tool.schema(), args -> tool.call(args));
  }

  /** Parses the file as toolnexus's loader does, which wants command and args as one array. */
  @SuppressWarnings("unchecked")
  private static Map<String, Object> load(Path file) throws IOException {
    Map<String, Object> config = Json.toMap(Files.readString(file));
    for (var entry : ((Map<String, Map<String, Object>>) config.get("mcpServers")).values()) {
      if (entry.remove("args") instanceof List<?> args) {
        entry.put(
            "command", Stream.concat(Stream.of(entry.get("command")), args.stream()).toList());
      }
    }
    return config;
  }

  private static Map<String, Object> servers(Setup setup) {
    var timeout = setup.options().connectTimeout().or(setup.options()::toolTimeout);
    var servers = new LinkedHashMap<String, Object>();
    for (Server server : setup.servers()) {
      var entry = new HashMap<String, Object>();
      switch (server) {
        case Server.Stdio stdio ->
            entry.putAll(Map.of("command", stdio.commandLine(), "environment", stdio.env()));
        case Server.Http http -> entry.put("url", http.url());
      }
      timeout.ifPresent(limit -> entry.put("timeout", limit.toMillis()));
      servers.put(server.name(), entry);
    }
    return servers;
  }
}
