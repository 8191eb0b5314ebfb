/** The app's run with no fault: what it shows of the app, or why nothing can be judged. */

import { withoutSecrets } from "@tare/coordinator/secrets";
import type { LlmEntry } from "@tare/mock-llm";
import { type Api, describeUnknown } from "@tare/protocol";
import { checkTools } from "@tare/providers";
import { sentence } from "@tare/report/text";
import { msBetween } from "@tare/suite-resilience/evidence";
import { counted, excerpt, seconds } from "@tare/suite-resilience/wording";
import { answersShown } from "./answers.ts";
import { failedToLoad } from "./crashes.ts";
import { networkAdvice } from "./isolation.ts";
import { answersIn, type Turn, turnsOf } from "./journals.ts";
import type { App, Launch, Watch } from "./launch.ts";
import { unusedReplies } from "./script.ts";
import { aftermathOf } from "./server/aftermath.ts";

export interface Control {
  launch: Launch;
  turns: Turn[];
  /** Of the request that got calls, or else of the first. */
  api: Api;
  /** The names of all the tools that it offered. */
  offered: string[];
  /** It printed the model's answer on standard output. */
  prints: boolean;
}

const MOST_REQUESTS = 100;

const BASE_URLS = `Tare sets OPENAI_BASE_URL, ANTHROPIC_BASE_URL and GOOGLE_GEMINI_BASE_URL. Most official SDKs read them, unless the code names an address:
  OpenAI     new OpenAI({ baseURL }), OpenAI(base_url=...)
  Anthropic  new Anthropic({ baseURL }), Anthropic(base_url=...)
  Google     new GoogleGenAI({ httpOptions: { baseUrl } }), genai.Client(http_options={"base_url": ...})
  .NET       OpenAI's SDK reads no address: pass new OpenAIClientOptions { Endpoint = new Uri(Environment.GetEnvironmentVariable("OPENAI_BASE_URL")) }
  Others     pass the variable on, as in createGoogle({ baseURL: process.env.GOOGLE_GEMINI_BASE_URL + "/v1beta" })
A .env file must not override them.`;

/** Whether `AzureOpenAI`, of OpenAI's JavaScript SDK, refused to start because of Tare's own variable. */
export function refusesBaseUrl({ llm, stdout, stderr }: Launch): boolean {
  return (
    llm.length === 0 && (stdout + stderr).includes("baseURL and endpoint are mutually exclusive")
  );
}

export function controlWatch(startupMs: number): Watch {
  return {
    deadlineNs: ({ startNs, llm }) =>
      llm.length > MOST_REQUESTS ? 0 : (llm[0]?.arrivedNs ?? startNs) + startupMs * 1e6,
  };
}

export function controlOf(launch: Launch): Control {
  const { llm } = launch;
  return {
    launch,
    turns: turnsOf(llm),
    api: (llm.find(({ reply }) => reply === "calls") ?? llm[0])?.api ?? "chat",
    offered: [...new Set(llm.flatMap(({ toolNames = [] }) => toolNames))],
    prints: answersShown(launch).pieces > 0,
  };
}

/** What the provider would refuse in these requests: all faults of a tool list, not just the first. */
export function refusalsIn(llm: LlmEntry[]): string[] {
  const refusals = llm.flatMap(({ api, capture, rejection, rule }) => {
    if (rejection === undefined) return [];
    const found = checkTools(api, capture?.history?.tools ?? [], capture?.model);
    if (!found.some((one) => one.rule === rule)) return excerpt(withoutSecrets(rejection), 400);
    return found.map(({ tool, message, mend, source }) =>
      withoutSecrets(`${tool ?? "the tool list"}: "${message}" Fix: ${mend} (${source})`),
    );
  });
  return [...new Set(refusals)];
}

export function howItEnded({ status, signal, startNs, endNs }: Launch): string {
  if (signal) return `was killed by ${signal}`;
  if (status !== undefined) return `exited with status ${status}`;
  return `was still running after ${seconds(msBetween(startNs, endNs))}`;
}

function unreached(launch: Launch, { input }: App): string[] {
  const stopped = launch.status === undefined && !launch.signal;
  return [
    `the app sent no request to the mock model, and ${howItEnded(launch)}.`,
    stopped
      ? "It must do one job and end; a server takes --serve. If it is slow to start, raise --startup-limit."
      : "",
    input === undefined ? "If it waits for input, give that with --input TEXT; it got none." : "",
    BASE_URLS,
  ];
}

