// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config files spell variables this way
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { InputError } from "@tare/protocol";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { readConfig } from "./config-target.ts";

const dir = mkdtempSync(join(tmpdir(), "config-"));
afterAll(() => rmSync(dir, { recursive: true }));

const ENVIRONMENT = { KEY: "k", EMPTY: "" };
const ADDRESS = "http://127.0.0.1:1/mcp";

function readAll(content, { name = "mcp.json", environment = ENVIRONMENT, ...choice } = {}) {
  const file = join(dir, name);
  mkdirSync(dirname(file), { recursive: true });
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(file, isRaw ? content : JSON.stringify(content));
  return readConfig({ file, ...choice }, environment);
}

function read(content, choice) {
  const { targets } = readAll(content, choice);
  expect(targets).toHaveLength(1);
  return targets[0];
}

const local = { command: "run", args: ["é"], env: { A: "${KEY}" } };
const opencode = { type: "local", command: ["run", "é"], environment: { A: "{env:KEY}" } };

test.each([
  ["Claude Desktop", { mcpServers: { s: local, off: { ...local, disabled: true } } }],
  ["Claude Code", { projects: { [dir]: { mcpServers: { s: local } }, "/other": {} } }],
  ["Cursor", { mcpServers: { s: { command: "run é", env: { A: "${env:KEY}" } } } }],
  ["Gemini CLI", { mcp: { allowed: [] }, mcpServers: { s: { ...local, env: { A: "$KEY" } } } }],
  ["VS Code", `// mine\n{ "servers": { "s": ${JSON.stringify(local)}, /* , */ }, }`],
  ["opencode", { mcp: { s: opencode, off: { ...opencode, enabled: false } } }],
  ["opencode, nested", { mcp: { servers: { s: opencode } } }],
  ["Codex", '[mcp_servers.s]\ncommand = "run"\nargs = ["é"]\n[mcp_servers.s.env]\nA = "k"'],
])("a command in the dialect of %s, in any encoding", (_, config) => {
  const text = typeof config === "string" ? config : JSON.stringify(config);
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const content of [text, `\ufeff${text}`, utf16, Buffer.from(utf16).swap16()]) {
    expect(read(content)).toMatchObject({
      name: "s",
      command: ["run", "é"],
      env: { A: "k" },
      cwd: dir,
    });
  }
});

const headers = { Authorization: "Bearer ${KEY}" };
const codex = `[mcp_servers.s]\nurl = "${ADDRESS}"\n`;

test.each([
  [{ mcpServers: { s: { type: "http", url: `\${BASE:-${ADDRESS}}`, headers } } }],
  [{ mcpServers: { s: { serverUrl: ADDRESS, headers } } }],
  [{ mcpServers: { s: { httpUrl: ADDRESS, headers } } }],
  [
    {
      mcp: { s: { type: "remote", url: ADDRESS, headers: { Authorization: "Bearer {env:KEY}" } } },
    },
  ],
  [`${codex}bearer_token_env_var = "KEY"`],
  [`${codex}http_headers = { Authorization = "Bearer k" }`],
])("an address: %j", (config) => {
  const target = read(config);
  expect([target.url.href, target.headers]).toEqual([ADDRESS, { Authorization: "Bearer k" }]);
});

test("Codex takes headers and variables from the environment, and expands nothing", () => {
  expect(read(`${codex}env_http_headers = { X = "KEY" }`).headers).toEqual({ X: "k" });
  const own = '[mcp_servers.s]\ncommand = "run"\nargs = ["${A}"]\nenv_vars = ["KEY", "GONE"]';
  expect(read(own)).toMatchObject({
    command: ["run", "${A}"],
    env: { KEY: "k" },
    warnings: [expect.stringMatching(/not set: GONE$/)],
  });
});

test("VS Code's workspace, inputs and envFile", () => {
  writeFileSync(join(dir, ".env"), '\ufeffA="from file"\r\nB=file\r\n');
  const s = {
    command: "${workspaceFolder}/run",
    args: ["${input:key}", "${input:mode}", "${EMPTY:-fallback}", 8],
    envFile: "${workspaceFolder}/.env",
    env: { B: "own" },
  };
  const config = { inputs: [{ id: "mode", default: "fast" }], servers: { s } };
  expect(read(config, { name: ".vscode/mcp.json", inputs: { key: "typed" } })).toMatchObject({
    command: [join(dir, "run"), "typed", "fast", "fallback", "8"],
    env: { A: "from file", B: "own" },
  });
});

test("a header on the command line replaces the file's, and its variable", () => {
  const config = { mcpServers: { s: { url: ADDRESS, headers } } };
  const own = { authorization: "mine" };
  expect(read(config, { headers: own, environment: {} }).headers).toEqual(own);
});

const one = (s) => ({ mcpServers: { s } });
const twoProjects = { projects: { "/a": one(local), "/b": one({ command: "b" }) } };

