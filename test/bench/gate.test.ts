// The verdicts of --compare and --max-slowdown.

import { describe, expect, test } from "vitest";
import { formatComparison } from "../../bench/report/compare";
import { judgeRun } from "../../bench/report/gate";
import { findReplacementBlocker } from "../../bench/results/changes";
import { createRun, readRecordedRun, scaleTimes } from "./runs";

function getVerdict(savedRun, newRun, limit = 1.3) {
  const { outcome, blockingReasons, text } = judgeRun(savedRun, newRun, limit);
  return { passes: outcome === "passed", text: [text, ...blockingReasons].join("\n") };
}
const scaleOnly = (name, factor) => (contender) => (contender === name ? factor : 1);

const removeUserSolvers = (run) => ({ ...run, measurements: run.measurements.filter(({ userSolver }) => !userSolver) });

const SAME_CODE = ["quiet", "quiet-again", "busy"];
const PAIRS = SAME_CODE.flatMap((savedRun) =>
  SAME_CODE.filter((newRun) => newRun !== savedRun).map((newRun) => [savedRun, newRun]),
);

describe.each(PAIRS)("from %s to %s", (savedName, newName) => {
  const [savedRun, newRun] = [readRecordedRun(savedName), readRecordedRun(newName)];

  test("the same code passes, with no change listed", () => {
    expect(getVerdict(savedRun, newRun).passes).toBe(true);
    expect(formatComparison(savedRun, newRun)).toMatch(/^0 of 8 shared/);
  });

  test("a machine that is slower by a varying factor passes", () => {
    const unevenly = scaleTimes(newRun, (_, round) => 2 + (round % 4));
    expect(getVerdict(savedRun, unevenly)).toEqual(getVerdict(savedRun, newRun));
  });

  test("WASM at half its speed fails, though the machine is three times as fast", () => {
    const halved = scaleTimes(scaleTimes(newRun, scaleOnly("WASM", 2)), () => 1 / 3);
    const { passes, text } = getVerdict(savedRun, halved);
    expect(passes).toBe(false);
    expect(text).toMatch(/^FAILED.*\n- table to 1,000,000: WASM, [12]\.\d+× slower \(.*\)$/m);
    expect(getVerdict(savedRun, halved, 3).passes).toBe(true);
  });
});

test.each(SAME_CODE)("a solver that does its work twice fails against %s", (name) => {
  const [savedRun, newRun] = [readRecordedRun(name), readRecordedRun("half-speed")];
  expect(getVerdict(savedRun, newRun)).toEqual({ passes: false, text: expect.stringContaining("mine.mjs") });
  expect(formatComparison(savedRun, newRun)).toMatch(/^1 of 8 .*mine\.mjs .*× slower/s);
  expect(getVerdict(newRun, savedRun).passes).toBe(true);
  expect(formatComparison(newRun, savedRun)).toMatch(/^1 of 8 .*mine\.mjs .*× faster/s);
});

describe("a noisy contender", () => {
  const createRunWith = (WASM, mine = 2) => createRun({ WASM, mine, "textbook JS": 60 });
  const [savedRun, scattered] = [createRunWith(1), [1, 9, 3, 7, 1, 8, 3, 1, 6]];

  test("whose median is above the limit cannot be judged, and is named once", () => {
    const verdict = judgeRun(savedRun, createRunWith(scattered), 2.5);
    expect(verdict).toEqual({
      outcome: "not judged",
      text: "",
      blockingReasons: [expect.stringMatching(/WASM.*more rounds/)],
    });
    expect(formatComparison(savedRun, createRunWith(scattered), 2.5)).not.toContain("WASM");
    expect(formatComparison(savedRun, createRunWith(scattered))).toMatch(/^0 of 3 .*hide a change.*WASM/s);
  });

  test("whose median is within the limit passes, and is named once", () => {
    expect(getVerdict(savedRun, createRunWith(scattered), 4)).toEqual({
      passes: true,
      text: expect.not.stringContaining("WASM"),
    });
    expect(formatComparison(savedRun, createRunWith(scattered), 4)).toMatch(/hide a change.*WASM/s);
  });

  test("that is surely slower is shown with digits that say so", () => {
    const { text } = judgeRun(savedRun, createRunWith([1.7, 4.5, 3, 1.7, 4.5, 2, 3, 4, 2]), 1.5);
    expect(text).toMatch(/surely more than 1\.5×.*\(1\.[67] to 4\.\d, noisy\)/s);
  });

  test("does not hide one that is surely slower", () => {
    expect(judgeRun(savedRun, createRunWith(scattered, 20), 2.5).outcome).toBe("slower");
  });

  test("is marked, even where it has changed beyond the noise", () => {
    expect(formatComparison(savedRun, createRunWith([3, 9, 3, 7, 4, 8, 3, 4, 6]))).toMatch(
      /\| WASM .*slower \(.*, noisy\)/,
    );
  });
});

