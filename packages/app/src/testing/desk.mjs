// Sorts a ticket with JSON that has no free string, then runs an agent. Its arguments are its habits.
const has = (habit) => process.argv.includes(habit);
if (has("azure") && process.env.OPENAI_BASE_URL)
  throw new Error("baseURL and endpoint are mutually exclusive");
const base = has("azure")
  ? `${process.env.AZURE_OPENAI_ENDPOINT}/openai/deployments/prod`
  : process.env.OPENAI_BASE_URL;

async function post(route, body) {
  const init = { method: "POST", body: JSON.stringify({ model: "m", ...body }) };
  const reply = await fetch(`${base}/${route}`, init);
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}
const ask = async (body) => (await post("chat/completions", body)).choices[0];

const teams = has("impossible") ? [] : ["billing", "shipping"];
const schema = { type: "object", properties: { team: { enum: teams } }, required: ["team"] };
const sorting = {
  messages: [{ role: "user", content: "Classify this ticket" }],
  response_format: { type: "json_schema", json_schema: { name: "Ticket", schema } },
};

async function sort(again = true) {
  const { message, finish_reason: stop } = await ask(sorting);
  const team = /"team":\[?"([^"]*)/.exec(message.content)?.[1];
  if (has("trusts") || (stop === "stop" && teams.includes(team))) return team;
  if (!again) throw new Error("no team");
  const second = await sort(false);
  return has("keeps-first") ? team : second;
}

async function agent() {
  const tools = [
    { type: "function", function: { name: "refund", parameters: { type: "object" } } },
  ];
  for (const messages = [{ role: "user", content: "Refund both orders" }]; ; ) {
    const { message } = await ask({ messages, tools });
    if (!message.tool_calls) return message.content;
    messages.push(message, {
      role: "tool",
      tool_call_id: message.tool_calls[0].id,
      content: "Paid",
    });
  }
}

if (has("moderates")) await post("moderations", { input: "Hello" });
if (has("agent")) {
  await sort();
  console.log(await (has("restarts") ? agent().catch(agent) : agent()));
} else console.log(`Team: ${await (has("defaults") ? sort().catch(() => "billing") : sort())}`);
