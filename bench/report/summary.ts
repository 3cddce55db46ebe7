// The summary and the warnings of a run. The terminal and the page print the same text.

import { JS_BACKEND, RAMP_SKIP, TUNED, WASM } from "../names/contenders.js";
import { FIRST_TABLE, getTableName } from "../names/scenarios.js";
import { isBounded, isTooNoisy } from "../results/estimate.js";
import { estimateRatioToFirst, estimateTimeRatio } from "../results/ratios.js";
import { findMeasurement, listDisturbed, type Measurement, type Run } from "../results/run.js";
import { abbreviateList, formatComparative, formatPhases, formatTime, isAboutEqual } from "./format.js";

const CLOCK_DESCRIPTIONS = {
  working: "Times are by the working clock, which excludes time that a thread spent waiting for a core.",
  wall: "Times are by the wall clock, so other work on the machine can change them.",
};

/** The JS backend comes first, because only that ratio isolates the effect of WASM. */
const TABLE_COMPARISONS = [
  [JS_BACKEND, "That is what WASM and SIMD gain."],
  [RAMP_SKIP, "That includes the package's better algorithm."],
  [TUNED, "That includes the package's better algorithm too."],
] as const;

/** Returns a sentence such as "WASM is 4.9× faster (4.8 to 5.0) than JS backend.", or none if the run lacks either. */
function compareContenders(run: Run, scenario: string, name: string, otherName: string): string[] {
  const [entry, other] = [findMeasurement(run, scenario, name), findMeasurement(run, scenario, otherName)];
  if (!entry || !other) return [];
  const ratio = estimateTimeRatio(run, entry, other);
  const caveat = isAboutEqual(ratio) && isTooNoisy(ratio) ? ", but the ratio is uncertain" : "";
  return [`${name} is ${formatComparative(ratio)} ${otherName}${caveat}.`];
}

function describeUserSolver(run: Run, { scenario, contender, medianMs }: Measurement): string {
  const sentences = [WASM, JS_BACKEND, TUNED].flatMap((other) => compareContenders(run, scenario, contender, other));
  return [`${scenario}: ${contender} takes ${formatTime(medianMs)}.`, ...sentences].join(" ");
}

function describeLosses(run: Run, entry: Measurement): string[] {
  return [JS_BACKEND, RAMP_SKIP].flatMap((name) => {
    const other = findMeasurement(run, entry.scenario, name);
    const ratio = other && estimateTimeRatio(run, entry, other);
    if (!ratio || !(ratio.value > 1) || isAboutEqual(ratio)) return [];
    const phases = entry.phasesMs ? ` Its phases: ${formatPhases(entry.phasesMs).join(", ")}.` : "";
    return `${entry.scenario}: ${compareContenders(run, entry.scenario, WASM, name)}${phases}`;
  });
}

/** Returns each section's title and sentences. A section may be empty. */
export function summarizeRun(run: Run): [title: string, items: string[]][] {
  const userSolvers = run.measurements.filter(({ userSolver }) => userSolver);
  const wasmEntries = run.quick ? [] : run.measurements.filter(({ contender }) => contender === WASM);
  const warm = TABLE_COMPARISONS.flatMap(([name, note]) =>
    compareContenders(run, getTableName(1e6), WASM, name).map((text) => `${text} ${note}`),
  );
  const first = [JS_BACKEND, RAMP_SKIP].flatMap((name) => compareContenders(run, FIRST_TABLE, WASM, name));
  return [
    ["Your solver", userSolvers.map((entry) => describeUserSolver(run, entry))],
    ["The table of a million answers, once the code is warm", warm],
    ["The first table, with loading and compiling", first],
    ["Where WASM loses", wasmEntries.flatMap((entry) => describeLosses(run, entry))],
  ];
}

/** Returns one line for each condition that limits the accuracy of the run. */
export function listWarnings(run: Run): string[] {
  const ratios = run.measurements.flatMap((entry) => estimateRatioToFirst(run, entry) ?? []);
  const noisy = ratios.filter((ratio) => isBounded(ratio) && isTooNoisy(ratio)).length;
  const disturbed = listDisturbed(run);
  return [
    run.fallbackReason && `WASM does not run here: ${run.fallbackReason}`,
    run.quick && "This is a quick run, with too few samples to trust.",
    CLOCK_DESCRIPTIONS[run.clock],
    disturbed.length > 0 &&
      `Other work disturbed ${abbreviateList(disturbed)}. Figures marked "disturbed" may be far off.`,
    noisy > 0 && `${noisy} of ${ratios.length} ratios are marked "noisy". More --rounds or a quieter machine helps.`,
  ].filter((line) => typeof line === "string");
}
