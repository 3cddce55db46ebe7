// Upper bounds for the ratios in docs/performance.md. Only a clone's report on Node shows them, and a miss fails nothing.

import * as contenders from "../names/contenders.js";
import * as names from "../names/scenarios.js";
import { estimateTimeRatio } from "../results/ratios.js";
import { findMeasurement, type Run } from "../results/run.js";
import { formatEstimate, formatTable } from "./format.js";

/** The contender takes at most `goal` times as long as `unit` does in the same scenario. */
type Target = [scenario: string, contender: string, goal: number, unit: string];

export const TARGETS: Target[] = [
  [names.getTableName(1e6), contenders.WASM, 1 / 4, contenders.JS_BACKEND],
  [names.getTableName(1e6), contenders.JS_BACKEND, 1 / 20, contenders.TEXTBOOK],
  [names.getColdStartName(999_999), contenders.WASM, 0.11, contenders.TEXTBOOK],
  [names.getReachName(1e10), contenders.WASM, 8, contenders.TEXTBOOK],
  [names.getBatchName("substring", 1e6), contenders.WASM, 1.5, contenders.BARE_LOOP],
  [names.getBatchName("count", 1e6), contenders.WASM, 1.1, contenders.BARE_LOOP],
  [names.getInputsName(contenders.WASM), "plain array", 2.2, contenders.INT32_BATCH],
  [names.COUNT_INPUTS, contenders.INVALID_ROWS, 1.2, contenders.BARE_LOOP],
  [names.COUNT_INPUTS, "Float64Array", 2.4, contenders.BARE_LOOP],
  [names.COUNT_INPUTS, "plain array", 4.3, contenders.BARE_LOOP],
  [names.NULL_COLUMNS, "Arrow Int64 in chunks", 2.3, contenders.getCleanName(contenders.INT32_BATCH)],
  [names.getCommandName(1e6), contenders.PLAIN_FILE, 3.2, contenders.EMPTY_SCRIPT],
];

function formatRow(run: Run, [scenario, contender, goal, unit]: Target): string[][] {
  const [over, under] = [findMeasurement(run, scenario, contender), findMeasurement(run, scenario, unit)];
  if (!over || !under) return [];
  const ratio = estimateTimeRatio(run, over, under);
  const result = ratio.high <= goal ? "met" : ratio.low > goal ? "MISSED" : "unsure";
  const measured = formatEstimate(ratio, "×", [goal]);
  return [[`${scenario}: ${contender}`, `${goal}× ${unit}`, measured, run.quick ? "not judged" : result]];
}

export function formatTargets(run: Run): string {
  const rows = run.runtime.startsWith("Node") ? TARGETS.flatMap((target) => formatRow(run, target)) : [];
  return formatTable(["Target", "Time at most", "Measured", "Result"], rows);
}
