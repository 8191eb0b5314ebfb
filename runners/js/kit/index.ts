/** `@tare/kit`: the runner protocol, spoken on behalf of one adapter. */
import { createInterface } from "node:readline";
import type { Adapter, Agent, Setup } from "./adapter.ts";
import { emit } from "./output.ts";
import { Batch } from "./runs.ts";
import { Sessions } from "./sessions.ts";
import { describe } from "./thrown.ts";
import { type Native, nativeTools } from "./tools.ts";

export type * from "./adapter.ts";
export { providers } from "./providers.ts";
export { byName } from "./servers.ts";
export { approvalOf } from "./sessions.ts";

type Command =
  | ({ type: "setup"; id: number; native?: Native } & Omit<Setup, "tools">)
  | { type: "run"; id: number; prompts: string[]; concurrency?: number; session?: string }
  | { type: "abort"; id: number }
  | { type: "close"; id: number };

/**
 * Serves commands until `close` or the end of input. It installs no handler for unhandled errors:
 * what would end a user's program ends this one.
 */
export function serve(adapter: Adapter): void {
  const batches = new Map<number, Batch>();
  let agent: Agent | undefined;
  let sessions: Sessions | undefined;
  let needsApprovals = false;

  async function handle(command: Command): Promise<void> {
    const { id } = command;
    switch (command.type) {
      case "setup": {
        const { native, ...fields } = command;
        const setup = { ...fields, tools: native ? nativeTools(native) : [] };
        return answer("setup_ok", id, async () => {
          agent = await adapter(setup);
          needsApprovals = setup.approvals !== undefined;
          return { servers: agent.servers };
        });
      }
      case "run": {
        if (!agent) return emit({ type: "error", id, error: describe("run came before setup_ok") });
        const { prompts, session, concurrency } = command;
        const batch = new Batch();
        batches.set(id, batch);
        sessions ??= new Sessions(agent);
        const runner = session !== undefined || needsApprovals ? sessions.runnerOf(session) : agent;
        // A session's turns follow each other.
        const runs = await batch.run(runner, prompts, session === undefined ? concurrency : 1);
        batches.delete(id);
        return emit({ type: "run_ok", id, runs });
      }
      case "abort":
        return batches.get(id)?.abort();
      case "close":
        await answer("close_ok", id, async () => {
          await agent?.close?.();
          return {};
        });
        process.exit(0);
    }
  }

  createInterface({ input: process.stdin })
    .on("line", (line) => line.trim() && handle(JSON.parse(line)))
    .on("close", () => process.exit(0));

  emit({
    type: "hello",
    protocol: 1,
    runtime: `node ${process.versions.node}`,
    versions: JSON.parse(process.env.TARE_VERSIONS ?? "{}"),
  });
}

async function answer(type: string, id: number, step: () => Promise<object>): Promise<void> {
  const start = process.hrtime.bigint();
  const elapsedNs = (): number => Number(process.hrtime.bigint() - start);
  try {
    const fields = await step();
    await emit({ type, id, ns: elapsedNs(), ...fields });
  } catch (error) {
    await emit({ type: "error", id, ns: elapsedNs(), error: describe(error) });
  }
}
