/** Each declared option must reach the framework. How gracefully it then fails is for resilience. */
import type { Options } from "@tare/protocol";
import { type Check, expectThat } from "./subject.ts";

const TIMEOUT_MS = 1_000;
const mend =
  "Pass the option to the framework's own setting, or take it out of `supports.options`.";

const SWITCHES = [
  "isolateServers",
  "structuredResults",
  "feedToolErrors",
  "prefixToolNames",
  "reconnectServers",
  "negotiateEra",
  "keepSchemas",
  "keepArguments",
  "keepResults",
  "keepReasoning",
  "keepHistory",
  "streamUsage",
] satisfies (keyof Options)[];

export const OPTION_CHECKS: (Check & { name: keyof Options })[] = [
  {
    name: "connectTimeoutMs",
    mend,
    async run(subject) {
      const options = { connectTimeoutMs: TIMEOUT_MS };
      await subject.launch({
        options,
        servers: [{ transport: "stdio", fault: "hangs-on-connect" }],
      });
      // Some frameworks connect at setup and some at the first run; either must return.
      if ((await subject.setup(subject.patienceMs)).type === "setup_ok") await subject.turn(1);
    },
  },
  {
    name: "toolTimeoutMs",
    mend,
    async run(subject) {
      // Some frameworks have one timeout for calls and for connecting, so leave room for a start.
      const options = { toolTimeoutMs: 3 * TIMEOUT_MS };
      await subject.start({ options, servers: [{ transport: "stdio", fault: "never-answers" }] });
      await subject.turn(1);
    },
  },
  {
    name: "requestTimeoutMs",
    mend,
    async run(subject) {
      const options = { requestTimeoutMs: TIMEOUT_MS, maxRetries: 0 };
      await subject.start({ options, llm: { faults: [{ fault: { kind: "silence" } }] } });
      await subject.turn(1);
    },
  },
  {
    name: "maxRetries",
    mend,
    async run(subject) {
      const faults = [{ fault: { kind: "server-error" } } as const];
      const counts: number[] = [];
      for (const maxRetries of [0, 1]) {
        await subject.start({ options: { maxRetries }, llm: { faults } });
        counts.push((await subject.turn(1)).journal.length);
      }
      const [none = 0, one = 0] = counts;
      expectThat(one > none, `0 retries made ${none} requests, and 1 retry made ${one}`);
    },
  },
  {
    name: "maxSteps",
    mend,
    async run(subject) {
      await subject.start({ options: { maxSteps: 3 }, llm: { endless: true } });
      const { length } = (await subject.turn(1)).journal;
      // Frameworks count steps in different ways, and some make one more request to wrap up.
      expectThat(length >= 2 && length <= 5, `a cap of 3 allowed ${length} model requests`);
    },
  },
  ...SWITCHES.map((name): Check & { name: keyof Options } => ({
    name,
    mend: "The standard conversation must still work with this switch on.",
    unchecked:
      "The standard conversation works with it on, but does not show whether the adapter passes it to the framework. Only `tare bench` does, in the suite that uses it.",
    async run(subject) {
      await subject.start({ options: { [name]: true } });
      await subject.prove(1);
    },
  })),
];
