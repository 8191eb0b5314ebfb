import type { ExecOptions, InstallContext, Installed, Runner, Toolchain } from "@tare/coordinator";

/** What `scripts/lint/<language>.ts` gets in its exported `lint` function. */
export interface LintContext {
  /** `runners/<language>` in the checkout. */
  dir: string;
  toolchain: Toolchain;
  /** The runners whose packages can be had here, each with the folder it was installed in. */
  installed: { runner: Runner; dir: string; installed: Installed }[];
  /** Runs in `dir`. A failure fails the check; a missing registry leaves it pending. */
  exec(command: string, args: string[], options?: ExecOptions): Promise<string>;
  /** A cache folder, for installing a linter once. */
  shared: InstallContext["shared"];
}
