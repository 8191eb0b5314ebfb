/**
 * What one process has used, its children left out. It is read from outside: a process's own
 * `ru_maxrss` can be its parent's. Null where the system does not say.
 */
import { readdirSync, readFileSync } from "node:fs";
import { readProc } from "./process-table.ts";

const NS_PER_TICK = 1e7;

function statusMb(pid: number, field: string): number | null {
  const kibibytes = readProc(pid, "status").match(new RegExp(`^${field}:\\s+(\\d+) kB`, "m"))?.[1];
  return kibibytes === undefined ? null : (Number(kibibytes) * 1024) / 1e6;
}

export function peakRssMb(pid: number): number | null {
  return statusMb(pid, "VmHWM");
}

export function rssMb(pid: number): number | null {
  return statusMb(pid, "VmRSS");
}

function entriesOf(pid: number, folder: string): string[] | null {
  try {
    return readdirSync(`/proc/${pid}/${folder}`);
  } catch {
    return null;
  }
}

export function openDescriptors(pid: number): number | null {
  return entriesOf(pid, "fd")?.length ?? null;
}

/** The sum of the first `count` of: user, system, children's user and children's system time. */
function ticksOf(pid: number, count: number): number {
  const stat = readProc(pid, "stat");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields.slice(11, 11 + count).reduce((total, ticks) => total + Number(ticks), 0);
}

/**
 * CPU time of all threads. The scheduler counts nanoseconds but forgets a thread that has ended;
 * the process's own count remembers it, in ticks of 10 ms. Each can only be too low.
 */
export function cpuNs(pid: number): number | null {
  const threads = entriesOf(pid, "task");
  if (threads === null) return null;
  let scheduled = 0;
  for (const thread of threads) {
    scheduled += Number.parseInt(readProc(pid, `task/${thread}/schedstat`), 10) || 0;
  }
  return Math.max(scheduled, ticksOf(pid, 2) * NS_PER_TICK);
}

/** CPU time of a process and of the children that it has waited for, in ticks of 10 ms. */
export function familyCpuNs(pid: number): number {
  return ticksOf(pid, 4) * NS_PER_TICK;
}

/** The machine-wide count of time that no core was working. */
export function machineIdleNs(): number | null {
  if (process.platform !== "linux") return null;
  const [, , , , idle, ioWait] = readFileSync("/proc/stat", "latin1").split(/\s+/, 6);
  return (Number(idle) + Number(ioWait)) * NS_PER_TICK;
}
