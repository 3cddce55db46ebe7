// Ratios of times within one scenario. The machine's speed drifts, but hardly within a round.

import { geometricMean } from "simple-statistics";
import { createUnbounded, divideEstimates, type Estimate, estimateMedian, MIN_ROUNDS } from "./estimate.js";
import type { Measurement, Run } from "./run.js";

const computeMean = (times: number[]): number => (times.length > 0 ? geometricMean(times) : 1);

/** The geometric mean of the contenders' times, for a run without `roundsMs`. The quartiles serve as the interval. */
function estimateFromQuartiles({ quick }: Run, contenders: Measurement[]): Estimate {
  const getMean = (key: "medianMs" | "lowMs" | "highMs"): number => computeMean(contenders.map((entry) => entry[key]));
  const hasFewSamples = quick || contenders.some(({ samples }) => samples < MIN_ROUNDS);
  if (hasFewSamples) return createUnbounded(getMean("medianMs"));
  return { value: getMean("medianMs"), low: getMean("lowMs"), high: getMean("highMs") };
}

/** The median, over rounds, of `numerator` divided by the geometric mean of `denominators`; in ms if there are none. */
export function estimateTimeRatio(run: Run, numerator: Measurement, ...denominators: Measurement[]): Estimate {
  const roundCount = Math.min(...[numerator, ...denominators].map(({ roundsMs }) => roundsMs.length));
  if (roundCount === 0)
    return divideEstimates(estimateFromQuartiles(run, [numerator]), estimateFromQuartiles(run, denominators));
  const getUnitMs = (round: number): number =>
    computeMean(denominators.map((entry) => entry.roundsMs[round] as number));
  const ratio = estimateMedian(numerator.roundsMs.slice(0, roundCount).map((ms, round) => ms / getUnitMs(round)));
  return numerator.disturbed ? createUnbounded(ratio.value, true) : ratio;
}

/** Undefined for the scenario's first contender itself. */
export function estimateRatioToFirst(run: Run, entry: Measurement): Estimate | undefined {
  const first = run.measurements.find(({ scenario }) => scenario === entry.scenario) as Measurement;
  return entry === first ? undefined : estimateTimeRatio(run, entry, first);
}
