/** Made-up runs for the report's tests. */
export const HOSTILE = '=cmd|</script><img src=x onerror="console.error(1)"> | \u001b[31m<!--';

const common = (name, extra = {}) => ({
  runner: `js/${name}`,
  variant: "mcp",
  machine: "m1",
  status: "measured",
  versions: { lib: "1.2.3" },
  adapterHash: "abc",
  source: `runners/js/${name}`,
  ...extra,
});
const idOf = (name, point = "standard") => `js/${name}:mcp:chat:${point}`;

function overheadRow(name, p50Ms, extra = {}) {
  return {
    ...common(name),
    id: idOf(name),
    workload: "standard",
    api: "chat",
    group: "js:mcp:standard",
    p50Ms,
    netMs: p50Ms - 1,
    netIntervalMs: { low: p50Ms - 1.1, high: p50Ms - 0.9 },
    llmRequests: 2,
    quantilesMs: Array.from({ length: 99 }, (_, index) => p50Ms * (0.8 + index / 250)),
    warmupMs: [1, 10, 100].map((run) => ({ run, ms: p50Ms * (1 + 5 / run) })),
    ...extra,
  };
}

const cell = (profile, extra) => ({
  ...common("heavy"),
  id: `js/heavy:mcp:chat:llm-never-answers:${profile}`,
  scenario: "llm-never-answers",
  profile,
  api: "chat",
  rerun: `tare bench --scenario llm-never-answers --profile ${profile}`,
  timeline: [{ atMs: 12, source: "llm", text: "silence", fault: true }],
  ...extra,
});

export function runOf(rows = {}) {
  const machine = {
    id: "m1",
    os: "Linux x64",
    cpu: "Test CPU",
    cores: 2,
    memoryGb: 8,
    load: [0],
    isolated: true,
    toolchains: {},
  };
  return {
    format: 1,
    run: { date: "2026-01-02T03:04:05Z", preset: "quick", seed: 1, machines: [machine] },
    overhead: [],
    resilience: [],
    servers: [],
    ...rows,
  };
}

export const pendingRow = {
  ...common("absent"),
  id: idOf("absent"),
  workload: "standard",
  api: "chat",
  group: "js:mcp:standard",
  status: "pending",
  reason: HOSTILE,
};

export function fullRun() {
  const versus = (ratio, verdict) => [
    { id: idOf("light"), ratio, low: ratio - 0.1, high: ratio + 0.1, verdict },
  ];
  const turns = [1, 5, 25].map((point) =>
    overheadRow("heavy", 4 * point, {
      id: idOf("heavy", `turns=${point}`),
      workload: "turns",
      point,
      group: `js:mcp:turns=${point}`,
    }),
  );
  const probe = {
    id: "null-title",
    tool: "update_task",
    about: "",
    arguments: { title: null },
    expected: "accept",
    schema: "reject",
    server: "reject",
    serverSaid: HOSTILE,
  };
  return runOf({
    sources: { abc: { "adapter.ts": "serve(async () => {\n  // </script>\n});" } },
    overhead: [
      overheadRow("baseline", 1, { baseline: true, versus: versus(0.5, "faster") }),
      overheadRow("light", 2, { recipe: "javascript:console.error(1)" }),
      overheadRow(HOSTILE, 2.1, { versus: versus(1.05, "inconclusive") }),
      overheadRow("heavy", 11, { versus: versus(5.5, "slower") }),
      ...turns,
      pendingRow,
    ],
    resilience: [
      cell("default", { behaviour: "no-result", outcome: "hang", detail: "no result within 25 s" }),
      cell("tuned", {
        behaviour: "surfaced",
        outcome: "graceful",
        fix: ["Model(timeout=2)"],
        error: { name: "Timeout", message: HOSTILE },
      }),
    ],
    servers: [
      {
        ...common("a-server"),
        id: "js/a-server:default",
        variant: "default",
        tokens: 1000,
        removableTokens: 200,
        attribution: [{ cause: "titles", label: "titles", tokens: 200 }],
        schemaWrong: 1,
        serverWrong: 1,
        probes: 40,
        wrongProbes: [probe],
      },
    ],
  });
}

/** `fullRun`, with a second language and API, more faults, and probes. */
export function wideRun() {
  const results = fullRun();
  const fault = (runner, api, scenario, outcome) => ({
    ...cell("default", { runner, api, scenario, outcome, detail: "seen" }),
    id: `${runner}:mcp:${api}:${scenario}:default`,
  });
  const probe = (name, id, found) => ({
    ...common(name, { api: "chat", probe: id, detail: "Seen.", ...found }),
    id: `js/${name}:mcp:chat:${id}${found.fix ? ":tuned" : ""}`,
  });
  const baseline = { prompt: 100, tools: 800, calls: 40, results: 60 };
  results.resilience[0].detail += "; no timeout documented";
  results.resilience.unshift(
    fault("dotnet/sharp", "chat", "stream-cut", "graceful"),
    fault("dotnet/sharp", "anthropic", "stream-stalls", "hang"),
    fault("js/heavy", "chat", "llm-429-then-ok", "graceful"),
    fault("js/heavy", "chat", "stream-cut", "wrong"),
  );
  results.fidelity = [
    probe("light", "args-null", { verdict: "changed" }),
    probe("light", "args-null", { verdict: "lost", fix: ["keep: true"] }),
    probe("light", "args-map", { verdict: "intact" }),
    probe("light", "args-date", { verdict: "broke" }),
    probe("heavy", "token-bill", { bill: { tokens: { ...baseline, tools: 1300 }, baseline } }),
  ];
  return results;
}
