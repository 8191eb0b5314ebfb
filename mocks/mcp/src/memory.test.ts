import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { ADD, connect, mock, openServer } from "./testing/fixture.ts";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

test.each(["relay", "http"] as const)(
  "over %s, a drained call leaves nothing",
  async (transport) => {
    const { server, trial } = openServer(transport, { resultBytes: 200_000 });
    const client = await connect(server);
    const liveBytesAfter = async (calls: number) => {
      for (let count = 0; count < calls; count++) await client.callTool(ADD);
      mock.control.drain(trial);
      collect();
      return process.memoryUsage().heapUsed;
    };
    const before = await liveBytesAfter(10);
    expect((await liveBytesAfter(100)) - before).toBeLessThan(8e6);
  },
);

test("warming serves itself without a refusal", async () => {
  await expect(mock.control.warm()).resolves.toBeUndefined();
});
