import { type Ready, RunnerFault, Sandbox } from "@tare/coordinator";
import { startMocks } from "../mocks.ts";
import { checksFor } from "./checks.ts";
import { CheckFailure, Subject } from "./subject.ts";

export interface CheckResult {
  name: string;
  failure?: { cause: string; mend: string };
}

const PROTOCOL_MEND =
  "Write one JSON event a line to standard output and flush it, starting with `hello`; send logs to standard error. See docs/protocol.md.";

/** Tests an agent runner, each check in a fresh process. Stops early if it cannot even start. */
export async function* checkRunner(
  ready: Ready,
  limits: { patienceMs: number; startupMs: number },
): AsyncGenerator<CheckResult> {
  const sandbox = await Sandbox.open();
  try {
    const bench = { ready, sandbox, mocks: await startMocks(sandbox), ...limits };
    const { variants } = ready.runner.manifest;
    const usual = variants.includes("mcp") ? "mcp" : (variants[0] ?? "mcp");
    for (const { name, variant = usual, mend, run } of checksFor(ready.runner)) {
      const subject = new Subject(bench, variant);
      try {
        await run(subject);
        yield { name };
      } catch (error) {
        if (!(error instanceof CheckFailure || error instanceof RunnerFault)) throw error;
        const mute = error instanceof RunnerFault && !subject.saidHello;
        const garbled = mute || (error instanceof RunnerFault && error.kind === "protocol");
        yield { name, failure: { cause: error.message, mend: garbled ? PROTOCOL_MEND : mend } };
        if (mute) return;
      } finally {
        await subject.end();
      }
    }
  } finally {
    await sandbox.close();
  }
}
