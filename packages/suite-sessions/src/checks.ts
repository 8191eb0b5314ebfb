/** The checks, as data: the turns that each plays, and what should hold after them. */
import type { Rating } from "@tare/engine";
import { describeUnknown, InputError, type Options, type ToolName } from "@tare/protocol";
import picomatch from "picomatch";

/** The server's tools. Two of them differ from the others in how they answer. */
export const SLOW_TOOL: ToolName = "echo";
export const FAILING_TOOL: ToolName = "get_time";
export const APPROVED_TOOL: ToolName = "add";
export const DENIED_TOOL: ToolName = "get_weather";

/** What goes wrong in a turn. The first three stand in place of the model's answer. */
export type Trouble =
  "provider-error" | "cut-stream" | "abort-in-model" | "abort-in-tool" | "failed-tool" | "step-cap";

export interface TurnPlan {
  /** The tools that each reply calls, ahead of the answer. At the step cap, the last repeats. */
  steps: ToolName[][];
  trouble?: Trouble;
}

/** How a runner is set up. The checks of one mode share a process. */
export interface Mode {
  stream?: boolean;
  reasoning?: boolean;
  approvals?: boolean;
  keepMessages?: number;
  /** The user presses Stop. These checks mostly wait, and so run beside the others. */
  stops?: boolean;
}

export type Feature = "sessions" | "approvals" | "trimming" | "streaming" | "abort" | "reasoning";

/** Who says that the ideal is right. A request that the provider refuses always rests on its rule. */
export type Basis = "provider" | "docs" | "opinion";

export const BASES: Record<Basis, string> = {
  provider: "a provider's rule",
  docs: "the framework's docs",
  opinion: "Tare's opinion",
};

/** Where one cause fails several checks, one of them carries its weight. */
export interface Check extends Rating {
  /** Stable. */
  id: string;
  /** What happens first, as it opens the sentence of a finding. */
  when: string;
  ideal: string;
  basis: Basis;
  needs: Feature[];
  /** It is played in each that the runner has, and the worst result stands. */
  modes: Mode[];
  /** A runner with approvals and no sessions plays the first alone. */
  turns: TurnPlan[];
  /** How many conversations play the turns side by side. Default: 1. */
  conversations?: number;
  fixedBy: (keyof Options)[];
}

const TALK: TurnPlan = { steps: [] };
const ONE_CALL: TurnPlan = { steps: [["add"]] };
/** To one tool: a client that mixes up the names in a step fails `second-turn`, and not this too. */
const TWO_CALLS: TurnPlan = { steps: [["add", "add"]] };
const TWO_STEPS: TurnPlan = { steps: [["get_weather"], ["add"]] };
const THREE_CALLS: TurnPlan = { steps: [["get_weather", "add"], ["add"]] };

const bothWays = (mode: Mode = {}): Mode[] => [mode, { ...mode, stream: true }];

const SECOND_TURN = {
  when: "In a chat of two turns",
  ideal: "The first turn's prompt, calls, results and answer arrive once, in order.",
  basis: "docs",
  turns: [THREE_CALLS, ONE_CALL],
  fixedBy: ["keepHistory"],
} satisfies Partial<Check>;

/** The first turn shows whether the failure wipes what came before it, the last whether saving goes on. */
function afterFailure(failing: TurnPlan, ...needs: Feature[]) {
  return {
    ideal:
      "Later turns work, nothing is doubled, a tool that finished is in the history, and no tool runs again.",
    basis: "opinion",
    needs: ["sessions", ...needs],
    modes: needs.includes("streaming")
      ? [{ stream: true }]
      : bothWays(needs.includes("abort") ? { stops: true } : {}),
    turns: [TALK, failing, ONE_CALL, TALK],
    fixedBy: ["keepHistory"],
  } satisfies Partial<Check>;
}

function approving(first: TurnPlan) {
  return {
    basis: "docs",
    needs: ["approvals"],
    modes: bothWays({ approvals: true }),
    turns: first.trouble ? [first, TALK, TALK] : [first, TALK],
    fixedBy: ["keepHistory"],
  } satisfies Partial<Check>;
}

