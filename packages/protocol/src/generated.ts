// Generated from schemas/ by `pnpm generate`. Do not edit.

export type AnyDocument =
  | Command
  | RunnerEvent
  | FidelityRow
  | Manifest
  | OverheadRow
  | Policy
  | ResilienceRow
  | Results
  | Row
  | Script
  | ServersRow
  | SessionsRow;
/**
 * One line on a runner's standard input.
 */
export type Command = SetupCommand | RunCommand | AbortCommand | CloseCommand;
export type Api = "chat" | "responses" | "anthropic" | "gemini";
export type Server = StdioServer | HttpServer;
/**
 * One line on a runner's standard output.
 */
export type RunnerEvent = HelloEvent | SetupOkEvent | RunOkEvent | CloseOkEvent | ErrorEvent;
/**
 * The framework's own word for how the run ended; absent where it has none.
 */
export type Finish = "stop" | "truncated" | "step-limit" | "aborted" | "error";
/**
 * One probe of one runner on one API. A measured row has a `verdict`, a `fact` or a `bill`.
 */
export type FidelityRow = Row & {
  api: Api;
  probe: string;
  verdict?: FidelityVerdict;
  /**
   * The answer of a probe that only asks.
   */
  fact?: boolean;
  bill?: Bill;
  /**
   * What happened, in a sentence.
   */
  detail?: string;
  /**
   * What left one end, cut to the difference.
   */
  sent?: string;
  /**
   * What reached the other, cut likewise.
   */
  received?: string;
  /**
   * Only on a tuned row: the settings that were on, as the framework spells them.
   */
  fix?: string[];
  /**
   * A loop of Tare's own, and no framework.
   */
  reference?: boolean;
  /**
   * The command that runs this probe alone.
   */
  rerun?: string;
  /**
   * The file with the whole requests, relative to the run folder.
   */
  evidence?: string;
};
/**
 * `undecided`: it ran, and the evidence does not say whether it passed.
 */
export type Status = "measured" | "pending" | "not-applicable" | "failed" | "invalid" | "undecided";
/**
 * From best to worst. The first three pass.
 */
export type FidelityVerdict =
  "intact" | "described" | "flagged" | "inflated" | "broke" | "refused" | "lost" | "changed";
/**
 * One runner, variant and workload point. Figures are absent unless it is measured.
 */
export type OverheadRow = Row & {
  workload: string;
  /**
   * The value that the workload varies.
   */
  point?: number;
  api: Api;
  defaultApi?: Api;
  /**
   * Rows of one group took turns, and only they are compared.
   */
  group: string;
  /**
   * This row is its group's tare.
   */
  baseline?: boolean;
  rounds?: number;
  /**
   * Counted runs, over all rounds.
   */
  runs?: number;
  /**
   * The geometric mean of the medians of the rounds.
   */
  p50Ms?: number;
  p50IntervalMs?: Interval;
  /**
   * One median for each round.
   */
  roundP50Ms?: number[];
  p95Ms?: number;
  meanMs?: number;
  /**
   * The 1st to the 99th percentile of the counted runs.
   */
  quantilesMs?: number[];
  /**
   * The median time against the number of runs a process has served.
   */
  warmupMs?: CurvePoint[];
  /**
   * Runs 6 to 35 of a fresh process.
   */
  earlyP50Ms?: number;
  firstRunMs?: number;
  /**
   * p50 less the baseline's p50; null with no baseline.
   */
  netMs?: number | null;
  netIntervalMs?: Interval;
  initMs?: number;
  /**
   * From spawning the process to its first answer, in the rounds whose processes started one at a time.
   */
  coldStartMs?: number;
  /**
   * With the framework's own child processes.
   */
  peakRssMb?: number | null;
  /**
   * CPU time a run, the time between turns included.
   */
  cpuMs?: number | null;
  /**
   * A run.
   */
  llmRequests?: number;
  /**
   * A run.
   */
  mcpRequests?: number;
  /**
   * Model request bodies, a run.
   */
  requestBytes?: number;
  /**
   * Servers spawned before the first run.
   */
  serversAtSetup?: number;
  serversPerRun?: number;
  installMb?: number | null;
  directDependencies?: number | null;
  totalDependencies?: number | null;
  /**
   * Tools advertised to the model.
   */
  tools?: number;
  firstTokenMs?: number;
  runsPerSecond?: number;
  /**
   * Peak memory gained for each further run in flight.
   */
  rssPerRunKb?: number | null;
  crossedAnswers?: number;
  /**
   * Tool calls in flight at once.
   */
  toolOverlap?: number;
  rssGrowthKbPerRun?: number | null;
  /**
   * Open descriptors gained every 1,000 runs, late in a soak.
   */
  descriptorGrowth?: number | null;
  /**
   * Reasons to read the figures with care.
   */
  flags?: Flag[];
  versus?: Versus[];
  /**
   * After a merge: the medians of the baseline that took turns with it, one for each round.
   */
  baselineRoundP50Ms?: number[];
  /**
   * How long each entry's turn was meant to last. Absent where all made the same number of runs in a turn.
   */
  turnMs?: number;
  /**
   * It is `not-applicable` because the runner broke at this point, and not at a lighter one.
   */
  pastLimit?: boolean;
};
export type Verdict = "faster" | "slower" | "equivalent" | "inconclusive";
/**
 * From best to worst.
 */
