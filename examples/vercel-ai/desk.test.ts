import { type Mock, type MockReply, startMock } from "tare";
import { expect, test, vi } from "vitest";
import type { Refund } from "./agent.ts";
import { desk } from "./desk.ts";

async function scripted(team: string, steps: MockReply[], scenario?: string): Promise<Mock> {
  const replies = [{ when: { system: /Classify/ }, json: { result: team } }, ...steps];
  const mock = await startMock({ replies, scenario });
  for (const [name, value] of Object.entries(mock.env)) vi.stubEnv(name, value);
  return mock;
}

const REFUND: MockReply[] = [{ call: { refund_order: { order: "A1042" } } }, { text: "Refunded." }];

test("a billing request is refunded", async () => {
  await using mock = await scripted("billing", REFUND);
  const refund = vi.fn<Refund>().mockResolvedValue("Paid.");

  expect(await desk("Refund order A1042", refund)).toBe("Refunded.");
  expect(refund).toHaveBeenCalledExactlyOnceWith("A1042");
  expect(mock.findings).toEqual([]);
});

test("any other request never reaches the agent", async () => {
  await using mock = await scripted("other", REFUND);
  const refund = vi.fn<Refund>();

  expect(await desk("Where is my parcel?", refund)).toContain("colleague");
  expect(refund).not.toHaveBeenCalled();
  expect(mock.unusedReplies).toHaveLength(REFUND.length);
});

test("a server error after the refund does not repeat it", async () => {
  await using mock = await scripted("billing", REFUND, "tool-runs-once");
  const refund = vi.fn<Refund>().mockResolvedValue("Paid.");

  expect(await desk("Refund order A1042", refund)).toBe("Refunded.");
  expect(mock.delivered).toBe(true);
  expect(refund).toHaveBeenCalledOnce();
});
