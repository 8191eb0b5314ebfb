import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { inspect } from "../index.ts";
import { urlTarget } from "../target.ts";
import { bodyOf, mcpHandler, PING, serve } from "../testing/http.ts";

const TOKEN = "granted-to-the-tester";

/** A server that is its own issuer. `resource` and `issuer` are laid over its metadata; `null` removes it. */
async function guarded({
  resource = () => ({}),
  issuer = () => ({}),
  challenge,
  accepts = TOKEN,
} = {}) {
  const requests = [];
  let pkce = "";
  const origin = await serve(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, origin);
    requests.push({ line: `${request.method} ${pathname}`, ...request.headers });
    const send = (status, body, headers) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
    const document = (base, over) =>
      over ? send(200, { ...base, ...over(origin) }) : send(404, {});
    if (pathname.includes("protected-resource")) {
      return document(
        {
          resource: `${origin}/mcp`,
          authorization_servers: [origin],
          scopes_supported: ["desk:read"],
        },
        resource,
      );
    }
    if (pathname.includes(".well-known")) {
      const endpoints = ["authorization", "token", "registration"].map((name) => [
        `${name}_endpoint`,
        `${origin}/${name}`,
      ]);
      const offers = {
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      };
      return document({ issuer: origin, ...Object.fromEntries(endpoints), ...offers }, issuer);
    }
    if (pathname === "/registration")
      return send(201, { ...JSON.parse(await bodyOf(request)), client_id: "fresh" });
    if (pathname === "/authorization") {
      pkce = query.get("code_challenge");
      return send(
        302,
        {},
        { location: `${query.get("redirect_uri")}?code=one-use-code&state=${query.get("state")}` },
      );
    }
    if (pathname === "/token") {
      const verifier = new URLSearchParams(await bodyOf(request)).get("code_verifier");
      const isRight = createHash("sha256").update(verifier).digest("base64url") === pkce;
      return isRight
        ? send(200, { access_token: TOKEN, token_type: "Bearer" })
        : send(400, { error: "invalid_grant" });
    }
    if (request.headers.authorization === `Bearer ${accepts}`) {
      return mcpHandler(undefined, [{ ...PING, description: `For ${TOKEN}` }])(request, response);
    }
    const own = `Basic realm="desk", Bearer resource_metadata="${origin}/.well-known/oauth-protected-resource"`;
    send(401, {}, { "www-authenticate": challenge ?? own });
  });
  const run = async (options, more) =>
    (
      await inspect([{ ...urlTarget(`${origin}/mcp`, { "X-Key": "open sesame" }), ...more }], {
        timeoutMs: 60_000,
        audience: ["mcp"],
        ...options,
      })
    )[0];
  return { origin, requests, run };
}

const browser = (address) => void fetch(address).catch(() => {});

test("without --login it says what is wanted, registers nothing, and sends no header of the user's", async () => {
  const { origin, requests, run } = await guarded();
  const row = await run();
  expect(row.reason).toMatch(new RegExp(`OAuth.*issuer ${origin}.*--login.*desk:read`));
  expect(row.defects).toBeUndefined();
  const others = requests.filter(({ line }) => line !== "POST /mcp");
  expect(others.map(({ line }) => line)).toEqual(
    ["protected-resource", "authorization-server"].map((name) => `GET /.well-known/oauth-${name}`),
  );
  expect(JSON.stringify(others)).not.toContain("sesame");
});

test.each([
  ["oauth-resource-metadata", { resource: null }],
  ["oauth-resource-metadata", { resource: () => ({ authorization_servers: [] }) }],
  ["oauth-resource", { resource: (origin) => ({ resource: `${origin}/other` }) }],
  ["oauth-issuer-metadata", { issuer: null }],
  ["oauth-issuer-metadata", { issuer: () => ({ token_endpoint: undefined }) }],
  ["oauth-issuer", { issuer: (origin) => ({ issuer: `${origin}/other` }) }],
  ["oauth-pkce", { issuer: () => ({ code_challenge_methods_supported: undefined }) }],
  ["oauth-https", { issuer: (origin) => ({ token_endpoint: origin.replace("http:", "ftp:") }) }],
])("%s: %#", async (rule, flaws) => {
  const row = await (await guarded(flaws)).run();
  expect(row).toMatchObject({ status: "failed", defects: [{ kind: "protocol", rule }] });
});

test("a server that only wants a key is not said to be broken", async () => {
  const row = await (await guarded({ resource: null, issuer: null, challenge: "Bearer" })).run();
  expect([row.reason, row.defects]).toEqual([expect.stringMatching(/401.*--header/), undefined]);
});

test("--login signs in, ignores an answer with another state, and shows no token", async () => {
  const login = async (address) => {
    const stray = await fetch(`${address.searchParams.get("redirect_uri")}?code=other&state=other`);
    if (stray.status === 400) browser(address);
  };
  const row = await (await guarded()).run({ login });
  expect(row).toMatchObject({
    status: "measured",
    defects: [],
    perTool: [{ summary: "For [hidden]" }],
  });
  expect(JSON.stringify(row)).not.toContain(TOKEN);
});

test("an issuer that registers nobody needs a client of the config's", async () => {
  const { run } = await guarded({ issuer: () => ({ registration_endpoint: undefined }) });
  expect((await run({ login: browser })).reason).toMatch(/registers no new clients.*clientId/);
  expect(await run({ login: browser }, { oauth: { clientId: "known" } })).toMatchObject({
    tools: 1,
  });
});

test("a sign-in that is denied, and a token that is rejected, are said", async () => {
  const deny = ({ searchParams: query }) =>
    browser(`${query.get("redirect_uri")}?error=access_denied&state=${query.get("state")}`);
  expect((await (await guarded()).run({ login: deny })).reason).toMatch(/failed: .*access_denied/);
  expect((await (await guarded({ accepts: "another" })).run({ login: browser })).reason).toMatch(
    /rejected the token/,
  );
});
