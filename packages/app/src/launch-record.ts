/** What one launch of an app is told to do, and what it shows. */
import type { Checked } from "./check.ts";
import type { JobRun, JobWatch } from "./job.ts";
import type { ProxyPlan } from "./proxy/recorder.ts";
import type { Phase, StandOptions } from "./stand.ts";

export interface Watch extends Pick<StandOptions, "stage" | "aim">, Pick<JobWatch, "deadlineNs"> {
  /** The fault that `tare proxy` adds to the app's own MCP server. */
  proxy?: ProxyPlan;
  /** The user's check of the app's effects. `enter` goes ahead of its command. */
  check?(enter?: string[]): Promise<Checked>;
  /** How the mocks play a server's second job. Default: `no-fault`. */
  next?: Phase | "none";
  /** How much longer than its start-up limit that job may take. */
  patienceMs?: number;
}

/** What became of a server. */
export interface Served {
  /** Absent where the first job never ended, or the server was gone. */
  next?: JobRun;
  /** How it ended, or stopped answering, if it did. */
  down?: string;
  /** The end of its log, on one line. */
  tail: string;
  log: string;
}

export interface Launch extends JobRun {
  served?: Served;
  /** What `Watch.check` said. */
  checked?: Checked;
}
