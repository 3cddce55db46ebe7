// Schedules the rounds of a run. It takes one round of every scenario before the next round of any, so that each
// scenario's rounds are spread over the whole run, and a slow period of the machine affects few of them.

import { median, quantile } from "simple-statistics";
import { getErrorMessage } from "../../src/validation/errors.js";
import { DEFAULT_ROUNDS } from "../results/estimate.js";
import type { Measured, Measurement, Sample } from "../results/run.js";
import { omitWasm, type RunOptions, selectForExtraRounds } from "../scenarios/choose.js";
import type { Contender, Scenario } from "../scenarios/scenario.js";
import { runRound, type Samples, type StartSampler } from "./round.js";

export interface RunObserver {
  /** Called before each round of each scenario. `count` grows if the gate adds rounds. */
  onProgress(scenario: string, index: number, count: number): void;
  /** Returns the measurements whose median is over the gate's limit, which get more rounds. */
  findOverLimit?(measured: Measured): Measurement[] | Promise<Measurement[]>;
}

const MAX_ROUNDS = 18;
/** A probe for interference must be long enough for any scheduler to preempt it. */
const PROBE_MS = 40;
/** For the median over the rounds: a few disturbed rounds move no median. */
const MAX_PREEMPTED_FRACTION = 0.15;

/** `rounds` has the contender's samples in each round. */
export function summarizeRounds(scenario: string, contender: Contender, rounds: Sample[][]): Measurement {
  const { name, yardstick, userSolver } = contender;
  const samples = rounds.flat();
  const times = samples.map(({ ms }) => ms);
  const roundsMs = rounds.map((round) => median(round.map(({ ms }) => ms)));
  if (roundsMs.includes(0)) throw new Error(`${name} took no time, so the clock is too coarse to measure it`);
  const { phasesMs, peakMB } = samples[0] as Sample;
  const getPhaseMedian = (phase: string): number => median(samples.map((sample) => sample.phasesMs?.[phase] ?? 0));
  return {
    scenario,
    contender: name,
    medianMs: median(times),
    lowMs: quantile(times, 0.25),
    highMs: quantile(times, 0.75),
    samples: times.length,
    roundsMs,
    ...(phasesMs && { phasesMs: Object.fromEntries(Object.keys(phasesMs).map((key) => [key, getPhaseMedian(key)])) }),
    ...(peakMB && { peakMB: Math.max(...samples.map((sample) => sample.peakMB ?? 0)) }),
    ...(yardstick && { yardstick }),
    ...(userSolver && { userSolver }),
  };
}

export async function runScenarios(
  requested: Scenario[],
  startSampler: StartSampler,
  { quick, rounds }: RunOptions,
  { onProgress, findOverLimit = () => [] }: RunObserver,
): Promise<Measured> {
  const interferenceMonitor = startSampler();
  const log: { scenario: string; samples: Samples; preemptedFraction: number }[] = [];

  async function takeRounds(scenarios: Scenario[], roundCount: number): Promise<void> {
    const totalCount = log.length + roundCount * scenarios.length;
    for (const { name, contenders } of Array.from({ length: roundCount }, () => scenarios).flat()) {
      onProgress(name, log.length, totalCount);
      const samples = await runRound(contenders, startSampler, quick).catch((error: unknown) => {
        throw new Error(`${getErrorMessage(error)} (in "${name}")`);
      });
      const preemptedFraction = await interferenceMonitor.call("measurePreemptedFraction", PROBE_MS);
      log.push({ scenario: name, samples, preemptedFraction });
    }
  }

  function summarizeScenario({ name, contenders }: Scenario): Measurement[] {
    const entries = log.filter(({ scenario }) => scenario === name);
    const isDisturbed = median(entries.map((entry) => entry.preemptedFraction)) > MAX_PREEMPTED_FRACTION;
    return contenders.map((contender) => {
      const samples = entries.map((entry) => entry.samples.get(contender.name)).filter((round) => round !== undefined);
      return { ...summarizeRounds(name, contender, samples), ...(isDisturbed && { disturbed: true }) };
    });
  }

  try {
    const runtime = await interferenceMonitor.call("describeRuntime");
    const scenarios = runtime.fallbackReason ? omitWasm(requested, runtime.fallbackReason) : requested;
    const description = { ...runtime, independentRounds: true };
    const summarize = (): Measured => ({ ...description, measurements: scenarios.flatMap(summarizeScenario) });
    await takeRounds(scenarios, rounds ?? (quick ? 1 : DEFAULT_ROUNDS));
    // The set only shrinks, so equal indices in a scenario's `roundsMs` always come from the same round.
    let selected = rounds || quick ? [] : scenarios;
    for (let count = DEFAULT_ROUNDS; count < MAX_ROUNDS && selected.length > 0; count += DEFAULT_ROUNDS) {
      selected = selectForExtraRounds(selected, await findOverLimit(summarize()));
      await takeRounds(selected, DEFAULT_ROUNDS);
    }
    return summarize();
  } finally {
    await interferenceMonitor.close();
  }
}
