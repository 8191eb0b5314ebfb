/** What an app's environment gains and loses, so that it reaches the mock and no provider. */
import { join } from "node:path";
import { DUMMY_API_KEY, keepSecret, keepSecrets, secretsInArguments } from "@tare/coordinator";
import { readDotEnvFiles, type Variables } from "./dot-env.ts";

const PROVIDERS = [
  "(AZURE_?)?OPEN_?AI|ANTHROPIC|CLAUDE|GEMINI|GOOGLE_?(AI|GEMINI|GENAI|GENERATIVE_?AI|VERTEX)",
  "AZURE_(AI|API|INFERENCE)|AI_GATEWAY|BEDROCK|CEREBRAS|COHERE|CO(?=_API)|DASHSCOPE|DEEPINFRA",
  "DEEPSEEK|FIREWORKS(_AI)?|GROQ|HF|HUGGING_?FACE(_?HUB)?|LITELLM|LLM|MINIMAX|MISTRAL(_?AI)?",
  "MOONSHOT|NEBIUS|NVIDIA|OPENROUTER|PERPLEXITY(AI)?|PORTKEY|PPLX|REPLICATE|SAMBANOVA",
  "TOGETHER(_?AI)?|VERTEX(_?AI)?|VOYAGE|XAI|ZAI|ZHIPU(AI)?",
].join("|");
const TRACERS = "LANGSMITH|LANGCHAIN|LANGFUSE|LOGFIRE";
const OF_SERVICE = new RegExp(`(^|_)(${PROVIDERS}|${TRACERS})(_|$)`);
const KEY = /(^|_)(API)?(KEYS?|TOKEN)(_|$)/;
/** `LLM_CACHE_KEY` and `OPENAI_TOKEN_LIMIT` open no provider's door. */
const OTHER_KEY =
  /_(CACHE|DB|DATABASE|REDIS|MEMORY|WEBHOOK|SIGNING|ENCRYPTION|STOP|EOS)_|_(LIMIT|BUDGET|COUNT|ENCODING|FILE|PATH|NAME|HEADER|PREFIX|TTL|URL)$/;
/** A provider's key under any name. */
const PROVIDER_KEY = /^(sk-(ant|proj|svcacct|or)-|gsk_|xai-)[\w-]{16,}$/;
const ADDRESS = new RegExp(
  `(^|_)(${PROVIDERS})(_(API|BASE|CHAT|COMPATIBLE|EMBEDDINGS?|FALLBACK|GATEWAY|INFERENCE|MODEL|PROVIDER|PROXY|SERVER|SERVICE))*_(BASE|(BASE)?UR[LI]|ENDPOINT)$`,
);
/** `${HOST}/v1` becomes an address once a loader has expanded it. */
const WEB_ADDRESS = /^(https?:\/\/|\$)/i;
const ROUTE = /\/(chat\/completions|responses|messages|embeddings)\/?$/;

// What follows is set even where the user has none: a `.env` loader fills in only what is missing.
const KEYS = [
  "OPENAI_API_KEY",
  "ANTHROPIC_API_KEY",
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GOOGLE_GENERATIVE_AI_API_KEY",
  // These win over a Vercel login and over AWS credentials, which the app may need for other things.
  "AI_GATEWAY_API_KEY",
  "AWS_BEARER_TOKEN_BEDROCK",
];
const ADDRESSES = [
  "OPENAI_BASE_URL",
  "OPENAI_API_BASE",
  "ANTHROPIC_BASE_URL",
  "ANTHROPIC_API_BASE",
  "GOOGLE_GEMINI_BASE_URL",
  // These clients sign in with a cloud's credentials, which are in no variable.
  "GOOGLE_VERTEX_BASE_URL",
  "ANTHROPIC_BEDROCK_BASE_URL",
  "ANTHROPIC_VERTEX_BASE_URL",
  "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
  "AWS_ENDPOINT_URL_BEDROCK_AGENT_RUNTIME",
];
const SWITCHES = {
  GOOGLE_GENAI_USE_VERTEXAI: "0",
  GOOGLE_GENAI_USE_ENTERPRISE: "0",
  // OpenAI's Agents SDK sends each prompt to OpenAI as a trace, whatever the base URL.
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  LANGSMITH_TRACING: "false",
  LANGSMITH_TRACING_V2: "false",
  LANGCHAIN_TRACING: "false",
  LANGCHAIN_TRACING_V2: "false",
  LANGFUSE_TRACING_ENABLED: "false",
  LOGFIRE_SEND_TO_LOGFIRE: "false",
  CREWAI_TRACING_ENABLED: "false",
  OTEL_SDK_DISABLED: "true",
  OTEL_TRACES_EXPORTER: "none",
  OTEL_LOGS_EXPORTER: "none",
  OTEL_METRICS_EXPORTER: "none",
};
/** An exporter that is built in code heeds no switch. Nothing listens on the discard port. */
const NO_COLLECTOR = "http://127.0.0.1:9";

