/** Reads what a server that answered 401 says about signing in. It only sends GETs, with no credential. */
import { isIP } from "node:net";
import {
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/sdk/client/auth.js";
import { checkResourceAllowed } from "@modelcontextprotocol/sdk/shared/auth-utils.js";
import type { SchemaDefect } from "@tare/protocol";
import { messageOf } from "@tare/protocol/errors";
import { isObject } from "@tare/suite-servers/json";
import { SPECIFICATION } from "../protocol/check.ts";
import { WHOLE_LIST } from "../totals.ts";

export type Fetch = (address: string | URL, init?: RequestInit) => Promise<Response>;

/** Tare could not ask, which says nothing about the server. */
export class Unreachable extends Error {
  override name = "Unreachable";
}

const RULES = {
  "oauth-resource-metadata": [
    "protected-resource-metadata-discovery-requirements",
    'Serve protected resource metadata with "resource" and "authorization_servers".',
  ],
  "oauth-resource": [
    "canonical-server-uri",
    'Make "resource" the address at which clients reach the server.',
  ],
  "oauth-issuer-metadata": [
    "authorization-server-metadata-discovery",
    "Serve the issuer's metadata at one of its well-known addresses.",
  ],
  "oauth-issuer": [
    "authorization-server-metadata-discovery",
    'Make "issuer" and the entry of "authorization_servers" the same.',
  ],
  "oauth-pkce": [
    "authorization-code-protection",
    'List "S256" under "code_challenge_methods_supported".',
  ],
  "oauth-https": ["communication-security", "Serve every OAuth endpoint over HTTPS."],
} as const;

function defect(rule: keyof typeof RULES, detail: string): SchemaDefect {
  const [section, mend] = RULES[rule];
  const source = `${SPECIFICATION}/2025-11-25/basic/authorization#${section}`;
  return { tool: WHOLE_LIST, kind: "protocol", path: "", rule, detail, source, mend };
}

export function isLoopback({ hostname }: URL): boolean {
  return (
    ["localhost", "[::1]"].includes(hostname) ||
    (isIP(hostname) === 4 && hostname.startsWith("127."))
  );
}

/** The server names these addresses, so a remote one gets no request sent to this machine, or in the clear. */
function isSafe(address: string | URL, server: URL): boolean {
  if (!URL.canParse(String(address))) return false;
  const url = new URL(address);
  if (url.origin === server.origin) return true;
  return isLoopback(url)
    ? isLoopback(server) && /^https?:$/.test(url.protocol)
    : url.protocol === "https:";
}

export function fetchFor(server: URL, timeoutMs: number): Fetch {
  return async (address, init) => {
    const { origin } = new URL(address);
    if (!isSafe(address, server))
      throw new Error(`${origin} is no HTTPS address of another machine`);
    return fetch(address, {
      ...init,
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutMs),
    }).catch((error) => {
      throw new Unreachable(`${origin} could not be reached (${messageOf(error.cause ?? error)})`);
    });
  };
}

/** The SDK's parser lists what is wrong as data. */
export function causeOf(error: unknown): string {
  const [issue] = isObject(error) && Array.isArray(error.issues) ? error.issues : [];
  return issue ? `"${issue.path.join(".")}": ${issue.message}` : messageOf(error) || String(error);
}

async function attempt<T>(work: Promise<T>): Promise<{ found?: T; cause: string }> {
  try {
    return { found: await work, cause: "none of its well-known addresses has it" };
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    return { cause: causeOf(error) };
  }
}

export interface Discovery {
  defects: SchemaDefect[];
  /** Absent where no client could sign in safely. */
  state?: OAuthDiscoveryState;
  scope?: string;
}

/** Nothing where the server shows no sign of OAuth. Throws `Unreachable`. */
export async function discover(
  server: URL,
  challenge: string | undefined,
  fetchFn: Fetch,
): Promise<Discovery | undefined> {
  // Other schemes may come first, and the SDK reads only a header that starts with this one.
  const bearer = /(?:^|,\s*)(Bearer\b.*)/i.exec(challenge ?? "")?.[1] ?? "";
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(
    new Response(null, { headers: { "www-authenticate": bearer } }),
  );
  const broken = (...found: Parameters<typeof defect>): Discovery => ({
    defects: [defect(...found)],
  });
  const { found: resource, cause } = await attempt(
    discoverOAuthProtectedResourceMetadata(server, { resourceMetadataUrl }, fetchFn),
  );
  if (!resource && /resource_metadata=/i.test(bearer)) {
    return broken(
      "oauth-resource-metadata",
      `the metadata that its challenge names cannot be read: ${cause}`,
    );
  }
  // Revision 2025-03-26 has no such metadata: the server is its own issuer.
  const issuer = resource ? resource.authorization_servers?.[0] : server.origin;
  if (!issuer)
    return broken("oauth-resource-metadata", 'its metadata lists no "authorization_servers"');
  if (
    resource &&
    !checkResourceAllowed({ requestedResource: server, configuredResource: resource.resource })
  ) {
    return broken(
      "oauth-resource",
      `its metadata is for ${resource.resource}, which is not the address that was called`,
    );
  }
  const read = await attempt(discoverAuthorizationServerMetadata(issuer, { fetchFn }));
  const metadata = read.found;
  if (!metadata) {
    return (
      resource &&
      broken(
        "oauth-issuer-metadata",
        `the metadata of its issuer ${issuer} cannot be read: ${read.cause}`,
      )
    );
  }
  const endpoints = [
    metadata.authorization_endpoint,
    metadata.token_endpoint,
    metadata.registration_endpoint,
  ];
  const unsafe = endpoints.find((address) => address !== undefined && !isSafe(address, server));
  if (unsafe)
    return broken(
      "oauth-https",
      `its issuer's endpoint ${unsafe} is no HTTPS address of another machine`,
    );
  // Clients differ on these two, and the SDK signs in all the same.
  const bare = (address: string): string => address.replace(/\/$/, "");
  const defects = [
    ...(resource && bare(metadata.issuer) !== bare(issuer)
      ? [
          defect(
            "oauth-issuer",
            `it names the issuer ${issuer}, whose metadata says ${metadata.issuer}`,
          ),
        ]
      : []),
    ...(metadata.code_challenge_methods_supported?.includes("S256")
      ? []
      : [
          defect(
            "oauth-pkce",
            "its issuer does not offer PKCE with S256, without which a client must stop",
          ),
        ]),
  ];
  return {
    defects,
    scope: scope ?? resource?.scopes_supported?.join(" "),
    state: {
      authorizationServerUrl: issuer,
      resourceMetadata: resource,
      authorizationServerMetadata: metadata,
    },
  };
}
