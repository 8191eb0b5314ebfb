/** The mock LLM's routes, started in this process. */
import type { AddressInfo } from "node:net";
import type { Api } from "@tare/protocol";
import Fastify, { type FastifyError, type FastifyReply, type FastifyRequest } from "fastify";
import { BODY_LIMIT_BYTES } from "./body.ts";
import { sendJson } from "./delivery.ts";
import { Refusal } from "./refusal.ts";
import type { LlmControl, LlmEntry, LlmScript } from "./script.ts";
import { Trial } from "./trial.ts";
import { warm } from "./warm.ts";

export interface MockLlmOptions {
  /** Default: any free port. */
  port?: number;
  /** Served directly under `/v1`, to any app: prompts need no tag, and requests no tools. */
  script?: LlmScript;
  /** Called for each request to `script`. */
  onEntry?: (entry: LlmEntry) => void;
}

export interface MockLlm {
  port: number;
  /** Where `MockLlmOptions.script` is served. */
  baseUrl: string;
  control: LlmControl;
  close(): Promise<void>;
}

type Request = FastifyRequest<{ Params: { trial?: string }; Body: Buffer | undefined }>;

const PATHS: Record<Api, string> = { chat: "chat/completions", responses: "responses" };
/** A runner may wait long for its turn, and must not pay for a new connection then. */
const KEEP_ALIVE_MS = 3_600_000;
const NO_BODY = Buffer.alloc(0);

export async function startMockLlm(options: MockLlmOptions = {}): Promise<MockLlm> {
  const trials = new Map<string, Trial>();
  const { script, onEntry = () => {} } = options;
  const direct = script && new Trial(script, { anyApp: true, onEntry });

  const app = Fastify({
    bodyLimit: BODY_LIMIT_BYTES,
    keepAliveTimeout: KEEP_ALIVE_MS,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 1024, ignoreDuplicateSlashes: true },
  });
  app.removeAllContentTypeParsers();
  // Naming JSON lets fastify find the parser in its cache; the wildcard takes the rest.
  for (const type of ["application/json", "*"]) {
    app.addContentTypeParser(type, { parseAs: "buffer" }, (_, body, done) => done(null, body));
  }
  app.setNotFoundHandler(notFound);
  app.setErrorHandler((error: FastifyError, _, reply) => {
    sendJson(reply.hijack().raw, error.statusCode ?? 500, new Refusal(error.message).body);
  });
  for (const api of ["chat", "responses"] as const) {
    const handler = (request: Request, reply: FastifyReply): void => {
      const name = request.params.trial;
      const trial = name === undefined ? direct : trials.get(name);
      if (!trial) {
        notFound(request, reply);
        return;
      }
      trial.serve(api, request.body ?? NO_BODY, request.headers["content-encoding"], reply.raw);
      reply.hijack();
    };
    app.post(`/t/:trial/v1/${PATHS[api]}`, handler);
    app.post(`/v1/${PATHS[api]}`, handler);
  }
  await app.listen({ host: "127.0.0.1", port: options.port ?? 0, backlog: 4096 });

  const { port } = app.server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  return {
    port,
    baseUrl: `${origin}/v1`,
    control: controlOf(trials, origin),
    close: () => app.close(),
  };
}

function notFound({ method, url }: FastifyRequest, reply: FastifyReply): void {
  sendJson(reply.hijack().raw, 404, new Refusal(`Invalid URL (${method} ${url})`).body);
}

function controlOf(trials: Map<string, Trial>, origin: string): LlmControl {
  const find = (name: string): Trial => {
    const trial = trials.get(name);
    if (!trial) throw new Error(`the mock LLM has no open trial "${name}"`);
    return trial;
  };
  const control: LlmControl = {
    open(name, script) {
      if (trials.has(name)) throw new Error(`the mock LLM already has a trial "${name}"`);
      trials.set(name, new Trial(script));
      return { baseUrl: `${origin}/t/${encodeURIComponent(name)}/v1` };
    },
    drain: (name) => find(name).journal.splice(0),
    peek: (name) => find(name).journal.map((entry) => ({ ...entry })),
    close(name) {
      trials.get(name)?.close();
      trials.delete(name);
    },
    warm: () => warm(control),
  };
  return control;
}
