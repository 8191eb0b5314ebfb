/** Checks what `startMock` is given. Misuse that went unnoticed would play no fault, and pass. */
import { inspect } from "node:util";
import { describeUnknown, InputError } from "@tare/protocol/errors";
import { isObject } from "@tare/providers";
import type { MockOptions } from "./api.ts";

const LAST_PORT = 65_535;

const EXPECTED: Record<keyof MockOptions, [what: string, fits: (value: unknown) => boolean]> = {
  scenario: ['one scenario\'s id, such as "llm-401"', (value) => typeof value === "string"],
  tools: [
    'a list of names, such as ["refund"], or an object of names and arguments',
    (value) =>
      Array.isArray(value) ? value.every((one) => typeof one === "string") : isPlain(value),
  ],
  replies: ['a list, such as [{ text: "Hello" }]', Array.isArray],
  port: [
    `a whole number up to ${LAST_PORT}`,
    (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= LAST_PORT,
  ],
};

/** A map, a set or a promise has no entries of its own, so it would pass for an empty object. */
function isPlain(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.prototype.toString.call(value) === "[object Object]";
}

export function checkMockOptions(options: unknown): void {
  if (!isPlain(options)) {
    const scenario = JSON.stringify(typeof options === "string" ? options : "llm-401");
    throw new InputError(`startMock takes an object, as in startMock({ scenario: ${scenario} })`);
  }
  const names = Object.keys(EXPECTED) as (keyof MockOptions)[];
  for (const [name, value] of Object.entries(options)) {
    const known = names.find((one) => one === name);
    if (!known) {
      const unknown = describeUnknown("option", name, names);
      throw new InputError(`${unknown} startMock takes ${names.join(", ")}`);
    }
    const [what, fits] = EXPECTED[known];
    if (value !== undefined && !fits(value))
      throw new InputError(`${name}: expected ${what}, not ${inspect(value, { depth: 0 })}`);
  }
}