export type Outcome = "graceful" | "fail-fast" | "brittle" | "waiting" | "hang" | "crash" | "wrong";
/**
 * One framework on one fault. Facts and the outcome are absent unless it is measured.
 */
export type ResilienceRow = Row & {
  scenario: string;
  profile: Profile;
  api?: Api;
  /**
   * For an app: which of its model calls met the fault, counted from 1.
   */
  at?: number;
  /**
   * That call in words: its model and the start of its prompt.
   */
  call?: string;
  /**
   * With `undecided`: the app's own words.
   */
  printed?: string;
  /**
   * An `--error-pattern` that matches `printed`.
   */
  pattern?: string;
  /**
   * For an app: what to change, where the cause says so.
   */
  advice?: string;
  /**
   * For an app: what its run with no fault sent to the model.
   */
  inputTokens?: number;
  /**
   * The matrix column: the runner with its overrides, and its variant where one was asked for. Default: `runner`.
   */
  column?: string;
  /**
   * The scenario's short name, `R1` to `R8`.
   */
  alias?: string;
  /**
   * The scenario's family.
   */
  family?: string;
  /**
   * The fault, in words.
   */
  stimulus?: string;
  /**
   * What counts as graceful under the built-in policy, in words.
   */
  ideal?: string;
  basis?: Basis;
  behaviour?: Behaviour;
  flaws?: Flaw[];
  outcome?: Outcome;
  /**
   * What happened, in a line.
   */
  detail?: string;
  /**
   * From the fault's delivery to the result, or to the end of patience.
   */
  elapsedMs?: number;
  llmRequests?: number;
  /**
   * Calls that the MCP servers read; with native tools, results that reached the model.
   */
  toolCalls?: number;
  error?: Thrown;
  /**
   * With `no-result`: what it was doing when patience ran out.
   */
  stalled?: "idle" | "retrying" | "looping";
  limit?: Limit;
  /**
   * It was still retrying near the end of patience, so another run may end otherwise.
   */
  nearLimit?: boolean;
  /**
   * Load could have caused the first verdict, so the check ran again on its own; this is that run.
   */
  confirmed?: boolean;
  /**
   * The wait ahead of each repeated model request; the first 20.
   */
  retryGapsMs?: number[];
  fired?: FiredTimeout;
  /**
   * Tuned rows: the settings that were sent, as the framework spells them.
   */
  fix?: string[];
  /**
   * Oldest first. A long one keeps its two ends, with a `tare` event for the gap.
   */
  timeline?: TimelineEvent[];
  /**
   * The command that runs this check alone.
   */
  rerun?: string;
  /**
   * The file with the full evidence, relative to the run folder.
   */
  evidence?: string;
};
export type Profile = "default" | "tuned";
/**
 * Who asks for the ideal: the MCP specification, the model's provider, or only Tare.
 */
export type Basis = "spec" | "provider" | "opinion";
export type Behaviour =
  | "recovered"
  | "isolated"
  | "fed-back"
  | "surfaced"
  | "flagged"
  | "ended"
  | "silent-wrong"
  | "no-result"
  | "died";
export type Flaw =
  | "retried-hopeless"
  | "no-retry"
  | "retried-early"
  | "status-wrong"
  | "late"
  | "leaked"
  | "retried-often"
  | "refused"
  | "sent-cut-call"
  | "abrupt";
export type TimeoutName = "connect" | "tool" | "request" | "stream" | "retries";
export type PresetName = "smoke" | "quick" | "standard" | "publish";
/**
 * One check of one runner on one API.
 */
export type SessionsRow = Row & {
  api: Api;
  check: string;
  verdict?: SessionsVerdict;
  detail?: string;
  /**
   * The provider's rule that refused it.
   */
  rule?: string;
  /**
   * The messages at fault, as sent.
   */
  history?: string[];
  /**
   * The settings that were on.
   */
  fix?: string[];
  reference?: boolean;
  rerun?: string;
  evidence?: string;
};
export type SessionsVerdict =
  | "intact"
  | "reordered"
  | "doubled"
  | "changed"
  | "parted"
  | "untold"
  | "lost"
  | "skipped"
  | "broke"
  | "refused"
  | "repeated"
  | "leaked"
  | "unapproved";