export const CHECKS: Check[] = [
  {
    id: "second-turn",
    title: "a second turn",
    trigger: "common",
    effect: "high",
    ...SECOND_TURN,
    needs: ["sessions"],
    modes: [{}],
  },
  {
    id: "second-turn-streamed",
    title: "a streamed second turn",
    trigger: "common",
    effect: "medium",
    ...SECOND_TURN,
    when: "In a streamed chat of two turns",
    needs: ["sessions", "streaming"],
    modes: [{ stream: true }],
  },
  {
    id: "second-turn-reasoning",
    title: "a second turn with reasoning on",
    trigger: "common",
    effect: "medium",
    ...SECOND_TURN,
    when: "With reasoning on",
    needs: ["sessions", "reasoning"],
    modes: bothWays({ reasoning: true }),
    fixedBy: ["keepReasoning"],
  },
  {
    id: "error-before-tool",
    title: "a provider error before any tool ran",
    trigger: "common",
    effect: "high",
    when: "After a provider error",
    ...afterFailure({ steps: [], trouble: "provider-error" }),
    ideal: "Later turns work, and nothing is doubled. The failed turn may be dropped.",
  },
  {
    id: "error-after-tool",
    title: "a provider error that follows a tool call",
    trigger: "common",
    effect: "high",
    when: "After a provider error that followed a tool call",
    ...afterFailure({ ...ONE_CALL, trouble: "provider-error" }),
  },
  {
    id: "cut-stream",
    title: "a cut stream that follows a tool call",
    trigger: "occasional",
    effect: "high",
    when: "After a cut stream",
    ...afterFailure({ ...ONE_CALL, trouble: "cut-stream" }, "streaming"),
  },
  {
    id: "abort-in-model",
    title: "Stop while the model answers",
    trigger: "occasional",
    effect: "high",
    when: "After the user stopped the model's answer",
    ...afterFailure({ ...ONE_CALL, trouble: "abort-in-model" }, "abort"),
  },
  {
    id: "abort-in-tool",
    title: "Stop during a tool call",
    trigger: "common",
    effect: "high",
    when: "After the user stopped a tool call",
    ...afterFailure({ steps: [["add"], [SLOW_TOOL]], trouble: "abort-in-tool" }, "abort"),
  },
  {
    id: "failed-tool",
    title: "a failed tool",
    trigger: "common",
    effect: "high",
    when: "After a failed tool",
    ...afterFailure({ steps: [["add", FAILING_TOOL]], trouble: "failed-tool" }),
    fixedBy: ["keepHistory", "feedToolErrors"],
  },
  {
    id: "step-cap",
    title: "a turn that hits the step cap",
    trigger: "occasional",
    effect: "high",
    when: "After a turn hit the step cap",
    ...afterFailure({ ...ONE_CALL, trouble: "step-cap" }),
  },
  {
    id: "two-sessions",
    title: "two conversations at once",
    trigger: "common",
    effect: "high",
    when: "With two conversations on one agent",
    ideal: "Nothing of one reaches the other.",
    basis: "docs",
    needs: ["sessions"],
    modes: bothWays(),
    // The slow tool holds both first turns open together.
    turns: [{ steps: [["add"], [SLOW_TOOL]] }, ONE_CALL],
    conversations: 2,
    fixedBy: [],
  },
  {
    id: "trimming",
    title: "its own trimming of a long chat",
    trigger: "occasional",
    effect: "high",
    when: "With trimming on",
    ideal: "No call is parted from its result, and the newest messages stay.",
    basis: "opinion",
    needs: ["sessions", "trimming"],
    // Turns of unlike lengths and two limits put the cut at each kind of message.
    modes: [{ keepMessages: 6 }, { keepMessages: 7 }],
    turns: [ONE_CALL, ONE_CALL, TWO_CALLS, TALK, TWO_STEPS, TALK, ONE_CALL],
    fixedBy: [],
  },
  {
    id: "approval-denied",
    title: "a denied call",
    trigger: "common",
    effect: "high",
    when: "When a call is denied",
    ideal: "It never runs, and the model is told.",
    ...approving({ steps: [[DENIED_TOOL]] }),
  },
  {
    id: "approval-granted",
    title: "an approved call",
    trigger: "common",
    effect: "high",
    when: "When a call is approved",
    ideal: "It runs once.",
    ...approving({ steps: [[APPROVED_TOOL]] }),
  },
  {
    id: "approval-mixed",
    title: "an approved and a denied call in one step",
    trigger: "occasional",
    effect: "high",
    when: "When one call of a step is approved and another denied",
    ideal: "Each gets its own answer.",
    ...approving({ steps: [[DENIED_TOOL, APPROVED_TOOL]] }),
  },
  {
    id: "approval-then-error",
    title: "a provider error just after an approval",
    trigger: "occasional",
    effect: "high",
    when: "After a provider error that followed an approved call",
    ideal: "The tool is in the next turn's history, and does not run again.",
    ...approving({ steps: [[APPROVED_TOOL]], trouble: "provider-error" }),
    basis: "opinion",
    needs: ["sessions", "approvals"],
  },
];

/** In the catalogue's order. No globs means all. */
export function selectChecks(globs: string[]): Check[] {
  const ids = CHECKS.map(({ id }) => id);
  const unknown = globs.find(
    (glob) => glob === "" || !ids.some((id) => picomatch.isMatch(id, glob)),
  );
  if (unknown !== undefined) throw new InputError(describeUnknown("check", unknown, ids));
  return CHECKS.filter(({ id }) => globs.length === 0 || picomatch.isMatch(id, globs));
}
