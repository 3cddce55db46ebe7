// The results of a run. docs/benchmark.md describes their JSON, and json.ts fills in what an older file lacks.

import { TEXTBOOK } from "../names/contenders.js";

/** One timing of a contender. */
export interface Sample {
  ms: number;
  phasesMs?: Record<string, number>;
  peakMB?: number | undefined;
}

export interface Measurement {
  scenario: string;
  contender: string;
  medianMs: number;
  /** The first and third quartiles. */
  lowMs: number;
  highMs: number;
  samples: number;
  /** The median time of one call in each round. It is empty for a saved run that has no rounds. */
  roundsMs: number[];
  /** The median of each phase of a cold start. */
  phasesMs?: Record<string, number>;
  /** The largest resident memory of any of its processes. */
  peakMB?: number;
  /** It does not do the scenario's job, and is timed only for scale. */
  yardstick?: true;
  /** It was given with --against. */
  userSolver?: true;
  /** Its scenario was preempted by other work in a way that the clock could not subtract. */
  disturbed?: true;
}

export interface Measured {
  clock: "working" | "wall";
  /** Why WASM does not run, if it does not. */
  fallbackReason?: string | undefined;
  /** Whether each round had new processes, so that an interval covers the variation between processes. */
  independentRounds: boolean;
  measurements: Measurement[];
}

export interface Run extends Measured {
  runtime: string;
  cpu: string;
  /** A quick run takes too few samples to trust. */
  quick: boolean;
}

/** Returns the name to display. The saved name alone would make a yardstick look like a competitor. */
export function getContenderLabel({ contender, yardstick }: Measurement): string {
  if (!yardstick) return contender;
  return `yardstick: ${contender === TEXTBOOK ? "one textbook fill to 1,000,000" : contender}`;
}

export const getFullName = (entry: Measurement): string => `${entry.scenario}: ${getContenderLabel(entry)}`;

const listNames = (entries: Measurement[]): string[] => [...new Set(entries.map(({ scenario }) => scenario))];

export const listScenarios = (run: Run): string[] => listNames(run.measurements);

export const listDisturbed = (run: Run): string[] => listNames(run.measurements.filter((entry) => entry.disturbed));

export const listScenariosOnlyIn = (run: Run, other: Run): string[] =>
  listScenarios(run).filter((name) => !listScenarios(other).includes(name));

export function findMeasurement(run: Run, scenario: string, contender: string): Measurement | undefined {
  return run.measurements.find((entry) => entry.scenario === scenario && entry.contender === contender);
}

/** The measurements of `other` that `run` lacks, in the scenarios that both have. */
export function listAbsentFrom(run: Run, other: Run): Measurement[] {
  const scenarios = listScenarios(run);
  const shared = other.measurements.filter(({ scenario }) => scenarios.includes(scenario));
  return shared.filter(({ scenario, contender }) => !findMeasurement(run, scenario, contender));
}
