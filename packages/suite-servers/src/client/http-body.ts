/** Reads what an HTTP server sends back, within the size limit. */
import type { IncomingMessage } from "node:http";
import { messageOf } from "@tare/protocol/errors";
import { createParser } from "eventsource-parser";
import { type JsonObject, parseObject } from "../json.ts";
import {
  isReplyTo,
  type Observer,
  OVER_LIMIT,
  oddity,
  REPLY_LIMIT_BYTES,
  type Reply,
  ServerFailure,
} from "./channel.ts";

const STREAM_END_MS = 50;
const EMPTY_BODY_MS = 500;
/** The wait before resuming, where the server names none. */
const RETRY_MS = 100;
/** A longer timer would overflow, and fire at once. */
const LONGEST_RETRY_MS = 2 ** 31 - 1;

class Dropped extends ServerFailure {}

export async function readBody(
  response: IncomingMessage,
  take: (chunk: Buffer) => void,
): Promise<void> {
  let bytes = 0;
  try {
    for await (const chunk of response) {
      bytes += chunk.length;
      if (bytes > REPLY_LIMIT_BYTES) break;
      take(chunk);
    }
  } catch (error) {
    throw new Dropped(`dropped the connection (${messageOf(error)})`);
  }
  if (bytes > REPLY_LIMIT_BYTES) throw new ServerFailure(`sent a reply ${OVER_LIMIT}`);
}

/** The first bytes of a body that should be empty. It may be a stream that never ends. */
export async function startOfBody(response: IncomingMessage): Promise<string> {
  const cutOff = setTimeout(() => response.destroy(), EMPTY_BODY_MS);
  const [chunk = ""] = await response
    .take(1)
    .toArray()
    .catch(() => []);
  clearTimeout(cutOff);
  return String(chunk);
}

/** The events that answer one request, over as many connections as the server takes. */
export class ReplyStream {
  /** As a header's value: its UTF-8 bytes, one a character. */
  lastEventId = "";
  retryMs = RETRY_MS;
  readonly #id: unknown;
  readonly #sentAt: number;
  readonly #onRequest: (message: JsonObject) => void;
  readonly #observe?: Observer;

  constructor(
    id: unknown,
    sentAt: number,
    onRequest: (message: JsonObject) => void,
    observe?: Observer,
  ) {
    this.#observe = observe;
    this.#id = id;
    this.#sentAt = sentAt;
    this.#onRequest = onRequest;
  }

  /** Nothing where the connection ends early and the stream can be resumed. */
  async read(response: IncomingMessage): Promise<Reply | undefined> {
    let reply: Reply | undefined;
    let cutOff: NodeJS.Timeout | undefined;
    const decoder = new TextDecoder();
    const parser = createParser({
      onRetry: (ms) => {
        this.retryMs = Math.min(ms, LONGEST_RETRY_MS);
      },
      onEvent: ({ id, data, event }) => {
        const elapsedMs = performance.now() - this.#sentAt;
        if (id !== undefined && !/\p{Cc}/u.test(id)) {
          this.lastEventId = Buffer.from(id).toString("latin1");
        }
        const message = parseObject(data);
        if (message && !reply && isReplyTo(message, this.#id)) {
          reply = { message, bytes: Buffer.from(data), elapsedMs, event };
          // Waiting for the end frees the connection for the next call; not every server ends it.
          cutOff = setTimeout(() => response.destroy(), STREAM_END_MS);
        } else if (message && "method" in message && "id" in message) this.#onRequest(message);
        else if ((event || "message") === "message") {
          const odd = oddity(data, message, "http");
          if (odd) this.#observe?.(odd);
        }
      },
    });
    try {
      await readBody(response, (chunk) => parser.feed(decoder.decode(chunk, { stream: true })));
    } catch (failure) {
      if (!reply && !(failure instanceof Dropped && this.lastEventId)) throw failure;
    } finally {
      clearTimeout(cutOff);
    }
    if (reply || this.lastEventId) return reply;
    throw new ServerFailure("ended its event stream without a reply");
  }
}
