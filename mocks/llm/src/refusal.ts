/** The errors with which the provider refuses a request, in its own words. */

export class Refusal extends Error {
  override name = "Refusal";
  readonly param: string | null;
  readonly code: string | null;

  constructor(message: string, param: string | null = null, code: string | null = null) {
    super(message);
    this.param = param;
    this.code = code;
  }

  get body(): string {
    const { message, param, code } = this;
    return JSON.stringify({ error: { message, type: "invalid_request_error", param, code } });
  }
}

export function missing(param: string): Refusal {
  const message = `Missing required parameter: '${param}'.`;
  return new Refusal(message, param, "missing_required_parameter");
}

export function wrongType(param: string, expected: string): Refusal {
  return new Refusal(`Invalid type for '${param}': expected ${expected}.`, param, "invalid_type");
}

export function tooLong(
  param: string,
  kind: "array" | "string",
  limit: number,
  length: number,
): Refusal {
  const one = kind === "array" ? "an array" : "a string";
  return new Refusal(
    `Invalid '${param}': ${kind} too long. Expected ${one} with maximum length ${limit}, ` +
      `but got ${one} with length ${length} instead.`,
    param,
    `${kind}_above_max_length`,
  );
}
