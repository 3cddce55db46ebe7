// The JS implementation of assembly/count/. A chunk whose values all fit 32 bits takes the int32 path, which reads only
// the low word of an INT64 row. `validateChunk` converts any other chunk for the float64 path.

import { CHUNK_ROWS, FLOAT64, INT32, INT64, MAX_ADD, MAX_GOAL } from "../../assembly/constants.js";
import { Chunk } from "../batch/chunk.js";
import { NO_ROWS } from "../batch/operation.js";
import type { CountKernel } from "./kernel.js";
import { computeRemainder, computeTurnsLeft, replaceZero } from "./query.js";

/** The goal is the largest int32, so that a row with a null goal stays valid for any `next`. */
const PLACEHOLDERS = [1, 2 ** 31 - 1, 1];

/** The loops close over their buffers, so that the engine compiles the addresses and lengths in as constants. */
export function createJsKernel(): CountKernel {
  const chunks = [new Chunk(), new Chunk(), new Chunk()] as const;
  // V8 would not treat destructured variables as constants.
  const addWords = chunks[0].ints;
  const goalWords = chunks[1].ints;
  const nextWords = chunks[2].ints;
  const addFloats = chunks[0].floats;
  const goalFloats = chunks[1].floats;
  const nextFloats = chunks[2].floats;
  const answerBuffer = new ArrayBuffer(CHUNK_ROWS * 8);
  const moveAnswers = new Int32Array(answerBuffer);
  const turnAnswers = new Float64Array(answerBuffer);

  const hasFloat64 = (): boolean => chunks.some(({ elementType }) => elementType === FLOAT64);

  /** Returns the number of words in a row of `column`. Adding it to an index takes a third less time than multiplying. */
  const getStride = (column: 0 | 1 | 2): number => (chunks[column].elementType === INT64 ? 2 : 1);

  const convertToFloat64 = (): void => {
    for (const chunk of chunks) chunk.convertToFloat64();
  };

  const areHighWordsZero = (rowCount: number): boolean => {
    const [addMask, goalMask, nextMask] = [1 - getStride(0), 1 - getStride(1), 1 - getStride(2)];
    if ((addMask | goalMask | nextMask) === 0) return true;
    let highWords = 0;
    for (let index = 1; index < rowCount * 2; index += 2) {
      highWords |= (addWords[index] as number) & addMask;
      highWords |= (goalWords[index] as number) & goalMask;
      highWords |= (nextWords[index] as number) & nextMask;
    }
    return highWords === 0;
  };

  /** Returns the first row from `start` on that is invalid when read as int32, or `rowCount` if there is none. */
  const findInvalidInt32Row = (start: number, rowCount: number): number => {
    const addStride = getStride(0);
    const goalStride = getStride(1);
    const nextStride = getStride(2);
    let row = start;
    for (
      let addIndex = row * addStride, goalIndex = row * goalStride, nextIndex = row * nextStride;
      row < rowCount;
      row++
    ) {
      const maxAdd = addWords[addIndex] as number;
      const goal = goalWords[goalIndex] as number;
      const next = nextWords[nextIndex] as number;
      // Each range check is a sign bit, so one branch tests them all.
      if ((maxAdd | (maxAdd - 1) | goal | next | (next - 1) | (goal - next)) < 0) break;
      addIndex = (addIndex + addStride) | 0;
      goalIndex = (goalIndex + goalStride) | 0;
      nextIndex = (nextIndex + nextStride) | 0;
    }
    return row;
  };

  /** Returns undefined if a row needs the float64 path: a negative word of an unsigned or 64-bit column is 2³¹ or more. */
  const listInvalidInt32Rows = (rowCount: number): number[] | undefined => {
    const invalidRows: number[] = [];
    for (let row = findInvalidInt32Row(0, rowCount); row < rowCount; row = findInvalidInt32Row(row + 1, rowCount)) {
      for (const { ints, elementType } of chunks) {
        if (elementType !== INT32 && (ints[elementType === INT64 ? row * 2 : row] as number) < 0) return undefined;
      }
      invalidRows.push(row);
    }
    // A maxAdd of -1 would make the evaluation divide by zero, and V8 would then stop using integer division.
    if (invalidRows.length > 0) chunks[0].overwriteRows(invalidRows, 1);
    return invalidRows;
  };

  /** The checks of `isValidQuery`, without those that the others imply. */
  const listInvalidFloat64Rows = (rowCount: number): number[] => {
    const invalidRows: number[] = [];
    for (let row = 0; row < rowCount; row++) {
      const maxAdd = addFloats[row] as number;
      const goal = goalFloats[row] as number;
      const next = nextFloats[row] as number;
      const areInRange = maxAdd >= 1 && maxAdd <= MAX_ADD && next >= 1 && next <= goal && goal <= MAX_GOAL;
      const fractions = maxAdd - Math.floor(maxAdd) + (goal - Math.floor(goal)) + (next - Math.floor(next));
      if (!areInRange || fractions > 0) invalidRows.push(row);
    }
    return invalidRows;
  };

  /** `computeRemainder` with unsigned integer division, which is faster. */
  const evaluateInt32 = (rowCount: number, misereOffset: number, losingAnswer: number): void => {
    const [addStride, goalStride, nextStride] = [getStride(0), getStride(1), getStride(2)];
    const countOffset = (1 - misereOffset) | 0;
    for (let row = 0, addIndex = 0, goalIndex = 0, nextIndex = 0; row < rowCount; row++) {
      const remainingCount = ((goalWords[goalIndex] as number) - (nextWords[nextIndex] as number) + countOffset) >>> 0;
      const modulus = ((addWords[addIndex] as number) + 1) >>> 0;
      // `%` would test for a power of two, a branch that varied rows mispredict.
      const remainder = (remainingCount - Math.imul((remainingCount / modulus) >>> 0, modulus)) | 0;
      moveAnswers[row] = replaceZero(remainder, losingAnswer);
      addIndex = (addIndex + addStride) | 0;
      goalIndex = (goalIndex + goalStride) | 0;
      nextIndex = (nextIndex + nextStride) | 0;
    }
  };

  const evaluateFloat64 = (rowCount: number, misereOffset: number, losingAnswer: number): void => {
    // Without these locals, V8 reloads each closed-over array for every row once it inlines this loop: 1.3× as slow.
    const maxAdd = addFloats;
    const goal = goalFloats;
    const next = nextFloats;
    const answers = moveAnswers;
    for (let row = 0; row < rowCount; row++) {
      const remainder = computeRemainder(
        maxAdd[row] as number,
        (goal[row] as number) - misereOffset,
        next[row] as number,
      );
      answers[row] = replaceZero(remainder, losingAnswer);
    }
  };

  const evaluateTurnsLeft = (rowCount: number, misereOffset: number): Float64Array => {
    convertToFloat64();
    for (let row = 0; row < rowCount; row++) {
      turnAnswers[row] = computeTurnsLeft(
        addFloats[row] as number,
        goalFloats[row] as number,
        nextFloats[row] as number,
        misereOffset,
      );
    }
    return new Float64Array(answerBuffer, 0, rowCount);
  };

  return {
    chunks,
    placeholders: PLACEHOLDERS,
    validateChunk(_, isKnownValid) {
      const { rowCount } = chunks[0];
      const fits32Bits = !hasFloat64() && areHighWordsZero(rowCount);
      const invalidRows = fits32Bits && (isKnownValid ? NO_ROWS : listInvalidInt32Rows(rowCount));
      if (invalidRows) return invalidRows;
      convertToFloat64();
      return isKnownValid ? NO_ROWS : listInvalidFloat64Rows(rowCount);
    },
    evaluateChunk({ misereOffset, losingAnswer }) {
      const { rowCount } = chunks[0];
      if (losingAnswer === undefined) return evaluateTurnsLeft(rowCount, misereOffset);
      (hasFloat64() ? evaluateFloat64 : evaluateInt32)(rowCount, misereOffset, losingAnswer);
      // `subarray` is slower, which matters to a short batch.
      return new Int32Array(answerBuffer, 0, rowCount);
    },
  };
}
