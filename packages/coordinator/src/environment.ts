import { mkdirSync } from "node:fs";
import { join } from "node:path";

export const DUMMY_API_KEY = "mock";

export const TELEMETRY_OFF: Readonly<Record<string, string>> = {
  DO_NOT_TRACK: "1",
  OTEL_SDK_DISABLED: "true",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  CREWAI_DISABLE_TELEMETRY: "true",
  CREWAI_DISABLE_TRACKING: "true",
  CREWAI_TRACING_ENABLED: "false",
  CREWAI_DISABLE_VERSION_CHECK: "true",
  LITELLM_LOCAL_MODEL_COST_MAP: "True",
  MASTRA_TELEMETRY_DISABLED: "1",
  MASTRA_OFFLINE: "1",
  LANGSMITH_TRACING: "false",
  FASTMCP_CHECK_FOR_UPDATES: "off",
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
};

/** What a manifest's own `run` command needs to find its runtime. Nothing else is inherited. */
const INHERITED = ["PATH", "JAVA_HOME", "DOTNET_ROOT", "PYENV_VERSION", "RBENV_VERSION"];

/** The environment of a measured process. */
export function cleanEnvironment(scratchDir: string): Record<string, string | undefined> {
  const [home, temp] = [join(scratchDir, "home"), join(scratchDir, "tmp")];
  mkdirSync(home);
  mkdirSync(temp);
  return {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    ...TELEMETRY_OFF,
    HOME: home,
    TMPDIR: temp,
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
    OPENAI_API_KEY: DUMMY_API_KEY,
  };
}

/** The user's environment, for installers: less model keys, and less what pnpm set for Tare. */
export function installEnvironment(): Record<string, string | undefined> {
  const dropped = /_API_KEY$|^npm_(package|lifecycle)_|^npm_config_(verify_deps|frozen_lock)/;
  const kept = Object.entries(process.env).filter(([name]) => !dropped.test(name));
  return { ...Object.fromEntries(kept), ...TELEMETRY_OFF };
}
