/**
 * Holds the sandbox's network namespace open, and opens sockets in it for the coordinator. Its
 * argument is the coordinator's own namespace.
 */
import { once } from "node:events";
import { readlinkSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { serveControl } from "@tare/protocol/control";
import { killAll, liveProcesses } from "../process-table.ts";

function namespaceOf(pid: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/ns/net`);
  } catch {
    return undefined;
  }
}

const control = {
  async freePort(): Promise<number> {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    await once(server.close(), "close");
    return port;
  },
  /** A socket stays in the namespace that it was opened in, whoever holds it afterwards. */
  async connect(host: string, port: number, ticket: number): Promise<void> {
    // Paused, or this process would read and drop what arrives until the handover is acknowledged.
    const socket = connect(port, host).pause();
    await once(socket, "connect");
    process.send?.({ ticket }, socket);
  },
  /** So does a listener. Closing it here leaves all its connections to the coordinator. */
  async listen(host: string, port: number, ticket: number): Promise<void> {
    const server = createServer().listen(port, host);
    await once(server, "listening");
    await new Promise((sent) => process.send?.({ ticket }, server, sent));
    server.close();
  },
};

export type NetworkControl = typeof control;

const [outside, own] = [process.argv[2], namespaceOf(process.pid)];
if (outside && own && own !== outside) {
  // Only Tare puts processes in here, so this catches one that shed its group and environment.
  process.on("exit", () =>
    killAll(() =>
      liveProcesses().filter(({ pid }) => pid !== process.pid && namespaceOf(pid) === own),
    ),
  );
}
serveControl(control);
