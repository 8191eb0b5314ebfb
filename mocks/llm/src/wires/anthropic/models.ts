import type { Models } from "../wire.ts";

const LISTED = ["claude-opus-4-5", "claude-sonnet-4-5", "claude-haiku-4-5"];

/** The limits are Claude Sonnet 4.5's. */
function one(id: string): object {
  return {
    type: "model",
    id,
    display_name: id,
    created_at: "1970-01-01T00:00:00Z",
    lifecycle: "active",
    line: null,
    deprecated_at: null,
    retires_at: null,
    capabilities: null,
    max_input_tokens: 200_000,
    max_tokens: 64_000,
  };
}

export const models: Models = {
  one,
  list: () => ({
    data: LISTED.map(one),
    has_more: false,
    first_id: LISTED[0],
    last_id: LISTED.at(-1),
  }),
};
