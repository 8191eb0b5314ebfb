/** What `compare` makes of two runs of `tare inspect`. */
import type { Comparing, Flags, Gate, Pair } from "@tare/engine";
import type { SchemaDefect, ServersRow } from "@tare/protocol";
import { listUnder } from "@tare/report/blocks";
import { compareTokens, type Versions } from "@tare/suite-servers/comparison";
import { billChange } from "@tare/suite-servers/growth";
import { defectText, some } from "@tare/suite-servers/report/wording";
import { emptiness } from "../gates.ts";
import { failingDefects, judge } from "../judgement.ts";
import { routesJudged } from "../through/gaps.ts";
import { nameOf } from "../totals.ts";
import { type Change, changesBetween } from "./tools.ts";

type Sides = Pick<Comparing<ServersRow>, "pairs" | "rows" | "flags">;

const isMeasured = ({ status }: ServersRow): boolean => status === "measured";

export function joinGates(gates: Gate[]): Required<Gate> {
  return {
    regressions: gates.flatMap(({ regressions = [] }) => regressions),
    unchecked: gates.flatMap(({ unchecked = [] }) => unchecked),
    undecided: gates.flatMap(({ undecided = [] }) => undecided),
    applied: gates.flatMap(({ applied = [] }) => applied),
    blocks: gates.flatMap(({ blocks = [] }) => blocks),
  };
}

/** Counted without their paths, which a harmless rewrite of the schema moves. */
function gainedDefects({ base, head }: Pair<ServersRow>): SchemaDefect[] {
  const keyOf = ({ tool, kind, rule, provider, runner, api, detail }: SchemaDefect): string =>
    JSON.stringify([tool, kind, provider, runner, api, rule ?? detail]);
  const known = failingDefects(base);
  const take = (isSame: (old: SchemaDefect) => boolean): boolean => {
    const at = known.findIndex(isSame);
    return at >= 0 && known.splice(at, 1).length > 0;
  };
  return failingDefects(head)
    .filter((one) => !take((old) => old.path === one.path && keyOf(old) === keyOf(one)))
    .filter((one) => !take((old) => keyOf(old) === keyOf(one)));
}

/** A rank cannot tell one more defect from the same ones, nor whether as much was checked. */
function defectGate(pair: Pair<ServersRow>): Gate {
  const name = nameOf(pair.head);
  const gained = gainedDefects(pair).map((defect) => {
    const who = defect.provider ?? defect.runner;
    return `${name} has a new defect${who ? ` (${who})` : ""}: ${defectText(defect)}`;
  });
  const dropped = (what: string, listOf: (row: ServersRow) => string[] | undefined): string[] => {
    const names = listOf(pair.base)?.filter((one) => !listOf(pair.head)?.includes(one)) ?? [];
    return names.length > 0 ? [`${name} was not checked again ${what} ${some(names)}`] : [];
  };
  return {
    regressions: [...new Set(gained)],
    unchecked: [
      ...dropped("for", (row) => row.checkedFor),
      ...dropped("with --call", (row) => row.calls?.map(({ tool }) => tool)),
      ...dropped("with --through", routesJudged),
    ],
  };
}

/** With no earlier result to excuse it, a server must pass by itself. */
function newcomerGate(row: ServersRow, wasThere: boolean): Gate {
  const lead = `${nameOf(row)} ${wasThere ? "failed in the base run" : "is new"}, and`;
  if (!isMeasured(row)) return { regressions: [`${lead} fails now: ${row.reason}`] };
  const { passes, account } = judge(row);
  if (!passes) return { regressions: [`${lead} does not pass: ${account}`] };
  return {};
}

function breakGate(changes: Change[], { allowBreaking }: Flags): Gate {
  const texts = (...effects: Change["effect"][]): string[] =>
    changes.filter(({ effect }) => effects.includes(effect)).map(({ text }) => text);
  const others = listUnder("Changes that break no caller", texts("harmless"));
  if (allowBreaking) {
    const accepted = texts("breaks", "unknown", "doubtful");
    return { blocks: [...listUnder("Accepted by --allow-breaking", accepted), ...others] };
  }
  const advice = "If callers are ready for these changes, accept them with --allow-breaking.";
  const isStopped = texts("breaks", "unknown").length > 0;
  return {
    regressions: texts("breaks"),
    unchecked: texts("unknown"),
    undecided: texts("doubtful"),
    blocks: [...(isStopped ? [{ kind: "paragraph", text: advice } as const] : []), ...others],
  };
}

function tokenGate({ rows: { base, head }, flags }: Sides, servers: Versions[]): Gate {
  const failed = [...new Set([...base, ...head].filter((row) => !isMeasured(row)).map(nameOf))];
  const hasTotal =
    failed.length === 0 && base.length > 0 && head.length > 0 && base.length + head.length > 2;
  const totals = hasTotal ? [billChange("all inspected servers", base, head)] : [];
  const unchecked = (flags.maxGrowth === undefined ? [] : failed).map(
    (name) => `${name} failed in one of the runs, so --max-growth could not be checked on it`,
  );
  return { ...compareTokens(servers, flags, totals), unchecked };
}

export function compareInspected(sides: Sides): Gate {
  const { pairs, rows, flags } = sides;
  const twinIn = (others: ServersRow[], { id }: ServersRow): ServersRow | undefined =>
    others.find((other) => other.id === id);
  const earlier = rows.base.filter(isMeasured);
  const newcomers = rows.head.filter((row) => !twinIn(earlier, row));
  const added = newcomers.filter((row) => !twinIn(rows.base, row));
  const gone = rows.head.length > 0 ? rows.base.filter((row) => !twinIn(rows.head, row)) : [];
  const changes: Change[] = [
    ...gone.map((row): Change => ({ effect: "breaks", text: `the server ${nameOf(row)} is gone` })),
    ...newcomers
      .filter((row) => isMeasured(row) && !added.includes(row))
      .map(
        (row): Change => ({
          effect: "unknown",
          text: `${nameOf(row)} failed in the base run, so its tools could not be compared`,
        }),
      ),
    ...pairs.flatMap(changesBetween),
  ];
  return joinGates([
    breakGate(changes, flags),
    ...pairs.map(({ head }) => ({
      regressions: emptiness(head) ? [`${nameOf(head)}: ${emptiness(head)}`] : [],
    })),
    ...pairs.map(defectGate),
    ...newcomers.map((row) => newcomerGate(row, !added.includes(row))),
    tokenGate(sides, [
      ...pairs.map((pair) => ({ name: nameOf(pair.head), ...pair })),
      ...added.filter(isMeasured).map((head) => ({ name: nameOf(head), head })),
      ...gone.filter(isMeasured).map((base) => ({ name: nameOf(base), base })),
    ]),
  ]);
}
