import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readRun } from "@tare/coordinator";
import { renderReport } from "@tare/engine";
import axe from "axe-core";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SUITES } from "./suites.ts";
import { executablePath, launch } from "./testing/chromium.ts";
import { fullRun, pendingRow, runOf, wideRun } from "./testing/runs.ts";

const VIEWS = ["Overview", "Overhead", "Resilience", "Servers"];

describe.skipIf(!executablePath)("the report in Chromium", () => {
  let browser: Browser;
  let dir: string;
  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), "tare-report-"));
    browser = await launch();
  });
  afterAll(async () => {
    await browser.close();
    rmSync(dir, { recursive: true });
  });

  /** Whatever a test does, the page must log no error and ask for nothing but itself. */
  async function open(results, hash = "", options = {}) {
    const file = join(dir, "report.html");
    writeFileSync(file, await renderReport(SUITES, results, "html"));
    const page = await browser.newPage(options);
    const troubles = [];
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(troubles).toEqual([]);
    });
    await page.goto(`${pathToFileURL(file)}#${hash}`);
    await page.locator("h1").waitFor();
    return page;
  }
  const names = (page) => page.locator("main table").first().locator("tbody th").allTextContents();
  const hashOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));
  const show = async (page, view) => {
    await page.getByRole("link", { name: view, exact: true }).click();
    await page.locator("nav [aria-current]", { hasText: view }).waitFor();
  };

  test("puts overhead in proportion to the reader's model call, also after Back", async () => {
    const page = await open(fullRun());
    const heavy = page.getByRole("row", { name: /js\/heavy/ });
    const box = page.getByLabel("A real model call takes");
    expect(await heavy.textContent()).toMatch(/10\.0 ±0\.1.*0\.500%/);
    await box.fill("");
    await box.pressSequentially("100");
    expect(await heavy.textContent()).toContain("5.00%");
    await show(page, "Overhead");
    await show(page, "Overview");
    await box.fill("50");
    await page.goBack();
    await page.goBack();
    await expect.poll(() => heavy.textContent()).toContain("5.00%");
    expect(await box.inputValue()).toBe("100");
  });

  test("a count on the first screen leads to a framework's findings, settings and a neighbour", async () => {
    const page = await open(fullRun());
    await page
      .getByRole("row", { name: /js\/heavy/ })
      .getByRole("link", { name: /^1\b/ })
      .first()
      .click();
    await page.getByRole("heading", { name: /Serious findings/ }).waitFor();
    expect(await page.locator("main").innerText()).toMatch(
      /It hangs on a model that never answers.*Fix: Model\(timeout=2\)/s,
    );
    await page.getByLabel("Compare with").selectOption("js/light");
    await page.reload();
    await expect
      .poll(() => page.locator("main thead th").allTextContents())
      .toEqual(["figure or check", "js/heavy (JavaScript)", "js/light (JavaScript)"]);
    expect(await page.locator("main table").count()).toBe(1);
    expect(await page.getByRole("row", { name: /never answers/ }).innerText()).toMatch(
      /serious, fixable\s+-/,
    );
  });

  test("choosing an API hides the other APIs' findings, but none about MCP servers", async () => {
    const results = fullRun();
    const [hang] = results.resilience;
    const on = (api, scenario) => ({
      ...hang,
      id: `js/heavy:mcp:${api}:${scenario}:default`,
      api,
      scenario,
    });
    results.resilience.push(on("chat", "tool-never-answers"), on("anthropic", "stream-stalls"));
    const text = await (await open(results, "framework=js/heavy&api=anthropic"))
      .locator("main")
      .innerText();
    expect(text).toMatch(/hangs on a stream that stalls/);
    expect(text).toContain("hangs on a tool that never answers");
    expect(text).not.toContain("llm-never-answers");
  });

  test("sorts and filters, and the URL keeps the view", async () => {
    const page = await open(fullRun(), "view=Overhead");
    await page.getByRole("button", { name: "p50" }).first().click();
    await page.keyboard.press("Enter");
    expect((await names(page))[0]).toBe("js/heavy");
    await page.getByLabel("Filter").fill("li");
    expect(await names(page)).toEqual(["js/light", "js/baseline"]);
    await page.reload();
    await expect.poll(() => names(page)).toEqual(["js/light", "js/baseline"]);
    await page.getByLabel("Filter").fill("nonesuch");
    expect(await page.locator("main").innerText()).toContain("No result matches");
  });

  test("a filter changes no figure, and a schema that is right is not called wrong", async () => {
    const results = fullRun();
    const [first] = results.servers;
    results.servers.push({
      ...first,
      id: "go/dear:default",
      runner: "go/dear",
      tokens: 2000,
      schemaWrong: 0,
    });
    const page = await open(results, "view=Servers&q=dear");
    expect(await page.locator("main table").first().innerText()).toMatch(
      /go\/dear\s+2,000\s+2\.00x/,
    );
    expect(await page.locator("main").innerText()).not.toContain("a-server:");
  });

  test("closing a cell takes back its place in the history", async () => {
    const page = await open(fullRun());
    await show(page, "Resilience");
    for (let times = 0; times < 3; times++) {
      await page.locator(".matrix").getByRole("link", { name: /hang/ }).click();
      await page.getByRole("button", { name: "Close" }).click();
      await expect.poll(() => hashOf(page).has("row")).toBe(false);
    }
    await page.goBack();
    await page.locator("nav [aria-current]", { hasText: "Overview" }).waitFor();
  });

  test("a link to a tuned row opens it, and one to no row says so", async () => {
    const page = await open(fullRun(), "row=js/heavy:mcp:chat:llm-never-answers:tuned");
    expect(await page.getByRole("dialog").innerText()).toContain("Model(timeout=2)");
    await page.evaluate('location.hash = "row=nonesuch"');
    await page.getByText('This run has no result "nonesuch"').waitFor();
  });

  test("the published matrix sorts by number, keeps its names, and is quick to cross", async () => {
    const results = readRun(join(import.meta.dirname, "../../../results"));
    const page = await open(results, "view=Resilience&lang=python", {
      viewport: { width: 1200, height: 600 },
    });
    const caps = page
      .locator("table", { has: page.getByRole("button", { name: "Step cap" }) })
      .first();
    await caps.getByRole("button", { name: "Step cap" }).click();
    const steps = (await caps.locator("td[data-title='Step cap']").allTextContents())
      .filter((text) => /^\d+$/.test(text))
      .map(Number);
    expect(new Set(steps).size).toBeGreaterThan(2);
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));

    const matrix = page.locator(".matrix").first();
    expect(await matrix.locator("[tabindex='0']").count()).toBe(1);
    const key = () => page.locator(":focus").getAttribute("data-key");
    await matrix.getByRole("link").first().focus();
    const from = await key();
    await page.keyboard.press("ArrowDown");
    expect(await key()).not.toBe(from);
    await matrix.getByRole("link").last().focus();
    const [frame, head] = [
      await matrix.locator("..").boundingBox(),
      await matrix.locator("thead th").last().boundingBox(),
    ];
    expect(Math.abs(head.y - frame.y)).toBeLessThan(2);

    await page.getByLabel("Only problems").check();
    const verdicts = await matrix.getByRole("link").allTextContents();
    expect(verdicts.length).toBeGreaterThan(0);
    expect(verdicts).not.toContain("graceful");
    expect(await page.locator("main").innerText()).not.toContain("`");
  });

  const mainText = (page) => page.locator("main").innerText();

  test("a framework's page opens with plain sentences, and names a fix only beside its finding", async () => {
    const page = await open(wideRun(), "framework=js/heavy");
    expect(await page.locator("main p").first().innerText()).toBe(
      "On OpenAI Chat Completions, with its default settings, js/heavy passed 1 of the 3 checks that it had. Of its 2 findings, 2 are serious, and a setting fixes 1.",
    );
    const fixes = await page.locator("main li", { hasText: "Fix:" }).allTextContents();
    expect(fixes).toEqual([expect.stringContaining("never answers")]);
    expect(await page.locator("main pre").count()).toBe(0);
  });

  test("a comparison of times names the other row, however the table is sorted", async () => {
    const results = fullRun();
    results.overhead.splice(2, 1);
    const page = await open(results, "view=Overhead&q=heavy");
    await page.getByRole("button", { name: "p50" }).first().click();
    expect(await page.locator("main table").first().innerText()).toContain("slower than light");
  });

  test("a number box takes separators and a currency, and says so when it cannot read", async () => {
    const page = await open(wideRun());
    const heavy = page.getByRole("row", { name: /js\/heavy/ });
    await page.getByLabel("Your price").fill("$3");
    await page.getByLabel("Your volume").fill("100,000");
    await page.getByLabel("A real model call takes").fill("2,000");
    expect(await heavy.innerText()).toMatch(/\s150\s.*0\.250%/s);
    await page.getByLabel("A real model call takes").fill("2,5");
    expect(await heavy.innerText()).not.toMatch(/\s0\.\d+%/);
    expect(await mainText(page)).toContain("Type a number above zero");
  });

  test("Back and a reload keep the scroll position, the language and the API", async () => {
    const page = await open(wideRun(), "", { viewport: { width: 800, height: 250 } });
    const state = async () => [
      await page.getByLabel("Language").inputValue(),
      await page.getByLabel("Model API").inputValue(),
      await page.evaluate("scrollY"),
    ];
    await page.getByLabel("Language").selectOption("dotnet");
    await page.getByLabel("Model API").selectOption("anthropic");
    const link = page.getByRole("link", { name: "dotnet/sharp" });
    await link.scrollIntoViewIfNeeded();
    const before = await state();
    expect(before[2]).toBeGreaterThan(50);
    await link.click();
    await page.getByLabel("Compare with").waitFor();
    expect(await page.getByLabel("Model API").inputValue()).toBe("anthropic");
    await page.goBack();
    await expect.poll(state).toEqual(before);
    await page.evaluate("scrollTo(0, 40)");
    await page.reload();
    await expect.poll(state).toEqual(["dotnet", "anthropic", 40]);
    await page.goBack();
    await expect.poll(() => hashOf(page).toString()).toBe("lang=dotnet");
  });

  test("a sort keeps the sideways scroll, outlives a language filter, and ranks verdicts", async () => {
    const page = await open(wideRun(), "view=Overhead", { viewport: { width: 400, height: 700 } });
    const sideways = () =>
      page
        .locator(".scroll")
        .first()
        .evaluate((one) => one.scrollLeft);
    const header = page.getByRole("button", { name: "cold" }).first();
    await header.scrollIntoViewIfNeeded();
    const before = await sideways();
    await header.click();
    expect([before > 0, await sideways()]).toEqual([true, before]);

    await show(page, "Resilience");
    await page.getByRole("button", { name: "heavy" }).first().click();
    await page.getByLabel("Language").selectOption("js");
    expect(await page.locator("th[aria-sort]").allTextContents()).toEqual(["heavy"]);

    await show(page, "Fidelity");
    await page.getByRole("button", { name: "js/light" }).click();
    const verdicts = await page.locator(".matrix .chip").allTextContents();
    expect(verdicts.filter((word) => !word.includes("tokens"))).toEqual([
      "intact",
      "broke",
      "changed",
    ]);
  });

  test("the filter knows everyday words, and leaves no heading with nothing under it", async () => {
    const page = await open(wideRun(), "view=Resilience");
    const found = async (words) => {
      await page.getByLabel("Filter").fill(words);
      return page.locator(".matrix tbody th").allTextContents();
    };
    expect(await found("timeout")).toEqual(["llm-never-answers"]);
    expect(await found("C#")).toEqual(["stream-cut", "stream-stalls"]);
    expect(await found("rate limit")).toEqual(["llm-429-then-ok"]);
    expect(await page.locator(".matrix tbody th").getAttribute("data-about")).toBe(
      "a brief rate limit",
    );
    expect(await page.locator("main p.bad").count()).toBe(0);
  });

  test.for([
    ["lang=dotnet&api=gemini", "no results for a .NET framework on Gemini"],
    ["lang=rust", 'no results for the language "rust"'],
    ["view=Overhead&lang=dotnet", "No result matches"],
  ])("%s says that there are no results, and shows no others", async ([hash, words]) => {
    const text = await mainText(await open(wideRun(), hash));
    expect(text).toContain(words);
    expect(text).not.toContain("js/");
  });

  test("Close leaves no dialog open, also after a link from one to another", async () => {
    const page = await open(wideRun(), "view=Fidelity");
    await page
      .locator(".matrix")
      .getByRole("link", { name: /changed/ })
      .click();
    await page.getByRole("dialog").getByRole("link", { name: "lost" }).click();
    await page.waitForURL(/tuned/);
    await page.getByRole("button", { name: "Close" }).click();
    await expect.poll(() => hashOf(page).toString()).toBe("view=Fidelity");
    expect(await page.getByRole("dialog").count()).toBe(0);
  });

  test("a warning about presets heads the times, and no other view", async () => {
    const results = wideRun();
    results.run.warnings = ["Mixed presets."];
    const page = await open(results);
    expect(await page.locator("header, main").getByText("Mixed presets.").count()).toBe(0);
    await show(page, "Overhead");
    expect(await mainText(page)).toContain("Mixed presets.");
  });

  test("the keyboard opens a cell, with its timeline, fix, command and source", async () => {
    const page = await open(fullRun(), "view=Resilience");
    await page.locator(".matrix").getByRole("link", { name: /hang/ }).press("Enter");
    const text = await page.getByRole("dialog").textContent();
    for (const part of [
      "FAULT silence",
      "Model(timeout=2)",
      "--profile tuned",
      "npx -y pnpm@10 tare",
      "lib 1.2.3",
      "Test CPU",
      "// </script>",
      "<img src=x",
    ]) {
      expect(text).toContain(part);
    }
    await page.keyboard.press("Escape");
    await page.waitForURL((url) => !url.hash.includes("row="));
    expect(await page.locator(":focus").textContent()).toContain("hang");
  });

  test.for([
    ["light", 1200],
    ["dark", 375],
  ] as const)(
    "%s, %i wide: no serious axe finding, no sideways scroll, no markup from text",
    async ([colorScheme, width]) => {
      const page = await open(fullRun(), "", { colorScheme, viewport: { width, height: 800 } });
      await page.evaluate(axe.source);
      const audit = async () => {
        const { violations } = await page.evaluate("axe.run()");
        expect(
          violations.filter(({ impact }) => impact === "serious" || impact === "critical"),
        ).toEqual([]);
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
          width,
        );
        expect(await page.locator("img, a[href^=javascript]").count()).toBe(0);
      };
      for (const view of VIEWS) {
        await show(page, view);
        await audit();
      }
      for (const hash of ["framework=js/heavy", "framework=js/heavy&beside=js/light"]) {
        await page.evaluate(`location.hash = "${hash}"`);
        await page
          .getByRole("heading", { name: hash.includes("&") ? /^Side by side,/ : "Figures" })
          .waitFor();
        await audit();
      }
      for (const row of [
        "js/a-server:default",
        "js/light:mcp:chat:standard",
        "js/heavy:mcp:chat:llm-never-answers:default",
      ]) {
        await page.evaluate(`location.hash = "row=${row}"`);
        await page.getByRole("dialog", { name: row.split(":")[0] }).waitFor();
        await audit();
      }
    },
  );

  test.for([
    ["an empty", runOf(), "This run has no rows"],
    [
      "an all-pending",
      runOf({ overhead: [pendingRow] }),
      "js/absent (mcp; standard) pending: =cmd",
    ],
    ["an interrupted", runOf({ run: { ...runOf().run, complete: false } }), "not complete"],
  ])("%s run is still readable", async ([, results, words]) => {
    const page = await open(results);
    expect(await page.locator("body").innerText()).toContain(words);
  });
});
