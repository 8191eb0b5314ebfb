/** What an adapter takes and returns. These records only ever gain fields. */

export type Adapter = (setup: Setup) => Agent | Promise<Agent>;

export interface Setup {
  /** One of the manifest's variants. */
  variant: string;
  llm: Llm;
  /** The MCP servers to connect to. Empty in the `native` variant. */
  servers: Server[];
  /** The in-process tools to offer. Empty in the `mcp` variant. */
  tools: Tool[];
  options: Options;
  /** A folder of skills, each `NAME/SKILL.md`, in the `full` variant. */
  skillsDir?: string;
  /** An `mcpServers` JSON file for the framework's own loader; `servers` is then empty. */
  configFile?: string;
  /** The tools that need approval, by their server's name for them, each with the answer to give. */
  approvals?: Record<string, boolean>;
  /** Have the framework trim each session to about so many messages. */
  keepMessages?: number;
}

export type Api = "chat" | "responses" | "anthropic" | "gemini";

export interface Llm {
  /** As the provider's official SDK takes it: ending in `/v1` for OpenAI, the root for the others. */
  baseUrl: string;
  apiKey: string;
  model: string;
  api: Api;
  stream: boolean;
  /** Turn the model's thinking on, through the framework's own option. */
  reasoning?: boolean;
}

/** Tell them apart with `"url" in server`. */
export type Server = StdioServer | HttpServer;

export interface StdioServer {
  name: string;
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface HttpServer {
  name: string;
  url: string;
}

export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema. `z.fromJSONSchema` turns it into a Zod schema. */
  inputSchema: {
    type: "object";
    properties: Record<string, { type: "string" | "number" }>;
    required: string[];
    additionalProperties: false;
  };
  call(args: unknown): Promise<string>;
}

/** An absent option means the framework's default. Each is described in the command schema. */
export interface Options {
  connectTimeoutMs?: number;
  toolTimeoutMs?: number;
  requestTimeoutMs?: number;
  maxRetries?: number;
  maxSteps?: number;
  isolateServers?: boolean;
  structuredResults?: boolean;
  feedToolErrors?: boolean;
  prefixToolNames?: boolean;
  reconnectServers?: boolean;
  negotiateEra?: boolean;
  keepSchemas?: boolean;
  keepArguments?: boolean;
  keepResults?: boolean;
  keepReasoning?: boolean;
  keepHistory?: boolean;
  streamUsage?: boolean;
}

export interface Agent {
  /** One fresh conversation. This call is what the kit times. */
  run(request: RunRequest): Promise<Answer>;
  /**
   * Called once, ahead of the first run that has a session or needs approvals. Such runs go to a
   * chat, and not to `run`.
   */
  sessions?(): OpenChat | Promise<OpenChat>;
  /** The framework's own shutdown. */
  close?(): unknown;
  /** Each server's status, where the framework reports one. */
  servers?: { name: string; status: string }[];
}

/** Starts a conversation. No other has its `id`. */
export type OpenChat = (id: string) => Chat;

/** Plays the conversation's next turn, with its approvals, to the final answer. */
export type Chat = (request: RunRequest) => Promise<Answer>;

export interface RunRequest {
  prompt: string;
  /** Fires on `abort`. */
  signal: AbortSignal;
  /** Call it with each text delta of a streamed reply. */
  onText(delta: string): void;
}

export interface Answer {
  text?: string;
  /** The framework's own word for how the run ended; leave it out where it has none. */
  finish?: Finish;
  /** An error that the framework hands over without throwing it. */
  error?: unknown;
  /** The framework's own total for the whole run. It is reported only if it has both counts. */
  usage?: Partial<Usage>;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export type Finish = "stop" | "truncated" | "step-limit" | "aborted" | "error";
