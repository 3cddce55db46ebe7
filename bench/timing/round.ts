// One round of a scenario. Each warm contender gets a new process or worker, because an engine compiles the same code
// differently in each, and by what it has run before. That is the largest source of noise, so a round must not share it.

import { sum } from "simple-statistics";
import { getErrorMessage } from "../../src/validation/errors.js";
import type { Sample } from "../results/run.js";
import type { Contender, WorkloadSpec } from "../scenarios/scenario.js";
import type { Connection } from "./connection.js";
import type { Sampler } from "./sampler.js";

/** Starts a Sampler in a new process or worker. */
export type StartSampler = () => Connection<Sampler>;
export type Samples = Map<Contender["name"], Sample[]>;

/** The contenders alternate this many times, so that a change in the machine's speed affects them all. */
const FULL = { passCount: 4, batchMs: 10, warmUpMs: 150 };
const QUICK = { passCount: 1, batchMs: 5, warmUpMs: 10 };
/** A contender whose samples have taken this long skips the remaining passes. Each cold sample is noisier, so it gets more. */
const MAX_SAMPLING_MS = { warm: 100, cold: 400 };

/** A cold contender has no sampler: it starts a process for each sample, and checks its own output. */
type RunningCase = Contender & { sampler: Connection<Sampler> | undefined; samples: Sample[] };

/** Runs `step` on the case, and adds the contender's name to any error. */
async function runStep<Result>(entry: RunningCase, step: (entry: RunningCase) => Result): Promise<Awaited<Result>> {
  try {
    return await step(entry);
  } catch (error) {
    throw new Error(`${entry.name}: ${getErrorMessage(error)}`);
  }
}

async function checkOutputs(cases: RunningCase[]): Promise<void> {
  const checksums = await Promise.all(cases.map((entry) => runStep(entry, ({ sampler }) => sampler?.call("check"))));
  if (new Set(checksums.filter((checksum) => checksum !== undefined)).size <= 1) return;
  const names = cases.filter((_, index) => checksums[index] !== undefined).map(({ name }) => name);
  throw new Error(`${names.join(" and ")} give different answers`);
}

const setUpCase = ({ sampler, workload, isSlow }: RunningCase): Promise<void> | undefined =>
  sampler?.call("setUp", workload as WorkloadSpec, isSlow);

async function addSamples({ sampler, takeSample, samples }: RunningCase): Promise<void> {
  if (sum(samples.map(({ ms }) => ms)) > MAX_SAMPLING_MS[sampler ? "warm" : "cold"]) return;
  if (sampler) samples.push(...(await sampler.call("takeSamples")).map((ms) => ({ ms })));
  if (takeSample) samples.push(await takeSample());
}

/** Returns the samples of each of `contenders`. Every process that it starts has ended by then, even if it throws. */
export async function runRound(contenders: Contender[], start: StartSampler, isQuick: boolean): Promise<Samples> {
  const { passCount, ...durations } = isQuick ? QUICK : FULL;
  const cases = contenders.map((entry) => ({ ...entry, sampler: entry.takeSample ? undefined : start(), samples: [] }));
  try {
    await Promise.all(cases.map((entry) => runStep(entry, setUpCase)));
    const warmCases = cases.filter(({ sampler, isSlow }) => sampler && !isSlow);
    await checkOutputs(warmCases);
    // Two at a time: with more, a wall clock would end each warm-up after too few calls. The slowest are listed last.
    const queue = warmCases.reverse().values();
    const warmUpQueued = async (): Promise<void> => {
      for (const entry of queue) await runStep(entry, ({ sampler }) => sampler?.call("warmUp", durations));
    };
    await Promise.all([warmUpQueued(), warmUpQueued()]);
    for (let pass = 0; pass < passCount; pass++) for (const entry of cases) await runStep(entry, addSamples);
    // Optimised code and filled caches can be wrong where the first call was not.
    await checkOutputs(cases);
    return new Map(cases.map(({ name, samples }) => [name, samples]));
  } finally {
    await Promise.all(cases.map(({ sampler }) => sampler?.close()));
  }
}
