/** Joins the runner's events and both journals into one timeline. */
import { describeFault, type LlmEntry } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
import type { TimelineEvent } from "@tare/protocol";
import { type Evidence, type Exchange, llmFaults, msBetween } from "./evidence.ts";
import { counted, excerpt } from "./wording.ts";

type Happening = Omit<TimelineEvent, "atMs"> & { atNs: number | undefined };

const KEPT_AT_EACH_END = 20;

function replyInWords(reply: LlmEntry["reply"]): string {
  if (reply === "calls") return "tool calls";
  if (reply === "answer") return "the answer";
  return reply === "rejected" ? "refused" : describeFault(reply);
}

export function describeReply({ status, reply, rejection, called }: LlmEntry): string {
  const about = rejection ?? called?.join(", ");
  return [status, replyInWords(reply), about && `(${excerpt(about)})`].filter(Boolean).join(" ");
}

function llmEvents(entry: LlmEntry, index: number, fault: boolean): Happening[] {
  const results = entry.toolResults?.length
    ? `, ${counted(entry.toolResults.length, "result")}`
    : "";
  const asked = `${entry.api}${entry.stream ? ", streamed" : ""}, ${counted(entry.tools, "tool")}`;
  const source = "llm";
  return [
    { atNs: entry.arrivedNs, source, text: `request ${index + 1} (${asked}${results})` },
    {
      atNs: entry.repliedNs ?? entry.arrivedNs,
      source,
      text: `reply ${index + 1}: ${describeReply(entry)}`,
      fault: fault || undefined,
    },
    { atNs: entry.closedNs, source, text: `the client closed request ${index + 1}` },
  ];
}

function mcpEvents({
  atNs,
  repliedNs,
  server,
  connection,
  event,
  name,
  tool,
}: McpEntry): Happening[] {
  const who = `${server} #${connection}`;
  const what = {
    spawn: "started",
    request: [name, tool].filter(Boolean).join(" "),
    notification: name,
    fault: `fault ${name}`,
    signal: `got ${name}`,
    end: "its input or session was closed",
    exit: "exited",
    dropped: `the client dropped ${name}`,
  }[event];
  return [
    { atNs, source: "mcp", text: `${who}: ${what}`, fault: event === "fault" || undefined },
    { atNs: repliedNs, source: "mcp", text: `${who}: result of ${tool}` },
  ];
}

function exchangeEvents(
  command: string,
  exchange: Exchange | undefined,
  fine: string,
): Happening[] {
  const { sentNs, receivedNs, error } = exchange ?? {};
  const text = error
    ? `${command} raised ${excerpt(`${error.name}: ${error.message}`, 200)}`
    : fine;
  return [
    { atNs: sentNs, source: "tare", text: command },
    { atNs: receivedNs, source: "runner", text },
  ];
}

export function timelineOf(evidence: Omit<Evidence, "keys" | "native">): TimelineEvent[] {
  const { setup, runs, abortNs, close, stop, llm, mcp } = evidence;
  const faults = new Set(llmFaults(evidence));
  const statuses = setup.servers?.map(({ name, status }) => `${name} ${status}`).join(", ");
  const happenings: Happening[] = [
    ...exchangeEvents("setup", setup, statuses ? `setup returned (${statuses})` : "setup returned"),
    ...runs.flatMap((run) => {
      const finish = run.finish ? ` (${run.finish})` : "";
      return exchangeEvents("run", run, `run returned "${excerpt(run.text ?? "")}"${finish}`);
    }),
    { atNs: abortNs, source: "tare", text: "abort" },
    ...exchangeEvents("close", close, "close returned"),
    stop?.kind === "died"
      ? { atNs: stop.atNs, source: "runner", text: excerpt(stop.message, 200) }
      : { atNs: stop?.atNs, source: "tare", text: "stopped waiting" },
    ...llm.flatMap((entry, index) => llmEvents(entry, index, faults.has(entry))),
    ...mcp.flatMap(mcpEvents),
  ];
  return happenings
    .flatMap(({ atNs, ...event }) => (atNs === undefined ? [] : { atNs, event }))
    .sort((a, b) => a.atNs - b.atNs)
    .map(({ atNs, event }) => ({ atMs: msBetween(setup.sentNs, atNs), ...event }));
}

/** The two ends of a long timeline. */
export function shortened(timeline: TimelineEvent[]): TimelineEvent[] {
  const [first, ...rest] = timeline.slice(KEPT_AT_EACH_END, -KEPT_AT_EACH_END);
  if (!first || rest.length === 0) return timeline;
  return [
    ...timeline.slice(0, KEPT_AT_EACH_END),
    { atMs: first.atMs, source: "tare", text: `${rest.length + 1} events left out` },
    ...timeline.slice(-KEPT_AT_EACH_END),
  ];
}

export function timelineLines(timeline: TimelineEvent[]): string[] {
  return timeline.map(
    ({ atMs, source, text, fault }) =>
      `${String(atMs).padStart(6)} ms  ${source.padEnd(6)}  ${fault ? "FAULT " : ""}${text}`,
  );
}
