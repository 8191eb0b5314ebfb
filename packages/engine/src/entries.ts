/** Installs what an agenda asks for, on each API that a suite needs. */
import { writeFileSync } from "node:fs";
import {
  appliedOverrides,
  fileNameOf,
  type Installer,
  type InstallRequest,
  type Prepared,
  type RunFolder,
  type Runner,
} from "@tare/coordinator";
import type { Api } from "@tare/protocol";
import type { Request } from "./agenda.ts";
import type { Plan } from "./plan.ts";
import type { Entry, Progress, Suite } from "./suite.ts";
import { movedPackages } from "./swaps.ts";

/** The entry of a runner on an API that its adapter does not speak. */
export function withoutApi(
  request: InstallRequest,
  api: Api,
): Pick<Entry, "prepared" | "lacks"> | undefined {
  const { apis, lacks, blocked } = request.runner.manifest;
  if (apis.includes(api) || blocked) return undefined;
  const reason = `the adapter does not speak the ${api} API`;
  return { prepared: { ...request, status: "pending", reason }, lacks: lacks?.[api] };
}

function withoutInstall(
  request: InstallRequest,
  suite: Suite,
): Pick<Entry, "prepared"> | undefined {
  const reason = suite.cannotRun?.(request.runner);
  return reason ? { prepared: { ...request, status: "pending", reason } } : undefined;
}

export function apisFor(suite: Suite, runner: Runner, plan: Plan): (Api | undefined)[] {
  return suite.apis?.(runner, plan) ?? [undefined];
}

export class Preparation {
  readonly #installer: Installer;
  readonly #folder: RunFolder;
  readonly #progress: Progress;
  readonly #done = new Map<string, Prepared>();

  constructor(installer: Installer, folder: RunFolder, progress: Progress) {
    this.#installer = installer;
    this.#folder = folder;
    this.#progress = progress;
  }

  async entriesFor(suite: Suite, requests: Request[], plan: Plan): Promise<Entry[]> {
    const entries: Entry[] = [];
    const made = new Map<Request, Entry[]>();
    for (const request of requests) {
      const { runner, overrides, latest, variants, companion } = request;
      made.set(request, []);
      for (const api of apisFor(suite, runner, plan)) {
        const install = {
          runner,
          overrides,
          latest,
          api,
          untimed: !suite.timed,
          sessions: suite.usesSessions,
        };
        const absent = (api && withoutApi(install, api)) ?? withoutInstall(install, suite);
        // Nobody asked for a companion, so one that lacks the API leaves no gap to show.
        if (absent && companion) continue;
        const against =
          request.against && made.get(request.against)?.find((one) => one.api === api);
        const prepared = absent?.prepared ?? (await this.#prepare(install));
        const entry: Entry = { ...absent, prepared, variants, api, companion, against };
        if (!absent && appliedOverrides(install).length > 0) await this.#noteSwap(entry);
        made.get(request)?.push(entry);
        entries.push(entry);
      }
      this.#progress.advance("");
    }
    return entries;
  }

  /** Records what the swap moved, and on the other side the versions that it replaced. */
  async #noteSwap(entry: Entry): Promise<void> {
    const { prepared, against } = entry;
    const { runner, api, latest, sessions, overrides = [] } = prepared;
    const before =
      against?.prepared ??
      (await this.#prepare({ runner, api, latest, sessions, untimed: true }, false));
    entry.unswapped = before;
    if (before.status !== "ready") return;
    const { packages, versions } = before.installed;
    if (prepared.status === "ready")
      entry.moved = movedPackages(before.installed, prepared.installed);
    if (!against) return;
    const own = overrides.flatMap(({ package: name }) => {
      const version = versions[name] ?? packages?.[name];
      return version && !before.overrides?.some((one) => one.package === name)
        ? [[name, version]]
        : [];
    });
    against.pinned = Object.fromEntries(own);
  }

  async #prepare(request: InstallRequest, isAsked = true): Promise<Prepared> {
    const key = JSON.stringify({ ...request, runner: request.runner.id });
    const known = this.#done.get(key);
    if (known) return known;
    const one = await this.#installer.prepare(request);
    this.#done.set(key, one);
    if (one.status === "ready" || !isAsked) return one;
    const { runner, api } = request;
    const name = api && runner.manifest.apiPackages ? `${runner.id} on ${api}` : runner.id;
    this.#progress.note(`${name} is ${one.status}: ${one.reason}`);
    if (one.output)
      writeFileSync(this.#folder.file(`logs/${fileNameOf(name)}.install.log`), one.output);
    return one;
  }
}
