// The habits that the test runner's arguments name, and those of them that shape its history.
export const has = (habit) => process.argv.includes(habit);

/** What the first of its habits that is in `table` stands for. */
export const chosen = (table) => Object.entries(table).find(([habit]) => has(habit))?.[1];

const rewritten = (some, from, to) => JSON.parse(JSON.stringify(some).replaceAll(from, to));
export const unsigned = (some) => rewritten(some, /"thoughtSignature":"[^"]*",/g, "");

const isResult = ({ role }) => role === "tool";
const isAnswer = ({ role, tool_calls }) => role === "assistant" && !tool_calls;
const retold = (role) => (turn) => [
  turn[0],
  ...turn.filter(isResult).map(({ content }) => ({ role, content: `A tool gave: ${content}` })),
  ...turn.filter(isAnswer),
];

/** A finished turn, as later turns send it. */
const RECALLS = {
  "keeps-text-only": (turn) => [turn[0], ...turn.filter(isAnswer)],
  "doubles-prompts": (turn) => [turn[0], ...turn],
  "answers-first": (turn) => [...turn.filter(isAnswer), ...turn.filter((one) => !isAnswer(one))],
  "retells-results": retold("user"),
  "retells-as-the-model": retold("assistant"),
  "sends-a-transcript": (turn) => [
    { role: "user", content: turn.map(({ role, content }) => `${role}:\n${content}`).join("\n") },
  ],
  "rewrites-ids": (turn) => rewritten(turn, "call_tare", "own_"),
  "blanks-arguments": (turn) => rewritten(turn, /(?<="arguments":")\{.*?\}/g, "{}"),
  "alters-arguments": (turn) => rewritten(turn, /\\"Paris\\"/g, "null"),
  "cuts-results": (turn) => rewritten(turn, "Sunny, 22C in Paris ", ""),
  "recalls-results-as-errors": (turn) => rewritten(turn, '"Sunny', '"Error: Sunny'),
  "cuts-prompts": (turn) => rewritten(turn, /This is turn \d\. /g, ""),
  "cuts-answers": (turn) => rewritten(turn, "Here is what I found.", ""),
  "answers-as-the-user": (turn) =>
    turn.map((one) => (isAnswer(one) ? { ...one, role: "user" } : one)),
  "recalls-only-success": (turn) =>
    turn.map((one) =>
      isResult(one) && !one.content.includes("rcpt_") ? { ...one, content: "Success" } : one,
    ),
  "drops-old-signatures": unsigned,
};

const fromPrompt = (messages) => {
  const start = messages.findIndex(({ role }) => role === "user");
  return start < 0 ? [] : messages.slice(start);
};

const TRIMS = {
  "never-trims": (all) => all,
  "trims-anywhere": (all, most) => all.slice(-most),
  "trims-everything": (all, most) => (all.length > most ? [] : all),
  "trims-the-newest": (all) => all.slice(0, 4),
};

const INSTRUCTIONS = { role: "system", content: "Be brief." };

/** The system messages of a turn, from the turns before it. */
const SYSTEMS = {
  "adds-instructions-each-turn": (turns) => Array(turns.length + 1).fill(INSTRUCTIONS),
  "instructs-only-once": (turns) => (turns.length === 0 ? [INSTRUCTIONS] : []),
  "adds-timed-instructions": (turns) =>
    [...turns, []].map((_, at) => ({ role: "system", content: `Keep it short. Now: ${at}:00` })),
  "keeps-only-stock-instructions": (turns) => [
    ...(turns.length === 0 ? [INSTRUCTIONS] : []),
    { role: "system", content: "Plan your work." },
  ],
  "tells-the-time": (turns) => [{ role: "system", content: `Be brief. It is ${turns.length} pm.` }],
  "quotes-the-topic": (turns) => [
    { role: "system", content: `The topic: ${turns[0]?.[0].content ?? "none yet"}` },
  ],
};

export function historyOf(turns, keepMessages) {
  const all = turns.flatMap(chosen(RECALLS) ?? ((turn) => turn));
  const trim = chosen(TRIMS) ?? ((_, most) => fromPrompt(all.slice(-most)));
  const system = chosen(SYSTEMS)?.(turns) ?? [INSTRUCTIONS];
  return [...system, ...(keepMessages ? trim(all, keepMessages) : all)];
}
