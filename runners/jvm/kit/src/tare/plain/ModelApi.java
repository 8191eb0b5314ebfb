package tare.plain;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import tare.Finish;

/** One wire format of the model's API. */
interface ModelApi {
  record Call(String id, String name, String arguments) {}

  record Reply(String text, List<Call> calls, Finish finish) {}

  /** Sends the history, and appends the model's reply to it. */
  Reply ask(List<Object> history, Consumer<String> onText) throws IOException, InterruptedException;

  /** The history entry that answers a call. */
  Object result(Call call, String output);
}
