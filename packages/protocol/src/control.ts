/** Calls between the coordinator and its own long-lived programs, over Node's IPC channel. */
import { messageOf } from "./errors.ts";

export interface ControlRequest {
  id: number;
  method: string;
  args: unknown[];
}

/** The reply with id 0 says that the program is ready. */
export interface ControlReply {
  id: number;
  value?: unknown;
  error?: string;
}

/** An object's methods as seen from another process. */
export type Remote<T> = {
  [K in keyof T]: T[K] extends (...args: infer A) => infer R
    ? (...args: A) => Promise<Awaited<R>>
    : never;
};

/** Serves `target`'s methods to the parent process, and exits when the parent is gone. */
export function serveControl(target: object): void {
  const reply = (message: ControlReply): void => void process.send?.(message, () => {});
  process.on("message", async ({ id, method, args }: ControlRequest) => {
    try {
      reply({ id, value: await Reflect.apply(Reflect.get(target, method), target, args) });
    } catch (error) {
      reply({ id, error: messageOf(error) });
    }
  });
  process.on("disconnect", () => process.exit(0));
  reply({ id: 0 });
}
