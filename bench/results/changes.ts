// How each contender's time changed between two runs. The control cases show how much the machine itself changed.

import { isControlCase, SLICING } from "../names/contenders.js";
import { divideEstimates, type Estimate, MIN_ROUNDS } from "./estimate.js";
import { estimateTimeRatio } from "./ratios.js";
import { findMeasurement, getFullName, type Measurement, type Run } from "./run.js";

/** With no control case, a shared machine may have become this much faster or slower. */
const UNKNOWN_DRIFT: Estimate = { value: 1, low: 1 / 2, high: 2 };

type MeasurementPair = Record<"saved" | "current", Measurement>;
/** `slowdown` is above 1 if the contender has become slower. */
export type Change = MeasurementPair & { slowdown: Estimate };

const getRuntimeName = ({ runtime }: Run): string | undefined => runtime.split(" ")[0];

/** Returns the saved run from any version of the same runtime, or else the first. */
export function findSavedRun(run: Run, savedRuns: Run[]): Run {
  return savedRuns.find((other) => getRuntimeName(other) === getRuntimeName(run)) ?? (savedRuns[0] as Run);
}

export function pairMeasurements(savedRun: Run, run: Run): MeasurementPair[] {
  return run.measurements.flatMap((current) => {
    const saved = findMeasurement(savedRun, current.scenario, current.contender);
    return saved ? [{ saved, current }] : [];
  });
}

/** Returns a change for each contender that is in both runs and is not a control case. */
export function listChanges(savedRun: Run, run: Run): Change[] {
  const pairs = pairMeasurements(savedRun, run);
  // String slicing is not warmed up, and may have fewer rounds.
  const allControls = pairs.filter(({ current }) => isControlCase(current.contender) && current.contender !== SLICING);
  const estimateSlowdown = ({ saved, current }: MeasurementPair): Estimate => {
    const controls = allControls.filter((control) => control.current.scenario === current.scenario);
    const slowdown = divideEstimates(
      estimateTimeRatio(run, current, ...controls.map((control) => control.current)),
      estimateTimeRatio(savedRun, saved, ...controls.map((control) => control.saved)),
    );
    return controls.length > 0 ? slowdown : divideEstimates(slowdown, UNKNOWN_DRIFT);
  };
  return pairs
    .filter(({ current }) => !isControlCase(current.contender))
    .map((pair) => ({ ...pair, slowdown: estimateSlowdown(pair) }));
}

/** Returns why `runs` cannot replace `savedRuns`, or undefined if they can. */
export function findReplacementBlocker(savedRuns: Run[], runs: Run[]): string | undefined {
  for (const savedRun of savedRuns) {
    const run = runs.find((other) => getRuntimeName(other) === getRuntimeName(savedRun));
    if (!run) return `there is no new run in ${getRuntimeName(savedRun)}`;
    const missing = savedRun.measurements.find(({ scenario, contender }) => !findMeasurement(run, scenario, contender));
    if (missing) return `the new run lacks "${getFullName(missing)}"`;
  }
  if (runs.some(({ quick }) => quick)) return "--quick was set";
  const measurements = runs.flatMap((run) => run.measurements);
  const hasFewRounds = measurements.some(({ roundsMs }) => roundsMs.length < MIN_ROUNDS);
  if (hasFewRounds) return "the new run has too few rounds for --max-slowdown";
  return measurements.some(({ disturbed }) => disturbed) ? "other work disturbed the new run" : undefined;
}
