import type { Ready } from "@tare/coordinator";

/**
 * The same Node runner, spinning for `ns` inside each HTTP request that it makes. Node announces
 * requests of both its clients on diagnostics channels, so no adapter or kit knows of this.
 */
export function withAddedWork(ready: Ready, ns: number): Ready {
  const hook = `
    import { subscribe } from "node:diagnostics_channel";
    const spin = () => {
      const end = performance.now() + ${ns / 1e6};
      while (performance.now() < end);
    };
    subscribe("http.client.response.finish", spin);
    subscribe("undici:request:headers", spin);`;
  const [node = "", ...rest] = ready.installed.command;
  const command = [node, `--import=data:text/javascript,${encodeURIComponent(hook)}`, ...rest];
  return { ...ready, installed: { ...ready.installed, command } };
}
