/** Reads a trial's requests on one wire, as strictly as its provider does. */
import type { Tool } from "@tare/providers";
import { BadBody, decompress, type Json, parseBody, type Received } from "./body.ts";
import { BodyParser } from "./body-parser.ts";
import { hashOf } from "./detail.ts";
import { parseExact, writeExact } from "./exact-json.ts";
import { type Progress, progressOf, tagIn } from "./progress.ts";
import type { LlmEntry, LlmScript } from "./script.ts";
import { Signer } from "./signer.ts";
import { Store } from "./store.ts";
import type { Endpoint, Reading, Wire, WireRequest } from "./wires/wire.ts";

export interface ModelRequest {
  wire: Wire;
  body: Json;
  asked: WireRequest;
  reading: Reading;
  tools: Tool[];
  progress: Progress;
  bytes: number;
}

export class Reader {
  readonly #wire: Wire;
  readonly #script: LlmScript;
  readonly #parser: BodyParser;
  readonly #signer: Signer;
  readonly #store: Store;
  #bodiesLeft: number;

  constructor(wire: Wire, script: LlmScript) {
    this.#wire = wire;
    this.#script = script;
    this.#parser = new BodyParser(wire);
    this.#signer = new Signer(script.key);
    this.#store = new Store(script.capture === true || script.replies !== undefined);
    this.#bodiesLeft = script.bodies ?? 0;
  }

  /** Fills in `entry` as far as it gets, and throws a `Refusal`. */
  read(received: Received, endpoint: Endpoint, entry: LlmEntry): ModelRequest {
    let text = "";
    try {
      const bytes = decompress(received, this.#wire.errors.limitBytes);
      text = bytes.toString();
      entry.requestBytes = bytes.length;
      if (this.#script.detail) entry.bodyHash = hashOf(bytes);
      if (this.#bodiesLeft-- > 0) entry.body = text;
      if (this.#script.capture) entry.capture = { body: text };
      return this.#readText(text, endpoint, entry);
    } catch (error) {
      // A refused request still belongs to its run.
      const tag = entry.tag ?? tagIn(text || (received.head?.toString() ?? ""));
      if (tag !== undefined) entry.tag = tag;
      throw error instanceof BadBody ? this.#wire.errors.unreadable(error.fault) : error;
    }
  }

  #readText(text: string, endpoint: Endpoint, entry: LlmEntry): ModelRequest {
    const wire = this.#wire;
    const { capture } = entry;
    const body = this.#parser.parse(text);
    entry.stream = endpoint.stream ?? body.stream === true;
    const tools = this.#parser.tools(body, text);
    entry.tools = tools.length;

    const json = capture ? writeExact : JSON.stringify;
    const reading = { endpoint, signer: this.#signer, store: this.#store, json };
    const asked = wire.read(capture ? (parseExact(text) as Json) : body, reading);
    const progress = progressOf(asked.messages, asked.earlier?.progress);
    if (progress.tag !== undefined) entry.tag = progress.tag;
    const strays = progress.receiptsInText?.filter((found) => !progress.receipts.includes(found));
    if (strays?.length) entry.receiptsInText = strays;
    if (capture) {
      const messages = [...(asked.earlier?.messages ?? []), ...asked.messages];
      capture.model = asked.model;
      capture.thinking = asked.thinks !== "never";
      capture.history = { system: asked.system, tools, messages };
    }
    if (!this.#script.anyTools) this.#parser.check(tools, asked.model);
    return { wire, body, asked, reading, tools, progress, bytes: entry.requestBytes };
  }
}

/** The body of a request that is no turn of a conversation. Throws a `Refusal`. */
export function readPlain({ errors }: Wire, received: Received): { body: Json; bytes: number } {
  try {
    const bytes = decompress(received, errors.limitBytes);
    return { body: parseBody(bytes.toString()), bytes: bytes.length };
  } catch (error) {
    throw error instanceof BadBody ? errors.unreadable(error.fault) : error;
  }
}
