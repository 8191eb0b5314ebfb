export { type Agenda, agendaFor, buildsOf, checkUnchanged } from "./agenda.ts";
export { runBench } from "./bench.ts";
export { isTooBusy, recordLoad, watchMachine } from "./busy-machine.ts";
export { type Column, columnName, columnsOf, type Target, targetOf, usualApis } from "./columns.ts";
export { type Comparison, compareAgainst, compareRuns, objectionsTo } from "./compare.ts";
export { failuresOf } from "./exit-status.ts";
export { flagName, parsePercent } from "./flags.ts";
export { mergeRuns } from "./merge.ts";
export { announceMissingShard } from "./missing-shards.ts";
export { type Mocks, startMocks } from "./mocks.ts";
export { PLAN_VERSION, type Plan, PRESET_NAMES, type Selection } from "./plan.ts";
export { type Demands, disprove, type Turn } from "./proof.ts";
export { comparisonBlocks } from "./report/comparison.ts";
export { FORMATS, type Format, renderReport, reportBlocks } from "./report/formats.ts";
export { frameworkBlocks } from "./report/framework.ts";
export { headlineBlocks } from "./report/headlines.ts";
export { briefReport, fullReport } from "./report/live.ts";
export { type Narrowing, narrowed, summaryBlocks } from "./report/narrow.ts";
export {
  hasResults,
  type Overview,
  overviewsOf,
  overviewTable,
  recommendationBlocks,
  TERMS,
} from "./report/overview.ts";
export { aboutRun, machineText, warningBlocks } from "./report/run.ts";
export { partsOf } from "./report/sections.ts";
export { rerunCommand, shellWord } from "./rerun.ts";
export { baseRow, entryName, rowId, settled, storeOf, subjectOf } from "./rows.ts";
export { type Choice, choose, isNarrowed, missingBaselines, toolSourceOf } from "./selection.ts";
export { buildSetup, declaredOptions, type SetupRequest } from "./setup.ts";
export { type Effect, type Rating, severityOf, unrated } from "./severity.ts";
export { copyRecords } from "./shard-files.ts";
export type {
  Announcement,
  Check,
  Checks,
  Comparing,
  Entry,
  Failure,
  Flags,
  Gate,
  Judgement,
  Pair,
  Progress,
  RowStore,
  Suite,
  SuiteContext,
  SuiteFlag,
  Summary,
} from "./suite.ts";
export { type Conversation, openTrial, type Trial } from "./trial.ts";
export { unknownSuitesOf } from "./unknown-suites.ts";
