// Times one workload. The runner calls it through a Connection, in a process or worker that lasts for one round.

import { TakeSubstringGame } from "winning-move";
import type { Measured } from "../results/run.js";
import type { WorkloadSpec } from "../scenarios/scenario.js";
import type { Workload } from "../workloads/workload.js";
import { type Clock, measurePreemptedFraction, measureResolution } from "./clock.js";

export type WorkloadFactory = (spec: WorkloadSpec) => Workload | Promise<Workload>;

export interface Durations {
  warmUpMs: number;
  /** About how long one call of `takeSamples` lasts. */
  batchMs: number;
}

/** V8 takes about five calls to reach its best code, however long they are. `setUp` makes one more. */
const MIN_WARM_UP_SAMPLES = 5;
/** The longest warm-up of a slow workload, as a multiple of `warmUpMs`. */
const MAX_WARM_UP_FACTOR = 10;

export class Sampler {
  readonly #createWorkload: WorkloadFactory;
  readonly #clock: Clock;
  #workload!: Workload;
  #callsPerSample = 1;
  #samplesPerBatch = 1;

  constructor(createWorkload: WorkloadFactory, clock: Clock) {
    this.#createWorkload = createWorkload;
    this.#clock = clock;
  }

  describeRuntime(): Pick<Measured, "clock" | "fallbackReason"> {
    return { clock: this.#clock.name, fallbackReason: new TakeSubstringGame().fallbackReason };
  }

  measurePreemptedFraction(durationMs: number): number {
    return measurePreemptedFraction(this.#clock, durationMs);
  }

  /** Builds the inputs, which no timing includes, and runs the workload once unless `isSlow`. */
  async setUp(spec: WorkloadSpec, isSlow = false): Promise<void> {
    this.#workload = await this.#createWorkload(spec);
    if (!isSlow) await this.#workload.run();
  }

  /** Throws if the last output is wrong. Returns its checksum, if it has no reference to be compared with. */
  check(): number | undefined {
    this.#workload.check();
    return this.#workload.getChecksum?.();
  }

  async warmUp({ warmUpMs, batchMs }: Durations): Promise<void> {
    const minSampleMs = Math.max(0.25, 25 * measureResolution(this.#clock));
    let [elapsedMs, sampleCount, fastestMs] = [0, 0, Infinity];
    while (sampleCount === 0 || elapsedMs < warmUpMs * (sampleCount < MIN_WARM_UP_SAMPLES ? MAX_WARM_UP_FACTOR : 1)) {
      const ms = await this.#timeSample();
      [elapsedMs, sampleCount, fastestMs] = [elapsedMs + ms, sampleCount + 1, Math.min(fastestMs, ms)];
      if (ms < minSampleMs) [this.#callsPerSample, sampleCount, fastestMs] = [2 * this.#callsPerSample, 0, Infinity];
    }
    // A fixed duration would take more samples while the machine is fast, and so give those periods more weight.
    this.#samplesPerBatch = Math.ceil(batchMs / fastestMs);
  }

  /** Returns the time of one call, in each sample of a batch. */
  async takeSamples(): Promise<number[]> {
    const times: number[] = [];
    while (times.length < this.#samplesPerBatch) times.push((await this.#timeSample()) / this.#callsPerSample);
    return times;
  }

  async #timeSample(): Promise<number> {
    const [{ run, isAsync }, callCount, start] = [this.#workload, this.#callsPerSample, this.#clock.now()];
    if (isAsync) for (let call = 0; call < callCount; call++) await run();
    else repeatCall(run, callCount);
    return this.#clock.now() - start;
  }
}

function repeatCall(run: () => unknown, callCount: number): void {
  for (let call = 0; call < callCount; call++) run();
}
