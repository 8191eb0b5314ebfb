package tare;

import java.util.Map;

/** An exception in the protocol's shape. */
final class Thrown {
  private static final int MAX_CAUSES = 8;

  private Thrown() {}

  /** Java's stack traces show every cause, and often only the last one names the fault. */
  static Map<String, Object> describe(Throwable thrown) {
    var message = new StringBuilder(thrown.getMessage() == null ? "" : thrown.getMessage());
    Throwable cause = thrown.getCause();
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
      if (cause.getMessage() == null || message.indexOf(cause.getMessage()) < 0) {
        message.append(message.isEmpty() ? "" : "; caused by ").append(cause);
      }
      cause = cause.getCause();
    }
    String name = thrown.getClass().getSimpleName();
    return Map.of("name", name, "message", message.isEmpty() ? name : message.toString());
  }
}
