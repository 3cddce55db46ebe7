import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatEstimate } from "../../bench/report/format";
import { divideEstimates, estimateMedian } from "../../bench/results/estimate";
import { estimateTimeRatio } from "../../bench/results/ratios";
import { createRun } from "./runs";

const listIntegersUpTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** The probability of fewer than `successCount` successes in `trialCount` fair trials. */
function computeBinomialTail(successCount, trialCount) {
  let [probability, total] = [2 ** -trialCount, 0];
  for (let count = 0; count < successCount; count++) {
    total += probability;
    probability *= (trialCount - count) / (count + 1);
  }
  return total;
}

test.each([5, 6, 9, 17, 40, 200])(
  "the interval of %i values contains the true median with a probability of about 95%",
  (count) => {
    const { value, low, high } = estimateMedian(listIntegersUpTo(count).reverse());
    expect(value).toBeCloseTo((count + 1) / 2, 0);
    expect(high).toBe(count + 1 - low);
    const coverage = 1 - 2 * computeBinomialTail(low, count);
    expect(coverage).toBeGreaterThan(0.93);
    expect(coverage).toBeLessThan(0.995);
  },
);

test("the median of reciprocals is the reciprocal of the median", () => {
  expect(estimateMedian([1, 2, 8, 16]).value).toBe(4);
  expect(estimateMedian([1, 1 / 2, 1 / 8, 1 / 16]).value).toBe(1 / 4);
});

test("four values give no interval", () => {
  expect(estimateMedian([3, 3, 3, 3])).toEqual({ value: 3, low: 0, high: Infinity });
});

test("a quotient is less certain than either operand", () => {
  const { value, low, high } = divideEstimates({ value: 8, low: 4, high: 16 }, { value: 2, low: 1, high: 4 });
  expect(value).toBe(4);
  expect(high / value).toBeCloseTo(2 ** Math.SQRT2);
  expect(value / low).toBeCloseTo(2 ** Math.SQRT2);
});

test("a ratio is taken round by round, so a drift that affects both cancels", () => {
  const drift = [1, 3, 2, 8, 1, 5, 4];
  const run = createRun({ a: drift, b: drift.map((ms) => ms * 4) });
  expect(formatEstimate(estimateTimeRatio(run, run.measurements[1], run.measurements[0]))).toBe("4.00× (4.00 to 4.00)");
});

test.each([
  [163.4, 147.2, 181.3, "160× (140 to 190)"],
  // As 130 to 210 it would look noisy, which it is not.
  [163.4, 137.2, 201.3, "163× (137 to 202)"],
  [121.4, 118.2, 125.1, "121× (118 to 126)"],
  [1.234, 1.1, 1.42, "1.2× (1.1 to 1.5)"],
  [0.0987, 0.091, 0.104, "0.099× (0.091 to 0.104)"],
  [1412, 1100.5, 1870, "1,400× (1,100 to 1,900, noisy)"],
  [9.96, 9.7, 10.3, "10.0× (9.7 to 10.3)"],
  [3, 0.52, 90, "3× (0.5 to 90, noisy)"],
  [163.4, 0, Infinity, "160× (too few rounds)"],
])("%s, from %s to %s, is shown as %s", (value, low, high, text) => {
  expect(formatEstimate({ value, low, high })).toBe(text);
});

test("an interval has digits enough to agree with its verdict", async () => {
  expect(formatEstimate({ value: 2.6, low: 1.62, high: 4.9 }, "×", [1.5])).toBe("2.6× (1.6 to 4.9, noisy)");
  const figure = fc.integer({ min: 500, max: 9000 }).map((thousandths) => thousandths / 1000);
  await fc.assert(
    fc.property(fc.tuple(figure, figure, figure), figure, (figures, limit) => {
      const [low, value, high] = figures.sort((a, b) => a - b);
      const shown = formatEstimate({ value, low, high }, "×", [limit]).match(/[\d.]+/g);
      expect(shown.map((text) => Number(text) > limit)).toEqual([value, low, high].map((figure) => figure > limit));
    }),
    { numRuns: 2000 },
  );
});

test("rounding never narrows an interval", async () => {
  const figure = fc.double({ min: 1e-3, max: 1e5, noNaN: true });
  await fc.assert(
    fc.property(fc.tuple(figure, figure, figure), (figures) => {
      const [low, value, high] = figures.sort((a, b) => a - b);
      const text = formatEstimate({ value, low, high }).replaceAll(",", "");
      const [, shownLow, shownHigh] = text.match(/[\d.]+/g).map(Number);
      expect(shownLow).toBeLessThanOrEqual(low * (1 + 1e-9));
      expect(shownHigh).toBeGreaterThanOrEqual(high * (1 - 1e-9));
    }),
  );
});
