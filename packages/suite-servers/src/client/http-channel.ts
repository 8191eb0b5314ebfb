import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type JsonObject, parseObject } from "../json.ts";
import {
  answerTo,
  type Channel,
  isReply,
  type Observer,
  type Reply,
  ServerFailure,
  Unauthorized,
} from "./channel.ts";
import { ReplyStream, readBody, startOfBody } from "./http-body.ts";

type Headers = Record<string, string>;

export interface Endpoint {
  url: URL;
  headers?: Headers;
  /** Opens the socket, where the URL cannot be reached from this process. */
  connect?(): Promise<Socket>;
}

const MAX_REDIRECTS = 3;
const GOODBYE_MS = 300;

const HINTS: Record<number, string> = {
  401: "it wants valid credentials; pass them with --header",
  403: "it wants valid credentials; pass them with --header",
  404: "check the path; the older HTTP+SSE transport is not spoken",
  405: "check the path; the older HTTP+SSE transport is not spoken",
};

/** Streamable HTTP: each message is a POST, answered with JSON or with a stream of events. */
export class HttpChannel implements Channel {
  readonly transport = "http";
  readonly #library: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #headers: Headers;
  readonly #closing = new AbortController();
  readonly #observe?: Observer;
  #url: URL;
  #session: Headers = {};
  #lastHeaders: Headers = {};

  constructor({ url, headers = {}, connect }: Endpoint, observe?: Observer) {
    this.#observe = observe;
    this.#url = url;
    this.#headers = headers;
    this.#library = url.protocol === "https:" ? https : http;
    this.#agent = new this.#library.Agent({ keepAlive: true, noDelay: true });
    if (!connect) return;
    const createConnection = (_: unknown, done: (error: unknown, socket?: Socket) => void): void =>
      void connect().then((socket) => done(null, socket), done);
    Object.assign(this.#agent, { createConnection });
  }

  async request(message: JsonObject, headers: Headers): Promise<Reply> {
    this.#lastHeaders = headers;
    const body = JSON.stringify(message);
    const sentAt = performance.now();
    const response = await this.#post(body, headers);
    const session = response.headers["mcp-session-id"];
    if (message.method === "initialize" && typeof session === "string" && isOk(response)) {
      this.#session = { "mcp-session-id": session };
    }
    const reply = await (isEventStream(response)
      ? this.#readStream(response, message.id, sentAt)
      : readJson(response, sentAt));
    this.#observe?.({
      kind: "reply",
      request: message,
      message: reply.message,
      event: reply.event,
      http: {
        status: response.statusCode ?? 0,
        contentType: response.headers["content-type"],
        sessionId: session?.toString(),
      },
    });
    return reply;
  }

  async notify(message: JsonObject, headers: Headers): Promise<void> {
    const response = await this.#post(JSON.stringify(message), headers);
    if (!this.#observe || !("method" in message)) return void response.resume();
    const body = await startOfBody(response);
    const { statusCode: status = 0 } = response;
    if (status === 401) throw failureOf(response, body);
    this.#observe({ kind: "notified", status, body });
  }

  warnings(): string[] {
    return [];
  }

  async close(): Promise<void> {
    if ("mcp-session-id" in this.#session) {
      const goodbye = this.#send("DELETE", "", this.#lastHeaders).catch(() => {});
      await Promise.race([goodbye, sleep(GOODBYE_MS, undefined, { ref: false })]);
    }
    this.#closing.abort();
    this.#agent.destroy();
  }

  async #post(body: string, headers: Headers, redirects = 0): Promise<IncomingMessage> {
    const response = await this.#send("POST", body, headers);
    const { location = "" } = response.headers;
    const redirected = [301, 302, 307, 308].includes(response.statusCode ?? 0);
    if (!redirected || !URL.canParse(location, this.#url.href)) return response;
    response.resume();
    const next = new URL(location, this.#url);
    if (next.origin !== this.#url.origin) {
      throw new ServerFailure(`redirects to ${next.origin}, where your headers are not sent`);
    }
    if (redirects === MAX_REDIRECTS) throw new ServerFailure("redirects again and again");
    this.#url = next;
    return this.#post(body, headers, redirects + 1);
  }

  #send(method: string, body: string, own: Headers): Promise<IncomingMessage> {
    const headers = {
      ...this.#headers,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...this.#session,
      ...own,
    };
    return new Promise((resolve, reject) => {
      const request = this.#library.request(this.#url, { method, headers, agent: this.#agent });
      let answered = false;
      request.on("response", (response) => {
        answered = true;
        resolve(response);
      });
      request.on("error", (error: NodeJS.ErrnoException) => {
        // A server may close an idle connection just as it is reused.
        const stale = request.reusedSocket && error.code === "ECONNRESET";
        if (stale && !answered && !this.#closing.signal.aborted)
          resolve(this.#send(method, body, own));
        else reject(new ServerFailure(`could not be reached (${error.message || error.code})`));
      });
      request.end(body);
    });
  }

  /** Up to revision 2025-11-25, a server may hang up after an event id for the client to resume. */
  async #readStream(first: IncomingMessage, id: unknown, sentAt: number): Promise<Reply> {
    const answer = (asked: JsonObject): void =>
      void this.notify(answerTo(asked), this.#lastHeaders).catch(() => {});
    const stream = new ReplyStream(id, sentAt, answer, this.#observe);
    for (let response = first; ; ) {
      const reply = await stream.read(response);
      if (reply) return reply;
      await sleep(stream.retryMs, undefined, { signal: this.#closing.signal }).catch(() => {
        throw new ServerFailure("ended its event stream without a reply");
      });
      const resume = { ...this.#lastHeaders, "last-event-id": stream.lastEventId };
      response = await this.#send("GET", "", resume);
      if (!isEventStream(response)) {
        response.destroy();
        throw new ServerFailure(
          `ended its event stream without a reply, and answered HTTP ${response.statusCode} when asked to resume it`,
        );
      }
    }
  }
}

function isEventStream(response: IncomingMessage): boolean {
  return isOk(response) && /^text\/event-stream/i.test(response.headers["content-type"] ?? "");
}

function isOk({ statusCode = 0 }: IncomingMessage): boolean {
  return statusCode >= 200 && statusCode < 300;
}

async function readJson(response: IncomingMessage, sentAt: number): Promise<Reply> {
  const chunks: Buffer[] = [];
  await readBody(response, (chunk) => chunks.push(chunk));
  const elapsedMs = performance.now() - sentAt;
  const bytes = Buffer.concat(chunks);
  const message = parseObject(bytes.toString());
  const { statusCode = 0 } = response;
  const refused = statusCode === 401 || statusCode === 403;
  if (message && isReply(message) && !refused) return { message, bytes, elapsedMs };
  throw failureOf(response, bytes.toString());
}

function failureOf({ statusCode = 0, headers }: IncomingMessage, body: string): ServerFailure {
  const hint = HINTS[statusCode] ?? "that is no MCP reply";
  const message = `answered HTTP ${statusCode} (${hint})${body && `: ${body}`}`;
  return statusCode === 401
    ? new Unauthorized(message, headers["www-authenticate"])
    : new ServerFailure(message);
}