/**
 * One MCP server and variant. Figures are absent unless it is measured; a row of `tare inspect` has no probes and no latency.
 */
export type ServersRow = Row & {
  transport?: ServerTransport;
  /**
   * The revision of MCP that was spoken.
   */
  protocolVersion?: string;
  /**
   * The name and version that the server gives itself.
   */
  serverInfo?: string;
  tools?: number;
  /**
   * Replies to `tools/list`.
   */
  pages?: number;
  /**
   * Of the minified `{name, description, input_schema}` list, under o200k_base.
   */
  tokens?: number;
  /**
   * Of the server's `instructions`, under o200k_base. Gates count them with `tokens`. Only `tare inspect` records it.
   */
  instructionTokens?: number;
  /**
   * Tools that the client's config keeps from the model. No other figure but `wireBytes` counts them.
   */
  hiddenTools?: string[];
  /**
   * The client whose config file named the server, such as `codex`.
   */
  client?: string;
  tokensByEncoding?: TokenCounts;
  /**
   * The JSON-RPC replies to `tools/list` as sent, without the transport's framing.
   */
  wireBytes?: number;
  /**
   * Each tool counted alone, in the server's order.
   */
  perTool?: ToolCost[];
  /**
   * Saved by making every removal at once, which need not be the sum of `attribution`.
   */
  removableTokens?: number;
  /**
   * Only causes that save something, largest first.
   */
  attribution?: Saving[];
  defects?: SchemaDefect[];
  /**
   * The providers and clients whose rules were applied. One that no `refused` defect names accepts the tools.
   */
  checkedFor?: string[];
  /**
   * What `compare` holds a later release to.
   */
  contracts?: ToolContract[];
  /**
   * Made by `--call`.
   */
  calls?: InspectedCall[];
  /**
   * Each framework and API that `--through` named. Its findings are in `defects`.
   */
  through?: ThroughResult[];
  /**
   * Field descriptions of the tool set that the published schemas lack, as `tool.field`. They make a row cheaper.
   */
  omissions?: string[];
  /**
   * Probes in the headline: those whose verdict is no matter of mapping.
   */
  probes?: number;
  /**
   * Probes that the published schema judges wrongly.
   */
  schemaWrong?: number;
  /**
   * Probes that the live server judges wrongly.
   */
  serverWrong?: number;
  /**
   * Every headline probe that either judges wrongly.
   */
  wrongProbes?: ProbeResult[];
  /**
   * Every probe whose verdict is a matter of mapping. They have no `expected`.
   */
  mappingProbes?: ProbeResult[];
  latency?: CallLatency[];
  /**
   * Rows with the same value took turns, and only their times are comparable.
   */
  latencyGroup?: string;
  /**
   * From spawning the process to its answer to the handshake.
   */
  startupMs?: number;
  peakRssMb?: number | null;
  /**
   * Odd behaviour that did not stop the measurement.
   */
  warnings?: string[];
  /**
   * Standard error's end, after a failure.
   */
  stderr?: string;
  /**
   * The file of the run folder that holds the replies to `tools/list`, one a line.
   */
  capture?: string;
};
export type ServerTransport = "stdio" | "http";
export type SavingCause =
  "titles" | "response-examples" | "schema-keyword" | "repeated-definitions" | "unused-definitions";
/**
 * `refused`: an ordinary request fails. `unsupported`: one in strict mode, or with Gemini's `parameters`, does.
 */
export type DefectKind =
  | "unreachable-branch"
  | "broken-reference"
  | "remote-reference"
  | "invalid-schema"
  | "duplicate-name"
  | "unsupported"
  | "refused"
  | "protocol"
  | "result"
  | "framework";
export type ProbeVerdict = "accept" | "reject";

/**
 * Builds the agent. Sent once, first.
 */
export interface SetupCommand {
  type: "setup";
  /**
   * Pairs a command with its answer.
   */
  id: number;
  /**
   * One of the manifest's variants.
   */
  variant: string;
  llm: Llm;
  /**
   * The MCP servers to connect to.
   */
  servers: Server[];
  options: Options;
  native?: Native;
  /**
   * A folder of skills, each `NAME/SKILL.md`; sent for the `full` variant.
   */
  skillsDir?: string;
  /**
   * An `mcpServers` JSON file for the framework's own loader; `servers` is then empty.
   */
  configFile?: string;
  /**
   * The tools that need approval, each with the answer to give.
   */
  approvals?: {
    [k: string]: boolean;
  };
  /**
   * Trim each session to about so many messages.
   */
  keepMessages?: number;
}
export interface Llm {
  /**
   * The base URL as the provider's official SDK takes it: ending in `/v1` for `chat` and `responses`, the root for `anthropic` and `gemini`.
   */
  baseUrl: string;
  /**
   * A dummy key.
   */
  apiKey: string;
  /**
   * The model's name.
   */
  model: string;
  api: Api;
  /**
   * Whether to stream replies.
   */
  stream: boolean;
  /**
   * Turn the model's thinking on, through the framework's own option. Sent only where the manifest declares `reasoning`.
   */
  reasoning?: boolean;
}
/**
 * A server that the framework spawns.
 */
