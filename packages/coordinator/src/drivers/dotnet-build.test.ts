import { expect, test } from "vitest";
import { describeFailure } from "./dotnet-build.ts";

test.each([
  [
    "/c/R.csproj : error NU1101: Unable to find package A. No packages exist with this id in source(s): corp",
    "R.csproj : error NU1101: Unable to find package A. Add a source that has it to your NuGet.Config, or build it with --with PACKAGE=PATH.",
  ],
  [
    "/c/R.csproj : error NU1301: Unable to load the service index for source https://corp.invalid/index.json.",
    "R.csproj : error NU1301: Unable to load the service index for source. Connect to NuGet, or name a mirror in your NuGet.Config.",
  ],
  [
    "/c/A.cs(1,2): error CS0021: Cannot apply indexing with [] to 'int' [/c/R.csproj]; built without B.cs",
    "A.cs(1,2): error CS0021: Cannot apply indexing with [] to 'int'; built without B.cs",
  ],
  ["/c/A.cs(1,2): error CS0001: long [/home/so", "A.cs(1,2): error CS0001: long"],
])("a stored error names no path or source: %s", (message, stored) => {
  expect(describeFailure(message, "/c")).toBe(stored);
});
