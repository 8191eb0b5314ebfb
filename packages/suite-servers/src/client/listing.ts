/** Follows `tools/list` to its last page, within limits. */
import { isDeeperThan, isObject, type JsonObject } from "../json.ts";
import { OVER_LIMIT, REPLY_LIMIT_BYTES, type Reply, resultOf, ServerFailure } from "./channel.ts";

const MAX_PAGES = 1000;
export const MAX_DEPTH = 200;
const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;

/** As the server sent it: only the name has been checked. */
export interface Tool extends JsonObject {
  name: string;
}

export interface Listing {
  tools: Tool[];
  /** Each reply as it was sent. */
  pages: Buffer[];
  warning?: string;
}

const FALSE_CURSOR =
  'Its last page has "nextCursor": "", which asks for another. A client that follows it gets ' +
  "the same tools again, or an error. Leave the field out.";

function checkedTools(tools: unknown): Tool[] {
  if (!Array.isArray(tools)) throw new ServerFailure('answered tools/list without a "tools" list');
  if (!tools.every((tool) => isObject(tool) && typeof tool.name === "string")) {
    throw new ServerFailure("listed a tool that has no name");
  }
  if (isDeeperThan(tools, MAX_DEPTH)) {
    throw new ServerFailure(`listed a tool nested deeper than the limit of ${MAX_DEPTH} levels`);
  }
  return tools;
}

/** Some servers write "" for "no more". Asked for that page, they start again or refuse. */
function leadsNowhere({ message: { error, result } }: Reply, { tools }: Listing): boolean {
  if (!isObject(result)) return isObject(error) && error.code === INVALID_PARAMS;
  const [first] = checkedTools(result.tools);
  return first ? first.name === tools[0]?.name : result.nextCursor === "";
}

export async function listPages(
  ask: (params: JsonObject) => Promise<Reply>,
  offersTools: boolean,
): Promise<Listing> {
  const listing: Listing = { tools: [], pages: [] };
  const cursors = new Set<string>();
  let bytes = 0;
  for (let cursor: string | undefined; listing.pages.length < MAX_PAGES; ) {
    const reply = await ask(cursor === undefined ? {} : { cursor });
    const { error } = reply.message;
    if (isObject(error) && error.code === METHOD_NOT_FOUND && !offersTools) return listing;
    if (cursor === "" && leadsNowhere(reply, listing)) return { ...listing, warning: FALSE_CURSOR };
    const { tools, nextCursor } = resultOf(reply, "tools/list");
    bytes += reply.bytes.length;
    if (bytes > REPLY_LIMIT_BYTES) throw new ServerFailure(`sent a tool list ${OVER_LIMIT}`);
    listing.pages.push(reply.bytes);
    for (const tool of checkedTools(tools)) listing.tools.push(tool);
    if (typeof nextCursor !== "string") return listing;
    if (cursors.has(nextCursor)) {
      throw new ServerFailure("pages forever: tools/list gave the same cursor twice");
    }
    cursors.add(nextCursor);
    cursor = nextCursor;
  }
  throw new ServerFailure(`pages forever: tools/list went past the limit of ${MAX_PAGES} pages`);
}
