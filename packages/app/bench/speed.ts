/** How long `tare test` takes on an app of three model calls, and how `findings` grows with the requests. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageRoot, readRun } from "@tare/coordinator";
import { median } from "d3-array";
import type { Mock } from "../src/api.ts";
import { startMock } from "../src/serve.ts";

const TOOLS = [{ type: "function", function: { name: "refund", parameters: { type: "object" } } }];

async function ask({ baseUrl }: Mock, messages: object[]): Promise<Response> {
  const body = JSON.stringify({ model: "any", messages, tools: TOOLS });
  return fetch(`${baseUrl}/chat/completions`, { method: "POST", body });
}

/** Each job is a call, a result that meets the fault, and the retry. */
async function mockAfter(requests: number): Promise<Mock> {
  await using mock = await startMock({ scenario: "tool-runs-once", tools: ["refund"] });
  for (let job = 0; job < requests / 3; job++) {
    const user = { role: "user", content: `Refund order ${job}` };
    const { message } = JSON.parse(await (await ask(mock, [user])).text()).choices[0];
    const result = { role: "tool", tool_call_id: message.tool_calls[0].id, content: `Paid ${job}` };
    for (const _ of ["fails", "passes"]) await (await ask(mock, [user, message, result])).text();
  }
  return mock;
}

function readingMs(mock: Mock, times: number): number {
  const start = performance.now();
  for (let count = 0; count < times; count++)
    if (mock.findings.length > 0) throw new Error("a finding");
  return (performance.now() - start) / times;
}

async function findings(): Promise<void> {
  const [few, many] = [await mockAfter(500), await mockAfter(5000)];
  const ratios = Array.from({ length: 15 }, () => readingMs(many, 3) / readingMs(few, 30));
  console.log(
    `findings after 5,000 requests take ${median(ratios)?.toFixed(1)} times as long as after 500 (target: 12 at most)`,
  );
}

/** The app has no timeout, so each of its calls is given the whole patience on a silent model. */
function threeCalls(): void {
  const app = {
    api: "chat",
    stream: false,
    steps: ["classify", "classify", "agent"],
    reports: "throws",
    noise: [],
  };
  const out = mkdtempSync(join(tmpdir(), "speed-"));
  const tare = [join(packageRoot, "scripts/tare.mjs"), "test", "--tool", "refund", "--out", out];
  const command = [
    process.execPath,
    join(import.meta.dirname, "../src/testing/family-app.mjs"),
    JSON.stringify(app),
  ];
  spawnSync(process.execPath, [...tare.slice(0, 1), "--version"]);
  const start = performance.now();
  spawnSync(process.execPath, [...tare, "--", ...command], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const seconds = (performance.now() - start) / 1000;
  const runs = readRun(out).resilience.filter(({ at }) => at).length;
  rmSync(out, { recursive: true });
  console.log(
    `the default scenarios take ${seconds.toFixed(0)} s for ${runs} runs of an app with three model calls (target: 120 at most)`,
  );
}

const [only] = process.argv.slice(2);
if (only !== "test") await findings();
if (only !== "findings") threeCalls();
