export * from "./figures.ts";
export * from "./flags.ts";
export * from "./gate.ts";
export * from "./group.ts";
export * from "./growth.ts";
export * from "./sample.ts";
export * from "./statistics.ts";
