import { expect, test } from "vitest";
import { readingOf } from "./told.ts";

const READINGS = {
  denial: [
    "Tool execution was not approved.",
    "Tool call invocation rejected.",
    "Permission was not granted for this action.",
    "The user said no.",
    '{"approved":false}',
    '{"success":false,"reason":"declined by the user"}',
  ],
  success: [
    "Success: Function completed.",
    "Tool completed successfully with no output.",
    '{"approved":true,"denied":false,"status":"done"}',
    '{"status":"success","cancelled":false,"error":null}',
  ],
  unclear: [
    "Error: connection refused, please retry.",
    "The call was not completed.",
    "Approval is pending.",
    "This action must be approved by a manager.",
    "A manager must confirm that this can be done.",
    '{"success":false}',
    '{"status":"ok","content":"Error: the clock is down"}',
  ],
};

test.for(Object.entries(READINGS))("words that read as %s", ([reading, all]) => {
  // Gemini's results are JSON around the framework's own text.
  const wrapped = all.map((output) => JSON.stringify({ output }));
  expect([...all, ...wrapped].filter((words) => readingOf(words) !== reading)).toEqual([]);
});
