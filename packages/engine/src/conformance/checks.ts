/** What `tare check` tries: the protocol itself, then each thing that a manifest declares. */
import type { Runner } from "@tare/coordinator";
import type { Supports } from "@tare/protocol";
import { toolSourceOf } from "../selection.ts";
import { OPTION_CHECKS } from "./options.ts";
import { SESSION_CHECKS } from "./sessions.ts";
import { type Check, expectThat } from "./subject.ts";

const LONG_MS = 600_000;

const PROTOCOL_CHECKS: Check[] = [
  {
    name: "unknown fields",
    mend: "Ignore the fields of a command that you do not know; later versions add some.",
    async run(subject) {
      await subject.start({}, (setup) => Object.assign(setup, { future: { field: [1, "é"] } }));
      await subject.prove(1);
    },
  },
  {
    name: "a failing run",
    mend: "Catch what a run throws, report it as `{ns, error: {name, message}}`, and go on.",
    async run(subject) {
      await subject.start({ llm: { faults: [{ fault: { kind: "bad-key" } }] } });
      const { runs } = await subject.turn(2);
      expectThat(
        runs.every((run) => run.error || run.finish === "error"),
        "an error from the model was not reported",
      );
    },
  },
  {
    name: "end of input",
    mend: "Exit when standard input closes.",
    async run(subject) {
      await subject.start({});
      await subject.endInput();
    },
  },
];

const FEATURE_CHECKS: Record<Exclude<keyof Supports, "options">, Omit<Check, "name">> = {
  streaming: {
    mend: "When `llm.stream` is true, ask for a stream and report `firstTokenNs` (in a kit, call `onText`).",
    async run(subject) {
      await subject.start({ stream: true });
      const { runs } = await subject.prove(2);
      const timed = runs.every(
        ({ firstTokenNs, ns }) => firstTokenNs !== undefined && firstTokenNs <= ns,
      );
      expectThat(timed, "`firstTokenNs` is missing, or later than the run's end");
    },
  },
  abort: {
    mend: "Read commands during a run, and hand the cancellation to the framework.",
    async run(subject) {
      await subject.start({ llm: { delayMs: LONG_MS } });
      const turn = subject.turn(1);
      await Promise.race([turn, subject.modelCalled()]);
      subject.abort();
      const [run] = (await turn).runs;
      expectThat(
        run?.error || run?.finish === "aborted",
        'it ended with no error and no `finish: "aborted"`',
      );
    },
  },
  concurrency: {
    mend: "Keep `concurrency` runs in flight, and answer each in its prompt's position.",
    async run(subject) {
      await subject.start({ llm: { delayMs: 500 } });
      const { journal } = await subject.prove(8, 4);
      const overlaps = journal.some((one) =>
        journal.some(
          (other) => other.arrivedNs < one.arrivedNs && one.arrivedNs < (other.repliedNs ?? 0),
        ),
      );
      expectThat(overlaps, "no two model requests were in flight together");
    },
  },
  severalServers: {
    mend: "Connect to every entry of `servers`.",
    async run(subject) {
      await subject.start({
        servers: [
          { name: "weather", tools: ["get_weather"] },
          { name: "maths", tools: ["add"] },
        ],
      });
      await subject.prove(1);
    },
  },
  httpServers: {
    mend: "Connect over streamable HTTP to a server that has a `url`.",
    async run(subject) {
      await subject.start({ servers: [{ transport: "http" }] });
      await subject.prove(2);
    },
  },
  configFile: {
    mend: "Hand `configFile` to the framework's own loader.",
    async run(subject) {
      await subject.start({ config: (text) => text });
      await subject.prove(1);
    },
  },
  reasoning: {
    mend: "When `llm.reasoning` is true, turn thinking on through the framework's own option.",
    async run(subject) {
      await subject.start({ reasoning: true, llm: { capture: true } });
      const [request] = (await subject.turn(1)).journal;
      expectThat(request, "it never called the model");
      // The other APIs' reasoning models think unasked.
      expectThat(
        request.api !== "anthropic" || request.capture?.thinking,
        "it did not ask for thinking",
      );
    },
  },
  serverStatus: {
    mend: "Put `servers: [{name, status}]` in `setup_ok`, with `connected` for a healthy one.",
    async run(subject) {
      const { servers } = await subject.start({});
      const connected = servers?.some(
        ({ name, status }) => name === "bench" && status === "connected",
      );
      expectThat(connected, `it reported ${JSON.stringify(servers)}`);
    },
  },
  ...SESSION_CHECKS,
};

const NATIVE_CHECK: Check = {
  name: "native tool settings",
  variant: "native",
  mend: "Honour `delayMs` and `resultBytes` of each native tool; the kits do.",
  async run(subject) {
    await subject.start({ tools: { delayMs: 100, resultBytes: 5_000 } });
    const { runs, journal } = await subject.prove(1);
    expectThat((runs[0]?.ns ?? 0) >= 90e6, "the tools did not wait");
    expectThat(
      journal.some((entry) => entry.requestBytes > 10_000),
      "the results were not padded",
    );
  },
};

export function checksFor({ manifest }: Runner): Check[] {
  const { variants, apis, supports = {} } = manifest;
  const conversations = variants.flatMap((variant) =>
    apis.map(
      (api): Check => ({
        name: `variant ${variant}, ${api} API`,
        variant,
        api,
        basic: api === apis[0],
        mend:
          toolSourceOf(variant) === "native"
            ? "Offer the tools of `native.tools`, run the model's calls, and return its final text unchanged."
            : "Offer the servers' tools, run the model's calls, and return its final text unchanged.",
        async run(subject) {
          await subject.start({ api });
          await subject.prove(3);
          await subject.close();
        },
      }),
    ),
  );
  const features = Object.entries(FEATURE_CHECKS).map(
    ([name, check]): Check => ({
      name,
      api:
        name === "reasoning"
          ? apis.find((api) => api === "anthropic" && !manifest.byApi?.anthropic?.lacks?.reasoning)
          : undefined,
      ...check,
    }),
  );
  return [
    ...conversations,
    ...PROTOCOL_CHECKS,
    ...(variants.includes("native") ? [NATIVE_CHECK] : []),
    ...features.filter(({ name }) => name in supports && Reflect.get(supports, name)),
    ...OPTION_CHECKS.filter(({ name }) => name in (supports.options ?? {})),
  ];
}