test.each([
  [one({ ...local, disabled: true }), {}, /no server is switched on.*: s \(disabled\)$/],
  [{ mcpServers: { a: local, b: local } }, { headers }, /--header would go to several/],
  [one({ command: "run", env: { A: "${A}" }, args: ["${A}"] }), {}, /set the variables A$/],
  [one({ command: "run", excludeTools: "a" }), {}, /"excludeTools" must be a list of names/],
  [twoProjects, {}, /--server: \/a:s, \/b:s$/],
  [one(local), { servers: ["t"] }, /no server "t"; choose one with --server: s$/],
  [twoProjects, { servers: ["s"] }, /--server: \/a:s, \/b:s$/],
  [one({ command: "${A}", args: ["${env:B}", "${input:c}"] }), {}, /B, A; pass --input c=VALUE$/],
  [`${codex}bearer_token_env_var = "GONE"`, {}, /set the variables GONE$/],
  [one({ command: "run", args: "a b" }), {}, /"args" must be a list/],
  [one({ command: "run", cwd: "gone" }), {}, /"cwd" is no folder/],
  [one({}), {}, /neither a "command" nor a "url"/],
  [[], {}, /no server under/],
  ['[mcp_servers.s]\nkey = "SECRET', {}, /^(?!.*SECRET).*:2: not valid TOML/s],
])("a message names what is wrong: %#", (config, choice, message) => {
  expect(() => read(config, choice)).toThrow(message);
});

test("only the chosen server's variables matter, and a project can be named", () => {
  const config = { mcpServers: { a: { command: "${GONE}" }, b: local } };
  expect(read(config, { servers: ["b"] }).name).toBe("b");
  expect(read(twoProjects, { servers: ["/b:s"] }).command).toEqual(["b"]);
});

test("every server that is on is chosen, and a bad entry does not hide the rest", () => {
  const mcpServers = { a: local, bad: { command: "${GONE}" }, off: local, no: local, b: local };
  const projects = {
    [process.cwd()]: { mcpServers: { a: { command: "own" } }, disabledMcpServers: ["off"] },
    "/far": { mcpServers: { far: local } },
  };
  const config = { mcpServers, projects, mcp: { excluded: ["no"] } };
  expect(readAll(config)).toMatchObject({
    targets: [
      { name: "bad", problem: "values are missing; set the variables GONE" },
      { name: "b" },
      { name: "a", command: ["own"] },
    ],
    leftOut: ["off", "no", "far"],
  });
  const named = readAll(config, { servers: ["b", "off", "b"] });
  expect(named).toMatchObject({ targets: [{ name: "b" }, { name: "off" }], leftOut: [] });
  expect(read({ mcpServers, mcp: { allowed: ["b"] } }).name).toBe("b");
});

test("an argument's variable that only the entry sets is left for the program", () => {
  const config = one({ command: "bridge", args: ["X-Key:${OWN}"], env: { OWN: "mine" } });
  expect(read(config).command).toEqual(["bridge", "X-Key:${OWN}"]);
  expect(read(config, { environment: { OWN: "outer" } }).command).toEqual([
    "bridge",
    "X-Key:outer",
  ]);
});

test("Codex leaves out a header whose variable is unset or blank", () => {
  const target = read(`${codex}env_http_headers = { A = "GONE", B = "EMPTY", C = "KEY" }`);
  expect(target.headers).toEqual({ C: "k" });
  expect(target.warnings).toEqual([expect.stringMatching(/left out: A \(GONE\), B \(EMPTY\)$/)]);
});

test.each([
  [".gemini/settings.json", undefined, ["k/$GONE", ""], "<k><>"],
  ["any.json", "gemini", ["k/$GONE", ""], "<k><>"],
  [".mcp.json", undefined, ["$KEY/$GONE", ""], "<$KEY><$GONE>"],
  ["any.json", undefined, ["$KEY/$GONE", "d"], "<k><$GONE>"],
])("a bare variable inside a string of %s, client %s", (name, client, args, A) => {
  const s = { command: "run", args: ["$KEY/$GONE", "${EMPTY:-d}"], env: { A: "<$KEY><$GONE>" } };
  expect(read(one(s), { name, client })).toMatchObject({ command: ["run", ...args], env: { A } });
});

test("opencode reads a file beside its config, and leaves ${NAME} alone", () => {
  const s = { type: "local", command: ["run", "{file:key.txt}", "${KEY}"] };
  mkdirSync(join(dir, ".opencode"));
  writeFileSync(join(dir, ".opencode/key.txt"), "beside\n");
  const { command } = read({ mcp: { s } }, { name: ".opencode/opencode.json" });
  expect(command).toEqual(["run", "beside", "${KEY}"]);
});

const toml = '[mcp_servers.s]\ncommand = "run"\n';

test.each([
  [`${toml}enabled_tools = ["a", "b"]\ndisabled_tools = ["b"]`, "codex", "a"],
  [`${toml}enabled_tools = []`, "codex", ""],
  [one({ ...local, includeTools: ["a(x)", "b"], excludeTools: ["b"] }), "gemini", "a"],
  [one({ ...local, disabledTools: ["a"] }), undefined, "b c.d"],
  [{ mcp: { s: opencode }, tools: { "s_*": false, "s_c_?": true, t_a: true } }, "opencode", "c.d"],
  [{ mcp: { servers: { s: local } } }, "vscode", "a b c.d"],
])("the tools that a client shows: %j", (config, client, shown) => {
  const target = read(config);
  expect([target.client, ["a", "b", "c.d"].filter(target.filter.shows).join(" ")]).toEqual([
    client,
    shown,
  ]);
});

