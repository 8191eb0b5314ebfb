/** The mock LLM as a long-lived program, controlled over Node's IPC channel. */
import { parseArgs } from "node:util";
import { serveControl } from "@tare/protocol/control";
import { liveBytes } from "@tare/protocol/live-bytes";
import { startMockLlm } from "./server.ts";

const { values } = parseArgs({ options: { port: { type: "string", default: "0" } } });
const mock = await startMockLlm({ port: Number(values.port) });
serveControl(Object.assign(mock.control, { liveBytes }));
