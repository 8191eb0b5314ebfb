/** A raw MCP client for both eras: a handshake, the tool list as it was sent, and calls. */
import { isObject, type JsonObject, parseObject } from "../json.ts";
import {
  type Channel,
  describeError,
  type Reply,
  resultOf,
  ServerFailure,
  ServerTimeout,
} from "./channel.ts";
import { type Listing, listPages } from "./listing.ts";

export type { Listing, Tool } from "./listing.ts";

export const ERAS = ["first", "second"] as const;
export type Era = (typeof ERAS)[number];

const FIRST_ERA_VERSION = "2025-11-25";
const SECOND_ERA_VERSION = "2026-07-28";
const CLIENT_INFO = { name: "tare", version: "1" };
const META = "io.modelcontextprotocol/";

export interface CallResult {
  /** An `isError` result and a JSON-RPC error both count. */
  rejected: boolean;
  text: string;
  answer?: JsonObject;
  elapsedMs: number;
}

export interface Session {
  era: Era;
  protocolVersion: string;
  serverInfo?: string;
  /** What the server asks clients to tell the model. */
  instructions?: string;
  offersTools: boolean;
}

const TIMED_OUT = Symbol("timed out");

async function within<T>(ms: number, work: Promise<T>): Promise<T | typeof TIMED_OUT> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<typeof TIMED_OUT>((resolve) => {
    timer = setTimeout(resolve, ms, TIMED_OUT);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** The second era's spelling of text that a header cannot carry as it is. */
function headerValue(text: string): string {
  const isPlain = /^[ -~]*$/.test(text) && text === text.trim() && !/^=\?base64\?.*\?=$/.test(text);
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

function sessionOf(era: Era, protocolVersion: string, result: JsonObject): Session {
  const meta = isObject(result._meta) ? result._meta : {};
  const info = result.serverInfo ?? meta[`${META}serverInfo`];
  const words = isObject(info) ? [info.name, info.version] : [];
  const serverInfo = words.filter((word) => typeof word === "string").join(" ") || undefined;
  const offersTools = isObject(result.capabilities) && "tools" in result.capabilities;
  const instructions = typeof result.instructions === "string" ? result.instructions : undefined;
  return { era, protocolVersion, serverInfo, instructions, offersTools };
}

export class Client {
  readonly #channel: Channel;
  readonly #timeoutMs: number;
  #session?: Session;
  #lastId = 0;

  /** `timeoutMs` covers the handshake, then the whole tool list, then each call. */
  constructor(channel: Channel, timeoutMs: number) {
    this.#channel = channel;
    this.#timeoutMs = timeoutMs;
  }

  async open(era?: Era): Promise<Session> {
    const openers = { first: () => this.#initialize(), second: () => this.#discover() };
    const session = await this.#inTime(
      "answer the handshake",
      era ? openers[era]() : this.#tryBoth(),
    );
    this.#session = session;
    if (session.era === "first") {
      const ready = { jsonrpc: "2.0", method: "notifications/initialized" };
      await this.#inTime("accept the handshake", this.#channel.notify(ready, this.#headers()));
    }
    return session;
  }

  listTools(): Promise<Listing> {
    const ask = (params: JsonObject): Promise<Reply> => this.#request("tools/list", params);
    const listing = listPages(ask, this.#session?.offersTools ?? false);
    return this.#inTime("finish answering tools/list", listing);
  }

  /** The reply as it was sent. `mirrored` are the arguments that the second era repeats in headers. */
  call(name: string, args: JsonObject, mirrored: Record<string, string> = {}): Promise<Reply> {
    const call = this.#request("tools/call", { name, arguments: args }, undefined, mirrored);
    return this.#inTime(`answer a call of ${name}`, call);
  }

  async callTool(name: string, args: JsonObject): Promise<CallResult> {
    const { message, elapsedMs } = await this.call(name, args);
    const { result } = message;
    if (!isObject(result)) return { rejected: true, text: describeError(message.error), elapsedMs };
    const blocks: unknown[] = Array.isArray(result.content) ? result.content : [];
    const first = blocks.filter(isObject).find((block) => block.type === "text")?.text;
    const text = typeof first === "string" ? first : "";
    const answer = isObject(result.structuredContent)
      ? result.structuredContent
      : parseObject(text);
    return { rejected: result.isError === true, text, answer, elapsedMs };
  }

  /**
   * `initialize` goes first: a server of the first era may ignore or die of an unknown method, and
   * servers of both eras then all speak the same one. Any error leads to `server/discover`. So
   * does silence, but a server that is only slow to start can still answer the first request.
   */
  async #tryBoth(): Promise<Session> {
    const first = this.#initialize();
    const early = await within(
      this.#timeoutMs / 2,
      first.catch(() => undefined),
    );
    if (early && early !== TIMED_OUT) return early;
    return Promise.any([first, this.#discover()]).catch(({ errors }: AggregateError) => {
      throw errors[0];
    });
  }

  async #initialize(): Promise<Session> {
    const params = {
      protocolVersion: FIRST_ERA_VERSION,
      capabilities: {},
      clientInfo: CLIENT_INFO,
    };
    const result = resultOf(await this.#request("initialize", params, "first"), "initialize");
    const version = result.protocolVersion;
    if (typeof version === "string" && /^[\w.-]+$/.test(version)) {
      return sessionOf("first", version, result);
    }
    throw new ServerFailure("answered initialize without a protocol version");
  }

  async #discover(): Promise<Session> {
    const method = "server/discover";
    const result = resultOf(await this.#request(method, {}, "second"), method);
    const versions = result.supportedVersions;
    if (Array.isArray(versions) && versions.includes(SECOND_ERA_VERSION)) {
      return sessionOf("second", SECOND_ERA_VERSION, result);
    }
    throw new ServerFailure(`does not offer revision ${SECOND_ERA_VERSION} of MCP`);
  }

  #headers(): Record<string, string> {
    return this.#session ? { "mcp-protocol-version": this.#session.protocolVersion } : {};
  }

  #request(
    method: string,
    params: JsonObject,
    era = this.#session?.era,
    mirrored: Record<string, string> = {},
  ): Promise<Reply> {
    const message = { jsonrpc: "2.0", id: ++this.#lastId, method, params };
    if (era === "first") return this.#channel.request(message, this.#headers());
    const _meta = {
      [`${META}protocolVersion`]: SECOND_ERA_VERSION,
      [`${META}clientInfo`]: CLIENT_INFO,
      [`${META}clientCapabilities`]: {},
    };
    return this.#channel.request(
      { ...message, params: { ...params, _meta } },
      {
        "mcp-protocol-version": SECOND_ERA_VERSION,
        "mcp-method": method,
        ...(typeof params.name === "string" && { "mcp-name": headerValue(params.name) }),
        ...Object.fromEntries(
          Object.entries(mirrored).map(([name, text]) => [`mcp-param-${name}`, headerValue(text)]),
        ),
      },
    );
  }

  async #inTime<T>(what: string, work: Promise<T>): Promise<T> {
    const outcome = await within(this.#timeoutMs, work);
    if (outcome !== TIMED_OUT) return outcome;
    throw new ServerTimeout(`did not ${what} within ${this.#timeoutMs / 1000} s`);
  }
}
