/** Each part of sessions must reach the framework. What it then does is for a suite to judge. */
import type { LlmEntry } from "@tare/mock-llm";
import { type Check, expectThat } from "./subject.ts";

const TRIMMED_TURNS = 5;

const shown = (request?: LlmEntry): string =>
  JSON.stringify(request?.capture?.history?.messages ?? []);

export const SESSION_CHECKS: Record<"sessions" | "approvals" | "trimming", Omit<Check, "name">> = {
  sessions: {
    sessions: true,
    mend: "Keep one history for each `session`, and none for a run without it.",
    async run(subject) {
      await subject.start({ llm: { capture: true } });
      const { tags, journal } = await subject.prove(2, undefined, "one");
      const [first = ""] = tags;
      expectThat(shown(journal.at(-1)).includes(first), "the second turn lacked the first prompt");
      const other = await subject.prove(1, undefined, "two");
      expectThat(!shown(other.journal[0]).includes(first), "one session continued another");
      const fresh = await subject.prove(1);
      expectThat(
        !shown(fresh.journal[0]).includes(first),
        "a run with no `session` continued a session",
      );
    },
  },
  approvals: {
    sessions: true,
    mend: "Make each tool of `approvals` need approval, and give its answer through the framework.",
    async run(subject) {
      await subject.start({ sessions: { approvals: { get_weather: true, add: true } } });
      await subject.prove(1);
      await subject.start({ sessions: { approvals: { get_weather: false, add: false } } });
      const { runs, toolCalls } = await subject.turn(1);
      // The model's own receipt ends each answer, and each native tool that ran adds one.
      const receipts = runs[0]?.text?.match(/rcpt_/g) ?? [];
      expectThat(toolCalls === 0 && receipts.length <= 1, "a denied tool ran");
    },
  },
  trimming: {
    sessions: true,
    mend: "Hand `keepMessages` to the framework's own trimming.",
    async run(subject) {
      const lengths: number[] = [];
      for (const sessions of [{}, { keepMessages: 5 }]) {
        await subject.start({ sessions, llm: { capture: true } });
        const { journal, runs } = await subject.turn(TRIMMED_TURNS, undefined, "one");
        const { error } = runs[0] ?? {};
        expectThat(!error, `the first turn threw ${error?.name}: ${error?.message}`);
        lengths.push(shown(journal.at(-1)).length);
      }
      const [whole = 0, trimmed = 0] = lengths;
      expectThat(trimmed < 0.9 * whole, `after ${TRIMMED_TURNS} turns, the history was no shorter`);
    },
  },
};
