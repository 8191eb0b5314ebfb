import type { ControlReply, Remote } from "@tare/protocol";
import { OutputLog } from "./output-log.ts";
import type { ProcessTree } from "./tree.ts";

interface Call {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** The other end of `serveControl`, once the program is ready. */
export async function remoteOf<T>(name: string, tree: ProcessTree): Promise<Remote<T>> {
  const calls = new Map<number, Call>();
  const log = new OutputLog([tree.stdout, tree.stderr]);
  let nextId = 0;
  let death: Error | undefined;

  const answer = (id: number): Promise<unknown> =>
    new Promise((resolve, reject) => (death ? reject(death) : calls.set(id, { resolve, reject })));
  tree.child.on("message", ({ id, value, error }: ControlReply) => {
    if (error === undefined) calls.get(id)?.resolve(value);
    else calls.get(id)?.reject(new Error(error));
    calls.delete(id);
  });
  void tree.exited.then(async (how) => {
    await log.settled();
    death = new Error(`Tare's ${name} ${how}: ${log.tail()}`);
    for (const call of calls.values()) call.reject(death);
  });

  await answer(nextId++);
  const call = (method: string, args: unknown[]): Promise<unknown> => {
    const id = nextId++;
    if (tree.child.connected) tree.child.send({ id, method, args }, () => {});
    return answer(id);
  };
  return new Proxy({} as Remote<T>, {
    // Without the exception for `then`, awaiting the proxy would call the program.
    get: (_, method: string) =>
      method === "then" ? undefined : (...args: unknown[]) => call(method, args),
  });
}
