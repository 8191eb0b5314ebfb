import { homedir, tmpdir } from "node:os";
import { dirname } from "node:path";
import { cacheDir, packageRoot } from "@tare/coordinator";

const UNAVAILABLE = "its packages cannot be had here";

/** A row's text without the paths of this machine, or the registries that an installer asked. */
export function withoutPlaces(text: string): string {
  if (text.startsWith(UNAVAILABLE)) return UNAVAILABLE;
  const places = [
    [cacheDir(), "<cache>"],
    [packageRoot, "<tare>"],
    [dirname(process.execPath), "<bin>"],
    [homedir(), "<home>"],
    [tmpdir(), "<tmp>"],
  ] as const;
  return places.reduce((clean, [path, name]) => clean.replaceAll(`${path}/`, `${name}/`), text);
}
