// Positive estimates with approximate 95% confidence intervals.

export interface Estimate {
  value: number;
  low: number;
  high: number;
  /** The value has the same bias in every round, so no interval is valid. */
  isDisturbed?: boolean | undefined;
}

/** The range of six samples contains the true median with probability 97%, and that of five with 94%. */
export const DEFAULT_ROUNDS = 6;
/** The fewest rounds that give an interval. Saved runs may have five. */
export const MIN_ROUNDS = 5;

const Z_SCORE_95 = 1.96;

export function createUnbounded(value: number, isDisturbed?: boolean): Estimate {
  return { value, low: 0, high: Infinity, isDisturbed };
}

/** A saved time may be 0, which makes a ratio 0, infinite or NaN. */
export const isPositive = (value: number): boolean => value > 0 && value < Infinity;

export const isBounded = ({ low, high }: Estimate): boolean => isPositive(low) && isPositive(high);

/** An estimate whose `high / low` exceeds this value is too noisy to report. */
const MAX_INTERVAL_RATIO = 1.5;

export const isTooNoisy = ({ low, high }: Estimate): boolean => !(high / low <= MAX_INTERVAL_RATIO);

/** Distribution-free 95% confidence interval for the median, from order statistics. */
export function estimateMedian(values: number[]): Estimate {
  const count = values.length;
  if (!values.every(isPositive)) return createUnbounded(Number.NaN);
  const sorted = [...values].sort((a, b) => a - b);
  // The geometric mean of the middle pair, so that the median of a / b is the reciprocal of the median of b / a.
  const value = Math.sqrt((sorted[(count - 1) >> 1] as number) * (sorted[count >> 1] as number));
  if (count < MIN_ROUNDS) return createUnbounded(value);
  const trimCount = Math.max(0, Math.floor((count - 1 - Z_SCORE_95 * Math.sqrt(count)) / 2));
  return { value, low: sorted[trimCount] as number, high: sorted[count - 1 - trimCount] as number };
}

/** Adds two independent multiplicative errors in quadrature, on a log scale. */
const combineErrors = (a: number, b: number): number => Math.exp(Math.hypot(Math.log(a), Math.log(b)));

/** `numerator` and `denominator` must be independent measurements. */
export function divideEstimates(numerator: Estimate, denominator: Estimate): Estimate {
  const value = numerator.value / denominator.value;
  if (numerator.isDisturbed || denominator.isDisturbed) return createUnbounded(value, true);
  return {
    value,
    low: value / combineErrors(numerator.value / numerator.low, denominator.high / denominator.value),
    high: value * combineErrors(numerator.high / numerator.value, denominator.value / denominator.low),
  };
}

export const invertEstimate = (estimate: Estimate): Estimate =>
  divideEstimates({ value: 1, low: 1, high: 1 }, estimate);
