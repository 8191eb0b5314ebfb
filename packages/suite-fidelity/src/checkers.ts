/** What it takes to play and judge probes made elsewhere, as `tare inspect --through` does. */
export { excerpt } from "./excerpt.ts";
export { jsonOf, speakerFor } from "./fair-model.ts";
export { ControlFailed, playAll } from "./isolate.ts";
export { mishapOf } from "./judge.ts";
export type { Playable, ProbeTool, Result, Schema, Seen } from "./probe.ts";
export { checkArrival, type Difference } from "./probes/arrival.ts";
export {
  argumentsOf,
  type Cases,
  checkBadValues,
  checkGoodValues,
} from "./probes/schema-check.ts";
export { withStrictDefault } from "./probes/strict-default.ts";
export { afterCall, firstHistory, textIn } from "./seen.ts";
export { asListed, letters, meaningOf, proseOf, validatorOf } from "./shown-tool.ts";
export { STANDARD_TOOLS, type Stage, sit } from "./sitting.ts";
