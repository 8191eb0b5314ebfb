package tare;

/** Builds an agent the way a framework's documentation does. All of it is timed as init. */
@FunctionalInterface
public interface Adapter {
  Agent setUp(Setup setup) throws Exception;
}