function addressFor(name: string, root: string, value = ""): string {
  const route = ROUTE.exec(value)?.[1];
  if (route) return `${root}/v1/${route}`;
  return /ANTHROPIC|CLAUDE|GEMINI|GOOGLE|AWS|AZURE.*ENDPOINT/.test(name) ? root : `${root}/v1`;
}

/** What takes the place of one of the user's variables, if anything does. */
function replacementOf(spelling: string, value: string, root: string): string | undefined {
  // .NET spells `OpenAI__ApiKey`, and pydantic `openai_api_key`.
  const name = spelling.toUpperCase().replace(/[_:.-]+/g, "_");
  const isKey = OF_SERVICE.test(name) && KEY.test(name) && !OTHER_KEY.test(name);
  if ((isKey && !/^\d{1,9}$/.test(value)) || PROVIDER_KEY.test(value)) return DUMMY_API_KEY;
  if (ADDRESS.test(name) && WEB_ADDRESS.test(value)) return addressFor(name, root, value);
  if (/^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)$/.test(name)) return "0";
  if (/^OTEL_EXPORTER_\w*ENDPOINT$/.test(name)) return NO_COLLECTOR;
  return /^OTEL_EXPORTER_\w*HEADERS$/.test(name) ? "" : undefined;
}

/** The variables to lay over `inherited`. `scratchDir` is a folder that the app may write to. */
export function redirections(
  root: string,
  inherited: Variables,
  scratchDir: string,
): Record<string, string> {
  const replaced = Object.entries(inherited).flatMap(([name, value]) => {
    const replacement = value ? replacementOf(name, value, root) : undefined;
    return replacement === undefined ? [] : [[name, replacement]];
  });
  const direct = inherited.no_proxy ?? inherited.NO_PROXY;
  const unproxied = direct === "*" ? direct : [direct, "127.0.0.1"].filter(Boolean).join();
  return Object.fromEntries([
    ...replaced,
    ...KEYS.map((name) => [name, DUMMY_API_KEY]),
    ...ADDRESSES.map((name) => [name, addressFor(name, root)]),
    ...Object.entries(SWITCHES),
    ...["no_proxy", "NO_PROXY"].map((name) => [name, unproxied]),
    // The Claude Agent SDK lays the `env` of the user's settings file over its own.
    ["CLAUDE_CONFIG_DIR", join(scratchDir, "claude")],
  ]);
}

/** An empty value hides no other: a loader may well fill it in. */
function merged(sources: Variables[]): Variables {
  return Object.fromEntries(sources.flatMap(Object.entries).filter(([, value]) => value));
}

/** The variables that an app in this folder would have, with those of its `.env` files. */
export function inheritedVariables(): Variables {
  return merged([...readDotEnvFiles(), process.env]);
}

/** The same for an app that `commands` start. From now on, the secrets of both are hidden. */
export function learnApp(commands: string[][]): Variables {
  const files = readDotEnvFiles(commands);
  for (const variables of files) keepSecret(variables, "file");
  keepSecret(process.env);
  keepSecrets(commands.flatMap(secretsInArguments));
  return merged([...files, process.env]);
}
