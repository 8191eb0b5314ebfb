/** Takes the README's picture of the published run's report: `pnpm -C packages/cli picture`. */
import { join } from "node:path";
import { packageRoot, readRun } from "@tare/coordinator";
import { narrowed, renderReport } from "@tare/engine";
import { SUITES } from "../src/suites.ts";
import { launch } from "../src/testing/chromium.ts";

const results = narrowed(SUITES, readRun(join(packageRoot, "results")), { lang: ["js"] });
const html = await renderReport(SUITES, results, "html");
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 600 } });
  await page.setContent(html);
  await page.locator("main h2").waitFor();
  const { y = 0, height = 0 } = (await page.locator("main ul").first().boundingBox()) ?? {};
  const clip = { x: 0, y: 0, width: 1000, height: y + height + 4 };
  await page.screenshot({ path: join(packageRoot, "results/report.png"), fullPage: true, clip });
} finally {
  await browser.close();
}
