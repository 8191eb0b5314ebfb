/** Ids that remember their step, so that a trimmed history still says where it stands. */

let serial = 0;

/** The part of an id after the wire's prefix. */
export function newId(step: number): string {
  return `tare${step}n${++serial}`;
}

/** For a call that was cut short. Its result moves the conversation no further. */
export function newCutId(): string {
  return `tarecut${++serial}`;
}

const OWN_ID = /tare(?:(\d+)n|cut)\d+$/;

/** The step that issued a call; undefined where there is no id, or the framework rewrote it. */
export function stepOfCall(callId = ""): number | "cut" | undefined {
  const match = OWN_ID.exec(callId);
  if (!match) return undefined;
  return match[1] === undefined ? "cut" : Number(match[1]);
}

/** For a call that is no step of a scenario: a script's reply at `position`, or an answer as a call. */
export function newExtraId(position: number | undefined): string {
  return `tarer${position ?? ""}n${++serial}`;
}

const EXTRA_ID = /tarer(\d*)n\d+$/;

export function isExtraCall(callId = ""): boolean {
  return EXTRA_ID.test(callId);
}

/** The position in a user's script of the reply that made a call. */
export function replyOfCall(callId = ""): number | undefined {
  const position = EXTRA_ID.exec(callId)?.[1];
  return position ? Number(position) : undefined;
}
