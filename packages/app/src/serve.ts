/** Serves the mocks to an app that somebody else runs: `startMock` in a test, and `tare mock`. */
import type { LlmEntry } from "@tare/mock-llm";
import { baseUrlFor, InputError, nowNs } from "@tare/protocol";
import { describeUnknownScenario, findScenario } from "@tare/suite-resilience/catalogue";
import type { Scenario } from "@tare/suite-resilience/scenario";
import { describeReply } from "@tare/suite-resilience/timeline";
import type { Mock, MockOptions, MockReport, MockRequest } from "./api.ts";
import { inheritedVariables } from "./environment.ts";
import { reportOn, requestOf, unmetBy } from "./findings.ts";
import { proofOf } from "./journals.ts";
import { checkMockOptions } from "./mock-options.ts";
import { type NamedTool, parseTools } from "./named-tools.ts";
import { beyondMocks, lacksJson } from "./reach.ts";
import { readScript, type Script, scriptOf, unusedReplies, withScripted } from "./script.ts";
import { openStand, type StandOptions } from "./stand.ts";

export interface ServeOptions extends Omit<MockOptions, "replies"> {
  /** A file of replies. */
  script?: string;
  /** Takes a line for a person to read. */
  log(line: string): void;
  /** With it the mock keeps each request, and so can report on them. */
  onRequest?(request: MockRequest): void;
  onUnknownRoute?(route: string): void;
}

function scenarioNamed(name: string | undefined): Scenario | undefined {
  if (name === undefined) return undefined;
  const scenario = findScenario(name);
  if (!scenario) throw new InputError(describeUnknownScenario(name));
  const reason = beyondMocks(scenario.stage);
  if (reason) throw new InputError(`${scenario.id} is no fault of a model or a server: ${reason}`);
  return scenario;
}

function namedIn({ tools = [] }: MockOptions): NamedTool[] {
  if (Array.isArray(tools)) return parseTools(tools);
  return parseTools(
    Object.entries(tools).map(([name, args]) => (args ? `${name}=${JSON.stringify(args)}` : name)),
  );
}

async function open(
  options: MockOptions,
  more: Omit<StandOptions, "named" | "inherited">,
): Promise<Mock> {
  const [scenario, named] = [
    scenarioNamed(options.scenario),
    withScripted(namedIn(options), more.script),
  ];
  const inherited = inheritedVariables();
  const { port } = options;
  const stand = await openStand({ ...more, stage: scenario?.stage, named, inherited, port });
  const report = (): MockReport => reportOn(stand.journals(), named, scenario, more.script);
  return {
    url: stand.root,
    baseUrl: baseUrlFor("chat", stand.root),
    env: stand.env,
    proof: proofOf(stand.journals()),
    get requests() {
      const { llm, startNs } = stand.journals();
      return llm.map((entry) => requestOf(entry, startNs));
    },
    get delivered() {
      return report().delivered;
    },
    get toolRuns() {
      return report().toolRuns;
    },
    get unusedReplies() {
      return report().unusedReplies;
    },
    get findings() {
      return report().findings;
    },
    close: stand.close,
    [Symbol.asyncDispose]: stand.close,
  };
}

export async function startMock(options: MockOptions = {}): Promise<Mock> {
  checkMockOptions(options);
  return open(options, { keeps: "all", script: options.replies && scriptOf(options.replies) });
}

export async function serveMock(
  options: ServeOptions,
): Promise<{ mock: Mock; scenario?: Scenario; unused(): string[] }> {
  const { log, onRequest } = options;
  const scenario = scenarioNamed(options.scenario);
  const named = namedIn(options);
  const startNs = nowNs();
  const script: Script | undefined =
    options.script === undefined ? undefined : readScript(options.script);
  // It may serve for days, so it keeps one request for each reply and list of tools.
  const kinds = new Map<string, Pick<LlmEntry, "scripted" | "toolNames">>();
  let requests = 0;
  const onEntry = (entry: LlmEntry): void => {
    const { toolNames = [], reply, toolResults = [], scripted } = entry;
    if (script) kinds.set(`${scripted} ${toolNames}`, { scripted, toolNames });
    const uncalled =
      entry.answer === undefined &&
      reply === "answer" &&
      toolResults.length === 0 &&
      toolNames.length > 0;
    const notes = [
      describeReply(entry),
      scripted !== undefined && script?.placeOf(scripted),
      entry.unfit,
      scenario && unmetBy(scenario, entry),
      scenario && reply === "answer" && lacksJson(scenario.stage, [entry]),
      uncalled &&
        `no tool was called: ${named.length > 0 ? "it offers" : "name one with --tool, of"} ${toolNames.join(", ")}`,
    ];
    log(`request ${++requests} (${entry.api}): ${notes.filter(Boolean).join("; ")}`);
    onRequest?.(requestOf(entry, startNs));
  };
  const mock = await open(options, {
    keeps: onRequest ? "all" : "nothing",
    alike: true,
    script,
    onEntry,
    onUnknownRoute(route) {
      log(`${route}: 404, the mock has no such route`);
      options.onUnknownRoute?.(route);
    },
  });
  return { mock, scenario, unused: () => unusedReplies(script, [...kinds.values()]) };
}
