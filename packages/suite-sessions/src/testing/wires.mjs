// How the test runner asks a model. It keeps its history in the form of Chat Completions.

async function post(url, key, body, signal) {
  const headers = { "content-type": "application/json", ...key };
  const reply = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.text();
}

/** Never streamed. */
async function chat({ baseUrl, model }, messages, offered, signal) {
  const tools = offered.map(({ name, inputSchema: parameters }) => ({
    type: "function",
    function: { name, parameters },
  }));
  // A result's name is for Gemini alone.
  const body = {
    model,
    messages: messages.map(({ name, ...message }) => message),
    tools: tools[0] && tools,
  };
  const key = { authorization: "Bearer mock" };
  const text = await post(`${baseUrl}/chat/completions`, key, body, signal);
  return JSON.parse(text).choices[0].message;
}

const isSystem = ({ role }) => role === "system";

function contentsOf(messages) {
  const contents = [];
  for (const [at, { role, content, name, tool_call_id: id, tool_calls }] of messages.entries()) {
    const result = { functionResponse: { id, name, response: { output: content } } };
    const parts = tool_calls?.map(({ id, thoughtSignature, function: call }) => ({
      functionCall: { id, name: call.name, args: JSON.parse(call.arguments) },
      thoughtSignature,
    })) ?? [role === "tool" ? result : { text: content }];
    if (role === "tool" && messages[at - 1]?.role === "tool") contents.at(-1).parts.push(result);
    else contents.push({ role: role === "assistant" ? "model" : "user", parts });
  }
  return contents;
}

async function gemini({ baseUrl, model, stream }, messages, offered, signal) {
  const functionDeclarations = offered.map(({ name, inputSchema: parametersJsonSchema }) => ({
    name,
    parametersJsonSchema,
  }));
  const verb = stream ? "streamGenerateContent?alt=sse" : "generateContent";
  const text = await post(
    `${baseUrl}/v1beta/models/${model}:${verb}`,
    { "x-goog-api-key": "mock" },
    {
      systemInstruction: {
        parts: messages.filter(isSystem).map(({ content: text }) => ({ text })),
      },
      contents: contentsOf(messages.filter((one) => !isSystem(one))),
      tools: [{ functionDeclarations }],
    },
    signal,
  );
  const chunks = stream ? text.match(/(?<=^data: ).*/gm) : [text];
  const candidates = chunks.flatMap((chunk) => JSON.parse(chunk).candidates);
  const parts = candidates.flatMap(({ content }) => content.parts).filter((one) => !one.thought);
  const calls = parts.flatMap(({ functionCall: call, thoughtSignature }) => {
    const asked = call && { name: call.name, arguments: JSON.stringify(call.args ?? {}) };
    return asked ? { id: call.id, thoughtSignature, function: asked } : [];
  });
  const content = parts.map((part) => part.text ?? "").join("");
  if (!candidates.at(-1).finishReason)
    throw Object.assign(new Error("the stream was cut"), { half: content });
  return { role: "assistant", content, tool_calls: calls.length > 0 ? calls : undefined };
}

export const WIRES = { chat, gemini };