test("a value is filled in as it is, and never expanded again", () => {
  const value = fc.oneof(fc.string(), fc.constantFrom("${KEY}", "$&", "{env:KEY}"));
  fc.assert(
    fc.property(value, (VALUE) => {
      const config = one({ command: "run", args: ["<${VALUE}>"] });
      expect(read(config, { environment: { VALUE } }).command).toEqual(["run", `<${VALUE}>`]);
    }),
    { seed: 5, numRuns: 60 },
  );
});

test("any JSON in a server's fields gives a target or an input error", () => {
  const field = fc.constantFrom(
    "command",
    "args",
    "env",
    "url",
    "headers",
    "cwd",
    "type",
    "includeTools",
  );
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(ADDRESS, { toString: 1 }));
  fc.assert(
    fc.property(fc.dictionary(field, value), (s) => {
      try {
        expect(read(one(s)).name).toBe("s");
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 6, numRuns: 150 },
  );
});

test("a bare map is a list of servers, and a file of other settings is not", () => {
  const bare = { $schema: "x", s: local, far: { type: "http", url: ADDRESS } };
  expect(readAll(bare).targets.map(({ name }) => name)).toEqual(["s", "far"]);
  for (const other of [
    { statusLine: { type: "command", command: "run" } },
    { theme: "dark", build: { command: "run" } },
  ]) {
    expect(() => readAll(other)).toThrow(/no server under/);
  }
});

test("a Claude Code plugin, by either of its files", () => {
  const args = [
    "${CLAUDE_PLUGIN_ROOT}/s.js",
    "${CLAUDE_PROJECT_DIR}",
    "${user_config.zone}",
    "${user_config.key}",
  ];
  const userConfig = { zone: { default: "eu" }, key: { required: true } };
  const manifest = { name: "plug", userConfig, mcpServers: "./more.json" };
  const [name, root, inputs] = ["plug/.claude-plugin/plugin.json", join(dir, "plug"), { key: "K" }];
  readAll({ t: { command: "run" } }, { name: "plug/more.json" });
  expect(read(manifest, { name }).name).toBe("t");
  const servers = { s: { command: "run", args } };
  expect(() => read(servers, { name: "plug/.mcp.json" })).toThrow("--input key=VALUE");
  const started = {
    command: ["run", `${root}/s.js`, process.cwd(), "eu", "K"],
    env: { CLAUDE_PLUGIN_ROOT: root },
  };
  expect(read(servers, { name: "plug/.mcp.json", inputs })).toMatchObject(started);
  expect(readAll(manifest, { name, inputs }).targets).toMatchObject([started, { name: "t" }]);
});

test("a Gemini CLI extension, with its settings", () => {
  mkdirSync(join(dir, "ext"));
  writeFileSync(join(dir, "ext/.env"), "  # mine\nZONE=eu\nOTHER=x");
  const s = {
    command: "run",
    args: ["${extensionPath}${/}s.js", "${workspacePath}", "$ZONE"],
    cwd: "${extensionPath}",
  };
  const extension = { settings: [{ envVar: "ZONE" }], excludeTools: ["shred"], mcpServers: { s } };
  const { command, cwd, env, filter } = read(extension, { name: "ext/gemini-extension.json" });
  expect([command, cwd, env]).toEqual([
    ["run", join(dir, "ext/s.js"), process.cwd(), "eu"],
    join(dir, "ext"),
    { ZONE: "eu" },
  ]);
  expect(["shred", "find"].map(filter.shows)).toEqual([false, true]);
});

test.each([
  [
    { url: ADDRESS, headersHelper: "x", env: { A: "1" }, oauth: { clientId: "c", tokenUrl: "x" } },
    /: headersHelper, env, oauth.tokenUrl\.$/,
  ],
  [
    { command: "run", startup_timeout_sec: 60, description: "x", headers: {} },
    /: startup_timeout_sec\. .*--timeout/,
  ],
  [{ url: ADDRESS, type: "sse" }, /"type", and connects over streamable HTTP/],
  [{ command: "run", args: ["${command:pick}"] }, /command:pick/],
])("a field that is not obeyed is named: %#", (s, warning) => {
  expect(read({ mcpServers: { s } }).warnings).toEqual([expect.stringMatching(warning)]);
});

test("a registered OAuth client is read, and its secret is needed only to sign in", () => {
  const oauth = { clientId: "c", clientSecret: "${UNSET}", callbackPort: 8080, scopes: ["a", "b"] };
  const config = { mcpServers: { s: { url: ADDRESS, oauth } } };
  expect(read(config).oauth).toMatchObject({
    clientId: "c",
    scope: "a b",
    redirectUrl: "http://localhost:8080/callback",
  });
  expect(() => read(config, { login: true })).toThrow(/UNSET/);
});
