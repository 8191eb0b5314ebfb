import { cross, range } from "d3-array";
import { expect, test } from "vitest";
import { headlineBlocks } from "./headlines.ts";
import { overviewsOf } from "./overview.ts";
import { isRecommended, turningPointOf } from "./recommend.ts";

const COUNTS = cross(range(4), range(3), (more, critical) => ({
  serious: more + critical,
  critical,
}));
const FIELDS = cross(COUNTS, COUNTS, COUNTS);

test("something is always recommended, and nothing that a better one is not", () => {
  for (const field of FIELDS) {
    const verdicts = field.map((own, at) => isRecommended(own, field.toSpliced(at, 1)));
    expect(verdicts).toContain(true);
    const [a, b] = field;
    if (verdicts[1] && a.serious <= b.serious && a.critical <= b.critical)
      expect(verdicts[0]).toBe(true);
  }
});

test("a leader with no critical finding survives one more, or one fewer for a rival", () => {
  for (const [own, ...others] of FIELDS) {
    if (
      own.critical === 0 &&
      others.every(({ serious }) => serious >= own.serious) &&
      others.every(({ critical }) => critical === 0)
    )
      expect(turningPointOf(own, others)).toBeUndefined();
  }
});

/** A row's `mark`: `.` passes, `x` fails, `?` is pending. Check 0 is critical, 1 minor, the rest serious. */
const suite = {
  name: "toy",
  judge: ({ mark }) => ({
    passes: mark === ".",
    tone: mark === "." ? "good" : "bad",
    account: "Seen.",
  }),
  checks: {
    column: "failed",
    about: "",
    of: ({ at }) => ({
      id: `c${at}`,
      title: `case ${at}`,
      trigger: ["common", "rare"][at] ?? "occasional",
      effect: "high",
    }),
  },
};

function partsOf(marks) {
  const rows = Object.entries(marks).flatMap(([name, line]) =>
    [...line].map((mark, at) => ({
      ...{ id: `${name}${at}`, runner: `js/${name}`, variant: "mcp", api: "chat", mark, at },
      status: mark === "?" ? "pending" : "measured",
    })),
  );
  return [{ suite, rows }];
}
const texts = (blocks) =>
  blocks.flatMap((block) => block.items?.map((item) => item.text ?? item) ?? block.text);
function answer(marks) {
  const [{ answer, others }] = overviewsOf(partsOf(marks), {});
  return texts([...answer, ...others].filter(({ kind }) => kind !== "heading"));
}

test("one critical finding outweighs several serious ones, and a minor one weighs nothing", () => {
  expect(answer({ a: "x...........", b: ".xxx........", c: "....xxxx...." })).toEqual([
    "Tare recommends js/b. It compared 3 frameworks, with their default settings, on the 12 checks that all of them had.",
    "js/b: Recommended, with 2 serious findings, one more than the fewest. It fails on case 2, and fails on case 3. It would drop out if one finding against another framework were overturned.",
    "js/c: Not recommended, with 4 serious findings, where js/b has 2. For example, it fails on case 4. If its worst finding were overturned, it would be recommended.",
    "js/a: Not recommended, with 1 serious finding (1 critical), where js/b has no critical one. It fails on case 0. If its worst finding were overturned, it would be recommended.",
  ]);
});

test("a pending result is no pass: its check counts for nobody, and both sides are told", () => {
  const marks = { a: "..?.........", b: "..x.........", few: "..." };
  expect(answer(marks)).toEqual([
    "Tare recommends js/a and js/b. It compared 2 frameworks, with their default settings, on the 11 checks that all of them had.",
    "js/a: Recommended, with no serious finding in those checks. It was not tested on case 2.",
    "js/b: Recommended, with no serious finding in those checks. Outside this comparison, it has 1 serious finding in checks that not all had: it fails on case 2.",
    "js/few: Not compared, as it had only 3 checks.",
  ]);
  const [, counts] = overviewsOf(partsOf(marks), {})[0].columns;
  expect([...counts.cells.values()].map(({ text }) => text)).toEqual([
    "0 of 11, 1 not tested",
    "1 of 12",
    "0 of 3",
  ]);
});

test("a few checks, or one framework, make no recommendation", () => {
  expect(answer({ a: "...", b: "..x" })[0]).toMatch(/^Tare recommends none/);
  expect(answer({ a: "............" })[0]).toMatch(/^Tare recommends none/);
});

test("headlines go worst first, one a framework, and blame none for what all share", () => {
  expect(texts(headlineBlocks(partsOf({ a: ".xxx", b: "x.x.", c: "..x." }), {})).slice(1)).toEqual([
    "On OpenAI Chat Completions, js/b fails on case 0 (`c0`). Seen.",
    "On OpenAI Chat Completions, js/a fails on case 3 (`c3`). Seen.",
    "On OpenAI Chat Completions, each of the 3 JavaScript frameworks tested fails on case 2 (`c2`).",
    "In all: 6 findings in 3 frameworks. A check that a framework fails on several APIs counts once.",
  ]);
});
