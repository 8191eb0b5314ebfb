/** What Responses keeps of a reply, and what it demands of a request that names it again. */
import { type Json, textOrNothing } from "../../body.ts";
import type { Message, Part } from "../../history.ts";
import type { Progress } from "../../progress.ts";
import type { Reading, Reply, WireRequest } from "../wire.ts";
import { refuse } from "./rules.ts";

function itemsOf({ id, thought, deltas, calls }: Reply): Map<string, Part> {
  const items = new Map<string, Part>();
  if (thought) {
    items.set(`rs_${id}`, { type: "reasoning", text: thought.text, signature: thought.signature });
  }
  if (deltas.length > 0) items.set(`msg_${id}`, { type: "text", text: deltas.join("") });
  for (const { id, name, arguments: args } of calls) {
    items.set(`fc_${id}`, { type: "call", id: `call_${id}`, name, arguments: args });
  }
  return items;
}

export function remember(
  { keeps = true, conversation, earlier, messages: input }: WireRequest,
  progress: Progress,
  reply: Reply,
  { store }: Reading,
): void {
  const messages = store.keepsText ? [...(earlier?.messages ?? []), ...input] : [];
  // An ordinary item needs no record: its id says all that a later request is checked against.
  if (store.keepsText || !keeps || reply.thought) {
    for (const [id, part] of itemsOf(reply)) {
      const message: Message | undefined = store.keepsText
        ? { role: "assistant", parts: [part] }
        : undefined;
      const needs = reply.thought && part.type !== "reasoning" ? `rs_${reply.id}` : undefined;
      store.items.set(id, { kept: keeps, needs, message });
      if (message) messages.push(message);
    }
  }
  if (!keeps) return;
  const turn = {
    progress: { ...progress, answered: reply.calls.length === 0 && !reply.spoiled },
    calls: reply.calls.map((call) => `call_${call.id}`),
    messages,
  };
  store.turns.set(`resp_${reply.id}`, turn);
  if (conversation) store.turns.set(conversation, turn);
}

/** Only the mock's own items are checked: of any other, it cannot know what the provider kept. */
export function checkKeptItems(items: Json[], { store, signer }: Reading): void {
  const grounds = { param: "input" };
  for (const [index, item] of items.entries()) {
    const id = textOrNothing(item.id);
    const known = id === undefined ? undefined : store.items.get(id);
    if (!known) continue;
    const { type = item.role ? "message" : "item_reference", encrypted_content: sealed } = item;
    const reasons = id?.startsWith("rs_");
    if (typeof sealed === "string" && sealed && signer.verify(sealed) !== "genuine") {
      throw refuse(
        "responses-bad-encrypted-content",
        `The encrypted content for item ${id} could not be verified.`,
        { code: "invalid_encrypted_content" },
      );
    }
    if (!known.kept) {
      if (type !== "item_reference" && (!reasons || sealed)) continue;
      throw refuse(
        "responses-item-not-stored",
        `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false. Try again with \`store\` set to true, or remove this item from your input.`,
        { ...grounds, status: 404 },
      );
    }
    if (known.needs && !items.some((other) => other.id === known.needs)) {
      const kind = id?.startsWith("fc_") ? "function_call" : "message";
      throw refuse(
        "responses-item-without-reasoning",
        `Item '${id}' of type '${kind}' was provided without its required 'reasoning' item: '${known.needs}'.`,
        grounds,
      );
    }
    const next = items[index + 1];
    if (reasons && (!next || next.role === "user" || next.type === "function_call_output")) {
      throw refuse(
        "responses-reasoning-without-item",
        `Item '${id}' of type 'reasoning' was provided without its required following item.`,
        grounds,
      );
    }
  }
}
