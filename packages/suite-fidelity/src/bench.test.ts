import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { FidelityRow } from "@tare/protocol";
import { expect, onTestFinished, test } from "vitest";

const TARE = join(import.meta.dirname, "../../../scripts/tare.mjs");

const EXPECTED = {
  "schema-enum": ["broke", /within \d+(\.\d+)? s/],
  "schema-one-of": ["lost", /allows a branch without its field/],
  "schema-root-map": ["changed", /forbids/],
  "args-types": ["changed", /`copies` was `3`, and reached the server as `"3"`/],
  "tool-odd-name": ["refused", /does not match pattern/],
  "args-null": ["broke", /exited with status 3/],
  "args-strings": ["changed", /reached the server as `true`/],
  // It spoils the process for the probe after it, which is not to blame.
  "args-date": ["intact", /./],
  "args-map": ["intact", /./],
  "args-odd-names": ["broke", /set-up fails: NameError/],
  "args-unicode": ["broke", /<b>no<\/b>/],
  "result-two-texts": ["lost", /second text/],
} as const;

test("in a user's own runner, a hang, a death, a throw and a refusal each cost one cell", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "tare-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "own"));
  const run = [process.execPath, join(import.meta.dirname, "testing/runner.mjs")];
  const supports = { options: { keepArguments: "coerce: false" } };
  const manifest = { kind: "agent", language: "test", name: "own", run, supports };
  writeFileSync(join(cwd, "own/runner.json"), JSON.stringify(manifest));
  const probes = [...Object.keys(EXPECTED), "server-environment", "token-bill", "usage-total"];
  const words = `bench --runners-dir own --probe ${probes} --patience 10s --out run`.split(" ");
  const { stdout } = await promisify(execFile)(process.execPath, [TARE, ...words], { cwd });

  const rows: FidelityRow[] = JSON.parse(
    readFileSync(join(cwd, "run/results.json"), "utf8"),
  ).fidelity;
  const rowOf = (key: string) => rows.find(({ id }) => id === `test/own:mcp:chat:${key}`);
  for (const [probe, [verdict, detail]] of Object.entries(EXPECTED)) {
    expect(rowOf(probe)).toMatchObject({ verdict, detail: expect.stringMatching(detail) });
  }
  expect(rowOf("args-strings:tuned")).toMatchObject({ verdict: "intact", fix: ["coerce: false"] });
  expect(existsSync(join(cwd, "run", rowOf("args-strings")?.evidence ?? "none"))).toBe(true);
  expect(rowOf("server-environment")?.fact).toBe(false);
  expect(rowOf("usage-total")?.status).toBe("pending");
  const bill = rowOf("token-bill")?.bill;
  expect(bill?.tokens.tools).toBeGreaterThan(1000);
  expect(bill?.baseline).toEqual(bill?.tokens);
  expect(stdout).toContain("changed*");
  expect(stdout).not.toContain("\u001b[31mway");
});
