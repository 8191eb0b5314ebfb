/** What Gemini refuses in a history that has the right shape. */
import type { Message, Part } from "../../history.ts";
import { Refusal } from "../../refusal.ts";
import type { Signer } from "../../signer.ts";
import { turnsOf } from "../turns.ts";
import { holds, refuse } from "./rules.ts";

/** Google documents these for a call that its model did not make. SDKs send them raw or encoded. */
const STAND_INS = ["skip_thought_signature_validator", "context_engineering_is_the_way_to_go"];

function isStandIn(signature: string): boolean {
  const decoded = Buffer.from(signature, "base64");
  return STAND_INS.some((word) => word === `${decoded}` || word === decoded.toString("base64url"));
}

function count(parts: Part[], type: Part["type"]): number {
  let found = 0;
  for (const part of parts) if (part.type === type) found++;
  return found;
}

export function checkTurns(messages: Message[], model: string, signer: Signer): void {
  if (messages.length === 0) {
    throw new Refusal("* GenerateContentRequest.contents: contents is not specified");
  }
  // Vertex AI refuses parallel responses in separate contents, and fewer or more responses than
  // calls. No report shows that this API does.
  const turns = turnsOf(messages);
  let calls = 0;
  let current = 0;
  for (const [position, { role, parts }] of turns.entries()) {
    if (count(parts, "result") > 0 && calls === 0) {
      throw refuse(
        "gemini-turn-order",
        "Please ensure that function response turn comes immediately after a function call turn.",
      );
    }
    calls = count(parts, "call");
    if (calls > 0 && position === 0) {
      throw refuse(
        "gemini-turn-order",
        "Please ensure that function call turn comes immediately after a user turn or after a function response turn.",
      );
    }
    if (role === "user" && count(parts, "text") > 0) current = position;
  }
  if (!holds("gemini-missing-signature", model)) return;
  for (const { parts, index } of turns.slice(current)) checkSignature(parts, index, signer);
}

/** Only a step's first call is signed. */
function checkSignature(parts: Part[], index: number, signer: Signer): void {
  const at = parts.findIndex(({ type }) => type === "call");
  const [before, call] = [parts[at - 1], parts[at]];
  if (call?.type !== "call") return;
  const signature = before?.type === "reasoning" && before.text === "" && before.signature;
  if (!signature) {
    throw refuse(
      "gemini-missing-signature",
      `Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly, and missing thought_signature may lead to degraded model performance. Additional data, function call \`default_api:${call.name}\` , position ${index + 1}. Please refer to https://ai.google.dev/gemini-api/docs/thought-signatures for more details.`,
    );
  }
  if (signer.verify(signature) === "forged" && !isStandIn(signature)) {
    throw refuse("gemini-bad-signature", "Corrupted thought signature.");
  }
}
