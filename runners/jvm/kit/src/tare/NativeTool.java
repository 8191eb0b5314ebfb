package tare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** An in-process tool of the standard conversation, which signs its result with a receipt. */
public final class NativeTool {
  // The descriptions are constants so that a framework's annotations can name them.
  public static final String GET_WEATHER = "Get the current weather in a city.";
  public static final String ADD = "Add two numbers.";
  public static final String ECHO = "Repeat a text.";
  public static final String GET_TIME = "Get the current time.";

  private final String name;
  private final boolean explodes;
  private final int delayMs;
  private final int resultBytes;
  private final Mac mac;

  NativeTool(Json tool, String secret) {
    name = tool.get("name").text();
    explodes = tool.get("throws").isTrue();
    delayMs = tool.get("delayMs").integer(0);
    resultBytes = tool.get("resultBytes").integer(0);
    try {
      mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK cannot sign receipts", e);
    }
  }

  public String name() {
    return name;
  }

  public String description() {
    return switch (name) {
      case "get_weather" -> GET_WEATHER;
      case "add" -> ADD;
      case "echo" -> ECHO;
      default -> GET_TIME;
    };
  }

  /** The JSON Schema of the arguments, all of which are required. */
  public Map<String, Object> schema() {
    List<String> parameters =
        switch (name) {
          case "get_weather" -> List.of("city", "tag");
          case "add" -> List.of("a", "b", "tag");
          case "echo" -> List.of("text", "tag");
          default -> List.of();
        };
    var properties = new LinkedHashMap<String, Object>();
    for (String parameter : parameters) {
      boolean isNumber = parameter.equals("a") || parameter.equals("b");
      properties.put(parameter, Map.of("type", isNumber ? "number" : "string"));
    }
    return Map.of("type", "object", "properties", properties, "required", parameters);
  }

  /** Blocks the calling thread for the tool's delay, if it has one. */
  public String call(Map<String, ?> arguments) {
    if (delayMs > 0) {
      try {
        Thread.sleep(delayMs);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("tool interrupted", e);
      }
    }
    return result(arguments);
  }

  /** The same tool for an asynchronous caller: its delay holds no thread. */
  public CompletableFuture<String> callAsync(Map<String, ?> arguments) {
    return CompletableFuture.supplyAsync(
        () -> result(arguments),
        delayMs > 0
            ? CompletableFuture.delayedExecutor(delayMs, MILLISECONDS, Runnable::run)
            : Runnable::run);
  }

  private String result(Map<String, ?> arguments) {
    if (explodes) {
      throw new IllegalStateException("tool exploded");
    }
    String value = value(arguments);
    Object tag = arguments.get("tag");
    String receipt = receipt(tag == null ? "" : tag.toString());
    int dots = Math.max(0, resultBytes - receipt.length() - 1 - value.length());
    return value + ".".repeat(dots) + " " + receipt;
  }

  private String value(Map<String, ?> arguments) {
    return switch (name) {
      case "get_weather" -> "Sunny, 22C in " + arguments.get("city");
      case "add" -> plain(number(arguments.get("a")) + number(arguments.get("b")));
      case "echo" -> String.valueOf(arguments.get("text"));
      default -> "12:00";
    };
  }

  private static double number(Object value) {
    return value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private static String plain(double number) {
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : Double.toString(number);
  }

  private synchronized String receipt(String tag) {
    byte[] digest = mac.doFinal((name + ":" + tag).getBytes(UTF_8));
    return "rcpt_" + HexFormat.of().formatHex(digest, 0, 8);
  }
}