describe("runs can replace saved ones", () => {
  const run = createRun({ WASM: 1, "textbook JS": 60 });
  const more = { ...run, measurements: [...run.measurements, ...createRun({ WASM: 1 }, "more").measurements] };
  const createRunWithRounds = (count) => createRun({ WASM: Array(count).fill(1), "textbook JS": 60 });

  test("if they have every saved measurement, and enough rounds for a gate", () => {
    expect(findReplacementBlocker([run], [more])).toBeUndefined();
    expect(findReplacementBlocker([run], [createRunWithRounds(5)])).toBeUndefined();
    expect(getVerdict(run, more).text).toMatch(/not judged:\n- more/);
  });

  test.each([
    ["a missing scenario", more, run, 'lacks "more: WASM"'],
    ["a missing contender", run, createRun({ WASM: 1 }), "textbook JS"],
    ["a quick run", run, { ...run, quick: true }, "quick"],
    [
      "a disturbed run",
      run,
      { ...run, measurements: run.measurements.map((entry) => ({ ...entry, disturbed: true })) },
      "disturbed",
    ],
    ["four rounds", run, createRunWithRounds(4), "too few rounds"],
    ["another runtime", { ...run, runtime: "Firefox 153" }, run, "no new run in Firefox"],
  ])("but not with %s", (_, savedRun, newRun, reason) => {
    expect(findReplacementBlocker([savedRun], [newRun])).toContain(reason);
  });
});

describe("a run that cannot be judged does not pass", () => {
  const full = createRun({ WASM: 1, mine: 2, "textbook JS": 60 });
  const createRunWithRounds = (count) => createRun({ WASM: Array(count).fill(1), mine: 2, "textbook JS": 60 });

  test.each([
    ["a renamed contender", full, createRun({ WASM: 1, ours: 2, "textbook JS": 60 }), /: mine is in the saved run/],
    ["a fallback", full, { ...full, fallbackReason: "no SIMD" }, /WASM does not run: no SIMD/],
    ["too few saved rounds", createRunWithRounds(4), full, /: WASM has too few rounds/],
    ["too few new rounds", full, createRunWithRounds(1), /: WASM has too few rounds/],
    [
      "a saved time of 0",
      { ...full, measurements: full.measurements.map((entry) => ({ ...entry, roundsMs: Array(9).fill(0) })) },
      full,
      /time of 0/,
    ],
    ["no shared scenario", full, createRun({ WASM: 1 }, "another scenario"), /nothing to judge/],
  ])("%s", (_, savedRun, newRun, cause) => {
    expect(getVerdict(savedRun, newRun)).toEqual({ passes: false, text: expect.stringMatching(cause) });
    expect(getVerdict(savedRun, newRun).text).not.toContain("Passed");
  });

  test("but five saved rounds are judged", () => {
    expect(getVerdict(createRunWithRounds(5), full).passes).toBe(true);
    expect(getVerdict(createRunWithRounds(5), scaleTimes(full, scaleOnly("WASM", 2))).text).toMatch(/^FAILED/);
  });
});

test.each(["first-release", "second-release"])("a file of the %s, which has no rounds, can gate", (name) => {
  const [savedRun, newRun] = [readRecordedRun(name), removeUserSolvers(readRecordedRun("quiet"))];
  expect(getVerdict(savedRun, newRun).passes).toBe(true);
  expect(getVerdict(savedRun, scaleTimes(newRun, scaleOnly("WASM", 8))).passes).toBe(false);
  expect(formatComparison(savedRun, readRecordedRun("quiet"))).toMatch(/Not in the saved run.*\n- .*mine\.mjs/);
});

test("a user solver that the saved run lacks cannot be judged, whether or not the two share its scenario", () => {
  const run = readRecordedRun("quiet");
  const otherScenario = createRun({ WASM: 1, "bare loop": 1 }, "count batch of 1,000,000");
  const both = { ...run, measurements: [...run.measurements, ...otherScenario.measurements] };
  for (const savedRun of [removeUserSolvers(run), otherScenario]) {
    expect(judgeRun(savedRun, both, 1.3)).toMatchObject({
      outcome: "not judged",
      blockingReasons: [expect.stringContaining("mine.mjs is not in the saved run")],
    });
  }
});

test("against a saved run whose rounds shared a process, the report advises saving a new one", () => {
  const run = readRecordedRun("quiet");
  expect(formatComparison(run, run)).toContain("Save a new one");
  expect(formatComparison({ ...run, independentRounds: true }, run)).not.toContain("Save a new one");
});

test("a user solver whose name contains WASM does not make a fallback block the gate", () => {
  const run = { ...createRun({ "WASM.mjs": 1, "JS backend": 4, "textbook JS": 60 }), fallbackReason: "no SIMD" };
  run.measurements[0].userSolver = true;
  expect(judgeRun(run, run, 1.3).outcome).toBe("passed");
});

test("against a quick saved run, the report advises saving a new one", () => {
  const run = createRun({ WASM: 1, "textbook JS": 60 });
  expect(formatComparison({ ...run, quick: true }, run)).toMatch(/is a quick run.*Save a new one/);
  expect(formatComparison(run, run)).not.toContain("quick");
});

test("with no control case, only a slowdown beyond any drift is certain", () => {
  const outcomes = [1.2, 2, 4].map((WASM) => judgeRun(createRun({ WASM: 1 }), createRun({ WASM }), 1.3).outcome);
  expect(outcomes).toEqual(["passed", "not judged", "slower"]);
});

test("a control case never fails the gate", () => {
  const savedRun = readRecordedRun("quiet");
  expect(getVerdict(savedRun, scaleTimes(savedRun, scaleOnly("string-slicing JS", 4))).passes).toBe(true);
});

test("--compare says so if nothing can be compared", () => {
  expect(formatComparison(createRun({ WASM: 1 }), createRun({ WASM: 1 }, "another scenario"))).toMatch(
    /^Nothing can be compared.*not compared:\n- table to 1,000,000$/s,
  );
});
