// Sends one prompt, always in the same session, and prints the answer as it comes.
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

const reply = await fetch("http://127.0.0.1:8730/sessions/1", {
  method: "POST",
  body: process.argv[2],
});
for await (const line of createInterface({ input: Readable.fromWeb(reply.body) })) {
  const { text, error } = JSON.parse(line);
  if (error) throw new Error(error);
  process.stdout.write(text);
}
