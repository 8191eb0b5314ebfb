// Fills one cache folder slowly, through a real child process, and prints where it is.
import { cachedFolder } from "../cache.ts";
import { execWith } from "../exec.ts";

const [log = "", seconds = ""] = process.argv.slice(2);
const dir = await cachedFolder("thing", ["key"], async (dir) => {
  const script = 'echo half >> parts; echo $$ >> "$0"; sleep "$1"; echo whole >> parts';
  await execWith({ tools: {}, binDirs: [] }, dir)("sh", ["-c", script, log, seconds]);
});
console.log(dir);
