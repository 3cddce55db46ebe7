import { describe, expect, test } from "vitest";
import { judgeRun } from "../../bench/report/gate";
import { formatRun } from "../../bench/report/run";
import { listChanges } from "../../bench/results/changes";
import { estimateRatioToFirst } from "../../bench/results/ratios";
import { createWorkingClock } from "../../bench/timing/clock";
import { runScenarios } from "../../bench/timing/runner";
import {
  countOpenSamplers,
  createContender,
  machine,
  measureContenders,
  measureRun,
  startSampler,
} from "./simulated-machine";

describe("a sampler", () => {
  test.each([0.002, 1, 70])("measures a workload of %s ms", async (ms) => {
    const [{ lowMs, medianMs, highMs, samples }] = await measureContenders([createContender("a", "constant", ms)], {
      rounds: 3,
    });
    for (const time of [lowMs, medianMs, highMs]) expect(time / ms).toBeCloseTo(1, 3);
    expect(samples).toBeGreaterThanOrEqual(6);
  });

  test("times a workload that returns a promise until it resolves", async () => {
    const [{ medianMs }] = await measureContenders([createContender("a", "asynchronous", 3)]);
    expect(medianMs).toBeCloseTo(3, 3);
  });

  test.each([
    [[20, 20, 20, 20], 1],
    [[100, 100, 100, 300, 300], 50],
  ])("does not time the first calls, of %j ms", async (times, laterMs) => {
    const [{ highMs }] = await measureContenders([createContender("a", "sequence", times, laterMs)], { rounds: 1 });
    expect(highMs).toBeCloseTo(laterMs, 3);
  });

  test("sizes a sample batch by the fastest call of the warm-up, not by its last", async () => {
    const [{ samples }] = await measureContenders([createContender("a", "sequence", [...Array(139).fill(1), 30], 1)], {
      rounds: 1,
    });
    expect(samples).toBe(40);
  });
});

describe("rounds", () => {
  test("each has new processes, in which the contenders alternate", async () => {
    const yardstick = { ...createContender("b", "constant", 2, "b"), yardstick: true };
    const run = await measureRun([createContender("a", "constant", 1, "a"), yardstick], { rounds: 5 });
    // A round has a set-up, a warm-up in reverse order, and four passes. The log omits repetitions.
    expect(machine.callLog.join("")).toBe(`ab${"ab".repeat(4)}`.repeat(5));
    expect(machine.samplers).toEqual(Array(1 + 5 * 2).fill({ isOpen: false }));
    expect(run.independentRounds).toBe(true);
    expect(run.measurements.map((entry) => entry.yardstick)).toEqual([undefined, true]);
  });

  test("an interval covers the variation between processes", async () => {
    const times = [2, 3, 1, 2, 4, 2];
    const run = await measureRun([
      createContender("a", "constant", 1),
      createContender("b", "perProcess", () => times.shift()),
    ]);
    const { value, low, high } = estimateRatioToFirst(run, run.measurements[1]);
    expect([low, value, high].map((ratio) => Number(ratio.toFixed(2)))).toEqual([1, 2, 4]);
  });

  test("the scenarios alternate, and each starts with only the interference monitor running", async () => {
    const scenarios = ["a", "b"].map((name) => ({ name, contenders: [createContender(name, "constant", 1)] }));
    const progress = [];
    const onProgress = (...args) => progress.push([...args, countOpenSamplers()].join());
    await runScenarios(scenarios, startSampler, { rounds: 2 }, { onProgress });
    expect(progress).toEqual(["a,0,4,1", "b,1,4,1", "a,2,4,1", "b,3,4,1"]);
  });

  test.each([
    [{}, 6],
    [{ quick: true }, 1],
    [{ rounds: 7 }, 7],
  ])("the options %j give %i", async (options, roundCount) => {
    const slow = { ...createContender("b", "constant", 500), isSlow: true };
    const measurements = await measureContenders([createContender("a", "constant", 1), slow], options);
    expect(measurements.map(({ roundsMs }) => roundsMs.length)).toEqual([roundCount, roundCount]);
    expect(measurements[1].samples).toBe(roundCount);
  });

  test("a cold contender gets more samples than a warm one of the same duration", async () => {
    const contenders = [{ name: "a", takeSample: async () => ({ ms: 150 }) }, createContender("b", "constant", 150)];
    expect((await measureContenders(contenders, { rounds: 1 })).map(({ samples }) => samples)).toEqual([3, 1]);
  });

  test("cold samples become quartiles, the median of each phase and the peak memory", async () => {
    const times = [5000, 2000, 4000, 6000, 3000];
    const takeSample = async (ms = times.shift()) => ({ ms, phasesMs: { import: ms / 10 }, peakMB: ms / 5 });
    expect(await measureContenders([{ name: "a", takeSample }], { rounds: 5 })).toEqual([
      {
        scenario: "table to 1,000,000",
        contender: "a",
        lowMs: 3000,
        medianMs: 4000,
        highMs: 5000,
        samples: 5,
        roundsMs: [5000, 2000, 4000, 6000, 3000],
        phasesMs: { import: 400 },
        peakMB: 1200,
      },
    ]);
  });
});

