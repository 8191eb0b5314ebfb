/** Signs in through the official SDK's flow. Nothing is written to disk. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  auth,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/sdk/client/auth.js";
import type {
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/sdk/shared/auth.js";
import { keepSecrets } from "@tare/coordinator/secrets";
import type { OAuthSettings } from "../target.ts";
import { type Fetch, isLoopback } from "./discovery.ts";

const WAIT_MINUTES = 5;

export interface Login extends OAuthSettings {
  server: URL;
  discovered: OAuthDiscoveryState;
  fetchFn: Fetch;
  show(address: URL): void;
}

interface Callback {
  redirectUrl: string;
  /** The query with which the browser comes back. */
  answer(): Promise<URLSearchParams>;
  close(): void;
}

/** A request without `state` is not from the sign-in that was started here, and changes nothing. */
async function listen(wanted: string, state: string): Promise<Callback> {
  const url = new URL(wanted);
  if (url.protocol !== "http:" || !isLoopback(url)) {
    throw new Error("the config's redirect address is no http:// address of this machine");
  }
  let query: URLSearchParams | undefined;
  const server = createServer((request, response) => {
    const given = new URLSearchParams(request.url?.split("?")[1]);
    if (given.get("state") !== state) return void response.writeHead(400).end();
    query = given;
    response.end("You can close this page, and return to Tare.", () => server.emit("answered"));
  });
  await once(
    server.listen(
      Number(url.port || 80),
      url.hostname === "localhost" ? "127.0.0.1" : url.hostname.replace(/[[\]]/g, ""),
    ),
    "listening",
  );
  if (url.port === "0") url.port = String((server.address() as AddressInfo).port);
  return {
    redirectUrl: url.href,
    async answer() {
      const signal = AbortSignal.timeout(WAIT_MINUTES * 60_000);
      if (!query) await once(server, "answered", { signal }).catch(() => {});
      if (!query) throw new Error(`nobody signed in within ${WAIT_MINUTES} minutes`);
      return query;
    },
    close: () => server.close().closeAllConnections(),
  };
}

function hide(...values: (string | null | undefined)[]): void {
  keepSecrets(values.flatMap((value) => (value ? [{ value }] : [])));
}

/** The access token. */
export async function logIn(login: Login): Promise<string> {
  const { server, discovered, fetchFn, scope, clientId, clientSecret } = login;
  const state = randomUUID();
  const callback = await listen(login.redirectUrl ?? "http://127.0.0.1:0/callback", state);
  let client: OAuthClientInformationMixed | undefined =
    clientId === undefined ? undefined : { client_id: clientId, client_secret: clientSecret };
  let tokens: OAuthTokens | undefined;
  let verifier = "";
  hide(clientSecret);
  const provider: OAuthClientProvider = {
    redirectUrl: callback.redirectUrl,
    clientMetadata: {
      client_name: "Tare",
      redirect_uris: [callback.redirectUrl],
      grant_types: ["authorization_code"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => state,
    discoveryState: () => discovered,
    clientInformation: () => client,
    saveClientInformation(registered) {
      client = registered;
      hide(registered.client_secret);
    },
    tokens: () => tokens,
    saveTokens(given) {
      tokens = given;
      hide(given.access_token, given.refresh_token, given.id_token);
    },
    codeVerifier: () => verifier,
    saveCodeVerifier(made) {
      verifier = made;
      hide(made);
    },
    redirectToAuthorization: login.show,
  };
  try {
    await auth(provider, { serverUrl: server, scope, fetchFn });
    const query = await callback.answer();
    const [authorizationCode, issuer] = [query.get("code"), query.get("iss")];
    hide(authorizationCode);
    if (issuer !== null && issuer !== discovered.authorizationServerMetadata?.issuer) {
      throw new Error(`the answer came from another issuer, ${issuer}`);
    }
    if (!authorizationCode) {
      throw new Error(
        `the issuer said ${query.get("error_description") ?? query.get("error") ?? "nothing"}`,
      );
    }
    await auth(provider, { serverUrl: server, authorizationCode, scope, fetchFn });
    if (!tokens) throw new Error("the issuer gave no token");
    return tokens.access_token;
  } finally {
    callback.close();
  }
}
