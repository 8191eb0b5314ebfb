/** One namespace of the mock: plays its script to each request, and journals it. */
import type { ServerResponse } from "node:http";
import type { Api } from "@tare/protocol";
import { nowNs, TAG_PATTERN } from "@tare/protocol/conversation";
import { decompress } from "./body.ts";
import { BodyParser } from "./body-parser.ts";
import { readChatHistory } from "./chat-history.ts";
import { deliver, sendJson } from "./delivery.ts";
import { detailOf, hashOf } from "./detail.ts";
import { newId } from "./ids.ts";
import { Recent } from "./recent.ts";
import { Refusal } from "./refusal.ts";
import { answerReply, callsReply, type Reply, stepReached, stepsFor } from "./reply.ts";
import { type ModelRequest, readRequest } from "./request.ts";
import { type ResponseStore, readResponsesHistory, storeResponse } from "./responses-history.ts";
import {
  ANSWER_LEAD,
  type FaultRule,
  type LlmEntry,
  type LlmFault,
  type LlmScript,
  SPLIT_LEAD,
  type Step,
} from "./script.ts";

export interface TrialOptions {
  /** Serves somebody's own app, which may lack the script's tools. */
  anyApp?: boolean;
  /** Takes each entry, once the reply has begun, in place of the journal. */
  onEntry?: ((entry: LlmEntry) => void) | undefined;
}

export class Trial {
  readonly journal: LlmEntry[] = [];
  readonly #script: LlmScript;
  readonly #options: TrialOptions;
  readonly #parser = new BodyParser();
  readonly #responses: ResponseStore = new Recent();
  /** For each conversation, how often it has met each limited fault or step. */
  readonly #uses = new Recent<Map<FaultRule | number, number>>();
  readonly #held = new Set<ServerResponse>();

  constructor(script: LlmScript, options: TrialOptions = {}) {
    this.#script = script;
    this.#options = options;
  }

  serve(api: Api, bytes: Buffer, encoding: string | undefined, response: ServerResponse): void {
    const entry: LlmEntry = {
      api,
      stream: false,
      step: 0,
      arrivedNs: nowNs(),
      requestBytes: bytes.length,
      tools: 0,
      reply: "rejected",
    };
    try {
      this.#play(this.#read(entry, decompress(bytes, encoding)), entry, response);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      entry.status = 400;
      entry.rejection = error.message;
      entry.repliedNs = nowNs();
      sendJson(response, 400, error.body);
    }
    if (this.#options.onEntry) this.#options.onEntry(entry);
    else this.journal.push(entry);
  }

  close(): void {
    for (const response of this.#held) response.destroy();
  }

  #read(entry: LlmEntry, bytes: Buffer): ModelRequest {
    entry.requestBytes = bytes.length;
    if (this.#script.detail) entry.bodyHash = hashOf(bytes);
    const text = bytes.toString();
    try {
      const body = this.#parser.parse(text);
      entry.stream = body.stream === true;
      entry.tools = Array.isArray(body.tools) ? body.tools.length : 0;
      const history =
        entry.api === "chat" ? readChatHistory(body) : readResponsesHistory(body, this.#responses);
      if (history.tag !== undefined) entry.tag = history.tag;
      const tools = this.#parser.tools(entry.api, body, text);
      return readRequest(entry.api, body, history, tools, bytes.length);
    } catch (error) {
      // A refused request still belongs to its run.
      const tag = entry.tag ?? TAG_PATTERN.exec(text)?.[1];
      if (tag !== undefined) entry.tag = tag;
      throw error;
    }
  }

  #play(request: ModelRequest, entry: LlmEntry, response: ServerResponse): void {
    const script = this.#script;
    const offeredOnly = this.#options.anyApp || script.offeredOnly;
    const steps = offeredOnly ? stepsFor(script.steps, request.tools) : script.steps;
    const endless = script.endless === true && steps.length > 0;
    const conversation = request.history.tag ?? `untagged ${request.history.prompt}`;

    let step = stepReached(steps, endless, request.history);
    while (steps[step]?.once && this.#uses.get(conversation)?.has(step)) step++;
    const answers = !request.mayCall || (step >= steps.length && !endless);
    entry.step = answers ? Math.max(step, script.steps.length) : step;

    const fault = this.#faultFor(conversation, entry);
    entry.reply = fault?.kind ?? (answers ? "answer" : "calls");
    const reply = this.#compose(request, answers ? [] : steps, entry.step, fault);
    if (fault === undefined || fault.kind === "stream-split") {
      if (!answers && steps[step]?.once) this.#use(conversation, step);
      // The same words, asked again, are a new conversation that meets the faults afresh.
      if (answers && request.history.tag === undefined) this.#uses.delete(conversation);
      if (script.detail && !answers) entry.called = reply.calls.map((call) => call.name);
    }
    if (script.detail) Object.assign(entry, detailOf(request));

    if (script.delayMs) {
      const timer = setTimeout(deliver, script.delayMs, response, entry, request, reply, fault);
      response.once("close", () => clearTimeout(timer));
    } else {
      deliver(response, entry, request, reply, fault);
    }
    if (!response.writableEnded) this.#hold(response, entry);
    if (request.api === "responses") storeResponse(this.#responses, request.history, reply);
  }

  /** With no `steps`, the answer. */
  #compose(request: ModelRequest, steps: Step[], step: number, fault?: LlmFault): Reply {
    switch (fault?.kind) {
      case "empty":
        return { id: newId(step), deltas: [], calls: [] };
      case "stream-cut":
      case "stream-error":
      case "stream-stall":
        return { id: newId(step), deltas: [ANSWER_LEAD], calls: [] };
    }
    if (steps.length > 0) return callsReply(steps, step, request);
    const lead = fault?.kind === "stream-split" ? SPLIT_LEAD : ANSWER_LEAD;
    return answerReply(this.#script, step, request, lead);
  }

  #faultFor(conversation: string, { step, stream }: LlmEntry): LlmFault | undefined {
    return this.#script.faults?.find(
      (rule) =>
        (rule.step ?? step) === step &&
        (stream || !rule.fault.kind.startsWith("stream-")) &&
        (rule.times === undefined || this.#use(conversation, rule) <= rule.times),
    )?.fault;
  }

  /** Counts one more use of a fault rule or a step, and returns the count. */
  #use(conversation: string, used: FaultRule | number): number {
    const uses = this.#uses.get(conversation) ?? new Map<FaultRule | number, number>();
    const count = (uses.get(used) ?? 0) + 1;
    this.#uses.set(conversation, uses.set(used, count));
    return count;
  }

  #hold(response: ServerResponse, entry: LlmEntry): void {
    this.#held.add(response);
    response.once("close", () => {
      this.#held.delete(response);
      if (entry.repliedNs === undefined) entry.closedNs = nowNs();
    });
  }
}
