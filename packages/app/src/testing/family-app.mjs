// One app of the family in family.ts. Its argument says what it does, and where its bug is.
import { randomUUID } from "node:crypto";
import { APIS, ask } from "./model-client.mjs";

const { api: name, stream, steps, reports, quirk, quirkAt, noise } = JSON.parse(process.argv[2]);
const api = APIS[name];
const id = () => (noise.includes("ids") ? ` [${randomUUID()}]` : "");

function chatter() {
  if (noise.includes("stdout"))
    console.log(`${new Date().toISOString()} working, Failed so far: none`);
  if (noise.includes("stderr"))
    console.error(`TypeError: plugin ${process.pid} skipped\nwarning: cache error`);
}

let unprinted = "";

async function converse(step, index, history, has) {
  const tool = { triage: "transfer", agent: "refund", handed: "refund", turn: "refund" }[step];
  const asked = { model: step === "classify" ? "small" : "large", stream, tool, history };
  asked.system = `You are the ${step === "turn" ? "agent" : step} desk.${id()}`;
  const isShown = step === "turn" || index === steps.length - 1 || steps[index + 1] === "turn";
  for (let tries = 1; ; ) {
    chatter();
    try {
      const { text, call, said, ended } = await ask(api, asked);
      const isWhole = ended && Boolean(text || call);
      if (isShown && !call && (isWhole || stream || has("trusts"))) console.log(`> ${text}`);
      if (!isWhole && has("trusts")) process.exit(0);
      if (!isWhole) throw new Error("the reply is incomplete");
      history.push(...said);
      if (!call && !isShown) unprinted = text;
      if (!call) return;
      history.push(api.result(call, call.name === tool ? "Done." : "No such tool."));
      if (call.name === "transfer") return;
      tries = 1;
    } catch (error) {
      const mayPass = error.status === 429 || error.status >= 500;
      const retries = has("hammers") ? error.status : mayPass && !has("quits") && !has("restarts");
      if (retries && tries++ < 3) continue;
      if (!has("falls-back") || asked.model === "spare") throw error;
      [asked.model, tries] = ["spare", 1];
    }
  }
}

function fail(error, has) {
  if (has("crashes")) console.log(error.response.data);
  else if (has("lies")) console.log("All done, thank you.");
  else if (has("logs")) console.error(error.message);
  else if (has("reuses")) console.log(`> ${unprinted}`);
  else if (has("swallows")) console.log("");
  else if (reports === "throws") throw error;
  else if (reports === "status") process.exitCode = 3;
  else if (reports === "passes-on") console.log(`Oops: ${error.message}`);
  else console.log("Failed to reach our assistant.");
}

if (noise.includes("stdout")) console.log("Failed to read the optional config");
let history = [];
job: for (const [index, step] of steps.entries()) {
  const has = (one) => quirk === one && quirkAt === index + 1;
  const start = step === "handed" || step === "turn" ? history : [];
  for (let tries = 1; ; tries++) {
    history = step === "handed" ? [...start] : [...start, api.user(`Handle order ${index}${id()}`)];
    try {
      await converse(step, index, history, has);
      break;
    } catch (error) {
      if (has("restarts") && (error.status === 429 || error.status >= 500) && tries < 3) continue;
      fail(error, has);
      break job;
    }
  }
}
chatter();
