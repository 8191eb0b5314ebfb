/** What a rule about tool lists is given, and what it finds. */
import type { Api } from "@tare/protocol";

/** Gemini's `parameters` takes its own subset of OpenAPI, with `nullable` and upper-case types. */
export type Dialect = "json-schema" | "gemini-schema";

export interface Tool {
  name: string;
  description?: string;
  /** Absent where the tool declares no parameters. */
  schema?: unknown;
  dialect: Dialect;
  strict?: boolean;
  /** On Responses, how a request left `strict` unsaid. The provider then decides: see `madeStrict`. */
  strictUnset?: "omitted" | "null";
}

export type Provider = "OpenAI" | "Anthropic" | "Gemini";

/** Why Tare believes that a provider refuses something. */
export interface Basis {
  id: string;
  /** What is refused, in a few words. */
  refuses: string;
  /** Addresses of the provider's own words, or of a report that quotes its error. */
  sources: string[];
  /** When the sources were last read, as YYYY-MM-DD. */
  checked: string;
  /** The models that it holds for. Absent where it holds for all. */
  models?: { named: string; pattern: RegExp };
}

export interface Breach {
  /** The tool's position in the list. Absent where the list as a whole is at fault. */
  index?: number;
  /** A JSON Pointer into the tool's schema, "" for its root. Absent for a name or the list. */
  path?: string;
  /** What is at fault, in a few words that hold no name of the user's, so that findings group. */
  construct: string;
  /** In the provider's words, or in their form where no report quotes them. */
  message: string;
  /** The smallest edit that mends it. */
  mend: string;
  /** OpenAI's error names the parameter at fault, and has a code. */
  param?: string;
  code?: string;
}

export interface Rule extends Basis {
  provider: Provider;
  apis: Api[];
  /** It holds only for tools that ask for strict mode. */
  strict?: boolean;
  /** Clients that turn strict mode on make this edit themselves. */
  routine?: boolean;
  check(tools: Tool[], api: Api): Breach[];
}

export interface Finding extends Breach {
  rule: string;
  provider: Provider;
  tool?: string;
  /** Only strict mode refuses it. */
  strict: boolean;
  routine: boolean;
  /** The first of the rule's sources. */
  source: string;
  checked: string;
  models?: string;
}
