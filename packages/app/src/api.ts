/// <reference lib="esnext.disposable" />
// The types of `startMock`. This file imports nothing, so that the package can ship it as it is.

/**
 * One reply of the model. With `when`, it answers each request that matches all of the regular
 * expressions. The others are the steps of each conversation, in order.
 */
export type MockReply = {
  when?: { model?: string | RegExp; system?: string | RegExp; user?: string | RegExp };
} & (
  | { text: string }
  /** `via` names the tool that takes it, where the mock cannot tell. */
  | { json: unknown; via?: string }
  /** Tools and their arguments, called at once. They really run. */
  | { call: Record<string, object> }
);

export interface MockOptions {
  /** A scenario's id, such as `llm-retry-after`. Without one, nothing goes wrong. */
  scenario?: string;
  /**
   * Your tools that the model may call: names, or names with their arguments. Arguments that are
   * left out are made from the tool's schema. The tools really run.
   */
  tools?: readonly string[] | Record<string, object | undefined>;
  /** What the model says. After the last step, it gives its usual answer. */
  replies?: readonly MockReply[];
  /** On 127.0.0.1. Default: any free one. */
  port?: number;
}

export interface MockRequest {
  api: "chat" | "responses" | "anthropic" | "gemini";
  model?: string;
  stream: boolean;
  /** From the mock's start. */
  atMs: number;
  /** The request's JSON, or its text where that is not JSON. */
  body: unknown;
  /** The names of the tools that it offered. */
  tools: string[];
  /** Absent while the mock stays silent. */
  status?: number;
  /** `answer`, `calls`, `rejected`, or a fault such as `rate-limited`. */
  reply: string;
  /** The tools that the reply called. */
  called: string[];
  /** Why the provider would refuse it. */
  refusal?: string;
}

export interface MockFinding {
  kind:
    | "not-delivered"
    | "tool-not-called"
    | "ran-again"
    | "refused"
    | "unknown-route"
    | "unused-reply"
    | "no-answer-fits"
    | "unstable-prefix"
    | "flaw";
  message: string;
}

/** What the mock has seen so far. */
export interface MockReport {
  /** Whether the app met the scenario's fault; with no scenario, whether it made a request. */
  readonly delivered: boolean;
  /** How many results of each tool came back to the model. */
  readonly toolRuns: Record<string, number>;
  /** A sentence for each of `replies` that no request got. With no scenario, each is a finding too. */
  readonly unusedReplies: string[];
  /** What is wrong, as far as the requests alone show. A fault that was never met is a finding. */
  readonly findings: MockFinding[];
}

/** Its properties are live, so read them after the app has run. They outlast `close`. */
export interface Mock extends MockReport, AsyncDisposable {
  /** The root, which Anthropic's and Google's SDKs take as their base URL. */
  readonly url: string;
  /** `url` and `/v1`, which OpenAI's SDK takes. */
  readonly baseUrl: string;
  /** Base URLs, dummy keys and the MCP stub, to lay over the app's environment. */
  readonly env: Record<string, string> & {
    OPENAI_BASE_URL: string;
    ANTHROPIC_BASE_URL: string;
    GOOGLE_GEMINI_BASE_URL: string;
    TARE_MCP_COMMAND: string;
    TARE_MCP_URL: string;
  };
  /** A text that only a whole answer of the model holds, unless it is scripted or has no free string. */
  readonly proof: string;
  readonly requests: MockRequest[];
  close(): Promise<void>;
}
