/** What changed between two releases of a server, for those who call its tools. */
import { isDeepStrictEqual } from "node:util";
import type { Pair } from "@tare/engine";
import type { ServersRow, ToolContract } from "@tare/protocol";
import { short } from "@tare/suite-servers/report/wording";
import { unmasked } from "../contract.ts";
import { declares, fieldsIn } from "../schema-diff/fields.ts";
import { type Loss, NotComparable, valuesLost } from "../schema-diff/index.ts";
import { nameOf } from "../totals.ts";

export interface Change {
  /** `doubtful`: every call stays valid, but may no longer do what it did. */
  effect: "breaks" | "unknown" | "doubtful" | "harmless";
  text: string;
}

type Side = "input" | "result";

const EXAMPLE_CHARACTERS = 300;

const keyOf = (path: string[]): string => JSON.stringify(path);

function placeOf(path: string[], side: Side): string {
  const dotted = short(path.join(".").replaceAll(".[", "["));
  if (path.length === 0) return `the ${side}`;
  return side === "input" ? `\`${dotted}\`` : `the result's \`${dotted}\``;
}

/** `isNew`: the later release allows it, where the earlier did not. */
function sentenceOf({ path, kind, what }: Loss, side: Side, isNew: boolean): string {
  const place = placeOf(path, side);
  const can = isNew ? "can now" : "can no longer";
  if (kind === "rule") return `the "${what}" rule on ${place} changed`;
  if (kind === "value") return `${place} ${can} be ${short(what, EXAMPLE_CHARACTERS)}`;
  if (kind === "absent") return `${place} is ${isNew ? "no longer" : "now"} required`;
  if (path.at(-1) !== "*") return `${place} is ${isNew ? "new" : "gone"}`;
  return `${placeOf(path.slice(0, -1), side)} ${can} have fields that it does not declare`;
}

/** The fields that `one` declares and `other` lacks, less those inside another such field. */
function fieldsOnlyIn(one: unknown, other: unknown): string[][] {
  const has = declares(other);
  return fieldsIn(one).filter((path) => !has(path) && has(path.slice(0, -1)));
}

/** A schema can be too large to describe, and still be proved compatible. */
function ifComparable<T>(list: () => T[]): T[] | undefined {
  try {
    return list();
  } catch (error) {
    if (error instanceof NotComparable) return undefined;
    throw error;
  }
}

function schemaChanges({ base, head }: Pair<unknown>, side: Side): Change[] {
  if (isDeepStrictEqual(base, head)) return [];
  const isInput = side === "input";
  const risks = isInput ? valuesLost(base, head, "second") : valuesLost(head, base, "first");
  const gains = ifComparable(() => (isInput ? valuesLost(head, base) : valuesLost(base, head)));
  const added = ifComparable(() => fieldsOnlyIn(head, base)) ?? [];
  const removed = ifComparable(() => fieldsOnlyIn(base, head)) ?? [];
  const isAmong = (paths: string[][], path: string[]): boolean =>
    paths.some((one) => keyOf(one) === keyOf(path));
  const riskOf = (loss: Loss): Change => {
    const isGone = isAmong(removed, loss.path);
    const said = isGone ? `${placeOf(loss.path, side)} is gone` : sentenceOf(loss, side, !isInput);
    if (loss.example === undefined) {
      const doubt =
        loss.kind === "rule"
          ? `${said}, and Tare cannot tell whether that breaks a caller`
          : `Tare cannot tell whether ${said}`;
      return { effect: "unknown", text: doubt };
    }
    const lead = isInput ? "This call was valid and no longer is" : "It may now return";
    const example = short(JSON.stringify(loss.example), EXAMPLE_CHARACTERS);
    return { effect: "breaks", text: `${said}. ${lead}: ${example}` };
  };
  const risked = risks.map(({ path }) => path);
  const harmless = (text: string): Change => ({ effect: "harmless", text });
  const changes = [
    ...risks
      .filter(({ path }, at) => !isAmong(removed, path) || !isAmong(risked.slice(0, at), path))
      .map(riskOf),
    ...removed
      .filter((path) => !isAmong(risked, path) && !isAmong(risked, path.slice(0, -1)))
      .map((path): Change => {
        const place = placeOf(path, side);
        return isInput
          ? {
              effect: "doubtful",
              text: `${place} is no longer declared. A call that sends it is still valid, but it may be ignored`,
            }
          : {
              effect: "doubtful",
              text: `${place} is gone. It was optional, but a caller may read it`,
            };
      }),
    ...added
      .filter((path) => !isAmong(risked, path))
      .map((path) => harmless(`${placeOf(path, side)} is new`)),
    ...(gains ?? [])
      .filter(
        ({ path, example }) => example !== undefined && !isAmong([...added, ...removed], path),
      )
      .map((loss) => harmless(sentenceOf(loss, side, isInput))),
  ];
  if (changes.length > 0) return changes;
  // All that `risks` left out of a result is fields that the earlier release did not have.
  const [opened] = isInput ? [] : (ifComparable(() => valuesLost(head, base)) ?? []);
  if (opened) return [harmless(sentenceOf(opened, side, true))];
  const how = gains?.length === 0 ? "is written differently, and means the same" : "changed";
  return [harmless(`the ${side}'s schema ${how}`)];
}

