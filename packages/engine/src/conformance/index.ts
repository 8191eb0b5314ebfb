import { type Prepared, type Ready, RunnerFault, Sandbox } from "@tare/coordinator";
import { type Api, oneOf } from "@tare/protocol";
import { startMocks } from "../mocks.ts";
import { RESULTS_AS_TEXT } from "../proof.ts";
import { checksFor } from "./checks.ts";
import { type Bench, CheckFailure, type Evidence, Subject } from "./subject.ts";

export interface Failure {
  cause: string;
  mend: string;
  /** One of the two is its evidence. */
  processes?: Evidence[];
  installOutput?: string;
}

export interface CheckResult {
  name: string;
  failure?: Failure;
  /** Why it could not be tried here. */
  pending?: string;
  /** Why it is no pass, though nothing went wrong. */
  unchecked?: string;
}

const PROTOCOL_MEND =
  "Write one JSON event a line to standard output and flush it, starting with `hello`; send logs to standard error. See docs/protocol.md.";
const TEXT_RESULTS_MEND =
  "This is a limit of Tare, and no fault in the adapter. Unless the framework has a setting for tool messages, give that reason under `blocked` in runner.json.";

/** Call it once the subject has ended, so that a run which never answered is explained too. */
function failureOf(error: CheckFailure | RunnerFault, subject: Subject, mend: string): Failure {
  const processes = subject.evidence;
  if (error instanceof RunnerFault && (!subject.saidHello || error.kind === "protocol")) {
    return { cause: error.message, mend: PROTOCOL_MEND, processes };
  }
  return subject.sentResultsAsText
    ? { cause: `it ${RESULTS_AS_TEXT}`, mend: TEXT_RESULTS_MEND, processes }
    : { cause: error.message, mend, processes };
}

/**
 * Tests an agent runner, each check in a fresh process; `only` names some. It stops early if the
 * runner cannot start or hold the standard conversation, since the rest would fail the same way.
 */
export async function* checkRunner(
  ready: Ready,
  limits: { patienceMs: number; startupMs: number },
  only: string[] = [],
  installFor: (api?: Api, sessions?: boolean) => Promise<Prepared> = async () => ready,
): AsyncGenerator<CheckResult> {
  const all = checksFor(ready.runner);
  const wanted = only.map((name) =>
    oneOf(
      "check",
      name,
      all.map((check) => check.name),
    ),
  );
  const checks = all.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
  const sandbox = await Sandbox.open();
  try {
    const bench = { ready, sandbox, mocks: await startMocks(sandbox), ...limits };
    const { variants } = ready.runner.manifest;
    const usual = variants.includes("mcp") ? "mcp" : (variants[0] ?? "mcp");
    for (const { name, variant = usual, api, sessions, mend, run, basic, unchecked } of checks) {
      const install = api || sessions ? await installFor(api, sessions) : ready;
      if (install.status !== "ready") {
        const failure = {
          cause: install.reason,
          mend: "List its packages in `apiPackages`.",
          installOutput: install.output,
        };
        yield install.status === "pending" ? { name, pending: install.reason } : { name, failure };
        continue;
      }
      const subject = new Subject({ ...bench, ready: install }, variant);
      try {
        await run(subject);
        yield { name, unchecked };
      } catch (error) {
        if (!(error instanceof CheckFailure || error instanceof RunnerFault)) throw error;
        await subject.end();
        yield { name, failure: failureOf(error, subject, mend) };
        const mute = error instanceof RunnerFault && !subject.saidHello;
        if (mute || (basic && variant === usual)) return;
      } finally {
        await subject.end();
      }
    }
  } finally {
    await sandbox.close();
  }
}

/** Whether a runner holds the standard conversation. */
export async function holdsConversation(bench: Bench, variant: string): Promise<boolean> {
  const subject = new Subject(bench, variant);
  try {
    await subject.start({});
    await subject.prove(1);
    return true;
  } catch (error) {
    if (error instanceof CheckFailure || error instanceof RunnerFault) return false;
    throw error;
  } finally {
    await subject.end();
  }
}