export interface StdioServer {
  name: string;
  command: string;
  args: string[];
  env: {
    [k: string]: string;
  };
}
/**
 * A server over streamable HTTP.
 */
export interface HttpServer {
  name: string;
  url: string;
}
/**
 * Absent means the framework's default. Sent only where the manifest declares them.
 */
export interface Options {
  /**
   * How long to wait for an MCP server to connect and list its tools.
   */
  connectTimeoutMs?: number;
  /**
   * How long to wait for one tool call.
   */
  toolTimeoutMs?: number;
  /**
   * How long to wait for one model request.
   */
  requestTimeoutMs?: number;
  /**
   * Retries of a failed model request, after the first attempt.
   */
  maxRetries?: number;
  /**
   * The most model requests in one run.
   */
  maxSteps?: number;
  /**
   * Go on without a server that does not connect.
   */
  isolateServers?: boolean;
  /**
   * Hand a tool's `structuredContent` to the model.
   */
  structuredResults?: boolean;
  /**
   * Hand tool failures and bad tool calls to the model, where the default is to raise.
   */
  feedToolErrors?: boolean;
  /**
   * Prefix each tool's name with its server's.
   */
  prefixToolNames?: boolean;
  /**
   * Connect again to a server that died or whose session expired.
   */
  reconnectServers?: boolean;
  /**
   * Also speak the second era of MCP (revision 2026-07-28).
   */
  negotiateEra?: boolean;
  /**
   * Show the model each tool's schema as its server wrote it: no strict mode, no rewriting.
   */
  keepSchemas?: boolean;
  /**
   * Hand a call's arguments to the server as the model wrote them.
   */
  keepArguments?: boolean;
  /**
   * Hand every part of a tool's result to the model, once: images and resources too.
   */
  keepResults?: boolean;
  /**
   * Send the model's reasoning back to it in later requests.
   */
  keepReasoning?: boolean;
  /**
   * Keep a failed turn's finished steps in its session, and no call without a result.
   */
  keepHistory?: boolean;
  /**
   * Ask for token counts in a streamed reply.
   */
  streamUsage?: boolean;
}
/**
 * In-process tools; sent for the `native` and `full` variants.
 */
export interface Native {
  /**
   * The key of the native tools' receipts.
   */
  secret: string;
  /**
   * The tools to offer.
   */
  tools: NativeTool[];
}
export interface NativeTool {
  name: "get_weather" | "add" | "echo" | "get_time";
  /**
   * Raise in place of answering.
   */
  throws?: boolean;
  /**
   * Wait this long first, without blocking other calls.
   */
  delayMs?: number;
  /**
   * Pad the result to this size.
   */
  resultBytes?: number;
}
/**
 * Runs the agent once for each prompt.
 */
export interface RunCommand {
  type: "run";
  /**
   * Pairs a command with its answer.
   */
  id: number;
  /**
   * Each is one run: a fresh conversation, or a turn of `session`.
   */
  prompts: string[];
  session?: string;
  /**
   * How many runs to keep in flight. Default: 1.
   */
  concurrency?: number;
}
/**
 * Cancels the run in flight; its `run_ok` still follows.
 */
export interface AbortCommand {
  type: "abort";
  /**
   * The id of the `run` in flight.
   */
  id: number;
}
/**
 * Shuts the framework down. After `close_ok` the process exits by itself.
 */
export interface CloseCommand {
  type: "close";
  /**
   * Pairs a command with its answer.
   */
  id: number;
}
/**
 * Sent unasked, once imports are done.
 */
export interface HelloEvent {
  type: "hello";
  protocol: 1;
  /**
   * The runtime and its version.
   */
  runtime: string;
  /**
   * Package versions as installed.
   */
  versions: {
    [k: string]: string;
  };
}
/**
 * Answers `setup`.
 */
export interface SetupOkEvent {
  type: "setup_ok";
  /**
   * Pairs a command with its answer.
   */
  id: number;
  /**
   * The time that setup took.
   */
  ns: number;
  /**
   * As the framework reports them.
   */
  servers?: ServerStatus[];
}
export interface ServerStatus {
  name: string;
  /**
   * `connected`, `failed`, or another word of the framework's.
   */
  status: string;
}
/**
 * Answers `run`, also when runs fail.
 */
