// `npm run bench`: the shipped benchmark, the project's targets, and the flags that need development dependencies.

import { getTableName } from "../names/scenarios.js";
import { startSampler } from "../node/child.js";
import { CURRENT_RUNTIME, type Runtime, runAndReport } from "../node/command-line.js";
import { checkWritable, isSameFile, replaceFile } from "../node/files.js";
import { FLAGS_HELP, type Settings } from "../node/flags.js";
import { resolveInPackage } from "../node/paths.js";
import { runCommand } from "../node/terminal.js";
import { joinParagraphs } from "../report/format.js";
import { formatRun } from "../report/run.js";
import { formatTargets } from "../report/targets.js";
import type { Run } from "../results/run.js";
import { chooseScenarios, matchesFilter, UsageError } from "../scenarios/choose.js";
import { runScenarios } from "../timing/runner.js";

const HELP = `Usage: npm run bench -- [options]            on Node
       npm run bench:browser -- [options]    in Chromium and Firefox
       npm run bench:stores -- [options]     on columns of Arrow, Flechette, Polars and DuckDB

${FLAGS_HELP}
  --chart FILE            draw the speedup breakdown as SVG`;

const BROWSERS: Runtime[] = ["Chromium", "Firefox"].map((name) => ({
  name,
  measure: async (...args) => (await import("./run-browser.js")).runInBrowser(name, ...args),
}));

const STORES_RUNTIME: Runtime = {
  name: CURRENT_RUNTIME.name,
  async measure(settings, observer) {
    const { STORE_SCENARIOS } = await import("../stores/scenarios.js");
    const scenarios = chooseScenarios(STORE_SCENARIOS, { ...settings, filter: settings.filter ?? "" });
    const script = resolveInPackage("build/bench/store-process.js");
    return runScenarios(scenarios, () => startSampler(script), settings, observer);
  },
};

function chooseRuntimes({ browser, stores, against, chart }: Settings): Runtime[] {
  if (browser && against.length > 0) throw new UsageError("--against runs on Node only");
  if (stores && (browser || against.length > 0 || chart !== undefined)) {
    throw new UsageError("The stores' scenarios take no --browser, --against or --chart");
  }
  return browser ? BROWSERS : [stores ? STORES_RUNTIME : CURRENT_RUNTIME];
}

const formatRunWithTargets = (run: Run): string => joinParagraphs([formatRun(run), formatTargets(run)]);

function checkChart(path: string, { filter, json, from, compare, against }: Settings): void {
  if (!matchesFilter(getTableName(1e6), filter))
    throw new UsageError(`--chart needs the scenario "${getTableName(1e6)}"`);
  checkWritable(path);
  const isPathInUse = [json, from, compare, ...against].some((other) => isSameFile(path, other));
  if (isPathInUse) throw new UsageError("--chart needs a file of its own");
}

process.exitCode = await runCommand("bench", HELP, process.argv.slice(2), async (settings) => {
  const { chart } = settings;
  const runtimes = chooseRuntimes(settings);
  if (chart !== undefined) checkChart(chart, settings);
  const { runs, status } = await runAndReport(settings, runtimes, formatRunWithTargets);
  // Imported after the run, so that it affects no measurement.
  if (chart !== undefined) replaceFile(chart, (await import("./chart.js")).renderChart(runs[0] as Run));
  return status;
});
