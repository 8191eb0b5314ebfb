import { arch, availableParallelism, cpus, hostname, loadavg, totalmem, type } from "node:os";
import type { Machine } from "@tare/protocol";
import { shortHash } from "./files.ts";

export function describeMachine(): Machine {
  const cpu = cpus()[0]?.model.trim() ?? "unknown";
  const cores = availableParallelism();
  return {
    // Hashed, because results get published and host names are private.
    id: shortHash(hostname(), cpu, String(cores)).slice(0, 8),
    os: `${type()} ${arch()}`,
    cpu,
    cores,
    memoryGb: Math.round(totalmem() / 2 ** 30),
    load: loadavg().map((load) => Number(load.toFixed(2))),
    isolated: false,
    toolchains: {},
  };
}