export interface RunOkEvent {
  type: "run_ok";
  /**
   * Pairs a command with its answer.
   */
  id: number;
  /**
   * One for each prompt, in the same position.
   */
  runs: Run[];
}
/**
 * One conversation. It has `text`, `error` or both.
 */
export interface Run {
  /**
   * From handing over the prompt to holding the answer or the error.
   */
  ns: number;
  /**
   * The final answer.
   */
  text?: string;
  error?: Thrown;
  /**
   * When the run began, from the command's arrival.
   */
  startNs?: number;
  /**
   * When the first streamed text reached the caller, from the run's start.
   */
  firstTokenNs?: number;
  finish?: Finish;
  usage?: Usage;
}
/**
 * An error as the framework's caller sees it.
 */
export interface Thrown {
  name: string;
  message: string;
}
/**
 * The whole run's tokens, as the framework reports them to its caller.
 */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
}
/**
 * Answers `close`.
 */
export interface CloseOkEvent {
  type: "close_ok";
  /**
   * Pairs a command with its answer.
   */
  id: number;
  /**
   * The time that closing took.
   */
  ns: number;
}
/**
 * Answers `setup` or `close` when it throws.
 */
export interface ErrorEvent {
  type: "error";
  /**
   * Pairs a command with its answer.
   */
  id: number;
  /**
   * The time until it threw.
   */
  ns?: number;
  error: Thrown;
}
/**
 * What rows of every suite share.
 */
export interface Row {
  /**
   * Stable across runs: runner, override, variant, API, and workload point or scenario and profile.
   */
  id: string;
  runner: string;
  variant: string;
  /**
   * The id of one of the run's machines.
   */
  machine: string;
  status: Status;
  /**
   * Why it is not measured.
   */
  reason?: string;
  /**
   * What a report calls the row, in place of its id.
   */
  label?: string;
  /**
   * It was asked for by name, so the run fails unless it is measured.
   */
  required?: boolean;
  /**
   * The run stopped before this row was complete.
   */
  unfinished?: boolean;
  /**
   * In a merged run: its own patience, where that is not the run's.
   */
  patienceMs?: number;
  /**
   * Direct dependencies as installed.
   */
  versions: {
    [k: string]: string;
  };
  /**
   * A hash of the runner's folder.
   */
  adapterHash: string;
  title?: string;
  /**
   * The runner's folder, relative to the catalogue it came from.
   */
  source?: string;
  recipe?: string;
  runtime?: string;
  /**
   * Runtime flags that Tare sets, such as heap sizes.
   */
  settings?: string;
  /**
   * Dependencies swapped by `--with` or `--against`.
   */
  override?: {
    [k: string]: string;
  };
  /**
   * Dependencies were resolved afresh.
   */
  latest?: boolean;
  /**
   * From the manifest.
   */
  note?: string;
  api?: Api;
  /**
   * On a row that `--against` added: the id of the row that it is compared with.
   */
  against?: string;
  /**
   * On a row that `--against` is compared with: its own versions of the swapped packages.
   */
  pinned?: {
    [k: string]: string;
  };
  /**
   * Every package that the swap changed in the install, such as `1.2.0 to 1.1.0`.
   */
  moved?: {
    [k: string]: string;
  };
}
export interface Bill {
  tokens: BillTokens;
  baseline?: BillTokens;
  /**
   * The text that the framework adds to the prompt.
   */
  added?: string;
}
/**
 * Input tokens of all the conversation's requests, in o200k_base.
 */
export interface BillTokens {
  /**
   * Instructions, and all else that is said.
   */
  prompt: number;
  /**
   * Names, descriptions and schemas.
   */
  tools: number;
  /**
   * The model's own calls, sent back.
   */
  calls: number;
  results: number;
}
/**
 * A `runner.json` file.
 */
