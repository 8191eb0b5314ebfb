/** What the model says to somebody's own app beyond a scenario's steps: its script, and its JSON. */
import type { ScriptedReply } from "@tare/protocol";
import { messageOf } from "@tare/protocol/errors";
import type { Message } from "../history.ts";
import { isExtraCall, stepOfCall } from "../ids.ts";
import { isSpoiled, type Progress } from "../progress.ts";
import type { ModelRequest } from "../reader.ts";
import type { Cue } from "../reply.ts";
import type { LlmEntry, Step } from "../script.ts";
import { givenAnswer, type JsonAnswer, madeAnswer } from "./json-answer.ts";
import { callsIn, pickReply } from "./replies.ts";
import { allowedTools, throughTool, type Wanted, wantedBy } from "./wanted.ts";

/** What the scenario has for a request. */
interface Staged {
  cue: Cue;
  steps: Step[];
  endless?: boolean;
}

/** An app has a few schemas, but one that builds them from its input has no end of them. */
const KEPT_ANSWERS = 64;

function historyOf({ asked }: ModelRequest): Message[] {
  return [...(asked.earlier?.messages ?? []), ...asked.messages];
}

/** Some frameworks take the result through their tool, and then ask the model for a last word. */
function justDelivered(tool: string, messages: Message[]): boolean {
  const last = messages.findLastIndex(({ role }) => role === "assistant");
  const isResult = ({ parts }: Message): boolean => parts.some(({ type }) => type === "result");
  const calls = messages.slice(last, last + 1).flatMap(callsIn);
  return (
    calls.some(
      ({ id, name, arguments: args }) =>
        name === tool && stepOfCall(id) !== "cut" && !isSpoiled(args),
    ) && messages.slice(last + 1).every(isResult)
  );
}

function stepOf(calls: NonNullable<ScriptedReply["call"]>, staged: Step[]): Step {
  const played = staged.find(({ once }) => !once);
  const isBare = (name: string): boolean =>
    played?.calls.some(({ tool, rawArguments }) => tool === name && rawArguments === "") === true;
  return {
    text: played?.text,
    calls: Object.entries(calls).map(([tool, args]) => ({
      tool,
      args,
      exact: true,
      // The scenario's own way of sending no arguments.
      rawArguments: isBare(tool) ? "" : undefined,
    })),
  };
}

export class AppModel {
  readonly #replies: ScriptedReply[];
  readonly #scriptedTools: Set<string>;
  readonly #answers = new Map<string, JsonAnswer | string>();

  constructor(replies: ScriptedReply[] = []) {
    this.#replies = replies;
    this.#scriptedTools = new Set(replies.flatMap(({ call = {} }) => Object.keys(call)));
  }

  /** A scenario's steps, less the calls that the script makes itself. A mistake is played as it is. */
  stepsBeside(steps: Step[]): Step[] {
    if (this.#scriptedTools.size === 0) return steps;
    const own = (step: Step): Step =>
      step.once
        ? step
        : { ...step, calls: step.calls.filter(({ tool }) => !this.#scriptedTools.has(tool)) };
    return steps.map(own).filter(({ calls }) => calls.length > 0);
  }

  /** How far a request is through the scenario's steps, which the calls made here do not advance. */
  progressOf(request: ModelRequest): Progress {
    const { progress } = request;
    const calls = historyOf(request).flatMap(callsIn);
    const extra = calls
      .slice(Math.max(calls.length - progress.resultCount, 0))
      .filter(({ id, name }) => isExtraCall(id) || (!id && this.#scriptedTools.has(name)));
    return { ...progress, resultCount: progress.resultCount - extra.length };
  }

  /** Replaces the scenario's cue where the app or its script asks for something else. */
  cue(request: ModelRequest, { cue: staged, steps, endless }: Staged, entry: LlmEntry): Cue {
    const { wire, asked, tools, body } = request;
    const output = wire.readOutput(body);
    const allowed = asked.toolsOff ? [] : allowedTools(tools, output);
    const callable = allowed.map(({ name }) => name);
    const messages = historyOf(request);
    const position = pickReply(this.#replies, { ...asked, messages, callable });
    const reply = position === undefined ? undefined : this.#replies[position];

    const isBarred = (tool: string): boolean =>
      !callable.includes(tool) && tools.some(({ name }) => name === tool);
    const stands = staged.step?.calls.some(({ tool }) => isBarred(tool)) === false;
    // A model's mistake comes before the script's calls, as it does before any others.
    const isMistake = endless || staged.step?.once;
    if (stands && (!reply || (isMistake && reply.call))) return staged;

    // Faults are aimed by a scenario's steps, so all of a script's calls stand for the step with the right calls.
    const index = reply?.call
      ? steps.filter(({ once }) => once).length
      : Math.max(staged.index, steps.length, 1);
    const cue = { ...staged, index, step: undefined, repeats: false, position };
    if (position !== undefined) entry.scripted = position;
    if (reply?.call) return { ...cue, step: stepOf(reply.call, steps) };
    if (reply?.text !== undefined) return { ...cue, text: reply.text };

    const via = allowed.find(({ name }) => name === reply?.via);
    const wanted = via ? throughTool(via, output) : wantedBy(asked, tools, output);
    const isStep = (name: string): boolean =>
      this.#scriptedTools.has(name) ||
      steps.some(({ calls }) => calls.some(({ tool }) => tool === name));
    const tool = wanted?.tool;
    // A script's next step may be a second try at an answer that the app turned down.
    const mayRepeat = reply !== undefined && !reply.when;
    const isOver =
      tool !== undefined &&
      ((!via && isStep(tool)) || (!mayRepeat && justDelivered(tool, messages)));
    const due = isOver ? undefined : wanted;
    if (!reply && !due) {
      if (output.mustCall && !wanted) entry.guess = "no-output-tool";
      return cue;
    }
    const json = reply ? givenAnswer(reply.json, due) : this.#made(due as Wanted);
    if (typeof json === "string") {
      entry.unfit = json;
      return cue;
    }
    if (!reply && !due?.schema) entry.guess = "no-schema";
    entry.json = { tool: json.tool, breakable: json.offSchema !== undefined };
    return { ...cue, json };
  }

  /** The answer, or a sentence on why there is none. */
  #made(wanted: Wanted): JsonAnswer | string {
    const key = JSON.stringify(wanted);
    let answer = this.#answers.get(key);
    if (answer !== undefined) return answer;
    try {
      answer = madeAnswer(wanted);
    } catch (error) {
      const title = wanted.name ?? wanted.schema?.title;
      const schema = title ? `the schema "${title}"` : "the request's schema";
      answer = `Tare found no answer that fits ${schema}: ${messageOf(error)}`;
    }
    if (this.#answers.size === KEPT_ANSWERS) this.#answers.clear();
    this.#answers.set(key, answer);
    return answer;
  }
}
