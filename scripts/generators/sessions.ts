import { BASES, CHECKS } from "@tare/suite-sessions/checks";
import { VERDICTS } from "@tare/suite-sessions/verdicts";
import { withRegions } from "../regions.ts";
import type { GeneratedFile } from "./index.ts";

export async function generate(): Promise<GeneratedFile[]> {
  const groups = [...new Set(CHECKS.map(({ ideal }) => ideal))].flatMap((ideal) => {
    const own = CHECKS.filter((check) => check.ideal === ideal);
    const named = own.map(({ id, title }) => `\`${id}\` (${title})`).join(", ");
    return own[0] ? `- ${named}. ${ideal} Basis: ${BASES[own[0].basis]}.` : [];
  });
  const verdicts = Object.entries(VERDICTS).map(([name, { means }]) => `- \`${name}\`: ${means}`);
  return [
    withRegions("docs/sessions.md", { checks: groups.join("\n"), verdicts: verdicts.join("\n") }),
  ];
}
