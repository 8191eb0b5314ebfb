/** The command that plays one result again. `picks` are the words that pick it, such as `--scenario ID`. */
import { withoutSecrets } from "@tare/coordinator/secrets";
import { shellWord } from "@tare/engine";

export interface Invocation {
  command: string[];
  /** The flags that a rerun of one scenario needs too. */
  flags: string[];
}

/** For a stored run, which travels: it holds none of the user's words, since any may be a secret. */
export function storedRerun(picks: string[]): string {
  return `tare test ${picks.map(shellWord).join(" ")} [options] -- COMMAND...`;
}

/** For the terminal, which may be a CI log. */
export function typedRerun(stored: string, { flags, command }: Invocation): string {
  const words = [...flags, "--", ...command].map((word) => shellWord(withoutSecrets(word)));
  return stored.replace("[options] -- COMMAND...", () => words.join(" "));
}
