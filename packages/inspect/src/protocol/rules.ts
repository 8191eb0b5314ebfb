/** What the specification asks of the exchange that `inspect` has with a server. */
import type { Observation } from "@tare/suite-servers/client/channel";
import type { Era } from "@tare/suite-servers/client/client";
import { isObject, type JsonObject } from "@tare/suite-servers/json";
import { type Fields, fieldFaults } from "./fields.ts";

export interface Exchange {
  era: Era;
  /** The result of `initialize` or `server/discover`. */
  handshake?: JsonObject;
}

export interface Fault {
  detail: string;
  tool?: string;
  /** Who is known to give up on the server: clients that are `strict` here, or the TypeScript SDK too. */
  drops?: "strict" | "sdk";
}

export interface ProtocolRule {
  id: string;
  /** A page of the specification, in each era, or the address of a client's source. */
  source: string | Record<Era, string>;
  fix: string;
  /** The specification allows it, so it is a refusal by the SDK and no defect. */
  isSdkOnly?: true;
  check(seen: Observation, exchange: Exchange): Fault[];
}

type Reply = Extract<Observation, { kind: "reply" }>;

export const FIRST_ERA_REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
/** Before the first that was published. The SDKs still take it. */
const DRAFT_REVISION = "2024-10-07";

const STDIO = { first: "basic/transports#stdio", second: "basic/transports/stdio" };
const HTTP = {
  first: "basic/transports#sending-messages-to-the-server",
  second: "basic/transports/streamable-http#sending-messages",
};
const SDK = "https://github.com/modelcontextprotocol/typescript-sdk/blob/v1.x/src";

const CACHEABLE: Fields = {
  resultType: "text",
  ttlMs: "a number",
  cacheScope: '"public" or "private"',
};
const CAPABILITIES: Fields = {
  capabilities: "an object",
  "capabilities.tools?": "an object",
  "capabilities.tools.listChanged?": "a boolean",
  "capabilities.prompts?": "an object",
  "capabilities.resources?": "an object",
  "capabilities.logging?": "an object",
  "capabilities.experimental?": "an object",
  "instructions?": "text",
};
const RESULTS: Record<Era, Record<string, Fields>> = {
  first: {
    initialize: {
      protocolVersion: "text",
      ...CAPABILITIES,
      serverInfo: "an object",
      "serverInfo.name": "text",
      "serverInfo.version": "text",
    },
    "tools/list": { tools: "a list", "nextCursor?": "text" },
  },
  second: {
    "server/discover": { ...CAPABILITIES, ...CACHEABLE },
    "tools/list": { tools: "a list", "nextCursor?": "text", ...CACHEABLE },
    "tools/call": { resultType: "text" },
  },
};
const TOOL: Fields = {
  "description?": "text",
  "title?": "text",
  "icons?": "a list",
  "_meta?": "an object",
  "annotations?": "an object",
  "annotations.title?": "text",
  ...Object.fromEntries(
    ["readOnly", "destructive", "idempotent", "openWorld"].map((hint) => [
      `annotations.${hint}Hint?`,
      "a boolean",
    ]),
  ),
};

const json = (value: unknown): string => JSON.stringify(value) ?? "none";
const fault = (isFound: unknown, detail: string, drops?: Fault["drops"]): Fault[] =>
  isFound ? [{ detail, drops }] : [];

/** `check` gets the reply, and the words that name it. */
const onReplies =
  (check: (reply: Reply, it: string, exchange: Exchange) => Fault[]): ProtocolRule["check"] =>
  (seen, exchange) =>
    seen.kind === "reply" ? check(seen, `the reply to ${seen.request.method}`, exchange) : [];

function toolsIn({ request, message: { result } }: Reply): JsonObject[] {
  const tools = request.method === "tools/list" && isObject(result) && result.tools;
  return Array.isArray(tools) ? tools.filter(isObject) : [];
}

