import dns from "node:dns/promises";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { CannotIsolate, Network, newScratchDir } from "@tare/coordinator";
import { liveProcesses } from "@tare/coordinator/process-table";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { chooseIsolation, parseAddress } from "./isolation.ts";
import { launch } from "./launch.ts";

afterEach(() => void vi.restoreAllMocks());

const canIsolate = await chooseIsolation({}).then(Boolean, () => false);

async function run(command, choice = {}) {
  const app = { command, named: [], inherited: {}, isolation: await chooseIsolation(choice) };
  const { stdout, stderr } = await launch(app, { deadlineNs: () => Number.POSITIVE_INFINITY });
  return (stdout + stderr).trim();
}

const node = (code, choice) => run([process.execPath, "-e", code], choice);
const get = (url) =>
  `http.get("${url}", (r) => r.pipe(process.stdout)).on("error", (e) => console.log(e.code))`;

async function strayPort() {
  const server = createServer((_, response) => response.end("reached")).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

describe.runIf(canIsolate)("in a network namespace", () => {
  test("another server is out of reach, unless its address is allowed", async () => {
    const [port, other] = [await strayPort(), await strayPort()];
    const app = get(`http://127.0.0.1:${port}`);
    expect(await node(app, { allow: [`127.0.0.1:${other}`] })).toBe("ECONNREFUSED");
    expect(await node(app, { allow: [`localhost:${port}`] })).toBe("reached");
    expect(await node(app, { isolate: false })).toBe("reached");
  });

  test("an allowed host is found by its name", async () => {
    const name = "db.shop.invalid";
    vi.spyOn(dns, "lookup").mockResolvedValue([{ address: "127.0.0.7", family: 4 }]);
    const code = `dns.lookup("${name}", (_, ip) => console.log(ip, process.cwd()))`;
    expect(await node(code, { allow: [`${name}:443`] })).toBe(`127.0.0.7 ${process.cwd()}`);
  });

  test("Docker's socket is closed, since a container would have the whole network", async () => {
    const path = join(await newScratchDir(), "docker.sock");
    const daemon = createServer((_, response) => response.end("reached")).listen(path);
    await once(daemon, "listening");
    onTestFinished(() => void daemon.close());
    const app = get("http://localhost").replace(",", `, { socketPath: "${path}" },`);
    expect(await node(app)).toBe("reached");
    vi.stubEnv("DOCKER_HOST", `unix://${path}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await node(app)).toBe("ECONNREFUSED");
  });

  test("the app is still the user, and reaches its own servers by name", async () => {
    const code = `const server = http.createServer((_, r) => r.end("uid " + process.getuid()));
      server.listen(8080, "localhost", () => ${get("http://localhost:8080")}).unref()`;
    expect(await node(code)).toBe(`uid ${process.getuid()}`);
  });
});

test.runIf(process.platform === "linux").for([[false], [canIsolate]])(
  "on Linux, a daemon with no group, parent or environment ends with the app (isolated: %s)",
  async ([isolate]) => {
    const daemon = "env -i setsid sh -c 'sleep 600 >/dev/null 2>&1 & echo $!'";
    const pid = Number(await run(["sh", "-c", daemon], { isolate }));
    expect(pid).toBeGreaterThan(0);
    expect(liveProcesses().filter((one) => one.pid === pid)).toEqual([]);
  },
);

test("a system that cannot isolate needs --no-isolate, or a yes", async () => {
  vi.spyOn(Network, "isolated").mockRejectedValue(new CannotIsolate("it is old"));
  const [yes, no] = [async () => true, async () => false];
  await expect(chooseIsolation({ confirm: no })).rejects.toThrow(/it is old.*--no-isolate/s);
  await expect(chooseIsolation({ isolate: true, confirm: yes })).rejects.toThrow("was not run");
  expect(await chooseIsolation({ confirm: yes })).toBeUndefined();
});

test.for(["5432", "localhost", "db:0", "db:70000", "::1:80", "postgres://me:sesame@db:5432"])(
  "--allow %s is refused",
  (text) => expect(() => parseAddress(text)).toThrow(/^(?!.*sesame).*expected HOST:PORT/),
);
