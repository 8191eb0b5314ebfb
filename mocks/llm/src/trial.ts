/** One namespace of the mock: plays its script to each request, and journals it. */
import type { ServerResponse } from "node:http";
import { nowNs, receipt } from "@tare/protocol/conversation";
import { AppModel } from "./answers/app-model.ts";
import type { Json, Received } from "./body.ts";
import { stepsFor } from "./calls.ts";
import { deliver, sendJson } from "./delivery.ts";
import { detailOf, timeoutsIn } from "./detail.ts";
import { type Direction, progressSince, type Question, questionOf } from "./direction.ts";
import { parseExact } from "./exact-json.ts";
import type { Progress } from "./progress.ts";
import { type ModelRequest, Reader } from "./reader.ts";
import { Recent } from "./recent.ts";
import { Refusal } from "./refusal.ts";
import { type Cue, carries, compose, stepReached } from "./reply.ts";
import type { FaultRule, LlmEntry, LlmFault, LlmScript, Plot, Step } from "./script.ts";
import { senderOf } from "./sender.ts";
import type { Endpoint, Reply, Wire } from "./wires/wire.ts";

export interface TrialOptions {
  /** Serves somebody's own app, which may lack the script's tools. */
  anyApp?: boolean;
  /** Counts limited faults and steps for each process that sends an untagged prompt. */
  perProcess?: boolean;
  direct?: (question: Question) => Direction;
  /** Takes each entry, once the reply has begun. */
  onEntry?: (entry: LlmEntry) => void;
  /** Default: true. */
  journal?: boolean;
}

/** The faults under which the model still says all that the script has for it. */
const HARMLESS = new Set([undefined, "stream-split", "stream-interleaved"]);

export class Trial {
  readonly unserved = new Set<string>();
  readonly journal: LlmEntry[] = [];
  readonly #script: LlmScript;
  readonly #options: TrialOptions;
  readonly #plots = new Map<string | undefined, Plot>();
  readonly #readers = new Map<Wire, Reader>();
  /** For each conversation, how often it has met each limited fault or step. */
  readonly #uses = new Recent<Map<FaultRule | number, number>>();
  readonly #held = new Set<ServerResponse>();
  readonly #model: AppModel | undefined;

  constructor(script: LlmScript, options: TrialOptions = {}) {
    this.#script = script;
    this.#options = options;
    this.#model = options.anyApp ? new AppModel(script.replies) : undefined;
    this.replot(script.byTag ?? {});
  }

