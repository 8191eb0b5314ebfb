import { once } from "node:events";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { execWith } from "./exec.ts";
import { Sandbox } from "./sandbox.ts";
import { cpuNs, peakRssMb } from "./usage.ts";

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await Sandbox.open();
});
afterAll(() => sandbox.close());

const node = (code) => sandbox.spawn([process.execPath, "-e", code]);

test("an isolated process has no network but loopback", async ({ skip }) => {
  if (!sandbox.isolated) skip("this system allows no network namespace");
  const tree = await node("console.log(Object.keys(os.networkInterfaces()).join())");
  expect(await text(tree.stdout)).toBe("lo\n");
  await tree.end();
});

test("the coordinator reaches a server inside", async () => {
  const port = await sandbox.freePort();
  await expect(sandbox.connect(port)).rejects.toThrow("ECONNREFUSED");
  const tree = await node(
    `net.createServer((s) => s.pipe(s)).listen(${port}, "127.0.0.1", () => console.log("up"))`,
  );
  await once(tree.stdout, "data");
  expect(await text((await sandbox.connect(port)).end("echo"))).toBe("echo");
  await tree.end();
});

test("nothing a server sends is lost while its connection is handed over", async () => {
  const port = await sandbox.freePort();
  const tree = await node(
    `net.createServer((s) => s.write("hello ") && s.pipe(s)).listen(${port}, "127.0.0.1", () => console.log("up"))`,
  );
  await once(tree.stdout, "data");
  const answers = new Set();
  for (let connection = 0; connection < 200; connection++) {
    answers.add(await text((await sandbox.connect(port)).end("echo")));
  }
  await tree.end();
  expect([...answers]).toEqual(["hello echo"]);
});

test.runIf(process.platform === "linux")("on Linux, usage is the process's own", async () => {
  const tree = await node(
    "Buffer.alloc(200e6, 1); console.log(JSON.stringify(process.cpuUsage())); process.stdin.resume()",
  );
  const { user, system } = JSON.parse((await once(tree.stdout, "data"))[0]);
  expect(peakRssMb(tree.pid)).toBeGreaterThan(200);
  expect(peakRssMb(tree.pid)).toBeLessThan(300);
  expect(cpuNs(tree.pid) / ((user + system) * 1e3)).toBeCloseTo(1, 0);
  await tree.end();
  expect(cpuNs(tree.pid)).toBeNull();
});

test("a failed install gives its first error, without the user's secrets", async () => {
  vi.stubEnv("REGISTRY_TOKEN", "tok-51c9e0");
  const script =
    'echo starting; echo "error: $REGISTRY_TOKEN at http://me:pw@localhost/x"; echo error two; exit 1';
  await expect(
    execWith({ tools: {}, binDirs: [] }, ".")("sh", ["-c", script]),
  ).rejects.toMatchObject({
    status: "failed",
    message: "sh exited with status 1: error: $REGISTRY_TOKEN at http://me:[hidden]@localhost/x",
  });
  vi.unstubAllEnvs();
});
