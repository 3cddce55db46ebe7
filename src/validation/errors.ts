/** Formats `value` for a message, so that `"239"`, `239n` and `239` can be told apart. */
function describeValue(value: unknown): string {
  switch (typeof value) {
    case "string":
      return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
    case "bigint":
      return `the bigint ${value}n`;
    case "function":
      return "a function";
    case "object":
      return value === null ? "null" : Object.prototype.toString.call(value);
    default:
      return String(value);
  }
}

/** Returns the message for an argument called `name`, whose `value` is not as `expected`. */
export function formatMismatch(name: string, expected: string, value: unknown): string {
  return `${name} must be ${expected}, but is ${describeValue(value)}`;
}

/** Only a row of a batch may be a bigint, so for any other argument the message shows the conversion. */
export function createNotNumberError(name: string, expected: string, value: unknown): TypeError {
  const hint = typeof value === "bigint" ? `: pass Number(${value}n)` : "";
  return new TypeError(formatMismatch(name, expected, value) + hint);
}

export function isIntegerInRange(value: unknown, min: number, max: number): value is number {
  return typeof value === "number" && value >= min && value <= max && Math.floor(value) === value;
}

/**
 * Returns the error for a `value` that fails `isIntegerInRange`. `maxReason` explains `max`. `cell` is the caller's original
 * value: a bigint may have digits that `value` has lost.
 */
export function createIntegerError(
  name: string,
  value: unknown,
  min: number,
  max: number,
  maxReason = "",
  cell = value,
): Error {
  const expected = `an integer from ${min} to ${max}${maxReason}`;
  return typeof value === "number"
    ? new RangeError(`${name} must be ${expected}, but is ${cell}`)
    : createNotNumberError(name, expected, value);
}

/** A bigint above 2⁵³ is rounded, but stays out of range. Any other `cell` is returned unchanged. */
export function convertBigInt(cell: unknown): unknown {
  return typeof cell === "bigint" ? Number(cell) : cell;
}

/** A `TypeError` or a `RangeError` about one row of a batch, or one board of a sum. */
export interface IndexedError extends Error {
  /** The index of that row or board, counted from 0. */
  index: number;
}

export function attachIndex(index: number, error: Error): IndexedError {
  return Object.assign(error, { index });
}

/** Returns the error for a cell, such as a decimal or a string, which shows that its entire column has the wrong type. */
export function createColumnTypeError(row: number, problem: string): Error {
  return attachIndex(row, new TypeError(`${problem}: pass one column, and cast the column to integers`));
}

export function getErrorMessage(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}
