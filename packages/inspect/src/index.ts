/** Weighs anybody's MCP servers. It lists their tools, and calls only those that it is told to. */
import { describeMachine } from "@tare/coordinator/machine";
import type { SchemaDefect, ServersRow } from "@tare/protocol";
import { endOf, excerpt } from "@tare/suite-servers/excerpt";
import type { Called } from "./call/index.ts";
import type { WantedCall } from "./call/plan.ts";
import { type Capture, type CaptureOptions, capture } from "./capture.ts";
import { type Count, counterThread } from "./counter-thread.ts";
import { figuresOf, type Reckoning, safeDefect } from "./figures.ts";
import { protocolDefects } from "./protocol/check.ts";
import { type Audience, audienceOf, refusalsOfCount } from "./refusals.ts";
import { redactor } from "./secrets.ts";
import type { Target } from "./target.ts";
import { WHOLE_LIST } from "./totals.ts";

export interface InspectOptions extends CaptureOptions {
  /** The providers and clients whose rules apply. Default: all. */
  audience?: string[];
  calls?: WantedCall[];
  isBrief?: Reckoning["isBrief"];
  /** Judges the tools that the model would get, once their server has been ended. */
  through?: Reckoning["through"];
}

function misspelt({ filter }: Target, captured: Capture): string[] {
  if (!filter || !("listing" in captured)) return [];
  const names = new Set(captured.listing.tools.map(({ name }) => name));
  const unknown = filter.named.filter((name) => !names.has(name));
  return unknown.length > 0 ? [`Its filter names tools that it lacks: ${unknown.join(", ")}`] : [];
}

async function rowOf(
  target: Target,
  captured: Capture,
  called: Called[],
  audience: Audience,
  count: Count,
  { through, isBrief }: InspectOptions,
): Promise<ServersRow> {
  const redact = redactor(target, process.env);
  const warnings = [
    ...(target.warnings ?? []),
    ...captured.warnings,
    ...misspelt(target, captured),
  ];
  const row: ServersRow = {
    id: `inspect/${target.name}:default`,
    runner: `inspect/${target.name}`,
    title: target.name,
    variant: "default",
    machine: describeMachine().id,
    status: "measured",
    versions: {},
    adapterHash: "",
    transport: "problem" in target ? undefined : "url" in target ? "http" : "stdio",
    client: target.client,
    warnings: warnings.map((warning) => excerpt(redact(warning))),
  };
  const exchanged = [
    ...(captured.defects ?? []),
    ...protocolDefects(captured.observations, audience),
    ...called.flatMap(({ defects }) => defects),
  ].map((defect) => safeDefect(defect, redact));
  if ("reason" in captured) {
    const faults = exchanged.filter(({ kind }) => kind === "protocol");
    const defects = faults.length > 0 ? faults : undefined;
    const reason = excerpt(redact(captured.reason), 311);
    return { ...row, status: "failed", reason, defects, stderr: endOf(redact(captured.log ?? "")) };
  }
  const hasFailedCall = exchanged.some(({ rule }) => rule?.startsWith("call-"));
  const log = hasFailedCall ? captured.errorLog : undefined;
  await log?.settled();
  const { filter } = target;
  const figures = await figuresOf(captured, {
    audience,
    filter,
    isBrief,
    count,
    redact,
    through:
      through &&
      (async (...given) => {
        await captured.end();
        return through(...given);
      }),
  });
  return {
    ...row,
    ...figures,
    stderr: log && endOf(redact(log.text())),
    warnings: [row, figures].flatMap((one) => one.warnings ?? []),
    defects: [...exchanged, ...(figures.defects ?? [])],
    calls:
      called.length > 0
        ? called.map(({ call }) => ({ ...call, tool: redact(call.tool) }))
        : undefined,
  };
}

/** Two projects of one file may each have a server of the same name. */
function namedApart(targets: Target[]): Target[] {
  const taken = new Set<string>();
  return targets.map((target) => {
    let { name } = target;
    for (let next = 2; taken.has(name); next++) name = `${target.name}-${next}`;
    taken.add(name);
    return { ...target, name };
  });
}

/** A request holds the tools of all servers, so a limit on their number is everyone's fault. */
function withJointRefusals(rows: ServersRow[], audience: Audience): ServersRow[] {
  const offering = rows.filter(({ tools }) => tools);
  if (offering.length < 2) return rows;
  const total = offering.reduce((sum, { tools = 0 }) => sum + tools, 0);
  const joint = refusalsOfCount(total, audience);
  const isOwn = ({ tool, rule }: SchemaDefect): boolean =>
    tool !== WHOLE_LIST || !joint.some((other) => other.rule === rule);
  return rows.map((row) =>
    row.tools ? { ...row, defects: [...joint, ...(row.defects ?? []).filter(isOwn)] } : row,
  );
}

interface Opened {
  target: Target;
  captured: Capture;
}

/** With a server missing, a name may be of its tool and not of another's, so nothing is called. */
async function callsOn(opened: Opened[], wanted: WantedCall[], count: Count): Promise<Called[]> {
  if (wanted.length === 0) return [];
  const servers = opened.flatMap(({ target: { name, filter }, captured }) => {
    if (!("listing" in captured)) return [];
    const tools = captured.listing.tools.filter((tool) => filter?.shows(tool.name) ?? true);
    return [{ ...captured, server: name, tools }];
  });
  if (servers.length === opened.length)
    return (await import("./call/index.ts")).makeCalls(wanted, servers, count);
  for (const { captured } of opened.filter((one) => "reason" in one.captured)) {
    captured.warnings.push("No tool was called, since this server failed.");
  }
  return [];
}

/** The servers start side by side. One that fails gives a `failed` row. */
export async function inspect(all: Target[], options: InspectOptions): Promise<ServersRow[]> {
  const { calls = [] } = options;
  const audience = audienceOf(options.audience);
  const count = counterThread();
  // Nothing is analysed until all have answered, since that would add to a slower one's time.
  const opened = await Promise.all(
    namedApart(all).map(async (target) => {
      const captured = await capture(target, options);
      if (calls.length === 0) void captured.end();
      return { target, captured };
    }),
  );
  try {
    const called = await callsOn(opened, calls, count);
    const rows = opened.map(({ target, captured }) => {
      const own = called.filter(({ server }) => server === target.name);
      return rowOf(target, captured, own, audience, count, options);
    });
    return withJointRefusals(await Promise.all(rows), audience);
  } finally {
    await Promise.all(opened.map(({ captured }) => captured.end()));
  }
}
