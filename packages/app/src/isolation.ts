/** The app's network: the mocks, the addresses that the user allows, and nothing else. */
import dns from "node:dns/promises";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { homedir, hostname } from "node:os";
import { join } from "node:path";
import { type Address, CannotIsolate, Network, newScratchDir } from "@tare/coordinator";
import { InputError, messageOf } from "@tare/protocol";

export interface Allowed extends Address {
  /** What the host resolves to. The app finds it at the same addresses. */
  ips: string[];
}

export interface Isolation {
  allowed: Allowed[];
  /** By path: what the app finds in place of a real file. */
  files: Record<string, string>;
}

export interface IsolationChoice {
  /** Absent where the user chose neither `--isolate` nor `--no-isolate`. */
  isolate?: boolean;
  /** Each is `HOST:PORT`. */
  allow?: string[];
  /** Puts a question to the user, if there is one at a terminal. */
  confirm?(question: string): Promise<boolean>;
}

const LAST_PORT = 65_535;
const LOOPBACK = ["127.0.0.1", "::1"];
/** With no address but the two above, glibc resolves no name for a caller that asks for one family. */
const SPARE_ADDRESSES = ["127.0.0.2", "fd00::1"];

export function parseAddress(text: string): Address {
  const [, bracketed, plain, port = ""] =
    /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d+)$/i.exec(text) ?? [];
  const host = bracketed ?? plain;
  if (host && Number(port) >= 1 && Number(port) <= LAST_PORT)
    return { host: host.toLowerCase(), port: Number(port) };
  // A URL may hold a password.
  const given = text.includes("/") || text.includes("@") ? "takes no URL" : text;
  throw new InputError(
    `--allow ${given}: expected HOST:PORT, such as localhost:5432 or [::1]:6379`,
  );
}

async function resolved({ host, port }: Address): Promise<Allowed> {
  const found = await dns.lookup(host, { all: true }).catch((error) => {
    throw new InputError(`--allow ${host}:${port}: the host is not known (${error.code})`);
  });
  const ips = found.map(({ address }) => address);
  // Some runtimes know both addresses of localhost, whatever the hosts file says.
  return { host, port, ips: [...new Set(host === "localhost" ? [...ips, ...LOOPBACK] : ips)] };
}

/** No name server can be reached from inside, so the allowed names go in a hosts file. */
async function hostsFileFor(allowed: Allowed[]): Promise<Isolation["files"]> {
  const named = allowed.filter(({ host }) => !isIP(host) && host !== "localhost");
  if (named.length === 0) return {};
  const lines = named.flatMap(({ host, ips }) => ips.map((ip) => `${ip} ${host}`));
  const file = join(await newScratchDir(), "hosts");
  const own = readFileSync("/etc/hosts", "utf8");
  writeFileSync(file, [...lines, own, `127.0.0.1 ${hostname()}`, ""].join("\n"));
  return { "/etc/hosts": file };
}

/** A container that a daemon starts would have the machine's network, so their sockets are covered. */
function containerSockets(): Isolation["files"] {
  const { DOCKER_HOST = "", CONTAINER_HOST = "", XDG_RUNTIME_DIR = "/run" } = process.env;
  const sockets = [
    ...[DOCKER_HOST, CONTAINER_HOST].flatMap((host) => /^unix:\/\/(.+)/.exec(host)?.[1] ?? []),
    ...["/var/run", XDG_RUNTIME_DIR, join(homedir(), ".docker/desktop")].flatMap((dir) => [
      join(dir, "docker.sock"),
      join(dir, "podman/podman.sock"),
    ]),
  ].filter((path) => existsSync(path));
  return Object.fromEntries(sockets.map((path) => [path, "/dev/null"]));
}

async function admitAll(network: Network, allowed: Allowed[]): Promise<void> {
  const open = new Set<string>();
  for (const { host, port, ips } of allowed) {
    let cause = "";
    for (const ip of ips.filter((one) => !open.has(`${one} ${port}`))) {
      await network.admit({ host: ip, port }, { host, port }).then(
        () => open.add(`${ip} ${port}`),
        (error) => {
          cause = messageOf(error);
        },
      );
    }
    if (!ips.some((ip) => open.has(`${ip} ${port}`)))
      throw new InputError(`--allow ${host}:${port}: it cannot be opened (${cause})`);
  }
}

/** A network for one launch, so that copies of an app share no port, and none of it outlasts it. */
export async function openNetwork(isolation: Isolation, mockPorts: number[]): Promise<Network> {
  const { allowed, files } = isolation;
  const addresses = [...SPARE_ADDRESSES, ...allowed.flatMap(({ ips }) => ips)];
  const network = await Network.isolated({ addresses, files });
  try {
    const mocks = mockPorts.map((port) => ({ host: "127.0.0.1", port, ips: ["127.0.0.1"] }));
    await admitAll(network, [...mocks, ...allowed]);
    return network;
  } catch (error) {
    await network.close();
    throw error;
  }
}

/** Nothing, if the app is to keep the user's network. That takes a flag or a yes. */
export async function chooseIsolation(choice: IsolationChoice): Promise<Isolation | undefined> {
  const addresses = (choice.allow ?? []).map(parseAddress);
  if (choice.isolate === false) return undefined;
  const allowed = await Promise.all(addresses.map(resolved));
  const isolation = { allowed, files: { ...(await hostsFileFor(allowed)), ...containerSockets() } };
  try {
    await (await openNetwork(isolation, [])).close();
    return isolation;
  } catch (error) {
    if (!(error instanceof CannotIsolate)) throw error;
    const problem = `Tare cannot cut the app off from the network on this system: ${error.message}.`;
    const risk =
      "The app would get dummy keys and the mock's address, but with a key and an address of its own it could reach a real provider.";
    const question = `${problem}\n${risk}\nRun it with your network open?`;
    if (choice.isolate === undefined && (await choice.confirm?.(question))) return undefined;
    throw new InputError(
      `the app was not run. ${problem}\nTo run it anyway, pass --no-isolate. ${risk}`,
    );
  }
}

export const NEEDS_NETWORK =
  "The app may need the network: Tare gives it none but the mocks. --allow HOST:PORT opens one address, such as a database, and --no-isolate opens all, Docker too.";

/** What to tell a user whose app fails with no fault. */
export function networkAdvice(isolation: Isolation | undefined, reachedMock: boolean): string {
  if (isolation) return NEEDS_NETWORK;
  return reachedMock
    ? ""
    : "With an address and a key of its own, it may have reached a real provider, since it was not isolated.";
}
