import { InputError } from "@tare/protocol/errors";
import { inert } from "@tare/report/text";
import type { Command } from "commander";
import { examples, parseWhole, scriptOption, toolOption } from "../flags.ts";

interface MockFlags {
  port: string;
  scenario?: string;
  tool?: string[];
  script?: string;
  json?: boolean;
}

const LAST_PORT = 65_535;

async function run(flags: MockFlags): Promise<void> {
  const port = parseWhole("--port", flags.port);
  if (port > LAST_PORT) throw new InputError(`--port ${port}: the last port is ${LAST_PORT}`);
  const { serveMock } = await import("@tare/app/serve");
  const log = (line: string): void => console.error(inert(line));
  const record = (type: string, fields: object): void =>
    console.log(JSON.stringify({ type, ...fields }));
  const { mock, scenario, unused } = await serveMock({
    port,
    scenario: flags.scenario,
    tools: flags.tool,
    script: flags.script,
    log,
    ...(flags.json && {
      onRequest: (request) => record("request", request),
      onUnknownRoute: (route) => record("unknown-route", { route }),
    }),
  });
  const { url, baseUrl, env, proof } = mock;
  if (flags.json) {
    // Ahead of the handler that ends the stub's processes, which the report would else blame on the app.
    process.prependListener("exit", () => {
      const { delivered, toolRuns, unusedReplies, findings } = mock;
      record("report", { delivered, toolRuns, unusedReplies, findings });
    });
    record("ready", { url, baseUrl, env, proof });
  } else console.log(baseUrl);
  process.on("exit", () => unused().forEach(log));

  const playing = scenario
    ? `${scenario.id}: ${scenario.stimulus}. Graceful: ${scenario.graceful}`
    : (flags.script ?? "the standard conversation");
  log(`Serving ${playing}. Any API key will do. Ctrl-C stops it.`);
  for (const [name, value] of Object.entries(env)) {
    if (/^(OPENAI|ANTHROPIC|GOOGLE_GEMINI)_BASE_URL$|^TARE_/.test(name)) log(`  ${name}=${value}`);
  }
}

export function register(program: Command): void {
  program
    .command("mock")
    .description("Serve the mock model and the MCP stub to your own app, with or without a fault.")
    .option("--port <port>", "on 127.0.0.1; 0 takes any free one", "8900")
    .option("--scenario <id>", "a fault, such as llm-retry-after (see `tare list`)")
    .addOption(toolOption())
    .addOption(scriptOption())
    .option("--json", "print JSON lines: the addresses, each request, and a report when stopped")
    .addHelpText(
      "after",
      examples(
        "tare mock",
        "tare mock --scenario llm-retry-after",
        "tare mock --port 0 --scenario tool-runs-once --tool refund_order --json",
        "OPENAI_BASE_URL=http://127.0.0.1:8900/v1 OPENAI_API_KEY=mock node my-app.js",
      ),
    )
    .action(run);
}
