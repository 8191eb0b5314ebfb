/** Finds a scripted tool among the names that a framework advertises. */
import type { AdvertisedTool } from "./request.ts";

/** `mcp__bench__getWeather` becomes `_mcp_bench_get_weather_`. */
function words(name: string): string {
  return `_${name.replace(/([a-z0-9])([A-Z])/g, "$1_$2")}_`.replace(/[_-]+/g, "_").toLowerCase();
}

/** Matches whole words, closest first. A `match` past the last one gives the closest. */
export function findTool(
  tools: AdvertisedTool[],
  wanted: string,
  match = 0,
): AdvertisedTool | undefined {
  const exact = tools.find((tool) => tool.name === wanted);
  if (exact && match === 0) return exact;
  const needle = words(wanted);
  const matches = tools
    .filter((tool) => words(tool.name).includes(needle))
    .sort((a, b) => a.name.length - b.name.length);
  return matches[match] ?? matches[0];
}
