import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Vitest starts the largest files first, but the slowest are short ones that run whole commands. */
class CommandsFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const slow = ({ moduleId }: TestSpecification): number =>
      Number(moduleId.includes("/packages/cli/"));
    return (await super.sort(files)).toSorted((one, other) => slow(other) - slow(one));
  }
}

export default defineConfig({
  // The root package has no workspace dependencies, so scripts/ reaches them by path.
  resolve: { tsconfigPaths: true },
  test: {
    include: ["{mocks,packages}/*/src/**/*.test.ts", "scripts/**/*.test.ts"],
    // Most tests drive real processes; the limits only catch a hang.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: 3,
    sequence: { sequencer: CommandsFirst },
    // A shared host can stall a real process past a limit that a test sets on purpose.
    retry: process.env.CI ? 1 : 0,
  },
});
