package tare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An MCP server for the framework to connect to. */
public sealed interface Server {
  String name();

  /** A server that the framework spawns. */
  record Stdio(String name, String command, List<String> args, Map<String, String> env)
      implements Server {
    /** The command, then its arguments. */
    public List<String> commandLine() {
      var line = new ArrayList<>(args);
      line.addFirst(command);
      return line;
    }
  }

  /** A server over streamable HTTP. */
  record Http(String name, String url) implements Server {}

  static Server from(Json server) {
    String name = server.get("name").text();
    if (server.has("url")) {
      return new Http(name, server.get("url").text());
    }
    var env = new LinkedHashMap<String, String>();
    server.get("env").fields().forEach((key, value) -> env.put(key, (String) value));
    List<String> args = server.get("args").items().stream().map(Json::text).toList();
    return new Stdio(name, server.get("command").text(), args, env);
  }
}
