// The speedup breakdown: from the textbook search in JS to the package, one change per step.

import { JS_BACKEND, RAMP_SKIP, RAMP_SKIP_WASM, TEXTBOOK, TUNED, TUNED_WASM, WASM } from "../names/contenders.js";
import { getTableName } from "../names/scenarios.js";
import { estimateTimeRatio } from "../results/ratios.js";
import { findMeasurement, type Run } from "../results/run.js";
import { formatComparative, formatEstimate, formatTime, isAboutEqual } from "./format.js";

export const BREAKDOWN_TITLE = `What makes the ${getTableName(1e6)} fast`;

/** Each step's contender, its change, and the contenders that it may be compared with: older runs lack some. */
const STEPS = [
  [TUNED_WASM, "language", TUNED],
  [RAMP_SKIP, "algorithm", TUNED, TEXTBOOK],
  [RAMP_SKIP_WASM, "language", RAMP_SKIP],
  [JS_BACKEND, "algorithm", RAMP_SKIP, TUNED, TEXTBOOK],
  [WASM, "SIMD", JS_BACKEND],
] as const;

export interface BreakdownStep {
  contender: string;
  /** Its time, and its speed as a multiple of the first step's. */
  figures: string;
  step: string;
  /** Its speed as a fraction of the fastest. */
  bar: number;
}

export function listBreakdownSteps(run: Run): BreakdownStep[] {
  const findFirst = (names: readonly string[]) =>
    names.flatMap((name) => findMeasurement(run, getTableName(1e6), name) ?? [])[0];
  const reference = findFirst([TUNED, TEXTBOOK]);
  if (!reference) return [];
  const { contender, medianMs } = reference;
  const steps: BreakdownStep[] = [{ contender, figures: `${formatTime(medianMs)}, 1×`, step: "", bar: 1 }];
  for (const [contender, change, ...predecessors] of STEPS) {
    const [entry, from] = [findFirst([contender]), findFirst(predecessors)];
    if (!entry || !from) continue;
    const speed = estimateTimeRatio(run, reference, entry);
    const step = `${change}: ${formatComparative(estimateTimeRatio(run, entry, from))} ${from.contender}`;
    const figures = `${formatTime(entry.medianMs)}, ${isAboutEqual(speed) ? "about 1×" : formatEstimate(speed)}`;
    steps.push({ contender, figures, step, bar: Number.isFinite(speed.value) ? speed.value : 0 });
  }
  const fastest = Math.max(...steps.map(({ bar }) => bar));
  return steps.map((entry) => ({ ...entry, bar: entry.bar / fastest }));
}
