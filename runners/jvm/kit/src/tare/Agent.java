package tare;

import java.util.Map;

/** What an adapter returns: how to run one conversation, and how to shut the framework down. */
public final class Agent {
  /** One fresh conversation. With concurrency, several threads call it at once. */
  @FunctionalInterface
  public interface Conversation {
    Answer run(Run run) throws Exception;
  }

  /** The framework's own shutdown. */
  @FunctionalInterface
  public interface Shutdown {
    void close() throws Exception;
  }

  final Conversation conversation;
  final Shutdown shutdown;
  final Map<String, String> serverStatus;

  public Agent(Conversation conversation, Shutdown shutdown) {
    this(conversation, shutdown, Map.of());
  }

  private Agent(Conversation conversation, Shutdown shutdown, Map<String, String> serverStatus) {
    this.conversation = conversation;
    this.shutdown = shutdown;
    this.serverStatus = serverStatus;
  }

  /** Adds each MCP server's status by its name, as the framework reports it. */
  public Agent withServerStatus(Map<String, String> status) {
    return new Agent(conversation, shutdown, status);
  }
}
