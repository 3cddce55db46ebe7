import { MAX_LIMIT, TABLE_LIMIT } from "../../assembly/constants.js";
import { createIntegerError, formatMismatch, isIntegerInRange } from "../validation/errors.js";

/** The maximum length of the array that `winningMoveRange` returns: 400 MB. */
export const MAX_RANGE_LENGTH = 100_000_000;

export function describeLimit(limit: number): string {
  return limit < MAX_LIMIT ? ` (the limit option raises this as far as ${MAX_LIMIT})` : " (the highest limit)";
}

/** Creates the error for argument `name`, whose value `n` is not an integer from 1 to `limit`. */
export function createPositionError(name: string, n: unknown, limit: number, cell = n): Error {
  return createIntegerError(name, n, 1, limit, typeof n === "number" && n > limit ? describeLimit(limit) : "", cell);
}

export function checkPosition(name: string, n: unknown, limit: number): void {
  if (!isIntegerInRange(n, 1, limit)) throw createPositionError(name, n, limit);
}

/** Like `createPositionError`, for the methods that accept positions only up to TABLE_LIMIT. */
export function createTableLimitError(name: string, n: unknown, limit = TABLE_LIMIT, cell = n): Error {
  const hint = " (Grundy values, sums and strongest play stop there, whatever the limit)";
  return createIntegerError(name, n, 1, limit, typeof n === "number" && n > limit ? hint : "", cell);
}

/**
 * Throws a RangeError unless `n <= limit`. Above `limit`, a kernel would overwrite the results that all instances
 * share.
 */
export function checkSolveLimit(n: number, limit: number): void {
  if (!(n <= limit)) throw new RangeError(formatMismatch("The position to solve", `at most ${limit}`, n));
}