function unfinished({ launch, turns, offered }: Control, { named }: App): string[] {
  const { llm, status, signal, trouble } = launch;
  const missing = named.find(({ name }) => !offered.includes(name));
  if (missing && offered.length === 0)
    return [`tool ${missing.name}: the app offered the model no tools.`];
  if (missing) {
    const list = `It offers: ${excerpt(offered.join(", "), 600)}`;
    return [describeUnknown("tool", missing.name, offered), list];
  }
  if (trouble) return [trouble];
  const { unfit } = llm.find((entry) => entry.unfit) ?? {};
  if (unfit) return [`${unfit}.`, "Fix the schema, or give the answer in a --script."];
  const lead = `with no fault at all, the app ${howItEnded(launch)}, after ${counted(llm.length, "model request")}.`;
  if (status === undefined && !signal) {
    const cause =
      llm.length > MOST_REQUESTS
        ? "It asks again and again, so it may wait for words that the mock never says."
        : "It must do one job, close its MCP clients and end. If it is slow, raise --startup-limit.";
    return [lead, cause];
  }
  const unanswered = turns.find(({ calls, followUp }) => calls.length > 0 && !followUp);
  if (unanswered) {
    const calls = unanswered.calls.map((call) => `${call.name}(${call.arguments})`).join(" and ");
    const given = `If it cannot take those arguments, give others: --tool NAME='{"id":"A1"}'.`;
    return [
      lead,
      `It never sent the model the result of ${calls}.`,
      status === 0 ? "It must do so to be judged with --tool." : given,
      status === 0
        ? 'If that call is its answer, say so in a --script: {"json": {...}, "via": "TOOL"}.'
        : "",
    ];
  }
  if (status === 0) return [];
  return [lead, ...new Set(llm.map(adviceOnAnswer))];
}

/** The mock's answer may be why the app failed. */
function adviceOnAnswer({ guess, json, scripted }: LlmEntry): string {
  if (guess === "no-output-tool")
    return 'It forces a tool call, and Tare cannot tell which tool takes the answer. Say so in a --script: {"json": {...}, "via": "TOOL"}.';
  if (guess === "no-schema")
    return "It asks for JSON with no schema, so Tare does not know the fields. Give the answer in a --script.";
  return json && scripted === undefined
    ? "Tare made up a JSON answer from its schema. If it needs certain values, give them in a --script."
    : "";
}

/** One message on why the control does not count, if it does not. */
export function controlFailure(control: Control, app: App): string | undefined {
  const { launch } = control;
  const { llm, unknownRoutes, tail, stdout } = launch;
  if (llm.length === 0 && launch.status && !launch.served && failedToLoad(tail)) {
    const advice = "Check that the command runs by itself, from this folder.";
    return withoutSecrets(`the app could not start: ${tail}\n${advice}`);
  }
  const lacking =
    unknownRoutes.length > 0 &&
    `asked for ${unknownRoutes.join(", ")}, which the mock does not serve.`;
  const lines = llm.length === 0 ? unreached(launch, app) : unfinished(control, app);
  const { served } = launch;
  if (lines.length === 0 && answersIn(llm).length > 0) {
    const left = served && aftermathOf(served, launch);
    return (
      left && withoutSecrets(`with no fault at all, a second job must work too: ${left.detail}`)
    );
  }
  const output = stdout.trim() && `Its output ends: ${excerpt(stdout.slice(-300), 300)}`;
  const [lead = "the app never asked the model for its answer.", ...advice] = lines;
  // An app that goes on after a 404 has failed for some other reason.
  const diedOfRoute = lacking && (llm.length === 0 || launch.status !== 0);
  const said = [
    diedOfRoute && `the app ${lacking}`,
    diedOfRoute ? sentence(lead) : lead,
    tail ? `Its standard error ends: ${tail}` : `Its standard error is empty. ${output}`.trim(),
    served &&
      `That is the client. The server ${served.down ?? "is up"}, and its log ${served.tail ? `ends: ${served.tail}` : "is empty."}`,
    lacking && !diedOfRoute && `It ${lacking}`,
    // An app that reached the mock has its address.
    ...(llm.length === 0 && (lacking || launch.embeddings) ? [] : advice),
    ...(llm.length > 0 ? unusedReplies(app.script, llm) : []),
    !launch.trouble && networkAdvice(app.isolation, llm.length > 0),
  ];
  return withoutSecrets(said.filter(Boolean).join("\n"));
}
