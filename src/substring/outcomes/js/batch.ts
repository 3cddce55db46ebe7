// JS implementation of assembly/outcomes/validation.ts and batch.ts.

import { PLACEHOLDER_POSITION } from "../../../../assembly/constants.js";
import { isIntegerInRange } from "../../../validation/errors.js";
import { search } from "./search.js";
import type { SegmentIndex } from "./segments.js";
import type { Table } from "./table.js";

export function findMaxInt32(positions: Int32Array, rowCount: number, minPosition: number): number {
  let maxPosition = minPosition;
  for (let row = 0; row < rowCount; row++) {
    const n = positions[row] as number;
    if (n < minPosition) return Infinity;
    if (n > maxPosition) maxPosition = n;
  }
  return maxPosition;
}

export function findMaxFloat64(positions: Float64Array, rowCount: number, minPosition: number): number {
  let maxPosition = minPosition;
  for (let row = 0; row < rowCount; row++) {
    const n = positions[row] as number;
    if (n >= minPosition && n <= maxPosition && Math.floor(n) === n) continue;
    if (!isIntegerInRange(n, minPosition, Infinity)) return Infinity;
    maxPosition = n;
  }
  return maxPosition;
}

export function replaceInvalidRows(positions: Float64Array, rowCount: number, limit: number): number[] {
  const invalidRows: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    if (isIntegerInRange(positions[row], 1, limit)) continue;
    invalidRows.push(row);
    positions[row] = PLACEHOLDER_POSITION;
  }
  return invalidRows;
}

/**
 * Replaces each of the tabulated `positions` with its answer, in place. Unrolled by four, so that the engine checks
 * each array once per four rows.
 */
export function gatherAnswers(answers: Int32Array, positions: Int32Array): Int32Array {
  let row = 0;
  for (; row < positions.length - 3; row = (row + 4) | 0) {
    const answer0 = answers[positions[row] as number] as number;
    const answer1 = answers[positions[(row + 1) | 0] as number] as number;
    const answer2 = answers[positions[(row + 2) | 0] as number] as number;
    const answer3 = answers[positions[(row + 3) | 0] as number] as number;
    positions[row] = answer0;
    positions[(row + 1) | 0] = answer1;
    positions[(row + 2) | 0] = answer2;
    positions[(row + 3) | 0] = answer3;
  }
  for (; row < positions.length; row++) positions[row] = answers[positions[row] as number] as number;
  return positions;
}

export function evaluateMixedChunk(
  segments: SegmentIndex,
  { answers, tabulatedEnd }: Table,
  positions: Int32Array | Float64Array,
  out: Int32Array,
): void {
  for (let row = 0; row < out.length; row++) {
    const n = positions[row] as number;
    out[row] = n < tabulatedEnd ? (answers[n | 0] as number) : search(segments, n);
  }
}
