export * from "./script.ts";
