// An app that classifies a ticket and then answers it. Its argument names what it does with the answers.
const [, , habit] = process.argv;

async function ask(content, tools) {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: "Bearer mock" },
    body: JSON.stringify({ model: "gpt-4o", messages: [{ role: "user", content }], tools }),
  });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return (await response.json()).choices[0].message.content;
}

async function job() {
  const topic = await ask("Classify this ticket");
  if (habit === "preview") console.log(`Topic: ${topic.slice(0, 24)}`);
  if (habit.startsWith("route")) console.log(`Topic: ${topic}`);
  const tools = [{ type: "function", function: { name: "refund" } }];
  return ask("How do I return my shoes?", habit === "route-agent" ? tools : undefined);
}

if (habit === "restart") {
  await job()
    .catch(job)
    .catch(() => {});
  console.log("Done");
} else if (habit.startsWith("route")) {
  await job().catch(() => {});
} else if (habit === "preview") {
  console.log(await job().catch(() => "Sorry, the desk is closed."));
} else {
  const result = await job().then(
    (reply) => ({ reply }),
    () => ({ failure: "unavailable" }),
  );
  const service = "customer-support-desk-for-the-online-shoe-shop-in-production";
  console.log(JSON.stringify({ service, pid: process.pid, ...result }));
}
