import { generatePositions } from "./inputs.js";
import { computeReferenceTable } from "./reference.js";
import { createFillWorkload, createOutput, describePosition, type Workload } from "./workload.js";

/** A converter for each array type that a batch accepts. Position 0 represents a missing value. */
export const ARRAY_CONVERTERS = {
  Int32Array: (positions: Int32Array) => positions,
  Uint32Array: (positions: Int32Array) => new Uint32Array(positions),
  Float64Array: (positions: Int32Array) => new Float64Array(positions).map((n) => n || Number.NaN),
  BigInt64Array: (positions: Int32Array) => BigInt64Array.from(positions, BigInt),
  "plain array": (positions: Int32Array) => Array.from(positions, (n) => n || null),
  "spread array": (positions: Int32Array) => [...positions],
  "array of bigint": (positions: Int32Array) => Array.from(positions, (n) => (n ? BigInt(n) : null)),
};

export type ArrayType = keyof typeof ARRAY_CONVERTERS;

export const INVALID_ANSWER = -9;

/** Each multiple of `missingEvery` is replaced by 0, and its expected answer is INVALID_ANSWER. */
export function generatePositionsAndAnswers(
  rowCount: number,
  missingEvery = Infinity,
  table = computeReferenceTable(),
): [Int32Array, Int32Array] {
  const positions = generatePositions(rowCount).map((n) => (n % missingEvery === 0 ? 0 : n));
  return [positions, positions.map((n) => (n ? (table[n] as number) : INVALID_ANSWER))];
}

/** A workload on random positions. `createLoop` returns the function to time. */
export function createPositionWorkload(
  rowCount: number,
  createLoop: (positions: Int32Array, out: Int32Array, expected: Int32Array) => () => unknown,
  table?: Int32Array,
  missingEvery?: number,
): Workload {
  const [positions, expected] = generatePositionsAndAnswers(rowCount, missingEvery, table);
  const out = createOutput(rowCount);
  const run = createLoop(positions, out, expected);
  return createFillWorkload(out, expected, (row) => describePosition(positions[row]), run);
}
