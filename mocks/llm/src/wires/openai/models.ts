import type { Models } from "../wire.ts";

const LISTED = [
  ...["gpt-5", "gpt-5-mini", "gpt-4.1", "gpt-4.1-mini", "gpt-4o", "gpt-4o-mini"],
  ...["text-embedding-3-small", "text-embedding-3-large"],
];

const one = (id: string): object => ({ id, object: "model", created: 0, owned_by: "system" });

export const models: Models = { one, list: () => ({ object: "list", data: LISTED.map(one) }) };
