import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { liveProcesses, readProc } from "@tare/coordinator/process-table";
import { expect, onTestFinished, test } from "vitest";
import { chooseIsolation } from "../isolation.ts";
import { runTest } from "../testing/run.ts";

const SERVER = join(import.meta.dirname, "../testing/server.mjs");
const isolate = await chooseIsolation({}).then(Boolean, () => false);

async function listening() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

async function served(habits: string, scenarios: string, more = {}) {
  const probe = await listening();
  const { port = probe.address().port } = more;
  probe.close();
  const url = `http://localhost:${port}`;
  const client = `http.request("${url}", { method: "POST" }, (reply) => {
    process.exitCode = reply.statusCode === 200 ? 0 : 1;
    reply.pipe(process.stdout);
  }).end()`;
  const serve = `"${process.execPath}" "${SERVER}" ${port} ${habits}`;
  const command = [process.execPath, "-e", client];
  try {
    return await runTest(scenarios, {
      serve,
      ready: url,
      command,
      tools: ["refund"],
      isolate,
      ...more,
    });
  } finally {
    const left = liveProcesses().filter(({ pid }) =>
      readProc(pid, "cmdline").includes(`.mjs\0${port}`),
    );
    expect(left).toEqual([]);
  }
}

test("a careful server passes, though it streams and asks the model as it starts", async () => {
  const check =
    'test "$(cat "$APP_LEDGER" | wc -l)" -le 1; status=$?; : > "$APP_LEDGER"; exit $status';
  const { verdicts, words } = await served("warms", "llm-401 llm-fails-after-tool", { check });
  expect(verdicts, words).toEqual(["graceful", "graceful"]);
  expect(words).toContain("the next job worked");
});

test.for([
  ["swallows", "wrong", /printed nothing/],
  ["poisons", "wrong", /broke the conversation.*refuses its history.*tool_call/],
  ["dies", "crash", /the server exited with status 1.*Its log ends: "Error: /],
  ["jams", "wrong", /the server asked the model nothing/],
])("a server that %s is %s", async ([habit, verdict, said]) => {
  const { verdicts, words } = await served(habit, "llm-fails-after-tool");
  expect(verdicts, words).toEqual([verdict]);
  expect(words).toMatch(said);
});

test("a server that never gets ready gets one message, with the end of its log", async () => {
  const exits = served("", "llm-401", { serve: "echo no database >&2; exit 3" });
  await expect(exits).rejects.toThrow(/exited with status 3 before http.*ends: no database/s);
  const waits = served("", "llm-401", { serve: "echo compiling; sleep 600", startupMs: 500 });
  await expect(waits).rejects.toThrow(/not ready at.*nothing listens.*compiling.*--startup-limit/s);
});

test("a port that is taken stops the test before the client runs", async () => {
  const other = await listening();
  onTestFinished(() => void other.close());
  const attempt = served("", "llm-401", { port: other.address().port, isolate: false });
  await expect(attempt).rejects.toThrow(/port \d+ was taken.*Its log/s);
});

test.for([
  [{ ready: undefined }, "go together"],
  [{ ready: "localhost:3000" }, "expected a URL on this machine"],
  [{ ready: "https://shop.invalid" }, "expected a URL on this machine"],
  [{ jobs: 2, isolate: false }, "would share a port"],
])("%j is refused", async ([more, message]) => {
  await expect(served("", "llm-401", more)).rejects.toThrow(message);
});
