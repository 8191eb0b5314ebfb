/** What the loop needs of a tool and of a model API. */
import type { IncomingMessage } from "node:http";

export interface ToolDescription {
  name: string;
  description?: string;
  inputSchema: object;
}

export interface CallableTool extends ToolDescription {
  call(args: unknown, signal: AbortSignal): Promise<string>;
}

export interface Reply {
  text: string;
  calls: { id: string; name: string; arguments: string }[];
  /** What the reply adds to the conversation. */
  items: object[];
}

export interface ModelApi {
  path: string;
  /** The request field that holds the conversation. */
  historyField: string;
  advertise(tool: ToolDescription): object;
  read(response: IncomingMessage): Promise<Reply>;
  readStream(response: IncomingMessage, onText: (delta: string) => void): Promise<Reply>;
  toolResult(callId: string, text: string): object;
}
