/** Finds a scripted tool among the names that a framework advertises. */
import type { AdvertisedTool } from "./request.ts";

/** `mcp__bench__getWeather` becomes `_mcp_bench_get_weather_`. */
function words(name: string): string {
  return `_${name.replace(/([a-z0-9])([A-Z])/g, "$1_$2")}_`.replace(/[_-]+/g, "_").toLowerCase();
}

/** Kept for each list, so that a framework pays nothing here for prefixing its names. */
const matchesByList = new WeakMap<AdvertisedTool[], Map<string, AdvertisedTool[]>>();

/** Matches whole words, closest first. A `match` past the last one gives the closest. */
export function findTool(
  tools: AdvertisedTool[],
  wanted: string,
  match = 0,
): AdvertisedTool | undefined {
  let known = matchesByList.get(tools);
  if (!known) {
    known = new Map();
    matchesByList.set(tools, known);
  }
  let matches = known.get(wanted);
  if (!matches) {
    const needle = words(wanted);
    const distance = ({ name }: AdvertisedTool): number => (name === wanted ? 0 : name.length);
    matches = tools
      .filter((tool) => words(tool.name).includes(needle))
      .sort((a, b) => distance(a) - distance(b));
    known.set(wanted, matches);
  }
  return matches[match] ?? matches[0];
}
