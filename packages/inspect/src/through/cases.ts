/** Turns a user's schema into the calls that the model makes, and the good and bad values to try. */
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@tare/protocol";
import { isObject, type Tool } from "@tare/providers";
import { exampleOf } from "@tare/providers/example";
import {
  argumentsOf,
  type Cases,
  meaningOf,
  type Schema,
  speakerFor,
  validatorOf,
} from "@tare/suite-fidelity/checkers";
import { samplesOf, whatOf } from "./samples.ts";

export interface Examples {
  /** One with only the required fields, then one with the optional ones too. Empty if none fits. */
  calls: Schema[];
  /** The cases that differ from `call` in one thing each. */
  casesAround(call: Schema): Cases;
  /** Why the schema could not be tried, in whole or in part. */
  gap?: string;
}

/** The top-level fields that make `value` of `usual`; `undefined` takes one out. */
function editBetween(usual: Schema, value: Schema): Schema {
  const keys = [...new Set([...Object.keys(value), ...Object.keys(usual)])];
  const changed = keys.filter((key) => !isDeepStrictEqual(usual[key], value[key]));
  return Object.fromEntries(changed.map((key) => [key, value[key]]));
}

function examplesOrThrow(listed: Tool): Examples {
  const schema = meaningOf(listed);
  const [accepts, say] = [validatorOf(schema), speakerFor(listed)];
  if (!accepts || !say) throw new Error("it is not valid JSON Schema");
  const sample = samplesOf(schema);
  const usual = isObject(sample.usual) ? sample.usual : {};
  const required = Array.isArray(schema.required) ? schema.required : [];
  const own = Object.fromEntries(Object.entries(usual).filter(([key]) => required.includes(key)));
  const least = [own, usual].find(accepts) ?? exampleOf(schema);
  if (!isObject(least) || !accepts(least)) throw new Error("no value that Tare made fits it");

  // Some fields exclude each other, so they are added one at a time.
  let most = least;
  for (const [key, value] of Object.entries(usual)) {
    if (accepts({ ...most, [key]: value })) most = { ...most, [key]: value };
  }
  const untried = Object.keys(usual).filter(
    (key) => !Object.hasOwn(most, key) && !accepts({ ...least, [key]: usual[key] }),
  );
  const edits = [
    ...Object.entries(usual).map(([key, value]) => ({
      what: whatOf(key, value),
      words: [key.toLowerCase(), "required"],
      set: { [key]: value },
    })),
    ...sample.variants.flatMap(({ value, ...rest }) =>
      isObject(value) ? { ...rest, set: editBetween(usual, value) } : [],
    ),
  ];
  return {
    calls: isDeepStrictEqual(least, most) ? [least] : [least, most],
    casesAround: (call) => ({
      call,
      good: edits.filter((edit) => accepts(argumentsOf(call, edit))),
      // The model fills in a required field that has a default, so leaving that out tests nothing.
      bad: edits
        .filter((edit) => say(argumentsOf(call, edit)) === undefined)
        // A model that must give a field gives null in its place.
        .map((edit) =>
          "isOmission" in edit ? { ...edit, what: `${edit.what} (or null for it)` } : edit,
        ),
    }),
    gap: untried.length > 0 ? `Tare could not make a valid \`${untried[0]}\`` : undefined,
  };
}

export function examplesFor(listed: Tool): Examples {
  try {
    return examplesOrThrow(listed);
  } catch (error) {
    const gap = `Tare could not make arguments from its schema: ${messageOf(error)}`;
    return { calls: [], casesAround: (call) => ({ call, bad: [] }), gap };
  }
}