function sideChanges(schemas: Pair<unknown>, side: Side): Change[] {
  try {
    return schemaChanges(schemas, side);
  } catch (error) {
    if (!(error instanceof NotComparable)) throw error;
    const text = `the ${side}'s schema changed, and cannot be compared: ${error.message}`;
    return [{ effect: "unknown", text }];
  }
}

function resultChanges(base: unknown, head: unknown): Change[] {
  if (base == null)
    return head == null ? [] : [{ effect: "harmless", text: "it now has an outputSchema" }];
  if (head != null) return sideChanges({ base, head }, "result");
  return [
    { effect: "breaks", text: "it has no outputSchema any more, so its result promises nothing" },
  ];
}

export function toolChanges(base: ToolContract, head: ToolContract): Change[] {
  const hint: Change = base.readOnly
    ? {
        effect: "breaks",
        text: "it is no longer marked read-only, so clients may ask before each call, or block it",
      }
    : { effect: "harmless", text: "it is now marked read-only" };
  const task: Change = head.taskOnly
    ? { effect: "breaks", text: "it now runs only as a task, so every plain call is refused" }
    : { effect: "harmless", text: "it no longer has to run as a task" };
  return [
    ...sideChanges({ base: base.inputSchema, head: head.inputSchema }, "input"),
    ...resultChanges(base.outputSchema, head.outputSchema),
    ...(Boolean(base.readOnly) === Boolean(head.readOnly) ? [] : [hint]),
    ...(Boolean(base.taskOnly) === Boolean(head.taskOnly) ? [] : [task]),
  ];
}

export function changesBetween({ base, head }: Pair<ServersRow>): Change[] {
  const namesIn = ({ perTool = [] }: ServersRow): Set<string> =>
    new Set(perTool.map(({ name }) => name));
  const [before, after] = [namesIn(base), namesIn(head)];
  const later = new Map(head.contracts?.map((tool) => [tool.name, tool]));
  const unstored = Object.entries({ base, head }).filter(([, row]) => !row.contracts);
  const changes: Change[] = [
    ...[...before]
      .filter((name) => !after.has(name))
      .map((name): Change => {
        const how = head.hiddenTools?.includes(name) ? "is now hidden by the config" : "is gone";
        return { effect: "breaks", text: `the tool ${short(name)} ${how}` };
      }),
    ...unstored.map(
      ([side]): Change => ({
        effect: "unknown",
        text: `the ${side} run holds no schemas, so its tools' inputs and results were not compared. Store it again with this version of Tare`,
      }),
    ),
    ...(base.contracts ?? []).flatMap((tool) => {
      const twin = later.get(tool.name);
      const own = twin ? toolChanges(unmasked(tool, twin), unmasked(twin, tool)) : [];
      return own.map((change) => ({ ...change, text: `${short(tool.name)}: ${change.text}` }));
    }),
    ...[...after]
      .filter((name) => !before.has(name))
      .map((name): Change => ({ effect: "harmless", text: `the tool ${short(name)} is new` })),
  ];
  return changes.map((change) => ({ ...change, text: `${nameOf(head)}: ${change.text}` }));
}
