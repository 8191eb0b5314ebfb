import { createProgram } from "@tare/cli/program";
import type { GeneratedFile } from "./index.ts";

const INTRODUCTION = `# Command reference

Generated from \`--help\`, which also has examples. In a checkout, \`tare VERB\` is \`pnpm tare VERB\` and
\`tare bench\` is \`pnpm bench\`; use \`pnpm -s\` in a pipe, which drops pnpm's banner. Flags that take
several values take a comma list, or repeat. Results go to standard output, progress to standard error.

| Exit status | Meaning |
|---|---|
| 0 | Done. A framework's bad behaviour is a finding, not an error. |
| 1 | A selected runner is \`failed\` or \`invalid\`, a [gate](gate-an-upgrade.md) failed, nothing that was asked for was measured, or with \`--strict\` a row is \`pending\`. |
| 2 | Bad usage or input, a file that cannot be written, or \`compare\` could not check what it was asked to. |
| 130 | Interrupted. |

Installs and toolchains go to \`TARE_CACHE_DIR\`, else to \`tare\` in your cache folder. Only
\`tare cache --prune\` removes any, and all of it is safe to delete between runs.`;

/** More of `bench`'s flags than this are named, and not explained again. */
const FEW_FLAGS = 3;

export async function generate(): Promise<GeneratedFile[]> {
  const { commands } = await createProgram();
  const bench = commands.find((command) => command.name() === "bench");
  const sections = commands.map((command) => {
    const shared = command.options.filter(
      (option) =>
        command !== bench &&
        bench?.options.some(
          ({ flags, description, defaultValue }) =>
            flags === option.flags &&
            description === option.description &&
            defaultValue === option.defaultValue,
        ),
    );
    const repeated = shared.length > FEW_FLAGS ? shared : [];
    for (const option of repeated) option.hideHelp();
    let help = "";
    const writeOut = (text: string): void => {
      help += text;
    };
    command
      .helpOption(false)
      .configureOutput({ writeOut, getOutHelpWidth: () => 100, getOutHasColors: () => false })
      .outputHelp();
    const names = repeated.map(({ long }) => `\`${long}\``).join(", ");
    const also = names && `\n\nAlso, as in \`bench\`: ${names}.`;
    return `## ${command.name()}\n\n\`\`\`text\n${help.replace(/\nExamples?:[\s\S]*/, "")}\`\`\`${also}`;
  });
  return [{ path: "docs/commands.md", text: `${[INTRODUCTION, ...sections].join("\n\n")}\n` }];
}
