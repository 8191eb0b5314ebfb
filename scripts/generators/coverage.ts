import { join } from "node:path";
import { discoverRunners, isBaseline, packageRoot, type Runner, readRun } from "@tare/coordinator";
import { APIS, type Api, type Results } from "@tare/protocol";
import { left, renderMarkdown, tableOf } from "@tare/report";
import type { GeneratedFile } from "./index.ts";

/** The configurations of toolnexus's performance benchmark of 2 August 2026, by our runner. */
const CONFIGURATIONS: Record<string, string[]> = {
  "js/toolnexus": ["mcp", "native", "full"],
  "js/vercel-ai": ["mcp", "native"],
  "js/langchain": ["mcp", "native"],
  "js/mastra": ["mcp", "native"],
  "python/toolnexus": ["mcp", "full"],
  "python/openai-agents": ["mcp"],
  "python/pydantic-ai": ["mcp"],
  "python/langgraph": ["mcp", "reconnect"],
  "python/google-adk": ["mcp"],
  "python/crewai": ["mcp"],
  "go/toolnexus": ["mcp", "native", "full"],
  "go/eino": ["mcp"],
  "go/langchaingo": ["native"],
  "jvm/toolnexus": ["mcp", "full"],
  "jvm/langchain4j": ["mcp"],
  "jvm/spring-ai": ["mcp"],
  "dotnet/toolnexus": ["mcp", "full"],
  "dotnet/semantic-kernel": ["native"],
  "dotnet/extensions-ai": ["native"],
  "elixir/toolnexus": ["mcp", "native"],
  "elixir/langchain": ["native"],
  "clojure/toolnexus": ["mcp", "native", "full"],
  "clojure/toolnexus-cljgo": ["mcp", "native", "full"],
};

/** Adapters that have run against the framework's public source, and what keeps their package away. */
const PROVED_FROM_SOURCE: Record<string, string> = {
  "js/toolnexus": "npm did not serve `toolnexus`.",
  "go/toolnexus": "The Go module proxy did not serve `github.com/muthuishere/toolnexus/golang`.",
  "jvm/toolnexus": "Maven Central did not serve `io.github.muthuishere:toolnexus`.",
  "dotnet/toolnexus": "NuGet did not serve `Toolnexus`.",
  "elixir/toolnexus": "Hex, which serves `toolnexus`, could not be reached.",
  "elixir/langchain": "Hex, which serves `langchain`, could not be reached.",
  "clojure/toolnexus":
    "Clojars, which serves `net.clojars.muthuishere/toolnexus`, could not be reached. The proof only approximated its dependency koine.",
};

/** APIs that a framework has and its adapter does not, with the package that could not be had. */
const UNOBTAINED: Record<string, Partial<Record<Api, string>>> = {
  "go/eino": { responses: "github.com/cloudwego/eino-ext/components/model/agenticopenai" },
};

/** Why the runner has no figures at all, if its framework could not be had. */
function obstacleOf({ id, manifest }: Runner, { overhead }: Results): string | undefined {
  const isAbsent = overhead.every((row) => row.runner !== id || row.status !== "measured");
  return manifest.blocked ?? (isAbsent ? PROVED_FROM_SOURCE[id] : undefined);
}

function configurationsOf(runners: Runner[], results: Results) {
  return Object.entries(CONFIGURATIONS).flatMap(([id, variants]) =>
    variants.map((variant) => {
      const runner = runners.find((one) => one.id === id);
      const row = results.overhead.find(
        (one) =>
          one.runner === id &&
          one.variant === variant &&
          one.workload === "standard" &&
          one.api === "chat",
      );
      if (!runner?.manifest.variants.includes(variant) || !row)
        throw new Error(`${id} ${variant} has no row in the published run`);
      const absent = runner.manifest.blocked ? "blocked" : "proved from source";
      return { id, variant, state: obstacleOf(runner, results) ? absent : row.status };
    }),
  );
}

function gapOf({ id, manifest }: Runner, api: Api): string {
  if (manifest.apis.includes(api)) return "No published verdict.";
  const unobtained = UNOBTAINED[id]?.[api];
  const reason = manifest.lacks?.[api] ?? (unobtained && `\`${unobtained}\` could not be had.`);
  if (!reason) throw new Error(`${id} does not speak ${api}: say why under its manifest's lacks`);
  return reason;
}

/** One line for the frameworks with verdicts on every API, then one for each other, with its gaps. */
function apiLines(frameworks: Runner[], { resilience, fidelity = [] }: Results): string[] {
  const measured = [...resilience, ...fidelity].filter(({ status }) => status === "measured");
  const isJudged = ({ id }: Runner, api: Api): boolean =>
    measured.some((row) => row.runner === id && row.api === api);
  const whole = frameworks.filter((runner) => APIS.every((api) => isJudged(runner, api)));
  const partial = frameworks
    .filter((runner) => !whole.includes(runner))
    .map((runner) => {
      const gaps = new Map<string, Api[]>();
      for (const api of APIS.filter((one) => !isJudged(runner, one))) {
        const reason = gapOf(runner, api);
        gaps.set(reason, [...(gaps.get(reason) ?? []), api]);
      }
      const judged = APIS.filter((api) => isJudged(runner, api)).join(", ") || "none";
      const missing = [...gaps].map(([reason, apis]) => `Not ${apis.join(", ")}: ${reason}`);
      return `- ${runner.id}: **${judged}**. ${missing.join(" ")}`;
    });
  const all = `- ${whole.map(({ id }) => id).join(", ")}: **${APIS.join(", ")}**.`;
  return [...(whole.length > 0 ? [all] : []), ...partial];
}

export async function generate(): Promise<GeneratedFile[]> {
  const results = readRun(join(packageRoot, "results"));
  const runners = discoverRunners();
  const frameworks = runners.filter(
    (runner) =>
      runner.manifest.kind === "agent" && !isBaseline(runner) && !runner.manifest.reference,
  );
  const obtained = frameworks.filter((runner) => !obstacleOf(runner, results));
  const obstacles = frameworks
    .filter((runner) => !obtained.includes(runner))
    .map((runner) => `- ${runner.id}: ${obstacleOf(runner, results)}`);
  const lines = configurationsOf(runners, results);
  const idsIn = (wanted: string): string[] =>
    lines.flatMap(({ id, variant, state }) => (state === wanted ? `${id}:${variant}` : []));
  const table = tableOf(
    [...new Set(lines.map(({ state }) => state))],
    [
      left("State", (state) => `${idsIn(state).length} ${state}`),
      left("Configurations", (state) => idsIn(state).join(", ")),
    ],
  );
  const text = `# Coverage

Generated from the manifests and the [published run](results.md).

## The APIs that each framework is judged on

${apiLines(obtained, results).join("\n")}

## Frameworks that could not be had

${obstacles.join("\n")}

## The toolnexus configurations

The toolnexus project's benchmark of August 2026 has ${lines.length} configurations. An adapter **proved from source** has run against the
framework's public source, through \`--with\`, and is \`pending\` wherever its package cannot be had. A
**blocked** one has only a manifest.

${renderMarkdown([table])}`;
  return [{ path: "docs/coverage.md", text }];
}
