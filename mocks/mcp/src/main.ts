/** The MCP stub as a long-lived program, controlled over Node's IPC channel. */
import { serveControl } from "@tare/protocol/control";
import { liveBytes } from "@tare/protocol/live-bytes";
import { startMockMcp } from "./server.ts";

const [relayFile, stubFile, socketDir] = process.argv.slice(2);
if (!relayFile || !stubFile || !socketDir) {
  console.error("usage: mock-mcp RELAY_FILE STUB_FILE SOCKET_DIR");
  process.exit(2);
}
const mock = await startMockMcp({ relayFile, stubFile, socketDir });
serveControl(Object.assign(mock.control, { liveBytes }));
