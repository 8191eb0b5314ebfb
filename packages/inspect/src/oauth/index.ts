/** What becomes of a 401: a token, or what the server wants, or what is broken in its metadata. */
import type { SchemaDefect } from "@tare/protocol";
import type { UrlTarget } from "../target.ts";
import { causeOf, discover, fetchFor, Unreachable } from "./discovery.ts";
import { logIn } from "./login.ts";

export interface AuthorizeOptions {
  timeoutMs: number;
  /** Shows the user where to sign in. Without it, a server that wants OAuth fails. */
  login?(address: URL, server: string): void;
}

type Answer = { defects: SchemaDefect[] } & ({ token: string } | { reason: string });

/** Nothing where the server shows no sign of OAuth. */
export async function authorize(
  target: UrlTarget,
  challenge: string | undefined,
  { timeoutMs, login }: AuthorizeOptions,
): Promise<Answer | undefined> {
  const hadToken = Object.keys(target.headers).some((name) => /^authorization$/i.test(name));
  if (hadToken && !challenge && !login) return undefined;
  // The user's credentials, in the address as in the headers, are for the server alone.
  const server = new URL(target.url.pathname, target.url.origin);
  const fetchFn = fetchFor(server, timeoutMs);
  const found = await discover(server, challenge, fetchFn).catch((error) => {
    if (error instanceof Unreachable) return error;
    throw error;
  });
  if (!found) return undefined;
  if (found instanceof Unreachable) {
    return {
      defects: [],
      reason: `the server answered HTTP 401, and how to sign in is unknown: ${found.message}`,
    };
  }
  const { defects, state, scope } = found;
  const lead = `the server ${hadToken ? "rejected your Authorization header, and " : ""}wants an OAuth sign-in (HTTP 401)`;
  if (!state) return { defects, reason: `${lead}, and its OAuth metadata is broken` };
  const wants = `${lead} from the issuer ${state.authorizationServerUrl}`;
  if (!state.authorizationServerMetadata?.registration_endpoint && !target.oauth?.clientId) {
    const how =
      'Pass a token with --header, or use --login with a config that has "oauth": {"clientId": ...}';
    return { defects, reason: `${wants}, which registers no new clients. ${how}` };
  }
  if (!login) {
    const scopes = scope ? `. It asks for the scopes: ${scope}` : "";
    return { defects, reason: `${wants}. Add --login, or pass a token with --header${scopes}` };
  }
  try {
    const show = (address: URL): void => login(address, target.name);
    const settings = { ...target.oauth, scope: target.oauth?.scope ?? scope };
    return {
      defects,
      token: await logIn({ ...settings, server, discovered: state, fetchFn, show }),
    };
  } catch (error) {
    return {
      defects,
      reason: `signing in at ${state.authorizationServerUrl} failed: ${causeOf(error)}`,
    };
  }
}
