/** Puts a reply, or a fault, on the socket. */
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { nowNs } from "@tare/protocol/conversation";
import type { ModelRequest } from "./reader.ts";
import type { LlmEntry, LlmFault } from "./script.ts";
import type { Pace, Reply } from "./wires/wire.ts";

const JSON_HEADERS = { "content-type": "application/json" };
const EVENT_HEADERS = { "content-type": "text/event-stream; charset=utf-8" };

/** Long enough for a waiting client to read one packet before the next is sent. */
const PACKET_GAP_MS = 25;
/** A reset discards what the client has not read yet, so it gets longer to read. */
const RESET_GAP_MS = 250;
const MAX_SPLITS = 8;

export function sendJson(response: ServerResponse, status: number, body: string): void {
  const headers = { "content-type": "application/json", "content-length": Buffer.byteLength(body) };
  response.writeHead(status, headers).end(body);
}

export function deliver(
  response: ServerResponse,
  entry: LlmEntry,
  { wire, asked }: ModelRequest,
  reply: Reply,
  fault: LlmFault | undefined,
): void {
  if (fault?.kind === "silence") return;
  const whole = (pace: Pace = "whole"): string =>
    asked.stream ? wire.events(asked, reply, pace) : wire.body(asked, reply);
  const begin = (): ServerResponse =>
    response.writeHead(200, asked.asArray ? JSON_HEADERS : EVENT_HEADERS);
  const send = (body: string): void => {
    entry.repliedNs = nowNs();
    if (asked.stream) begin().end(body);
    else sendJson(response, 200, body);
  };
  entry.status = 200;

  if (!fault) {
    send(whole());
    return;
  }
  switch (fault.kind) {
    case "empty":
    case "refusal":
    case "answer-truncated":
    case "call-truncated":
    case "json-truncated":
    case "json-off-schema":
    case "malformed-call":
      send(whole());
      break;
    case "stream-interleaved":
      send(whole("interleaved"));
      break;
    case "stream-split":
      void sendPackets(begin(), entry, splitInsideCharacters(whole("fragments")));
      break;
    case "stream-cut":
      send(wire.brokenEvents(asked, reply).start);
      break;
    case "stream-error": {
      const { start, error } = wire.brokenEvents(asked, reply);
      void sendPackets(begin(), entry, [Buffer.from(start), Buffer.from(error)]);
      break;
    }
    case "stream-stall":
      begin().write(wire.brokenEvents(asked, reply).start);
      break;
    case "reset": {
      const body = Buffer.from(whole());
      if (asked.stream) begin();
      else response.writeHead(200, { ...JSON_HEADERS, "content-length": body.length });
      void sendHalfThenReset(response, entry, body);
      break;
    }
    default: {
      const { status, headers, body } = wire.errors.failed(fault, asked.model);
      for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value);
      entry.status = status;
      entry.repliedNs = nowNs();
      sendJson(response, status, body);
    }
  }
}

async function sendHalfThenReset(
  response: ServerResponse,
  entry: LlmEntry,
  body: Buffer,
): Promise<void> {
  response.write(body.subarray(0, body.length >> 1));
  await sleep(RESET_GAP_MS);
  if (response.destroyed) return;
  entry.repliedNs = nowNs();
  response.socket?.resetAndDestroy();
}

async function sendPackets(
  response: ServerResponse,
  entry: LlmEntry,
  packets: Buffer[],
): Promise<void> {
  for (const packet of packets.slice(0, -1)) {
    response.write(packet);
    await sleep(PACKET_GAP_MS);
    if (response.destroyed) return;
  }
  entry.repliedNs = nowNs();
  response.end(packets.at(-1));
}

/** Cuts after the first byte of each multi-byte character; with none, in the middle. */
function splitInsideCharacters(text: string): Buffer[] {
  const bytes = Buffer.from(text);
  const cuts: number[] = [];
  for (let index = 0; index < bytes.length && cuts.length < MAX_SPLITS; index++) {
    if (bytes.readUInt8(index) >= 0xc0) cuts.push(index + 1);
  }
  if (cuts.length === 0) cuts.push(bytes.length >> 1);
  return [0, ...cuts].map((start, index) => bytes.subarray(start, cuts[index]));
}
