/** Keeps standard output for events. The build loads the kit before any framework. */
import { syncBuiltinESMExports } from "node:module";

const events = process.stdout;

// Loggers that write to `process.stdout.fd` follow this too, which patching `write` would miss.
Object.defineProperty(process, "stdout", { configurable: true, get: () => process.stderr });
syncBuiltinESMExports();

/** Resolves once the line has left the process. */
export function emit(event: object): Promise<void> {
  return new Promise((resolve) => {
    events.write(`${JSON.stringify(event)}\n`, () => resolve());
  });
}
