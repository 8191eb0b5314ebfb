/** Finds the processes that descend from one of ours, wherever they have got to. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  /** With the pid, tells a process from a later one that got the same number. */
  started: string;
  name: string;
}

/** A file of `/proc/PID`, or "" once the process is gone. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

export function liveProcesses(): ProcessInfo[] {
  if (process.platform !== "linux") return listWithPs();
  return readdirSync("/proc").flatMap((entry) => {
    const stat = /^\d+$/.test(entry) ? readProc(Number(entry), "stat") : "";
    const nameEnd = stat.lastIndexOf(")");
    const fields = stat.slice(nameEnd + 2).split(" ");
    if (stat === "" || fields[0] === "Z") return [];
    return {
      pid: Number(entry),
      parent: Number(fields[1]),
      group: Number(fields[2]),
      started: fields[19] ?? "",
      name: stat.slice(stat.indexOf("(") + 1, nameEnd),
    };
  });
}

function listWithPs(): ProcessInfo[] {
  const table = execFileSync("ps", ["-axo", "pid=,ppid=,pgid=,stat=,lstart=,ucomm="]).toString();
  return table.split("\n").flatMap((line) => {
    const [pid, parent, group, state, ...rest] = line.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    const [started, name] = [rest.slice(0, 5).join(" "), rest.slice(5).join(" ")];
    return { pid: Number(pid), parent: Number(parent), group: Number(group), started, name };
  });
}

/**
 * A daemon can shed its group, its parent and its environment, but it keeps its resource limits.
 * Linux has long ignored the limit on file locks, so that one can carry a number: these digits,
 * and then six for the tree.
 */
export function brandOf(scratchRoot: string): string {
  return String(1e11 + (createHash("sha256").update(scratchRoot).digest().readUIntBE(0, 6) % 9e11));
}

export interface Kinship {
  /** The start of the number that they carry as their limit on file locks. */
  brand?: string;
  groups: ReadonlySet<number>;
  /** A scratch folder. MCP clients start servers in a new group, but they pass `HOME` on. */
  marker: string;
  seen?: readonly ProcessInfo[];
}

export function relatives({ groups, marker, brand, seen = [] }: Kinship): ProcessInfo[] {
  const table = liveProcesses();
  const marked = (pid: number): boolean => {
    const environment = `\0${readProc(pid, "environ")}`;
    const value = Buffer.from(marker).toString("latin1");
    return ["HOME", "TARE_TREE"].some((name) => environment.includes(`\0${name}=${value}/`));
  };
  const branded = (pid: number): boolean =>
    brand !== undefined &&
    /^Max file locks +(\d{18}) /m.exec(readProc(pid, "limits"))?.[1]?.startsWith(brand) === true;
  const found = new Set(
    table.filter(
      ({ pid, group, started }) =>
        groups.has(group) ||
        seen.some((known) => known.pid === pid && known.started === started) ||
        marked(pid) ||
        branded(pid),
    ),
  );
  // A set's iterator also visits what is added on the way, so this reaches every generation.
  for (const { pid } of found) {
    for (const child of table) if (child.parent === pid) found.add(child);
  }
  return [...found];
}

/** Kills what `find` finds until it finds nothing, since a process can fork while others die. */
export function killAll(find: () => ProcessInfo[]): void {
  for (let attempt = 0; attempt < 100; attempt++) {
    const targets = find();
    if (targets.length === 0) return;
    for (const { pid } of targets) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It ended by itself in the meantime.
      }
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2 + attempt / 4);
  }
}
