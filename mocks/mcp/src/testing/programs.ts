/** Bundles the relay and the stub, as the coordinator does, and starts the long-lived part. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { type MockMcp, startMockMcp } from "../server.ts";

export async function startWithPrograms(): Promise<MockMcp> {
  const folder = await mkdtemp(join(tmpdir(), "tare-"));
  await build({
    entryPoints: ["../relay.ts", "../stub.ts"].map((file) =>
      fileURLToPath(new URL(file, import.meta.url)),
    ),
    bundle: true,
    platform: "node",
    format: "esm",
    outdir: folder,
    outExtension: { ".js": ".mjs" },
  });
  const mock = await startMockMcp({
    relayFile: join(folder, "relay.mjs"),
    stubFile: join(folder, "stub.mjs"),
    socketDir: folder,
  });
  return {
    control: mock.control,
    async close() {
      await mock.close();
      await rm(folder, { recursive: true });
    },
  };
}