export interface Manifest {
  /**
   * Where an editor finds this schema.
   */
  $schema?: string;
  /**
   * An `agent` speaks the runner protocol; a `server` speaks MCP.
   */
  kind: "agent" | "server";
  /**
   * The first half of the id. With `run`, any name will do.
   */
  language: string;
  /**
   * The second half of the id. `baseline` is the language's loop with no framework.
   */
  name: string;
  /**
   * The framework's name as its makers write it.
   */
  title?: string;
  /**
   * The command, started in the manifest's folder. Without it, the language's driver builds the adapter with the kit.
   *
   * @minItems 1
   */
  run?: string[];
  /**
   * Default: `mcp` for an agent, `default` for a server.
   *
   * @minItems 1
   */
  variants?: string[];
  /**
   * The model APIs it speaks. Default: `chat`. `defaultApi` is the one that the framework picks when left alone.
   *
   * @minItems 1
   */
  apis?: Api[];
  defaultApi?: Api;
  /**
   * The direct dependencies that only some APIs need, by API. Each API is installed without those that it does not list.
   */
  apiPackages?: {
    chat?: string[];
    responses?: string[];
    anthropic?: string[];
    gemini?: string[];
  };
  /**
   * Those that only sessions need. Other installs leave them out.
   */
  sessionPackages?: string[];
  /**
   * How the adapter keeps history, trims it and answers approvals.
   */
  sessionNote?: string;
  supports?: Supports;
  /**
   * Why the framework has no such feature or model API; shown in `not-applicable` rows. An API that is neither in `apis` nor here is `pending`.
   */
  lacks?: {
    streaming?: string;
    abort?: string;
    concurrency?: string;
    severalServers?: string;
    /**
     * The application merges the servers' tools, so the framework never sees two of one name.
     */
    toolMerging?: string;
    httpServers?: string;
    configFile?: string;
    serverStatus?: string;
    chat?: string;
    responses?: string;
    anthropic?: string;
    gemini?: string;
    reasoning?: string;
    sessions?: string;
    approvals?: string;
    trimming?: string;
    usage?: string;
  };
  timeouts?: DocumentedTimeouts;
  /**
   * What differs on one model API, whose provider class has settings and defaults of its own.
   */
  byApi?: {
    chat?: ApiFacts;
    responses?: ApiFacts;
    anthropic?: ApiFacts;
    gemini?: ApiFacts;
  };
  /**
   * The documented default cap on model requests in one run.
   */
  stepCap?: {
    steps: number;
    source: string;
  };
  /**
   * The URL of the documentation that the adapter follows.
   */
  recipe?: string;
  /**
   * The oldest version of the language's runtime that works.
   */
  minRuntime?: string;
  /**
   * Environment for the measured process, to turn telemetry off.
   */
  env?: {
    [k: string]: string;
  };
  /**
   * What a reader of the row should know, by variant; `*` stands for all.
   */
  notes?: {
    [k: string]: string;
  };
  /**
   * Why it adds the tokens that it does. Shown beside its token bill.
   */
  tokenNote?: string;
  /**
   * Part of what `bench` runs with no selection.
   */
  starter?: boolean;
  /**
   * Servers only. Default: `stdio`. An `http` server listens on loopback at `PORT`, under `/mcp`. The variant arrives in `TARE_VARIANT`.
   */
  transport?: "stdio" | "http";
  /**
   * Keeps the row, as `pending` with this reason, while no adapter is proven.
   */
  blocked?: string;
  /**
   * A loop of Tare's own, there for comparison. Like a baseline it is not in the resilience matrix, which would only judge that loop.
   */
  reference?: boolean;
}
/**
 * What the framework can do. Default: nothing.
 */
export interface Supports {
  /**
   * Streams the model's reply when `llm.stream` is true.
   */
  streaming?: boolean;
  /**
   * Cancels the run in flight on `abort`.
   */
  abort?: boolean;
  /**
   * Serves several runs at once from one setup.
   */
  concurrency?: boolean;
  /**
   * Takes more than one MCP server.
   */
  severalServers?: boolean;
  /**
   * Takes MCP servers over streamable HTTP.
   */
  httpServers?: boolean;
  /**
   * Loads an `mcpServers` JSON file with the framework's own loader.
   */
  configFile?: boolean;
  /**
   * Reports each server's status in `setup_ok`.
   */
  serverStatus?: boolean;
  /**
   * Turns thinking on when `llm.reasoning` is true.
   */
  reasoning?: boolean;
  sessions?: boolean;
  approvals?: boolean;
  trimming?: boolean;
  options?: OptionSpellings;
}
/**
 * Each `setup` option that the adapter maps, with the framework's own spelling of the tuned value (2 s timeouts, 2 retries, 10 steps, switches on), ready to paste.
 */
export interface OptionSpellings {
  connectTimeoutMs?: string;
  toolTimeoutMs?: string;
  requestTimeoutMs?: string;
  maxRetries?: string;
  maxSteps?: string;
  isolateServers?: string;
  structuredResults?: string;
  feedToolErrors?: string;
  prefixToolNames?: string;
  reconnectServers?: string;
  negotiateEra?: string;
  keepSchemas?: string;
  keepArguments?: string;
  keepResults?: string;
  keepReasoning?: string;
  keepHistory?: string;
  streamUsage?: string;
}
/**
 * Documented defaults, the framework's or those of a client it brings: connecting to a server, one tool call, one model request, silence inside a stream, and the total wait between retries.
 */
