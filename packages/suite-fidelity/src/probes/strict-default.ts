/** On Responses, a tool that does not say `strict` is made strict. This says when that decided a result. */
import type { Tool } from "@tare/providers";
import { speakerFor } from "../fair-model.ts";
import type { Result, Schema } from "../probe.ts";
import { passes } from "../verdicts.ts";

const OMITTED =
  "The framework leaves `strict` out, so the Responses API makes every optional field required.";
const NULL =
  "Tare cannot tell: the framework sends `strict: null`, and OpenAI does not say whether that makes every optional field required, as leaving `strict` out does.";

/** `values` are those that `result` rests on. */
export function withStrictDefault(result: Result, shown: Tool, values: Schema[]): Result {
  if (!shown.strictUnset) return result;
  const [strict, loose] = [speakerFor(shown), speakerFor({ ...shown, strictUnset: undefined })];
  if (values.every((value) => strict?.(value) === loose?.(value))) return result;
  if (shown.strictUnset === "null") return { status: "pending", detail: NULL };
  return passes(result) ? result : { ...result, detail: `${result.detail} ${OMITTED}` };
}
