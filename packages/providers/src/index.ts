export { checkTarget, checkTools, RULES, TARGETS, type Target } from "./check.ts";
export { isObject } from "./json.ts";
export { madeStrict } from "./made-strict.ts";
export { isRecursive, type Reference, referencesIn } from "./references.ts";
export type { Basis, Dialect, Finding, Provider, Rule, Tool } from "./rule.ts";
export {
  childrenOf,
  DEFINITION_KEYS,
  escaped,
  mapChildren,
  mapSchemas,
  type Place,
  placesIn,
  pointerOf,
  resolveLocal,
} from "./walk.ts";
