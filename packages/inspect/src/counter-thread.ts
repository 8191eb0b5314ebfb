/**
 * Counts tokens on a thread of its own. The vocabulary then loads while the server starts, and
 * does not hold up the reading of its first answer, which is on the clock.
 */
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

/** Text, so that it runs the same from TypeScript sources and from a bundle. */
const PROGRAM = `
const { parentPort, workerData } = require("node:worker_threads");
const { countTokens } = require(workerData);
const options = { disallowedSpecial: new Set() };
parentPort.on("message", (text) => parentPort.postMessage(countTokens(text, options)));`;

/** Under o200k_base, as `counterFor` counts. */
export type Count = (text: string) => Promise<number>;

let started: Count | undefined;

function start(): Count {
  const workerData = createRequire(import.meta.url).resolve("gpt-tokenizer/encoding/o200k_base");
  const worker = new Worker(PROGRAM, { eval: true, workerData, execArgv: [] });
  // Answers come in the order of the questions.
  const waiting = new Map<number, (tokens: number) => void>();
  let [asked, answered] = [0, 0];
  worker.on("message", (tokens: number) => {
    waiting.get(answered)?.(tokens);
    waiting.delete(answered++);
    if (waiting.size === 0) worker.unref();
  });
  worker.unref();
  return (text) =>
    new Promise((resolve) => {
      waiting.set(asked++, resolve);
      worker.ref();
      worker.postMessage(text);
    });
}

/** The first call starts the thread, which keeps the process alive only while it has work. */
export function counterThread(): Count {
  started ??= start();
  return started;
}
