package runner;

import tare.Agent;
import tare.Kit;
import tare.Setup;
import tare.plain.PlainLoop;

public final class Main {
  public static void main(String[] args) {
    Kit.serve(Main::setUp);
  }

  private static Agent setUp(Setup setup) throws Exception {
    var loop = new PlainLoop(setup);
    return new Agent(
        run -> {
          run.onAbort(Thread.currentThread()::interrupt);
          return loop.run(run.prompt(), run::onText);
        },
        loop::close);
  }
}
