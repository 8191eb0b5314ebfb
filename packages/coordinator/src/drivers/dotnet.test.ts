import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { receipt, toolResult } from "@tare/protocol";
import { execa } from "execa";
import { beforeAll, describe, expect, test, vi } from "vitest";
import which from "which";
import type { Override } from "../driver.ts";
import { SDK_ENV } from "./dotnet-build.ts";
import { converse, installProbe, scratchFolders } from "./testing/compiled-probe.ts";

const folder = scratchFolders();

const project = (properties: string, items = "") => `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>${properties}
  </PropertyGroup>
  <ItemGroup>${items}</ItemGroup>
</Project>`;

const sources = (source: string) =>
  `<configuration><packageSources><clear /><add key="own" value="${source}" /></packageSources></configuration>`;

const PROGRAM = `using Tare;
await Kit.ServeAsync(setup => Task.FromResult(new Agent
{
    Run = async run => run.Prompt switch
    {
        "name" => new Answer(Parts.Create<string>(setup)),
        "usage" => new Answer($"{setup.Llm.Reasoning} {setup.Options.KeepReasoning}") { Usage = new(3, 5) },
        "half" => new Answer("") { Usage = new(3, null) },
        "add" => new Answer(await (Task<string>)setup.NativeTools[0].Method.DynamicInvoke(7.5, 2.5, "ab", run.Cancellation)),
        _ => throw new AggregateException(new IOException("outer", new TimeoutException("inner")), new IOException("beside")),
    },
}));
`;

const part = (name: string, member: string) =>
  `namespace Runner; class ${name}Part : Tare.IPart<string> { public string Create(Tare.Setup setup) => ${member}; }`;

let feed: string;
let lock: string;

const files = () => ({
  "NuGet.Config": sources(feed),
  "Runner.csproj": project(
    "<OutputType>Exe</OutputType>",
    '<PackageReference Include="Probe.Library" Version="1.0.0" /><PackageReference Include="Probe.Gemini" Version="1.0.0" />',
  ),
  "Program.cs": PROGRAM,
  "Chat.cs": part("Chat", "Library.Name"),
  "Responses.cs": part("Responses", "Library.Newer"),
  "Gemini.cs": part("Gemini", "NotInstalled.Name"),
});

const runner = (changes = {}) => folder({ ...files(), "packages.lock.json": lock, ...changes });
const prepare = (dir: string, overrides: Override[] = []) =>
  installProbe({ language: "dotnet", dir, unserved: "Probe.Gemini" }, overrides);
const setup = (api: string, more = {}, llm = {}) => ({
  variant: "native",
  llm: { api, baseUrl: "", apiKey: "", model: "", stream: false, ...llm },
  servers: [],
  options: {},
  ...more,
});

describe.skipIf(!which.sync("dotnet", { nothrow: true }))("dotnet", () => {
  beforeAll(async () => {
    vi.stubEnv("NUGET_PACKAGES", folder({}));
    feed = folder({});
    const library = folder({
      "NuGet.Config": sources(feed),
      "Probe.Library.csproj": project(""),
      "Library.cs":
        'public static class Library { public const string Name = "packed", Newer = ""; }',
    });
    const dotnet = (cwd: string, ...args: string[]) =>
      execa("dotnet", [...args, "--disable-build-servers"], { cwd, env: SDK_ENV });
    await dotnet(library, "pack", "-o", feed, "-p:RunAnalyzers=false");
    await dotnet(library, "pack", "-o", feed, "--no-build", "-p:PackageId=Probe.Gemini");
    const unlocked = folder(files());
    await dotnet(unlocked, "restore", "--use-lock-file");
    lock = readFileSync(join(unlocked, "packages.lock.json"), "utf8");
  });

  test("an API is built from the lock without the others' packages, and the kit carries it", async () => {
    const dir = runner({ "packages.lock.json": `\uFEFF${lock}` });
    const before = readdirSync(dir);
    const ready = await prepare(dir);
    const native = { secret: "key", tools: [{ name: "add" }] };
    const { setupErrors, runs } = await converse(
      ready,
      setup("bedrock"),
      setup("chat", { native, options: { keepReasoning: true } }, { reasoning: true }),
      ["name", "usage", "half", "add", "throw"],
    );
    expect(setupErrors).toEqual(["The kit does not know the API bedrock"]);
    expect(runs).toMatchObject([
      { text: "packed" },
      { text: "True True", usage: { inputTokens: 3, outputTokens: 5 } },
      { text: "" },
      { text: toolResult("10", receipt("key", "add", "ab")) },
      { error: { message: expect.stringMatching(/outer.*beside.*TimeoutException: inner/) } },
    ]);
    expect(runs[2]).not.toHaveProperty("usage");
    expect(ready).toMatchObject({
      installed: { versions: { "Probe.Library": "1.0.0" }, totalDependencies: 1 },
    });
    expect(readdirSync(dir)).toEqual(before);
  });

  test("a project given by --with is what runs, is only read, and costs only the part that it breaks", async () => {
    const path = folder({
      "Probe.Library.csproj": project(
        "<RestorePackagesWithLockFile>true</RestorePackagesWithLockFile><GeneratePackageOnBuild>true</GeneratePackageOnBuild>",
      ),
      "Library.cs": 'public static class Library { public const string Name = "swapped"; }',
    });
    const ready = await prepare(runner(), [{ package: "Probe.Library", path }]);
    expect((await converse(ready, setup("chat"), ["name"])).runs).toMatchObject([
      { text: "swapped" },
    ]);
    expect(ready).toMatchObject({
      installed: {
        settings: expect.stringMatching(/built without Responses\.cs\(1,\d+\).*'Newer'$/),
      },
    });
    expect(readdirSync(path)).toEqual(["Library.cs", "Probe.Library.csproj"]);
  });

  test("a version that is not served is pending, with the package", async () => {
    expect(await prepare(runner(), [{ package: "Probe.Library", version: "0.9.0" }])).toMatchObject(
      {
        status: "pending",
        reason: expect.stringMatching(/Probe\.Library with version \(= 0\.9\.0\)\. Name a version/),
      },
    );
  });

  test("a source that does not answer is pending, with what to do", async () => {
    const dir = runner({ "NuGet.Config": sources("https://127.0.0.1:1/index.json") });
    expect(await prepare(dir, [{ package: "Probe.Library", version: "0.9.0" }])).toMatchObject({
      status: "pending",
      reason: expect.stringMatching(/NU1301.*name a mirror in your NuGet\.Config\.$/),
    });
  });

  test("a build error names the package that was changed, and shows the compiler's first error", async () => {
    const dir = runner();
    writeFileSync(join(dir, "Program.cs"), "Misspelt();\nAgain();\n");
    expect(await prepare(dir, [{ package: "Probe.Library", version: "1.0.0" }])).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(
        /^with Probe\.Library 1\.0\.0, [^/]*Program\.cs\(1,1\): error CS0103: [^/]*'Misspelt'[^/]*$/,
      ),
    });
  });
});
