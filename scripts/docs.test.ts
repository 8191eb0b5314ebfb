import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";

const read = (file) => readFileSync(file, "utf8");
const proseOf = (file) => read(file).replace(/^```[\s\S]*?^```/gm, "");
const pages = globSync(["README.md", "docs/*.md", "runners/*/*/README.md", "examples/*/README.md"]);

/** As GitHub makes them from headings. */
const anchorsOf = (file) =>
  [...proseOf(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .replace(/\]\(.*?\)/g, "")
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const file = path ? join(dirname(page), path) : page;
  return existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

const linksOf = (page) =>
  [...proseOf(page).matchAll(/(?<!\\)\]\((?!\w+:)([^)\s]+)\)/g)].map(([, link]) => link);

test("every relative link leads to a file, and to a heading in it", () => {
  expect(resolves("README.md", "docs/architecture.md#add-a-suite")).toBe(true);
  expect(resolves("README.md", "docs/architecture.md#no-such-heading")).toBe(false);
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter((link) => !resolves(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README links every page of the manual", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(globSync("docs/*.md")));
});

test("every page that a message or a comment names exists", () => {
  const sources = globSync("{mocks,packages}/*/src/**/*.ts", { ignore: "**/*.test.ts" });
  const named = sources.flatMap((file) => read(file).match(/(?<![\w/])docs\/[\w-]+\.md/g) ?? []);
  expect(named).toContain("docs/protocol.md");
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
});

test("the manual stays short", () => {
  const words = (files) => files.flatMap((file) => read(file).match(/\S+/g)).length;
  expect(words(["docs/results.md"])).toBeLessThanOrEqual(3_000);
  expect(words(globSync("docs/**"))).toBeLessThanOrEqual(27_000);
});