  serve(wire: Wire, endpoint: Endpoint, received: Received, response: ServerResponse): void {
    const entry: LlmEntry = {
      api: wire.api,
      stream: false,
      step: 0,
      arrivedNs: nowNs(),
      requestBytes: received.length,
      tools: 0,
      reply: "rejected",
    };
    let reader = this.#readers.get(wire);
    if (!reader) {
      reader = new Reader(wire, this.#script);
      this.#readers.set(wire, reader);
    }
    try {
      this.#play(reader.read(received, endpoint, entry), entry, response);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      entry.status = error.status;
      entry.rejection = error.message;
      if (error.grounds.rule) entry.rule = error.grounds.rule;
      entry.repliedNs = nowNs();
      sendJson(response, error.status, wire.errors.refused(error));
    }
    if (entry.capture) entry.capture.timeouts = timeoutsIn(response.req.headers);
    if (this.#options.journal !== false) this.journal.push(entry);
    this.#options.onEntry?.(entry);
  }

  replot(byTag: Record<string, Plot>): void {
    for (const [tag, plot] of Object.entries(byTag)) this.#plots.set(tag, plot);
  }

  /** The entries as they stand now. One whose reply is held changes later. */
  peek(): LlmEntry[] {
    return this.journal.map((entry) => ({ ...entry }));
  }

  close(): void {
    for (const response of this.#held) response.destroy();
  }

  #play(request: ModelRequest, entry: LlmEntry, response: ServerResponse): void {
    const script = this.#script;
    const { wire, asked, progress } = request;
    const position = this.#model?.progressOf(request) ?? progress;
    const direction = this.#options.direct?.(questionOf(request, position));
    const conversation = direction?.only
      ? `call ${direction.call}`
      : (progress.tag ?? `${this.#sender(response)} asks ${progress.prompt}`);
    const cue = this.#cue(request, position, conversation, entry, direction);
    const fault = this.#faultFor(conversation, request, cue, direction);
    // A call's id names its step in the whole conversation.
    const inWhole = direction ? { ...cue, index: cue.index + direction.from.stepByIds } : cue;
    const key = direction?.key;
    const reply = key
      ? compose(
          { ...script, key },
          { ...request, progress: { ...progress, receipts: [] } },
          inWhole,
          fault,
        )
      : compose(script, request, inWhole, fault);
    if (key) entry.proof = receipt(key, "model", progress.tag ?? "");
    if (direction) Object.assign(entry, { call: direction.call, task: direction.task });
    entry.step = cue.index;
    entry.reply = fault?.kind ?? (cue.step ? "calls" : "answer");
    if (cue.json || cue.text) entry.answer = reply.calls[0]?.arguments ?? reply.deltas.join("");

    if (script.delayMs) {
      const timer = setTimeout(deliver, script.delayMs, response, entry, request, reply, fault);
      response.once("close", () => clearTimeout(timer));
    } else {
      deliver(response, entry, request, reply, fault);
    }
    if (!response.writableEnded) this.#hold(response, entry);

    if (HARMLESS.has(fault?.kind)) {
      if (cue.step?.once) this.#use(conversation, cue.index);
      // The same words, asked again, are a new conversation that meets the faults afresh.
      if (!cue.step && progress.tag === undefined && !direction?.only)
        this.#uses.delete(conversation);
      this.#record(request, reply, entry);
    }
    if (script.detail) Object.assign(entry, detailOf(request.tools, asked.messages));
    wire.remember?.(asked, progress, reply, request.reading);
  }

  #sender({ socket }: ServerResponse): string {
    const { faults = [], steps } = this.#script;
    const counts =
      faults.some((rule) => rule.times || rule.onward) || steps.some((step) => step.once);
    return counts && this.#options.perProcess && socket ? senderOf(socket) : "";
  }

  #cue(
    request: ModelRequest,
    position: Progress,
    conversation: string,
    entry: LlmEntry,
    direction?: Direction,
  ): Cue {
    const script = this.#script;
    const { tools, progress } = request;
    const plot = this.#plots.get(progress.tag) ?? script;
    const offeredOnly = this.#options.anyApp === true || script.offeredOnly === true;
    const steps = direction?.steps ?? stepsFor(plot.steps, tools, offeredOnly);
    const { endless } = direction?.only ?? script;
    const model = this.#model;
    if (!model) return this.#stepCue(request, conversation, plot, steps, endless);
    const beside = {
      ...request,
      progress: direction ? progressSince(position, direction.from) : position,
    };
    const staged = this.#stepCue(
      beside,
      conversation,
      plot,
      endless ? steps : model.stepsBeside(steps),
      endless,
    );
    return model.cue(request, { cue: staged, steps, endless }, entry);
  }

  #stepCue(
    request: ModelRequest,
    conversation: string,
    plot: Plot,
    steps: Step[],
    loops = false,
  ): Cue {
    const { asked, tools, progress } = request;
    const endless = loops && steps.length > 0;

    let index = stepReached(steps, endless, progress);
    while (steps[index]?.once && this.#uses.get(conversation)?.has(index)) index++;
    const repeats = index >= steps.length;
    // A model calls nothing when it is offered nothing, or told not to.
    if (tools.length === 0 || asked.toolsOff || (repeats && !endless)) {
      index = Math.max(index, plot.steps.length);
      return { index, step: undefined, repeats: false, usage: plot.answerUsage };
    }
    const step = steps[index] ?? steps.at(-1);
    return { index, step, repeats, usage: step?.usage };
  }

  #faultFor(
    conversation: string,
    request: ModelRequest,
    cue: Cue,
    direction?: Direction,
  ): LlmFault | undefined {
    const { wire, asked, progress } = request;
    const faults = direction?.only
      ? direction.only.faults
      : (this.#plots.get(progress.tag)?.faults ?? this.#script.faults);
    return faults?.find((rule) => {
      const { kind } = rule.fault;
      return (
        ((rule.step ?? cue.index) === cue.index || this.#hasBegun(conversation, rule)) &&
        wire.lacks[kind] === undefined &&
        (asked.stream || !kind.startsWith("stream-")) &&
        (cue.step || (kind !== "call-truncated" && kind !== "stream-interleaved")) &&
        carries(cue, request, kind) &&
        (!(rule.times !== undefined || rule.onward) ||
          this.#use(conversation, rule) <= (rule.times ?? Infinity))
      );
    })?.fault;
  }

  #hasBegun(conversation: string, rule: FaultRule): boolean {
    return rule.onward === true && this.#uses.get(conversation)?.has(rule) === true;
  }

  #record({ wire, asked, reading }: ModelRequest, reply: Reply, entry: LlmEntry): void {
    if (this.#script.detail && reply.calls.length > 0 && !entry.json) {
      entry.called = reply.calls.map((call) => call.name);
    }
    if (!entry.capture) return;
    entry.capture.said = wire.said(parseExact(wire.body(asked, reply)) as Json, reading);
    if (!asked.omitsUsage) entry.capture.usage = reply.usage;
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
