/** Journals what the proxies of one launch see, and tells them when to play a fault. */
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { newScratchDir } from "@tare/coordinator";
import { IS_ERROR_TEXT, type McpEntry } from "@tare/mock-mcp";
import { nowNs } from "@tare/protocol";
import { FOLDER, socketIn } from "./address.ts";
import { type Notice, type ProxyFault, type Question, reachesServer } from "./messages.ts";

/** `McpEntry.server` of the app's own servers. */
export const OWN_SERVER = "yours";

export interface ProxyEntry extends McpEntry {
  /** On a tool call: the real server got it. */
  ran?: boolean;
  /** On a tool call: the server marks the tool as read-only or idempotent. */
  repeatable?: boolean;
}

export interface ProxyPlan {
  fault: ProxyFault;
  /** The tool whose calls meet the fault, by the server's name for it. A fault at the start has none. */
  tool?: string;
}

export interface Recorder {
  /** For the end of the app's PATH. */
  folder: string;
  entries(): ProxyEntry[];
  close(): Promise<void>;
}

const STRIKES_ONCE: ProxyFault[] = ["dies-mid-call", "stdout-noise", "stderr-flood"];

function isDue({ fault, tool }: ProxyPlan, question: Question): boolean {
  if (question.event === "spawn") return fault === "fails-to-start";
  return fault === "hangs-on-connect" || (tool !== undefined && question.tool === tool);
}

export async function startRecorder(planned?: ProxyPlan): Promise<Recorder> {
  const dir = await newScratchDir();
  const folder = join(dir, FOLDER);
  mkdirSync(folder);
  const [entries, sockets, repeatable] = [[] as ProxyEntry[], new Set<Socket>(), new Set<string>()];
  let plan = planned;

  const server = createServer((socket) => {
    const connection = sockets.add(socket).size;
    const record = (entry: Pick<ProxyEntry, "event"> & Partial<ProxyEntry>): void =>
      void entries.push({ atNs: nowNs(), server: OWN_SERVER, connection, ...entry });
    const answer = (question: Question): void => {
      const fault = plan && isDue(plan, question) ? plan.fault : undefined;
      const tool = "tool" in question ? question.tool : undefined;
      const call = tool && { ran: reachesServer(fault), repeatable: repeatable.has(tool) };
      record({ ...question, ...call });
      if (fault) record({ event: "fault", name: fault });
      if (fault && STRIKES_ONCE.includes(fault)) plan = undefined;
      socket.write(`${JSON.stringify({ fault, text: IS_ERROR_TEXT })}\n`);
    };
    // A killed proxy resets its socket; `close` follows, and journals that.
    const lines = createInterface({ input: socket }).on("error", () => {});
    socket.on("error", () => {}).on("close", () => record({ event: "exit" }));
    lines.on("line", (line) => {
      const message: Question | Notice = JSON.parse(line);
      if (message.event === "listed") for (const name of message.repeatable) repeatable.add(name);
      else if (message.event !== "replied") answer(message);
      else {
        const request = entries.findLast(
          (one) => one.tool && one.connection === connection && one.requestId === message.requestId,
        );
        if (request) request.repliedNs = nowNs();
      }
    });
  });
  await once(server.listen(socketIn(folder)), "listening");

  return {
    folder,
    entries: () => entries.map((entry) => ({ ...entry })),
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
