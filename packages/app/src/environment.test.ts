import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readDotEnvFiles } from "./dot-env.ts";
import { redirections } from "./environment.ts";

const ROOT = "http://127.0.0.1:1";
const seenAs = (name, value) => redirections(ROOT, { [name]: value }, "/scratch")[name] ?? value;

test.for([
  ["DATABASE_URL", "https://a.invalid"],
  ["STRIPE_KEY", "b"],
  ["AWS_SECRET_ACCESS_KEY", "c"],
  ["OPENAI_TOKEN_LIMIT", "4000"],
  ["OPENAI_TOKEN_ENCODING", "o200k_base"],
  ["LLM_CACHE_KEY", "v2"],
  ["LLM_CACHE_URL", "redis://c"],
  ["LLM_KNOWLEDGE_BASE", "kb/faq"],
  ["LLM_KNOWLEDGE_BASE", "https://kb.invalid"],
  ["LLM_DB_URL", "file:local.db"],
  ["LLM_URL", "models/small.gguf"],
  ["GROQ_API_KEY", ""],
])("%s=%s stays as it is", ([name, value]) => {
  expect(seenAs(name, value)).toBe(value);
});

test.for([
  ...["ANTHROPIC_AUTH_TOKEN", "GROQ_API_KEY", "OPENAI_API_KEY_2", "OpenAI__ApiKey"],
  ...["AzureOpenAI__Key", "openai_api_key", "CO_API_KEY", "HF_TOKEN", "DASHSCOPE_API_KEY"],
  ...["LANGSMITH_API_KEY", "LANGFUSE_SECRET_KEY", "LOGFIRE_TOKEN"],
])("%s becomes a dummy", (name) => {
  expect(seenAs(name, "real")).toBe("mock");
});

test.for([
  ["MY_LLM_URL", "https://f.invalid", `${ROOT}/v1`],
  ["LLM_URL", "https://f.invalid/v1/chat/completions", `${ROOT}/v1/chat/completions`],
  ["OpenAI__Endpoint", "https://f.invalid", `${ROOT}/v1`],
  ["AZURE_OPENAI_ENDPOINT", "https://f.invalid", ROOT],
  ["BACKUP", `sk-ant-${"x".repeat(20)}`, "mock"],
  ["NO_PROXY", "intranet", "intranet,127.0.0.1"],
  ["OTEL_EXPORTER_OTLP_ENDPOINT", "https://f.invalid", "http://127.0.0.1:9"],
])("%s=%s becomes %s", ([name, value, seen]) => {
  expect(seenAs(name, value)).toBe(seen);
});

test("routes that need no variable of the user's are closed too, and tracing is off", () => {
  expect(redirections(ROOT, {}, "/scratch")).toMatchObject({
    OPENAI_BASE_URL: `${ROOT}/v1`,
    ANTHROPIC_BASE_URL: ROOT,
    GOOGLE_GEMINI_BASE_URL: ROOT,
    GOOGLE_GENAI_USE_VERTEXAI: "0",
    AI_GATEWAY_API_KEY: "mock",
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: ROOT,
    CLAUDE_CONFIG_DIR: "/scratch/claude",
    LANGSMITH_TRACING_V2: "false",
    LANGCHAIN_TRACING_V2: "false",
    OTEL_SDK_DISABLED: "true",
  });
});

function namesRead(files, command = []) {
  const dir = mkdtempSync(join(tmpdir(), "dot-env-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const [name, text] of Object.entries({ "repo/.git": "", "repo/app/main": "", ...files })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return readDotEnvFiles([command], join(dir, "repo/app")).flatMap(Object.keys);
}

test.for([
  ["a line of spaces", "   \nKEY=real"],
  ["an indented comment", "  # mine\nKEY=real"],
  ["export and CRLF", "# a\r\nexport KEY = 'real'\r\n"],
  ["a comment in Latin-1", Buffer.from("# clé\nKEY=real", "latin1")],
  ["UTF-16", Buffer.from("\ufeffKEY=real", "utf16le")],
])("a key is found in a .env file with %s", ([, text]) => {
  expect(namesRead({ "repo/app/.env": text })).toEqual(["KEY"]);
});

test("the files of every mode and of the project's parent folders are read, but no template", () => {
  const files = {
    ".env": "OUTSIDE=1",
    "repo/.env": "PARENT=1",
    "repo/app/.env.example": "TEMPLATE=1",
    "repo/app/.env.staging.local": "MODE=1",
  };
  expect(namesRead(files)).toEqual(["PARENT", "MODE"]);
});

test.for([
  [["node", "--env-file=my conf/live", "main"]],
  [["uv", "run", "--env-file", "my conf/live", "main"]],
  [["sh", "-c", "node --env-file='my conf/live' main"]],
  [["npm", "start"]],
  [["adk", "run", "agent"]],
  [["python", "agent/main.py"]],
])("%j names a file", ([command]) => {
  const scripts = { start: 'node --env-file "my conf/live" main' };
  const files = {
    "repo/app/my conf/live": "KEY=1",
    "repo/app/agent/.env": "KEY=1",
    "repo/app/agent/main.py": "",
    "repo/app/package.json": JSON.stringify({ scripts }),
  };
  expect(namesRead(files)).toEqual([]);
  expect(namesRead(files, command)).toEqual(["KEY"]);
});