export const PROTOCOL_RULES: ProtocolRule[] = [
  {
    id: "stdout-not-mcp",
    source: STDIO,
    fix: "Write logs and banners to standard error.",
    check: (seen) =>
      seen.kind === "stray"
        ? fault(
            seen.transport === "stdio",
            `it wrote something other than MCP to standard output: ${seen.text}`,
          )
        : [],
  },
  {
    id: "event-not-mcp",
    source: HTTP,
    fix: "Send only JSON-RPC messages as events, and keep a stream alive with comment lines.",
    check: (seen) =>
      seen.kind === "stray"
        ? fault(seen.transport === "http", `it sent an event that is no MCP message: ${seen.text}`)
        : [],
  },
  {
    id: "notification-answered",
    source: "basic#notifications",
    fix: 'Send no reply to a message that has no "id".',
    check: (seen) =>
      seen.kind === "unasked"
        ? fault(
            seen.message.id == null,
            `it sent a reply with no id, as if to a notification: ${json(seen.message)}`,
          )
        : [],
  },
  {
    id: "notification-status",
    source: HTTP,
    fix: "Answer a notification with status 202 and no body.",
    check(seen) {
      if (seen.kind !== "notified") return [];
      const { status, body } = seen;
      const detail = `a notification must get HTTP 202 and no body, and it got ${status}${body && ` with ${body}`}`;
      const drops = status >= 300 ? "sdk" : status !== 202 && body ? "strict" : undefined;
      return fault(status !== 202 || body, detail, drops);
    },
  },
  {
    id: "reply-id",
    source: "basic#responses",
    fix: "Answer each request once, with its id unchanged.",
    check(seen) {
      if (seen.kind === "unasked") {
        const { id } = seen.message;
        return fault(
          id != null,
          `it sent a reply with the id ${json(id)}, which no request was waiting for`,
        );
      }
      if (seen.kind !== "reply") return [];
      const { request, message } = seen;
      // An error may lack the id of a request that could not be read.
      const isWrong = message.id !== request.id && (message.id !== null || "result" in message);
      const detail = `the reply to ${request.method} has the id ${json(message.id)}, not ${json(request.id)}`;
      return fault(isWrong, detail, message.id === String(request.id) ? undefined : "sdk");
    },
  },
  {
    id: "reply-envelope",
    source: "basic#responses",
    fix: 'Send "jsonrpc": "2.0", and either "result" or an "error" with "code" and "message".',
    check: onReplies(({ message }, it) => [
      ...fault(message.jsonrpc !== "2.0", `${it} has no "jsonrpc": "2.0"`, "sdk"),
      ...fault(
        "result" in message && "error" in message,
        `${it} has both "result" and "error"`,
        "sdk",
      ),
      ...fieldFaults(message, { "error.code": "an integer", "error.message": "text" }).map(
        (text) => ({ detail: `${it} ${text}` }),
      ),
    ]),
  },
  {
    id: "http-status",
    source: HTTP,
    fix: "Send a result with status 200.",
    check: onReplies(({ message, http: { status } = { status: 200 } }, it) =>
      fault(
        message.result && (status === 202 || status >= 300),
        `${it} is a result, and came with HTTP ${status}`,
        "sdk",
      ),
    ),
  },
  {
    id: "http-content-type",
    source: HTTP,
    fix: "Send Content-Type: application/json, or text/event-stream for a stream.",
    check: onReplies(({ message, http }, it) => {
      const isRight = /^(application\/json|text\/event-stream)\s*(;|$)/i.test(
        http?.contentType ?? "",
      );
      return fault(
        http && message.result && !isRight,
        `${it} has the content type ${json(http?.contentType)}`,
        "sdk",
      );
    }),
  },
  {
    id: "session-id",
    source: "basic/transports#session-management",
    fix: "Make session ids of visible ASCII characters, with no space.",
    check: onReplies(({ request, http }) =>
      fault(
        request.method === "initialize" && /[^!-~]/.test(http?.sessionId ?? ""),
        "its session id holds a character that is not visible ASCII",
      ),
    ),
  },
  {
    id: "unknown-revision",
    source: "basic/lifecycle#version-negotiation",
    fix: `Answer initialize with a revision of MCP that has one, such as ${FIRST_ERA_REVISIONS.at(-1)}.`,
    check: onReplies(({ request, message: { result } }, it) => {
      const version = request.method === "initialize" && isObject(result) && result.protocolVersion;
      const isUnknown =
        typeof version === "string" && ![DRAFT_REVISION, ...FIRST_ERA_REVISIONS].includes(version);
      return fault(isUnknown, `${it} names the revision ${json(version)}`, "sdk");
    }),
  },
  {
    id: "result-fields",
    source: "schema",
    fix: "Send each required field, and leave an optional one out instead of sending null.",
    check: onReplies((reply, it, { era }) => [
      ...fieldFaults(
        reply.message.result,
        RESULTS[era][String(reply.request.method)] ?? {},
      ).flatMap((text) => fault(true, `${it} ${text}`, era === "first" ? "sdk" : undefined)),
      ...toolsIn(reply).flatMap((tool) =>
        fieldFaults(tool, TOOL).map(
          (text): Fault => ({
            tool: typeof tool.name === "string" ? tool.name : undefined,
            detail: `the tool ${text}`,
            drops: "sdk",
          }),
        ),
      ),
    ]),
  },
  {
    id: "tools-capability",
    source: "server/tools#capabilities",
    fix: 'Declare "capabilities": {"tools": {}}, or some clients never ask for the tools.',
    check: onReplies((reply, _, { handshake: { capabilities } = {} }) =>
      fault(
        isObject(capabilities) && !("tools" in capabilities) && toolsIn(reply).length > 0,
        "it lists tools, and does not declare the tools capability",
      ),
    ),
  },
  {
    id: "sdk-reply-members",
    source: `${SDK}/types.ts`,
    isSdkOnly: true,
    fix: 'Put anything else under "result._meta".',
    check: onReplies(({ message }, it) => {
      const extra = Object.keys(message).find(
        (key) => !["jsonrpc", "id", "result", "error"].includes(key),
      );
      return fault(
        extra,
        `${it} has the extra member ${json(extra)}, so version 1 discards it`,
        "sdk",
      );
    }),
  },
  {
    id: "sdk-event-name",
    source: `${SDK}/client/streamableHttp.ts`,
    isSdkOnly: true,
    fix: 'Name the event "message", or give it no name.',
    check: onReplies(({ event }, it) =>
      fault(
        event && event !== "message",
        `${it} came in an event named ${json(event)}, which version 1 skips`,
        "sdk",
      ),
    ),
  },
];
