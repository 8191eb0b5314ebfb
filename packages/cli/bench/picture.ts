/** Takes the README's picture of the published run's report: `pnpm -C packages/cli picture`. */
import { join } from "node:path";
import { packageRoot, readRun } from "@tare/coordinator";
import { narrowed, overviewsOf, partsOf, renderReport } from "@tare/engine";
import { SUITES } from "../src/suites.ts";
import { launch } from "../src/testing/chromium.ts";

const results = narrowed(SUITES, readRun(join(packageRoot, "results")), { lang: ["js"] });
const html = await renderReport(SUITES, results, "html");
const [overview] = overviewsOf(partsOf(SUITES, results), results.run);
const [first, second, ...rest] = overview?.ranking.standings.map(({ tally }) => tally) ?? [];
const view = `framework=${first?.subject}&beside=${second?.subject}&third=${rest.at(-1)?.subject}`;
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 780 } });
  await page.setContent(html);
  await page.evaluate(`location.hash = "${view}"`);
  await page.locator(".beside table").waitFor();
  await page.screenshot({ path: join(packageRoot, "results/report.png") });
} finally {
  await browser.close();
}
