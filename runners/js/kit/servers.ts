import type { HttpServer, Server, StdioServer } from "./adapter.ts";

type Address = Omit<StdioServer, "name"> | Omit<HttpServer, "name">;

/** The servers as most frameworks take them: a record of what `define` makes of each, by its name. */
export function byName<T>(servers: Server[], define: (address: Address) => T): Record<string, T> {
  return Object.fromEntries(servers.map(({ name, ...address }) => [name, define(address)]));
}
