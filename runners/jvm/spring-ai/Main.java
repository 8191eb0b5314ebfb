package runner;

import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.model.tool.ToolCallLimitExceededException;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import tare.Agent;
import tare.Answer;
import tare.Finish;
import tare.Kit;
import tare.NativeTool;
import tare.Options;
import tare.Run;
import tare.Server;
import tare.Setup;

@SpringBootApplication
public class Main {
  public static void main(String[] args) {
    Kit.serve(Main::setUp);
  }

  private static Agent setUp(Setup setup) {
    var context =
        new SpringApplicationBuilder(Main.class)
            .web(WebApplicationType.NONE)
            .properties(properties(setup))
            .run();
    var builder = context.getBean(ChatClient.Builder.class);
    context.getBeanProvider(ToolCallbackProvider.class).forEach(builder::defaultTools);
    var offered = setup.tools().stream().collect(Collectors.toMap(NativeTool::name, tool -> tool));
    Arrays.stream(ToolCallbacks.from(new Tools(offered)))
        .filter(tool -> offered.containsKey(tool.getToolDefinition().name()))
        .forEach(builder::defaultTools);
    ChatClient client = builder.build();

    return new Agent(
        run -> setup.llm().stream() ? stream(client, run) : call(client, run), context::close);
  }

  private static Answer call(ChatClient client, Run run) {
    Generation result = client.prompt(run.prompt()).call().chatResponse().getResult();
    return result == null
        ? new Answer(null)
        : new Answer(result.getOutput().getText(), finish(result));
  }

  private static Answer stream(ChatClient client, Run run) {
    var text = new StringBuilder();
    Finish finish =
        client.prompt(run.prompt()).stream()
            .chatResponse()
            .mapNotNull(ChatResponse::getResult)
            .doOnNext(
                chunk -> {
                  String delta = Objects.requireNonNullElse(chunk.getOutput().getText(), "");
                  run.onText(delta);
                  text.append(delta);
                })
            .mapNotNull(Main::finish)
            .blockLast();
    return new Answer(text.toString(), finish);
  }

  private static Finish finish(Generation generation) {
    return switch (generation.getMetadata().getFinishReason()) {
      case "STOP" -> Finish.STOP;
      case "LENGTH", "CONTENT_FILTER" -> Finish.TRUNCATED;
      case ToolCallLimitExceededException.FINISH_REASON -> Finish.STEP_LIMIT;
      case null, default -> null;
    };
  }

  /** What an application keeps in its application.properties. */
  private static Map<String, Object> properties(Setup setup) {
    var values = new HashMap<String, Object>();
    values.put("spring.ai.openai.base-url", setup.llm().baseUrl());
    values.put("spring.ai.openai.api-key", setup.llm().apiKey());
    values.put("spring.ai.openai.chat.model", setup.llm().model());

    String mcp = "spring.ai.mcp.client.";
    setup
        .configFile()
        .ifPresent(file -> values.put(mcp + "stdio.servers-configuration", "file:" + file));
    for (Server server : setup.servers()) {
      switch (server) {
        case Server.Stdio stdio -> {
          String key = mcp + "stdio.connections[" + server.name() + "].";
          values.put(key + "command", stdio.command());
          values.put(key + "args", stdio.args());
          stdio.env().forEach((name, value) -> values.put(key + "env[" + name + "]", value));
        }
        case Server.Http http -> {
          String key = mcp + "streamable-http.connections[" + server.name() + "].";
          URI url = URI.create(http.url());
          values.put(key + "url", url.resolve("/").toString());
          values.put(key + "endpoint", url.getRawPath());
        }
      }
    }

    Options options = setup.options();
    options
        .connectTimeout()
        .or(options::toolTimeout)
        .ifPresent(timeout -> values.put(mcp + "request-timeout", timeout));
    options.requestTimeout().ifPresent(timeout -> values.put("spring.ai.openai.timeout", timeout));
    options.maxRetries().ifPresent(count -> values.put("spring.ai.openai.max-retries", count));
    options
        .maxSteps()
        .ifPresent(count -> values.put("spring.ai.tools.limits.max-calls-per-tool-default", count));
    return values;
  }

  record Tools(Map<String, NativeTool> offered) {
    @Tool(name = "get_weather", description = NativeTool.GET_WEATHER)
    String getWeather(String city, String tag) {
      return offered.get("get_weather").call(Map.of("city", city, "tag", tag));
    }

    @Tool(description = NativeTool.ADD)
    String add(double a, double b, String tag) {
      return offered.get("add").call(Map.of("a", a, "b", b, "tag", tag));
    }

    @Tool(description = NativeTool.ECHO)
    String echo(String text, String tag) {
      return offered.get("echo").call(Map.of("text", text, "tag", tag));
    }

    @Tool(name = "get_time", description = NativeTool.GET_TIME)
    String getTime() {
      return offered.get("get_time").call(Map.of());
    }
  }
}
