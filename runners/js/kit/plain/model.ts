/** What the loop needs of a tool and of a model API. */
import type { IncomingMessage } from "node:http";
import type { Llm, Usage } from "../adapter.ts";

export interface ToolDescription {
  name: string;
  description?: string;
  inputSchema: object;
}

export interface CallableTool extends ToolDescription {
  call(args: unknown, signal: AbortSignal): Promise<ToolResult>;
}

export interface Media {
  mimeType: string;
  /** In base64. */
  data: string;
}

export interface ToolResult {
  parts: (string | Media)[];
  isError?: boolean;
}

export interface Call {
  /** Gemini may give none. */
  id?: string;
  name: string;
  args: unknown;
}

export type Answered = ToolResult & { call: Call };

export interface Reply {
  text: string;
  calls: Call[];
  /** What the reply adds to the conversation, as it came: reasoning and signatures stay in place. */
  items: object[];
  usage: Usage;
}

export interface ModelApi {
  url(llm: Llm): string;
  headers(llm: Llm): Record<string, string>;
  advertise(tool: ToolDescription): object;
  /** Returns what makes the body of each request, of which only the conversation ever changes. */
  request(llm: Llm, tools: object[] | undefined, system?: string): (history: object[]) => object;
  prompt(text: string): object;
  read(response: IncomingMessage): Promise<Reply>;
  readStream(response: IncomingMessage, onText: (delta: string) => void): Promise<Reply>;
  /** The types of media that the model can be given. */
  media: RegExp;
  /** What one step's results add to the conversation. */
  results(answered: Answered[]): object[];
}

export const IMAGES_AND_PDF = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;

export const isMedia = (part: string | Media): part is Media => typeof part !== "string";

export const textOf = ({ parts }: ToolResult): string =>
  parts.filter((part) => !isMedia(part)).join("\n");
