/** Runs `--check`: the user's own command, which looks at what the app really did. */
import { setTimeout as sleep } from "node:timers/promises";
import { OutputLog, ProcessTree } from "@tare/coordinator";
import { withoutSecrets } from "@tare/coordinator/secrets";
import { InputError } from "@tare/protocol";
import { seconds } from "@tare/suite-resilience/wording";

export interface Checked {
  passed: boolean;
  /** How it ended, and the end of its output. */
  said: string;
}

/** `scenario` is empty after the run with no fault. Throws `InputError` if the command does not end. */
export async function runCheck(
  command: string,
  scenario: string,
  limitMs: number,
  enter: string[] = [],
): Promise<Checked> {
  const tree = await ProcessTree.start([...enter, "sh", "-c", command], {
    env: () => ({ ...process.env, TARE_SCENARIO: scenario }),
  });
  try {
    const log = new OutputLog([tree.stdout, tree.stderr]);
    tree.stdin.end();
    const ended = await Promise.race([
      tree.exited.then(() => true),
      sleep(limitMs, false, { ref: false }),
    ]);
    if (!ended)
      throw new InputError(
        `--check was still running after ${seconds(limitMs)}. If it is slow, raise --startup-limit`,
      );
    await log.settled();
    const { exitCode, signalCode } = tree.child;
    const how = signalCode ? `was killed by ${signalCode}` : `exited with status ${exitCode}`;
    const tail = withoutSecrets(log.tail(300));
    return { passed: exitCode === 0, said: tail ? `${how}: "${tail}"` : how };
  } finally {
    await tree.end();
  }
}
