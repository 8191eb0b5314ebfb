package tare;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one JSON document. A whole number that fits becomes a Long, any other a Double. */
final class JsonReader {
  private static final int LONG_DIGITS = 18;

  private final String text;
  private int at;

  JsonReader(String text) {
    this.text = text;
  }

  Object document() {
    Object value = value();
    skipSpace();
    if (at < text.length()) {
      throw expected("the end");
    }
    return value;
  }

  private Object value() {
    return switch (peek()) {
      case '{' -> object();
      case '[' -> array();
      case '"' -> string();
      case 't' -> literal("true", true);
      case 'f' -> literal("false", false);
      case 'n' -> literal("null", null);
      default -> number();
    };
  }

  private Map<String, Object> object() {
    var fields = new LinkedHashMap<String, Object>();
    expect('{');
    if (!take('}')) {
      do {
        String key = string();
        expect(':');
        fields.put(key, value());
      } while (take(','));
      expect('}');
    }
    return fields;
  }

  private List<Object> array() {
    var items = new ArrayList<Object>();
    expect('[');
    if (!take(']')) {
      do {
        items.add(value());
      } while (take(','));
      expect(']');
    }
    return items;
  }

  private String string() {
    expect('"');
    StringBuilder unescaped = null;
    int start = at;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '"') {
        String rest = text.substring(start, at - 1);
        return unescaped == null ? rest : unescaped.append(rest).toString();
      }
      if (c == '\\' && at < text.length()) {
        unescaped = unescaped == null ? new StringBuilder() : unescaped;
        unescaped.append(text, start, at - 1).append(escaped());
        start = at;
      }
    }
    throw expected("a closing quote");
  }

  private char escaped() {
    char c = text.charAt(at++);
    return switch (c) {
      case '"', '\\', '/' -> c;
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'u' -> codeUnit();
      default -> throw expected("an escape");
    };
  }

  private char codeUnit() {
    if (at + 4 > text.length()) {
      throw expected("four hex digits");
    }
    at += 4;
    return (char) HexFormat.fromHexDigits(text, at - 4, at);
  }

  private Number number() {
    int start = at;
    boolean whole = true;
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '.' || c == 'e' || c == 'E' || c == '+') {
        whole = false;
      } else if (c != '-' && (c < '0' || c > '9')) {
        break;
      }
    }
    if (at == start) {
      throw expected("a value");
    }
    if (whole && at - start <= LONG_DIGITS) {
      return Long.parseLong(text, start, at, 10);
    }
    return Double.parseDouble(text.substring(start, at));
  }

  private Object literal(String word, Object value) {
    if (!text.startsWith(word, at)) {
      throw expected(word);
    }
    at += word.length();
    return value;
  }

  private void skipSpace() {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
  }

  private char peek() {
    skipSpace();
    if (at == text.length()) {
      throw expected("more");
    }
    return text.charAt(at);
  }

  private boolean take(char c) {
    boolean found = peek() == c;
    if (found) {
      at++;
    }
    return found;
  }

  private void expect(char c) {
    if (!take(c)) {
      throw expected("'" + c + "'");
    }
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException("Not JSON: expected " + what + " at character " + at);
  }
}
