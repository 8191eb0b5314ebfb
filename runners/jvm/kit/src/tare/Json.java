package tare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A JSON value over plain maps, lists, strings, numbers and booleans. The JDK has no JSON, and a
 * library here could displace a framework's own copy, or load and warm it off the clock.
 *
 * <p>A missing value reads as null or empty, so that paths chain.
 */
public record Json(Object value) {
  public static Json parse(String text) {
    return new Json(new JsonReader(text).document());
  }

  public static String write(Object value) {
    var out = new StringBuilder(1024);
    write(value, out);
    return out.toString();
  }

  public Json get(String key) {
    return new Json(fields().get(key));
  }

  public boolean has(String key) {
    return fields().get(key) != null;
  }

  @SuppressWarnings("unchecked")
  public Map<String, Object> fields() {
    return value instanceof Map<?, ?> map ? (Map<String, Object>) map : Map.of();
  }

  public List<Json> items() {
    var items = new ArrayList<Json>();
    if (value instanceof List<?> list) {
      for (Object item : list) {
        items.add(new Json(item));
      }
    }
    return items;
  }

  public Json first() {
    return new Json(value instanceof List<?> list && !list.isEmpty() ? list.getFirst() : null);
  }

  public String text() {
    return value instanceof String text ? text : null;
  }

  public int integer(int otherwise) {
    return value instanceof Number number ? number.intValue() : otherwise;
  }

  public boolean isTrue() {
    return Boolean.TRUE.equals(value);
  }

  private static void write(Object value, StringBuilder out) {
    if (value instanceof String text) {
      quote(text, out);
    } else if (value instanceof Map<?, ?> map) {
      String separator = "";
      out.append('{');
      for (var entry : map.entrySet()) {
        quote((String) entry.getKey(), out.append(separator));
        write(entry.getValue(), out.append(':'));
        separator = ",";
      }
      out.append('}');
    } else if (value instanceof List<?> list) {
      String separator = "";
      out.append('[');
      for (Object item : list) {
        write(item, out.append(separator));
        separator = ",";
      }
      out.append(']');
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.append(value);
    } else {
      throw new IllegalArgumentException("Not a JSON value: " + value.getClass().getName());
    }
  }

  private static void quote(String text, StringBuilder out) {
    out.append('"');
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      // A lone surrogate has no UTF-8 form; escaping every surrogate keeps it and pairs alike.
      if (c == '"' || c == '\\' || c < ' ' || Character.isSurrogate(c)) {
        out.append(text, start, i).append(escape(c));
        start = i + 1;
      }
    }
    // Appending a whole string is a block copy, and a range is not.
    out.append(start == 0 ? text : text.substring(start)).append('"');
  }

  private static String escape(char c) {
    return switch (c) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      default -> "\\u" + Integer.toHexString(0x10000 | c).substring(1);
    };
  }
}
