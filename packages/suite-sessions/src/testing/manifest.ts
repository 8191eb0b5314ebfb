import { join } from "node:path";

/** Of the test runner, with these habits. */
export function manifestOf(name: string, ...habits: string[]) {
  return {
    kind: "agent" as const,
    language: "test",
    name,
    run: [process.execPath, join(import.meta.dirname, "runner.mjs"), ...habits],
    supports: {
      sessions: true,
      approvals: true,
      trimming: true,
      abort: true,
      concurrency: true,
      options: { maxSteps: "steps: 10", keepHistory: "keep: true" },
    },
  };
}
