/** Probes each column on its defaults, and again where a documented setting may mend a finding. */
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileNameOf, hideSecrets, KeptPausing, writing } from "@tare/coordinator";
import { type Column, columnName, columnsOf, type SuiteContext, targetOf } from "@tare/engine";
import {
  type Api,
  type BillTokens,
  type FidelityRow,
  manifestOn,
  type Options,
} from "@tare/protocol";
import { groups } from "d3-array";
import pLimit from "p-limit";
import { selectProbes } from "./catalogue.ts";
import { type Examined, examine } from "./examine.ts";
import type { Probe } from "./probe.ts";
import { TOKEN_BILL } from "./probes/bill.ts";
import { CONTROL, openingRow, type Settings, withResult } from "./rows.ts";
import { sit } from "./sitting.ts";
import { passes } from "./verdicts.ts";

type Context = SuiteContext<FidelityRow, Settings>;

export const EVIDENCE_FOLDER = "fidelity";
const MOST_AT_ONCE = 4;

async function probeColumn(
  context: Context,
  column: Column,
  probes: Probe[],
  options: Options = {},
) {
  const target = await targetOf(context, column, "fidelity");
  const canStream = target.ready.runner.manifest.supports?.streaming ?? false;
  return examine(probes, canStream, (mode, some, asTwin) =>
    sit({ ...target, asTwin }, mode, options, some),
  );
}

/** Each API's bill of the control, taken at the first call. */
function controlBills(context: Context): (api: Api) => Promise<BillTokens | undefined> {
  const bills = new Map<Api, Promise<BillTokens | undefined>>();
  const controls = context.entries.filter(
    ({ prepared }) => prepared.runner.id === CONTROL && prepared.status === "ready",
  );
  async function take(api: Api): Promise<BillTokens | undefined> {
    const entry = controls.find((one) => one.api === api) ?? controls[0];
    const examined =
      entry && (await probeColumn(context, { entry, api, variant: "mcp" }, [TOKEN_BILL]));
    return examined?.get(TOKEN_BILL)?.result.bill?.tokens;
  }
  return (api) => {
    if (!bills.has(api)) bills.set(api, take(api));
    return bills.get(api) as Promise<BillTokens | undefined>;
  };
}

/** A finding and a bill keep their whole requests in a file, which the row is too small for. */
function finished(
  { folder }: Context,
  opening: FidelityRow,
  { result, seen }: Examined,
): FidelityRow {
  const row = withResult(opening, result);
  if (seen.length === 0 || (passes(result) && !result.bill)) return row;
  const evidence = `${EVIDENCE_FOLDER}/${fileNameOf(row.id)}.json`;
  const conversations = seen.map(({ requests, ...rest }) => ({
    ...rest,
    requests: requests.map(({ body, rejection }) => ({ body, rejection })),
  }));
  writing(folder.dir, () =>
    writeFileSync(folder.file(evidence), JSON.stringify(hideSecrets(conversations), null, 2)),
  );
  return { ...row, evidence };
}

/** Each probe gets the settings that bear on it and no others, so a verdict holds when it is rerun alone. */
async function tunedRows(
  context: Context,
  column: Column,
  failing: Probe[],
): Promise<FidelityRow[]> {
  const spellings =
    manifestOn(column.entry.prepared.runner.manifest, column.api).supports?.options ?? {};
  const settingsFor = ({ mendedBy }: Probe) => mendedBy.filter((name) => spellings[name]);
  const rows: FidelityRow[] = [];
  for (const [, probes] of groups(failing, (probe) => settingsFor(probe).join())) {
    const names = settingsFor(probes[0] as Probe);
    if (names.length === 0) continue;
    const options = Object.fromEntries(names.map((name) => [name, true]));
    const fix = [...new Set(names.flatMap((name) => spellings[name] ?? []))];
    for (const [probe, examined] of await probeColumn(context, column, probes, options)) {
      rows.push(finished(context, openingRow(context, column, probe, fix), examined));
    }
  }
  return rows;
}

export async function run(context: Context): Promise<void> {
  const { plan, rows, progress } = context;
  const all = selectProbes(plan.probes);
  const work = columnsOf(context)
    .map((column) => ({
      column,
      probes: all.filter((probe) => rows.get(openingRow(context, column, probe).id)?.unfinished),
    }))
    .filter(({ column, probes }) => column.entry.prepared.status === "ready" && probes.length > 0);
  if (work.length === 0) return;
  const controlBill = controlBills(context);

  async function rowsFor(column: Column, probes: Probe[]): Promise<FidelityRow[]> {
    const examined = [...(await probeColumn(context, column, probes))];
    for (const [, { result }] of examined) {
      if (result.bill) result.bill.baseline = await controlBill(column.api);
    }
    const failing = examined.flatMap(([probe, { result }]) => (passes(result) ? [] : probe));
    // Tuned rows go first: a resumed run takes a finished default row for a finished probe.
    return [
      ...(await tunedRows(context, column, failing)),
      ...examined.map(([probe, one]) => finished(context, openingRow(context, column, probe), one)),
    ];
  }

  async function complete(column: Column, probes: Probe[]): Promise<void> {
    try {
      for (const row of await rowsFor(column, probes)) rows.put(row);
    } catch (error) {
      if (!(error instanceof KeptPausing)) throw error;
      for (const probe of probes) {
        rows.put({
          ...openingRow(context, column, probe),
          status: "failed",
          reason: `${error.message}; --resume tries again`,
        });
      }
    }
    progress.advance(columnName(column));
  }

  progress.begin("Fidelity: probing", work.length);
  const limit = pLimit(Math.min(availableParallelism(), MOST_AT_ONCE));
  await Promise.all(work.map(({ column, probes }) => limit(complete, column, probes)));
}
