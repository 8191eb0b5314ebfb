/** Names what an entry asks for and Tare does not do, so that nothing is dropped silently. */
import { isObject, type JsonObject } from "@tare/suite-servers/json";

const FILTERS = [
  "includeTools",
  "excludeTools",
  "disabledTools",
  "enabled_tools",
  "disabled_tools",
];
const TRANSPORTS = ["type", "transport", "transportType"];
/** Labels, and whether the client asks before a call. */
const NO_BEARING = [
  "name",
  "title",
  "description",
  "version",
  "gallery",
  "icon",
  "required",
  "trust",
  "autoApprove",
  "alwaysAllow",
];
const ANYWHERE = ["disabled", "enabled", ...FILTERS, ...TRANSPORTS, ...NO_BEARING];
const OBEYED = {
  command: ["command", "args", "env", "environment", "env_vars", "envFile", "cwd"],
  url: [
    "url",
    "httpUrl",
    "serverUrl",
    "headers",
    "http_headers",
    "env_http_headers",
    "bearer_token_env_var",
    "oauth",
  ],
};
const OAUTH = [
  "enabled",
  "clientId",
  "clientSecret",
  "scope",
  "scopes",
  "callbackPort",
  "redirectUri",
];

const isComment = (name: string): boolean => /^(_|\$|\/\/|#|comment)/.test(name);
const isEmpty = (value: unknown): boolean =>
  value == null || (typeof value === "object" && Object.keys(value).length === 0);

const beyond = (fields: JsonObject, known: string[]): string[] =>
  Object.keys(fields).filter(
    (name) => !known.includes(name) && !isComment(name) && !isEmpty(fields[name]),
  );

export function ignoredIn(fields: JsonObject, way: keyof typeof OBEYED): string[] {
  const oauth = way === "url" && isObject(fields.oauth) ? beyond(fields.oauth, OAUTH) : [];
  const names = [
    ...beyond(fields, [...ANYWHERE, ...OBEYED[way]]),
    ...oauth.map((name) => `oauth.${name}`),
  ];
  const hint = names.some((name) => /timeout/i.test(name)) ? " Its own limit is --timeout." : "";
  const spoken = way === "url" ? /^(streamable[-_]?)?http$|^remote$/i : /^(stdio|local)$/i;
  const unspoken = TRANSPORTS.filter(
    (name) => fields[name] != null && !spoken.test(String(fields[name])),
  );
  return [
    ...(names.length > 0
      ? [`Tare ignores these fields of the config: ${names.join(", ")}.${hint}`]
      : []),
    ...unspoken.map(
      (name) =>
        `Tare ignores the config's "${name}", and connects over ${way === "url" ? "streamable HTTP" : "stdio"}.`,
    ),
  ];
}
