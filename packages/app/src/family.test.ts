import { afterEach, expect, test, vi } from "vitest";
import { family, rightVerdicts, verdictsOf } from "./testing/family.ts";

afterEach(() => void vi.unstubAllEnvs());

// The first app with each quirk, among those that have it in the second of two model calls.
const apps = family(400, 1).filter(({ steps, quirkAt }) => steps.length === 2 && quirkAt === 2);
const few = apps.filter(
  ({ quirk }, index) => apps.findIndex((one) => one.quirk === quirk) === index,
);
const [first] = few;
few.push({ ...first, steps: ["classify", "plain"], quirk: "reuses", scenarios: ["llm-401"] });

test.for(few)(
  "an app on $api that $quirk at call $quirkAt of $steps gets the right verdicts",
  async (app) => {
    // Reading those would double the time that each launch takes.
    vi.stubEnv("NODE_EXTRA_CA_CERTS", undefined);
    const { verdicts, words } = await verdictsOf(app);
    expect(verdicts, words.join("\n")).toEqual(rightVerdicts(app));
  },
);

test.for(["classify triage handed", "classify classify agent"])(
  "%s: an app that prints the first answer in place of the last is wrong",
  async (shape) => {
    const app = {
      ...{ api: "chat", stream: false, steps: shape.split(" "), reports: "throws", noise: [] },
      ...{ quirk: "reuses", quirkAt: 2, scenarios: ["llm-401"] },
    };
    expect((await verdictsOf(app)).verdicts["llm-401 at 2"]).toBe("wrong");
  },
);
