import { defineConfig } from "vitest/config";

export default defineConfig({
  // The root package has no workspace dependencies, so scripts/ reaches them by path.
  resolve: { tsconfigPaths: true },
  test: {
    include: ["{mocks,packages}/*/src/**/*.test.ts", "scripts/**/*.test.ts"],
    // Most tests drive real processes; the limits only catch a hang.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: 3,
    // A shared host can stall a real process past a limit that a test sets on purpose.
    retry: process.env.CI ? 1 : 0,
  },
});
