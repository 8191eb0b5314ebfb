import { cannotPlay, type FaultRule, type Step } from "@tare/mock-llm";
import type { McpFault } from "@tare/mock-mcp";
import type { Api, Basis, BehaviourOutcomes, Options, TimeoutName, ToolName } from "@tare/protocol";
import type { Facts } from "./behaviour.ts";
import type { Trace } from "./evidence.ts";
import type { Observation } from "./observation.ts";

export interface StagedServer {
  tools: ToolName[];
  /** Default: `stdio`. */
  transport?: "stdio" | "http";
  fault?: McpFault;
  /** Its command does not exist, or nothing listens on its port. */
  absent?: boolean;
}

/** What a cell sends. Whatever is left out is as in the standard conversation. */
export interface Stage {
  /** One or two. Without them, the tools come from a healthy server or are native. */
  servers?: StagedServer[];
  tools?: ToolName[];
  /** Needs native tools, and this one raises. */
  throws?: ToolName;
  /** The servers are named in a file, for the framework's own loader. */
  config?: "intact" | "truncated";
  stream?: boolean;
  steps?: Step[];
  endless?: boolean;
  faults?: FaultRule[];
  /** Default: 1. */
  runs?: number;
  /** A wait that the fault itself asks for, which patience does not count. */
  askedWaitMs?: number;
  /** Abort once the fault is delivered, then watch until this holds or the grace is over. */
  abortUntil?(trace: Trace): boolean;
  /** Give `close` the full patience, and list the processes that outlive it. */
  watchClose?: boolean;
}

/** The evidence shows that the framework lacks what the scenario tests. */
export interface Lacking {
  lacks: string;
}

export interface Grounds {
  basis: Basis;
  /** Who asks for the ideal, and where; for an opinion, the reasoning. Markdown. */
  source: string;
}

/** Its own grounds hold wherever no provider has a word on its fault: see `groundsOf`. */
export interface Scenario extends Grounds {
  id: string;
  alias?: string;
  family: string;
  stimulus: string;
  /** The ideal, in words. */
  graceful: string;
  /** Only revision 2026-07-28 asks for the ideal, so for an older client it is an opinion. */
  secondEra?: boolean;
  stage: Stage;
  /** The options that bear on it. */
  tunes: (keyof Options)[];
  /** The built-in policy's rules for this scenario. */
  outcomes: BehaviourOutcomes;
  /** The fault is a silence, which this timeout should end. */
  silence?: TimeoutName;
  /** Many frameworks wait or back off here, so its cells start first. */
  slow?: boolean;
  /** When the journals show the fault being delivered. */
  struck(trace: Trace): number | undefined;
  /** Nothing of ours can see this fault; the control shows that its kind of server is used. */
  unseen?: boolean;
  /** A healthy run that never meets the fault lacks this. */
  unmet?: string;
  /** Pure. Called only once the fault is delivered. */
  check(seen: Observation): Facts | Lacking;
}

export function family(name: string, scenarios: Omit<Scenario, "family">[]): Scenario[] {
  return scenarios.map((scenario) => ({ ...scenario, family: name }));
}

/** The others are about MCP alone, so one model API is enough for them. */
export function isAboutModel({ stage }: Scenario): boolean {
  return stage.servers === undefined;
}

/** The scenario as `api` plays it: streamed, where only a stream can carry its fault. */
export function playedOn(scenario: Scenario, api: Api): Scenario {
  const { stage, stimulus } = scenario;
  if (stage.stream || !cannotPlay(api, stage, false) || cannotPlay(api, stage, true))
    return scenario;
  return { ...scenario, stimulus: `${stimulus}, streamed`, stage: { ...stage, stream: true } };
}

/** Why `api` has no way to play the scenario, streamed or not, if it has none. */
export function unplayable(scenario: Scenario, api: Api): string | undefined {
  const { stage } = playedOn(scenario, api);
  return cannotPlay(api, stage, stage.stream ?? false);
}

/** With one call, no healthy call shares the fate of the faulty one. */
export const WEATHER_STEP: Step = { calls: [{ tool: "get_weather", args: { city: "Paris" } }] };
