// Copies a column that is not backed by a typed array into a pooled buffer, cell by cell. A cell that holds no number
// becomes 0, which is invalid in both games.

import { createColumnTypeError, formatMismatch } from "../validation/errors.js";
import { acquireBuffer, releaseBuffer } from "./buffer-pool.js";

const MAX_INT32 = 2_147_483_647;
/** V8 leaves a long loop that is seldom entered in code that is up to twice as slow, so each call copies one block. */
const ROWS_PER_CALL = 1024;
/** Below this row count, `copyMixedCells` alone is faster. */
const MIN_UNROLLED_ROWS = 32;

/** `239`, `-2.5e3` or `23,900` */
const NUMERIC_TEXT = /^[-+]?\.?\d[\d\s.,_']*(e[-+]?\d+)?$/i;

const INT64_SCRATCH = /* @__PURE__ */ new BigInt64Array(1);
const LOW_WORD = /* @__PURE__ */ new Int32Array(INT64_SCRATCH.buffer);

const createCellTypeError = (name: string, row: number, cell: unknown): Error =>
  createColumnTypeError(row, formatMismatch(`${name} in row ${row}`, "a number", cell));

/** Returns Infinity for an object, and 0 for any other cell that is neither a number nor a bigint. */
function convertToNumber(cell: unknown): number {
  if (typeof cell === "number" || typeof cell === "bigint") return Number(cell);
  return Object(cell) === cell ? Infinity : 0;
}

/**
 * Throws if `cells` has numeric strings but no number. One `NA` makes a CSV reader keep a whole column as text, and under
 * `invalidAnswer` every row would then be invalid with no error.
 */
export function checkNotText(name: string, cells: readonly unknown[]): void {
  let numericTextRow = -1;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell === "bigint" || (typeof cell === "number" && !Number.isNaN(cell))) return;
    if (numericTextRow < 0 && typeof cell === "string" && NUMERIC_TEXT.test(cell.trim())) numericTextRow = row;
  }
  if (numericTextRow >= 0) throw createCellTypeError(name, numericTextRow, cells[numericTextRow]);
}

const isInt32 = (cell: unknown): cell is number => typeof cell === "number" && (cell | 0) === cell;

/**
 * Copies from row `start` while the cells are int32s or nulls, and returns the first row not copied. It has no other case,
 * and is unrolled so that V8 checks each array once for four rows. That takes half the time of `copyMixedCells`.
 */
function copyInt32Run(cells: readonly unknown[], ints: Int32Array, start: number, end: number): number {
  let row = start | 0;
  for (; row < end - 3; row = (row + 4) | 0) {
    const cell0 = cells[row] ?? 0;
    const cell1 = cells[(row + 1) | 0] ?? 0;
    const cell2 = cells[(row + 2) | 0] ?? 0;
    const cell3 = cells[(row + 3) | 0] ?? 0;
    if (!(isInt32(cell0) && isInt32(cell1) && isInt32(cell2) && isInt32(cell3))) break;
    ints[row] = cell0;
    ints[(row + 1) | 0] = cell1;
    ints[(row + 2) | 0] = cell2;
    ints[(row + 3) | 0] = cell3;
  }
  return row;
}

/** Copies the rows `[start, end)`. Returns false at a cell that is above MAX_INT32 or is an object. */
function copyMixedCells(cells: readonly unknown[], ints: Int32Array, start: number, end: number): boolean {
  const int64Scratch = INT64_SCRATCH;
  const lowWord = LOW_WORD;
  for (let row = start | 0; row < (end | 0); row = (row + 1) | 0) {
    const cell = cells[row];
    if (isInt32(cell)) {
      ints[row] = cell;
    } else if (typeof cell === "bigint" && BigInt.asIntN(32, cell) === cell) {
      // Twice as fast as Number(cell).
      int64Scratch[0] = cell;
      ints[row] = lowWord[0] as number;
    } else {
      const number = convertToNumber(cell);
      if (number > MAX_INT32) return false;
      ints[row] = (number | 0) === number ? number : 0;
    }
  }
  return true;
}

function copyInBlocks(cells: readonly unknown[], ints: Int32Array, rowCount: number): boolean {
  for (let start = 0; start < rowCount; start += ROWS_PER_CALL) {
    const end = Math.min(start + ROWS_PER_CALL, rowCount);
    if (!copyMixedCells(cells, ints, copyInt32Run(cells, ints, start, end), end)) return false;
  }
  return true;
}

/** Returns a pooled buffer that starts with `cells[0..rowCount)`, or undefined if a cell is above MAX_INT32 or is an object. */
export function copyToInt32(cells: readonly unknown[], rowCount: number): Int32Array | undefined {
  const ints = acquireBuffer(rowCount);
  if (rowCount < MIN_UNROLLED_ROWS ? copyMixedCells(cells, ints, 0, rowCount) : copyInBlocks(cells, ints, rowCount))
    return ints;
  releaseBuffer(ints);
  return undefined;
}

function copyFloat64Block(
  name: string,
  cells: readonly unknown[],
  floats: Float64Array,
  start: number,
  end: number,
): void {
  for (let row = start; row < end; row++) {
    const cell = cells[row];
    if (typeof cell !== "number" && Object(cell) === cell) throw createCellTypeError(name, row, cell);
    floats[row] = typeof cell === "number" ? cell : convertToNumber(cell);
  }
}

/** Returns a Float64Array view of a pooled buffer, holding `cells[0..rowCount)`. Throws if a cell is an object. */
export function copyToFloat64(name: string, cells: readonly unknown[], rowCount: number): Float64Array {
  const floats = new Float64Array(acquireBuffer(2 * rowCount).buffer, 0, rowCount);
  for (let start = 0; start < rowCount; start += ROWS_PER_CALL) {
    copyFloat64Block(name, cells, floats, start, Math.min(start + ROWS_PER_CALL, rowCount));
  }
  return floats;
}
