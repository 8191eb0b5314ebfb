import { randomUUID } from "node:crypto";
import type { Agent, Chat, OpenChat, Setup } from "./adapter.ts";

/** Keeps each session's chat. A prompt with no session gets a chat of its own. */
export class Sessions {
  readonly #agent: Agent;
  readonly #chats = new Map<string, Promise<Chat>>();
  #open: OpenChat | Promise<OpenChat> | undefined;

  constructor(agent: Agent) {
    this.#agent = agent;
  }

  runnerOf(session: string | undefined): Pick<Agent, "run"> {
    return { run: async (request) => (await this.#chatOf(session))(request) };
  }

  #chatOf(session: string | undefined): Promise<Chat> {
    if (session === undefined) return this.#start(randomUUID());
    const chat = this.#chats.get(session) ?? this.#start(session);
    this.#chats.set(session, chat);
    return chat;
  }

  async #start(id: string): Promise<Chat> {
    this.#open ??= this.#agent.sessions?.();
    if (!this.#open) throw new Error("the adapter returns no `sessions`");
    return (await this.#open)(id);
  }
}

/** The user's answer for a tool, whose name the framework may have prefixed. None: it needs none. */
export function approvalOf(
  { approvals = {} }: Pick<Setup, "approvals">,
  toolName: string,
): boolean | undefined {
  const isNamed = (name: string): boolean =>
    toolName.endsWith(name) && !/[a-z0-9]$/i.test(toolName.slice(0, -name.length));
  return Object.entries(approvals).find(([name]) => isNamed(name))?.[1];
}
