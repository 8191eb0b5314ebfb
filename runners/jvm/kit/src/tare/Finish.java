package tare;

/** The framework's own word for how a run ended, in the protocol's terms. */
public enum Finish {
  STOP("stop"),
  TRUNCATED("truncated"),
  STEP_LIMIT("step-limit"),
  ABORTED("aborted"),
  ERROR("error");

  final String word;

  Finish(String word) {
    this.word = word;
  }
}
