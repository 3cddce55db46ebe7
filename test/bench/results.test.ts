import { describe, expect, test } from "vitest";
import { renderChart } from "../../bench/clone/chart";
import { formatComparison } from "../../bench/report/compare";
import { formatRun } from "../../bench/report/run";
import { formatTargets } from "../../bench/report/targets";
import { parseResults, serializeResults } from "../../bench/results/json";
import manifest from "../../package.json";
import { createRun, readRecordedRun } from "./runs";

const base = createRun({ WASM: 0.5, "JS backend": 4, "tuned textbook JS": 40, "textbook JS": 60 });

describe("saved results", () => {
  test("they read back as they were written, with the package's version", () => {
    expect(JSON.parse(serializeResults([base])).version).toBe(1);
    expect(parseResults(serializeResults([base]))).toMatchObject({
      packageVersion: manifest.version,
      runs: [base],
    });
  });

  test.each([
    ["first-release", 5],
    ["second-release", 7],
  ])("a file of the %s is reported, drawn and compared", (name, count) => {
    const run = readRecordedRun(name);
    expect(formatRun(run)).toMatch(/\| textbook JS .* \d+× slower \(\d+ to \d+/);
    expect(renderChart(run)).toContain("WASM: ");
    expect(formatComparison(run, run)).toContain(`0 of ${count} shared`);
  });

  const serializeWith = (keys) => serializeResults([{ ...base, measurements: [{ ...base.measurements[0], ...keys }] }]);

  test.each([
    ["a later version", '{"version":2}', "version must be 1, as --json writes it, but is 2"],
    ["null", "null", "version must be"],
    [
      "a measurement with no time",
      serializeWith({ medianMs: undefined }),
      "runs[0].measurements[0].medianMs must be a non-negative number, but is undefined",
    ],
    [
      "a round whose time is a string",
      serializeWith({ roundsMs: [1, "2"] }),
      'roundsMs.1 must be a non-negative number, but is "2"',
    ],
  ])("%s is rejected", (_, text, cause) => {
    expect(() => parseResults(text)).toThrow(cause);
  });
});

describe("the report", () => {
  test("each step of its speedup breakdown names what changed", () => {
    const times = { WASM: 0.5, "JS backend": 2, "ramp-skip WASM": 5, "ramp-skip JS": 10, "tuned textbook WASM": 32 };
    const [, , table] = formatRun(createRun({ ...times, "tuned textbook JS": 40 })).split("\n\n");
    expect(table.split("\n").slice(2)).toEqual(
      [
        /^\| tuned textbook JS +\| ▏ /,
        /^\| tuned textbook WASM .* language: 1\.2\d*× faster \(.*\) than tuned textbook JS/,
        /^\| ramp-skip JS .* algorithm: [34]\.\d+× faster \(.*\) than tuned textbook JS/,
        /^\| ramp-skip WASM .* language: [12]\.\d+× faster \(.*\) than ramp-skip JS/,
        /^\| JS backend +\| █{7} .* algorithm: [45]\.\d+× faster \(.*\) than ramp-skip JS/,
        /^\| WASM +\| █{30} .* 80(\.0)?× .* SIMD: [34]\.\d+× faster \(.*\) than JS backend/,
      ].map((row) => expect.stringMatching(row)),
    );
  });

  test("its gains lead with WASM against the JS backend", () => {
    expect(formatRun(base)).toMatch(/is warm:\n- WASM is [78][.\d]*× faster \(.*\) than JS backend/);
  });

  test("it opens with how a user's solver compares", () => {
    const [, opening] = formatRun(readRecordedRun("quiet")).split("\n\n");
    expect(opening).toMatch(/^Your solver:\n- table to 1,000,000: mine\.mjs takes .* slower \(.*\) than WASM\./);
    expect(formatRun(base)).not.toContain("Your solver");
  });

  test("a noisy step of the speedup breakdown is marked", () => {
    const run = createRun({ "tuned textbook WASM": [8, 20, 19, 8, 21, 20, 9, 20, 20], "tuned textbook JS": 40 });
    expect(formatRun(run)).toMatch(/language: 2[.\d]*× faster \(.*, noisy\) than/);
  });

  test("a step whose interval contains 1 is about as fast", () => {
    const run = createRun({ "tuned textbook WASM": [36, 36, 37, 36, 44, 36], "tuned textbook JS": 40 });
    expect(formatRun(run)).toMatch(/about 1× +\| language: about as fast as tuned textbook JS/);
  });

  test("it says why WASM does not run", () => {
    expect(formatRun({ ...createRun({ "JS backend": 4 }), fallbackReason: "no SIMD" })).toContain(
      "WASM does not run here: no SIMD",
    );
  });

  test.each(["quiet", "first-release"])("a time of 0 anywhere in %s opens, and is never NaN", (name) => {
    const run = readRecordedRun(name);
    for (const entry of run.measurements) {
      const zero = { ...entry, medianMs: 0, lowMs: 0, highMs: 0, roundsMs: entry.roundsMs?.map(() => 0) };
      const [zeroRun] = parseResults(
        serializeResults([{ ...run, measurements: run.measurements.map((other) => (other === entry ? zero : other)) }]),
      ).runs;
      const text = [
        formatRun(zeroRun),
        formatTargets(zeroRun),
        formatComparison(run, zeroRun),
        formatComparison(zeroRun, run),
        renderChart(zeroRun),
      ].join();
      expect(text).toContain("a time is 0");
      expect(text).not.toMatch(/NaN|∞|Infinity/);
    }
  });

  test("every ratio has an interval", () => {
    const ratios = formatRun(readRecordedRun("quiet")).match(/[\d.,]+×( slower| faster)?.{0,2}/g);
    expect(ratios.length).toBeGreaterThan(10);
    expect(ratios.filter((ratio) => !ratio.endsWith(" ("))).toEqual(["1×  "]);
  });

  test("it says where WASM loses", () => {
    expect(formatRun(base)).not.toContain("loses");
    expect(formatRun(createRun({ WASM: 8, "JS backend": 4 }))).toMatch(
      /Where WASM loses:\n.*WASM is 2\.0+× slower \(.*\) than JS backend\.\n/,
    );
    const first = createRun({ WASM: 12, "JS backend": 30, "ramp-skip JS": 8 }, "first table");
    first.measurements[0].phasesMs = { import: 5, compile: 2, answer: 5 };
    expect(formatRun(first)).toMatch(
      /loses:\n- first table: WASM is .* slower .* than ramp-skip JS\. Its phases: import 5\.00 ms, compile 2\.00 ms/,
    );
  });

  test("it lists a disturbed loss", () => {
    const busy = createRun({ WASM: 8, "JS backend": 4 });
    busy.measurements[0].disturbed = true;
    expect(formatRun(busy)).toMatch(/loses:\n.*WASM is 2\.0× slower \(disturbed\)/);
  });

  test.each([
    ["whose interval contains 1", [9, 12, 12, 12, 12, 12]],
    ["that rounds to 1.0", [10.2, 10.2, 10.2, 10.3, 10.3, 10.3]],
  ])("a ratio %s is about as fast, in the summary and the table", (_, roundsMs) => {
    const text = formatRun(createRun({ WASM: roundsMs, "JS backend": [10, 10, 10, 10, 10, 10] }));
    expect(text).toContain("WASM is about as fast as JS backend.");
    expect(text).toMatch(/\| JS backend .*\| about as fast \([\d.]+ to [\d.]+\)/);
    expect(text).not.toMatch(/loses|× faster|× slower/);
  });

  test("a comparison says if the clocks differ", () => {
    expect(formatComparison(base, { ...base, clock: "wall" })).not.toContain("clocks");
    expect(formatComparison(base, { ...base, clock: "working" })).toContain("different clocks");
  });

  test("it has one line for all that is too noisy, but none for what is timed once", () => {
    expect(formatRun(base)).not.toContain("noisy");
    const scattered = [2, 9, 3, 8, 2, 7, 4, 2, 6];
    const noisy = formatRun(createRun({ WASM: 1, a: scattered, b: scattered, c: 2 }, "reach"));
    expect(noisy).toMatch(/\n2 of 3 ratios are marked "noisy".*\n\n\| Scenario/);
    expect(noisy).toMatch(/\| a .* 4× slower \(\d to \d, noisy\)/);
    expect(formatRun(createRun({ WASM: [1], mine: [2] }))).toMatch(/2\.0× slower \(too few rounds\) \| +\|$/);
  });

  test("a yardstick is shown as one, and still pairs with the unmarked one of an older file", () => {
    const unmarked = createRun({ WASM: 420, "textbook JS": 60 }, "reach 10,000,000,000");
    const [wasm, fill] = unmarked.measurements;
    const marked = { ...unmarked, measurements: [wasm, { ...fill, yardstick: true }] };
    expect(formatRun(marked)).toMatch(/yardstick: one textbook fill to 1,000,000 .* 7\.0+× faster/);
    expect(formatComparison(unmarked, marked)).toContain("0 of 2 shared");
  });
});

test("the chart is an SVG with the speedup breakdown", () => {
  expect(renderChart(base)).toMatch(/^<svg.*tuned textbook JS: .* 1×.*WASM: 500 µs, 80× .*; SIMD: .*<\/svg>/s);
});
