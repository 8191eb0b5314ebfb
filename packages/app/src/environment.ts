/** What an app's environment gains and loses, so that it reaches the mock and no provider. */
import { statSync } from "node:fs";
import { parseEnv } from "node:util";
import { DUMMY_API_KEY, keepSecret, keepSecrets, secretsInArguments } from "@tare/coordinator";
import { readText } from "@tare/protocol";

type Variables = Record<string, string | undefined>;

const PROVIDERS =
  "OPENAI|ANTHROPIC|CLAUDE|GEMINI|GOOGLE_(GEMINI|GENAI|GENERATIVE_AI|VERTEX)|AZURE_(AI|API)|AI_GATEWAY|BEDROCK|CEREBRAS|COHERE|DEEPSEEK|FIREWORKS|GROQ|LITELLM|LLM|MISTRAL|OPENROUTER|PERPLEXITY|TOGETHER(AI)?|XAI";
const OF_PROVIDER = new RegExp(`(^|_)(${PROVIDERS})(_|$)`);
const KEY = /_(KEY|TOKEN)(_|$)/;
const ADDRESS = /_(BASE|URL|ENDPOINT)$/;
/** These send an SDK to a cloud, with credentials that are in no variable. */
const CLOUD_SWITCH = /^(GOOGLE_GENAI_USE_(VERTEXAI|ENTERPRISE)|CLAUDE_CODE_USE_(BEDROCK|VERTEX))$/;
/** Set even where the user has none: a `.env` loader fills in only what is missing. */
const KEYS = [
  "OPENAI_API_KEY",
  "ANTHROPIC_API_KEY",
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GOOGLE_GENERATIVE_AI_API_KEY",
];

const DOT_ENV_FILES = [".env", ".env.local", ".env.development", ".env.test", ".env.production"];

function addressFor(name: string, root: string): string {
  return /ANTHROPIC|CLAUDE|GEMINI|GOOGLE/.test(name) ? root : `${root}/v1`;
}

/** The variables to lay over `inherited`, which should include those of the app's `.env` files. */
export function redirections(root: string, inherited: Variables): Record<string, string> {
  const names = Object.keys(inherited);
  const theirs = names.filter((name) => OF_PROVIDER.test(name));
  // OPENAI_TOKEN_LIMIT=4000 is no key, and LLM_CACHE_URL=redis://... no provider.
  const keys = theirs.filter((name) => KEY.test(name) && !/^\d+$/.test(inherited[name] ?? ""));
  const isWeb = (name: string): boolean => !/^(?!https?:)[\w+]+:\/\//.test(inherited[name] ?? "");
  const addresses = [
    ...["OPENAI_BASE_URL", "OPENAI_API_BASE", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE"],
    "GOOGLE_GEMINI_BASE_URL",
    ...theirs.filter((name) => ADDRESS.test(name) && isWeb(name)),
  ];
  const direct = inherited.no_proxy ?? inherited.NO_PROXY;
  const unproxied = direct === "*" ? direct : [direct, "127.0.0.1"].filter(Boolean).join();
  return Object.fromEntries([
    ...[...KEYS, ...keys].map((name) => [name, DUMMY_API_KEY]),
    ...addresses.map((name) => [name, addressFor(name, root)]),
    ...names.filter((name) => CLOUD_SWITCH.test(name)).map((name) => [name, "0"]),
    ...["no_proxy", "NO_PROXY"].map((name) => [name, unproxied]),
    // OpenAI's Agents SDK sends each prompt to OpenAI as a trace, whatever the base URL.
    ["OPENAI_AGENTS_DISABLE_TRACING", "1"],
  ]);
}

/** The variables of each file in this folder that an app is likely to load. */
export function dotEnvFiles(): Variables[] {
  return DOT_ENV_FILES.flatMap((file): Variables[] => {
    try {
      // Reading a named pipe, as some secret managers serve, would block.
      return statSync(file).isFile() ? [parseEnv(readText(file)) as Variables] : [];
    } catch {
      // The app cannot read it either.
      return [];
    }
  });
}

/** From now on `withoutSecrets` hides those of these variables and of the command's flags. */
export function learnSecrets(sources: Variables[], command: string[]): void {
  for (const variables of sources) keepSecret(variables);
  keepSecrets(secretsInArguments(command));
}
