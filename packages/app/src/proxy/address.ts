/** How a proxy finds the `tare test` that it runs under. */
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { readProc } from "@tare/coordinator/process-table";

/** MCP clients give a server few of their variables, but PATH is one, so it gains this empty folder. */
export const FOLDER = "tare-proxy";

export const socketIn = (folder: string): string => join(folder, "s");

function socketOn(path = ""): string | undefined {
  const folders = path.split(delimiter).filter((one) => basename(one) === FOLDER);
  return folders.map(socketIn).findLast((one) => existsSync(one));
}

/** A config may give the server a PATH of its own. Linux then still shows those of its ancestors. */
export function findRecorder(): string | undefined {
  let socket = socketOn(process.env.PATH);
  for (let pid = process.ppid; !socket && pid > 1; ) {
    const environment = Buffer.from(readProc(pid, "environ"), "latin1").toString();
    socket = socketOn(/(?:^|\0)PATH=([^\0]*)/.exec(environment)?.[1]);
    pid = Number(/^PPid:\s*(\d+)/m.exec(readProc(pid, "status"))?.[1] ?? 0);
  }
  return socket;
}
