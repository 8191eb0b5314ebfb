import { Installer, type Runner } from "@tare/coordinator";
import { choose, isNarrowed } from "@tare/engine";
import { type Block, left, renderTerminal, tableOf } from "@tare/report";
import { WORKLOADS } from "@tare/suite-overhead/workloads";
import { ALL_SCENARIOS } from "@tare/suite-resilience/catalogue";
import type { Command } from "commander";
import { addSelectionFlags, examples, type SelectionFlags, selectionOf } from "../flags.ts";
import { emit, TARE } from "../output.ts";

const TONES = { ready: "good", installable: "dim", pending: "warn" } as const;

/** The state of each API's install, since an API may need packages of its own. */
async function installsOf(installer: Installer, runner: Runner) {
  const apis = runner.manifest.kind === "server" ? [] : runner.manifest.apis;
  return Promise.all(apis.map(async (api) => ({ api, ...(await installer.survey(runner, api)) })));
}

async function list(flags: SelectionFlags & { json?: boolean }): Promise<void> {
  const selection = selectionOf(flags);
  const installer = new Installer();
  const runners = await Promise.all(
    choose({ ...selection, all: !isNarrowed(selection) || selection.all }).map(
      async ({ runner, variants }) => {
        const { kind, language, name, title, apis, supports, starter = false } = runner.manifest;
        return {
          id: runner.id,
          kind,
          language,
          name,
          title,
          variants,
          apis,
          supports,
          starter,
          ...(await installer.survey(runner)),
          installs: await installsOf(installer, runner),
        };
      },
    ),
  );
  const scenarios = ALL_SCENARIOS.map(({ id, alias, family, stimulus }) => ({
    id,
    alias,
    family,
    stimulus,
  }));
  const workloads = WORKLOADS.map(({ name, summary }) => ({ name, summary }));
  if (flags.json) return emit(`${JSON.stringify({ runners, workloads, scenarios }, null, 2)}\n`);

  const heading = (text: string): Block => ({ kind: "heading", level: 1, text });
  emit(
    renderTerminal([
      heading("Runners"),
      tableOf(runners, [
        left("runner", ({ id, starter }) => id + (starter ? " *" : "")),
        left("variants", ({ variants }) => variants.join(", ")),
        left("APIs", ({ installs, state }) =>
          installs
            .map((one) => (one.state === state ? one.api : `${one.api} (${one.state})`))
            .join(", "),
        ),
        left("state", ({ state, reason }) => ({
          text: reason ? `${state}: ${reason}` : state,
          tone: TONES[state],
        })),
      ]),
      {
        kind: "paragraph",
        tone: "dim",
        text: `* the starter set. An installable runner is installed at its first bench, if its packages can be had; \`${TARE} setup --all --api all\` does that now, toolchains included.`,
      },
      heading("Workloads"),
      tableOf(workloads, [
        left("workload", ({ name }) => name),
        left("runs", ({ summary }) => summary),
      ]),
      heading("Scenarios"),
      tableOf(scenarios, [
        left("scenario", ({ id, alias }) => (alias ? `${id} (${alias})` : id)),
        left("stimulus", ({ stimulus }) => stimulus),
      ]),
    ]),
  );
}

export function register(program: Command): void {
  addSelectionFlags(program.command("list"))
    .description(
      "List runners, workloads and scenarios: what is ready here, and how to get the rest.",
    )
    .option("--json", "print JSON")
    .addHelpText("after", examples("tare list", "tare list --lang python --json"))
    .action(list);
}
