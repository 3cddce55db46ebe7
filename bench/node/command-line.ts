// The steps that `winning-move bench` and a clone's `npm run bench` share.

import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { formatComparison } from "../report/compare.js";
import { formatList, joinParagraphs } from "../report/format.js";
import { judgeRun, type Verdict } from "../report/gate.js";
import { findReplacementBlocker, findSavedRun, listChanges } from "../results/changes.js";
import { serializeResults } from "../results/json.js";
import { listScenarios, type Measured, type Measurement, type Run } from "../results/run.js";
import { checkFilter, chooseScenarios, matchesFilter } from "../scenarios/choose.js";
import { createLibraryScenarios } from "../scenarios/library.js";
import { type RunObserver, runScenarios } from "../timing/runner.js";
import { createColdStarter } from "./cold-starts.js";
import { createCommandScenarios } from "./command-scenarios.js";
import { checkWritable, isSameFile, readRuns, replaceFile } from "./files.js";
import type { Settings } from "./flags.js";
import { SAMPLER_SCRIPT } from "./paths.js";
import { printLine, STATUS } from "./terminal.js";
import { addUserSolvers, type UserSolver, validateUserSolver } from "./user-solver.js";
import { Workspace } from "./workspace.js";

/** Where a run is measured. `name` may lack the version, which `measure` then returns in `runtime`. */
export interface Runtime {
  name: string;
  measure(settings: Settings, observer: RunObserver): Promise<Measured & { runtime?: string }>;
}

// Bun and Deno set `process.versions.node` too.
const { bun, deno, node } = process.versions;

export const CURRENT_RUNTIME: Runtime = {
  name: bun ? `Bun ${bun}` : deno ? `Deno ${deno}` : `Node ${node}`,
  async measure(settings, observer) {
    const solvers: UserSolver[] = [];
    for (const path of settings.against) solvers.push(await validateUserSolver(path));
    const workspace = new Workspace();
    try {
      const available = [...createLibraryScenarios(createColdStarter(workspace)), ...createCommandScenarios(workspace)];
      const scenarios = addUserSolvers(chooseScenarios(available, settings), solvers);
      return await runScenarios(scenarios, () => workspace.startSampler(SAMPLER_SCRIPT), settings, observer);
    } finally {
      workspace.close();
    }
  },
};

/** Returns each contender of `run` whose median is over the gate's limit. */
function listOverLimit(run: Run, savedRuns: Run[] | undefined, limit = Infinity): Measurement[] {
  const changes = savedRuns ? listChanges(findSavedRun(run, savedRuns), run) : [];
  return changes.filter(({ slowdown }) => slowdown.value > limit).map(({ current }) => current);
}

async function measureRun({ name, measure }: Runtime, settings: Settings, savedRuns?: Run[]): Promise<Run> {
  const cpu = `${cpus()[0]?.model.trim() ?? "an unknown CPU"} (${cpus().length} cores)`;
  const description = { cpu, quick: settings.quick, runtime: name };
  const measured = await measure(settings, {
    onProgress: (scenario, index, count) => void printLine(`[${index + 1}/${count}] ${scenario}`, process.stderr),
    findOverLimit: (partial) => listOverLimit({ ...description, ...partial }, savedRuns, settings.maxSlowdown),
  });
  return { ...description, ...measured };
}

function filterRun(run: Run, filter: string | undefined): Run {
  return { ...run, measurements: run.measurements.filter(({ scenario }) => matchesFilter(scenario, filter)) };
}

function readFilteredRuns(path: string, filter = ""): Run[] {
  const runs = readRuns(path, "report");
  if (filter) checkFilter(runs.flatMap(listScenarios), filter);
  return runs.map((run) => filterRun(run, filter));
}

/** Returns the exit status. */
async function reportVerdicts(verdicts: Verdict[]): Promise<number> {
  await printLine(joinParagraphs(verdicts.map(({ text }) => text)));
  const reasons = verdicts.flatMap(({ blockingReasons }) => blockingReasons);
  if (reasons.length > 0) await printLine(formatList("FAILED: these cannot be judged:", reasons), process.stderr);
  const outcomes = verdicts.map(({ outcome }) => outcome);
  if (outcomes.includes("not judged")) return STATUS.failed;
  return outcomes.includes("slower") ? STATUS.slower : STATUS.ok;
}

export async function runAndReport(
  settings: Settings,
  runtimes: Runtime[],
  formatRun: (run: Run) => string,
): Promise<{ runs: Run[]; status: number }> {
  const { from, filter, json, maxSlowdown } = settings;
  const savedRuns = settings.compare === undefined ? undefined : readRuns(settings.compare, "compare with");
  const showRun = (run: Run): Promise<void> => {
    const savedRun = savedRuns && filterRun(findSavedRun(run, savedRuns), filter);
    const comparison = savedRun ? formatComparison(savedRun, run, maxSlowdown) : "";
    return printLine(`\n${joinParagraphs([formatRun(run), comparison])}\n`);
  };
  // If --json and --compare name one file, the results go to `pendingPath` until they qualify to replace it.
  const pendingPath = isSameFile(json, settings.compare) ? `${json}.new` : undefined;
  for (const path of [json, pendingPath]) if (path !== undefined) checkWritable(path);
  const runs = from === undefined ? [] : readFilteredRuns(from, filter);
  for (const run of runs) await showRun(run);
  for (const runtime of from === undefined ? runtimes : []) {
    runs.push(await measureRun(runtime, settings, savedRuns));
    // The file is written even if the report fails, and vice versa.
    try {
      if (json !== undefined) replaceFile(pendingPath ?? json, serializeResults(runs));
    } finally {
      await showRun(runs.at(-1) as Run);
    }
  }
  if (!savedRuns) return { runs, status: STATUS.ok };
  const status = maxSlowdown
    ? await reportVerdicts(runs.map((run) => judgeRun(findSavedRun(run, savedRuns), run, maxSlowdown)))
    : STATUS.ok;
  if (!pendingPath) return { runs, status };
  const blocker =
    status === STATUS.ok ? findReplacementBlocker(savedRuns, runs) : "the run did not pass --max-slowdown";
  if (blocker) {
    await printLine(`${json} was not replaced, because ${blocker}. The results are in ${pendingPath}.`, process.stderr);
  } else {
    replaceFile(json as string, serializeResults(runs));
    rmSync(pendingPath);
  }
  return { runs, status };
}
