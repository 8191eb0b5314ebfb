/** `pnpm family [COUNT] [SEED]`: tests that many generated apps, and lists each false verdict. */
import { isDeepStrictEqual } from "node:util";
import { rollup } from "d3-array";
import { family, rightVerdicts, verdictsOf } from "./family.ts";

const [count = 200, seed = 1] = process.argv.slice(2).map(Number);
const all: string[] = [];
let wrong = 0;
for (const [index, app] of family(count, seed).entries()) {
  const [right, got] = [rightVerdicts(app), await verdictsOf(app).catch((error) => ({ error }))];
  all.push(...Object.values(right));
  if (index % 20 === 19) console.error(`${index + 1} apps`);
  if (isDeepStrictEqual(got.verdicts, right)) continue;
  wrong++;
  console.log(JSON.stringify(app), { right, ...got });
}
const tally = rollup(
  all,
  ({ length }) => length,
  (verdict) => verdict,
);
console.log(`${wrong} of ${count} apps got a false verdict. The right ones:`, tally);
process.exitCode = wrong > 0 ? 1 : 0;
