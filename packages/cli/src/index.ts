/** What a program gets from `import ... from "tare"`. scripts/bundle.ts writes its declarations. */
import type { Mock, MockOptions } from "@tare/app/api";

export { readRun } from "@tare/coordinator/run-folder";

/** The mocks load at the first call, so that a program which only reads runs does not pay for them. */
export async function startMock(options?: MockOptions): Promise<Mock> {
  return (await import("@tare/app/serve")).startMock(options);
}
