/** The one verdict on a server's row. */
import type { Judgement } from "@tare/engine";
import type { ServersRow } from "@tare/protocol";
import { billOf } from "./growth.ts";
import { serverFaultsOf } from "./report/agreement.ts";
import { counted, defectText } from "./report/wording.ts";

/** A true schema with a lax server is another matter than a false schema, so each is named. */
function ofProbed(row: ServersRow): Omit<Judgement, "passes"> {
  const { probes, schemaWrong = 0, serverWrong = 0 } = row;
  const { letThrough, turnedDown } = serverFaultsOf(row);
  const schema = schemaWrong > 0 ? `wrong on ${schemaWrong}` : "right";
  const server = [
    letThrough > 0 && `lets ${counted(letThrough, "bad call")} through`,
    turnedDown > 0 && `turns down ${counted(turnedDown, "good call")}`,
  ].filter(Boolean);
  const rank = schemaWrong + serverWrong;
  return {
    word: rank > 0 ? [`schema ${schema}`, ...server].join(", ") : "agrees",
    rank,
    tone: schemaWrong > 0 ? "bad" : serverWrong > 0 ? "warn" : "good",
    account: `of ${probes} probes, the schema is ${schema}, and the server ${server.join(" and ") || "is right"}`,
  };
}

export function costLine(row: ServersRow): string {
  return `${counted(row.tools ?? 0, "tool")}, ${counted(billOf(row), "token")}`;
}

export function judge(row: ServersRow): Judgement {
  const verdict = ofProbed(row);
  const found = (row.defects ?? []).filter(({ kind }) => kind !== "unsupported");
  return {
    ...verdict,
    passes: verdict.rank === 0,
    lines: [costLine(row), ...new Set(found.map(defectText))],
  };
}
