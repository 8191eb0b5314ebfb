/** Ids that remember their step, so that a trimmed history still says where it stands. */

let serial = 0;

/** The part of an id after its prefix. A call's item (`fc_`) and the call (`call_`) share one. */
export function newId(step: number): string {
  return `tare${step}n${++serial}`;
}

const OWN_CALL_ID = /^call_tare(\d+)n\d+$/;

/** The step that issued a call; undefined where the framework rewrote its id. */
export function stepOfCall(callId: string): number | undefined {
  const match = OWN_CALL_ID.exec(callId);
  return match ? Number(match[1]) : undefined;
}

/** The call that an `item_reference` stands for, if it stands for one. */
export function callOfItem(itemId: string): string | undefined {
  return itemId.startsWith("fc_") ? `call_${itemId.slice(3)}` : undefined;
}
