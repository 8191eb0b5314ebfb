/** The server that `tare inspect` weighs, however the user named it. */
import { validateHeaderName, validateHeaderValue } from "node:http";
import { basename } from "node:path";
import { InputError } from "@tare/protocol/errors";
import type { ClientId } from "./config/clients.ts";
import type { ToolFilter } from "./config/tool-filter.ts";

interface Named {
  /** Safe to print. */
  name: string;
  /** Values that came from variables and files, wherever they ended up. */
  substituted?: string[];
  warnings?: string[];
  client?: ClientId;
  filter?: ToolFilter;
}

export interface CommandTarget extends Named {
  command: string[];
  cwd?: string;
  /** Laid over the user's environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
}

/** A client that was registered with the server's issuer beforehand. */
export interface OAuthSettings {
  clientId?: string;
  clientSecret?: string;
  /** Where the issuer may send the browser back to: an address on this machine. */
  redirectUrl?: string;
  scope?: string;
}

export interface UrlTarget extends Named {
  oauth?: OAuthSettings;
  url: URL;
  headers: Record<string, string>;
}

/** An entry of a config file that cannot be started as it stands. */
export interface BrokenTarget extends Named {
  problem: string;
}

export type Target = CommandTarget | UrlTarget | BrokenTarget;

export function commandTarget(command: string[]): CommandTarget {
  const [program = ""] = command;
  if (program === "") throw new InputError("the server's command is empty");
  if (/^https?:\/\//i.test(program)) throw new InputError("name a server's address with --url");
  if (/^\w+=/.test(program)) {
    throw new InputError("set the server's variables ahead of `tare`, not in its command");
  }
  // A whole command line in quotes may hold a key among its arguments.
  return { name: basename(program.split(/\s+-/)[0] ?? "").split(/\s/)[0] ?? "", command };
}

/** No message quotes the address or a header's value: either may hold a key. */
export function urlTarget(address: string, headers: Record<string, string>): UrlTarget {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new InputError("the server's address is not a URL that starts with http:// or https://");
  }
  for (const [name, value] of Object.entries(headers)) {
    try {
      validateHeaderName(name);
    } catch {
      throw new InputError("a header's name holds a character that HTTP forbids");
    }
    try {
      validateHeaderValue(name, value);
    } catch {
      throw new InputError(`the header ${name} holds a character that HTTP forbids`);
    }
  }
  return { name: url.host, url, headers };
}

/** Reads the values of a repeated flag, each `NAME` and `VALUE` around `separator`. */
export function parsePairs(
  flag: string,
  separator: ":" | "=",
  texts: string[] = [],
): Record<string, string> {
  const pairs = texts.map((text) => {
    const at = text.indexOf(separator);
    if (at < 1) throw new InputError(`${flag} takes NAME${separator}VALUE`);
    return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  });
  return Object.fromEntries(pairs);
}
