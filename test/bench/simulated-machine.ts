// Runs the benchmark's runner and samplers on a clock that the test controls.

import { afterEach, beforeEach } from "vitest";
import { createWorkingClock, WALL_CLOCK } from "../../bench/timing/clock";
import { createConnection, dispatchRequest } from "../../bench/timing/connection";
import { runScenarios } from "../../bench/timing/runner";
import { Sampler } from "../../bench/timing/sampler";
import { createFillWorkload, createOutput, describePosition } from "../../bench/workloads/workload";

// The clock advances only as the workloads say, and by `tickMs` for each reading. On a busy machine, a thread that has run
// for a time slice then waits in the run queue. It starts each request with a new slice, as one that has slept does.
const SLICE_MS = 3;
let [now, queuedMs, sliceUsedMs, tickMs] = [0, 0, 0, 1e-6];

/** Reset before each test, which may then change the first two fields. */
export const machine = {};

function advanceClock(ms) {
  sliceUsedMs += ms;
  const waitMs = Math.floor(sliceUsedMs / SLICE_MS) * SLICE_MS * machine.busyLoopCount;
  sliceUsedMs %= SLICE_MS;
  queuedMs += waitMs;
  now += ms + waitMs;
}

const realNow = performance.now;
beforeEach(() => {
  Object.assign(machine, { busyLoopCount: 0, hasQueueTimes: true, callLog: [], samplers: [] });
  tickMs = 1e-6;
  // A spy would record millions of calls.
  performance.now = () => {
    advanceClock(tickMs);
    return now;
  };
});
afterEach(() => {
  performance.now = realNow;
});

const createUnchecked = (run) => ({ run, check: () => {} });

const FACTORIES = {
  constant: (ms, name) =>
    createUnchecked(() => {
      advanceClock(ms);
      if (name && machine.callLog.at(-1) !== name) machine.callLog.push(name);
    }),
  /** `getMs` is called once for each process. */
  perProcess: (getMs) => FACTORIES.constant(getMs()),
  sleeping: (ms) => createUnchecked(() => (now += ms)),
  sequence: (times, laterMs) => {
    const remaining = [...times];
    return createUnchecked(() => advanceClock(remaining.shift() ?? laterMs));
  },
  asynchronous: (ms) => ({ ...createUnchecked(() => Promise.resolve().then(() => (now += ms))), isAsync: true }),
  wrongFromCall: (firstWrongCall) => {
    const out = createOutput(3);
    let callCount = 0;
    return createFillWorkload(out, [5, 6, 7], describePosition, () => {
      now += 1;
      out.set([5, 6, ++callCount < firstWrongCall ? 7 : 8]);
    });
  },
  incomplete: () => {
    const out = createOutput(3);
    return createFillWorkload(out, [5, 6, 7], describePosition, () => out.set([5, 6]));
  },
  withChecksum: (checksum) => ({ ...createUnchecked(() => (now += 1)), getChecksum: () => checksum }),
};

// The samplers share one simulated clock, so their requests run one at a time.
let lastRequest = Promise.resolve();

export function startSampler() {
  const sampler = new Sampler(
    ({ kind, args }) => FACTORIES[kind](...args),
    machine.hasQueueTimes ? createWorkingClock(() => queuedMs) : WALL_CLOCK,
  );
  const state = { isOpen: true };
  machine.samplers.push(state);
  return createConnection(
    (request) => {
      lastRequest = lastRequest.then(() => {
        [sliceUsedMs, tickMs] = [0, request.method === "measurePreemptedFraction" ? 0.01 : 1e-6];
        return dispatchRequest(sampler, request);
      });
      return lastRequest;
    },
    async () => {
      await lastRequest;
      state.isOpen = false;
    },
  );
}

export const createContender = (name, kind, ...args) => ({ name, workload: { kind, args } });
export const countOpenSamplers = () => machine.samplers.filter(({ isOpen }) => isOpen).length;

export async function measureRun(contenders, options = {}, findOverLimit = undefined) {
  const scenarios = [{ name: "table to 1,000,000", contenders }];
  return {
    runtime: "Node",
    ...(await runScenarios(scenarios, startSampler, options, { onProgress: () => {}, findOverLimit })),
  };
}

export const measureContenders = async (...args) => (await measureRun(...args)).measurements;
