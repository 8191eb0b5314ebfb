import { PassThrough } from "node:stream";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Installer } from "./install.ts";
import { OutputLog } from "./output-log.ts";
import { RunnerProcess } from "./runner-process.ts";
import { Sandbox } from "./sandbox.ts";
import { keepSecret, redactorOf, secretsInArguments, secretsInVariables } from "./secrets.ts";

const secretsOf = (name, value) => secretsInVariables({ [name]: value }).map((one) => one.value);

test.each([
  ["DO_NOT_TRACK", "1"],
  ["USE_AUTH", "false"],
  ["AUTH", "disabled"],
  ["OPENAI_API_KEY", "mock"],
  ["MAX_TOKENS", "100000"],
  ["NODE_ENV", "production"],
  ["PWD", process.cwd()],
  ["SERVICE", "https://example.com/api?format=json"],
])("%s=%s is no secret", (name, value) => {
  expect(secretsOf(name, value)).toEqual([]);
});

test.each([
  ["DB_PASSWORD", "correct horse", "correct horse"],
  ["LICENCE", "zq81-77fa-90bc", "zq81-77fa-90bc"],
  ["HEADER", "Bearer zq8177fa90bc", "zq8177fa90bc"],
  ["DATABASE", "postgres://me:sesame@db/app", "sesame"],
  ["DB_PWD", "x9z", "x9z"],
  ["DB_DSN", "app:sesame@tcp(db:3306)/shop", "sesame"],
  ["SHOP", "Server=db;User Id=me;Password=open sesame;Encrypt=true", "open sesame"],
  ["SEARCH", "https://example.com/find?q=1&apikey=ses%2Fame", "ses/ame"],
  ["SETTINGS", '{"db":{"secretValue":"ses\\"ame"}}', 'ses"ame'],
])("%s=%s holds a secret", (name, value, secret) => {
  expect(secretsOf(name, value)).toContain(secret);
});

test.each([
  [["--header", "Authorization: Bearer sesame"]],
  [["-H", "X-Api-Key:sesame"]],
  [["--config", '{"retries":2,"apiKey":"sesame"}']],
  [['refund={"auth":{"token":"sesame"}}']],
  [["--pass", "sesame"]],
  [["--db-password=sesame"]],
  [["-u", "admin:sesame"]],
  [["env", "API_TOKEN=sesame"]],
  [["sh", "-c", "run --user 'admin:sesame' now"]],
])("the arguments %j hold a secret", (words) => {
  expect(redactorOf(secretsInArguments(words))("It is sesame.")).toBe("It is [hidden].");
});

test("a prompt, a path and a package hold no secret", () => {
  const words = ["npx", "npm:shop@latest", "/srv/app2024/main.js", "reset my password please"];
  expect(secretsInArguments(words)).toEqual([]);
});

test("a secret is hidden however a program escapes it", () => {
  const secrets = fc.string({ unit: "grapheme", minLength: 6, maxLength: 300, size: "max" });
  const property = fc.property(secrets, (secret) => {
    const hide = redactorOf([{ value: secret }]);
    const spellings = [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      encodeURI(secret).replace(/%../g, (byte) => byte.toLowerCase()),
      new URLSearchParams({ "": secret }).toString().slice(1),
    ];
    for (const one of spellings) {
      expect(hide(one)).toMatch(/^(\[hidden\])+$/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});

test("a short password is hidden only as a word of its own", () => {
  const hide = redactorOf(secretsInVariables({ DB_PWD: "cat" }));
  expect(hide("a catalogue for me:cat")).toBe("a catalogue for me:$DB_PWD");
});

test.each([
  ["Server=db;Password=sesame;Port=1", "Server=db;Password=[hidden];Port=1"],
  ["GET /find?apikey=sesame&q=1", "GET /find?apikey=[hidden]&q=1"],
  ["{ apiKey: 'sesame' }", "{ apiKey: '[hidden]' }"],
  ["https://abcdefghij0123456789@example.com/a", "https://[hidden]@example.com/a"],
  ["Unexpected token: < at https://api.example.com:443/", undefined],
])("what looks like a secret is hidden, whoever gave it: %s", (text, shown = text) => {
  expect(redactorOf([])(text)).toBe(shown);
});

test("no part of a secret is kept, wherever a long log is cut", () => {
  const secret = "QWERTYUIOP";
  keepSecret({ TOKEN: secret });
  const printed = Buffer.from(`${secret} `.repeat(20_000));
  const property = fc.property(fc.integer({ min: 1_000, max: 70_000 }), (size) => {
    const stream = new PassThrough();
    const log = new OutputLog([stream]);
    for (let at = 0; at < printed.length; at += size)
      stream.emit("data", printed.subarray(at, at + size));
    expect(log.text()).not.toMatch(/[QWRYUIP]/);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await Sandbox.open();
});
afterAll(() => sandbox.close());

test("a runner's events, log and stray output hold a secret's name, and a switch's value", async () => {
  const script = `
    const said = process.env.VENDOR_TOKEN + " " + process.env.TRACING;
    console.error(said);
    console.log(JSON.stringify({ type: "hello", protocol: 1, runtime: said, versions: {} }).replace("é", "\\\\u00e9"));
    process.stdin.once("data", () => console.log("x".repeat(112) + said));`;
  const env = { VENDOR_TOKEN: 'sésame"open', TRACING: "false" };
  const manifest = { language: "test", apis: ["chat"], run: [process.execPath, "-e", script], env };
  const ready = await new Installer().prepare({ runner: { dir: ".", manifest } });
  const runner = await RunnerProcess.start(sandbox, ready, 60_000);
  expect((await runner.hello).event.runtime).toBe("$VENDOR_TOKEN false");
  await expect(runner.close(60_000)).rejects.toThrow("x$VENDOR_...");
  await expect.poll(() => runner.log.text()).toBe("$VENDOR_TOKEN false\n");
  await runner.end();
});
