package runner;

import tare.Agent;
import tare.Kit;
import tare.Setup;
import tare.plain.PlainLoop;

/** The adapter for __NAME__. Replace the plain loop with your framework's quick start. */
public final class Main {
  public static void main(String[] args) {
    Kit.serve(Main::setUp);
  }

  private static Agent setUp(Setup setup) throws Exception {
    // 1. Build the agent from setup.llm(), setup.servers() and setup.tools().
    var agent = new PlainLoop(setup);

    return new Agent(
        // 2. Run one fresh conversation, and return new Answer(text).
        run -> agent.run(run.prompt(), run::onText),
        // 3. Shut the framework down.
        agent::close);
  }
}
