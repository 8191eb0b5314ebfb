/** The mock LLM's routes, started in this process. */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import Fastify, { type FastifyReply, type FastifyRequest } from "fastify";
import { readBody } from "./body.ts";
import { sendJson } from "./delivery.ts";
import type { Direction, Question } from "./direction.ts";
import { usualUrl } from "./paths.ts";
import { readPlain } from "./reader.ts";
import { Refusal } from "./refusal.ts";
import { tokensIn } from "./reply.ts";
import type { LlmControl, LlmEntry, LlmScript } from "./script.ts";
import { Trial } from "./trial.ts";
import { warm } from "./warm.ts";
import { WIRES } from "./wires/index.ts";
import type { Endpoint, Wire } from "./wires/wire.ts";

export interface MockLlmOptions {
  /** Default: any free port. */
  port?: number;
  /** Served directly under the root, to any app: prompts need no tag, and requests no tools. */
  script?: LlmScript;
  /** Decides the steps and faults of each request to `script`. */
  direct?: (question: Question) => Direction;
  /** Called for each request to `script`. */
  onEntry?: (entry: LlmEntry) => void;
  /** Keep those entries for `peek`. Memory then grows with the requests. */
  journal?: boolean;
  /** Whether each process that sends a prompt meets a fault with `times` afresh. Default: true. */
  perProcess?: boolean;
  /** Called for each request that gets a 404. The path has no query, which can hold a key. */
  onUnknownRoute?: (request: { method: string; path: string }) => void;
  /** Called for each request for embeddings. Those have no entry, and meet no fault. */
  onEmbedding?: () => void;
}

export interface MockLlm {
  port: number;
  /** Where `MockLlmOptions.script` is served: a client takes `baseUrlFor(api, root)`. */
  root: string;
  /** That, for OpenAI. */
  baseUrl: string;
  /** The journal of `script`, as it stands now. */
  peek(): LlmEntry[];
  control: LlmControl;
  close(): Promise<void>;
}

type Request = FastifyRequest<{ Params: { trial?: string; target?: string } }>;

/** A runner may wait long for its turn, and must not pay for a new connection then. */
const KEEP_ALIVE_MS = 3_600_000;

/** All three providers have these, so the client's headers say whose answer it expects. */
const MODEL_ROUTES = ["v1", "v1beta", "v1alpha"].flatMap((version) => [
  `/${version}/models`,
  `/${version}/models/:target`,
]);

const alsoInTrials = (route: string): string[] => [route, `/t/:trial${route}`];

function wireOfClient(request: IncomingMessage): Wire {
  return Object.values(WIRES).find((wire) => wire.sent?.(request)) ?? WIRES.chat;
}

export async function startMockLlm(options: MockLlmOptions = {}): Promise<MockLlm> {
  const trials = new Map<string, Trial>();
  const { script, direct, onEntry, journal = false, perProcess = true } = options;
  const underRoot =
    script && new Trial(script, { anyApp: true, direct, onEntry, journal, perProcess });

  const notFound = (request: FastifyRequest, reply: FastifyReply, wire?: Wire): void => {
    const { method, originalUrl, raw } = request;
    const path = originalUrl.split("?", 1)[0] as string;
    const { errors } = wire ?? wireOfClient(raw);
    options.onUnknownRoute?.({ method, path });
    const [, name = "", route = ""] = /^\/t\/([^/]+)(.*)/.exec(path) ?? [];
    if (method === "POST") trials.get(name)?.unserved.add(route);
    refuse(reply.hijack().raw, errors, errors.unknownRoute(method, path));
  };
  const app = Fastify({
    keepAliveTimeout: KEEP_ALIVE_MS,
    forceCloseConnections: true,
    rewriteUrl: ({ url = "" }: IncomingMessage) => usualUrl(url),
    routerOptions: { maxParamLength: 1024, ignoreDuplicateSlashes: true },
  });
  // The mock reads bodies itself, whatever their content type, which is also faster.
  app.addHttpMethod("POST", { hasBody: false, overrideExisting: true });
  app.setNotFoundHandler((request, reply) => notFound(request, reply));
  const trialOf = ({ params }: Request): Trial | undefined =>
    params.trial === undefined ? underRoot : trials.get(params.trial);
  for (const wire of Object.values(WIRES)) {
    const handler = (request: Request, reply: FastifyReply): void => {
      const trial = trialOf(request);
      const endpoint = wire.endpoint(request.url);
      if (endpoint?.embeds) options.onEmbedding?.();
      if (trial && endpoint) serve(trial, wire, endpoint, request.raw, reply.hijack().raw);
      else notFound(request, reply, wire);
    };
    for (const route of wire.routes.flatMap(alsoInTrials)) app.post(route, handler);
  }
  for (const route of MODEL_ROUTES.flatMap(alsoInTrials)) {
    app.get(route, (request: Request, reply) => {
      const { models } = wireOfClient(request.raw);
      const { target } = request.params;
      const found = trialOf(request) && (target ? models.one(target) : models.list());
      if (found) sendJson(reply.hijack().raw, 200, JSON.stringify(found));
      else notFound(request, reply);
    });
  }
  await app.listen({ host: "127.0.0.1", port: options.port ?? 0, backlog: 4096 });

  const { port } = app.server.address() as AddressInfo;
  const root = `http://127.0.0.1:${port}`;
  return {
    port,
    root,
    baseUrl: `${root}/v1`,
    peek: () => underRoot?.peek() ?? [],
    control: controlOf(trials, root),
    close: () => app.close(),
  };
}

function refuse(response: ServerResponse, errors: Wire["errors"], refusal: Refusal): void {
  sendJson(response, refusal.status, errors.refused(refusal));
}

function serve(
  trial: Trial,
  wire: Wire,
  endpoint: Endpoint,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  readBody(request, wire.errors.limitBytes, (received) => {
    try {
      if (!endpoint.respond) return trial.serve(wire, endpoint, received, response);
      const { body, bytes } = readPlain(wire, received);
      sendJson(response, 200, endpoint.respond(body, tokensIn(bytes)));
    } catch (error) {
      if (error instanceof Refusal) return refuse(response, wire.errors, error);
      // One trial's bad script must not end the process that serves all the others.
      console.error("The mock LLM could not play its script:", error);
      if (response.headersSent) return;
      const message = `Tare's mock could not play its script: ${error}`;
      refuse(response, wire.errors, new Refusal(message, { status: 500 }));
    }
  });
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
      const root = `${origin}/t/${encodeURIComponent(name)}`;
      return { root, baseUrl: `${root}/v1` };
    },
    replot: (name, byTag) => find(name).replot(byTag),
    drain: (name) => find(name).journal.splice(0),
    peek: (name) => find(name).peek(),
    unserved(name) {
      const routes = [...find(name).unserved];
      find(name).unserved.clear();
      return routes;
    },
    close(name) {
      trials.get(name)?.close();
      trials.delete(name);
    },
    warm: () => warm(control),
  };
  return control;
}
