import type { Driver } from "../driver.ts";

const drivers = {
  js: () => import("./js.ts"),
  python: () => import("./python.ts"),
  go: () => import("./go.ts"),
  jvm: () => import("./jvm.ts"),
  dotnet: () => import("./dotnet.ts"),
  elixir: () => import("./elixir.ts"),
  clojure: () => import("./clojure.ts"),
} satisfies Record<string, () => Promise<{ driver: Driver }>>;

export type Language = keyof typeof drivers;

export const LANGUAGES = Object.keys(drivers) as Language[];

export async function driverFor(language: string): Promise<Driver | undefined> {
  const known = LANGUAGES.find((candidate) => candidate === language);
  return known && (await drivers[known]()).driver;
}
