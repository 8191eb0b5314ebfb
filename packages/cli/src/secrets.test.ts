/** Plants secrets wherever a user keeps them, has a program repeat them, and searches all that is kept. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FORMATS } from "@tare/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { callIn } from "./testing/call.ts";
import { workspace } from "./testing/tare.ts";
import { unpacked } from "./testing/unpacked.ts";

// Each has a core that survives any escaping, and none looks like a key.
const secrets = (lead: string, count: number) =>
  fc
    .uniqueArray(fc.stringMatching(new RegExp(`^${lead}[a-y]{3}$`)), {
      minLength: count,
      maxLength: count,
    })
    .chain((cores) =>
      fc.tuple(
        ...cores.map((core) => fc.stringMatching(/^[/+!é*]{1,2}$/).map((end) => core + end)),
      ),
    );
const CORE = /z[qj][a-y]{3}/g;

const APP = `
const said = require("fs").readFileSync("said", "utf8");
const tools = [{ type: "function", function: { name: "pay", parameters: { type: "object" } } }];
const messages = [{ role: "system", content: process.pid + said }, { role: "user", content: said }];
(async () => {
  for (;;) {
    const body = JSON.stringify({ model: "any", messages, tools });
    const reply = await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", body });
    if (!reply.ok) throw new Error("failed with " + said);
    const { message } = (await reply.json()).choices[0];
    if (!message.tool_calls) return console.log(message.content, said);
    messages.push(message, { role: "tool", tool_call_id: message.tool_calls[0].id, content: said });
  }
})().catch((error) => { console.log("Error: " + error.message); process.exitCode = 1; });`;

const spelt = (all: string[]) =>
  all.map((one, index) => (index % 2 ? encodeURIComponent(one) : one)).join(" ");

async function everythingKept(dir: string, printed): Promise<string> {
  const texts = [printed.stdout, printed.stderr];
  for (const file of readdirSync(join(dir, "run"), { recursive: true, withFileTypes: true })) {
    if (file.isFile()) texts.push(readFileSync(join(file.parentPath, file.name), "utf8"));
  }
  for (const format of FORMATS) {
    texts.push((await callIn(dir, ["report", "run", "--format", format], {})).stdout);
  }
  return texts.map(unpacked).join("\n");
}

test("`test` keeps no secret of the app's arguments, variables or .env files", async () => {
  const property = fc.asyncProperty(secrets("zq", 13), async (all) => {
    const [header, json, pass, login, tool, input, parent, query, mode, named, dsn, shop] = all;
    const short = all[12].slice(0, 5);
    const { dir, write } = workspace();
    write(".env", `SERVICE_TOKEN=${parent}\n`);
    write("app/.env", `  \nSEARCH=https://example.com/?apikey=${encodeURIComponent(query)}\n`);
    write("app/.env.staging", `export MAIL_SECRET="${mode}"\n`);
    write("app/conf/live", `PARTNER_KEY=${named}\n`);
    write("app/said", spelt([...all.slice(0, 12), short]));
    write("app/app.cjs", APP);
    const flags = "test --no-isolate --scenario llm-401,tool-runs-once --out run".split(" ");
    const printed = await callIn(
      join(dir, "app"),
      [
        ...[...flags, "--tool", `pay={"token":"${tool}"}`, "--input", `password=${input}`],
        ...["--", "node", "--env-file=conf/live", "app.cjs", "--pass", pass],
        ...["--header", `Authorization: Bearer ${header}`, "--config", `{"apiKey":"${json}"}`],
        ...["-u", `admin:${login}`, "an-ordinary-argument"],
      ],
      { DB_DSN: `app:${dsn}@tcp(db)/shop`, SHOP: `Server=db;Password=${shop}`, DB_PWD: short },
    );
    const kept = await everythingKept(join(dir, "app"), printed);
    expect(kept.includes("$DB_DSN $SHOP $DB_PWD"), printed.stdout + printed.stderr).toBe(true);
    expect(kept.match(CORE)).toBeNull();
    expect(readFileSync(join(dir, "app/run/results.json"), "utf8")).not.toContain("an-ordinary");
  });
  await fc.assert(property, { seed: 1, numRuns: 3, endOnFailure: true });
});

test("`inspect` keeps no secret of a config or of the shell", async () => {
  const property = fc.asyncProperty(secrets("zj", 6), async (all) => {
    const [shop, dsn, token, flag, substituted] = all;
    const short = all[5].slice(0, 5);
    const { dir, write, call } = workspace();
    write("said", spelt([shop, dsn, flag, token, substituted, short]));
    const args = ["-c", "cat said >&2", `Server=db;Password=${shop}`, "--pass", flag];
    const env = { API_TOKEN: token, SETTING: `\${FROM_SHELL}` };
    write("mcp.json", JSON.stringify({ mcpServers: { shop: { command: "sh", args, env } } }));
    const shell = { DB_DSN: dsn, DB_PWD: short, FROM_SHELL: `pwd=${substituted}` };
    const kept = await everythingKept(
      dir,
      await call("inspect --config mcp.json --out run", shell),
    );
    expect(kept.match(CORE)).toBeNull();
    expect(/(\[hidden\] ?){6}/.test(kept)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 3, endOnFailure: true });
});
