export * from "./bench.ts";
export type * from "./plan.ts";
export * from "./selection.ts";
export type * from "./suite.ts";