describe("under a gate of 1.3", () => {
  /** WASM takes `times` in its first processes, and `laterMs` in the others. */
  async function gateRun(times, laterMs, options = {}) {
    const createContenders = (getMs) => [
      createContender("WASM", "perProcess", getMs),
      createContender("JS backend", "constant", 4),
      createContender("textbook JS", "constant", 50),
    ];
    const savedRun = await measureRun(createContenders(() => 1));
    const findOverLimit = (measured) =>
      listChanges(savedRun, measured)
        .filter(({ slowdown }) => slowdown.value > 1.3)
        .map(({ current }) => current);
    const remaining = [...times];
    const run = await measureRun(
      createContenders(() => remaining.shift() ?? laterMs),
      options,
      findOverLimit,
    );
    return [judgeRun(savedRun, run, 1.3).outcome, run.measurements.map(({ roundsMs }) => roundsMs.length)];
  }

  test.each([
    ["a contender within the limit gets no more rounds", [2, 2], 1, {}, ["passed", [6, 6, 6]]],
    [
      "more rounds bring the median within the limit after four slow processes",
      [2, 2, 2, 2],
      1,
      {},
      ["passed", [12, 6, 12]],
    ],
    ["a contender that stays slow gets 18 rounds, with its control case", [], 2, {}, ["slower", [18, 6, 18]]],
    ["--rounds fixes the number", [], 2, { rounds: 6 }, ["slower", [6, 6, 6]]],
  ])("%s", async (_, times, laterMs, options, expected) => {
    expect(await gateRun(times, laterMs, options)).toEqual(expected);
  });
});

describe("on a busy machine", () => {
  function measureUnderLoad(loopCount, solverMs = 0.5) {
    machine.busyLoopCount = loopCount;
    return measureRun([createContender("WASM", "constant", solverMs), createContender("textbook JS", "constant", 50)]);
  }
  const getRatio = ({ measurements: [short, long] }) => long.medianMs / short.medianMs;

  test.each([0, 1, 3])("the working clock gives the same times with %i busy loops", async (loopCount) => {
    const run = await measureUnderLoad(loopCount);
    expect(getRatio(run)).toBeCloseTo(100, 1);
    expect(formatRun(run)).toContain("working clock");
    expect(formatRun(run)).not.toContain("disturbed");
  });

  test.each([
    [0, 3],
    [3, 0],
  ])("from %i busy loops to %i, the same code passes the gate and a slower solver fails it", async (before, after) => {
    const savedRun = await measureUnderLoad(before);
    expect(judgeRun(savedRun, await measureUnderLoad(after), 1.3).outcome).toBe("passed");
    expect(judgeRun(savedRun, await measureUnderLoad(after, 1), 1.3).outcome).toBe("slower");
  });

  test("time that a solver spends asleep counts", async () => {
    machine.busyLoopCount = 3;
    const [{ medianMs }] = await measureContenders([createContender("a", "sleeping", 20)]);
    expect(medianMs).toBeCloseTo(20, 2);
  });

  test("a wall clock distorts the ratio, so the run is marked as disturbed, and the gate does not judge it", async () => {
    machine.hasQueueTimes = false;
    const [quiet, busy] = [await measureUnderLoad(0), await measureUnderLoad(1)];
    expect(getRatio(busy)).toBeGreaterThan(180);
    expect(formatRun(quiet)).toContain("wall clock");
    expect(formatRun(quiet)).not.toContain("disturbed");
    expect(formatRun(busy)).toMatch(/Other work disturbed table.*× slower \(disturbed\)/s);
    expect(judgeRun(quiet, await measureUnderLoad(0), 1.3).outcome).toBe("passed");
    for (const runs of [
      [quiet, busy],
      [busy, quiet],
      [busy, await measureUnderLoad(1, 5)],
    ]) {
      expect(judgeRun(...runs, 1.3)).toMatchObject({ outcome: "not judged", text: "" });
    }
  });

  test("the working clock repeats a reading during which the thread was preempted", () => {
    const queueTimes = [0, 8, 8, 8];
    const start = performance.now();
    expect(createWorkingClock(() => queueTimes.shift()).now() - start).toBeCloseTo(-8, 3);
  });
});

test("a time of zero is an error", async () => {
  await expect(measureContenders([{ name: "a", takeSample: async () => ({ ms: 0 }) }])).rejects.toThrow(
    "a took no time",
  );
});

test.each([
  [
    "omits an answer",
    [createContender("a", "incomplete")],
    'a: the answer for position 2 is 7, but it gave none (in "table',
  ],
  ["is slow and wrong", [{ ...createContender("a", "wrongFromCall", 1), isSlow: true }], "but it gave 8"],
  ["is wrong at once", [createContender("a", "wrongFromCall", 1)], "a: the answer for position 2 is 7, but it gave 8"],
  ["is wrong later", [createContender("a", "wrongFromCall", 50)], "a: the answer for position 2 is 7, but it gave 8"],
  [
    "disagrees with another",
    [createContender("a", "withChecksum", 1), createContender("b", "withChecksum", 2)],
    "a and b give different answers",
  ],
])("a contender that %s ends the run, and every process", async (_, contenders, message) => {
  await expect(measureContenders(contenders)).rejects.toThrow(message);
  expect(countOpenSamplers()).toBe(0);
});
