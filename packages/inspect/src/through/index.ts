/** `--through`: serves a user's tool list from the stub, through real frameworks. Their server is never called. */
import { availableParallelism } from "node:os";
import { Installer, type InstallerEvents, KeptPausing, Sandbox } from "@tare/coordinator";
import { type Mocks, startMocks } from "@tare/engine";
import { API_TITLES, type SchemaDefect, type ThroughResult } from "@tare/protocol";
import { ControlFailed } from "@tare/suite-fidelity/checkers";
import type { Tool } from "@tare/suite-servers/client/client";
import pLimit from "p-limit";
import type { Through } from "../figures.ts";
import { type Route, routesFor } from "./choose.ts";
import { play } from "./play.ts";
import { batchesFor, type ToolProbe } from "./probes.ts";

const LIMITS = { startupMs: 60_000, patienceMs: 25_000 };
const MOST_AT_ONCE = 4;

export interface ThroughOptions extends InstallerEvents {
  /** Globs over runner ids. */
  runners: string[];
  apis: string[];
  runnersDirs: string[];
  onStart?(activity: string): void;
}

type Outcome = ThroughResult & { defects?: SchemaDefect[] };

/** Frameworks that any number of tool lists can be sent through. Nothing starts until the first is. */
export class Frameworks {
  readonly #options: ThroughOptions;
  readonly #routes: Route[];
  readonly #installer: Installer;
  readonly #limit = pLimit(Math.min(availableParallelism(), MOST_AT_ONCE));
  /** An install may ask the user a question. */
  readonly #oneInstall = pLimit(1);
  #sandbox?: Promise<Sandbox>;
  #mocks?: Promise<Mocks>;

  /** An unknown runner or API is an `InputError`. */
  constructor(options: ThroughOptions) {
    this.#options = options;
    this.#routes = routesFor(options.runners, options.apis, options.runnersDirs);
    this.#installer = new Installer(options);
  }

  async judge(tools: Tool[], redact: (text: string) => string): Promise<Through> {
    if (tools.length === 0) return { results: [], defects: [] };
    // Secrets go first, since findings quote only parts of a schema. A name must stay a legal one.
    const hide = (key: string, value: unknown): unknown =>
      typeof value === "string" && key !== "name" ? redact(value) : value;
    const batches = batchesFor(JSON.parse(JSON.stringify(tools), hide));
    const outcomes = await Promise.all(
      this.#routes.map((route) => this.#outcomeOn(route, batches)),
    );
    return {
      results: outcomes.map(({ defects: _, unjudged, ...result }) => ({
        ...result,
        unjudged: unjudged?.map((one) => ({ ...one, tool: redact(one.tool) })),
      })),
      defects: outcomes.flatMap(({ defects = [] }) => defects),
    };
  }

  async close(): Promise<void> {
    this.#limit.clearQueue();
    await (await this.#sandbox)?.close();
  }

  async #outcomeOn({ runner, api }: Route, batches: ToolProbe[][]): Promise<Outcome> {
    const { title = runner.id, variants, apis, lacks, blocked } = runner.manifest;
    const base = { runner: runner.id, title, api };
    const variant =
      variants.find((one) => one === "mcp") ?? variants.find((one) => one !== "native");
    const lacked = variant ? lacks?.[api] : "It has no MCP client.";
    if (lacked || !variant) return { ...base, status: "not-applicable", reason: lacked };
    if (!apis.includes(api) && !blocked) {
      return {
        ...base,
        status: "pending",
        reason: `Tare's adapter does not speak ${API_TITLES[api]}.`,
      };
    }
    const ready = await this.#oneInstall(() =>
      this.#installer.prepare({ runner, api, untimed: true }),
    );
    if (ready.status !== "ready") return { ...base, status: ready.status, reason: ready.reason };

    this.#sandbox ??= Sandbox.open();
    const sandbox = await this.#sandbox;
    this.#mocks ??= startMocks(sandbox);
    const stage = {
      ...LIMITS,
      sandbox,
      mocks: await this.#mocks,
      ready,
      variant,
      api,
      asTwin: false,
    };
    const { versions } = ready.installed;
    try {
      const played = await this.#limit(() => {
        this.#options.onStart?.(`sending the tools through ${title}, on ${API_TITLES[api]}`);
        return play(stage, batches);
      });
      return { ...base, status: "measured", versions, ...played };
    } catch (error) {
      if (error instanceof KeptPausing) return { ...base, status: "failed", reason: error.message };
      if (!(error instanceof ControlFailed)) throw error;
      const reason = `It fails even without your tools. ${error.message}`;
      return { ...base, status: "failed", versions, reason };
    }
  }
}
