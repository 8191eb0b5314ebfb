/**
 * Parses a trial's bodies. A framework sends the same tool list every time, and it is most of the
 * body, so its text is recognised and not parsed again. The mock's share of a run then hardly
 * depends on how wordy a framework's schemas are.
 */
import type { Api } from "@tare/protocol";
import { type Json, parseBody } from "./body.ts";
import { type AdvertisedTool, readTools } from "./request.ts";

interface ToolList {
  api: Api;
  /** From the key to the closing bracket, as the client wrote it. */
  text: string;
  parsed: unknown;
  tools: AdvertisedTool[];
}

/** Stands in for a known list. No client can guess it. */
const MARK = Math.floor(Math.random() * 2 ** 30) + 1;
const TOOLS_KEY = '"tools"';
const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]]/g;

export class BodyParser {
  #known: ToolList | undefined;

  parse(text: string): Json {
    const known = this.#known;
    const start = known ? text.indexOf(TOOLS_KEY) : -1;
    if (known && start >= 0 && text.slice(start, start + known.text.length) === known.text) {
      const rest = text.slice(start + known.text.length);
      const body = parseBody(`${text.slice(0, start)}${TOOLS_KEY}:${MARK}${rest}`);
      // Otherwise the list that was cut out lies deeper in the body.
      if (body.tools === MARK) {
        body.tools = known.parsed;
        return body;
      }
    }
    return parseBody(text);
  }

  /** The valid tools of a body that `parse` made of `text`. */
  tools(api: Api, { tools: parsed }: Json, text: string): AdvertisedTool[] {
    const known = this.#known;
    if (known && known.parsed === parsed && known.api === api) return known.tools;
    const tools = readTools(api, parsed ?? []);
    const listText = tools.length > 0 ? findList(text, parsed) : undefined;
    if (listText) this.#known = { api, text: listText, parsed, tools };
    return tools;
  }
}

/** The text of the first `tools` member, if that is the one whose value is `parsed`. */
function findList(text: string, parsed: unknown): string | undefined {
  const start = text.indexOf(TOOLS_KEY);
  if (start < 0) return undefined;
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(STRING_OR_BRACKET)) {
    if (token === "[") depth++;
    else if (token === "]" && --depth === 0) {
      const member = text.slice(start, start + index + 1);
      return holdsOnly(member, parsed) ? member : undefined;
    }
  }
  return undefined;
}

function holdsOnly(member: string, tools: unknown): boolean {
  try {
    return JSON.stringify(JSON.parse(`{${member}}`)) === JSON.stringify({ tools });
  } catch {
    return false;
  }
}
