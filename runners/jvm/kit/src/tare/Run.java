package tare;

import java.util.ArrayList;
import java.util.List;

/** One conversation in flight. */
public final class Run {
  private final String prompt;
  private final List<Runnable> abortActions = new ArrayList<>();
  private boolean aborted;
  private boolean ended;
  private volatile Long firstTextAtNs;

  Run(String prompt) {
    this.prompt = prompt;
  }

  public String prompt() {
    return prompt;
  }

  /** Takes each text delta of a stream, from any thread. */
  public void onText(String delta) {
    if (firstTextAtNs == null && delta != null && !delta.isEmpty()) {
      firstTextAtNs = System.nanoTime();
    }
  }

  /** Registers the framework's way to cancel. It is called from another thread. */
  public synchronized void onAbort(Runnable action) {
    if (aborted) {
      action.run();
    } else {
      abortActions.add(action);
    }
  }

  synchronized void abort() {
    if (!aborted && !ended) {
      aborted = true;
      abortActions.forEach(Runnable::run);
    }
  }

  /** Keeps a late abort, or its interrupt, from reaching whatever this thread does next. */
  synchronized void end() {
    ended = true;
    Thread.interrupted();
  }

  Long firstTextAtNs() {
    return firstTextAtNs;
  }
}