export interface DocumentedTimeouts {
  connect?: DocumentedTimeout;
  tool?: DocumentedTimeout;
  request?: DocumentedTimeout;
  stream?: DocumentedTimeout;
  retries?: DocumentedTimeout;
}
export interface DocumentedTimeout {
  ms: number;
  /**
   * Where it is documented: a URL, or a package's file and symbol.
   */
  source: string;
}
/**
 * Each entry replaces the one of that name in `supports.options`, `timeouts` or `lacks`; `null` says that this API has none.
 */
export interface ApiFacts {
  options?: {
    requestTimeoutMs?: string | null;
    maxRetries?: string | null;
    keepSchemas?: string | null;
    keepArguments?: string | null;
    keepResults?: string | null;
    keepReasoning?: string | null;
    streamUsage?: string | null;
  };
  lacks?: {
    reasoning?: string;
  };
  timeouts?: {
    request?: DocumentedTimeout | null;
    stream?: DocumentedTimeout | null;
    retries?: DocumentedTimeout | null;
  };
}
/**
 * 95%, over rounds.
 */
export interface Interval {
  low: number;
  high: number;
}
export interface CurvePoint {
  run: number;
  ms: number;
}
export interface Flag {
  name: string;
  detail: string;
}
/**
 * This row's time over that one's.
 */
export interface Versus {
  id: string;
  ratio: number;
  low: number;
  high: number;
  verdict: Verdict;
}
/**
 * Maps a resilience result's facts to its outcome: the worst of its behaviour's and its flaws'. A scenario's own rule comes first, then the rule for all scenarios, then the built-in policy.
 */
export interface Policy {
  /**
   * Where an editor finds this schema.
   */
  $schema?: string;
  behaviours?: BehaviourOutcomes;
  flaws?: FlawOutcomes;
  /**
   * By scenario id or alias.
   */
  scenarios?: {
    [k: string]: PolicyRules;
  };
}
/**
 * For `no-result`, `waiting` holds only within a documented or configured limit, and is `hang` otherwise.
 */
export interface BehaviourOutcomes {
  recovered?: Outcome;
  isolated?: Outcome;
  "fed-back"?: Outcome;
  surfaced?: Outcome;
  flagged?: Outcome;
  ended?: Outcome;
  "silent-wrong"?: Outcome;
  "no-result"?: Outcome;
  died?: Outcome;
}
/**
 * The best outcome that a result with the flaw can have; `graceful` overlooks it.
 */
export interface FlawOutcomes {
  "retried-hopeless"?: Outcome;
  "no-retry"?: Outcome;
  "retried-early"?: Outcome;
  "status-wrong"?: Outcome;
  late?: Outcome;
  leaked?: Outcome;
  "retried-often"?: Outcome;
  refused?: Outcome;
  "sent-cut-call"?: Outcome;
  abrupt?: Outcome;
}
export interface PolicyRules {
  behaviours?: BehaviourOutcomes;
  flaws?: FlawOutcomes;
}
/**
 * With `no-result`: the documented or configured bound on that wait.
 */
export interface Limit {
  name: "connect" | "tool" | "request" | "stream" | "retries" | "steps";
  /**
   * Absent for `steps`.
   */
  ms?: number;
  /**
   * Only for `steps`.
   */
  steps?: number;
  /**
   * Where it is documented, or the tuned setting.
   */
  source: string;
  /**
   * The wait had gone past it.
   */
  expired: boolean;
}
/**
 * How long the framework bore a silence before it gave up.
 */
export interface FiredTimeout {
  name: TimeoutName;
  ms: number;
}
export interface TimelineEvent {
  /**
   * From the `setup` command.
   */
  atMs: number;
  source: "tare" | "runner" | "llm" | "mcp";
  text: string;
  /**
   * This event is the fault.
   */
  fault?: boolean;
}
/**
 * The `results.json` of a run folder.
 */
