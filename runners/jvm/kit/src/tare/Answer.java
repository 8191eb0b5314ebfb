package tare;

/** The end of one conversation. */
public final class Answer {
  final String text;
  final Finish finish;

  public Answer(String text) {
    this(text, null);
  }

  /** A null text is reported as empty, and a null finish means that the framework gave none. */
  public Answer(String text, Finish finish) {
    this.text = text == null ? "" : text;
    this.finish = finish;
  }
}