export interface Results {
  format: 1;
  run: RunInfo;
  overhead: OverheadRow[];
  resilience: ResilienceRow[];
  fidelity?: FidelityRow[];
  sessions?: SessionsRow[];
  servers: ServersRow[];
  /**
   * The source files of Tare's own adapters, by `adapterHash` and then by name, so that a report shows the code that was measured.
   */
  sources?: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
export interface RunInfo {
  /**
   * ISO 8601.
   */
  date: string;
  preset: PresetName;
  seed: number;
  /**
   * Tare's version.
   */
  tare?: string;
  /**
   * False while running and after an interruption.
   */
  complete?: boolean;
  /**
   * `bench --resume` can continue it.
   */
  resumable?: boolean;
  patienceMs?: number;
  machines: Machine[];
  warnings?: string[];
  policy?: Policy1;
}
export interface Machine {
  id: string;
  os: string;
  cpu: string;
  cores: number;
  memoryGb: number;
  /**
   * Load averages when the run began.
   */
  load: number[];
  /**
   * Cores that other programs kept busy during timed rounds.
   */
  otherCpu?: number;
  /**
   * Whether measurement ran in a loopback-only network namespace.
   */
  isolated: boolean;
  toolchains: {
    [k: string]: string;
  };
}
/**
 * Maps a resilience result's facts to its outcome: the worst of its behaviour's and its flaws'. A scenario's own rule comes first, then the rule for all scenarios, then the built-in policy.
 */
export interface Policy1 {
  /**
   * Where an editor finds this schema.
   */
  $schema?: string;
  behaviours?: BehaviourOutcomes;
  flaws?: FlawOutcomes;
  /**
   * By scenario id or alias.
   */
  scenarios?: {
    [k: string]: PolicyRules;
  };
}
export interface TokenCounts {
  o200k_base: number;
  cl100k_base?: number;
  p50k_base?: number;
}
/**
 * Under o200k_base.
 */
export interface ToolCost {
  name: string;
  tokens: number;
  /**
   * Of the tool's description alone.
   */
  descriptionTokens: number;
  removableTokens: number;
  /**
   * The start of the description. Only `tare inspect` records it.
   */
  summary?: string;
  /**
   * The tool says so of itself.
   */
  deprecated?: boolean;
}
/**
 * What one removal saves alone, under o200k_base.
 */
export interface Saving {
  cause: SavingCause;
  /**
   * The cause in words.
   */
  label: string;
  tokens: number;
}
export interface SchemaDefect {
  /**
   * `*` where the list as a whole is at fault.
   */
  tool: string;
  kind: DefectKind;
  /**
   * A JSON pointer into the tool's input schema, or, from `/outputSchema` on, into that.
   */
  path: string;
  detail: string;
  /**
   * For `refused` and `unsupported`: the provider or client that refuses it.
   */
  provider?: string;
  /**
   * The address of its own words, or of a report that quotes its error.
   */
  source?: string;
  /**
   * The id of the rule.
   */
  rule?: string;
  /**
   * The models that the rule holds for, if not all.
   */
  models?: string;
  /**
   * The smallest edit that fixes it.
   */
  mend?: string;
  /**
   * The provider's error, as the mock words it.
   */
  error?: string;
  /**
   * For `framework`.
   */
  runner?: string;
  api?: Api;
  /**
   * For `framework`: what went into it.
   */
  sent?: string;
  /**
   * For `framework`: what came out.
   */
  received?: string;
}
/**
 * Schemas lack their descriptions.
 */
export interface ToolContract {
  name: string;
  inputSchema?: unknown;
  outputSchema?: unknown;
  readOnly?: boolean;
  taskOnly?: boolean;
}
export interface InspectedCall {
  tool: string;
  elapsedMs?: number;
  /**
   * Of the result's text.
   */
  tokens?: number;
  structuredTokens?: number;
  /**
   * Media types, by provider.
   */
  notCarried?: {
    [k: string]: string[];
  };
}
export interface ThroughResult {
  runner: string;
  title: string;
  api: Api;
  status: "measured" | "pending" | "not-applicable" | "failed";
  reason?: string;
  versions?: {
    [k: string]: string;
  };
  /**
   * What it puts ahead of each tool's name.
   */
  prefix?: string;
  /**
   * Tools that could not be fully checked.
   */
  unjudged?: {
    tool: string;
    reason: string;
  }[];
}
export interface ProbeResult {
  id: string;
  tool: string;
  /**
   * What the probe tries.
   */
  about: string;
  arguments: {
    [k: string]: unknown;
  };
  expected?: ProbeVerdict;
  /**
   * `unusable`: the schema does not compile.
   */
  schema: "accept" | "reject" | "unusable";
  server: "accept" | "reject";
  /**
   * Why the schema rejects it.
   */
  schemaSaid?: string;
  /**
   * The start of the server's error.
   */
  serverSaid?: string;
}
/**
 * Round trips of `tools/call`.
 */
export interface CallLatency {
  tool: string;
  calls: number;
  warmups: number;
  p50Ms: number;
  p95Ms: number;
}
/**
 * What the mock model says to your app.
 */
export interface Script {
  /**
   * Where an editor finds this schema.
   */
  $schema?: string;
  replies: ScriptedReply[];
}
/**
 * Has one of `text`, `json` and `call`.
 */
export interface ScriptedReply {
  when?: {
    model?: string;
    system?: string;
    user?: string;
  };
  text?: string;
  json?: {} | unknown[] | string | number | boolean | null;
  via?: string;
  call?: {
    [k: string]: {};
  };
}
